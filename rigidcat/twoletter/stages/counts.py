"""Letter counts, and which letter starts which functor path (Sect. 3.1)."""

import sys
from typing import TypeAlias

import attrs

from rigidcat.errors import InvalidValueError, RigidcatError, quoted

Count: TypeAlias = tuple[int, int]
"""How often each of two letters occurs in a string: the paper's `[s]`."""

_STRIDE = 1 << 12
_LONG_STRING = 1 << 15


@attrs.define(auto_exc=True, slots=False)
class LetterError(RigidcatError, ValueError):
    """A string has a third letter.

    Attributes:
        letter: The third letter.
        position: Where it first stands, counted from 0.
        string: The string.
        letters: The two letters that came before it.

    Examples:
        >>> print(LetterError("c", 2, "abc", "ab"))
        'c', letter 3 of 'abc', is a third letter beside 'a' and 'b'
    """

    letter: str
    position: int
    string: str
    letters: str

    def __str__(self) -> str:
        first, second = map(quoted, self.letters)
        return (
            f"{quoted(self.letter)}, letter {self.position + 1} of {quoted(self.string)}, "
            f"is a third letter beside {first} and {second}"
        )


def letter_count(string: str, letters: str = "ab") -> Count:
    """How often each of the two `letters` occurs in a `string`: the paper's `[s]`.

    Examples:
        >>> letter_count("aabaaba")
        (5, 2)
    """
    return string.count(letters[0]), string.count(letters[1])


def quick_count(string: str, letters: str) -> Count:
    """`letter_count` in half the time. It counts any third letter as the second."""
    # NumPy counts faster, but not by enough to repay importing it.
    if len(string) > _LONG_STRING and "numpy" in sys.modules:
        from rigidcat.twoletter.stages.arrays import count_of

        first = count_of(letters[0], string)
    else:
        first = string.count(letters[0])
    return first, len(string) - first


def assign_letters(count: Count, letters: str = "ab") -> str:
    """The letters that start the paths alpha and beta. The commoner one starts alpha.

    Args:
        count: The letter count of any string of the language.
        letters: The letters that were counted.

    Examples:
        >>> assign_letters((2, 5))
        'ba'
    """
    first, second = count
    return letters if first >= second else letters[::-1]


def require_letters(letters: str) -> None:
    """Refuse anything but two different letters."""
    if len(letters) != 2 or letters[0] == letters[1]:
        raise InvalidValueError("expected two different letters")


def other_letter(string: str, letter: str) -> str:
    """The first letter of a string that is not the given one; empty if there is none."""
    plain = letter * min(len(string), _STRIDE)
    for start in range(0, len(string), _STRIDE):  # Comparing is far faster than stripping.
        if not string.startswith(plain, start):
            return string[start : start + _STRIDE].lstrip(letter)[:1]
    return ""


def first_letters(known: str, string: str) -> str:
    """The `known` letters and those of a string, sorted. It stops looking once it has two."""
    if not string:
        raise InvalidValueError("no categorial grammar generates the empty string")
    if len(known) == 2:
        return known
    first = known or string[0]
    return "".join(sorted(first + other_letter(string, first)))


def extend_letters(known: str, string: str) -> str:
    """The `known` letters and those of a string, sorted. A third one is a `LetterError`."""
    letters = first_letters(known, string)
    if sum(map(string.count, letters)) < len(string):
        rest = string.lstrip(letters)
        raise LetterError(rest[0], len(string) - len(rest), string, letters)
    return letters


def fill_letters(known: str) -> str:
    """Two letters, sorted, with `a` or `b` standing in for any not yet known."""
    stand_ins = [letter for letter in "ab" if letter not in known]
    return "".join(sorted([*known, *stand_ins][:2]))
