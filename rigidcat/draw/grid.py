"""Texts placed in the columns of a terminal."""

from collections.abc import Iterable

from rigidcat.errors import display_width, one_line


def columns(text: str) -> int:
    return max(1, display_width(one_line(text)))


def grid(pieces: Iterable[tuple[int, int, str]]) -> str:
    """The lines in which each (row, column, text) stands at its place."""
    rows: dict[int, list[str]] = {}
    filled: dict[int, int] = {}
    for row, column, text in sorted(pieces):
        rows.setdefault(row, []).append(" " * (column - filled.get(row, 0)) + one_line(text))
        filled[row] = column + display_width(one_line(text))
    return "".join("".join(rows.get(row, ())) + "\n" for row in range(max(rows) + 1))
