"""The X-bar grammar of a treebank, and the treebank as derivations of that grammar.

Trees are binarised to the left, and the new nodes remember only their phrase's label:
`(NP DT JJ NN)` becomes `(NP (@NP DT JJ) NN)`. All finer distinctions are left to be learned.
"""

import functools
import itertools
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable

import attrs
import numpy as np

from rigidcat._runtime.collector import collector_paused
from rigidcat._runtime.jit import Ints, Longs
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.models.symbol_counts import Rows, SymbolCounts, tallied
from rigidcat.pcfg.models.symbols import Role, Symbol
from rigidcat.pcfg.rules import ChildlessNodeError
from rigidcat.treebank.stream import Treebank, as_treebank
from rigidcat.treebank.tree import OPEN, ROOT, WORD, Tree, flatten


@attrs.frozen(eq=False)
class Derivations:
    """The nodes of binarised trees, children before their parents, and tree after tree.

    Attributes:
        symbol: The symbol of each node.
        rule: The number of its rule, or of its entry if it has a word.
        left: Its first child, or `NO_CHILD`.
        right: Its second child, or `NO_CHILD`.
        roots: The last node of each tree.
    """

    symbol: Ints
    rule: Ints
    left: Ints
    right: Ints
    roots: Ints


class _Nodes:
    """Binarised trees as they are built. A node is its place in the lists."""

    def __init__(self) -> None:
        self.symbols: list[Symbol] = []
        self.number = functools.cache(self._new_symbol)
        self.symbol = array("i")  # A list would take nine times the memory.
        self.left = array("i")
        self.right = array("i")
        self.words: list[str] = []
        self.roots: list[int] = []

    def _new_symbol(self, label: str, role: Role, mark: str) -> int:
        self.symbols.append(Symbol(label, role, context=[mark] if mark else []))
        return len(self.symbols) - 1

    def add_tree(self, tree: Tree, top: str) -> None:
        """Add a tree, under the label `top` unless that is its own."""
        names, shape = flatten(tree)
        next_name = iter(names).__next__
        labels: list[str] = []
        families: list[list[int | str]] = [[]]
        for step in shape:
            if step == OPEN:
                labels.append(next_name())
                families.append([])
            elif step == WORD:
                families[-1].append(next_name())
            else:
                node = self._add_family(labels.pop(), families.pop())
                families[-1].append(node)
        if tree.label != top:
            node = self._add(top, "node", node)
        # The start symbol is not split, so it must not stand for other nodes of its label.
        self.symbol[node] = self.number(top, "node", "#root")
        self.roots.append(node)

    def _add_family(self, label: str, children: list[int | str]) -> int:
        if not children:
            raise ChildlessNodeError(label)
        if len(children) == 1:
            return self._add(label, "node", children[0])
        first, *middle, last = [
            self._add(label, "inner", child) if isinstance(child, str) else child
            for child in children
        ]
        for child in middle:
            first = self._add(label, "rest", first, child)
        return self._add(label, "node", first, last)

    def _add(self, label: str, role: Role, first: int | str, second: int = NO_CHILD) -> int:
        if isinstance(first, str):
            self.words.append(first)
            first = NO_CHILD
        self.symbol.append(self.number(label, role, ""))
        self.left.append(first)
        self.right.append(second)
        return len(self.symbol) - 1

    def break_cycles(self) -> None:
        """Put copies of symbols in the rarest chains of unary rules, until no cycle is left."""
        chains = self._unary_chains()
        parents: defaultdict[int, set[int]] = defaultdict(set)
        for chain in sorted(chains, key=lambda chain: -len(chains[chain])):
            above = chain[0]
            for depth, number in enumerate(chain[1:], 1):
                below = self._first_copy(self.symbols[number], barred=_ancestors(above, parents))
                parents[below].add(above)
                for top in chains[chain]:
                    self.symbol[top - depth] = below
                above = below

    def _first_copy(self, symbol: Symbol, barred: set[int]) -> int:
        marks = itertools.chain([""], (f"#{copy}" for copy in itertools.count(1)))
        copies = (self.number(symbol.label, symbol.role, mark) for mark in marks)
        return next(number for number in copies if number not in barred)

    def _unary_chains(self) -> dict[tuple[int, ...], list[int]]:
        """Each row of symbols that unary rules link, from the top down, and its top nodes."""
        # An only child comes right before its parent, so a chain is a stretch of the lists.
        is_unary = (np.array(self.left) != NO_CHILD) & (np.array(self.right) == NO_CHILD)
        steps = np.diff(is_unary.astype(np.int8), append=np.int8(0))
        bottoms, tops = np.flatnonzero(steps == 1).tolist(), np.flatnonzero(steps == -1).tolist()
        chains = defaultdict(list)
        for bottom, top in zip(bottoms, tops, strict=True):
            chains[tuple(reversed(self.symbol[bottom : top + 1]))].append(top)
        return chains


def _ancestors(symbol: int, parents: defaultdict[int, set[int]]) -> set[int]:
    """A symbol, and all that lead to it by unary rules."""
    found, pending = {symbol}, [symbol]
    while pending:
        new = parents[pending.pop()] - found
        found |= new
        pending += new
    return found


@collector_paused()
def read_off(trees: Iterable[Tree]) -> tuple[SymbolCounts, Derivations]:
    """The X-bar grammar of some clean trees, and their derivations."""
    nodes = _binarised(as_treebank(trees).in_memory())
    numbers = sorted(set(nodes.symbol), key=lambda number: nodes.symbols[number].key())
    symbols, words = [nodes.symbols[number] for number in numbers], sorted(set(nodes.words))
    symbol = _places(nodes.symbol, numbers)
    left, right, roots = (
        np.asarray(each, np.int32) for each in (nodes.left, nodes.right, nodes.roots)
    )

    is_phrase, rule = left != NO_CHILD, np.empty_like(left)
    first, second = left[is_phrase], right[is_phrase]
    second_symbol = np.where(second == NO_CHILD, NO_CHILD, symbol[second])
    rules, rule[is_phrase] = _numbered(np.array([symbol[is_phrase], symbol[first], second_symbol]))
    entries, rule[~is_phrase] = _numbered(
        np.array([_places(nodes.words, words), symbol[~is_phrase]])
    )
    counts = SymbolCounts(symbols, words, tallied([symbol[roots]]), rules, entries)
    return counts, Derivations(symbol, rule, left, right, roots)


def _binarised(trees: Treebank) -> _Nodes:
    labels = {tree.label for tree in trees}
    if not labels:
        raise InvalidValueError("there are no trees with words to train on")
    top = labels.pop() if len(labels) == 1 else ROOT
    nodes = _Nodes()
    for tree in trees:
        nodes.add_tree(tree, top)
    nodes.break_cycles()
    return nodes


def _places(items: Iterable[Hashable], among: Iterable[Hashable]) -> Ints:
    places = {item: place for place, item in enumerate(among)}
    return np.fromiter(map(places.__getitem__, items), np.int32)


def _numbered(columns: Ints) -> tuple[Rows, Longs]:
    """The distinct rows of some columns, and for each row its place among those."""
    rows = tallied(columns)
    shape = tuple(columns.max(axis=1, initial=0) + 2)
    keys, distinct = (
        np.ravel_multi_index(tuple(each + 1), shape) for each in (columns, rows.columns)
    )
    return rows, np.searchsorted(distinct, keys)
