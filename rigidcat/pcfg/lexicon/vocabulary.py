"""Finding a word of a sentence among the terminals of a lexicon."""

import unicodedata
from collections.abc import Collection
from functools import cached_property

import attrs

from rigidcat.pcfg.lexicon.spelling import CLASS_PREFIX, classes
from rigidcat.text.brackets import escape_brackets
from rigidcat.text.spelling import Spellings


@attrs.frozen(eq=False)
class Vocabulary:
    r"""Some terminals, each of which is found however its brackets and accents are typed.

    Examples:
        >>> vocabulary = Vocabulary({"-LRB-", "café", "<unknown:any>", "<unknown:low:s>"})
        >>> vocabulary.find("("), vocabulary.find("cafe\u0301"), vocabulary.find("teas")
        ('-LRB-', 'café', None)
        >>> vocabulary.stand_in("Café"), vocabulary.stand_in("teas")
        ('café', '<unknown:low:s>')
    """

    words: Collection[str]

    def find(self, word: str) -> str | None:
        """The word as the vocabulary spells it, if it has it."""
        for form in (word, escape_brackets(word)):
            spelled = self._spellings.of(form)
            if spelled in self.words:
                return spelled
        return None

    def stand_in(self, word: str) -> str | None:
        """The terminal for an unknown word: the word in lower case, or its narrowest class.

        Only a vocabulary that has classes of words, as that of a model does, has stand-ins.
        """
        if not self._has_classes:
            return None
        names = map(str, classes(unicodedata.normalize("NFC", escape_brackets(word))))
        return self.find(word.lower()) or next((name for name in names if name in self.words), None)

    @cached_property
    def _has_classes(self) -> bool:
        """Any class will do, since EM drops those that its sentences do not use."""
        return any(word.startswith(CLASS_PREFIX) for word in self.words)

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self.words)
