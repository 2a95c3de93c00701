"""`rigidcat sentences`."""

from collections.abc import Iterable, Iterator

import click

from rigidcat import treebank
from rigidcat.cli.common import output_option, write
from rigidcat.cli.overwriting import spare_inputs, unless_nothing
from rigidcat.cli.trees import (
    dialect_option,
    input_files,
    keep_functions_option,
    reads_trees,
    report_cleaning,
)


@click.command()
@click.argument("files", nargs=-1)
@click.option("--tagged", is_flag=True, help="Print word/TAG, for `rigidcat parse --tagged`.")
@keep_functions_option
@dialect_option
@output_option
@reads_trees
def sentences(
    trees: "treebank.Treebank",
    tagged: bool,
    keep_functions: bool,
    dialect: "treebank.Dialect | None",
    output: str | None,
) -> None:
    """Print the words of each tree in FILES on a line, without empty elements and metadata.

    Files whose names end in .conllu are read as CoNLL-U.
    """
    files = input_files()
    spare_inputs(output, *files)
    found: Iterable[Iterable[str]]
    if files and all(name.removesuffix(".gz").endswith(".conllu") for name in files):
        found = _conllu_sentences(files, tagged)
    else:
        dialect, trees = treebank.with_dialect(trees, dialect, keep_functions)
        found = treebank.sentences(trees, tagged=tagged, dialect=dialect, report=report_cleaning)
    write(unless_nothing((f"{' '.join(words)}\n" for words in found), output), output)


def _conllu_sentences(files: Iterable[str], tagged: bool) -> Iterator[list[str]]:
    from rigidcat.treebank.dependencies import unbroken

    encoding = click.get_current_context().params["encoding"]
    for file in files:
        for tree in treebank.read_conllu(file, encoding=encoding):
            words = list(map(unbroken, tree.words))
            yield list(map("/".join, zip(words, tree.tags, strict=True))) if tagged else words
