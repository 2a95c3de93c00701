"""A round of training: split each substate in two, run EM, and undo the splits that gain least.

See Petrov, Barrett, Thibaux and Klein 2006, "Learning accurate, compact, and interpretable tree
annotation".
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.jit import Bytes, Floats
from rigidcat.pcfg.models.latent.em import Batch, last_pass
from rigidcat.pcfg.models.latent.grammar import Annotated, Layout, pair_keys
from rigidcat.pcfg.models.latent.kernels import COMPILED, grouped, merge_pass
from rigidcat.pcfg.models.latent.rows import WIDTH, sums_of
from rigidcat.pcfg.models.latent.words import WordGroups

_FEWEST_TO_SPLIT = 30  # A rarer substate stays whole.
_MERGED = 0.5  # The share of the splits that are taken back.
_FEWEST_FOR_A_PAIR = 0.1  # A pair with a lower count leaves it to its rule's back-off.
_AFTER_SPLITTING = (0.6, 0.6, 0.6, 0.8)  # The memories of `last_pass`.
_AFTER_MERGING = (0.8, 1.0)

_Moves: TypeAlias = NDArray[np.float32]
"""`moves[A, x, y]` is the share of the old substate `A_x` that goes to the new one `A_y`."""


def refined(
    grammar: Annotated, groups: WordGroups, batches: Sequence[Batch], random: np.random.Generator
) -> Annotated:
    """The grammar after one more round."""
    batches = [batches[number] for number in random.permutation(len(batches))]
    smaller = pruned(_split_and_merged(grammar, groups, batches, random))
    table = np.zeros_like(smaller.table)
    for step in last_pass(smaller, groups, batches, _AFTER_MERGING):
        table += step.table
        del step  # Its chart is the largest thing in memory, and the next is about to be made.
    return pruned(Annotated(smaller.layout, table))


def _split_and_merged(
    grammar: Annotated, groups: WordGroups, batches: Sequence[Batch], random: np.random.Generator
) -> Annotated:
    doubled, twins = split(grammar)
    # Twins that start alike stay alike. Strong noise parts them within a pass.
    doubled.table[:] *= 2 * random.random(doubled.table.shape, np.float32)

    table, losses = np.zeros_like(doubled.table), np.zeros(twins.shape)
    for step in last_pass(doubled, groups, batches, _AFTER_SPLITTING):
        table += step.table
        frequencies = doubled.layout.totals(doubled.layout.parts(table))
        merge_pass(COMPILED, step.batch.symbols, twins, frequencies, step.chart, losses)
        del step
    return merged(Annotated(doubled.layout, table), twins, losses)


def split(grammar: Annotated) -> tuple[Annotated, Bytes]:
    """Halve each substate that is common enough, the commonest first while its symbol has room.

    Also gives, for each substate of each symbol, the one that it was split off from, or itself.
    """
    layout = grammar.layout
    totals, moves = layout.totals(grammar.counts), _staying(layout)
    twins = np.tile(np.arange(WIDTH, dtype=np.uint8), (len(totals), 1))
    totals[layout.start] = 0
    for symbol, size in enumerate(layout.sizes.tolist()):
        commonest = np.argsort(-totals[symbol], kind="stable")
        chosen = commonest[totals[symbol, commonest] >= _FEWEST_TO_SPLIT]
        for new, old in zip(range(size, WIDTH), chosen, strict=False):
            moves[symbol, old, [old, new]] = 0.5
            twins[symbol, new] = old
    return _moved(grammar, moves), twins


def merged(grammar: Annotated, twins: Bytes, losses: Floats) -> Annotated:
    """Join those substates to their twins whose loss is least."""
    moves = _staying(grammar.layout)
    symbols, news = np.nonzero(twins != np.arange(WIDTH))
    cheapest = np.argsort(losses[symbols, news], kind="stable")[: int(_MERGED * len(news))]
    for symbol, new in zip(symbols[cheapest], news[cheapest], strict=True):
        moves[symbol, new] = moves[symbol, twins[symbol, new]]
    gaps_last = np.argsort(~moves.any(axis=1, keepdims=True), kind="stable")
    return _moved(grammar, np.take_along_axis(moves, gaps_last, axis=2))


def pruned(grammar: Annotated) -> Annotated:
    """Move the counts of the rarest pairs to the back-offs of their rules."""
    layout, counts = grammar.layout, grammar.layout.parts(grammar.table.copy())
    uses = sums_of(counts.pairs).ravel()
    is_rare = uses < _FEWEST_FOR_A_PAIR
    rules = layout.pair_rules[is_rare]
    counts.parents[:] += grouped(counts.pairs[is_rare], rules, len(layout.lhs))
    np.add.at(counts.lefts, (rules, layout.pairs.left[is_rare]), uses[is_rare])
    np.add.at(counts.rights, (rules, layout.pairs.right[is_rare]), uses[is_rare])
    table = np.concatenate(counts._replace(pairs=counts.pairs[~is_rare]))
    return Annotated(Layout(layout.xbar, layout.sizes, layout.keys[~is_rare]), table)


def _staying(layout: Layout) -> _Moves:
    return np.eye(WIDTH, dtype=np.float32) * layout.exists[:, np.newaxis]


def _moved(grammar: Annotated, moves: _Moves) -> Annotated:
    """The grammar with all counts moved from old substates to new ones."""
    layout, table = grammar.layout, np.empty_like(grammar.table)
    order = np.argsort(layout.owners, kind="stable")
    ends = np.bincount(layout.owners, minlength=len(moves)).cumsum()
    for rows, of_symbol in zip(np.split(order, ends[:-1]), moves, strict=True):
        table[rows] = grammar.table[rows] @ of_symbol
    counts = layout.parts(table)

    # That moved the columns. A pair's row moves too, as each of its children does.
    rules = layout.pair_rules
    left_moves = moves[layout.left[rules], layout.pairs.left]
    right_moves = moves[layout.right[rules], layout.pairs.right]
    old, left = np.nonzero(left_moves)
    halfway, right = np.nonzero(right_moves[old])
    old, left = old[halfway], left[halfway]
    shares = left_moves[old, left] * right_moves[old, right]
    keys, new = np.unique(pair_keys(rules[old], left, right), return_inverse=True)
    pairs = grouped(counts.pairs[old] * shares[:, np.newaxis], new, len(keys))

    sizes = np.count_nonzero(moves.any(axis=1), axis=1)
    return Annotated(Layout(layout.xbar, sizes, keys), np.concatenate(counts._replace(pairs=pairs)))
