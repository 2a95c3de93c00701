"""A chart of summed weights with its outside weights: how often trees use each item and rule."""

import math
from collections.abc import Iterator
from functools import cached_property

import attrs
import numpy as np

from rigidcat._runtime.jit import Floats
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.inference.charts.chart import Chart, Numbers, plain_seconds
from rigidcat.pcfg.inference.charts.hypergraph import Derivation, Expected, Item, Ways
from rigidcat.pcfg.inference.charts.memory import new_pool, new_scratch
from rigidcat.pcfg.inference.fixed_points import log_weights_through
from rigidcat.pcfg.inference.kernels import outside
from rigidcat.pcfg.inference.kernels.outside import Listed, Outside
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.inference.tables.graph import graph_of
from rigidcat.pcfg.inference.tables.rules import Tables
from rigidcat.pcfg.linear import factored

_BATCH = 1 << 16  # In items.


@attrs.frozen(eq=False)
class Marginals:
    """A chart in `Sum` or `LogSum`, read both ways. It is a `SummedHypergraph`."""

    chart: Chart

    @property
    def tables(self) -> Tables:
        return self.chart.tables

    @property
    def root(self) -> Item:
        return self.chart.root

    @property
    def log_total(self) -> float:
        return self.chart.log_total

    def ways(self, items: list[Item]) -> Ways:
        return self.chart.ways(items)

    def log_weight(self, trees: Derivation) -> float:
        return trees.log_weight

    def log_outside(self, symbol: Numbers, start: Numbers, end: Numbers) -> Floats:
        """The logarithms of the outside weights of items; `-inf` for those that have no tree."""
        chart, places = self.chart, self.chart.places(symbol, start, end)
        log_scale = chart.log_scales[-1] - (chart.log_scales[end] - chart.log_scales[start])
        logs = chart.semiring.log(self._outside.pool[places]) - log_scale
        return np.where(chart.work.pool[places] == chart.semiring.zero, -math.inf, logs)

    def expected_items(self, least: float) -> Iterator[Expected]:
        chart, semiring, n = self.chart, self.chart.semiring, self.chart.words.length
        floor = semiring.times(float(semiring.lift(np.array(least))), chart.total)
        room = max(_BATCH, int(chart.work.plan.rows.alive[:n].max(initial=0)) * n)
        start = 0
        while start < n:
            symbols, starts, ends = np.empty((3, room), np.int32)
            listed = Listed(symbols, starts, ends, np.empty(room))
            count, start = outside.list_items(0, chart.work, self._outside, floor, start, listed)
            spans = chart.flipped(starts[:count], ends[:count])
            yield Expected(symbols[:count], *spans, self._shares(listed.weight[:count]))

    def rule_uses(self) -> Floats:
        """For each rule, how often a tree uses it on average."""
        tables, weights = self.tables, self.chart.work.weights
        uses = np.zeros(len(tables.binary.parent))
        uses[tables.pair_rule] = self._shares(self._outside.pair, weights.pair)
        link_uses = self._shares(self._outside.link, weights.link)
        np.add.at(uses, tables.links.rule, link_uses)
        if tables.rules.is_nullable.any():
            skips = tables.links.skipped != NO_CHILD
            empties = np.zeros(tables.rules.symbols)
            np.add.at(empties, tables.links.skipped[skips], link_uses[skips])
            if self.chart.words.length == 0:
                empties[tables.start] = 1
            uses += _uses_in_empty_trees(tables, self.chart.semiring.log(weights.empty), empties)
        return uses

    def tag_uses(self) -> Floats:
        """For each of the chart's `tags`, how often a tree uses it on average."""
        chart, (position, tag, _) = self.chart, self.chart.tags
        above = self._outside.pool[chart.places(tag, position, position + 1)]
        return self._shares(above, chart.words.tag_weight)

    def entropy(self) -> float:
        """The log of the total, less the mean log weight of a tree."""
        mean = (self.rule_uses() * np.log(self.tables.binary.weights)).sum()
        mean += (self.tag_uses() * self.chart.tags.log_weight).sum()
        return max(0.0, self.log_total - float(mean))

    def _shares(self, *factors: Floats) -> Floats:
        """The product of some values of the semiring, as shares of the total."""
        semiring = self.chart.semiring
        used = np.flatnonzero(np.all([factor != semiring.zero for factor in factors], axis=0))
        log_product = sum(semiring.log(factor[used]) for factor in factors)
        shares = np.zeros(len(factors[0]))
        shares[used] = np.exp(log_product - semiring.log(np.array(self.chart.total)))
        return shares

    @cached_property
    def _outside(self) -> Outside:
        chart, work, rules = self.chart, self.chart.work, self.tables.rules
        n, zero = chart.words.length, chart.semiring.zero
        found = Outside(
            pool=_filled_with(zero, len(work.pool)),
            hooks=_filled_with(zero, len(work.hooks)),
            pair=np.full(len(rules.pair_hook), zero),
            link=np.full(len(rules.link_child), zero),
        )
        if n > 0 and chart.total != zero:
            found.pool[chart.places(*self.root)] = chart.semiring.one
            hooks, scratch = _filled_with(zero, len(work.hooks)), new_scratch(rules.symbols)
            seconds = 2 * plain_seconds(rules, work.weights, n)
            outside.fill(seconds, work._replace(hooks=hooks, scratch=scratch), found)
        return found


def _filled_with(zero: float, size: int) -> Floats:
    pool = new_pool(size)
    pool.fill(zero)
    return pool


def _uses_in_empty_trees(tables: Tables, log_empty: Floats, tops: Floats) -> Floats:
    """The expected uses of each rule, given how often each symbol is the top of an empty tree.

    A symbol is empty as often as it is such a top, or the child of an empty symbol. Those are
    linear equations.
    """
    from scipy.sparse import csc_array, eye_array

    rules, symbols = tables.binary.numbered(tables.start), tables.rules.symbols
    with np.errstate(invalid="ignore"):
        log_shares = log_weights_through(rules, log_empty) - log_empty[rules.lhs]
    shares = np.where(np.isfinite(log_shares), np.exp(log_shares), 0)
    owners = np.repeat(np.arange(len(shares)), np.diff(rules.bounds))
    parents, is_empty = rules.lhs[owners], shares[owners] > 0
    # A symbol that is in none of the sentence's empty trees may have endless ones.
    is_used = graph_of(parents[is_empty], rules.rhs[is_empty], symbols).reached(tops.nonzero()[0])
    shares *= is_used[rules.lhs]
    below = csc_array((shares[owners], (rules.rhs, parents)), shape=(symbols, symbols))
    factors = factored(csc_array(eye_array(symbols) - below))
    if factors is None:
        raise InvalidValueError("the grammar's empty trees are infinitely large on average")
    return np.asarray(factors.solve(tops)[rules.lhs] * shares)
