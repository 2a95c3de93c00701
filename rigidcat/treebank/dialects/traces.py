"""The evidence that stars and zeros are empty elements, in a treebank without `-NONE-`."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.tokens import Flags
from rigidcat.treebank.dialects.dialect import (
    HOLDERS_OF_STARS,
    HOLDERS_OF_ZERO,
    NONE_TAG,
    WH_PHRASES,
)
from rigidcat.treebank.dialects.leaves import lone_words
from rigidcat.treebank.dialects.spelling import (
    STAR,
    STARRED,
    ZERO,
    form_of,
    is_mark,
    is_trace,
    may_be_empty,
    without_functions,
)

_TREES_A_WITNESS = 100  # With fewer witnesses than one in so many trees, they are accidents.
_OFTEN, _SHARE = 5, 0.05  # So many stars, and this share of its words, make a tag hold stars.
_OF_SYMBOLS = ("SYM", "PU", "PUNC", "PUNCT", "LS", "NFP", "OP", "CODE")


class _Leaf(NamedTuple):
    """A word that `may_be_empty`, the label over it, and the label over that."""

    word: str
    label: str
    above: str

    @property
    def category(self) -> str:
        return without_functions(self.label)

    @property
    def is_witness(self) -> bool:
        """Whether its spelling or its place shows it to be an empty element."""
        form = form_of(self.word)
        if is_trace(self.word):
            return True
        if form == ZERO and self.category == "C":
            return self.word != ZERO or without_functions(self.above) == "CP"
        if form == ZERO:
            return self.category in (*WH_PHRASES, "SBAR")
        if form == STARRED:
            return self.category == "NP" and self.label != "NP"  # It has a function.
        return form == STAR and self.category in ("NP", "PASS")


def empty_words_in(blocks: Sequence[Block]) -> frozenset[tuple[str, str]]:
    """The `empty_words` of a dialect: none, unless the treebank regularly has bare traces."""
    candidates = list(map(_candidates, blocks))
    count = sum(map(np.count_nonzero, candidates))
    if count == 0:
        return frozenset()
    tagged = sum(block.count(NONE_TAG.__eq__) for block in blocks)
    trees = sum(len(block.starts) for block in blocks)
    enough = max(tagged, trees / _TREES_A_WITNESS)
    if count < enough:
        return frozenset()
    bare: Counter[_Leaf] = Counter()
    for block, flags in zip(blocks, candidates, strict=True):
        bare.update(_bare_leaves(block, flags))
    witnesses = {leaf: count for leaf, count in bare.items() if leaf.is_witness}
    if sum(witnesses.values()) < enough:
        return frozenset()
    # Words between stars are mostly emphasis, unless some are seen to be empty.
    star_forms = {STAR} | {form_of(leaf.word) for leaf in witnesses if not is_trace(leaf.word)}
    return _empty_pairs(bare, star_forms, blocks)


def _empty_pairs(
    bare: Counter[_Leaf], star_forms: set[str], blocks: Sequence[Block]
) -> frozenset[tuple[str, str]]:
    """The categories and forms of the leaves that are empty, given that the treebank has such."""
    uses: Counter[tuple[str, str]] = Counter()
    for leaf, count in bare.items():
        if not is_trace(leaf.word):
            uses[leaf.category, form_of(leaf.word)] += count
    empty = set()
    for (category, form), count in uses.items():
        if form == ZERO:
            is_empty = category in HOLDERS_OF_ZERO
        elif form in star_forms:
            is_empty = category in HOLDERS_OF_STARS or _is_regular(category, count, blocks)
        else:
            is_empty = form == STARRED and category in ("S", "SBAR")  # No clause is one word.
        if is_empty:
            empty.add((category, form))
    return frozenset(empty)


def _candidates(block: Block) -> Flags:
    """For each token, whether it is a word that may be empty, and has no `-NONE-` to say so."""
    candidates = block.where(may_be_empty, words=True)
    if candidates.any():
        candidates[1:] &= ~block.where(NONE_TAG.__eq__)[:-1]
    return candidates


def _bare_leaves(block: Block, candidates: Flags) -> dict[_Leaf, int]:
    at, parents = lone_words(block, candidates)
    above = np.maximum(block.parents()[parents], 0)
    rows = Counter(zip(*map(block.texts_at, (at, parents, above)), strict=True))
    return {_Leaf(*row): count for row, count in rows.items()}


def _is_regular(category: str, stars: int, blocks: Sequence[Block]) -> bool:
    """Whether a category often has a star, and is not one for signs, where a star is at home."""
    if stars < _OFTEN or category in _OF_SYMBOLS:
        return False
    words: list[str] = []
    for block in blocks:
        is_category = block.where(lambda label: without_functions(label) == category)
        after_label = is_category.nonzero()[0] + 1
        words += block.texts_at(after_label[block.is_word[after_label]])
    others = [word for word in words if not may_be_empty(word)]
    return stars >= _SHARE * len(words) and 2 * sum(map(is_mark, others)) <= len(others)
