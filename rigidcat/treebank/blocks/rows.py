"""Numbering and counting rows of numbers, such as the tokens of a node and its children."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rigidcat._runtime.jit import Ints, Longs
from rigidcat.treebank.blocks import kernels
from rigidcat.treebank.blocks.tokens import ints


class CountedRows(NamedTuple):
    """Rows laid end to end, with the length and the count of each. A row may stand twice."""

    tokens: Ints
    lengths: Ints
    counts: Longs


def table_size(entries: int) -> int:
    """A power of two for a hash table that starts small enough to stay in the cache."""
    return 1 << max(entries, 256).bit_length()


def number_rows(values: ArrayLike, starts: ArrayLike, ends: ArrayLike) -> tuple[Ints, Ints]:
    """A number for each slice of `values`, the same for equal ones; and the first row of each."""
    values, starts, ends = ints(values), ints(starts), ints(ends)
    numbers, room = np.empty(len(starts), np.int32), table_size(len(starts) // 4)
    seconds = (int((ends - starts).sum()) + 2 * len(starts)) * kernels.SECONDS_A_TOKEN
    while True:
        firsts, slots = np.empty(room // 2, np.int32), np.zeros(room, np.int32)
        distinct = kernels.number_rows(seconds, values, starts, ends, numbers, firsts, slots)
        if distinct >= 0:
            return numbers, firsts[:distinct]
        room *= 8


def number_tuples(*columns: ArrayLike) -> tuple[Ints, list[list[int]]]:
    """A number for each row of some columns, the same for equal ones; and the row of each.

    Examples:
        >>> numbers, rows = number_tuples([7, 8, 7], [1, 1, 1])
        >>> numbers.tolist(), rows
        ([0, 1, 0], [[7, 1], [8, 1]])
    """
    rows = np.array(columns, np.int32).T.copy()
    starts = np.arange(len(rows), dtype=np.int32) * len(columns)
    numbers, firsts = number_rows(rows.ravel(), starts, starts + len(columns))
    return numbers, rows[firsts].tolist()


def count_families(tokens: Ints, symbols: int) -> CountedRows:
    """Count the rows of a node's token and its children's, in trees over so many symbols.

    Each row stands once. Most fit in one machine word, and are counted as that.
    """
    size, bits = len(tokens) + 1, (2 * symbols).bit_length()
    rows = kernels.Rows(
        packed=np.empty(size, np.int64),
        tokens=np.empty(size, np.int32),
        lengths=np.empty(size, np.int32),
        stack=np.empty(size, np.int32),
        opened=np.empty(size, np.int32),
        keys=np.empty(size, np.int64),
    )
    seconds = 2 * size * kernels.SECONDS_A_TOKEN
    short_rows, long_tokens, long_rows = kernels.list_families(seconds, tokens, bits, rows)
    short = _count_packed(rows.packed[:short_rows], bits)
    once = np.ones(long_rows, np.int64)
    long = merged([CountedRows(rows.tokens[:long_tokens], rows.lengths[:long_rows], once)])
    return _joined([short, long])


def merged(parts: Sequence[CountedRows]) -> CountedRows:
    """The rows of one or more parts, each once."""
    tokens, lengths, counts = _joined(parts)
    ends = lengths.cumsum(dtype=np.int32)
    numbers, firsts = number_rows(tokens, ends - lengths, ends)
    sums = np.bincount(numbers, counts).astype(np.int64)
    ends, lengths = ends[firsts], lengths[firsts]
    moves = (ends - lengths.cumsum()).repeat(lengths)  # How far each kept token moves forward.
    return CountedRows(tokens[np.arange(len(moves)) + moves], lengths, sums)


def _joined(parts: Sequence[CountedRows]) -> CountedRows:
    return CountedRows(*map(np.concatenate, zip(*parts, strict=True)))


def _count_packed(packed: Longs, bits: int) -> CountedRows:
    """Count and unpack rows that have `bits` for each token plus 1, so that 0 is no token."""
    table = np.zeros(2 * table_size(len(packed) // 8), np.int64)
    while not kernels.count_keys(len(packed) * kernels.SECONDS_A_TOKEN, packed, table):
        table = np.zeros(8 * len(table), np.int64)
    keys, counts = table[::2], table[1::2]
    used = (counts > 0).nonzero()[0]
    shifts = np.arange(kernels.PACKED_BITS // bits)[::-1] * bits
    fields = (keys[used, None] >> shifts) & ((1 << bits) - 1)
    lengths = np.count_nonzero(fields, axis=1)
    return CountedRows(ints(fields[fields > 0] - 1), ints(lengths), counts[used])
