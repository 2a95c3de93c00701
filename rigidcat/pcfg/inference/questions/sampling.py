"""Random derivations of a sentence, each as likely as its share of the total weight."""

import bisect
import random
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from rigidcat.pcfg.inference.charts.hypergraph import Derivation, Hypergraph, Item, Node, Ways

_KEPT = 1_000_000  # Items, times the words of the sentence.


def sampled(graph: Hypergraph, seed: int) -> Iterator[Derivation]:
    """Derivations without end. From the root down, each item draws a way by its share."""

    @lru_cache(maxsize=_KEPT // (graph.root.end + 1))  # A longer sentence's items have more ways.
    def choices(item: Item) -> tuple[Ways, Sequence[float]]:
        ways = graph.ways([item])
        return ways, np.exp(ways.log_share).cumsum().data

    chance = random.Random(seed)
    while True:
        nodes, log_weight, pending = [], graph.log_total, [graph.root]
        while pending:
            item = pending.pop()
            ways, bounds = choices(item)
            way = bisect.bisect(bounds, chance.random() * bounds[-1], hi=len(bounds) - 1)
            nodes.append(Node(*item, ways.rule.item(way), ways.split.item(way)))
            log_weight += ways.log_share.item(way)
            pending += reversed(nodes[-1].children(graph.tables))
        yield Derivation(nodes, log_weight)
