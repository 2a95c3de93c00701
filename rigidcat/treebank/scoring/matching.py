"""Which words, brackets and tags of two treebanks agree."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs
import numpy as np

from rigidcat._runtime.jit import Ints
from rigidcat.treebank.blocks.kernels import SECONDS_A_TOKEN
from rigidcat.treebank.blocks.tokens import Flags, ints
from rigidcat.treebank.scoring import kernels
from rigidcat.treebank.scoring.spans import Names, Phrases, Spans

Pairs: TypeAlias = frozenset[tuple[int, int]]
"""Numbers of symbols that count as the same, each pair both ways round."""


def pairs_of(equal: Iterable[tuple[str, str]], names: Names) -> Pairs:
    """Number some pairs of symbols."""
    numbered = [(int(one), int(other)) for one, other in map(names.of, equal)]
    return frozenset([*numbered, *((other, one) for one, other in numbered)])


def alike(one: Ints, other: Ints, pairs: Pairs) -> Flags:
    """Whether numbers are the same, or one of the pairs that count as the same."""
    same: Flags = one == other
    for first, second in pairs:
        same |= (one == first) & (other == second)
    return same


def same_words(gold: Spans, test: Spans, pairs: Pairs, wildcards: Flags | None = None) -> Flags:
    """For each sentence, whether both sides have the same words.

    `wildcards` tells which test words stand for any word.
    """
    same: Flags = gold.lengths == test.lengths
    in_gold, in_test = gold.by_word(same), test.by_word(same)
    agree = alike(gold.words.text[in_gold], test.words.text[in_test], pairs)
    if wildcards is not None:
        agree |= wildcards[in_test]
    same[gold.words.sentence[in_gold][~agree]] = False
    return same


def matched(gold: Phrases, test: Phrases, pairs: Pairs) -> Flags:
    """For each gold phrase, whether a test phrase of its own has its words and its label."""
    equal = ints(sorted(pairs)).ravel()
    labels = max(int(column.max(initial=0)) for column in (gold.label, test.label, equal)) + 1
    free, after = np.full(labels, kernels.NO_PHRASE, np.int32), np.empty(len(test), np.int32)
    hits = np.empty(len(gold), np.bool_)
    seconds = 3 * (len(gold) + len(test)) * SECONDS_A_TOKEN
    kernels.match_phrases(
        seconds, attrs.astuple(gold), attrs.astuple(test), equal, free, after, hits
    )
    return hits


def crossing(gold: Phrases, test: Phrases, words: int) -> Flags:
    """For each test phrase, whether it overlaps a gold one without nesting.

    That happens just when the least gold phrase around one of its ends lacks its other end.
    """
    starts, ends = np.empty(words + 1, np.int32), np.empty(words + 1, np.int32)
    seconds = (words + len(gold)) * SECONDS_A_TOKEN
    kernels.least_around(seconds, gold.start, gold.end, starts, ends, np.empty(len(gold), np.int32))
    crosses: Flags = (ends[test.start] < test.end) | (starts[test.end] > test.start)
    return crosses
