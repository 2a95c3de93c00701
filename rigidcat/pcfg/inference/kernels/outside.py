"""Outside weights, and the weight of the trees that use each rule.

This is the inside pass run backwards, step for step: whatever a value was added to there, it
collects from here. See Eisner, "Inside-Outside and Forward-Backward Algorithms Are Just Backprop",
Workshop on Structured Prediction for NLP, 2016.
"""

from typing import NamedTuple

from rigidcat._runtime.jit import Floats, Ints, forward, helper
from rigidcat.pcfg.inference.kernels.arrays import (
    Chains,
    Work,
    block_size,
    cell_at,
    lefts_at,
    row_of,
)
from rigidcat.pcfg.inference.kernels.inside import (
    chains_in,
    make_hooks,
    read_core,
    write_core,
    zeros_of,
)
from rigidcat.pcfg.inference.kernels.lanes import LANES, add_scaled, dot, load, store
from rigidcat.pcfg.inference.semirings import Semiring


class Outside(NamedTuple):
    """The outside weight of everything in a chart. All start as zero, but the root as one."""

    pool: Floats  # Laid out as the inside weights are, and so are the hooks.
    hooks: Floats
    pair: Floats  # By binary rule: over all its uses, the weight of the rest of the tree.
    link: Floats  # By link: the same.


class Listed(NamedTuple):
    """Where `list_items` writes."""

    symbol: Ints
    start: Ints
    end: Ints
    weight: Floats  # Of all trees that have the item: its inside weight times its outside weight.


@forward("compiling the outside pass, which takes a few seconds and is kept for next time")
def fill(work: Work, outside: Outside) -> None:
    """Fill in the outside weights for a chart of inside weights that no beam has touched."""
    n = work.words.length
    for strip in range(0, n, LANES):
        for position in range(n - strip):
            make_hooks(work, position, strip)  # A chart does not keep them.
        for start in range(n - strip):
            _unmake_hooks(work, outside, start, strip)
            _erase_treeless(work, outside, start, strip)
            _unfill_block(work, outside, start, strip)


@helper
def _unmake_hooks(work: Work, outside: Outside, position: int, strip: int) -> None:
    """Pass the outside weight of each hook down to the right children that it sums."""
    semiring, hooks = work.semiring, work.plan.hooks
    block = cell_at(work.plan.rows, position, strip)
    for hook in range(hooks.last[position + 1], hooks.last[position]):
        above = load(outside.hooks, hook * LANES)
        store(outside.hooks, hook * LANES, zeros_of(work))  # For the next strip.
        for term in range(hooks.first_term[hook], hooks.first_term[hook + 1]):
            pair, right = hooks.pair[term], block + hooks.right_row[term]
            total = add_scaled(semiring, load(outside.pool, right), above, work.weights.pair[pair])
            store(outside.pool, right, total)
            rest = dot(semiring, above, load(work.pool, right))
            outside.pair[pair] = semiring.plus(outside.pair[pair], rest)


@helper
def _erase_treeless(work: Work, outside: Outside, start: int, strip: int) -> None:
    """An item without a tree passes nothing down, since nothing bounds its outside weight."""
    block, zero = cell_at(work.plan.rows, start, strip), work.semiring.zero
    for place in range(block, block + block_size(work.plan.rows, start)):
        outside.pool[place] = zero if work.pool[place] == zero else outside.pool[place]


@helper
def _unfill_block(work: Work, outside: Outside, start: int, strip: int) -> None:
    """Pass down the outside weights of a start in a strip, the longest cell first."""
    for lane in range(strip, work.words.length - start):
        if lane > strip:
            _unjoin_cell(work, outside, start, strip, lane)
        if lane < strip + LANES:
            _unfinish_cell(work, outside, start, lane)


@helper
def _unjoin_cell(work: Work, outside: Outside, start: int, strip: int, lane: int) -> None:
    """Pass the outside weights of a strip's longer spans down to a cell and to its end's hooks."""
    semiring, (rows, joins, hooks) = work.semiring, work.plan
    block, cell = cell_at(rows, start, strip), cell_at(rows, start, lane)
    for at in lefts_at(work.rules, joins, start):
        left = cell + row_of(work.rules, rows, joins.left[at], start)
        inside, total = work.pool[left], outside.pool[left]
        if inside == semiring.zero:
            continue
        for join in range(joins.early.first[at], joins.late.last[at]):
            hook = hooks.tracks[joins.track[join] + lane]
            if hook != 0:
                above = load(outside.pool, block + joins.parent_row[join])
                total = semiring.plus(total, dot(semiring, above, load(work.hooks, hook)))
                store(
                    outside.hooks,
                    hook,
                    add_scaled(semiring, load(outside.hooks, hook), above, inside),
                )
        outside.pool[left] = total


@helper
def _unfinish_cell(work: Work, outside: Outside, start: int, lane: int) -> None:
    """Pass a cell's outside weights down the chains of links, and note the use of each link."""
    semiring, rules, (rows, joins, _) = work.semiring, work.rules, work.plan
    chains, above = chains_in(work, outside.pool, start, lane), work.scratch.weights
    is_word = lane == work.words.length - start - 1
    read_core(work, outside.pool, start, lane)
    _follow_chains_back(semiring, chains, above, 0 if is_word else chains.first_wide)
    write_core(work, outside.pool, start, lane)

    cell = cell_at(rows, start, lane)
    for at in lefts_at(rules, joins, start):
        parent = joins.left[at]
        for link in range(rules.first_link[parent], rules.first_link[parent + 1]):
            inside = work.pool[cell + row_of(rules, rows, rules.link_child[link], start)]
            rest = semiring.times(above[parent], inside)
            outside.link[link] = semiring.plus(outside.link[link], rest)


@helper
def _follow_chains_back(semiring: Semiring, chains: Chains, cell: Floats, first_step: int) -> None:
    for step in range(len(chains.source) - 1, first_step - 1, -1):
        source = chains.source[step]
        total = cell[source]
        for at in range(chains.first_target[step], chains.first_target[step + 1]):
            above = cell[chains.target[at]]
            total = semiring.plus(total, semiring.times(above, chains.weight[at]))
        cell[source] = semiring.times(total, chains.cycles[step])


@forward()
def list_items(
    work: Work, outside: Outside, least: float, first_start: int, listed: Listed
) -> tuple[int, int]:
    """List the items that weigh more than `least`, for as many starts as have room.

    Returns their number, and the first start that is left.
    """
    rules, rows, n, count = work.rules, work.plan.rows, work.words.length, 0
    for start in range(first_start, n):
        if count + rows.alive[start] * (n - start) > len(listed.symbol):
            return count, start
        for number in range(rows.alive[start]):
            symbol = rows.symbol[start * rules.symbols + number]
            for lane in range(n - start):
                place = cell_at(rows, start, lane) + row_of(rules, rows, symbol, start)
                weight = work.semiring.times(work.pool[place], outside.pool[place])
                if weight > least:
                    listed.symbol[count], listed.weight[count] = symbol, weight
                    listed.start[count], listed.end[count] = start, n - lane
                    count += 1
    return count, n
