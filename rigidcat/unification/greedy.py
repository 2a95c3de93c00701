"""A heuristic for real data: a word gets another type only when none of its types will unify.

The grammar derives every structure of the sample. But it depends on their order, it need not
have the fewest types, and it need not converge.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

import attrs
from pyrsistent import PMap, pmap

from rigidcat._runtime.collector import collector_paused
from rigidcat.categorial import Grammar, Structure, Type
from rigidcat.text.notebook import Drawn
from rigidcat.unification.examples import StructureLike, structures_of
from rigidcat.unification.terms.snapshot import Snapshot, named_lexicon
from rigidcat.unification.terms.unifier import Store, Unifier

__all__ = ["START", "Hypothesis", "learn", "observe"]


@attrs.frozen(eq=False, repr=False)
class Hypothesis(Drawn):
    """Each word's types, in the order in which they are tried. Get one from `learn` or `observe`.

    Examples:
        >>> learn(["(< owls hunt)"])
        <greedy.Hypothesis of 2 words>
    """

    _store: Store
    _lexicon: PMap[str, tuple[int, ...]]

    def conjecture(self) -> Grammar:
        """The grammar so far."""
        return Grammar(self.types)

    @cached_property
    def types(self) -> Mapping[str, tuple[Type, ...]]:
        """The types of each word, oldest first. They are all that the learner knows."""
        with collector_paused():
            return MappingProxyType(named_lexicon(Unifier(self._store), self._lexicon))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hypothesis) and self.types == other.types

    def __hash__(self) -> int:
        return hash(tuple(self.types.items()))

    def __repr__(self) -> str:
        return f"<greedy.Hypothesis of {len(self._lexicon):,} words>"


START = Hypothesis(Store(), pmap())
"""The hypothesis before any structure."""


def observe(hypothesis: Hypothesis, structure: StructureLike) -> Hypothesis:
    """The hypothesis after one more structure, derivation, or text of a structure.

    Examples:
        >>> "owls hunt" in observe(START, "(< owls hunt)").conjecture()
        True
    """
    return learn([structure], hypothesis)


def learn(sample: Iterable[StructureLike], start: Hypothesis = START) -> Hypothesis:
    r"""`reduce(observe, sample, start)`.

    Args:
        sample: Structures, derivations, or texts of structures.
        start: The hypothesis to go on from.

    Examples:
        >>> print(learn(["(< owls hunt)", "(< owls (> hunt mice))"]).conjecture())
        hunt: x\t
        hunt: (x\t)/y
        mice: y
        owls: x
    """
    unifier = Unifier(start._store)
    snapshot = Snapshot(unifier)
    lexicon: dict[str, tuple[int, ...]] = {}  # Just the words of this sample.
    for structure in structures_of(sample):
        for word in structure.words:
            if word not in lexicon:
                lexicon[word] = start._lexicon.get(word, ())
        if not snapshot.derives(structure, lexicon):
            _add(structure, unifier, lexicon)
            snapshot = Snapshot(unifier)
    return Hypothesis(unifier.store(), start._lexicon.update(lexicon))


def _add(structure: Structure, unifier: Unifier, lexicon: dict[str, tuple[int, ...]]) -> None:
    """Unify each type that the structure needs with the first of the word's that will."""
    for word, needed in zip(structure.words, unifier.general_form(structure), strict=True):
        if not any(_unify_or_undo(unifier, known, needed) for known in lexicon[word]):
            lexicon[word] += (needed,)


def _unify_or_undo(unifier: Unifier, known: int, needed: int) -> bool:
    mark = unifier.mark()
    if unifier.unify(known, needed) and unifier.is_finite([known]):
        return True
    unifier.undo(mark)
    return False


def hypothesis_of(types: Mapping[str, Sequence[Type]]) -> Hypothesis:
    """The hypothesis that has these `types`."""
    unifier = Unifier()
    nodes = iter(unifier.load(each for listed in types.values() for each in listed))
    lexicon = {word: tuple(next(nodes) for _ in listed) for word, listed in types.items()}
    return Hypothesis(unifier.store(), pmap(lexicon))
