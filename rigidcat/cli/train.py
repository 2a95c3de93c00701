"""`rigidcat train`."""

import click

import rigidcat
from rigidcat import pcfg, treebank
from rigidcat.cli.common import jobs_option, output_option, remark, workers, write
from rigidcat.cli.trees import markovisation_options, reads_trees

_DEFAULTS = pcfg.Settings()


@click.command()
@click.argument("files", nargs=-1)
@output_option
@markovisation_options(_DEFAULTS.horizontal, _DEFAULTS.vertical)
@click.option(
    "--functions/--no-functions", default=True, help="Learn function tags as hidden marks."
)
@click.option("--marks/--no-marks", default=True, help="Mark tags and phrases with their context.")
@jobs_option
@reads_trees
def train(
    trees: treebank.Treebank,
    output: str | None,
    horizontal: int,
    vertical: int,
    functions: bool,
    marks: bool,
    jobs: int,
) -> None:
    """Train a model for `rigidcat parse` on the raw trees in FILES, which may be folders."""
    settings = pcfg.Settings(horizontal, vertical, functions, marks)
    with workers(jobs) as executor:
        model = pcfg.train(trees, settings, executor=executor)
    write([rigidcat.to_json(model), "\n"], output)
    remark(f"learned {len(model.counts.rules):,} rules from {model.counts.trees:,} trees")
