"""`rigidcat outside`."""

import click

from rigidcat import pcfg
from rigidcat.cli.common import write
from rigidcat.cli.weighted import read_course_grammar, start_option
from rigidcat.pcfg.grammar import format_weight


@click.command()
@click.argument("rules")
@click.argument("lexicon")
@click.argument("name", metavar="[GRAMMAR]", required=False)
@start_option
def outside(rules: str, lexicon: str, name: str | None, start: str | None) -> None:
    """Write the best outside weight of each nonterminal to GRAMMAR.outside, or print them."""
    weights = pcfg.outside_weights(read_course_grammar(rules, lexicon, start))
    lines = (f"{symbol} {format_weight(weight)}\n" for symbol, weight in sorted(weights.items()))
    write(["".join(lines)], name and f"{name}.outside")
