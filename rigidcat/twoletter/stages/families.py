"""All the stages together: the languages that hold two strings, in a few families.

Those of loop length 1 form a `Chain`. Those with longer loops and the same words are `Loops`.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import attrs

from rigidcat.twoletter.stages.base import Base, infer_base
from rigidcat.twoletter.stages.chains import Chain, loop_one_chains
from rigidcat.twoletter.stages.counts import quick_count
from rigidcat.twoletter.stages.loop import on_loop, possible_lefts
from rigidcat.twoletter.stages.parses import runs_of
from rigidcat.twoletter.stages.words import candidate_words

_BULK_WORDS = 400  # From this many words on, machine code repays the making of arrays.
_LONG_WORD = 1024  # But not for words this long: comparing them is all the work there is.


@attrs.frozen
class Loops:
    """The languages with the same two words and the same length of loop, of 2 or more.

    Attributes:
        sigma: The word that the loop adds.
        tau: The shortest string.
        k: The length of the loop.
        lefts: For each language, how many of the loop's `k` arguments stand on the left.

    Examples:
        >>> Loops("b", "a", k=2, lefts=[0, 1, 2]).observe("aba").lefts
        (1,)
    """

    sigma: str
    tau: str
    k: int
    lefts: tuple[int, ...] = attrs.field(converter=tuple[int, ...])

    def observe(self, string: str) -> "Loops | None":
        """Those of the languages that hold a `string`, if any do."""
        if string == self.tau:
            return self
        lefts = fitting_lefts(string, self.sigma, self.tau, self.k, self.lefts)
        if lefts == self.lefts:
            return self
        return Loops(self.sigma, self.tau, self.k, lefts) if lefts else None

    def hold_all(self, strings: Sequence[str]) -> bool:
        """Whether each of the languages holds each of the `strings`."""
        if not _is_bulky(sum(map(len, strings)), self.tau):
            return all(self.observe(string) is self for string in strings)
        if self.k == 2 and self.lefts == (1,):
            return _alternate(strings, self.sigma, self.tau)
        from rigidcat.twoletter.stages import bulk

        parses = bulk.parse_all(strings, self.sigma, self.tau)
        if parses is None:
            return False
        return all(bulk.all_on_loop(parses, left, self.k - left) for left in self.lefts)


_Family = TypeVar("_Family", Chain, Loops)


class Families(NamedTuple):
    """Infinite languages: those of loop length 1, and those with longer loops."""

    chains: tuple[Chain, ...]
    loops: tuple[Loops, ...]


def families_of(shorter: str, longer: str, letters: str) -> Families:
    """Every infinite language that holds two strings over these letters."""
    base = infer_base(quick_count(longer, letters), quick_count(shorter, letters), letters)
    if base is None:
        return Families((), ())
    chains = loop_one_chains(shorter, longer, base)
    return Families(chains, long_loops([shorter, longer], base))


def long_loops(strings: Sequence[str], base: Base) -> tuple[Loops, ...]:
    """The languages with this base and a loop longer than 1 that hold some strings.

    The last string is longer than tau. The others come first, since they rule words out sooner.
    """
    if base.k == 1:
        return ()
    found = []
    for sigma, tau in sorted(candidate_words(strings[-1], base)):
        lefts: tuple[int, ...] = ()
        for string in strings:
            if string != tau:
                lefts = fitting_lefts(string, sigma, tau, base.k, among=lefts)
                if not lefts:
                    break
        if lefts:
            found.append(Loops(sigma, tau, base.k, lefts))
    return tuple(found)


def narrowed(families: Sequence[_Family], string: str) -> tuple[_Family, ...]:
    """What is left of some chains, or of some loops, after a string."""
    parts = []
    for family in families:
        part = family.observe(string)
        if part is not None:
            parts.append(part)
    return tuple(parts)


def fitting_lefts(
    string: str, sigma: str, tau: str, k: int, among: Sequence[int] = ()
) -> tuple[int, ...]:
    """Parse a string other than `tau`, and find the values of `left` whose loop generates it.

    It tries those `among` some, if any are given.
    """
    if _is_bulky(len(string), tau):
        return _fitting_lefts_in_bulk(string, sigma, tau, k, among)
    runs = runs_of(string, sigma, tau)
    if not runs:
        return ()
    lefts = among or possible_lefts(runs, k)
    return tuple([left for left in lefts if on_loop(runs, left, k - left)])


def _fitting_lefts_in_bulk(
    string: str, sigma: str, tau: str, k: int, among: Sequence[int]
) -> tuple[int, ...]:
    starts_alternating = string.startswith((tau + sigma) * 8)  # If not, that spares a long test.
    if k == 2 and starts_alternating and _alternate([string], sigma, tau):
        return (1,) if 1 in among or not among else ()
    from rigidcat.twoletter.stages import bulk

    parses = bulk.parse_all([string], sigma, tau)
    if parses is None:
        return ()
    lefts = among or possible_lefts(parses.runs.data, k)
    return tuple(left for left in lefts if bulk.all_on_loop(parses, left, k - left))


def _alternate(strings: Sequence[str], sigma: str, tau: str) -> bool:
    """Whether each string is `tau sigma tau ... sigma tau`, which needs no parsing.

    These are just the strings of the loop `T sigma T`. No other loop of length 2 has them.
    """
    return Chain(sigma + tau, tau, left=1, floor=len(tau)).hold_all(strings)


def _is_bulky(letters: int, tau: str) -> bool:
    return letters >= _BULK_WORDS * len(tau) and len(tau) < _LONG_WORD
