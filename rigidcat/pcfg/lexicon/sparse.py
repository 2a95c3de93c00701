"""Tables that are mostly zeros. SciPy has them too, but takes longer to load than a model."""

import itertools
from collections.abc import Iterable, Iterator
from functools import cached_property

import attrs
import numpy as np

from rigidcat._runtime.jit import Floats, Longs

_CELLS_A_BLOCK = 1 << 16


@attrs.frozen(eq=False)
class Sparse:
    """The entries of a table that are not 0, in the order of their rows.

    Attributes:
        rows: The row of each entry.
        columns: Its column.
        values: Its value.
        height: The number of rows.
        width: The number of columns.
    """

    rows: Longs
    columns: Longs
    values: Floats
    height: int
    width: int

    def blocks(self) -> Iterator[tuple[slice, Floats]]:
        """The whole table with its zeros, a few rows at a time; and which rows those are."""
        step = max(_CELLS_A_BLOCK // self.width, 1)
        for start in range(0, self.height, step):
            end = min(start + step, self.height)
            part = slice(self._bounds[start], self._bounds[end])
            block = np.zeros((end - start, self.width))
            block[self.rows[part] - start, self.columns[part]] = self.values[part]
            yield slice(start, end), block

    def row(self, number: int) -> Floats:
        """One row, with its zeros."""
        return _sums(*self.filled(number), self.width)

    def filled(self, number: int) -> tuple[Longs, Floats]:
        """The columns and the values of the entries in one row."""
        part = slice(self._bounds[number], self._bounds[number + 1])
        return self.columns[part], self.values[part]

    def at(self, row: int, column: int) -> float:
        """One cell."""
        columns, values = self.filled(row)
        return float(values[columns == column].sum())

    def entries(self) -> Iterator[tuple[int, int, float]]:
        """The row, the column and the value of each entry."""
        return zip(self.rows.tolist(), self.columns.tolist(), self.values.tolist(), strict=True)

    def row_sums(self) -> Floats:
        """The sum of each row."""
        return _sums(self.rows, self.values, self.height)

    def column_sums(self) -> Floats:
        """The sum of each column."""
        return _sums(self.columns, self.values, self.width)

    def times(self, vector: Floats) -> Floats:
        """The product of the table and a vector."""
        return _sums(self.rows, self.values * vector[self.columns], self.height)

    def scaled(self, factors: Floats) -> "Sparse":
        """The table with each column multiplied by its factor."""
        return attrs.evolve(self, values=self.values * factors[self.columns])

    def grouped(self, groups: Longs) -> "Sparse":
        """The table with a column for each group of columns, their sum. Group -1 is left out."""
        is_kept = groups[self.columns] >= 0
        rows, columns = self.rows[is_kept], groups[self.columns[is_kept]]
        return summed(rows, columns, self.values[is_kept], self.height, int(groups.max()) + 1)

    def transposed(self) -> "Sparse":
        """The table with its rows as columns."""
        return summed(self.columns, self.rows, self.values, self.width, self.height)

    @cached_property
    def _bounds(self) -> Longs:
        return np.searchsorted(self.rows, np.arange(self.height + 1))


def summed(rows: Longs, columns: Longs, values: Floats, height: int, width: int) -> Sparse:
    """The table of some entries in any order. Those in one place are added up."""
    distinct, place_of = np.unique(rows * width + columns, return_inverse=True)
    sums = _sums(place_of, values, len(distinct))
    return Sparse(distinct // width, distinct % width, sums, height, width)


def sparse_of(*parts: Iterable[Floats]) -> Sparse:
    """The table made of some blocks of rows, one below the other."""
    places, values, cells, width = [], [], 0, 0
    for block in itertools.chain(*parts):
        filled = np.flatnonzero(block != 0)
        places.append(cells + filled)
        values.append(block.ravel()[filled])
        cells, width = cells + block.size, block.shape[1]
    rows, columns = np.divmod(np.concatenate(places), width)
    return Sparse(rows, columns, np.concatenate(values), cells // width, width)


def _sums(places: Longs, values: Floats, size: int) -> Floats:
    return np.bincount(places, values, size).astype(np.float64, copy=False)
