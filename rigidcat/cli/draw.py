"""`rigidcat draw`."""

import itertools
import os
import re
import sys
from collections.abc import Iterable

import click

from rigidcat import categorial, pcfg, treebank, twoletter
from rigidcat.cli.common import encoding_option, output_option, source, write
from rigidcat.cli.overwriting import spare_inputs
from rigidcat.cli.saved import conjecture_of, not_a_grammar, parse_saved
from rigidcat.cli.trees import escapes_option
from rigidcat.draw.formats import Analysis, Format, format_of, pictures
from rigidcat.errors import InvalidValueError, quoted
from rigidcat.text.reading import name_of, named_text, read_text

# The first line that is not a remark opens a bracket, and is not an entry for the word "(".
_BRACKETED = re.compile(r"(?:\s*#.*\n)*\s*\((?!\S*[ \t]*:[^:\n]*\n(?!\s))\s*([<>]\s)?")


@click.command()
@click.argument("file", metavar="[FILE | RULES]", required=False)
@click.argument("lexicon", required=False)
@click.option("-s", "--sentence", help="Draw this sentence's best tree or first derivation.")
@click.option("--chart", is_flag=True, help="Draw the sentence's CKY chart instead.")
@click.option("-n", "--number", type=click.IntRange(1, 10**12), help="Draw only the Nth of many.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["svg", "dot", "latex", "text"]),
    help="[default: by the suffix of -o; text for trees on a terminal; else svg]",
)
@output_option
@encoding_option
@escapes_option
def draw(
    file: str | None,
    lexicon: str | None,
    sentence: str | None,
    chart: bool,
    number: int | None,
    form: Format | None,
    output: str | None,
    encoding: str,
    escapes: bool,
) -> None:
    """Draw what FILE or standard input holds.

    That is trees, structures, a categorial grammar, or any value saved as JSON.
    """
    if chart and sentence is None:
        raise click.UsageError("--chart needs --sentence")
    spare_inputs(output, file, lexicon)
    name, values = name_of(source(file)), _read(file, lexicon, encoding, escapes)
    if sentence is not None:
        grammar = conjecture_of(next(iter(values), None), name)
        values = itertools.islice(_analyses(grammar, name, sentence, chart, number), number or 1)
    rest = itertools.islice(values, number - 1, number) if number else iter(values)
    if (first := next(rest, None)) is None:
        which = f" number {number}" if number else ""
        raise InvalidValueError(f"{name}: there is nothing{which} to draw")
    if form is None and output not in (None, "-"):
        form = format_of(str(output))
    form = form or ("text" if sys.stdout.isatty() and isinstance(first, Analysis) else "svg")
    write(pictures(itertools.chain([first], rest), form), output)


def _read(file: str | None, lexicon: str | None, encoding: str, escapes: bool) -> Iterable[object]:
    if lexicon is not None:
        return [pcfg.read_grammar(source(file), lexicon, encoding=encoding)]
    if file and os.path.isdir(file):
        return treebank.read(file, encoding=encoding, escapes=escapes)
    name, text = name_of(source(file)), read_text(source(file), encoding)
    if not (found := _BRACKETED.match(text)):
        return [parse_saved(text, name)] if text.strip() else []
    if found[1]:
        return categorial.read_structures(named_text(text, name))
    return treebank.read(named_text(text, name), escapes=escapes)


def _analyses(
    grammar: object, name: str, sentence: str, chart: bool, number: int | None
) -> Iterable[object]:
    if isinstance(grammar, twoletter.Language | twoletter.FiniteLanguage):
        grammar = next(grammar.grammars())
    if isinstance(grammar, categorial.Grammar):
        if chart:
            parser = pcfg.Parser(pcfg.from_categorial(grammar))
            return [parser.chart(grammar.words(sentence))]
        if not categorial.recognises(grammar, sentence):
            raise InvalidValueError(f"the grammar has no derivation of {quoted(sentence)}")
        return categorial.derivations(grammar, sentence)
    if not isinstance(grammar, pcfg.Grammar | pcfg.Model):
        raise not_a_grammar(grammar, name)
    if chart:
        return [pcfg.Parser(grammar).chart(sentence)]
    parses = pcfg.Parser(grammar).kbest(sentence, number or 1)
    if isinstance(parses[0], pcfg.NoParse):
        raise InvalidValueError(parses[0].message)
    return parses
