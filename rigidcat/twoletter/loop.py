"""Which loops generate a parse (Sect. 3.3): the exact test, and the paper's bound."""

from collections.abc import Sequence


def on_loop(runs: Sequence[int], left: int, right: int) -> bool:
    """Whether `T -> tau | T^left sigma T^right` generates the parse with these runs of `tau`.

    The height after a run is the number of `tau` so far, less k - 1 for each run. A chain starts
    at the first run, and goes on to each run whose height is at most `left - 1` below that of its
    last link. It must pass a root, at height `1 - right`, and end on the last run.

    Examples:
        >>> on_loop([3, 6, 3, 4], 3, 3), on_loop([1, 3, 0, 4], 1, 2)
        (True, False)
    """
    if len(runs) == 1:
        return runs[0] == 1
    if left > right:
        runs, left, right = runs[::-1], right, left
    spent = left + right - 1
    if min(runs) < left or sum(runs) != (len(runs) - 1) * spent + 1:
        return False
    height, floor = 0, runs[0] - spent
    linked = rooted = after_root = False
    for run in runs:
        height += run - spent
        linked, after_root = height >= floor, rooted
        if linked:
            floor = height - left + 1
            rooted = rooted or height == 1 - right
    return linked and after_root


def slash_bound(runs: Sequence[int], k: int) -> int:
    """Algorithm 3: an upper bound on `left`, or on `right` if the runs are reversed.

    Examples:
        >>> slash_bound([1, 4, 0], k=3)
        1
    """
    bound, credit = k, 0
    for run in runs[:-1]:
        bound = min(bound, credit + run)
        credit = max(0, credit + run - (k - 1))
    return bound
