"""The chart algorithm, once for every semiring: CKY, which fills in the inside weights.

It follows a plan, one strip of ends at a time from the left, and in each strip one start at a time
from the right. There, the weight of a parent A is a sum over the left children B and their ends:
B's weight times the hook (A, B) at that end. The finished rows then make the start's own hooks.

Hooks sum over C before B is known, so a split costs one step for a pair (A, B) rather than one for
each rule `A -> B C`. The trick is that of Eisner and Satta, "Efficient Parsing for Bilexical
Context-Free Grammars and Head Automaton Grammars", ACL 1999. `arrays` describes the arrays.
"""

import math

from rigidcat._runtime.jit import Floats, forward, helper
from rigidcat.pcfg.inference.kernels.arrays import (
    Bounds,
    Chains,
    Work,
    block_size,
    cell_at,
    lefts_at,
    row_of,
)
from rigidcat.pcfg.inference.kernels.beams import apply_beam
from rigidcat.pcfg.inference.kernels.lanes import LANES, Vector, add_scaled, load, store
from rigidcat.pcfg.inference.semirings import Semiring


@forward("compiling the parser, which takes a few seconds and is kept for next time")
def fill(work: Work) -> None:
    """Fill the pool with the inside weights."""
    n = work.words.length
    for lane in range(LANES):
        work.hooks[lane] = work.semiring.zero
    for strip in range((n - 1) // LANES * LANES, -1, -LANES):
        for start in range(n - strip - 1, -1, -1):
            _begin_block(work, start, strip)
            _fill_block(work, start, strip)
            make_hooks(work, start, strip)


@helper
def zeros_of(work: Work) -> Vector:
    """A vector of the semiring's zeros, which is what hook 0 has."""
    return load(work.hooks, 0)


@helper
def _begin_block(work: Work, start: int, strip: int) -> None:
    """Set a start's rows to zero in a strip. If its word ends there, write the word's tags."""
    words, rows = work.words, work.plan.rows
    block, zeros = cell_at(rows, start, strip), zeros_of(work)
    for row in range(0, block_size(rows, start), LANES):
        store(work.pool, block + row, zeros)
    lane = words.length - start - 1
    if lane < strip + LANES:
        for entry in range(words.first_tag[start], words.first_tag[start + 1]):
            row = row_of(work.rules, rows, words.tag[entry], start)
            if row != 0:
                work.pool[cell_at(rows, start, lane) + row] = words.tag_weight[entry]


@helper
def _fill_block(work: Work, start: int, strip: int) -> None:
    """Fill the cells of a start in a strip, the shortest first.

    A join may add to a whole strip, finished cells and all, since its hook is zero for those.
    """
    joins, lanes = work.plan.joins, work.words.length - start
    past_strip = min(strip + LANES, lanes)
    _join_cells(work, start, strip, joins.early, range(past_strip, lanes))
    for lane in range(past_strip - 1, strip - 1, -1):
        _finish_cell(work, start, lane)
        if work.limits.rank > 0 or work.limits.beam < math.inf:
            apply_beam(work, start, lane)
        if lane > strip:
            _join_cell(work, start, strip, lane)
    _join_cells(work, start, strip, joins.late, range(strip + 1, lanes))


@helper
def _finish_cell(work: Work, start: int, lane: int) -> None:
    """Add to a cell all that links make of it. Across a given bracket, nothing may be shown."""
    chains = chains_in(work, work.pool, start, lane)
    is_word = lane == work.words.length - start - 1
    read_core(work, work.pool, start, lane)
    _follow_chains(work.semiring, chains, work.scratch.weights, 0 if is_word else chains.first_wide)
    write_core(work, work.pool, start, lane)


@helper
def chains_in(work: Work, pool: Floats, start: int, lane: int) -> Chains:
    """The chains that a cell may follow. If it crosses a bracket, its shown symbols are erased."""
    rules, rows = work.rules, work.plan.rows
    if not work.limits.crosses[start * work.words.length + lane]:
        return work.weights.chains
    cell = cell_at(rows, start, lane)
    for number in range(rows.alive[start]):
        symbol = rows.symbol[start * rules.symbols + number]
        if rules.is_shown[symbol]:
            pool[cell + row_of(rules, rows, symbol, start)] = work.semiring.zero
    return work.weights.hidden_chains


@helper
def read_core(work: Work, pool: Floats, start: int, lane: int) -> None:
    """Copy to `scratch.weights` a cell's weights for all symbols of the core that it can have."""
    rules, (rows, joins, _) = work.rules, work.plan
    is_word = lane == work.words.length - start - 1
    for symbol in range(rules.core if is_word else rules.wide):
        work.scratch.weights[symbol] = work.semiring.zero
    cell = cell_at(rows, start, lane)
    for at in lefts_at(rules, joins, start):
        symbol = joins.left[at]
        work.scratch.weights[symbol] = pool[cell + row_of(rules, rows, symbol, start)]


@helper
def write_core(work: Work, pool: Floats, start: int, lane: int) -> None:
    """Copy them back, for the symbols that are alive."""
    rules, (rows, joins, _) = work.rules, work.plan
    cell = cell_at(rows, start, lane)
    for at in lefts_at(rules, joins, start):
        symbol = joins.left[at]
        pool[cell + row_of(rules, rows, symbol, start)] = work.scratch.weights[symbol]


@helper
def _follow_chains(semiring: Semiring, chains: Chains, cell: Floats, first_step: int) -> None:
    for step in range(first_step, len(chains.source)):
        source = chains.source[step]
        if cell[source] != semiring.zero:
            inside = semiring.times(cell[source], chains.cycles[step])
            cell[source] = inside
            for at in range(chains.first_target[step], chains.first_target[step + 1]):
                target = chains.target[at]
                offered = semiring.times(inside, chains.weight[at])
                cell[target] = semiring.plus(cell[target], offered)


@helper
def _join_cell(work: Work, start: int, strip: int, lane: int) -> None:
    """Make the early joins of one finished cell, which add to the longer ones in its strip."""
    semiring, pool, (rows, joins, hooks) = work.semiring, work.pool, work.plan
    block, cell = cell_at(rows, start, strip), cell_at(rows, start, lane)
    for at in lefts_at(work.rules, joins, start):
        inside = pool[cell + row_of(work.rules, rows, joins.left[at], start)]
        if inside == semiring.zero:
            continue
        for join in range(joins.early.first[at], joins.early.last[at]):
            parent = block + joins.parent_row[join]
            hook = load(work.hooks, hooks.tracks[joins.track[join] + lane])
            store(pool, parent, add_scaled(semiring, load(pool, parent), hook, inside))


@helper
def _join_cells(work: Work, start: int, strip: int, bounds: Bounds, lanes: range) -> None:
    """Make some joins of several finished cells. A parent's sum is stored just once."""
    semiring, pool, (rows, joins, hooks) = work.semiring, work.pool, work.plan
    block, splits, insides = cell_at(rows, start, strip), work.scratch.picked, work.scratch.weights
    for at in lefts_at(work.rules, joins, start):
        if bounds.first[at] == bounds.last[at]:
            continue
        count = _list_splits(work, joins.left[at], start, lanes)
        if count == 0:
            continue
        for join in range(bounds.first[at], bounds.last[at]):
            parent, track = block + joins.parent_row[join], joins.track[join]
            total = load(pool, parent)
            for split in range(count):
                hook = load(work.hooks, hooks.tracks[track + splits[split]])
                total = add_scaled(semiring, total, hook, insides[split])
            store(pool, parent, total)


@helper
def _list_splits(work: Work, left: int, start: int, lanes: range) -> int:
    """List in `scratch` the lanes where a symbol has a weight, and those weights."""
    row, count = row_of(work.rules, work.plan.rows, left, start), 0
    for lane in lanes:
        inside = work.pool[cell_at(work.plan.rows, start, lane) + row]
        work.scratch.picked[count], work.scratch.weights[count] = lane, inside
        count += 1 if inside != work.semiring.zero else 0
    return count


@helper
def make_hooks(work: Work, position: int, strip: int) -> None:
    """Sum the finished rows of a start into the hooks of that position."""
    hooks, block = work.plan.hooks, cell_at(work.plan.rows, position, strip)
    zeros = zeros_of(work)
    for hook in range(hooks.last[position + 1], hooks.last[position]):
        total = zeros
        for term in range(hooks.first_term[hook], hooks.first_term[hook + 1]):
            right = load(work.pool, block + hooks.right_row[term])
            total = add_scaled(work.semiring, total, right, work.weights.pair[hooks.pair[term]])
        store(work.hooks, hook * LANES, total)
