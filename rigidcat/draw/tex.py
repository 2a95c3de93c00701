"""Keeping users' text as text in LaTeX."""

import re

from rigidcat.errors import one_line

_NAMES = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "|": "bar"}
_NAMES |= {"<": "less", ">": "greater", "'": "quotesingle", "`": "asciigrave"}
_ESCAPES = str.maketrans(
    {sign: f"\\text{name}{{}}" for sign, name in _NAMES.items()}
    | {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {'"': r"\texttt{\char34}", "\xa0": "~"}
)
_IN_A_LIGATURE = re.compile("|".join(f"(?<={sign})(?={sign})" for sign in "-,<>"))


def escaped(text: str) -> str:
    """LaTeX that prints a text as it is."""
    pieces = _IN_A_LIGATURE.split(one_line(text))  # LuaLaTeX would join them across a bare `{}`.
    return r"\mbox{}".join(piece.translate(_ESCAPES) for piece in pieces)
