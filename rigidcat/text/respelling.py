"""One spelling for a word that some data have both with composed accents and with loose ones.

A word that has just one spelling keeps it, whichever that is. Readers do this, not learners, so a
value that was saved with both spellings keeps both.
"""

import unicodedata
from collections.abc import Iterable

from rigidcat.errors import quoted


def composed(word: str) -> str:
    """What all spellings of a word have in common. Nothing else becomes a word of ASCII."""
    if word.isascii():
        return word
    normal = unicodedata.normalize("NFC", word)
    return word if normal.isascii() else normal


class Speller:
    r"""Gives each word the spelling in which it first came. The `known` words stay as they are.

    Examples:
        >>> Speller(["caf\xe9"]).spelled(["cafe\u0301", "the\u0301"]) == ("caf\xe9", "the\u0301")
        True
    """

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._known = {word for word in known if not word.isascii()}
        self._first = {composed(word): word for word in sorted(self._known)}
        self._changed: set[str] = set()

    def spelled(self, words: Iterable[str]) -> tuple[str, ...]:
        """Some words, each in its one spelling."""
        return tuple([word if word.isascii() else self._spelling(word) for word in words])

    def _spelling(self, word: str) -> str:
        first = self._first.setdefault(composed(word), word)
        if word == first or word in self._known:
            return word
        self._changed.add(first)
        return first

    def remarks(self) -> list[str]:
        """What to tell the user of the words that were changed; nothing if there are none."""
        if not self._changed:
            return []
        problem = "words with accents both composed and not, each taken as one word"
        return [f"{problem}: {len(self._changed):,}, such as {quoted(min(self._changed))}"]


def speller_for(words: Iterable[str]) -> Speller:
    """A speller that has seen all these words, and whose choices do not depend on their order."""
    speller = Speller()
    speller.spelled(sorted(set(words), reverse=True))  # A composed letter sorts after its base.
    return speller
