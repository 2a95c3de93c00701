"""Coarse to fine: the likely part of a chart is written out, and a finer model weighs it.

See Charniak and Johnson, "Coarse-to-Fine n-Best Parsing and MaxEnt Discriminative Reranking",
ACL 2005; and Petrov and Klein, "Improved Inference for Unlexicalized Parsing", NAACL 2007.
"""

import math
from collections.abc import Iterator
from functools import cached_property

import attrs
import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.jit import Floats, Ints, Longs
from rigidcat.pcfg.inference.charts.chart import Chart
from rigidcat.pcfg.inference.charts.hypergraph import (
    Derivation,
    Expected,
    Item,
    Node,
    Ways,
    all_expected,
)
from rigidcat.pcfg.inference.charts.marginals import Marginals
from rigidcat.pcfg.inference.kernels.graphs import mark_used, weigh_items
from rigidcat.pcfg.inference.kernels.joining import EDGE, NO_ITEM, Likely, join
from rigidcat.pcfg.inference.protocol import LEXICAL, NO_CHILD, Edges, Rescored
from rigidcat.pcfg.inference.semirings import Best, LogSum, Semiring
from rigidcat.pcfg.inference.tables.rules import Tables

_SECONDS_AN_EDGE = 1e-6  # Of a kernel that runs as plain Python.
_EDGES_AN_ITEM = 16


@attrs.frozen(eq=False)
class Written:
    """A forest as a list of edges, under the numbers of the chart."""

    tables: Tables
    edges: Edges
    split: Ints  # By edge.

    def for_model(self) -> Edges:
        """The edges under the numbers of the model."""
        rule, has_rule = self.edges.rule.copy(), self.edges.rule != LEXICAL
        rule[has_rule] = self.tables.model_rule[rule[has_rule]]
        return attrs.evolve(
            self.edges, symbol=self.tables.model_symbol[self.edges.symbol], rule=rule
        )

    @cached_property
    def heads(self) -> Ints:
        """For each edge, the item that it makes."""
        bounds = self.edges.bounds
        return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))

    def item(self, number: int) -> Item:
        edges = self.edges
        return Item(int(edges.symbol[number]), int(edges.start[number]), int(edges.end[number]))

    def number(self, item: Item) -> int:
        return self._numbers[item]

    def edges_for(self, nodes: list[Node]) -> Longs:
        """The edges that some nodes stand for, in order."""
        found = set[int]()
        for node in nodes:
            number = self.number(node.item)
            first, last = self.edges.bounds[number : number + 2].tolist()
            rules, splits = self.edges.rule[first:last].tolist(), self.split[first:last].tolist()
            ways = list(zip(rules, splits, strict=True))
            found.add(first + ways.index((node.rule, node.split)))
        return np.array(sorted(found), np.int64)

    @cached_property
    def _numbers(self) -> dict[tuple[int, int, int], int]:
        columns = self.edges.symbol, self.edges.start, self.edges.end
        items = zip(*(column.tolist() for column in columns), strict=True)
        return {item: number for number, item in enumerate(items)}

    def weighed(self, semiring: Semiring, own: Floats) -> tuple[Floats, Floats]:
        """From the edges' own weights: the inside weight through each edge, and of each item."""
        edges, through, inside = self.edges, own.astype(np.float64), np.empty(len(self.edges.end))
        seconds = len(own) * _SECONDS_AN_EDGE
        weigh_items(seconds, semiring, edges.bounds, edges.left, edges.right, through, inside)
        return through, inside


def written_out(marginals: Marginals, threshold: float) -> Written | None:
    """The trees whose edges all have a posterior above the threshold; `None` if there is none."""
    if marginals.log_total == -math.inf:
        return None
    items = _likely_items(marginals, threshold)
    chart, tables = marginals.chart, marginals.tables
    log_inside = chart.log_inside(items.symbol, items.start, items.end)
    log_least = LogSum().lift(np.array(threshold)) + log_inside - np.log(items.uses)
    found = [_to_words(chart, items, log_least), _to_items(chart, items, log_inside, log_least)]
    columns = np.concatenate(found, axis=1)
    head, rule, left, right = columns[:, np.argsort(columns[0], kind="stable")].copy()
    bounds = np.searchsorted(head, np.arange(len(items.uses) + 1)).astype(np.int32)
    split = np.where(right == NO_CHILD, items.end[head], items.end[left])

    is_word, weight = rule == LEXICAL, np.empty(len(rule))
    weight[~is_word] = tables.binary.weights[rule[~is_word]]
    tags = items.taken(head[is_word])
    weight[is_word] = np.exp(chart.log_tag_weights(tags.symbol, tags.start))
    edges = Edges(items.symbol, items.start, items.end, bounds, rule, left, right, weight)
    is_root = (items.symbol == tables.start) & (items.end - items.start == chart.words.length)
    return _trimmed(Written(tables, edges, split), is_root)


def _likely_items(marginals: Marginals, threshold: float) -> Expected:
    """The items with a posterior above the threshold: span by span, children before parents."""
    items = all_expected(marginals, threshold)
    heights = marginals.tables.heights[items.symbol]
    return items.taken(np.lexsort((heights, items.start, items.end - items.start)))


def _to_words(chart: Chart, items: Expected, log_least: Floats) -> Ints:
    """The likely edges from tags to words, as four rows: their items, rules and children."""
    position, tag, log_weight = chart.tags
    narrow = np.flatnonzero(items.end - items.start == 1)
    item_at = np.full((chart.words.length, chart.tables.rules.symbols), NO_ITEM, np.int32)
    item_at[items.start[narrow], items.symbol[narrow]] = narrow
    heads = item_at[position, tag]
    has_item = heads != NO_ITEM
    heads = heads[has_item][log_weight[has_item] > log_least[heads[has_item]]]
    return np.array(np.broadcast_arrays(heads, LEXICAL, NO_CHILD, NO_CHILD), np.int32)


def _to_items(chart: Chart, items: Expected, log_inside: Floats, log_least: Floats) -> Ints:
    """The other likely edges, likewise."""
    length, symbols = chart.words.length, chart.tables.rules.symbols
    spans, numbers = items.start * (length + 1) + items.end, np.arange(len(items.uses))
    first, last = np.zeros((2, (length + 1) ** 2), np.int32)
    np.maximum.at(last, spans, numbers.astype(np.int32) + 1)
    first[:] = last - np.bincount(spans, minlength=len(last))
    scratch = np.full(symbols, NO_ITEM, np.int32)
    likely = Likely(first, last, length, items.symbol, log_inside, log_least, scratch)
    seconds = len(numbers) ** 2 / length * _SECONDS_AN_EDGE
    used = EDGE * _EDGES_AN_ITEM * len(numbers)  # A guess. The kernel says how many there are.
    while True:
        room = np.empty(used, np.int32)
        used = join(seconds, chart.tables.by_children, likely, room)
        if used <= len(room):
            return room[:used].reshape(-1, EDGE).T


def _trimmed(written: Written, is_root: NDArray[np.bool_]) -> Written | None:
    """Without the items and edges that pruning has left in no tree."""
    edges = written.edges
    through, inside = written.weighed(Best(), np.zeros(len(edges.rule)))
    used = (is_root & (inside > -math.inf)).astype(np.uint8)
    if not used.any():
        return None
    mark_used(0, edges.bounds, edges.left, edges.right, through, used)

    is_used = used.view(np.bool_)
    is_kept = is_used[written.heads] & (through > -math.inf)
    numbers = np.append(np.cumsum(is_used) - 1, NO_CHILD).astype(np.int32)  # The last for no child.
    kept_before = np.append(0, np.cumsum(is_kept)).astype(np.int32)
    kept = Edges(
        symbol=edges.symbol[is_used],
        start=edges.start[is_used],
        end=edges.end[is_used],
        bounds=kept_before[edges.bounds[np.append(is_used, True)]],
        rule=edges.rule[is_kept],
        left=numbers[edges.left[is_kept]],
        right=numbers[edges.right[is_kept]],
        weight=edges.weight[is_kept],
    )
    return Written(written.tables, kept, written.split[is_kept])


@attrs.frozen(eq=False)
class Weighed:
    """Written edges with a share for each. It is a `BestHypergraph` and a `SummedHypergraph`.

    Attributes:
        log_shares: For each edge, as in `Ways`.
        rescored: What the finer model says of the edges.
    """

    written: Written
    log_total: float
    log_shares: Floats
    rescored: Rescored

    @property
    def tables(self) -> Tables:
        return self.written.tables

    @property
    def root(self) -> Item:
        return self.written.item(-1)

    def ways(self, items: list[Item]) -> Ways:
        groups = [self._edges_of(self.written.number(item)) for item in items]
        first_way = np.cumsum([0, *map(len, groups)], dtype=np.int32)
        edges = np.concatenate([np.empty(0, np.intp), *groups])
        rule, split = self.written.edges.rule[edges], self.written.split[edges]
        return Ways(first_way, rule, split, self.log_shares[edges])

    def log_weight(self, trees: Derivation) -> float:
        return self.rescored.log_total_of(self.written.edges_for(trees.nodes))

    def best(self, items: list[Item]) -> list[Node]:
        written, edges, nodes = self.written, self.written.edges, []
        pending = [written.number(item) for item in reversed(items)]
        while pending:
            number = pending.pop()
            first, last = edges.bounds[number : number + 2].tolist()
            edge = first + int(self.log_shares[first:last].argmax())
            nodes.append(
                Node(*written.item(number), int(edges.rule[edge]), int(written.split[edge]))
            )
            children = int(edges.right[edge]), int(edges.left[edge])
            pending += [child for child in children if child != NO_CHILD]
        return nodes

    def expected_items(self, least: float) -> Iterator[Expected]:
        edges = self.written.edges
        uses = np.add.reduceat(self.rescored.posteriors, edges.bounds[:-1])
        yield Expected(edges.symbol, edges.start, edges.end, uses).taken(
            np.flatnonzero(uses > least)
        )

    def entropy(self) -> float:
        used = self.rescored.posteriors > 0
        return max(0.0, -float((self.rescored.posteriors[used] * self.log_shares[used]).sum()))

    def _edges_of(self, number: int) -> NDArray[np.intp]:
        first, last = self.written.edges.bounds[number : number + 2].tolist()
        return np.arange(first, last)[self.log_shares[first:last] > -math.inf]


def by_scores(written: Written, rescored: Rescored) -> Weighed:
    """The trees ranked by their scores."""
    through, best = written.weighed(Best(), rescored.scores)
    log_shares = _log_shares(written, through, best)
    return Weighed(written, float(best[-1]), log_shares, rescored)


def by_posteriors(written: Written, rescored: Rescored) -> Weighed:
    """The trees weighted so that each edge has the posterior that the finer model gives it."""
    by_item = np.add.reduceat(rescored.posteriors, written.edges.bounds[:-1])
    log_shares = _log_shares(written, LogSum().lift(rescored.posteriors), LogSum().lift(by_item))
    return Weighed(written, rescored.log_total, log_shares, rescored)


def _log_shares(written: Written, by_edge: Floats, by_item: Floats) -> Floats:
    return by_edge - np.where(by_edge > -math.inf, by_item[written.heads], 0)
