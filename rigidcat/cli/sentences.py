"""`rigidcat sentences`."""

import click

from rigidcat import treebank
from rigidcat.cli.common import output_option, write
from rigidcat.cli.overwriting import spare_inputs
from rigidcat.cli.trees import reads_trees


@click.command()
@click.argument("files", nargs=-1)
@click.option("--tagged", is_flag=True, help="Print word/TAG, for `rigidcat parse --tagged`.")
@output_option
@reads_trees
def sentences(trees: treebank.Treebank, tagged: bool, output: str | None) -> None:
    """Print the words of each tree in FILES on a line, without empty elements and metadata."""
    spare_inputs(output, *click.get_current_context().params["files"])
    write((f"{' '.join(words)}\n" for words in treebank.sentences(trees, tagged=tagged)), output)
