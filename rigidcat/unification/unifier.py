"""Unification of types on a union-find graph (Huet), with undo.

Equal parts are merged rather than copied, so a type that is exponential as a tree stays small.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import attrs
from pyrsistent import PVector, pvector

from rigidcat.categorial import Functor, Primitive, Slash, Structure, T, Type
from rigidcat.categorial.types import TypeTable

Term: TypeAlias = tuple[int, Slash, int] | Literal["t"] | None
"""What is known of a node: its result, slash and argument; that it is `t`; or nothing."""
Mark: TypeAlias = tuple[int, int]

SENTENCE = 0
"""The node of the type `t`."""


@attrs.frozen(eq=False)
class Store:
    """The persistent form of the graph. A root's link is minus the size of its class."""

    links: PVector[int] = attrs.field(factory=lambda: pvector([-1]))
    terms: PVector[Term] = attrs.field(factory=lambda: pvector(["t"]))


class Unifier:
    """A store being changed, inside one function. The store itself stays as it was.

    Attributes:
        bound: The variables bound so far. A cycle can be reached from one of them.
    """

    def __init__(self, store: Store | None = None) -> None:
        self.links: Any = [-1] if store is None else store.links.evolver()
        self.terms: Any = ["t"] if store is None else store.terms.evolver()
        self.size = self._inherited = len(self.links)
        self.bound: list[int] = []
        self._trail: list[tuple[int, int, int, Term]] = []

    def store(self) -> Store:
        if isinstance(self.links, list):
            return Store(pvector(self.links), pvector(self.terms))
        return Store(self.links.persistent(), self.terms.persistent())

    def new(self, term: Term = None) -> int:
        if self.size < len(self.links):
            self.links[self.size], self.terms[self.size] = -1, term
        else:
            self.links.append(-1)
            self.terms.append(term)
        self.size += 1
        return self.size - 1

    def find(self, node: int) -> int:
        links = self.links
        while (above := links[node]) >= 0:
            node = above
        return node

    def unify(self, one: int, other: int) -> bool:
        """Merge two types, and tell whether they did not clash. Cycles are for `is_finite`."""
        links, terms, pending = self.links, self.terms, [(one, other)]
        while pending:
            small, large = map(self.find, pending.pop())
            if small == large:
                continue
            if links[small] < links[large]:
                small, large = large, small
            first, second = terms[small], terms[large]
            if first is None or second is None:
                self.bound += [node for node in (small, large) if terms[node] is None]
            elif first == "t" or second == "t" or first[1] != second[1]:
                return False
            else:
                pending += (first[0], second[0]), (first[2], second[2])
            self._trail.append((small, links[small], large, second))
            links[large] += links[small]
            links[small], terms[large] = large, second or first
        return True

    def apply(self, functor: int, argument: int, slash: Slash) -> int | None:
        """Make one type take another. Gives the result, or `None` for a clash."""
        term = self.terms[self.find(functor)]
        if term is None:
            result = self.new()
            self.unify(functor, self.new((result, slash, argument)))
            return result
        return (
            term[0] if term != "t" and term[1] == slash and self.unify(term[2], argument) else None
        )

    def is_finite(self, nodes: Iterable[int]) -> bool:
        """The occurs check: whether no type that can be reached from the nodes holds itself."""
        settled = self._settled()
        is_open: dict[int, bool] = {}
        pending = list(nodes)
        while pending:
            if (node := pending.pop()) < 0:
                is_open[~node] = False
            elif is_open.get(node := self.find(node)):
                return False
            elif node not in is_open and isinstance(term := self.terms[node], tuple):
                is_open[node] = True
                pending += [~node] if max(term[0], term[2]) < settled else [~node, term[0], term[2]]
        return True

    def _settled(self) -> int:
        """How many nodes are known to have no cycle: the inherited ones, until one is bound."""
        untouched = self._inherited > 1 and min(self.bound, default=self.size) >= self._inherited
        return self._inherited if untouched else 0

    def mark(self) -> Mark:
        self._inherited = self._settled()
        self.bound.clear()
        return len(self._trail), self.size

    def undo(self, mark: Mark) -> None:
        self.bound.clear()
        self.size = mark[1]
        while len(self._trail) > mark[0]:
            small, link, large, term = self._trail.pop()
            self.links[small], self.terms[large] = link, term
            self.links[large] -= link

    def general_form(self, structure: Structure) -> list[int]:
        """The type of each word if the whole is `t` and each argument has a type of its own."""
        types, pending = [], [SENTENCE]
        for step in reversed(structure.shape):
            if step == ".":
                types.append(pending.pop())
            else:
                argument = self.new()
                functor = self.new((pending.pop(), "/" if step == ">" else "\\", argument))
                pending += (functor, argument) if step == ">" else (argument, functor)
        return types[::-1]

    def load(self, types: Iterable[Type]) -> list[int]:
        """Nodes for types, in which each primitive but `t` is a variable."""
        table, nodes = TypeTable(), list[int]()
        roots = table.add_all(types)
        for row in table.rows:
            if isinstance(row, str):
                nodes.append(SENTENCE if row == T.name else self.new())
            else:
                nodes.append(self.new((nodes[row[0]], row[1], nodes[row[2]])))
        return [nodes[root] for root in roots]


class Snapshot:
    """Tells equal types from others, until the unifier changes again. Types must be finite.

    Attributes:
        rows: The term of each node that stands for its type, over other such nodes.
    """

    def __init__(self, unifier: Unifier) -> None:
        self._unifier = unifier
        self._standing_for: dict[int, int] = {}
        self._by_term: dict[Term, int] = {"t": SENTENCE}
        self.rows: dict[int, Term] = {}

    def __call__(self, node: int) -> int:
        """The one node that stands for all those with this node's type."""
        known, find, terms = self._standing_for, self._unifier.find, self._unifier.terms
        if (found := known.get(root := find(node))) is not None:
            return found
        pending = [root]
        while pending:
            term = terms[node := pending[-1]]
            if isinstance(term, tuple):
                result, argument = find(term[0]), find(term[2])
                if result not in known or argument not in known:
                    pending.append(argument if result in known else result)
                    continue
                term = known[result], term[1], known[argument]
            known[node] = found = self._by_term.setdefault(term, node) if term else node
            self.rows[found] = term
            pending.pop()
        return known[root]

    def derives(self, structure: Structure, lexicon: Mapping[str, Sequence[int]]) -> bool:
        """Whether a structure has the type `t` with no further unification."""
        unifier = self._unifier

        def apply(functors: Sequence[int], arguments: Sequence[int], slash: Slash) -> Sequence[int]:
            terms = [unifier.terms[unifier.find(functor)] for functor in functors if arguments]
            terms = [term for term in terms if isinstance(term, tuple) and term[1] == slash]
            offered = set(map(self, arguments)) if terms else ()
            return list({term[0]: None for term in terms if self(term[2]) in offered})

        whole = structure.fold(lambda at: lexicon.get(structure.words[at], ()), apply)
        return SENTENCE in map(self, whole)


def named_types(unifier: Unifier, nodes: Iterable[int]) -> list[Type]:
    """The types of nodes, with variables named `x`, `y`, `z`, `x1` … in order of appearance."""
    snapshot, types, variables = Snapshot(unifier), dict[int, Type](), 0
    roots = list(map(snapshot, nodes))
    for node, term in snapshot.rows.items():  # Parts come before the types that hold them.
        if term is None:
            types[node] = Primitive("xyz"[variables] if variables < 3 else f"x{variables - 2}")
            variables += 1
        else:
            types[node] = T if term == "t" else Functor(types[term[0]], term[1], types[term[2]])
    return [types[root] for root in roots]


def named_lexicon(
    unifier: Unifier, lexicon: Mapping[str, Sequence[int]]
) -> dict[str, tuple[Type, ...]]:
    """Each word's distinct types. The names depend on nothing but the types and their order."""
    entries = sorted(lexicon.items())
    types = iter(named_types(unifier, (node for _, nodes in entries for node in nodes)))
    return {word: tuple(dict.fromkeys([next(types) for _ in nodes])) for word, nodes in entries}
