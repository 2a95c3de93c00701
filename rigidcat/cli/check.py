"""`rigidcat check`."""

import sys
from collections.abc import Iterator

import click

from rigidcat import categorial, twoletter
from rigidcat.cli.common import encoding_option, source, write
from rigidcat.cli.learn import read_structures
from rigidcat.cli.saved import conjecture_of, load, not_a_grammar
from rigidcat.errors import InputError, LimitError, Place
from rigidcat.text.reading import Source, fields, name_of, read_lines

SOME_REJECTED = 1


@click.command()
@click.argument("grammar")
@click.argument("file", required=False)
@click.option(
    "--from",
    "form",
    type=click.Choice(["sentences", "structures", "conllu"]),
    default="sentences",
    show_default=True,
    help="What FILE holds.",
)
@encoding_option
def check(grammar: str, file: str | None, form: str, encoding: str) -> None:
    """Print yes or no for each sentence in FILE, or on standard input.

    GRAMMAR is a file of `word: type` lines, or a saved grammar, language or hypothesis. The exit
    status is 1 if any answer is no.
    """
    judge = conjecture_of(load(grammar), grammar)
    if not isinstance(judge, categorial.Grammar | twoletter.Language | twoletter.FiniteLanguage):
        raise not_a_grammar(judge, grammar)
    if form == "sentences":
        verdicts = _sentences(judge, source(file), encoding)
    else:
        lexicon = judge if isinstance(judge, categorial.Grammar) else next(judge.grammars())
        structures = read_structures(source(file), form, encoding)
        verdicts = ((bool(categorial.derive(lexicon, each)), str(each)) for each in structures)
    all_accepted = True
    for accepted, text in verdicts:
        write([f"{'yes' if accepted else 'no'}\t{text}\n"])
        all_accepted &= accepted
    sys.exit(0 if all_accepted else SOME_REJECTED)


def _sentences(
    judge: categorial.Grammar | twoletter.Language | twoletter.FiniteLanguage,
    file: Source,
    encoding: str,
) -> Iterator[tuple[bool, str]]:
    for number, line in enumerate(read_lines(file, encoding), 1):
        if not (words := fields(line)):
            continue
        if not isinstance(judge, categorial.Grammar):
            yield line in judge or "".join(words) in judge, " ".join(words)
            continue
        try:
            yield categorial.recognises(judge, line), " ".join(words)
        except LimitError as error:
            raise InputError(str(error), Place(name_of(file), number)) from None
