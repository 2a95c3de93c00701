"""Replacing rare words, so that a grammar has rules for words that it has not seen."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import attrs

from rigidcat.errors import InvalidValueError
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.kernels import SECONDS_A_TOKEN
from rigidcat.treebank.blocks.rows import number_tuples
from rigidcat.treebank.blocks.tokens import symbols_of
from rigidcat.treebank.stream import Treebank, transform
from rigidcat.treebank.transforms import kernels

UNK = "UNK"
"""The word that stands for any rare one."""

_TOKENS_HELD = 1 << 24  # The trees beyond these wait in a file for their second reading.
_MARKS = {"-": "-H", ".": "-P", ",": "-C"}


def signature(word: str, first: bool = False) -> str:
    """The class of a `word` by its spelling, and by whether it is the `first` of its sentence.

    Examples:
        >>> signature("word"), signature("1984"), signature("Well-off", first=True)
        ('UNK-L-d', 'UNK-S-N', 'UNK-SC-H-f')
    """
    parts = [UNK, _case(word, first)]
    if word.isdigit():
        parts.append("-N")
    elif any(map(str.isdigit, word)):
        parts.append("-n")
    parts += [mark for sign, mark in _MARKS.items() if sign in word]
    if len(word) > 3 and word[-1].isalpha():
        parts.append(f"-{word[-1].lower()}")
    return "".join(parts)


def _case(word: str, first: bool) -> str:
    has_lower = any(map(str.islower, word))
    if word[:1].isupper():
        if not has_lower:
            return "-AC"
        return "-SC" if first else "-C"
    if has_lower:
        return "-L"
    return "-U" if any(map(str.isalpha, word)) else "-S"


def unknown(_word: str, _first: bool = False) -> str:
    """The one class of all words."""
    return UNK


@transform
def unk(trees: Treebank, threshold: int = 1) -> Treebank:
    """Replace each word that is seen `threshold` times or fewer in some `trees` by `UNK`.

    Examples:
        >>> from rigidcat.treebank import Tree
        >>> print(unk(Tree("S", ["owls", "see", "owls"])))
        (S owls UNK owls)
    """
    return _replace_rare(trees, threshold, unknown)


@transform
def smooth(trees: Treebank, threshold: int = 1) -> Treebank:
    """Replace each word that is seen `threshold` times or fewer in some `trees` by its `signature`.

    Examples:
        >>> from rigidcat.treebank import Tree
        >>> print(smooth(Tree("S", ["owls", "chase", "owls"])))
        (S owls UNK-L-e owls)
    """
    return _replace_rare(trees, threshold, signature)


@contextmanager
def counted_words(trees: Treebank) -> Iterator[tuple[Counter[str], Treebank]]:
    """How often each word occurs, and the trees once more, since a stream cannot be read twice."""
    seen: dict[str, int] = {}  # Quicker to fill than a `Counter`.
    held: list[Block] = []
    offsets: list[int] = []
    tokens = 0
    with tempfile.SpooledTemporaryFile() as spool:  # It is no file until it is rolled over.
        for block in trees.blocks():
            _count_words(block, seen)
            tokens += len(block.tokens)
            if tokens <= _TOKENS_HELD:
                held.append(attrs.evolve(block))  # A copy has none of its cached arrays.
            else:
                offsets.append(spool.tell())
                spool.rollover()
                pickle.dump(block, spool, pickle.HIGHEST_PROTOCOL)

        def again() -> Iterator[Block]:
            yield from map(attrs.evolve, held)
            for offset in offsets:
                spool.seek(offset)
                yield pickle.load(spool)

        yield Counter(seen), Treebank(again)


def _count_words(block: Block, seen: dict[str, int]) -> None:
    words = block.vocabulary(words=True)
    for word, uses in zip(words.texts, words.uses, strict=True):
        seen[word] = seen.get(word, 0) + uses


def _replace_rare(
    trees: Treebank, threshold: int, classify: Callable[[str, bool], str]
) -> Treebank:
    if threshold < 0:
        raise InvalidValueError("the threshold is 0 or more")

    def blocks() -> Iterator[Block]:
        with counted_words(trees) as (seen, again):
            rare = {word for word, count in seen.items() if count <= threshold}
            for block in again.blocks():
                yield _replace(block, rare, classify)

    return Treebank(blocks)


def _replace(block: Block, rare: set[str], classify: Callable[[str, bool], str]) -> Block:
    at = block.where(rare.__contains__, words=True).nonzero()[0]
    firsts = block.starts.copy()
    kernels.move_to_words(8 * len(firsts) * SECONDS_A_TOKEN, block.tokens, firsts, block.ends())
    is_first = firsts[block.trees_at(at)] == at
    numbers, rows = number_tuples(symbols_of(block.tokens[at]), is_first)
    classes = [classify(block.symbols[word], bool(first)) for word, first in rows]
    return block.replaced(at, numbers, classes)
