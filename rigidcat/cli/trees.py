"""The options of every command that reads trees."""

import functools
import os
from collections.abc import Callable
from typing import TypeVar

import click

from rigidcat import treebank
from rigidcat.cli.common import encoding_option, remark, source
from rigidcat.errors import InputError
from rigidcat.text.progress import progress_bar

_Command = TypeVar("_Command", bound=Callable[..., object])

escapes_option = click.option(
    "--escapes", is_flag=True, help=r"Read \( and \) as brackets in words."
)


def markovisation_options(
    horizontal: int | None, vertical: int | None
) -> Callable[[_Command], _Command]:
    def option(
        name: str, least: int, default: int | None, text: str
    ) -> Callable[[_Command], _Command]:
        kind, names = click.IntRange(least), (f"-{name[0]}", f"--{name}")
        return click.option(*names, type=kind, default=default, show_default=True, help=text)

    across = option("horizontal", 0, horizontal, "How many siblings a new label names.")
    upward = option("vertical", 1, vertical, "How many levels a label names, its own included.")
    return lambda command: across(upward(command))


def reads_trees(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's `files` by `trees`, and give it the options for reading them."""

    @encoding_option
    @escapes_option
    @click.option("--skip-bad", is_flag=True, help="Skip damaged trees, and count them.")
    @functools.wraps(command)
    def reading(
        files: tuple[str, ...], encoding: str, escapes: bool, skip_bad: bool, **others: object
    ) -> None:
        skipped = 0

        def skip(error: InputError) -> None:
            nonlocal skipped
            skipped += 1
            remark(f"{error.place}: {error.problem}")

        for folder in filter(os.path.isdir, files):
            if left_out := treebank.files_in(folder, encoding)[1]:
                names = ", ".join(str(path.relative_to(folder)) for path in left_out[:5])
                more = f" and {len(left_out) - 5} more" if len(left_out) > 5 else ""
                remark(f"{folder}: no trees in {names}{more}")
        with progress_bar("trees") as progress:
            trees = treebank.read(
                *map(source, files or ["-"]),
                encoding=encoding,
                escapes=escapes,
                on_error=skip if skip_bad else None,
                progress=progress,
            )
            command(trees=trees, **others)
        if skip_bad:
            remark(f"damaged trees skipped: {skipped:,}")

    return reading
