"""The commands from trees to trees."""

from collections.abc import Callable

import click

from rigidcat import treebank
from rigidcat.cli.common import jobs_option, output_option, workers, write
from rigidcat.cli.trees import markovisation_options, reads_trees
from rigidcat.treebank import Treebank

_threshold_option = click.option(
    "-t",
    "--threshold",
    type=click.IntRange(0),
    required=True,
    metavar="N",
    help="Replace the words seen N times or fewer.",
)


def _command(transform: Callable[..., Treebank]) -> click.Command:
    """The command that reads trees, applies a function with its options, and writes them."""

    @click.command(transform.__name__, help=transform.__doc__, params=_options_of(transform))
    @click.argument("files", nargs=-1)
    @output_option
    @jobs_option
    @reads_trees
    def run(trees: Treebank, output: str | None, jobs: int, **options: object) -> None:
        escapes = click.get_current_context().params["escapes"]
        with workers(jobs) as executor:
            result = transform(trees, **options)
            write(treebank.format_trees(result, escapes=escapes, executor=executor), output)

    return run


def _options_of(function: Callable[..., object]) -> list[click.Parameter]:
    return click.command()(function).params


@_command
@click.option("--keep-functions", is_flag=True, help="Keep function tags and indices.")
def clean(trees: Treebank, keep_functions: bool) -> Treebank:
    """Drop empty elements, metadata and function tags from the trees in FILES."""
    return treebank.drop_empty(trees) if keep_functions else treebank.clean(trees)


@_command
@markovisation_options(horizontal=999, vertical=1)
def binarise(trees: Treebank, horizontal: int, vertical: int) -> Treebank:
    """Binarise the trees in FILES, or on standard input."""
    return treebank.binarise(trees, horizontal, vertical)


@_command
def debinarise(trees: Treebank) -> Treebank:
    """Undo the binarisation of the trees in FILES, or on standard input."""
    return treebank.debinarise(trees)


@_command
@_threshold_option
def unk(trees: Treebank, threshold: int) -> Treebank:
    """Replace rare words by UNK in the trees in FILES, or on standard input."""
    return treebank.unk(trees, threshold)


@_command
@_threshold_option
def smooth(trees: Treebank, threshold: int) -> Treebank:
    """Replace rare words by their signatures in the trees in FILES, or on standard input."""
    return treebank.smooth(trees, threshold)
