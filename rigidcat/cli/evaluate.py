"""`rigidcat eval`."""

import attrs
import click

from rigidcat import treebank
from rigidcat.cli.common import encoding_option, remark, source, write
from rigidcat.cli.trees import escapes_option
from rigidcat.errors import InputError
from rigidcat.text.reading import name_of


@click.command("eval")
@click.argument("gold")
@click.argument("parsed", default="-")
@click.option("-p", "--param", metavar="FILE", help="Score as EVALB does with this parameter file.")
@click.option(
    "--max-words", type=click.IntRange(1), metavar="N", help="Score only sentences this short."
)
@encoding_option
@escapes_option
@click.option("--parsed-escapes", is_flag=True, help="Like --escapes, for PARSED.")
def evaluate(
    gold: str,
    parsed: str,
    param: str | None,
    max_words: int | None,
    encoding: str,
    escapes: bool,
    parsed_escapes: bool,
) -> None:
    """Score the trees in PARSED, or on standard input, against those in GOLD.

    Roots, empty elements, function tags and punctuation are ignored. A failed parse counts as
    wrong. --encoding and --escapes describe GOLD; PARSED is as `rigidcat parse` writes it.
    """
    if param is None:
        wanted = treebank.read(source(gold), encoding=encoding, escapes=escapes)
        found = treebank.read(source(parsed), escapes=parsed_escapes)
        try:
            scores = treebank.evaluate(wanted, found, max_words=max_words)
        except InputError as error:
            is_parsed = error.place.source == name_of(source(parsed)) and (
                escapes or gold != parsed
            )
            option = "(--parsed-escapes)" if is_parsed else "(--escapes)"
            raise attrs.evolve(
                error, problem=error.problem.replace("(--escapes)", option)
            ) from None
        write([f"{scores}\n"])
    elif max_words or escapes or parsed_escapes:
        raise click.UsageError("--max-words and escapes do not go with a parameter file")
    else:
        parameters = treebank.read_parameters(param)
        scores, short = treebank.evalb(source(gold), source(parsed), parameters, encoding=encoding)
        write([f"-- All --\n{scores}\n\n-- len<={parameters.cutoff_len} --\n{short}\n"])
    fate = "left out" if param else "counted as wrong"
    for numbers, what in (
        (scores.failed, "no parse"),
        (scores.mismatched, "other words than gold"),
    ):
        if numbers:
            listed = ", ".join(map(str, numbers[:10])) + ", …" * (len(numbers) > 10)
            remark(f"sentences with {what}, {fate}: {listed}")
