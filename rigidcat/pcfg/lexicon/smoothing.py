"""A lexicon that has weights for every word, seen or not, and is still one distribution.

A marked tag such as `NN^<NP,S>` keeps some of its probability for the words that it was seen with.
The rest follows its plain tag `NN`, which `estimation` spreads over all words and classes of words.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import attrs
import numpy as np

from rigidcat._runtime.jit import Floats, Ints, Longs
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.lexicon.estimation import estimated
from rigidcat.pcfg.lexicon.sparse import Sparse, summed
from rigidcat.pcfg.lexicon.vocabulary import Vocabulary

_MIX = 3  # What a marked tag leaves to the plain one for each of its words, in occurrences.

NO_PLAIN_TAG = -1
"""Stands for the plain tag of a phrase, and of a tag that is kept for one word."""


@attrs.frozen(eq=False)
class SmoothedLexicon:
    """The weight of a terminal under a tag is `own + shared[tag] * plain[plain_of[tag]]`.

    It meets the parser's protocol `Lexicon`.

    Attributes:
        terminals: The known words, and then the classes of unknown ones.
        own: For each word and symbol, the weight that comes from seeing them together.
        plain: For each terminal and plain tag, the probability of the terminal.
        plain_of: The plain tag of each symbol, or `NO_PLAIN_TAG`.
        shared: For each symbol, the weight that it leaves to its plain tag.
        shown_as: Gives the tags of the words that a tree shows right under a label.
    """

    terminals: Sequence[str]
    own: Sparse
    plain: Sparse
    plain_of: Longs
    shared: Floats
    shown_as: Callable[[str], Sequence[int]]

    def lookup(self, word: str) -> str:
        """The terminal that stands for a word."""
        return str(self._vocabulary.find(word) or self._vocabulary.stand_in(word))

    def tags(self, word: str, first: bool, given: str | None) -> tuple[Ints, Floats]:
        """The tags of a word and their weights; with `given`, those that a tree shows as that."""
        terminal = self._numbers[self.lookup(word)]
        weights = self.own.row(terminal) + self.shared * self.plain.row(terminal)[self.plain_of]
        if given is not None:
            weights = self._only(self.shown_as(given), weights)
        tags = np.flatnonzero(weights)
        return tags.astype(np.int32), weights[tags]

    def _only(self, allowed: Sequence[int], weights: Floats) -> Floats:
        """The user's tag is in every tree. If the word never has it, it counts as a new word."""
        kept = np.zeros(len(weights))
        for choice in (weights, self.shared, self._masses):
            kept[allowed] = choice[allowed]
            if kept.any():
                break
        return kept

    def knows(self, word: str) -> bool:
        """Whether the word has rules of its own, rather than those of a class."""
        return self._vocabulary.find(word) is not None

    def masses(self) -> Floats:
        """For each symbol, the summed weights of its rules for all terminals."""
        return self._masses.copy()

    def mixture(self, shares: Floats) -> Mapping[str, float]:
        """For each terminal, the sum over its tags of `shares[tag]` times the rule's weight."""
        plain_shares = np.zeros(self.plain.width)
        np.add.at(plain_shares, self.plain_of, shares * self.shared)
        mixed = self.own.times(shares) + self.plain.times(plain_shares)
        return dict(zip(self.terminals, mixed.tolist(), strict=True))

    def table(self) -> Sparse:
        """The weight of each terminal, a row, under each symbol. With many marks it is large."""
        rows, columns, values = [self.own.rows], [self.own.columns], [self.own.values]
        by_tag = self.plain.transposed()
        for tag in np.flatnonzero(self.shared).tolist():
            terminals, weights = by_tag.filled(self.plain_of[tag])
            rows.append(terminals)
            columns.append(np.full(len(terminals), tag))
            values.append(self.shared[tag] * weights)
        entries = np.concatenate(rows), np.concatenate(columns), np.concatenate(values)
        return summed(*entries, self.own.height, self.own.width)

    @cached_property
    def _masses(self) -> Floats:
        return self.own.column_sums() + self.shared

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {terminal: number for number, terminal in enumerate(self.terminals)}

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._numbers)


def smoothed_lexicon(
    words: Sequence[str],
    seen: Sparse,
    plain_of: Longs,
    uses: Floats,
    shown_as: Callable[[str], Sequence[int]],
) -> SmoothedLexicon:
    """Estimate a lexicon.

    Args:
        words: The known words.
        seen: How often each word, a row, was seen under each symbol, a column.
        plain_of: The plain tag of each symbol, or `NO_PLAIN_TAG`.
        uses: How often each symbol was rewritten, since it may be a phrase as well as a tag.
        shown_as: Gives the tags of the words that a tree shows right under a label.
    """
    is_open = plain_of != NO_PLAIN_TAG
    if not is_open.any():
        raise InvalidValueError("the model has no words to learn unknown words from")
    classes, plain = estimated(words, seen.grouped(plain_of))
    names = [*words, *map(str, classes)]
    terminals = list(dict.fromkeys(names))
    if len(terminals) < len(names):  # Trees that a model has generated have classes for words.
        numbers = {terminal: number for number, terminal in enumerate(terminals)}
        rows = np.array([numbers[name] for name in names])[plain.rows]
        plain = summed(rows, plain.columns, plain.values, len(terminals), plain.width)

    tokens, kinds = seen.column_sums(), np.bincount(seen.columns, minlength=seen.width)
    reserved = np.where(is_open, _MIX * kinds, 0)
    # The weight of one occurrence, seen or reserved. Symbols that are no tags get 0.
    unit = tokens / np.maximum(uses * (tokens + reserved), 1)
    own = attrs.evolve(seen.scaled(unit), height=plain.height)
    return SmoothedLexicon(terminals, own, plain, plain_of, reserved * unit, shown_as)
