"""The derivations of a sentence, best first and only as far as they are asked for.

Every derivation but the best *deviates* from a better one: it is the same up to some node in
preorder, makes that node another way, and is the best that it can be from there on. So each
derivation found offers one deviation for each node after its own, and a heap picks the next. This
is the scheme of Lawler, "A Procedure for Computing the K Best Solutions to Discrete Optimization
Problems", Management Science 18(7), 1972. Its time is near linear in the number of derivations.
"""

import heapq
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rigidcat.pcfg.inference.charts.hypergraph import BestHypergraph, Derivation, Node, Ways
from rigidcat.pcfg.inference.protocol import LEXICAL
from rigidcat.pcfg.inference.tables.rules import Tables


class _Rivals(NamedTuple):
    """The other ways to make the item of a best node: those of `ways` from `first` to `last`.

    Few are ever needed, so they are not sorted. The best one that is left moves to `ranked`.
    """

    ways: Ways
    first: int
    last: int
    best_log_share: float
    ranked: list["_Rival"]

    def at(self, rank: int) -> "_Rival":
        """The rival of a rank. Its log share is `-inf` if there are no more."""
        ways = self.ways
        while len(self.ranked) <= rank:
            way = self.first + int(ways.log_share[self.first : self.last].argmax())
            log_share = min(0.0, ways.log_share.item(way))
            self.ranked.append(_Rival(ways.rule.item(way), ways.split.item(way), log_share))
            ways.log_share[way] = -math.inf
        return self.ranked[rank]


class _Rival(NamedTuple):
    rule: int
    split: int
    log_share: float


class _Deviation(NamedTuple):
    """The derivation that takes a rival of the node at a position. The first two fields sort it."""

    cost: float
    age: int
    source: Derivation
    position: int
    rank: int


def ranked(graph: BestHypergraph) -> Iterator[Derivation]:
    """Every derivation of a sentence that has one, best first."""
    rivals: dict[Node, _Rivals] = {}
    waiting: list[_Deviation] = []
    ages = itertools.count()

    def offer(source: Derivation, position: int, rank: int, log_share: float) -> None:
        if log_share > -math.inf:
            cost = -source.log_weight - log_share
            heapq.heappush(waiting, _Deviation(cost, next(ages), source, position, rank))

    found, fixed = Derivation(graph.best([graph.root]), graph.log_total), 0
    while True:
        yield found
        free = found.nodes[fixed:]
        rivals |= _rivals_of(graph, [node for node in free if node not in rivals])
        for position, node in enumerate(free, fixed):
            offer(found, position, 0, rivals[node].best_log_share)
        if not waiting:
            return
        cost, _, source, position, rank = heapq.heappop(waiting)
        old = source.nodes[position]
        offer(source, position, rank + 1, rivals[old].at(rank + 1).log_share)
        rule, split, _ = rivals[old].at(rank)
        nodes = _replaced(graph, source.nodes, position, Node(*old.item, rule, split))
        found, fixed = Derivation(nodes, -cost), position + 1


def _rivals_of(graph: BestHypergraph, nodes: list[Node]) -> dict[Node, _Rivals]:
    if not nodes:
        return {}
    ways = graph.ways([node.item for node in nodes])
    firsts, lasts = ways.first_way[:-1], ways.first_way[1:]
    own = np.array([[node.rule for node in nodes], [node.split for node in nodes]], np.int32)
    own_rule, own_split = own.repeat(lasts - firsts, axis=1)
    ways.log_share[(ways.rule == own_rule) & (ways.split == own_split)] = -math.inf
    bests = np.minimum(np.maximum.reduceat(ways.log_share, firsts), 0.0)
    columns = zip(nodes, firsts.tolist(), lasts.tolist(), bests.tolist(), strict=True)
    return {node: _Rivals(ways, first, last, best, []) for node, first, last, best in columns}


def _replaced(graph: BestHypergraph, nodes: list[Node], position: int, new: Node) -> list[Node]:
    """The nodes with a new one at a position, and the best trees of its children below it."""
    below = graph.best(new.children(graph.tables))
    return [*nodes[:position], new, *below, *nodes[_subtree_end(graph.tables, nodes, position) :]]


def _subtree_end(tables: Tables, nodes: list[Node], position: int) -> int:
    end = position + 1
    while position < end:
        if nodes[position].rule != LEXICAL:
            end += tables.arities[nodes[position].rule]
        position += 1
    return end
