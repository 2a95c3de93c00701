"""Drawing a tag's words at random. The caller's chance comes as a point from 0 up to 1."""

import bisect
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from rigidcat._runtime.jit import Floats
from rigidcat.pcfg.lexicon.smoothing import SmoothedLexicon
from rigidcat.pcfg.lexicon.sparse import Sparse

WordDrawer: TypeAlias = Callable[[int, float], tuple[str, float]]
"""Gives, for a tag and a point, a terminal and the weight of its rule."""


class Lottery:
    """Shares out the points from 0 to 1 in proportion to some weights."""

    def __init__(self, weights: Floats) -> None:
        running = np.cumsum(weights / weights.max())
        self._bounds = np.append(0.0, running / running[-1]).data

    def draw(self, point: float) -> tuple[int, float]:
        """Whose share a point is in; and where in that share, as a point for another draw."""
        at = bisect.bisect(self._bounds, point, hi=len(self._bounds) - 1) - 1
        start, end = self._bounds[at], self._bounds[at + 1]
        return at, (point - start) / (end - start) if end > start else 0.0


def listed_drawer(words_of: Callable[[int], tuple[Sequence[str], Floats]]) -> WordDrawer:
    """Draws from a tag's words and their weights, which it asks for once."""

    @cache
    def choices(tag: int) -> tuple[Sequence[str], Floats, Lottery]:
        words, weights = words_of(tag)
        return words, weights, Lottery(weights)

    def draw(tag: int, point: float) -> tuple[str, float]:
        words, weights, lottery = choices(tag)
        at, _ = lottery.draw(point)
        return words[at], float(weights[at])

    return draw


def smoothed_drawer(lexicon: SmoothedLexicon) -> WordDrawer:
    """Draws first between a tag's own words and its plain tag's, so that no tag lists them all."""
    own, plain = _Columns(lexicon.own), _Columns(lexicon.plain)
    own_shares = (lexicon.own.column_sums() / lexicon.masses().clip(min=1e-300)).tolist()

    def draw(tag: int, point: float) -> tuple[str, float]:
        share, plain_tag = own_shares[tag], int(lexicon.plain_of[tag])
        if point < share or not lexicon.shared[tag]:
            terminal = own.draw(tag, point / share)
        else:
            terminal = plain.draw(plain_tag, (point - share) / (1 - share))
        shared = lexicon.shared[tag] * lexicon.plain.at(terminal, plain_tag)
        return lexicon.terminals[terminal], float(lexicon.own.at(terminal, tag) + shared)

    return draw


class _Columns:
    """Draws a row of a table by its weight in one column."""

    def __init__(self, table: Sparse) -> None:
        self._columns = table.transposed()
        self._lottery = cache(lambda column: Lottery(self._columns.filled(column)[1]))

    def draw(self, column: int, point: float) -> int:
        rows, _ = self._columns.filled(column)
        at, _ = self._lottery(column).draw(point)
        return int(rows[at])
