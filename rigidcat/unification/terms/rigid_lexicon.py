"""A persistent lexicon with one type for each word, which structures make less general."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs
from pyrsistent import PMap, PSet, pmap, pset

from rigidcat._runtime.collector import collector_paused
from rigidcat.categorial import Grammar, Slash, Structure
from rigidcat.text.respelling import composed, kept_spellings
from rigidcat.unification.terms.snapshot import named_lexicon
from rigidcat.unification.terms.unifier import SENTENCE, Store, Unifier


class Extension(NamedTuple):
    """A lexicon after some structures, and those of them that changed it."""

    lexicon: "RigidLexicon"
    informative: list[Structure]


@attrs.frozen(eq=False)
class RigidLexicon:
    """The type of each word.

    Attributes:
        store: The graph of the types.
        nodes: The node of each word's type, by its `composed` form.
        spellings: The words beyond ASCII as they were written, perhaps in several ways.
    """

    store: Store = attrs.Factory(Store)
    nodes: PMap[str, int] = attrs.Factory(pmap)
    spellings: PSet[str] = attrs.Factory(pset)

    @collector_paused()
    def extended(self, structures: Iterable[Structure]) -> Extension | None:
        """The most general instance that derives these structures too, if there is one."""
        draft = _Draft(self)
        unifier, informative = draft.unifier, []
        for structure in structures:
            changes_before = draft.changes
            if not _make_derivable(structure, draft.nodes_of(structure.words), unifier):
                return None
            if draft.changes > changes_before:
                informative.append(structure)
        if not unifier.is_finite(unifier.bound):
            return None
        return Extension(draft.lexicon(), informative)

    @collector_paused()
    def grammar(self) -> Grammar:
        """The types with names for their variables."""
        kept = kept_spellings(self.spellings)
        lexicon = {kept.get(word, word): [node] for word, node in self.nodes.items()}
        return Grammar(named_lexicon(Unifier(self.store), lexicon))


class _Draft:
    """A lexicon being changed, inside one function."""

    def __init__(self, old: RigidLexicon) -> None:
        self._old, self.unifier = old, Unifier(old.store)
        self._new_nodes: dict[str, int] = {}
        self._new_spellings: list[str] = []
        self._met: dict[str, int] = {}  # A dict answers much sooner than a persistent map.

    @property
    def changes(self) -> int:
        """A count that grows whenever something is learned."""
        return len(self.unifier.bound) + len(self._new_spellings)

    def nodes_of(self, words: Sequence[str]) -> list[int]:
        """The node of each word. A new word gets a variable."""
        for word in words:
            if word not in self._met:
                self._met[word] = self._node_of(word)
        return [self._met[word] for word in words]

    def _node_of(self, word: str) -> int:
        if not word.isascii() and word not in self._old.spellings:
            self._new_spellings.append(word)
        key = composed(word)
        node = self._old.nodes.get(key, self._new_nodes.get(key))
        if node is None:
            node = self._new_nodes[key] = self.unifier.new()
        return node

    def lexicon(self) -> RigidLexicon:
        """The lexicon as it is now."""
        nodes, spellings = self._old.nodes, self._old.spellings
        if self._new_nodes or self._new_spellings:
            nodes, spellings = nodes.update(self._new_nodes), spellings.update(self._new_spellings)
        return RigidLexicon(self.unifier.store(), nodes, spellings)


def _make_derivable(structure: Structure, types: list[int], unifier: Unifier) -> bool:
    """Make each functor take its argument, and the whole be `t`. Tells if nothing clashed."""

    def apply(functor: int | None, argument: int | None, slash: Slash) -> int | None:
        if functor is None or argument is None:
            return None
        return unifier.apply(functor, argument, slash)

    whole = structure.fold(types.__getitem__, apply)
    return whole is not None and unifier.unify(whole, SENTENCE)
