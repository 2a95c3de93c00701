"""`rigidcat induce`."""

import os

import click

import rigidcat
from rigidcat import pcfg, treebank
from rigidcat.cli.common import jobs_option, remark, workers, write
from rigidcat.cli.overwriting import json_option
from rigidcat.cli.trees import reads_trees


@click.command()
@click.argument("name", metavar="[GRAMMAR]", required=False)
@click.option(
    "-f", "--file", "files", multiple=True, metavar="PATH", help="Read this file or folder."
)
@click.option("--clean", is_flag=True, help="Drop empty elements, metadata and function tags.")
@json_option("--json", "json_file", help="Save the grammar as JSON.")
@jobs_option
@reads_trees
def induce(
    trees: treebank.Treebank, name: str | None, clean: bool, json_file: str | None, jobs: int
) -> None:
    """Read a PCFG off the trees on standard input.

    Writes GRAMMAR.rules, GRAMMAR.lexicon and GRAMMAR.words, or without a name, prints them.
    """
    with workers(jobs) as executor:
        counts = pcfg.learn(treebank.clean(trees) if clean else trees, executor=executor)
    if not counts.roots and name and os.path.isfile(name):
        raise click.UsageError(f"GRAMMAR names the output. To read trees from it, use -f {name}")
    if len(counts.roots) > 1:
        remark(
            f"the trees have {len(counts.roots)} different root labels, so ROOT is put above them"
        )
    grammar = pcfg.normalize(counts)
    if json_file:
        rigidcat.save(grammar, json_file)
    if name:
        pcfg.write_grammar(grammar, name)
    elif not json_file:
        write(pcfg.format_grammar(grammar))
