"""`rigidcat extract`."""

from collections.abc import Iterable

import click

import rigidcat
from rigidcat import categorial, extraction, treebank
from rigidcat.cli.categorial import corpus_in
from rigidcat.cli.common import encoding_option, output_option, remark, write
from rigidcat.cli.overwriting import spare_inputs
from rigidcat.cli.trees import dialect_option, escapes_option
from rigidcat.errors import InvalidValueError

_LEXICONS = ["types", "lexicon", "latex", "json"]
_DERIVATIONS = ["trees", "conllu", "auto"]


@click.command()
@click.argument("files", nargs=-1)
@click.option(
    "--to",
    "form",
    type=click.Choice([*_LEXICONS, *_DERIVATIONS]),
    default="types",
    show_default=True,
    help="What to print.",
)
@click.option(
    "--min-count",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="Leave out the types that occur fewer than N times.",
)
@click.option(
    "--notation",
    type=click.Choice(["paper", "steedman"]),
    default="paper",
    show_default=True,
    help=r"Write a verb phrase as np\t, or as t\np.",
)
@click.option("--scheme", metavar="FILE", help="A saved extraction.Scheme.")
@output_option
@encoding_option
@escapes_option
@dialect_option
def extract(
    files: tuple[str, ...],
    form: str,
    min_count: int,
    notation: categorial.Notation,
    scheme: str | None,
    output: str | None,
    encoding: str,
    escapes: bool,
    dialect: "treebank.Dialect | str | None",
) -> None:
    """Read categorial types off the CoNLL-U, AUTO or bracketed trees in FILES.

    It prints a table of the types; the counted lexicon, as a grammar file, LaTeX or JSON; or each
    sentence's derivation, as a tree, CoNLL-U or AUTO.
    """
    if form in _DERIVATIONS and min_count > 1:
        raise click.UsageError(f"--min-count does not go with --to {form}")
    if form in ("json", "trees", "conllu") and notation != "paper":
        raise click.UsageError(f"--to {form} is always in the paper's notation")
    spare_inputs(output, *files, scheme, writes_trees=form in _DERIVATIONS)
    corpus = corpus_in(files, scheme, encoding=encoding, escapes=escapes, dialect=dialect)
    if not corpus:
        raise InvalidValueError("there are no sentences to extract types from")
    if form in _DERIVATIONS:
        write(_derivations(corpus, form), output)
        return
    lexicon = extraction.learn(corpus)
    shown = lexicon.frequent(min_count)
    write([_lexicon(shown, form, notation), "\n"], output)
    which = f", of which {len(shown.types()):,} are shown" if min_count > 1 else ""
    remark(f"{len(corpus):,} sentences have {len(lexicon.types()):,} types{which}")


def _lexicon(lexicon: extraction.Lexicon, form: str, notation: categorial.Notation) -> str:
    match form:
        case "types":
            return str(lexicon.table(notation))
        case "lexicon":
            return lexicon.text(notation)
        case "latex":
            return rigidcat.draw.lexicon_latex(lexicon, notation).rstrip("\n")
    return rigidcat.to_json(lexicon)


def _derivations(corpus: extraction.Corpus, form: str) -> Iterable[str]:
    match form:
        case "trees":
            return (f"{analysis}\n" for analysis in corpus)
        case "conllu":
            return (treebank.format_conllu(analysis.dependencies()) for analysis in corpus)
    return (extraction.format_auto(each, str(number)) for number, each in enumerate(corpus, 1))
