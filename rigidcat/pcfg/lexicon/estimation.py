"""Each tag's distribution over the known words and the classes of unknown ones.

Rare words show how unknown ones behave. The tags of a class of spellings are those of its rare
words, backed off to the next wider class: the more kinds of tag it has shown, the more it leaves to
that (Witten and Bell 1991, "The zero-frequency problem"). All classes together are as likely as the
words seen once (Good 1953, "The population frequencies of species").

A known word has its own counts, and one occurrence more that follows its class. That can give it a
new tag, as far as the treebank shows that words with its own tags have others.
"""

from collections.abc import Iterable, Iterator, Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.jit import Floats, Longs
from rigidcat.pcfg.lexicon.sparse import Sparse, sparse_of
from rigidcat.pcfg.lexicon.spelling import ANY_WORD, SpellingClass, narrowest_class

_RARE = 10  # Words seen at most this often show how unknown ones behave.
_FEWEST = 3  # A class needs this many rare words.
_HANDFUL = 10  # So many pairs of tags that just one word has are no evidence of more.
_CLASSES_A_STEP = 256  # Each has a row with a place for every tag, and there can be thousands.
_LEAST_SHARE = 1e-3  # A tag that a word was not seen with needs this share, or it is left out.


def estimated(words: Sequence[str], seen: Sparse) -> tuple[list[SpellingClass], Sparse]:
    """The classes; and P(terminal | tag), with rows for the words and then for the classes.

    Args:
        words: The known words.
        seen: How often each word, a row, had each tag, a column.
    """
    frequencies = seen.row_sums()
    is_seen = frequencies > 0
    is_rare = is_seen & (frequencies <= max(_RARE, frequencies[is_seen].min()))
    classes = _all_classes(words).with_enough(is_rare)
    shares = _tag_shares(classes, seen, is_rare)
    known = _known_counts(seen, shares, classes.of_word)
    unknown = _unknown_counts(shares, classes.of_word[frequencies == 1])
    counts = sparse_of(known, unknown)
    return list(classes.names), counts.scaled(1 / counts.column_sums())


@attrs.frozen(eq=False)
class _Classes:
    """A tree of classes, whose root, number 0, is the class of all words.

    Attributes:
        names: Each class.
        wider: The parent of each class.
        depth: Its distance from the root.
        of_word: The narrowest class of each word.
    """

    names: Sequence[SpellingClass]
    wider: Longs
    depth: Longs
    of_word: Longs

    def levels(self) -> list[Longs]:
        """The classes below the root, the widest first, a few of one depth at a time."""
        depths = range(1, self.depth.max() + 1)
        return [some for depth in depths for some in _in_steps(np.flatnonzero(self.depth == depth))]

    def sum_upward(self, counts: Floats | Longs) -> None:
        """Add to the count of each class those of all classes within it."""
        for level in reversed(self.levels()):
            np.add.at(counts, self.wider[level], counts[level])

    def with_enough(self, is_rare: NDArray[np.bool_]) -> "_Classes":
        """The tree without the classes that have too few rare words."""
        sizes = np.bincount(self.of_word[is_rare], minlength=len(self.names))
        self.sum_upward(sizes)
        is_kept = sizes >= _FEWEST
        is_kept[0] = True
        of_word = self.of_word
        for _ in range(self.depth.max()):
            of_word = np.where(is_kept[of_word], of_word, self.wider[of_word])
        names = [self.names[number] for number in np.flatnonzero(is_kept).tolist()]
        number = is_kept.cumsum() - 1
        return _Classes(names, number[self.wider[is_kept]], self.depth[is_kept], number[of_word])


def _in_steps(classes: Longs) -> list[Longs]:
    return np.split(classes, range(_CLASSES_A_STEP, len(classes), _CLASSES_A_STEP))


def _all_classes(words: Iterable[str]) -> _Classes:
    numbers, wider, depth = {ANY_WORD: 0}, [0], [0]

    def number_of(spelling: SpellingClass) -> int:
        if spelling not in numbers:
            parent = number_of(spelling.wider())
            numbers[spelling] = len(numbers)
            wider.append(parent)
            depth.append(depth[parent] + 1)
        return numbers[spelling]

    of_word = np.array([number_of(narrowest_class(word)) for word in words])
    return _Classes(list(numbers), np.array(wider), np.array(depth), of_word)


def _tag_shares(classes: _Classes, seen: Sparse, is_rare: NDArray[np.bool_]) -> Floats:
    """P(tag | class). A rare word counts once for each of its tags."""
    table = np.zeros((len(classes.names), seen.width))  # Counts, which become shares row by row.
    entries = is_rare[seen.rows]
    np.add.at(table, (classes.of_word[seen.rows[entries]], seen.columns[entries]), 1)
    classes.sum_upward(table)
    table[0] /= table[0].sum()
    for level in classes.levels():
        counts, wider_shares = table[level], table[classes.wider[level]]
        kinds = np.count_nonzero(counts, axis=1, keepdims=True)
        table[level] = (counts + kinds * wider_shares) / (counts.sum(axis=1, keepdims=True) + kinds)
    return table


def _known_counts(seen: Sparse, shares: Floats, class_of: Longs) -> Iterator[Floats]:
    """The smoothed counts of the known words, some rows at a time."""
    together = _words_with_both(seen)
    novelty = _novelty(together, repeated_words=int(np.count_nonzero(seen.row_sums() > 1)))
    for words, counts in seen.blocks():
        readiness = np.where(_goes_with_own_tags(counts, together), 1.0, novelty)
        yield _with_one_more(counts, shares[class_of[words]] * readiness)


def _goes_with_own_tags(counts: Floats, together: NDArray[np.float32]) -> NDArray[np.bool_]:
    """For each word and tag, whether any word has had both that tag and one of this word's."""
    tags, has_tag = _tags_in(counts)
    return has_tag @ together[tags] > 0


def _with_one_more(counts: Floats, extra: Floats) -> Floats:
    """The counts of some words after one occurrence more, which `extra` shares out among the tags.

    Slight shares are left out, since each tag of a word costs the parser time. Then each word is
    scaled back to its true frequency.
    """
    frequency = counts.sum(axis=1, keepdims=True)
    least = _LEAST_SHARE * (frequency + extra.max(axis=1, keepdims=True))
    smoothed = counts + np.where(extra >= least, extra, 0.0)
    # A word that has only tags of its own has no count here, and must not be divided by 0.
    return np.asarray(smoothed * (frequency / smoothed.sum(axis=1, keepdims=True).clip(min=1)))


def _words_with_both(seen: Sparse) -> NDArray[np.float32]:
    """For each two tags, how many words have had both."""
    together = np.zeros((seen.width, seen.width), np.float32)
    for _, counts in seen.blocks():
        tags, has_tag = _tags_in(counts)
        together[np.ix_(tags, tags)] += has_tag.T @ has_tag
    return together


def _tags_in(counts: Floats) -> tuple[Longs, NDArray[np.float32]]:
    """The tags that some words have, which may be few of thousands; and 1 where a word has one."""
    tags = np.flatnonzero(counts.any(axis=0))
    return tags, (counts[:, tags] > 0).astype(np.float32)


def _novelty(together: NDArray[np.float32], repeated_words: int) -> float:
    """How readily a word takes a pair of tags that none has had, by the pairs that just one has.

    That is often in a small treebank with hundreds of tags, and never on a handful of examples.
    """
    is_seen_once = together == 1
    pairs_seen_once = int(is_seen_once.sum() - is_seen_once.trace()) // 2
    return min(max(pairs_seen_once - _HANDFUL, 0) / max(repeated_words, 1), 1.0)


def _unknown_counts(shares: Floats, classes_seen_once: Longs) -> Iterator[Floats]:
    """The counts that each class is expected to have under each tag, some rows at a time."""
    sizes = np.bincount(classes_seen_once, minlength=len(shares)) + 1
    expected = sizes / sizes.sum() * max(len(classes_seen_once), 1)
    for some in _in_steps(np.arange(len(shares))):
        rows = shares[some]
        is_likely = rows >= _LEAST_SHARE * rows.max(axis=1, keepdims=True)
        yield np.where(is_likely, expected[some, np.newaxis] * rows, 0.0)
