"""Beams: keeping only the best items of each cell. Weights here are those of `Best`."""

import math

from rigidcat._runtime.jit import Floats, helper
from rigidcat.pcfg.inference.kernels.arrays import (
    Work,
    block_size,
    cell_at,
    is_tight,
    lefts_at,
    row_of,
)
from rigidcat.pcfg.inference.kernels.lanes import LANES

_DEAD = -math.inf


@helper
def apply_beam(work: Work, start: int, lane: int) -> None:
    """Erase the items of a cell that are outside the beam. The tails of long rules all stay."""
    pool, scratch, cell = work.pool, work.scratch, cell_at(work.plan.rows, start, lane)
    count = _list_items(work, start, cell)
    floor = _floor(work, cell, count)
    kept = _list_kept(work, start, cell, floor)
    for at in range(count):
        place = cell + scratch.picked[at]
        pool[place] = pool[place] if is_tight(pool[place], floor) else _DEAD
    for at in range(kept):  # These come back.
        symbol = scratch.kept[at]
        pool[cell + row_of(work.rules, work.plan.rows, symbol, start)] = scratch.weights[at]
        scratch.marks[symbol] = 0


@helper
def _list_items(work: Work, start: int, cell: int) -> int:
    """List in `picked` the rows of a cell's items, but for tails."""
    rules, rows, picked = work.rules, work.plan.rows, work.scratch.picked
    count = 0
    for row in range(LANES, block_size(rows, start), LANES):
        picked[count] = row
        count += 1 if work.pool[cell + row] > _DEAD else 0
    named = 0
    for at in range(count):
        symbol = rows.symbol[start * rules.symbols + picked[at] // LANES - 1]
        picked[named] = picked[at]
        named += 1 if rules.is_named[symbol] else 0
    return named


@helper
def _floor(work: Work, cell: int, count: int) -> float:
    """The least log weight within the beam, among the items in `picked`."""
    values, best = work.scratch.weights, _DEAD
    for at in range(count):
        values[at] = work.pool[cell + work.scratch.picked[at]]
        best = max(best, values[at])
    if 0 < work.limits.rank < count:
        return max(best - work.limits.beam, _nth_largest(values, count, work.limits.rank - 1))
    return best - work.limits.beam


@helper
def _nth_largest(values: Floats, count: int, rank: int) -> float:
    """Hoare's selection. It reorders the first `count` values."""
    low, high = 0, count
    while True:
        pivot = values[(low + high) // 2]
        larger = _move_forward(values, low, high, pivot, or_equal=False)
        if rank < larger:
            high = larger
            continue
        low = _move_forward(values, larger, high, pivot, or_equal=True)
        if rank < low:
            return pivot  # type: ignore[no-any-return]


@helper
def _move_forward(values: Floats, low: int, high: int, pivot: float, or_equal: bool) -> int:
    """Move the values above a pivot to the front of a range. Returns where they end."""
    front = low
    for at in range(low, high):
        value = values[at]
        values[at], values[front] = values[front], value
        front += 1 if (value >= pivot if or_equal else value > pivot) else 0
    return front


@helper
def _list_kept(work: Work, start: int, cell: int, floor: float) -> int:
    """List the symbols of the core that stay, in `kept`, and their weights in `weights`.

    They are those within the beam and what links make them of, since a link of weight above 1 must
    not lose its child.
    """
    rules, (rows, joins, _), scratch, count = work.rules, work.plan, work.scratch, 0
    for at in lefts_at(rules, joins, start):
        symbol = joins.left[at]
        inside = work.pool[cell + row_of(rules, rows, symbol, start)]
        if inside > _DEAD and (is_tight(inside, floor) or not rules.is_named[symbol]):
            scratch.kept[count], scratch.weights[count], scratch.marks[symbol] = symbol, inside, 1
            count += 1
    at = 0
    while at < count:
        parent = scratch.kept[at]
        for link in range(rules.first_link[parent], rules.first_link[parent + 1]):
            child = rules.link_child[link]
            inside = work.pool[cell + row_of(rules, rows, child, start)]
            is_best = is_tight(inside + work.weights.link[link], scratch.weights[at])
            if is_best and not scratch.marks[child]:
                scratch.kept[count], scratch.weights[count], scratch.marks[child] = child, inside, 1
                count += 1
        at += 1
    return count
