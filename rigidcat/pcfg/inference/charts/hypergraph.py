"""A sentence's trees as a hypergraph: items, and the ways to make each from smaller ones.

Symbols and rules have the numbers of `Tables`. Positions and children are in the order of the
sentence, whichever way the chart was filled.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.jit import Floats, Ints
from rigidcat.pcfg.inference.protocol import LEXICAL
from rigidcat.pcfg.inference.tables.rules import Tables


class Item(NamedTuple):
    """A symbol over the words from `start` up to `end`."""

    symbol: int
    start: int
    end: int


class Node(NamedTuple):
    """An item with one way to make it: a rule or `LEXICAL`, and where its two children meet."""

    symbol: int
    start: int
    end: int
    rule: int
    split: int

    @property
    def item(self) -> Item:
        return Item(self.symbol, self.start, self.end)

    def children(self, tables: Tables) -> list[Item]:
        """The items that this way joins."""
        if self.rule == LEXICAL or tables.arities[self.rule] == 0:
            return []
        first, second = tables.ordered_children[:, self.rule].tolist()
        if tables.arities[self.rule] == 1:
            return [Item(first, self.start, self.end)]
        return [Item(first, self.start, self.split), Item(second, self.split, self.end)]


class Derivation(NamedTuple):
    """The nodes of one tree in preorder, hidden ones too; and the logarithm of its weight."""

    nodes: list[Node]
    log_weight: float


class Ways(NamedTuple):
    """All ways to make some items.

    A way's share is the weight that comes through it, over the item's inside weight. So a tree
    weighs the root's inside weight times the shares of its nodes.
    """

    first_way: Ints  # By item.
    rule: Ints
    split: Ints
    log_share: Floats


class Expected(NamedTuple):
    """Some items, and how often a tree has each on average."""

    symbol: Ints
    start: Ints
    end: Ints
    uses: Floats

    def taken(self, numbers: NDArray[np.intp]) -> "Expected":
        """The items with these numbers."""
        symbol, start, end, uses = self
        return Expected(symbol[numbers], start[numbers], end[numbers], uses[numbers])


class Hypergraph(Protocol):
    """The items of a sentence, weighted in some semiring."""

    @property
    def tables(self) -> Tables:
        """What the numbers of symbols and rules stand for."""

    @property
    def root(self) -> Item:
        """The start symbol over the whole sentence."""

    @property
    def log_total(self) -> float:
        """The logarithm of the root's inside weight; `-inf` if there is no tree."""

    def ways(self, items: list[Item]) -> Ways:
        """The ways to make some items, each of which has a tree. The caller owns the arrays."""

    def log_weight(self, trees: Derivation) -> float:
        """The model's log weight for the trees that are made of some nodes.

        In a chart, that is what their shares give. A finer model's shares only come close.
        """


class BestHypergraph(Hypergraph, Protocol):
    """A hypergraph in which an item weighs what its best tree does."""

    def best(self, items: list[Item]) -> list[Node]:
        """The nodes of the best tree of each item in turn, in preorder."""


class SummedHypergraph(Hypergraph, Protocol):
    """A hypergraph in which an item weighs what all its trees do together."""

    def expected_items(self, least: float) -> Iterator[Expected]:
        """The items that a tree has more often than this on average, in batches."""

    def entropy(self) -> float:
        """The entropy of the choice among the trees, in nats."""


def all_expected(graph: SummedHypergraph, least: float) -> Expected:
    """`expected_items` in one batch. The sentence must have a word."""
    columns = zip(*graph.expected_items(least), strict=True)
    return Expected(*map(np.concatenate, columns))
