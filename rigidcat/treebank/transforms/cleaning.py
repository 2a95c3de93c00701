"""Removing what is annotation rather than sentence, by the treebank's dialect."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator

import attrs
import numpy as np

from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.kernels import SECONDS_A_TOKEN
from rigidcat.treebank.blocks.tokens import CLOSE, Flags
from rigidcat.treebank.dialects.dialect import SECOND_WORD, Dialect
from rigidcat.treebank.dialects.leaves import (
    EMPTY,
    FATES,
    KEPT,
    LEMMA,
    METADATA,
    fates_in,
    with_words,
)
from rigidcat.treebank.dialects.recognition import with_dialect
from rigidcat.treebank.dialects.report import Cleaning, Report
from rigidcat.treebank.dialects.spelling import split_lemma
from rigidcat.treebank.stream import Treebank, as_treebank, transform
from rigidcat.treebank.transforms import kernels
from rigidcat.treebank.tree import Tree


@transform
def clean(
    trees: Treebank, dialect: Dialect | str | None = None, report: Report | None = None
) -> Treebank:
    """Drop metadata, empty elements, lemmas and function tags, and then what has no words left.

    Args:
        trees: One tree, or any number.
        dialect: A `Dialect`, or the name of one. Without it, that of the trees is recognised.
        report: Called with the `Cleaning`, once all the trees have been cleaned.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> print(clean(parse_tree("( (S (NP-SBJ (-NONE- *)) (VP-1 (VB Go))) (ID 7))")))
        (ROOT (S (VP (VB Go))))
    """
    return Treebank(lambda: _cleaned_blocks(*with_dialect(trees, dialect), report))


@transform
def drop_empty(
    trees: Treebank, dialect: Dialect | str | None = None, report: Report | None = None
) -> Treebank:
    """`clean`, with the same arguments, but leave the labels whole.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> print(drop_empty(parse_tree("(S (NP-SBJ (-NONE- *)) (VP-1 (VB Go)))")))
        (S (VP-1 (VB Go)))
    """

    def blocks() -> Iterator[Block]:
        found, raw = with_dialect(trees, dialect)
        return _cleaned_blocks(attrs.evolve(found, labels="whole"), raw, report)

    return Treebank(blocks)


@transform
def strip_functions(trees: Treebank, dialect: Dialect | str | None = None) -> Treebank:
    """Cut the labels of `trees` as `clean` does with `dialect`, and drop nothing.

    Examples:
        >>> print(strip_functions(Tree("NP-SBJ-1", ["*"])))
        (NP *)
    """

    def blocks() -> Iterator[Block]:
        found, raw = with_dialect(trees, dialect)
        return (block.relabelled(found.category) for block in raw.blocks())

    return Treebank(blocks)


def sentences(
    trees: Iterable[Tree],
    *,
    tagged: bool = False,
    dialect: Dialect | str | None = None,
    report: Report | None = None,
) -> Iterator[tuple[str, ...]]:
    """The words of each of some `trees`, after `clean` with `dialect` and `report`.

    With `tagged`, each is `word/TAG`.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> list(sentences([parse_tree("(S (NP-SBJ *) (VB Go) (.))")], tagged=True))
        [('Go/VB', './.')]
    """
    for block in clean(as_treebank(trees), dialect, report).blocks():
        at = block.is_word.nonzero()[0]
        words = block.texts_at(at)
        if tagged:
            words = list(
                map("/".join, zip(words, block.texts_at(block.parents()[at]), strict=True))
            )
        bounds = [*at.searchsorted(block.starts).tolist(), len(at)]
        yield from (tuple(words[start:end]) for start, end in itertools.pairwise(bounds))


def _cleaned_blocks(dialect: Dialect, trees: Treebank, report: Report | None) -> Iterator[Block]:
    cleanings = []
    for raw in trees.blocks():
        block, cleaning = clean_block(raw, dialect)
        cleanings.append(cleaning)
        if cleaning.trees:
            has_words = ~_are_bare(block)
            block = block.keeping(has_words.repeat(block.ends() - block.starts))
        if len(block.starts):
            yield block
    if report is not None:
        report(sum(cleanings, Cleaning(dialect)))


def clean_block(raw: Block, dialect: Dialect) -> tuple[Block, Cleaning]:
    """The cleaned trees, with a bare root for each that has no words left; and what was done."""
    block = with_words(raw, dialect)
    marks = len(block.tokens) - len(raw.tokens) if dialect.childless == "marks" else 0
    block, by_fate = _sifted(block, dialect)
    lemmas = by_fate[LEMMA]
    if dialect.lemma_mark not in ("", SECOND_WORD):
        block, lemmas = _renamed(block, functools.partial(_word_of, dialect), words=True)
    block, labels = _renamed(block, dialect.category)
    return block, Cleaning(
        dialect,
        words=by_fate[KEPT],
        metadata=by_fate[METADATA],
        empty=by_fate[EMPTY],
        lemmas=lemmas,
        trees=0 if dialect.childless == "kept" else _count(_are_bare(block)),
        marks=marks,
        labels=labels,
    )


def _sifted(block: Block, dialect: Dialect) -> tuple[Block, list[int]]:
    """The block of the words that are kept, and how many met each of the `FATES`."""
    fates = fates_in(block, dialect)
    if not np.count_nonzero(fates) and not len(block.childless):
        words = sum(block.vocabulary(words=True).uses)
        return block, [words if fate == KEPT else 0 for fate in FATES]
    counts = np.bincount(fates.compress(block.is_word), minlength=len(FATES)).tolist()
    if dialect.childless == "kept":
        return block.keeping(~block.is_word | (fates == KEPT)), counts
    counts[EMPTY] += _count(fates[block.childless] != METADATA)
    return _pruned(block, fates != KEPT), counts


def _are_bare(block: Block) -> Flags:
    """For each tree, whether it is only a root."""
    flags: Flags = block.tokens[1:].take(block.starts) == CLOSE
    return flags


def _pruned(block: Block, dropped: Flags) -> Block:
    """The block less some words, and less every node but a root that has no other words."""
    tokens, starts = np.empty_like(block.tokens), np.empty_like(block.starts)
    size = kernels.prune(len(tokens) * SECONDS_A_TOKEN, block.tokens, dropped, tokens, starts)
    return Block(block.symbols, tokens[:size], starts)


def _renamed(block: Block, rename: Callable[[str], str], words: bool = False) -> tuple[Block, int]:
    """The block with new labels or words, and the number of tokens that have changed."""
    vocabulary = block.vocabulary(words=words)
    renamed = list(map(rename, vocabulary.texts))
    changed = sum(itertools.compress(vocabulary.uses, map(operator.ne, vocabulary.texts, renamed)))
    return block.with_texts(renamed, words=words), changed


def _word_of(dialect: Dialect, leaf: str) -> str:
    word, _ = split_lemma(leaf, dialect.lemma_mark)
    return word


def _count(flags: Flags) -> int:
    return int(np.count_nonzero(flags))
