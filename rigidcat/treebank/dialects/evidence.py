"""Telling a treebank's dialect from its trees. Without evidence, it is the Penn Treebank's."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Sequence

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
    with_words,
    words_in_families,
)
from rigidcat.treebank.dialects.metadata import REGULARLY, metadata_in
from rigidcat.treebank.dialects.spelling import split_lemma
from rigidcat.treebank.dialects.traces import empty_words_in

SAMPLE_TREES = 50_000
"""The evidence comes from the first so many trees."""

_LEMMA_MARKS = (SECOND_WORD, "-", "/", "|")
_HAS_MARK = re.compile("[-/|]")
_ENOUGH_LEMMAS = 5
_NEARLY_THE_SAME = 0.98  # As a share of the words.
_STEM = 3  # Letters.
_shared_dialect = functools.lru_cache(64)(Dialect)  # Each is converted and checked once.


def dialect_of(blocks: Iterable[Block]) -> Dialect:
    """The dialect of some blocks. Each question is put to what the earlier answers leave."""
    sample, room = [], SAMPLE_TREES
    for block in blocks:
        if room > 0:
            sample.append(block if len(block.starts) <= room else block.part(0, room))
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


def contradicts(block: Block, dialect: Dialect) -> bool:
    """Whether a dialect would clearly misread some trees. Lack of evidence is not enough."""
    own = dialect_of([block])
    if own == dialect:
        return False
    if own.childless != dialect.childless:
        return True
    if own.function_pattern not in ("", dialect.function_pattern):
        return True
    if own.lemma_mark not in ("", dialect.lemma_mark):
        return True
    block = with_words(block, dialect)
    words = np.count_nonzero(_spoken(block, dialect))
    if dialect.lemma_mark and 2 * np.count_nonzero(_with_mark(block, dialect.lemma_mark)) < words:
        return True
    return bool(np.count_nonzero(_spoken(block, own)) < _NEARLY_THE_SAME * words)


def _spoken(block: Block, dialect: Dialect) -> Flags:
    """For each token, whether it is a word that a dialect keeps."""
    flags: Flags = block.is_word & (fates_in(block, dialect) == KEPT)
    return flags


def _has_bracketed_words(blocks: Sequence[Block]) -> bool:
    """Whether more nodes have no children than have words."""
    childless = sum(len(block.childless) for block in blocks)
    if childless == 0:
        return False
    return childless > sum(int((words_in_families(block) > 0).sum()) for block in blocks)


def _lemma_mark(blocks: Sequence[Block], dialect: Dialect) -> str:
    """The mark that nearly every leaf has between a word and something like it."""
    spoken = [_spoken(block, dialect) for block in blocks]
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
