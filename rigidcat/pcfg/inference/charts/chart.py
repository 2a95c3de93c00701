"""One sentence's filled chart."""

import itertools
import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeVar

import attrs
import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.jit import Floats, Ints
from rigidcat.pcfg.inference.charts.hypergraph import Derivation, Item, Node, Ways
from rigidcat.pcfg.inference.charts.memory import (
    LONGEST_ARRAY,
    new_pool,
    new_scratch,
    new_workspace,
    spare_after,
)
from rigidcat.pcfg.inference.kernels import inside, ways
from rigidcat.pcfg.inference.kernels.arrays import Lattice, Limits, Rules, Scratch, Weights, Work
from rigidcat.pcfg.inference.kernels.lanes import LANES
from rigidcat.pcfg.inference.kernels.planning import plan_chart
from rigidcat.pcfg.inference.kernels.ways import NODE, Filled, Found
from rigidcat.pcfg.inference.semirings import Semiring
from rigidcat.pcfg.inference.tables.rules import Tables

Numbers = int | NDArray[np.integer]
"""A symbol or a position; or many, which broadcast against each other."""

_Position = TypeVar("_Position", bound=Numbers)

_USUAL_WAYS = 1 << 14
_SECONDS_A_STEP = 3e-7  # Of a kernel that runs as plain Python.


class Tags(NamedTuple):
    """Rules from tags to the words of a sentence."""

    position: Ints
    tag: Ints
    log_weight: Floats

    def at(self, position: int) -> "Tags":
        """Those for one word."""
        is_here = self.position == position
        return Tags(self.position[is_here], self.tag[is_here], self.log_weight[is_here])


@attrs.frozen(eq=False)
class Chart:
    """The inside weight of every item, in one semiring. It is a `Hypergraph`.

    The methods take and give positions in the order of the sentence. Only the arrays are mirrored.

    Attributes:
        log_scales: By position, the logarithm of what the weights of all words before it were
            multiplied by, to keep the numbers in range.
    """

    tables: Tables
    work: Work
    log_scales: Floats

    @property
    def semiring(self) -> Semiring:
        return self.work.semiring

    @property
    def words(self) -> Lattice:
        return self.work.words

    @property
    def root(self) -> Item:
        return Item(self.tables.start, 0, self.words.length)

    @property
    def total(self) -> float:
        """The root's weight, as the semiring has it."""
        if self.words.length == 0:
            return float(self.work.weights.empty[self.tables.start])
        rows = self.work.plan.rows
        return float(self.work.pool[rows.first[0] + rows.offset[self.tables.start]])

    @property
    def log_total(self) -> float:
        return float(self.semiring.log(np.array(self.total)) - self.log_scales[-1])

    def log_inside(self, symbol: Numbers, start: Numbers, end: Numbers) -> Floats:
        """The logarithms of the inside weights of items that span some words."""
        scaled = self.semiring.log(self.work.pool[self.places(symbol, start, end)])
        return np.asarray(scaled - (self.log_scales[end] - self.log_scales[start]))

    @cached_property
    def tags(self) -> Tags:
        """Every tag of every word."""
        words = self.words
        first = np.repeat(np.arange(words.length, dtype=np.int32), np.diff(words.first_tag))
        position, _ = self.flipped(first, first + 1)
        log_weight = self.semiring.log(words.tag_weight) - np.diff(self.log_scales)[position]
        return Tags(position, words.tag, log_weight)

    def log_tag_weights(self, tag: Ints, position: Ints) -> Floats:
        """The log weights of the rules from some tags to the words at some positions."""
        symbols = self.tables.rules.symbols
        keys = self.tags.position * symbols + self.tags.tag
        order = np.argsort(keys)
        return self.tags.log_weight[
            order[np.searchsorted(keys, position * symbols + tag, sorter=order)]
        ]

    def places(self, symbol: Numbers, start: Numbers, end: Numbers) -> NDArray[np.int64]:
        """Where in the pool the weights of such items are: `cell_at` plus `row_of`, for arrays."""
        start, end = self.flipped(start, end)
        rows, lane = self.work.plan.rows, self.words.length - end
        strip = lane & -LANES
        cell = rows.first[start] + strip * (rows.alive[start] + np.int64(1)) + lane - strip
        return np.asarray(cell + rows.offset[start * self.tables.rules.symbols + symbol])

    def flipped(self, start: _Position, end: _Position) -> tuple[_Position, _Position]:
        """A span of the sentence as one of the arrays, or the other way round."""
        if not self.tables.rules.mirrored:
            return start, end
        return self.words.length - end, self.words.length - start  # type: ignore[return-value]

    def ways(self, items: list[Item]) -> Ways:
        found = self._found_ways(items)
        count = found.first_way[-1]
        # Copies, so that the room which was not needed is freed.
        rule, split = found.rule[:count].copy(), found.split[:count].copy()
        split, _ = self.flipped(split, split)
        sizes = found.first_way[1:] - found.first_way[:-1]
        log_wholes = self.semiring.log(found.inside).repeat(sizes)
        log_shares = self.semiring.log(found.weight[:count]) - log_wholes
        return Ways(found.first_way, rule, split, log_shares)

    def log_weight(self, trees: Derivation) -> float:
        return trees.log_weight

    def best(self, items: list[Item]) -> list[Node]:
        """The nodes of the best tree of each item in turn. The semiring must be `Best`."""
        asked, scratch = self._for_kernel(items), new_scratch(self.tables.rules.symbols)
        room = 8 * NODE * (self.words.length + 1)
        while True:
            numbers = np.empty(room, np.int32)
            used = self._trace(0, scratch, asked, numbers)
            if used >= 0:
                break
            room *= 8
        symbol, start, end, rule, split = numbers[:used].reshape(-1, NODE).T
        start, end = self.flipped(start, end)
        split, _ = self.flipped(split, split)
        columns = [column.tolist() for column in (symbol, start, end, rule, split)]
        return list(map(Node._make, zip(*columns, strict=True)))

    def _for_kernel(self, items: list[Item]) -> Ints:
        """Items end to end, at the positions that the arrays have."""
        if self.tables.rules.mirrored:
            items = [Item(symbol, *self.flipped(start, end)) for symbol, start, end in items]
        return np.fromiter(itertools.chain.from_iterable(items), np.int32)

    def _found_ways(self, items: list[Item]) -> Found:
        """Run the kernel that lists ways; a second time if it had too little room."""
        seconds = len(items) * self.words.length * self._rules_a_symbol * _SECONDS_A_STEP
        asked, room = self._for_kernel(items), _USUAL_WAYS
        while True:
            found = Found(
                inside=np.empty(len(items)),
                first_way=np.empty(len(items) + 1, np.int32),
                rule=np.empty(room, np.int32),
                split=np.empty(room, np.int32),
                weight=np.empty(room),
            )
            count = self._list_ways(seconds, asked, found)
            if count <= room:
                return found
            room = count

    @cached_property
    def _list_ways(self) -> Callable[[float, Ints, Found], int]:
        return ways.list_ways.given(self.semiring, self._filled)

    @cached_property
    def _trace(self) -> Callable[[float, Scratch, Ints, Ints], int]:
        return ways.trace.given(self._filled)

    @property
    def _filled(self) -> Filled:
        work = self.work
        return Filled(work.rules, work.weights, work.words, work.plan.rows, work.pool)

    @property
    def _rules_a_symbol(self) -> float:
        return len(self.tables.rules.left) / max(self.tables.rules.core, 1)


def fill(
    semiring: Semiring, rules: Rules, weights: Weights, words: Lattice, limits: Limits
) -> Work:
    """Plan a chart, and run the chart algorithm.

    Raises:
        MemoryError: The chart does not fit.
    """
    space, seconds = new_workspace(rules, words.length), plain_seconds(rules, weights, words.length)
    # Limits apply to a cell as a whole, so none of its symbols can wait.
    is_limited = limits.rank > 0 or limits.beam < math.inf or limits.crosses.any()
    least_late = rules.symbols if is_limited else rules.core
    planning_seconds = seconds / (words.length + 1)
    size = plan_chart(planning_seconds, rules, words, least_late, space.plan, space.notes)
    hooks = int(space.plan.hooks.last[0]) * LANES
    if hooks > LONGEST_ARRAY:
        raise MemoryError
    pools = new_pool(size), new_pool(hooks)
    work = Work(semiring, rules, weights, words, limits, space.plan, *pools, space.scratch)
    inside.fill(seconds, work)
    spare_after(work.pool, space)
    return work


def plain_seconds(rules: Rules, weights: Weights, n: int) -> float:
    """About how long one pass over a chart takes as plain Python."""
    steps_a_cell = len(rules.left) + rules.symbols + len(weights.chains.target)
    return steps_a_cell * n * n * (1 + n / 30) * _SECONDS_A_STEP
