"""`rigidcat train`."""

import click

import rigidcat
from rigidcat import pcfg, treebank
from rigidcat.cli.common import jobs_option, remark, workers, write
from rigidcat.cli.overwriting import json_option
from rigidcat.cli.trees import markovisation_options, reads_trees


@click.command()
@click.argument("files", nargs=-1)
@json_option("-o", "--output", help="Write to FILE instead of standard output.")
@markovisation_options(horizontal=None, vertical=None)
@click.option("--marks/--no-marks", default=None, help="Mark tags and phrases with their context.")
@jobs_option
@reads_trees
def train(
    trees: treebank.Treebank,
    output: str | None,
    horizontal: int | None,
    vertical: int | None,
    marks: bool | None,
    jobs: int,
) -> None:
    """Train a model for `rigidcat parse` on the raw trees in FILES, which may be folders.

    The larger the treebank, the more context -h, -v and --marks give by default.
    """
    with workers(jobs) as pool:
        model = pcfg.train(
            trees, horizontal=horizontal, vertical=vertical, marks=marks, executor=pool
        )
    write([rigidcat.to_json(model), "\n"], output)
    remark(f"learned {len(model.counts.rules):,} rules from {model.counts.trees:,} trees")
