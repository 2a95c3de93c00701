"""k-valued grammars from structures (Kanazawa)."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from types import EllipsisType

import attrs
from pyrsistent import PSet, pset

from rigidcat.categorial import Grammar, Structure, T
from rigidcat.unification.candidates import Candidates
from rigidcat.unification.examples import StructureLike, structures_of
from rigidcat.unification.search.budget import Meter
from rigidcat.unification.search.complete.structures import Structures
from rigidcat.unification.search.least_structures import with_least_structures

__all__ = ["START", "Hypothesis", "learn", "observe"]


def _structures(sample: Iterable[StructureLike]) -> PSet[Structure]:
    return sample if isinstance(sample, PSet) else pset(structures_of(sample))


@attrs.frozen
class Hypothesis(Candidates):
    """The k-valued grammars that derive some structures. `Hypothesis(k=2)` has seen none.

    Attributes:
        examples: The distinct structures so far.

    Examples:
        >>> Hypothesis(k=2, examples=["(< owls hoot)", "(> hoot owls)"]).conjecture().k
        2
    """

    examples: PSet[Structure] = attrs.field(default=pset(), converter=_structures)

    def _most_occurrences(self) -> int:
        counts = Counter(word for structure in self.examples for word in structure.words)
        return max(counts.values(), default=0)

    def _problem(self, k: int, meter: Meter) -> Structures:
        return Structures(self.examples, k, meter)

    def _constants(self) -> Collection[str]:
        return [T.name]

    def _minimal(self, grammars: Sequence[Grammar], meter: Meter) -> Grammar:
        return with_least_structures(grammars, meter)


START = Hypothesis(k=None)
"""The hypothesis before any structure, which will use the least k that fits."""


def observe(hypothesis: Hypothesis, structure: StructureLike) -> Hypothesis:
    """The hypothesis after one more structure, derivation, or text of a structure.

    Examples:
        >>> len(observe(START, "(< owls hoot)").examples)
        1
    """
    return learn([structure], hypothesis)


def learn(
    sample: Iterable[StructureLike],
    start: Hypothesis = START,
    *,
    k: int | EllipsisType | None = ...,
) -> Hypothesis:
    """`reduce(observe, sample, start)`.

    Args:
        sample: Structures, derivations, or texts of structures.
        start: The hypothesis to go on from.
        k: The most types for a word, or `None` for the fewest that fit. By default, as in `start`.

    Examples:
        >>> print(learn(["(< owls hoot)", "(> hoot owls)"], k=1).search())
        no 1-valued grammar fits the sample
    """
    examples = start.examples.update(structures_of(sample))
    return Hypothesis(start.k if k is ... else k, examples)
