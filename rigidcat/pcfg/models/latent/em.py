"""EM for the substates of given trees.

It is stepwise (Liang and Klein 2009, "Online EM for unsupervised models"): the weights are
estimated again after each batch of trees, from counts in which older batches fade. That takes far
fewer passes. And a batch has all but faded when its turn comes again, so a word that only it holds
is as new to the grammar as it will be in a new text.
"""

import itertools
from collections.abc import Iterator, Sequence

import attrs
import numpy as np

from rigidcat._runtime.jit import Ints
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.models.latent.grammar import Annotated, Layout
from rigidcat.pcfg.models.latent.kernels import (
    COMPILED,
    Chart,
    Graph,
    Tables,
    count_pass,
    inside_outside,
)
from rigidcat.pcfg.models.latent.rows import Rows, blank_rows, normalised, sums_of
from rigidcat.pcfg.models.latent.words import WordGroups
from rigidcat.pcfg.models.latent.xbar import Derivations

_BATCHES = 12

_POOLED = 0.01  # The share of a substate's rules that follows its symbol as a whole.
_POOLED_USES = 1.0  # And so many occurrences more.
_ANY_RULE = 0.2  # The occurrences that are added to each rule's back-off.
_ANY_CHILD = 1.0  # Those in which the back-off's child has any substate.
_ANY_PAIR = 1e-6  # Those of each pair, so that no weight sinks to a denormal number.


def smoothed(grammar: Annotated, groups: WordGroups) -> Tables:
    """The M step: weights from counts. Those of `words` are the ratios of `WordGroups`.

    Each substate is drawn toward its symbol as a whole (Petrov and others 2006).
    """
    layout, counts = grammar.layout, grammar.counts
    totals = layout.totals(counts)
    uses, shares = sums_of(totals), normalised(totals)
    pooled = _POOLED + (1 - _POOLED) * _POOLED_USES / (_POOLED_USES + totals)
    per_own_use = layout.exists * (1 - pooled) / np.maximum(totals, _ANY_PAIR)
    per_any_use = layout.exists * pooled / uses

    def relative(rows: Rows, lhs: Ints) -> Rows:
        weights = np.multiply(rows, per_own_use[lhs], out=blank_rows(len(rows)))
        weights += (sums_of(rows) + _ANY_PAIR) * per_any_use[lhs]
        return weights

    added = _ANY_RULE * layout.exists / (uses + 1)
    return Tables(
        pairs=relative(counts.pairs, layout.lhs[layout.pair_rules]),
        parents=relative(counts.parents, layout.lhs) + added[layout.lhs],
        lefts=normalised(counts.lefts + _ANY_CHILD * shares[layout.left]),
        rights=normalised(counts.rights + _ANY_CHILD * shares[layout.right]),
        words=groups.ratios(counts.words, shares),
    )


@attrs.frozen(eq=False)
class Batch:
    """Some trees as one graph, and the symbol of each node."""

    graph: Graph
    symbols: Ints


def batches_of(trees: Derivations) -> list[Batch]:
    """The trees in stretches of about one size. A text's sentences stay together."""
    stretches = np.array_split(trees.roots, min(_BATCHES, len(trees.roots)))
    ends = [int(roots[-1]) + 1 for roots in stretches]
    batches = []
    for roots, (start, end) in zip(stretches, itertools.pairwise([0, *ends]), strict=True):
        left, right = trees.left[start:end], trees.right[start:end]
        graph = Graph(
            bounds=np.arange(end - start + 1, dtype=np.int32),
            rule=trees.rule[start:end],
            left=np.where(left == NO_CHILD, NO_CHILD, left - start),
            right=np.where(right == NO_CHILD, end, right) - start,
            roots=roots - start,
        )
        batches.append(Batch(graph, trees.symbol[start:end]))
    return batches


@attrs.frozen(eq=False)
class Expectation:
    """The E step on a batch: its chart, and its expected counts as a table."""

    batch: Batch
    chart: Chart
    table: Rows


def expectation(layout: Layout, weights: Tables, batch: Batch) -> Expectation:
    """The E step."""
    chart = inside_outside(batch.graph, layout.pairs, weights)
    table = blank_rows(len(layout.owners))
    counts = layout.parts(table)
    count_pass(COMPILED, batch.graph, layout.pairs, weights, chart, counts)
    for slopes, part in zip(counts, weights, strict=True):
        slopes *= part[: len(slopes)]  # The weights of words go on with those of classes.
    return Expectation(batch, chart, table)


def last_pass(
    grammar: Annotated, groups: WordGroups, batches: Sequence[Batch], memories: Sequence[float]
) -> Iterator[Expectation]:
    """Run stepwise EM, and give the steps of its last pass. Their tables add up to the new counts.

    `memories` has for each pass the share of the counts so far that outlasts a step.
    """
    layout = grammar.layout
    remembered_batches = 1 / (1 - memories[0])
    recent = grammar.table * np.float32(min(1, remembered_batches / len(batches)))

    def step_on(batch: Batch, memory: float) -> Expectation:
        recent[:] *= memory
        step = expectation(layout, smoothed(Annotated(layout, recent), groups), batch)
        recent[:] += step.table
        return step

    for memory in memories[:-1]:
        for batch in batches:
            step_on(batch, memory)
    return (step_on(batch, memories[-1]) for batch in batches)
