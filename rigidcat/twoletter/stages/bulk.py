"""The parse and the loop test as kernels, for long strings and for many strings at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rigidcat._runtime.jit import Ints, Kernel, Longs, forward, helper
from rigidcat.errors import LimitError
from rigidcat.twoletter.stages.arrays import Letters, codes_of
from rigidcat.twoletter.stages.loop import chain_holds, on_loop
from rigidcat.twoletter.stages.words import swap_position

_SECONDS_A_STEP = 3e-7  # For a letter or a run, as plain Python.
_MAX_LETTERS = 2 * 10**9  # So that a place in the text, and the length of a run, fit in 31 bits.
_STRETCH = 256  # A long run is passed over this many words at a time.
# A text is cut in parts, and a part that repeats the last one is copied. Their sizes, in runs or
# letters, go round these bounds, so that sooner or later one is a multiple of the text's period.
_LEAST_PART, _GREATEST_PART = 512, 1024
_STUCK = -1
_NOTICE = "compiling the two-letter learner, which is kept for next time"

helper(on_loop)
helper(chain_holds)


class Parses(NamedTuple):
    """The runs of several strings, in a row. Those of string n start at `first_run[n]`."""

    runs: Ints
    first_run: Longs


class _Text(NamedTuple):
    """Strings to parse.

    `codes` holds their letters in a row, and then the two words, so that there is something to
    look ahead at. `ends` holds where each string ends, and `swap` is their `swap_position`.
    """

    codes: Letters
    ends: Longs
    sigma: Letters
    tau: Letters
    swap: int


def parse_all(strings: Sequence[str], sigma: str, tau: str) -> Parses | None:
    """`runs_of` each of the strings, if all have a parse."""
    ends = np.fromiter(map(len, strings), np.int64, len(strings)).cumsum()
    length = int(ends[-1])
    if length > _MAX_LETTERS:
        raise LimitError("letters in a string", _MAX_LETTERS)
    codes = codes_of(["".join(strings), sigma, tau])
    swap = swap_position(sigma, tau)
    assert swap is not None
    text = _Text(codes, ends, codes[length : -len(tau)], codes[-len(tau) :], swap)
    room = length // len(tau) + len(strings)
    parses = Parses(np.empty(room, np.int32), np.zeros(len(strings) + 1, np.int64))
    cut = _cut_into_letters if len(tau) == 1 else _cut_into_words
    if not cut(length * _SECONDS_A_STEP, text, parses):
        return None
    return Parses(parses.runs[: parses.first_run[-1]], parses.first_run)


def all_on_loop(parses: Parses, left: int, right: int) -> bool:
    """Whether `on_loop` holds for every parse."""
    return _all_on_loop(len(parses.runs) * _SECONDS_A_STEP, parses, left, right)


# The next two loops have no early exit, so that many letters can be compared at once.


@helper
def _stands_at(word: Letters, codes: Letters, at: int) -> bool:
    is_same = True
    for offset in range(len(word)):
        is_same &= codes[at + offset] == word[offset]
    return is_same


@helper
def _count(letter: int, letters: Letters) -> int:
    found = 0
    for at in range(len(letters)):
        if letters[at] == letter:
            found += 1
    return found


@helper
def _comes_again(text: _Text, at: int, end: int, period: int, length: int) -> bool:
    """Whether the next `length` letters repeat those a `period` earlier, and so their words too.

    The words at the end of them depend on the letters that follow, so those are compared as well.
    """
    length += len(text.sigma) + len(text.tau)
    earlier = text.codes[at - period : at - period + length]
    return at + length <= end and _stands_at(earlier, text.codes, at)


@helper
def _next_size(part: int) -> int:
    return part + 1 if part < _GREATEST_PART else _LEAST_PART


@helper
def _repeat(numbers: Ints, count: int, raised_by: int) -> None:
    """Follow the first so many numbers with a copy of them."""
    copy = numbers[count:]
    for at in range(count):
        copy[at] = numbers[at] + raised_by


@forward(_NOTICE)
def _cut_into_words(text: _Text, parses: Parses) -> bool:
    """Fill `parses` in one pass, and tell whether every string is made of the two words."""
    runs, first_run = parses
    at, count, part = 0, 0, _LEAST_PART
    for number, end in enumerate(text.ends):
        while at <= end:
            start, part = at, _next_size(part)
            at, count = _cut_runs(text, at, end, runs[: count + part], count)
            if at == _STUCK or (at <= end and count == len(runs)):
                return False
            length = at - start
            while count + part < len(runs) and _comes_again(text, at, end, length, length):
                _repeat(runs[count - part :], part, 0)
                at, count = at + length, count + part
        at, first_run[number + 1] = end, count
    return True


@helper
def _cut_runs(text: _Text, at: int, end: int, runs: Ints, count: int) -> tuple[int, int]:
    """Go on with a string until it ends or `runs` is full, where it has `count` so far.

    Whichever word comes next, the text goes on as `sigma + tau` and `tau + sigma` both do, up to
    their swap. So the letter at the swap tells the word, and no choice is ever taken back.

    Returns:
        The next place, which is past `end` after the last run, or `_STUCK`; and the new count.
    """
    codes, _, sigma, tau, swap = text
    sign_of_tau = tau[swap] if swap < len(tau) else sigma[swap - len(tau)]
    run, stretch = 0, _STRETCH * len(tau)
    while at < end and count < len(runs):
        if codes[at + swap] == sign_of_tau:
            if not _stands_at(tau, codes, at):
                return _STUCK, count
            run += 1
            at += len(tau)
            while run % _STRETCH == 0 and _comes_again(text, at, end, len(tau), stretch):
                run += _STRETCH
                at += stretch
        else:
            if not _stands_at(sigma, codes, at):
                return _STUCK, count
            runs[count] = run
            count += 1
            run = 0
            at += len(sigma)
    if at > end:
        return _STUCK, count
    if count == len(runs):
        return at, count
    runs[count] = run
    return end + 1, count + 1


@forward(_NOTICE)
def _cut_into_letters(text: _Text, parses: Parses) -> bool:
    """`_cut_into_words` for two words of one letter. It needs no matching."""
    runs, first_run = parses
    start, count, part = 0, 0, _LEAST_PART
    for number, end in enumerate(text.ends):
        at = start
        while at < end:
            part = _next_size(part)
            sigmas = _find_sigmas(text, at, min(at + part, end), runs[count:])
            if sigmas == _STUCK:
                return False
            at, count = at + part, count + sigmas
            while _comes_again(text, at, end, part, part):
                _repeat(runs[count - sigmas :], sigmas, part)
                at, count = at + part, count + sigmas
        runs[count] = end
        count += 1
        for index in range(first_run[number], count):  # From where each run ends to its length.
            start, runs[index] = runs[index] + 1, runs[index] - start
        start, first_run[number + 1] = end, count
    return True


@helper
def _find_sigmas(text: _Text, start: int, end: int, places: Ints) -> int:
    """Fill in the `places` of the letter `sigma`, and count them; `_STUCK` for a third letter."""
    sigma, letters = text.sigma[0], text.codes[start:end]
    taus, sigmas = _count(text.tau[0], letters), 0
    if taus < len(letters):
        for offset, letter in enumerate(letters):
            places[sigmas] = start + offset  # Writing each time spares the processor a guess.
            if letter == sigma:
                sigmas += 1
    return sigmas if taus + sigmas == len(letters) else _STUCK


@Kernel
def _all_on_loop(parses: Parses, left: int, right: int) -> bool:
    """`on_loop` for each string."""
    runs, first_run = parses
    for number in range(len(first_run) - 1):
        if not on_loop(runs[first_run[number] : first_run[number + 1]], left, right):  # type: ignore[arg-type]
            return False
    return True
