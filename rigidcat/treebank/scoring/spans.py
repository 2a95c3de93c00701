"""A treebank as columns of words and labelled spans."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.jit import Ints, Longs
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.kernels import SECONDS_A_TOKEN, count_tokens
from rigidcat.treebank.blocks.tokens import Flags, ints
from rigidcat.treebank.scoring import kernels


@attrs.frozen(eq=False)
class Names:
    """One numbering of the symbols of both treebanks, which grows as they are met."""

    _numbers: dict[str, int] = attrs.field(factory=lambda: defaultdict(itertools.count().__next__))

    def of(self, symbols: Iterable[str]) -> Ints:
        """The number of each symbol."""
        return np.fromiter(map(self._numbers.__getitem__, symbols), np.int32)

    def texts(self, numbers: Ints) -> list[str]:
        """The symbol of each number."""
        return list(map(list(self._numbers).__getitem__, numbers.tolist()))

    def map(self, numbers: Ints, function: Callable[[str], str]) -> Ints:
        """The number of what a function makes of each symbol."""
        used, table = distinct(numbers), np.zeros(len(self._numbers), np.int32)
        table[used] = self.of(map(function, self.texts(used)))
        return numbers if np.array_equal(table[used], used) else table.take(numbers)

    def where(self, numbers: Ints, test: Callable[[str], object]) -> Flags:
        """Whether each symbol passes a test."""
        used, table = distinct(numbers), np.zeros(len(self._numbers), np.bool_)
        table[used] = list(map(bool, map(test, self.texts(used))))
        return table.take(numbers) if table.any() else np.zeros(len(numbers), np.bool_)

    def counts(self, numbers: Ints) -> Counter[str]:
        """How often each symbol occurs."""
        uses = _uses(numbers)
        used = ints(uses.nonzero()[0])
        return Counter(dict(zip(self.texts(used), uses[used].tolist(), strict=True)))


def distinct(numbers: Ints) -> Ints:
    """The numbers that occur, in order."""
    return ints(_uses(numbers).nonzero()[0])


def _uses(numbers: Ints) -> Longs:
    """`np.bincount`, without its copy of the numbers."""
    uses = np.zeros(int(numbers.max(initial=0)) + 1, np.int64)
    count_tokens(len(numbers) * SECONDS_A_TOKEN / 4, numbers, uses)
    return uses


@attrs.frozen(eq=False)
class Words:
    """For each word: its sentence, its text, the label above it, and whether that is its own."""

    sentence: Ints
    text: Ints
    tag: Ints
    has_own_tag: Flags

    def __len__(self) -> int:
        return len(self.sentence)

    def __getitem__(self, keep: Flags) -> "Words":
        return Words(*_kept(self, keep))


@attrs.frozen(eq=False)
class Phrases:
    """For each node that is no tag, parents first: its sentence, its label and its words.

    `start` and `end` count the words from the beginning of the treebank.
    """

    sentence: Ints
    label: Ints
    start: Ints
    end: Ints

    def __len__(self) -> int:
        return len(self.sentence)

    def __getitem__(self, keep: Flags) -> "Phrases":
        return Phrases(*_kept(self, keep))

    def are_first(self) -> Flags:
        """Whether each is the first of its sentence, as a root is."""
        return np.diff(self.sentence, prepend=-1) > 0


def _kept(table: Words | Phrases, keep: Flags) -> Sequence[NDArray[Any]]:
    """The columns of some of the rows."""
    columns = attrs.astuple(table)
    if keep.all():
        return columns
    rows = keep.nonzero()[0]
    return [column.take(rows) for column in columns]


@attrs.frozen(eq=False)
class Spans:
    """Sentences, as the label of each one's root; their words; and their phrases."""

    roots: Ints
    words: Words
    phrases: Phrases

    def __len__(self) -> int:
        return len(self.roots)

    def per_sentence(self, sentences: Ints) -> Ints:
        """How often each sentence stands in a column, which is in order."""
        return ints(np.diff(sentences.searchsorted(np.arange(len(self) + 1, dtype=np.int32))))

    @cached_property
    def lengths(self) -> Ints:
        """The number of words in each sentence."""
        return self.per_sentence(self.words.sentence)

    def by_word(self, by_sentence: Flags) -> Flags:
        """For each word, the flag of its sentence."""
        return by_sentence.repeat(self.lengths)

    def with_labels(self, labels: Ints) -> "Spans":
        """The spans with another label for each phrase."""
        return attrs.evolve(self, phrases=attrs.evolve(self.phrases, label=labels))

    def with_phrases(self, keep: Flags) -> "Spans":
        """The spans with only some of the phrases."""
        return attrs.evolve(self, phrases=self.phrases[keep])

    def with_words(self, keep: Flags) -> "Spans":
        """The spans with only some of the words, and the phrases that still have any."""
        kept_before = np.zeros(len(keep) + 1, np.int32)
        keep.cumsum(dtype=np.int32, out=kept_before[1:])
        start, end = kept_before.take(self.phrases.start), kept_before.take(self.phrases.end)
        phrases = attrs.evolve(self.phrases, start=start, end=end)
        return Spans(self.roots, self.words[keep], phrases[start < end])

    def with_sentences(self, keep: Flags) -> "Spans":
        """The spans of only some sentences, which are numbered afresh."""
        if keep.all():
            return self
        spans, numbers = self.with_words(self.by_word(keep)), ints(keep.cumsum() - 1)
        words = attrs.evolve(spans.words, sentence=numbers[spans.words.sentence])
        phrases = attrs.evolve(spans.phrases, sentence=numbers[spans.phrases.sentence])
        return Spans(self.roots[keep], words, phrases)


def spans_of(blocks: Sequence[Block], names: Names) -> Spans:
    """The trees of some blocks, as they stand."""
    word_room = sum(sum(block.vocabulary(words=True).uses) for block in blocks)
    node_room = sum(sum(block.vocabulary().uses) for block in blocks)
    sentence, text, tag = np.empty((3, word_room), np.int32)
    words = sentence, text, tag, np.empty(word_room, np.bool_)
    owner, label, start, end = np.empty((4, node_room), np.int32)
    phrases = owner, label, start, end
    roots, counts = [ints([])], (0, 0, 0)
    for block in blocks:
        table, stack = block.table(np.int32), np.empty(len(block.tokens), np.int32)
        for vocabulary in (block.vocabulary(), block.vocabulary(words=True)):
            table[vocabulary.tokens] = names.of(vocabulary.texts)
        roots.append(table[block.tokens[block.starts]])
        seconds = len(block.tokens) * SECONDS_A_TOKEN
        counts = kernels.list_spans(seconds, block.tokens, table, words, phrases, counts, stack)
    _, _, phrase_count = counts
    filled = (column[:phrase_count] for column in phrases)
    return Spans(np.concatenate(roots), Words(*words), Phrases(*filled))
