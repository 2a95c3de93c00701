"""Letter counts, and which letter starts which functor path (Seginer, Sect. 3.1)."""

import attrs

from rigidcat.errors import InvalidValueError, RigidcatError, quoted

_STRIDE = 1 << 12


@attrs.define(auto_exc=True)
class LetterError(RigidcatError, ValueError):
    """A string has a third letter, at `position` from 0."""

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


def other_letter(string: str, letter: str) -> str:
    """The first letter of a string that is not the given one, if there is any."""
    plain = letter * min(len(string), _STRIDE)
    for start in range(0, len(string), _STRIDE):  # Comparing is far faster than stripping.
        if not string.startswith(plain, start):
            return string[start : start + _STRIDE].lstrip(letter)[:1]
    return ""


def first_letters(letters: str, string: str) -> str:
    """The letters known after a string, sorted, without looking for a third."""
    if not string:
        raise InvalidValueError("no categorial grammar generates the empty string")
    letters = letters or string[0]
    return "".join(
        sorted(letters + other_letter(string, letters) if len(letters) == 1 else letters)
    )


def extend_letters(letters: str, string: str) -> str:
    """The letters known after a string, sorted."""
    letters = first_letters(letters, string)
    if sum(map(string.count, letters)) < len(string):
        rest = string.lstrip(letters)
        raise LetterError(rest[0], len(string) - len(rest), string, letters)
    return letters


def fill_letters(letters: str) -> str:
    """Two letters, with `a` or `b` standing in for any not yet seen."""
    return "".join(sorted("".join(dict.fromkeys(letters + "ab"))[:2]))


def letter_count(string: str, letters: str = "ab") -> tuple[int, int]:
    """How often each of the two letters occurs: the paper's `[s]`.

    Examples:
        >>> letter_count("aabaaba")
        (5, 2)
    """
    return string.count(letters[0]), string.count(letters[1])


def quick_count(string: str, letters: str) -> tuple[int, int]:
    """`letter_count` in half the time, for a string known to have no third letter."""
    first = string.count(letters[0])
    return first, len(string) - first


def assign_letters(count: tuple[int, int], letters: str = "ab") -> str:
    """The letters of the paths alpha and beta: the commoner one starts alpha.

    Examples:
        >>> assign_letters((2, 5))
        'ba'
    """
    return letters if count[0] >= count[1] else letters[::-1]
