"""What fits before the sample says enough: while it is empty, or one string that may be `tau`.

Then a loop of any length fits, so there is no end to the languages and the grammars.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from rigidcat.categorial import Slash
from rigidcat.twoletter.languages.building import graphs_on
from rigidcat.twoletter.languages.graph import Graph
from rigidcat.twoletter.languages.language import Language, is_canonical, languages_of
from rigidcat.twoletter.stages.base import base_of
from rigidcat.twoletter.stages.branch import loopless_branch
from rigidcat.twoletter.stages.chains import chain_from
from rigidcat.twoletter.stages.counts import quick_count
from rigidcat.twoletter.stages.families import Families, long_loops
from rigidcat.twoletter.stages.words import all_sigmas

_SLASHES: tuple[Slash, ...] = ("/", "\\")


class _Shape(NamedTuple):
    """Two words, and the number of steps in which `sigma` goes on to take `tau`."""

    sigma: str
    tau: str
    k: int


def early_languages(string: str | None, letters: str) -> Iterator[Language]:
    """Every infinite language over two letters that holds a string, or just every one."""
    yield from languages_of(_families(string, letters))
    for sigma, tau, k in _shapes(string, letters):
        if k >= _first_open_loop(string):
            sides = (Language(sigma, tau, left, k - left) for left in range(k + 1))
            yield from filter(is_canonical, sides)


def early_graphs(string: str | None, letters: str) -> Iterator[Graph]:
    """The graphs of `early_languages`, and the loopless ones that generate just one string."""
    for language in languages_of(_families(string, letters)):
        yield from language.graphs()
    for sigma, tau, k in _shapes(string, letters):
        for top in itertools.product(_SLASHES, repeat=k):
            # Steps above the terminal node that do not close a loop generate nothing more.
            yield from graphs_on(sigma, tau, top, "sigma" if top else "tau")
            if k >= _first_open_loop(string):
                yield from graphs_on(sigma, tau, top, "loop")


def _first_open_loop(string: str | None) -> int:
    """The shortest loop that `_families` leaves out. A string's chains have those of length 1."""
    return 1 if string is None else 2


def _families(string: str | None, letters: str) -> Families:
    """The languages that hold a string, but for the longer loops of which it is `tau`."""
    if string is None:
        return Families((), ())
    sigmas = all_sigmas(string, letters)
    chains = [chain_from(sigma, string, left) for sigma in sigmas for left in (0, 1)]
    branch = loopless_branch(quick_count(string, letters), letters)
    loops = long_loops([string], base_of(branch)) + long_loops([string], base_of(branch.twin()))
    return Families(tuple(filter(None, chains)), loops)


def _shapes(string: str | None, letters: str) -> Iterator[_Shape]:
    """Every shape whose `tau` is the string, or every shape at all, so that each gets its turn."""
    if string is not None:
        sigmas = all_sigmas(string, letters)
        yield from (_Shape(sigma, string, k) for k in itertools.count() for sigma in sigmas)
        return
    a, b = letters[0], letters[1]
    levels = [[(b, a), (a, b)]]  # The pairs of words after 0, 1, 2, ... steps.
    for steps in itertools.count():
        for base_steps, pairs in enumerate(levels):
            yield from (_Shape(sigma, tau, steps - base_steps) for sigma, tau in pairs)
        levels.append(_next_pairs(levels[-1]))


def _next_pairs(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A step keeps one of the two words as `sigma`, and joins both into the new `tau`."""
    found: set[tuple[str, str]] = set()
    for one, other in pairs:
        found.update(itertools.product([one, other], [one + other, other + one]))
    return sorted(found)
