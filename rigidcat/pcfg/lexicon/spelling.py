"""Classes of words by their spelling, which stand in for words that a lexicon has not seen."""

from collections.abc import Iterator
from typing import NamedTuple

LONGEST_SUFFIX = 4
CLASS_PREFIX = "<unknown:"


class SpellingClass(NamedTuple):
    """The words of one shape and one ending. As a terminal it is spelled like `<unknown:low:ing>`.

    Attributes:
        shape: What `shape` gives, or `"any"` for the class of all words.
        suffix: Their last letters, in lower case.
    """

    shape: str
    suffix: str

    def wider(self) -> "SpellingClass":
        """The class with one letter less; or if it has none, the class of all words."""
        return SpellingClass(self.shape, self.suffix[1:]) if self.suffix else ANY_WORD

    def __str__(self) -> str:
        ending = f":{self.suffix}" if self.suffix else ""
        return f"{CLASS_PREFIX}{self.shape}{ending}>"


ANY_WORD = SpellingClass("any", "")


def shape(word: str) -> str:
    """A word's case, followed by what it has of digits and marks.

    Examples:
        >>> [shape(word) for word in ["owl", "Owl", "DNA", "well-fed", "1984", "3.5", "猫"]]
        ['low', 'Cap', 'CAPS', 'low-', 'sign00', 'sign0.', 'uncased']
    """
    case = _case(word)
    if word.isalpha():
        return case
    if word.isdigit():
        return case + "00"
    digits = "0" if any(map(str.isdigit, word)) else ""
    return case + digits + "".join([mark for mark in "-.," if mark in word])


def _case(word: str) -> str:
    if word.islower():
        return "low"
    if word[:1].isupper():
        return "CAPS" if word.isupper() else "Cap"
    if any(map(str.islower, word)):
        return "low"
    return "uncased" if any(map(str.isalpha, word)) else "sign"


def narrowest_class(word: str) -> SpellingClass:
    """The class of a word's shape and its last `LONGEST_SUFFIX` letters."""
    return SpellingClass(shape(word), word.lower()[-LONGEST_SUFFIX:])


def classes(word: str) -> Iterator[SpellingClass]:
    """The classes of a word, from the narrowest to that of all words.

    Examples:
        >>> print(*classes("Ox"))
        <unknown:Cap:ox> <unknown:Cap:x> <unknown:Cap> <unknown:any>
    """
    spelling = narrowest_class(word)
    while spelling != ANY_WORD:
        yield spelling
        spelling = spelling.wider()
    yield ANY_WORD
