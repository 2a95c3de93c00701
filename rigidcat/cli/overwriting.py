"""Refusing the slips that would put a result in the place of the user's data."""

import contextlib
import errno
import functools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from rigidcat.errors import InputError, printable
from rigidcat.text.reading import read_lines

_STDIN, _STDOUT = 0, 1


def is_same_file(one: str | Path | int | None, other: str | Path | int | None) -> bool:
    """Whether two names, or open descriptors, are one regular file."""
    if one is None or other is None:
        return False
    with contextlib.suppress(OSError):
        return os.path.isfile(one) and os.path.samefile(one, other)
    return False


def spare_inputs(output: str | None, *inputs: str | None, writes_trees: bool = False) -> None:
    """Refuse an output that would replace an input, or be read as one by the next run.

    One that cannot be written is refused too, before any work would be lost.

    Args:
        output: A file to write, or `None` or `-` for standard output, wherever that leads.
        inputs: The files and folders to read. Standard input always counts.
        writes_trees: Whether the result is trees, which a folder's reader finds by any name.
    """
    target = _STDOUT if output is None or output == "-" else output
    name = "the file on standard output" if target == _STDOUT else output
    if any(is_same_file(target, each) for each in (*inputs, _STDIN)):
        raise _refusal(f"{name} is an input; name another file to write")
    for folder in inputs:
        if folder and os.path.isdir(folder) and _is_read_with(folder, target, writes_trees):
            raise _refusal(f"{name} would be read as part of {folder}; write outside that folder")
    if isinstance(target, str):
        _require_writable(target)


def _require_writable(output: str) -> None:
    """Raise the error that `write_file` would. It replaces a file by a draft in its folder."""
    path = Path(output)
    if path.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), output)
    if path.exists() and not path.is_file():  # A pipe or a device.
        return
    folder = path.resolve().parent
    if not folder.is_dir():
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), output)
    if not os.access(folder, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), output)


def _is_read_with(folder: str, target: str | int, writes_trees: bool) -> bool:
    from rigidcat.treebank.formats import folders

    for path in folders.visible_files(Path(folder)):
        if is_same_file(target, path):
            return writes_trees or folders.holds_trees(path)
    if isinstance(target, int):
        return False
    path, top = Path(target).resolve(), Path(folder).resolve()
    is_visible = path.is_relative_to(top) and not folders.is_hidden(path.relative_to(top))
    return is_visible and (writes_trees or folders.has_tree_suffix(path))


def spare_from_nothing(*outputs: str | None) -> None:
    """For a command that has no result: refuse to empty files that hold something."""
    for path in outputs:
        if path and path != "-" and os.path.isfile(path) and os.path.getsize(path):
            raise _refusal(f"there is nothing to write, so {path} is left as it was")


def unless_nothing(pieces: Iterable[str], output: str | None) -> Iterator[str]:
    """The pieces of a result for `output`, with `spare_from_nothing` if they are all empty."""
    is_nothing = True
    for piece in pieces:
        is_nothing = is_nothing and not piece
        yield piece
    if is_nothing:
        spare_from_nothing(output)


def _refusal(message: str) -> click.UsageError:
    return click.UsageError(printable(message))


def _spare_other_files(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path and path != "-" and os.path.isfile(path) and not _is_json_or_blank(path):
        raise click.BadParameter(printable(f"this would replace {path}, which is not JSON"))
    return path


def _is_json_or_blank(path: str) -> bool:
    try:
        for line in read_lines(path):
            if line.strip():
                return line.lstrip().startswith("{")
    except InputError:
        return False
    return True


json_option = functools.partial(click.option, metavar="FILE", callback=_spare_other_files)
"""An option that names where to save JSON. It is easily taken for a flag, or for the input."""
