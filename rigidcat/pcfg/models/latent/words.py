"""Which substates of a tag a word goes with, be the word common, rare or unknown.

By Bayes's rule, `P(word | A_x) = P(word | A) * P(x | A, word) / P(x | A)`. The first factor is the
X-bar grammar's lexicon. Here is the rest, the word's ratio. `P(x | A, word)` backs off from the
word to those of its shape and last three letters, its last two, its shape alone, and all words of
`A`. A class counts each word once, so that it tells of rare words more than common ones.
"""

import itertools
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache

import attrs
import numpy as np

from rigidcat._runtime.jit import Ints, Longs
from rigidcat.pcfg.lexicon.spelling import SpellingClass, shape
from rigidcat.pcfg.lexicon.vocabulary import Vocabulary
from rigidcat.pcfg.models.latent.kernels import grouped
from rigidcat.pcfg.models.latent.rows import Rows, normalised, sums_of
from rigidcat.pcfg.models.symbol_counts import SymbolCounts
from rigidcat.text.brackets import escape_brackets

_CLASS_IN_WORD = 2.0  # What a word takes from its narrowest class, in occurrences.
_CLASS_IN_CLASS = 6.0  # What a class takes from the next wider one, in words.
_EVEN = 0.03  # The share of a ratio that is simply 1.
_WORDS_REMEMBERED = 1 << 14
_NO_FORM = -1


def _classes(word: str) -> list[SpellingClass]:
    """From the widest to the narrowest."""
    form, lower = shape(word), word.lower()
    return [SpellingClass(form, suffix) for suffix in ("", lower[-2:], lower[-3:])]


@attrs.frozen(eq=False)
class _Level:
    """The groups of one width. A group is the words of one class under one tag.

    Attributes:
        forms: The number of each class among all forms.
        of_word: That number for each known word.
        keys: The key of each group, in order.
        tags: Its tag.
        wider: The group of the level before that holds it. For the first level, its tag.
        of_entry: The group of each entry.
    """

    forms: Mapping[SpellingClass, int]
    of_word: Longs
    keys: Longs
    tags: Ints
    wider: Ints
    of_entry: Ints


@attrs.frozen(eq=False)
class WordGroups:
    """The entries of an X-bar grammar, grouped by their spelling.

    A table of ratios has a row for each entry, then for each symbol, then for each group. So a row
    is for a tag and a form: a known word, any word, or a class. Forms are numbered in that order,
    and a row's key is one number for its form and its tag.
    """

    xbar: SymbolCounts

    def ratios(self, counts: Rows, shares: Rows) -> Rows:
        """The table of ratios, from the entries' expected counts and each symbol's `P(x | A)`."""
        tags, seen = self.xbar.entries.columns[1], sums_of(counts)
        once: Rows = counts / seen.clip(min=1)
        estimates = [normalised(grouped(once, tags, len(shares)) + shares)]
        for level in self._levels:
            own = grouped(once, level.of_entry, len(level.tags))
            estimates.append(normalised(own + _CLASS_IN_CLASS * estimates[-1][level.wider]))
        by_class = estimates[-1][self._levels[-1].of_entry]
        ratios = np.concatenate([normalised(counts + _CLASS_IN_WORD * by_class), *estimates])
        exists = shares > 0
        per_share = np.divide(1 - _EVEN, shares, np.zeros_like(shares), where=exists)
        ratios *= per_share[self.tag_of_row]
        ratios += (np.float32(_EVEN) * exists)[self.tag_of_row]
        return ratios

    def rows(self, words: Sequence[str], places: Ints, tags: Ints) -> Longs:
        """For the word at each of some places, the row that says most about it under a tag."""
        return self._rows(np.array(list(map(self._forms, words)))[places], tags)

    def rows_of_terminals(self, terminals: Longs, tags: Longs) -> Longs:
        """Likewise for the lexicon's terminals: the known words, and classes that are any word."""
        any_word = np.full_like(self._known_forms[0], self._any_word)
        forms = np.vstack([self._known_forms, any_word])
        return self._rows(forms[terminals.clip(max=self._any_word)], tags)

    @cached_property
    def tag_of_row(self) -> Ints:
        """The tag of each row."""
        return (self._keys % len(self.xbar.symbols)).astype(np.int32)

    def _rows(self, forms: Longs, tags: Ints | Longs) -> Longs:
        """For each list of forms, the row of the first that has one under the tag."""
        keys = self._key(forms, tags[:, np.newaxis])
        rows = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        first_found = (self._keys[rows] == keys).argmax(axis=1)
        return np.asarray(rows[np.arange(len(rows)), first_found])

    def _key(self, forms: Ints | Longs, tags: Ints | Longs) -> Longs:
        return forms.astype(np.int64) * len(self.xbar.symbols) + tags

    @cached_property
    def _keys(self) -> Longs:
        """The key of each row. They rise."""
        of_entries = self._key(*self.xbar.entries.columns)
        of_symbols = self._key(np.array(self._any_word), np.arange(len(self.xbar.symbols)))
        return np.concatenate([of_entries, of_symbols, *(level.keys for level in self._levels)])

    @property
    def _any_word(self) -> int:
        return len(self.xbar.words)

    @cached_property
    def _forms(self) -> Callable[[str], list[int]]:
        return lru_cache(_WORDS_REMEMBERED)(self._forms_of)

    def _forms_of(self, word: str) -> list[int]:
        """The word itself, the word in lower case, its classes from the narrowest, and any word."""
        if self._number(word) != _NO_FORM:
            return list(self._known_forms[self._number(word)])
        names = _classes(unicodedata.normalize("NFC", escape_brackets(word)))
        levels = zip(self._levels, names, strict=True)
        classes = [level.forms.get(name, _NO_FORM) for level, name in levels]
        return [_NO_FORM, self._number(word.lower()), *reversed(classes), self._any_word]

    @cached_property
    def _known_forms(self) -> Longs:
        """`_forms_of` all known words at once."""
        own = np.arange(len(self.xbar.words))
        lower = [self._numbers.get(word.lower(), _NO_FORM) for word in self.xbar.words]
        classes = [level.of_word for level in reversed(self._levels)]
        return np.column_stack([own, lower, *classes, np.full_like(own, self._any_word)])

    def _number(self, word: str) -> int:
        spelled = self._vocabulary.find(word)
        return _NO_FORM if spelled is None else self._numbers[spelled]

    @cached_property
    def _levels(self) -> list[_Level]:
        words, tags = self.xbar.entries.columns
        levels, wider, numbers = [], tags, itertools.count(self._any_word + 1)
        for names in zip(*map(_classes, self.xbar.words), strict=True):
            forms = {name: next(numbers) for name in dict.fromkeys(names)}
            of_word = np.array([forms[name] for name in names], np.int64)
            keys, examples, groups = np.unique(
                self._key(of_word[words], tags), return_index=True, return_inverse=True
            )
            of_entry = groups.astype(np.int32)
            levels.append(_Level(forms, of_word, keys, tags[examples], wider[examples], of_entry))
            wider = of_entry
        return levels

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.xbar.words)}

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._numbers)
