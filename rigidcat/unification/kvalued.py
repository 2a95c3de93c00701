"""k-valued grammars from structures (Kanazawa)."""

from collections.abc import Iterable

import attrs
from pyrsistent import PSet, pset

from rigidcat.categorial import Structure
from rigidcat.unification.budget import Meter
from rigidcat.unification.candidates import Candidates
from rigidcat.unification.search import Advance, for_structures

__all__ = ["START", "Hypothesis", "learn", "observe"]


@attrs.frozen
class Hypothesis(Candidates):
    """The k-valued grammars that derive some structures. `Hypothesis(k=2)` has seen none."""

    examples: PSet[Structure] = attrs.field(factory=pset)

    def _advance(self, k: int, meter: Meter) -> Advance:
        ordered = sorted(self.examples, key=lambda s: (len(s.words), s.words, s.shape))
        return for_structures(ordered, k, meter)


START = Hypothesis(k=None)
"""The hypothesis before any structure, which will use the least k that fits."""


def observe(hypothesis: Hypothesis, structure: Structure) -> Hypothesis:
    """The hypothesis after one more structure."""
    return learn([structure], hypothesis)


def learn(sample: Iterable[Structure], start: Hypothesis = START) -> Hypothesis:
    """`reduce(observe, sample, start)`."""
    return Hypothesis(start.k, start.examples.update(sample))
