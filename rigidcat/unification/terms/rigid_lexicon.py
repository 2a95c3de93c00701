"""A persistent lexicon with one type for each word, which structures make less general."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs
from pyrsistent import PMap, pmap

from rigidcat._runtime.collector import collector_paused
from rigidcat.categorial import Grammar, Slash, Structure
from rigidcat.unification.terms.snapshot import named_lexicon
from rigidcat.unification.terms.unifier import SENTENCE, Store, Unifier


class Extension(NamedTuple):
    """A lexicon after some structures, and those of them that changed it."""

    lexicon: "RigidLexicon"
    informative: list[Structure]


@attrs.frozen(eq=False)
class RigidLexicon:
    """The node of each word's type, and the graph that holds the nodes."""

    store: Store = attrs.Factory(Store)
    nodes: PMap[str, int] = attrs.Factory(pmap)

    @collector_paused()
    def extended(self, structures: Iterable[Structure]) -> Extension | None:
        """The most general instance that derives these structures too, if there is one."""
        unifier, all_nodes, informative = Unifier(self.store), self.nodes.evolver(), []
        nodes: dict[str, int] = {}  # Just the words of these structures.
        for structure in structures:
            for word in structure.words:
                if word in nodes:
                    continue
                if word in self.nodes:
                    nodes[word] = self.nodes[word]
                else:
                    nodes[word] = all_nodes[word] = unifier.new()
            bound_before = len(unifier.bound)
            if not _make_derivable(structure, [nodes[word] for word in structure.words], unifier):
                return None
            if len(unifier.bound) > bound_before:
                informative.append(structure)
        if not unifier.is_finite(unifier.bound):
            return None
        return Extension(RigidLexicon(unifier.store(), all_nodes.persistent()), informative)

    @collector_paused()
    def grammar(self) -> Grammar:
        """The types with names for their variables."""
        lexicon = {word: [node] for word, node in self.nodes.items()}
        return Grammar(named_lexicon(Unifier(self.store), lexicon))


def _make_derivable(structure: Structure, types: list[int], unifier: Unifier) -> bool:
    """Make each functor take its argument, and the whole be `t`. Tells if nothing clashed."""

    def apply(functor: int | None, argument: int | None, slash: Slash) -> int | None:
        if functor is None or argument is None:
            return None
        return unifier.apply(functor, argument, slash)

    whole = structure.fold(types.__getitem__, apply)
    return whole is not None and unifier.unify(whole, SENTENCE)
