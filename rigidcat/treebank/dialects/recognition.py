"""Telling a treebank's dialect from its trees. Without evidence, it is the Penn Treebank's."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs
import numpy as np

from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.tokens import Flags
from rigidcat.treebank.dialects.dialect import (
    FLORESTA_FUNCTIONS,
    SECOND_WORD,
    SINICA_ROLES,
    Childless,
    Dialect,
)
from rigidcat.treebank.dialects.leaves import (
    KEPT,
    fates_in,
    second_words,
    unbracketed,
    words_in_families,
)
from rigidcat.treebank.dialects.metadata import KNOWN_METADATA, REGULARLY, metadata_in
from rigidcat.treebank.dialects.spelling import may_be_empty, split_lemma
from rigidcat.treebank.dialects.traces import empty_words_in
from rigidcat.treebank.stream import Treebank, as_treebank
from rigidcat.treebank.tree import Tree

SAMPLE_TREES = 50_000
"""The evidence comes from the first so many trees."""

_LEMMA_MARKS = (SECOND_WORD, "-", "/", "|")
_HAS_MARK = re.compile("[-/|]")
_ENOUGH_LEMMAS = 5
_STEM = 3  # Letters.
_shared_dialect = functools.lru_cache(64)(Dialect)  # Each is converted and checked once.


class InDialect(NamedTuple):
    """What `with_dialect` gives.

    Attributes:
        dialect: The dialect to clean the trees by.
        trees: All the trees, as they stand.
    """

    dialect: Dialect
    trees: Treebank


def recognise(trees: Iterable[Tree]) -> Dialect:
    """The dialect that the first 50,000 of some `trees` give evidence for.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> print(recognise([parse_tree("( (IP (N menn-maður) (V koma-koma)) (ID 7))")]))
        metadata in ID, lemmas after '-'
    """
    return with_dialect(trees).dialect


def with_dialect(
    trees: Iterable[Tree], dialect: Dialect | str | None = None, keep_functions: bool = False
) -> InDialect:
    """Settle the dialect of some trees, without using them up if they come from a stream.

    Args:
        trees: Trees as they stand.
        dialect: A dialect, or the name of one. Without it, the trees' own is recognised.
        keep_functions: Whether labels are to keep their function tags.

    Examples:
        >>> dialect, trees = with_dialect(iter([Tree("NP", ["owls"])]))
        >>> print(dialect, *trees)
        Penn (NP owls)
    """
    bank = as_treebank(trees)
    if dialect is None:
        blocks = bank.blocks()
        held = list(_enough_of(blocks))
        dialect, bank = dialect_of(held), _resumed(bank, held, blocks)
    elif not isinstance(dialect, Dialect):
        dialect = Dialect.named(dialect)
    return InDialect(dialect.keeping_functions() if keep_functions else dialect, bank)


def _enough_of(blocks: Iterator[Block]) -> Iterator[Block]:
    trees = 0
    for block in blocks:
        yield block
        trees += len(block.starts)
        if trees >= SAMPLE_TREES:
            return


def _resumed(trees: Treebank, held: list[Block], rest: Iterator[Block]) -> Treebank:
    """`trees`, whose first use goes on with a reading that has been started."""
    uses = itertools.count()

    def blocks() -> Iterator[Block]:
        if next(uses) > 0:
            yield from trees.blocks()
            return
        while held:
            yield held.pop(0)
        yield from rest

    return Treebank(blocks, (), trees.place_of)


def dialect_of(blocks: Iterable[Block]) -> Dialect:
    """The dialect of some blocks. Each question is put to what the earlier answers leave."""
    sample, room = [], SAMPLE_TREES
    for block in blocks:
        if room > 0:
            sample.append(block if len(block.starts) <= room else block.head(room))
        room -= len(block.starts)
    childless: Childless = "words" if _has_bracketed_words(sample) else "marks"
    if childless == "words":
        sample = list(map(unbracketed, sample))
    dialect = _shared_dialect(
        metadata=metadata_in(sample),
        empty_words=empty_words_in(sample),
        childless=childless,
        function_pattern=_function_pattern(sample),
    )
    if any(map(_may_have_lemmas, sample)):
        return attrs.evolve(dialect, lemma_mark=_lemma_mark(sample, dialect))
    return dialect


def label_may_be_evidence(label: str) -> bool:
    """Whether a label could show that a single tree is not in Penn's dialect."""
    return label in KNOWN_METADATA or _pattern_of(label) != ""


def words_may_be_evidence(words: Sequence[str]) -> bool:
    """Whether the words of a single tree could, given that no node has just two of them."""
    marks = len(_HAS_MARK.findall("".join(words)))
    return marks >= max(2, REGULARLY * len(words)) or any(map(may_be_empty, words))


def _has_bracketed_words(blocks: Sequence[Block]) -> bool:
    """Whether more nodes have no children than have words."""
    childless = sum(len(block.childless) for block in blocks)
    if childless == 0:
        return False
    return childless > sum(int((words_in_families(block) > 0).sum()) for block in blocks)


def _lemma_mark(blocks: Sequence[Block], dialect: Dialect) -> str:
    """The mark that nearly every leaf has between a word and something like it."""
    spoken = [block.is_word & (fates_in(block, dialect) == KEPT) for block in blocks]
    words = sum(map(np.count_nonzero, spoken))
    for mark in _LEMMA_MARKS:
        marked = [
            _with_mark(block, mark) & each for block, each in zip(blocks, spoken, strict=True)
        ]
        count = sum(map(np.count_nonzero, marked))
        leaves = words - count if mark == SECOND_WORD else words
        if count >= max(2, REGULARLY * leaves):
            pairs: Counter[tuple[str, str]] = Counter()
            for block, flags in zip(blocks, marked, strict=True):
                pairs += _words_and_lemmas(block, flags, mark)
            if _are_lemmas(pairs):
                return mark
    return ""


def _may_have_lemmas(block: Block) -> bool:
    """A quick test: even among traces and metadata, lemmas mark a fifth of the words."""
    marked = block.count(_HAS_MARK.search, words=True) + 2 * len(second_words(block))
    return 5 * marked >= sum(block.vocabulary(words=True).uses)


def _with_mark(block: Block, mark: str) -> Flags:
    if mark == SECOND_WORD:
        is_second = np.zeros(len(block.tokens), np.bool_)
        is_second[second_words(block)] = True
        return is_second
    return block.where(lambda word: mark in word[1:-1], words=True)


def _words_and_lemmas(block: Block, marked: Flags, mark: str) -> Counter[tuple[str, str]]:
    at = marked.nonzero()[0]
    if mark == SECOND_WORD:
        return Counter(zip(block.texts_at(at - 1), block.texts_at(at), strict=True))
    leaves = Counter(block.texts_at(at))
    return Counter({split_lemma(leaf, mark): count for leaf, count in leaves.items()})


def _are_lemmas(pairs: Counter[tuple[str, str]]) -> bool:
    """Whether most pairs start alike, and too clearly or too variously for alliteration."""
    alike: dict[tuple[str, str], int] = {}
    has_stem = False
    for (word, lemma), count in pairs.items():
        if word[:1].lower() == lemma[:1].lower():
            alike[word, lemma] = count
            stem = min(_STEM, len(word), len(lemma))
            has_stem = has_stem or word[:stem].lower() == lemma[:stem].lower()
    return 2 * sum(alike.values()) >= pairs.total() and (has_stem or len(alike) >= _ENOUGH_LEMMAS)


def _function_pattern(blocks: Sequence[Block]) -> str:
    """A known way of writing a function before the category, if most nodes have it."""
    patterns: set[str] = set()
    for block in blocks:
        patterns.update(map(_pattern_of, block.vocabulary().texts))
    for pattern in sorted(patterns - {""}):
        marked = sum(block.count(re.compile(pattern).match) for block in blocks)
        if 2 * marked > sum(block.count(bool) for block in blocks):
            return pattern
    return ""


@functools.lru_cache(4096)
def _pattern_of(label: str) -> str:
    """The known way in which a label has a function before its category; or an empty text."""
    patterns = (each for each in (FLORESTA_FUNCTIONS, SINICA_ROLES) if re.match(each, label))
    return next(patterns, "")
