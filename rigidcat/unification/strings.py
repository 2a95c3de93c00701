"""Rigid and k-valued grammars from strings of any words (Kanazawa)."""

from collections.abc import Iterable, Sequence

import attrs
from pyrsistent import PSet, pset

from rigidcat.categorial.parsing import MAX_WORDS
from rigidcat.errors import InvalidValueError, LimitError
from rigidcat.text.reading import fields
from rigidcat.unification.budget import Meter
from rigidcat.unification.candidates import Candidates
from rigidcat.unification.demands import for_strings
from rigidcat.unification.search import Advance

__all__ = ["START", "Hypothesis", "learn", "observe"]


@attrs.frozen
class Hypothesis(Candidates):
    """The k-valued grammars that generate some sentences. `Hypothesis(k=2)` has seen none."""

    examples: PSet[tuple[str, ...]] = attrs.field(factory=pset)

    def _advance(self, k: int, meter: Meter) -> Advance:
        return for_strings(sorted(self.examples, key=lambda words: (len(words), words)), k, meter)


START = Hypothesis(k=1)
"""The hypothesis before any sentence, for rigid grammars."""


def observe(hypothesis: Hypothesis, sentence: str | Sequence[str]) -> Hypothesis:
    """The hypothesis after one more sentence: its words, or a text with spaces between them."""
    return learn([sentence], hypothesis)


def learn(sample: Iterable[str | Sequence[str]], start: Hypothesis = START) -> Hypothesis:
    """`reduce(observe, sample, start)`."""
    if isinstance(sample, str):
        raise InvalidValueError("a sample is a collection of sentences, not one sentence")
    return Hypothesis(start.k, start.examples.update(map(_words, sample)))


def _words(sentence: str | Sequence[str]) -> tuple[str, ...]:
    words = tuple(fields(sentence) if isinstance(sentence, str) else sentence)
    if not words or "" in words:
        raise InvalidValueError("no categorial grammar generates an empty sentence or word")
    if len(words) > MAX_WORDS:
        raise LimitError("words in a sentence", MAX_WORDS)
    return words
