"""Reading the types that a unifier holds: which are equal, and what they are called."""

import itertools
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from rigidcat.categorial import Functor, Primitive, Slash, Structure, T, Type
from rigidcat.unification.terms.unifier import SENTENCE, Term, Unifier


class Snapshot:
    """Tells equal types from others, until the unifier changes again. Types must be finite.

    Two classes of a unifier can hold equal types without having been merged. Here one node
    stands for them all.

    Attributes:
        terms: The term of each node that stands for a type, over other such nodes. Parts come
            before the types that hold them.
    """

    def __init__(self, unifier: Unifier) -> None:
        self._unifier = unifier
        self._standing_for: dict[int, int] = {}
        self._by_term: dict[Term, int] = {T.name: SENTENCE}
        self.terms: dict[int, Term] = {}

    def canonical(self, node: int) -> int:
        """The one node that stands for all those with this node's type."""
        known, find = self._standing_for, self._unifier.find
        root = find(node)
        if root in known:
            return known[root]
        pending, terms = [root], self._unifier.terms
        while pending:
            part = pending.pop()
            term = terms[part]
            if isinstance(term, tuple):
                result, slash, argument = term
                result, argument = find(result), find(argument)
                if result not in known or argument not in known:
                    pending += part, argument, result
                    continue
                term = known[result], slash, known[argument]
            standing = part if term is None else self._by_term.setdefault(term, part)
            known[part] = standing
            self.terms[standing] = term
        return known[root]

    def derives(self, structure: Structure, lexicon: Mapping[str, Sequence[int]]) -> bool:
        """Whether a structure has the type `t` with no further unification."""

        def leaf(position: int) -> Iterable[int]:
            return lexicon.get(structure.words[position], ())

        return SENTENCE in map(self.canonical, structure.fold(leaf, self._results))

    def _results(self, functors: Iterable[int], arguments: Iterable[int], slash: Slash) -> set[int]:
        offered = {self.canonical(argument) for argument in arguments}
        if not offered:
            return offered
        results, unifier = set(), self._unifier
        for functor in functors:
            term = unifier.terms[unifier.find(functor)]
            if isinstance(term, tuple):
                result, own_slash, wanted = term
                if own_slash == slash and self.canonical(wanted) in offered:
                    results.add(result)
        return results


def variable_names(taken: Container[str] = ()) -> Iterator[str]:
    """`x`, `y`, `z`, `x1`, `x2` …, but for the names that are taken."""
    names = itertools.chain("xyz", (f"x{number}" for number in itertools.count(1)))
    return (name for name in names if name not in taken)


def named_types(unifier: Unifier, nodes: Iterable[int], taken: Container[str] = ()) -> list[Type]:
    """The types of nodes, with the variables named in order of appearance."""
    snapshot, types, names = Snapshot(unifier), dict[int, Type](), variable_names(taken)
    roots = [snapshot.canonical(node) for node in nodes]
    for node, term in snapshot.terms.items():
        if term is None:
            types[node] = Primitive(next(names))
        elif isinstance(term, str):
            types[node] = Primitive(term)
        else:
            result, slash, argument = term
            types[node] = Functor(types[result], slash, types[argument])
    return [types[root] for root in roots]


def named_lexicon(
    unifier: Unifier, lexicon: Mapping[str, Sequence[int]], taken: Container[str] = ()
) -> dict[str, tuple[Type, ...]]:
    """Each word's distinct types. The names depend on nothing but the types and their order."""
    words = sorted(lexicon)
    types = iter(named_types(unifier, (node for word in words for node in lexicon[word]), taken))
    return {word: tuple(dict.fromkeys([next(types) for _ in lexicon[word]])) for word in words}
