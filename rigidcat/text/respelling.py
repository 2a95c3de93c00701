"""One spelling for a word that some data have both with composed accents and with loose ones.

A word that has just one spelling keeps it, whichever that is.
"""

import unicodedata
from collections.abc import Iterable, Mapping

from rigidcat.errors import quoted


def composed(word: str) -> str:
    """What all spellings of a word have in common. Nothing else becomes a word of ASCII."""
    if word.isascii():
        return word
    normal = unicodedata.normalize("NFC", word)
    return word if normal.isascii() else normal


def kept_spellings(words: Iterable[str]) -> dict[str, str]:
    """For each `composed` word, that spelling if it occurs, or else the first in sorted order."""
    kept: dict[str, str] = {}
    for word in sorted(set(words)):
        key = composed(word)
        if word == key or key not in kept:
            kept[key] = word
    return kept


def respellings(words: Iterable[str]) -> dict[str, str]:
    r"""The spellings that give way to another, each with that other.

    Examples:
        >>> respellings(["cafe\u0301", "caf\xe9", "the\u0301"]) == {"cafe\u0301": "caf\xe9"}
        True
    """
    accented = {word for word in words if not word.isascii()}
    kept = kept_spellings(accented)
    pairs = ((word, kept[composed(word)]) for word in sorted(accented))
    return {word: spelling for word, spelling in pairs if word != spelling}


def respelled(words: Iterable[str], changes: Mapping[str, str]) -> tuple[str, ...]:
    """Some words after some `respellings`."""
    return tuple(changes.get(word, word) for word in words)


def remarks_on(changes: Mapping[str, str]) -> list[str]:
    """What to tell the user of some `respellings`, which is nothing if there are none."""
    words = sorted(set(changes.values()))
    if not words:
        return []
    problem = "words with accents both composed and not, each taken as one word"
    return [f"{problem}: {len(words):,}, such as {quoted(words[0])}"]
