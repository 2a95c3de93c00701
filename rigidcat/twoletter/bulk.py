"""Parsing and the loop test on NumPy arrays, for long strings and for many strings at once."""

from collections.abc import Sequence
from typing import TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from rigidcat.twoletter.words import swap_position

_Ints: TypeAlias = NDArray[np.signedinteger]

_PIECE = 1 << 16


@attrs.frozen(eq=False)
class Runs:
    """The runs of `tau` of several strings in a row; `last` is where each string's runs end."""

    runs: _Ints
    last: _Ints

    def mirrored(self) -> "Runs":
        first = np.concatenate(([0], self.last[:-1] + 1))
        return Runs(self.runs[::-1], len(self.runs) - 1 - first[::-1])


def parse_all(strings: Sequence[str], sigma: str, tau: str, k: int) -> Runs | None:
    """The runs of strings other than `tau`, if all parse and have the counts of a loop of k."""
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    turns, rest = np.divmod(lengths - len(tau), len(sigma) + (k - 1) * len(tau))
    if rest.any() or turns.min() < 1:
        return None
    # With a `sigma` after each string, every run ends at one.
    found = _sigma_starts([piece for string in strings for piece in (string, sigma)], sigma, tau)
    last = np.cumsum(turns + 1) - 1
    if found is None or np.count_nonzero(found) != last[-1] + 1:
        return None
    gaps = _gaps(found, last[-1] + 1, len(sigma))
    if (
        np.add.reduceat(gaps, last - turns, dtype=gaps.dtype) != lengths - turns * len(sigma)
    ).any():
        return None
    if len(tau) == 1:
        return Runs(gaps, last)
    runs = gaps // len(tau)
    # Rounding down can only lose copies of `tau`, so the total shows whether every gap divides.
    return Runs(runs, last) if runs.min() >= 0 and runs.sum() * len(tau) == gaps.sum() else None


def _gaps(starts: NDArray[np.bool_], count: int, width: int) -> _Ints:
    """The room before each of `count` words of some width. Pieces of the work stay in the cache."""
    gaps: _Ints = np.empty(count, np.int32 if len(starts) < 2**30 else np.int64)
    done = end = 0
    for offset in range(0, len(starts), _PIECE):
        if len(places := np.flatnonzero(starts[offset : offset + _PIECE])):
            piece = gaps[done : done + len(places)]
            np.subtract(places[1:], places[:-1], out=piece[1:], casting="unsafe")
            piece -= width
            piece[0] = offset + places[0] - end
            done, end = done + len(places), offset + places[-1] + width
    return gaps


def _sigma_starts(pieces: list[str], sigma: str, tau: str) -> NDArray[np.bool_] | None:
    """Where `sigma` starts, if the text is made of the two words.

    Moving a `tau` from the front of the text to its back changes nothing as it passes another
    `tau`, and swaps two letters as it passes a `sigma`. These swaps determine the text.
    """
    text = "".join([tau, *pieces, tau])
    narrow = text.isascii()
    data = text.encode("ascii" if narrow else "utf-32-le", "surrogatepass")
    codes = np.frombuffer(data, "u1" if narrow else "<u4")
    at = swap_position(sigma, tau)
    assert at is not None
    falling, rising = tuple((tau + sigma)[at : at + 2])
    marked = codes == ord(rising)
    if np.count_nonzero(marked) + np.count_nonzero(codes == ord(falling)) < len(codes):
        return None
    if len(tau) == 1:
        return np.asarray(marked[1:-1])
    before, after = marked[: -len(tau)], marked[len(tau) :]
    swaps, partners = after > before, after < before
    if partners[0] or swaps[-1] or (swaps[:-1] != partners[1:]).any():
        if len(sigma) > 1:
            return None
        # The swaps of neighbouring one-letter words merge into one longer move.
        moved = np.cumsum(swaps.view(np.int8) - partners.view(np.int8), dtype=np.int8)
        if moved.view(np.uint8).max() > 1:
            return None
        swaps = moved.view(np.bool_)
    return None if swaps[:at].any() else np.asarray(swaps[at:])


def possible_lefts(parsed: Runs, k: int) -> list[int]:
    """The values of `left` that the ends of one string allow and that some `sigma` can root."""
    lefts = range(max(0, k - int(parsed.runs[-1])), min(k, int(parsed.runs[0])) + 1)
    if len(lefts) <= 2:
        return list(lefts)
    roots = np.cumsum(parsed.runs[:-1] - (k - 1)) + (k - 1)
    return [int(left) for left in np.unique(roots[(roots >= lefts[0]) & (roots <= lefts[-1])])]


def all_on_loop(parsed: Runs, left: int, right: int) -> bool:
    """Whether `on_loop` holds for every string."""
    if left > right:
        parsed, left, right = parsed.mirrored(), right, left
    if parsed.runs.min() < left:
        return False
    if left == right == 1:  # Then the counts leave one `tau` for each run.
        return True
    k, last = left + right, parsed.last
    heights = parsed.runs - (k - 1)
    heights[last[:-1] + 1] += k - 2  # Each string ends at 2 - k, and the next starts afresh.
    np.cumsum(heights, out=heights)
    if left == 0:  # The chain only climbs, from the first run, the root, to the last.
        return bool(np.count_nonzero(heights > 1 - k) == len(last))
    at_root = heights == 1 - right
    if left == 1:  # The chain never falls, and ends at the height of the root.
        at_root[last] = False
        rooted = np.logical_or.reduceat(at_root, np.concatenate(([0], last[:-1] + 1)))
        return bool(heights.max() == 1 - right and rooted.all())
    at_root[last] = True
    return _chains_hold(heights, np.flatnonzero(at_root), left - 1, 1 - right)


def _chains_hold(heights: _Ints, marks: _Ints, fall: int, root: int) -> bool:
    """Follow the chains from mark to mark: the possible roots and the ends of the strings.

    A chain either passes over a whole stretch between marks or takes in its peak. From there it
    goes down through the points that nothing later in the stretch tops, until a drop is too deep.
    """
    starts = np.concatenate(([0], marks[:-1] + 1))
    # Lowering each stretch below the one before lets one running maximum serve them all.
    apart = int(heights.max()) - int(heights.min()) + fall + 1
    dtype = np.int32 if apart * (len(marks) + 1) < 2**30 else np.int64
    drops: _Ints = np.arange(0, -apart * len(marks), -apart).astype(dtype)
    lowered = np.repeat(drops, marks - starts + 1)
    lowered += heights
    peaks = np.maximum.accumulate(lowered[::-1])[::-1]
    lowered -= fall
    cliffs = np.append(np.flatnonzero(lowered[:-1] > peaks[1:]), len(heights) - 1)
    exits = cliffs[np.searchsorted(cliffs, starts)]
    columns = (peaks[starts] - drops, heights[exits], exits == marks, heights[marks] == root)
    floor, rooted = None, False
    for peak, exit_height, reaches_mark, is_root in zip(
        *(c.tolist() for c in columns), strict=True
    ):
        entered = floor is None or peak >= floor
        if entered:
            floor = exit_height - fall
        if is_root:
            rooted = rooted or (entered and reaches_mark)
        elif rooted and entered and reaches_mark:
            floor, rooted = None, False
        else:
            return False
    return True
