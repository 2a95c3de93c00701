"""The two shapes in which the learner keeps many languages at once (Sect. 3.3)."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Literal

import attrs

from rigidcat.twoletter.branch import Base
from rigidcat.twoletter.loop import on_loop
from rigidcat.twoletter.parses import runs_of
from rigidcat.twoletter.words import candidate_words, count_bases, swap_position

# Past this many words in a string or a block, arrays repay their overhead.
_BULK_WORDS = 400


@attrs.frozen
class Chain:
    """Nested languages of loop length 1, the least of which starts at `shortest`.

    Their strings grow by `sigma` at the front if `left` is 0, and at the back if it is 1. The
    next language of the chain starts one `sigma` shorter, down to a length of `floor`.
    """

    sigma: str
    shortest: str
    left: int
    floor: int

    def grown(self, string: str, times: int) -> str:
        return string + self.sigma * times if self.left else self.sigma * times + string

    def observe(self, string: str) -> "Chain | None":
        """The part of the chain that holds a string. A shorter one lowers the paper's `q`."""
        extra = len(string) - len(self.shortest)
        if extra >= 0:
            return self if string == self.grown(self.shortest, extra // len(self.sigma)) else None
        times = -extra // len(self.sigma)
        if len(string) >= self.floor and self.shortest == self.grown(string, times):
            return Chain(self.sigma, string, self.left, self.floor)
        return None

    def __len__(self) -> int:
        return (len(self.shortest) - self.floor) // len(self.sigma) + 1

    def taus(self) -> Iterator[str]:
        """The first string of each language, from the least language to the greatest."""
        for cut in range(0, len(self) * len(self.sigma), len(self.sigma)):
            yield self.shortest[: len(self.shortest) - cut] if self.left else self.shortest[cut:]

    def grammar_count(self) -> int:
        step = -1 if self.left else 1
        return count_bases(self.sigma[::step], self.shortest[::step], and_shorter=True)

    @property
    def form(self) -> Literal[1, 2, 3]:
        """The paper's form: whether growth is behind (2) or before (3) a fixed copy of `sigma`.

        In form 1 there is no such copy.
        """
        core = len(self.shortest) % len(self.sigma) or 1
        end = self.shortest[:core] if self.left else self.shortest[-core:]
        if self.shortest == self.grown(end, (len(self.shortest) - core) // len(self.sigma)):
            return 1
        return 2 if self.left else 3


def chain_from(sigma: str, shortest: str, left: int) -> Chain | None:
    """All languages of loop length 1 with this `sigma` and side that hold `shortest`."""
    position = swap_position(sigma, shortest)
    if position is None:
        return None
    # Taking a `sigma` away keeps a valid pair for as long as the swap stays inside it.
    room = len(sigma) + len(shortest) - 2 - position if left else position
    spare = len(shortest) - (len(sigma) + 1 if len(sigma) > 1 else 1)
    cut = min(room, spare) // len(sigma) * len(sigma)
    return Chain(sigma, shortest, left, len(shortest) - cut)


def loop_one_chains(shorter: str, longer: str, base: Base) -> tuple[Chain, ...]:
    """The languages of loop length 1 that hold two strings, as a chain for each side.

    Examples:
        >>> from rigidcat.twoletter import infer_base
        >>> (chain,) = loop_one_chains("aaba", "aaaaba", infer_base((5, 1), (3, 1)))
        >>> chain.form, list(chain.taus())
        (3, ['aaba', 'aba', 'ba'])
    """
    length = sum(base.growth())
    sides = (chain_from(longer[:length], shorter, 0), chain_from(longer[-length:], shorter, 1))
    return tuple(chain for chain in sides if chain is not None and chain.observe(longer))


@attrs.frozen
class Loops:
    """The languages with these words and a loop of length `k`, of which `left` is in `lefts`."""

    sigma: str
    tau: str
    k: int
    lefts: tuple[int, ...]

    def observe(self, string: str) -> "Loops | None":
        """Those of the languages that hold a string."""
        if string == self.tau:
            return self
        lefts = fitting_lefts(string, self.sigma, self.tau, self.k, self.lefts)
        if lefts == self.lefts:
            return self
        return Loops(self.sigma, self.tau, self.k, lefts) if lefts else None

    def hold_all(self, strings: Sequence[str]) -> bool:
        """Whether each language holds each string."""
        strings = [string for string in strings if string != self.tau]
        if sum(map(len, strings)) < _BULK_WORDS * len(self.tau):
            return all(self.observe(string) is self for string in strings)
        from rigidcat.twoletter.bulk import all_on_loop, parse_all

        parsed = parse_all(strings, self.sigma, self.tau, self.k)
        return parsed is not None and all(
            all_on_loop(parsed, left, self.k - left) for left in self.lefts
        )


def fitting_lefts(
    string: str, sigma: str, tau: str, k: int, lefts: Sequence[int] | None = None
) -> tuple[int, ...]:
    """The values of `left`, among `lefts` if given, for which a string other than `tau` fits."""
    if len(string) >= _BULK_WORDS * len(tau):
        from rigidcat.twoletter.bulk import all_on_loop, parse_all, possible_lefts

        if (parsed := parse_all([string], sigma, tau, k)) is None:
            return ()
        tried = lefts or possible_lefts(parsed, k)
        return tuple(left for left in tried if all_on_loop(parsed, left, k - left))
    if not (runs := runs_of(string, sigma, tau)):
        return ()
    if lefts is None:
        # The root's `sigma` has exactly `left` finished phrases before it.
        roots = itertools.accumulate(runs[1:-1], lambda h, run: h + run - k + 1, initial=runs[0])
        lefts = sorted({left for left in roots if 0 <= left <= k})
    return tuple([left for left in lefts if on_loop(runs, left, k - left)])


def long_loops(string: str, base: Base) -> tuple[Loops, ...]:
    """The languages with this base and a loop longer than 1 that hold a string longer than tau."""
    pairs = candidate_words(string, base) if base.k > 1 else []
    fits = ((sigma, tau, fitting_lefts(string, sigma, tau, base.k)) for sigma, tau in sorted(pairs))
    return tuple(Loops(sigma, tau, base.k, lefts) for sigma, tau, lefts in fits if lefts)
