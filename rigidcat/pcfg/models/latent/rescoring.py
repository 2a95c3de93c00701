"""Parsing with latent grammars: they weigh the edges that the X-bar grammar leaves.

A small grammar prunes those further (Petrov and Klein 2007, "Improved inference for unlexicalized
parsing"). The large ones differ by chance, so their errors tend to cancel. Petrov (2010, "Products
of random latent variable grammars") multiplies their posteriors; here they are averaged. The best
tree is that with the most expected brackets (Goodman 1996, "Parsing algorithms and metrics").
"""

import math
from collections.abc import Sequence
from functools import partial

import attrs
import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.jit import Floats, Ints, Longs
from rigidcat.pcfg.inference.protocol import LEXICAL, NO_CHILD, Edges, Rescored
from rigidcat.pcfg.models.latent.distribution import Weighted
from rigidcat.pcfg.models.latent.kernels import (
    Chart,
    Graph,
    Pairs,
    Tables,
    inside_only,
    inside_outside,
)
from rigidcat.pcfg.models.latent.words import WordGroups

_STRICTER = 10
_COST = 0.45  # A bracket pays if its posterior is above this.
_GAIN = 20  # What an expected bracket adds to a tree's score, beside its log probability.


@attrs.frozen(eq=False)
class Committee:
    """Latent grammars over one X-bar grammar. It meets the parser's protocol `Rescorer`.

    Attributes:
        guide: A small grammar, which only prunes.
        members: The grammars whose posteriors count.
        groups: Finds their rows for a word.
        is_shown: For each symbol, whether it is a node of the trees.
        threshold: The posterior that an edge needs under the X-bar grammar. Under the others, which
            are more often right, it needs ten times that.
    """

    guide: Weighted
    members: Sequence[Weighted]
    groups: WordGroups
    is_shown: NDArray[np.bool_]
    threshold: float

    def rescore(self, words: Sequence[str], edges: Edges) -> Rescored:
        """Weigh the edges of a sentence."""
        forest = _forest(self.groups, words, edges)
        log_total_of = partial(self._log_total, forest)
        guessed = inside_outside(*forest.part(self.guide, np.arange(len(edges.rule))))
        least = _STRICTER * self.threshold
        likely = np.flatnonzero(guessed.posterior > least)
        summed, log_totals = np.zeros(len(edges.rule)), []
        for member in self.members:
            chart = inside_outside(*forest.part(member, likely))
            if forest.log_total(chart) == -math.inf:
                return Rescored(-math.inf, summed, summed, log_total_of)
            summed[likely] += chart.posterior
            log_totals.append(forest.log_total(chart))
            likely = likely[summed[likely] > least * len(log_totals)]
        posteriors = summed / len(log_totals)
        scores = self._scores(edges, forest.heads, posteriors)
        return Rescored(_log_mean(log_totals), posteriors, scores, log_total_of)

    def _log_total(self, forest: "_Forest", chosen: Longs) -> float:
        """The log probability of the trees that have just the edges `chosen`, in order."""
        charts = [inside_only(*forest.part(member, chosen)) for member in self.members]
        return _log_mean(list(map(forest.log_total, charts)))

    def _scores(self, edges: Edges, heads: Ints, posteriors: Floats) -> Floats:
        """Each edge's log share of its item, plus the gain that is expected from the item."""
        used = np.flatnonzero(posteriors)
        of_item = np.bincount(heads, posteriors)[heads[used]]
        gain = np.where(self.is_shown[edges.symbol[heads[used]]], of_item - _COST, 0)
        scores = np.full(len(posteriors), -math.inf)
        scores[used] = np.log(posteriors[used] / of_item) + _GAIN * gain
        return scores


def _log_mean(logarithms: Sequence[float]) -> float:
    return float(np.logaddexp.reduce(logarithms)) - math.log(len(logarithms))


@attrs.frozen(eq=False)
class _Forest:
    """The edges of a sentence, ready for any grammar.

    Attributes:
        graph: All edges. Those to words are numbered from 0 in its `rule`.
        heads: The item that each edge makes.
        word_rows: For each edge to a word, its row in a table of ratios.
        word_weights: Its weight in the X-bar grammar, as a column.
    """

    graph: Graph
    heads: Ints
    word_rows: Longs
    word_weights: NDArray[np.float32]

    def part(self, grammar: Weighted, chosen: Longs) -> tuple[Graph, Pairs, Tables]:
        """What the kernels take to weigh the trees that are made of some edges."""
        whole = self.graph
        bounds = np.searchsorted(chosen, whole.bounds).astype(np.int32)
        part = Graph(
            bounds, whole.rule[chosen], whole.left[chosen], whole.right[chosen], whole.roots
        )
        words = grammar.weights.words[self.word_rows] * self.word_weights
        return part, grammar.layout.pairs, grammar.weights._replace(words=words)

    def log_total(self, chart: Chart) -> float:
        """The log probability of the trees in a chart."""
        return float(chart.log_scale[self.graph.roots[0]])


def _forest(groups: WordGroups, words: Sequence[str], edges: Edges) -> _Forest:
    items = len(edges.symbol)
    heads = np.repeat(np.arange(items, dtype=np.int32), np.diff(edges.bounds))
    lexical = np.flatnonzero(edges.rule == LEXICAL)
    rule = edges.rule.astype(np.int32)
    rule[lexical] = np.arange(len(lexical))
    right = np.where(edges.right == NO_CHILD, items, edges.right)
    graph = Graph(edges.bounds, rule, edges.left, right, np.array([items - 1], np.int32))

    rows = groups.rows(words, edges.start[heads[lexical]], edges.symbol[heads[lexical]])
    weights = edges.weight[lexical, np.newaxis].astype(np.float32)
    return _Forest(graph, heads, rows, weights)
