"""Settling the dialect of a stream of trees from its start, and holding the rest to it."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rigidcat.errors import InvalidValueError
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.dialects.dialect import Dialect
from rigidcat.treebank.dialects.evidence import SAMPLE_TREES, contradicts, dialect_of
from rigidcat.treebank.stream import Treebank, as_treebank
from rigidcat.treebank.tree import Tree

# A probe is so many trees in a row. One is taken at each such distance, and one at the end.
_PROBE_TREES, _PROBE_DISTANCE = 200, 2500
# A short stretch between those mostly has rare labels, so the rarest get a probe of this size.
_STRETCH = 20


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
        dialect: A dialect, or the name of one. Without it, the trees' own is recognised,
            and coming to a stretch of trees in another one is an `InvalidValueError`.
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
        dialect = dialect_of(held)
        bank = _checked(_resumed(bank, held, blocks), dialect)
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


def _checked(trees: Treebank, dialect: Dialect) -> Treebank:
    """The same trees, which raise where a probe shows that they are in another dialect."""

    def check(block: Block, first: int, size: int, trees_before: int) -> None:
        probe = block.part(first, first + size)
        if 2 * len(probe.starts) >= size and contradicts(probe, dialect):
            index = trees_before + first
            raise InvalidValueError(
                f"{trees.place_of(index) or f'tree {index + 1:,}'}: the trees from here on are in "
                f"another dialect ({dialect_of([probe])}) than was recognised ({dialect}); "
                "clean each kind by itself, or name one dialect for all (--dialect)"
            )

    def blocks() -> Iterator[Block]:
        last, seen = None, 0
        for last in trees.blocks():
            for first in range(-seen % _PROBE_DISTANCE, len(last.starts), _PROBE_DISTANCE):
                check(last, first, _PROBE_TREES, seen)
            for first in _oddest_stretches(last):
                check(last, first, _STRETCH, seen)
            seen += len(last.starts)
            yield last
        if last is not None and seen > _PROBE_TREES:
            size = len(last.starts)
            check(last, max(size - _PROBE_TREES, 0), _PROBE_TREES, seen - size)

    return Treebank(blocks, (), trees.place_of)


def _oddest_stretches(block: Block) -> Iterator[int]:
    """Within each probe's distance, the first of the trees in a row that have the rarest labels."""
    if len(block.starts) < 2 * _STRETCH:
        return
    stretches = np.convolve(_commonness(block), np.ones(_STRETCH), "valid")
    for first in range(0, len(stretches), _PROBE_DISTANCE):
        yield first + int(stretches[first : first + _PROBE_DISTANCE].argmin())


def _commonness(block: Block) -> NDArray[np.float64]:
    """For each tree, the mean number of binary digits in its labels' counts in the block."""
    labels, digits = block.vocabulary(), block.table(np.int32)
    digits[labels.tokens] = [uses.bit_length() for uses in labels.uses]
    sums = np.add.reduceat(block.looked_up(digits), block.starts, dtype=np.int32)
    return sums / np.add.reduceat(block.is_label, block.starts, dtype=np.int32)
