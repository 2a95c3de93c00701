"""Finding the same words in the gold trees and in the test trees."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs
import numpy as np

from rigidcat.text.brackets import escape_brackets
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.tokens import Flags
from rigidcat.treebank.dialects.dialect import Dialect
from rigidcat.treebank.dialects.metadata import metadata_in
from rigidcat.treebank.dialects.report import Cleaning
from rigidcat.treebank.scoring.matching import same_words
from rigidcat.treebank.scoring.pairing import first_parting, tree_count_error
from rigidcat.treebank.scoring.spans import Names, Spans, spans_of
from rigidcat.treebank.stream import Treebank
from rigidcat.treebank.transforms.cleaning import clean_block
from rigidcat.treebank.transforms.rare_words import UNK
from rigidcat.treebank.tree import NOPARSE


@attrs.frozen(eq=False)
class Alignment:
    """The gold sentences that have words, each with its test tree. All labels are still whole.

    Attributes:
        cleaning: What was dropped from the gold trees.
        failed: For each sentence, whether it has no parse.
        aligned: Whether it has a parse over the gold words.
    """

    names: Names
    gold: Spans
    test: Spans
    cleaning: Cleaning
    failed: Flags
    aligned: Flags


def align(gold: Treebank, test: Treebank, dialect: Dialect) -> Alignment:
    """Pair raw gold trees in a dialect with test trees, or raise a `TreeCountError`."""
    names = Names()
    every, cleaning = _cleaned(gold.blocks(), dialect, names)
    has_words = every.lengths > 0
    wanted = every.with_sentences(has_words)
    found, agree = _best_reading(list(test.blocks()), wanted, has_words, dialect, names)
    if len(found) != len(wanted):
        at = int(agree.sum())
        gold_indices = [*has_words.nonzero()[0].tolist(), len(every)]
        places = gold.place_of(gold_indices[at]), test.place_of(at)
        raise tree_count_error(names, wanted, found, at, places)
    failed = (found.lengths == 0) | names.where(found.roots, NOPARSE.__eq__)
    return Alignment(names, wanted, found, cleaning, failed, agree & ~failed)


def _cleaned(blocks: Iterable[Block], dialect: Dialect, names: Names) -> tuple[Spans, Cleaning]:
    """The spans of trees that have been cleaned but for their labels; and what was done."""
    whole_labels = attrs.evolve(dialect, labels="whole")
    cleaned, total = [], Cleaning(dialect)
    for raw in blocks:
        block, cleaning = clean_block(raw, whole_labels)
        cleaned.append(block)
        total += cleaning
    spans = spans_of(cleaned, names)
    words = attrs.evolve(spans.words, text=names.map(spans.words.text, escape_brackets))
    return attrs.evolve(spans, words=words), total


class _Reading(NamedTuple):
    """Test trees, and for each gold sentence whether they have its words.

    If they differ in number from the gold ones, none has after the first that does not.
    """

    spans: Spans
    agree: Flags


def _best_reading(
    blocks: Sequence[Block], gold: Spans, has_words: Flags, dialect: Dialect, names: Names
) -> _Reading:
    """The test trees as they stand, or cleaned if more of them then have the gold words.

    A parser's output has only words, whatever it calls them; a copy of a treebank has more.
    """

    def reading(dialect: Dialect) -> _Reading:
        spans, _ = _cleaned(blocks, dialect, names)
        if len(spans) == len(has_words):
            spans = spans.with_sentences(has_words)
        unknown = names.where(spans.words.text, _stands_for_any)
        if len(spans) != len(gold):
            return _Reading(spans, np.arange(len(gold)) < first_parting(gold, spans, unknown))
        return _Reading(spans, same_words(gold, spans, frozenset(), unknown))

    as_they_stand = reading(Dialect(empty_tags=(), traces=False))
    if as_they_stand.agree.all():
        return as_they_stand
    own_dialect = attrs.evolve(dialect, metadata=dialect.metadata & metadata_in(blocks))
    return max(as_they_stand, reading(own_dialect), key=lambda each: int(each.agree.sum()))


def _stands_for_any(word: str) -> bool:
    """Whether a word is `UNK` or a signature."""
    return word == UNK or word.startswith(f"{UNK}-")
