"""Unification of types on a union-find graph (Huet 1976), with undo.

Equal parts are merged rather than copied, so a type that is exponential as a tree stays small.
"""

from collections.abc import Container, Iterable
from typing import Any, NamedTuple, TypeAlias

import attrs
from pyrsistent import PVector, pvector

from rigidcat.categorial import Slash, Structure, T, Type
from rigidcat.categorial.structure import LEAF
from rigidcat.categorial.types import TypeTable

Term: TypeAlias = tuple[int, Slash, int] | str | None
"""What is known of a node: its result, slash and argument; the name of a constant; or nothing."""

SENTENCE = 0
"""The node of the constant `t`."""

_ALONE = -1


class Mark(NamedTuple):
    """A moment to which a unifier can go back."""

    merges: int
    nodes: int


@attrs.frozen(eq=False)
class Store:
    """The persistent form of the graph.

    Attributes:
        links: Each node's parent; for a root, minus the size of its class.
        terms: What is known of each root.
    """

    links: PVector[int] = attrs.field(factory=lambda: pvector([_ALONE]))
    terms: PVector[Term] = attrs.field(factory=lambda: pvector([T.name]))


class Unifier:
    """A store being changed, inside one function. The store itself stays as it was.

    Attributes:
        bound: The variables bound since the last mark. Any new cycle runs through one of them.
    """

    def __init__(self, store: Store | None = None) -> None:
        # Lists, or a store's evolvers, which are indexed like lists but have no type of their own.
        self.links: Any = [_ALONE] if store is None else store.links.evolver()
        self.terms: Any = [T.name] if store is None else store.terms.evolver()
        self.size = self._inherited = len(self.links)
        self.bound: list[int] = []
        self._trail: list[tuple[int, int, int, Term]] = []

    def store(self) -> Store:
        """The graph as it is now."""
        if isinstance(self.links, list):
            return Store(pvector(self.links), pvector(self.terms))
        return Store(self.links.persistent(), self.terms.persistent())

    def new(self, term: Term = None) -> int:
        """A new node: by default, a variable."""
        if self.size < len(self.links):  # Left over from before an `undo`.
            self.links[self.size], self.terms[self.size] = _ALONE, term
        else:
            self.links.append(_ALONE)
            self.terms.append(term)
        self.size += 1
        return self.size - 1

    def find(self, node: int) -> int:
        """The root of a node's class."""
        links = self.links
        while links[node] >= 0:
            node = links[node]
        return node

    def is_untouched(self, node: int) -> bool:
        """Whether a node is a variable that has been merged with no other."""
        return self.terms[node] is None and self.links[node] == _ALONE

    def unify(self, one: int, other: int) -> bool:
        """Merge two types, and tell whether they did not clash. Cycles are for `is_finite`."""
        links, terms, pending = self.links, self.terms, [(one, other)]
        while pending:
            small, large = pending.pop()
            small, large = self.find(small), self.find(large)
            if small == large:
                continue
            if links[small] < links[large]:
                small, large = large, small
            first, second = terms[small], terms[large]
            if first is None or second is None:
                self.bound.append(small if first is None else large)
            elif isinstance(first, str) or isinstance(second, str):
                return False  # A constant has just one node, so it differs from all others.
            else:
                result, slash, argument = first
                other_result, other_slash, other_argument = second
                if slash != other_slash:
                    return False
                pending += (result, other_result), (argument, other_argument)
            self._trail.append((small, links[small], large, second))
            links[large] += links[small]
            links[small], terms[large] = large, second or first
        return True

    def apply(self, functor: int, argument: int, slash: Slash) -> int | None:
        """Make one type take another. Gives the result, or `None` for a clash."""
        term: Term = self.terms[self.find(functor)]
        if term is None:
            result = self.new()
            self.unify(functor, self.new((result, slash, argument)))
            return result
        if isinstance(term, str):
            return None
        result, own_slash, wanted = term
        return result if own_slash == slash and self.unify(wanted, argument) else None

    def is_finite(self, nodes: Iterable[int]) -> bool:
        """The occurs check: whether no type that can be reached from the nodes holds itself."""
        settled, find, terms = self._settled(), self.find, self.terms
        finished, path = set[int](), set[int]()
        pending = list(map(find, nodes))
        while pending:
            root = pending.pop()
            term = terms[root]
            if root in path:  # This is its second turn, after those of its parts.
                path.remove(root)
                finished.add(root)
            elif isinstance(term, tuple) and root not in finished:
                result, _, argument = term
                if result >= settled or argument >= settled:
                    path.add(root)
                    result, argument = find(result), find(argument)
                    if result in path or argument in path:
                        return False
                    pending += root, result, argument
        return True

    def _settled(self) -> int:
        """How many nodes are known to have no cycle: the inherited ones, until one is bound."""
        is_intact = self._inherited > 1 and min(self.bound, default=self.size) >= self._inherited
        return self._inherited if is_intact else 0

    def mark(self) -> Mark:
        """This moment, for `undo`."""
        self._inherited = self._settled()
        self.bound.clear()
        return Mark(len(self._trail), self.size)

    def undo(self, mark: Mark) -> None:
        """Take back every merge and every new node since a mark."""
        self.bound.clear()
        self.size = mark.nodes
        while len(self._trail) > mark.merges:
            small, small_link, large, large_term = self._trail.pop()
            self.links[small], self.terms[large] = small_link, large_term
            self.links[large] -= small_link

    def general_form(self, structure: Structure) -> list[int]:
        """The type of each word if the whole is `t` and each argument has a type of its own."""
        types, pending = [], [SENTENCE]
        for step in reversed(structure.shape):  # From the root down, right to left.
            whole = pending.pop()
            if step == LEAF:
                types.append(whole)
            elif step == ">":
                argument = self.new()
                pending += self.new((whole, "/", argument)), argument
            else:
                argument = self.new()
                pending += argument, self.new((whole, "\\", argument))
        return types[::-1]

    def load(self, types: Iterable[Type], constants: Container[str] = ()) -> list[int]:
        """Nodes for types, in which each primitive but `t` and the `constants` is a variable."""
        table, nodes = TypeTable(), list[int]()
        roots = table.add_all(types)
        for row in table.rows:
            if not isinstance(row, str):
                nodes.append(self.new((nodes[row.result], row.slash, nodes[row.argument])))
            elif row == T.name:
                nodes.append(SENTENCE)
            else:
                nodes.append(self.new(row if row in constants else None))
        return [nodes[root] for root in roots]
