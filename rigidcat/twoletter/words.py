"""The two words `sigma` and `tau` that a base generates, and finding them (Sect. 3.2).

A pair of words comes from a base exactly when `sigma + tau` and `tau + sigma` differ by one swap
of two neighbouring letters, and `tau` is the longer or both are letters. The place of that swap
tells the slashes: each `/` moves it towards the front by the length of its argument.
"""

import bisect
import itertools
import math
from collections import Counter
from collections.abc import Iterator

import attrs

from rigidcat.categorial import Slash
from rigidcat.twoletter.branch import Base, Branch, loopless_branch
from rigidcat.twoletter.counts import other_letter, quick_count

_STRIDE = 1 << 16


def swap_position(sigma: str, tau: str) -> int | None:
    """Where `sigma + tau` and `tau + sigma` differ, or `None` if no base makes these words.

    Examples:
        >>> swap_position("ab", "aba"), swap_position("aa", "aba")
        (3, None)
    """
    if not (0 < len(sigma) < len(tau) or len(sigma) == len(tau) == 1):
        return None
    differing: list[int] = []
    for start in range(0, len(sigma) + len(tau), _STRIDE):  # Long words are never copied whole.
        one, other = _window(sigma, tau, start), _window(tau, sigma, start)
        while one != other:
            differing.append(start + (same := _common_prefix(one, other)))
            if differing[-1] != differing[0] + len(differing) - 1 or len(differing) > 2:
                return None
            start, one, other = start + same + 1, one[same + 1 :], other[same + 1 :]
    # Both texts have the same letters, so two that differ must be a swap.
    return differing[0] if differing else None


def _common_prefix(one: str, other: str) -> int:
    return bisect.bisect(range(len(one)), False, key=lambda at: not one.startswith(other[: at + 1]))


def _window(first: str, second: str, start: int) -> str:
    """A stride of `first + second`."""
    end = start + _STRIDE
    if start >= len(first):
        return second[start - len(first) : end - len(first)]
    return first[start:end] + second[: max(0, end - len(first))]


def sigmas_for(tau: str, branch: Branch) -> list[str]:
    """The words that go with `tau` on a branch. Each is one of its ends."""
    length = branch.lengths()[0]
    # After one step both ends are letters, and each belongs to one of the twins.
    ends = {(): branch.letters, (1,): branch.letters[0]}.get(branch.runs)
    distinct = itertools.groupby(sorted(ends or (tau[:length], tau[-length:])))
    return [sigma for sigma, _ in distinct if swap_position(sigma, tau) is not None]


def all_sigmas(tau: str, letters: str) -> list[str]:
    """Every word that a base can make beside `tau`; none if no loopless graph generates it."""
    count = quick_count(tau, letters)
    if math.gcd(*count) != 1:
        return []
    branch = loopless_branch(count, letters)
    return sorted(sigma for each in {branch, branch.twin()} for sigma in sigmas_for(tau, each))


@attrs.frozen
class EndWords:
    """What Algorithm 2 reads off the ends of a string; `None` where they leave it open."""

    sigma: str | None
    tau: str | None


def end_words(string: str, base: Base) -> EndWords:
    """Algorithm 2: find `sigma` or `tau` at the ends of a string.

    Examples:
        >>> base = Base(Branch("ab", (2,)), k=2)
        >>> end_words("aabaaba", base), end_words("aaabaabaaba", base)
        (EndWords(sigma='a', tau=None), EndWords(sigma='a', tau='aba'))
    """
    sigma_length, tau_length = base.branch.lengths()
    left, right = string[:tau_length], string[-tau_length:]
    short_left, short_right = string[:sigma_length], string[-sigma_length:]
    if not base.branch.runs:  # Step 2 fails for two single letters, but their counts tell all.
        return EndWords(sigma=base.branch.letters[1], tau=base.branch.letters[0])
    sigma = short_left if short_left == short_right else None
    if left == right:
        return EndWords(sigma, left)
    wanted = base.branch.counts()[1][0]
    fits = [end.count(base.branch.letters[0]) == wanted for end in (left, right)]
    if fits[0] != fits[1]:
        return EndWords(short_right, left) if fits[0] else EndWords(short_left, right)
    return EndWords(sigma, None)


def candidate_words(string: str, base: Base) -> list[tuple[str, str]]:
    """The pairs (`sigma`, `tau`) that Algorithm 2 leaves possible."""
    found, length = end_words(string, base), base.branch.lengths()[1]
    taus = [found.tau] if found.tau else sorted([string[:length], string[-length:]])
    return [
        (sigma, tau)
        for tau in taus
        for sigma in sigmas_for(tau, base.branch)
        if found.sigma in (None, sigma)
    ]


def branch_of(sigma: str, tau: str) -> Branch:
    """The edge structure of the bases that make these words."""
    if len(tau) == 1:
        return Branch(tau + sigma, ())
    letters = tau[0] + other_letter(tau, tau[0])
    branch = loopless_branch(quick_count(tau, letters), letters)
    return branch if branch.counts()[0] == quick_count(sigma, branch.letters) else branch.twin()


def slashed_bases(sigma: str, tau: str) -> Iterator[tuple[Slash, ...]]:
    """Each way to put slashes on `branch_of(sigma, tau)` that makes these words."""

    def below(branch: Branch, shift: int) -> Iterator[tuple[Slash, ...]]:
        if not branch.runs:
            yield ()
        for forward, lower, rest in _top_sequences(branch, shift):
            for start in below(lower, rest):
                yield from (start + top for top in slash_orders(branch.runs[-1], forward))

    return below(branch_of(sigma, tau), _shift(sigma, tau))


def count_bases(sigma: str, tau: str, *, and_shorter: bool = False) -> int:
    """The number of `slashed_bases`.

    With `and_shorter`, those of `tau` less any number of leading `sigma` are counted too.
    """
    branch, ways = branch_of(sigma, tau), Counter({_shift(sigma, tau): 1})
    while branch.runs:
        run, lower_ways = branch.runs[-1], Counter[int]()
        for shift, count in ways.items():
            for forward, _, rest in _top_sequences(branch, shift):
                # The hockey-stick identity sums over the lengths of the top sequence. It can be
                # empty only where the words left are two letters.
                empty = forward == 0 and len(sigma) > 1
                orders = (
                    math.comb(run + 1, forward + 1) - empty
                    if and_shorter
                    else math.comb(run, forward)
                )
                lower_ways[rest] += count * orders
        branch, ways, and_shorter = Branch(branch.letters, branch.runs[:-1]), lower_ways, False
    return ways[0]


def slash_orders(length: int, forward: int) -> Iterator[tuple[Slash, ...]]:
    """Every sequence of slashes of which `forward` are `/`."""
    for chosen in map(set, itertools.combinations(range(length), forward)):
        yield tuple("/" if at in chosen else "\\" for at in range(length))


def _shift(sigma: str, tau: str) -> int:
    """The summed lengths of the arguments that the base takes on the right."""
    position = swap_position(sigma, tau)
    assert position is not None
    return len(sigma) + len(tau) - 2 - position


def _top_sequences(branch: Branch, shift: int) -> Iterator[tuple[int, Branch, int]]:
    """How many `/` the last node sequence can have, with the branch and the shift below it."""
    if branch.runs:
        lower = Branch(branch.letters, branch.runs[:-1])
        kept, argument = lower.lengths()
        for forward in (shift // argument - 1, shift // argument):
            rest = shift - forward * argument
            if 0 <= forward <= branch.runs[-1] and rest <= kept + argument - 2:
                yield forward, lower, rest
