"""The forms in which the learners take their examples."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from rigidcat.categorial import Derivation, Structure, parse_structure
from rigidcat.categorial.chart import MAX_WORDS
from rigidcat.errors import InvalidValueError, LimitError
from rigidcat.text.reading import fields
from rigidcat.unification.search.task import Sentence

StructureLike: TypeAlias = Structure | Derivation | str
"""A structure, a derivation whose types are then ignored, or a text such as `(< owls hoot)`."""

SentenceLike: TypeAlias = str | Sequence[str] | Structure | Derivation
"""A text with spaces between its words, the words themselves, or a structure's words."""


def structures_of(sample: Iterable[StructureLike]) -> Iterator[Structure]:
    """The examples of a sample as structures, lazily."""
    if isinstance(sample, StructureLike):
        raise InvalidValueError("a sample is a collection of structures, not one structure")
    return map(structure_of, sample)


def structure_of(example: StructureLike) -> Structure:
    """One example as a structure."""
    if isinstance(example, Structure):
        return example
    if isinstance(example, Derivation):
        return example.structure
    if not isinstance(example, str):
        raise TypeError(
            f"expected a Structure, a Derivation or a text such as '(< owls hoot)', found a "
            f"{type(example).__name__}; unification.strings learns from bare words"
        )
    if "(" not in example and len(fields(example)) > 1:
        raise InvalidValueError(
            "expected a structure such as '(< owls hoot)'; unification.strings learns from bare "
            "sentences"
        )
    return parse_structure(example)


def sentences_of(sample: Iterable[SentenceLike]) -> Iterator[Sentence]:
    """The examples of a sample as tuples of words, lazily."""
    if isinstance(sample, str | Structure | Derivation):
        raise InvalidValueError("a sample is a collection of sentences, not one sentence")
    return map(sentence_of, sample)


def sentence_of(example: SentenceLike) -> Sentence:
    """One example as a tuple of words."""
    if isinstance(example, Structure | Derivation):
        example = structure_of(example).words
    words = tuple(fields(example) if isinstance(example, str) else example)
    if not all(isinstance(word, str) for word in words):
        raise TypeError("expected a sentence as a text, or as a list of words that are texts")
    if not words or "" in words:
        raise InvalidValueError("no categorial grammar generates an empty sentence or word")
    if len(words) > MAX_WORDS:
        raise LimitError("words in a sentence", MAX_WORDS)
    return words
