"""Refusing the slips that would put a result in the place of the user's data."""

import contextlib
import functools
import os

import click

from rigidcat.errors import InputError, printable
from rigidcat.text.reading import read_lines

_STDIN = 0


def is_same_file(one: str | None, other: str | int | None) -> bool:
    with contextlib.suppress(OSError):
        if one is not None and other is not None:
            return os.path.isfile(one) and os.path.samefile(one, other)
    return False


def spare_inputs(output: str | None, *inputs: str | None) -> None:
    """For a command whose result is of another kind than what it reads."""
    if any(is_same_file(output, each) for each in (*inputs, _STDIN)):
        raise click.UsageError(printable(f"{output} is an input; name another file to write"))


def _spare_other_files(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path and path != "-" and os.path.isfile(path):
        with contextlib.suppress(InputError):
            if next(filter(None, map(str.strip, read_lines(path))), "{").startswith("{"):
                return path
        raise click.BadParameter(printable(f"this would replace {path}, which is not JSON"))
    return path


json_option = functools.partial(click.option, metavar="FILE", callback=_spare_other_files)
"""An option that names where to save JSON. It is easily taken for a flag, or for the input."""
