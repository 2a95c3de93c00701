"""What a search from strings is asked to find."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

import attrs

from rigidcat.categorial import T, Type
from rigidcat.categorial.inspection.renaming import primitives_of

Sentence: TypeAlias = tuple[str, ...]


def shortest_first(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    """Sentences in an order that does not depend on the one in which they came."""
    return tuple(sorted(sentences, key=lambda words: (len(words), words)))


@attrs.frozen
class Task:
    """A grammar *fits* if it meets all of this.

    Attributes:
        sentences: It gives each of these the type `goal`.
        k: No word has more types than this, unless its types are known.
        known: These words have just these types.
        refused: It gives none of these the type `goal`.
        goal: The type of a sentence.
    """

    sentences: tuple[Sentence, ...] = attrs.field(converter=shortest_first)
    k: int
    known: Mapping[str, tuple[Type, ...]] = attrs.field(factory=dict)
    refused: tuple[Sentence, ...] = attrs.field(default=(), converter=shortest_first)
    goal: Type = T

    @property
    def constants(self) -> frozenset[str]:
        """The primitives that the user named. No other type may be put for one of them."""
        known_types = (each for types in self.known.values() for each in types)
        return frozenset(primitives_of([self.goal, *known_types]))
