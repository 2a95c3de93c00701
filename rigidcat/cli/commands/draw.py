"""`rigidcat draw`."""

import itertools
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import click

from rigidcat import categorial, extraction, pcfg, treebank, twoletter
from rigidcat.categorial import Notation
from rigidcat.categorial.reading import notation_of
from rigidcat.cli.common import encoding_option, output_option, remark, source, write
from rigidcat.cli.overwriting import spare_inputs
from rigidcat.cli.saved import conjecture_of, not_a_grammar, parse_saved, read_saved
from rigidcat.cli.trees import escapes_option
from rigidcat.draw.formats import Analysis, Format, format_of, pictures
from rigidcat.errors import InvalidValueError, quoted
from rigidcat.extraction import recognition
from rigidcat.text.brackets import COMMENT_MARKS
from rigidcat.text.reading import fields, name_of, named_text, read_text

_COMMENT_MARK = "|".join(map(re.escape, COMMENT_MARKS))
_BRACKETED = re.compile(
    rf"""
    (?:\s*(?:{_COMMENT_MARK}).*\n)*\s* # After any remarks,
    \(                                 # a bracket opens,
    (?!\S*[ \t]*:[^:\n]*\n(?!\s))      # and not as a word in a lexicon, as in "(: t/x".
    """,
    re.VERBOSE,
)

_VIEWS: dict[str, Callable[[pcfg.Parser, list[str]], object]] = {
    "chart": lambda parser, words: parser.chart(words),
    "inside": lambda parser, words: parser.forest(words).inside_chart(),
    "outside": lambda parser, words: parser.forest(words).outside_chart(),
    "posteriors": lambda parser, words: parser.forest(words).posteriors(),
    "surprisal": lambda parser, words: parser.reading(words),
}


@click.command()
@click.argument("file", metavar="[FILE | RULES]", required=False)
@click.argument("lexicon", required=False)
@click.option("-s", "--sentence", help="Draw this sentence's best tree or first derivation.")
@click.option("--chart", is_flag=True, help="Draw its CKY chart, of best weights, instead.")
@click.option("--inside", is_flag=True, help="Draw its chart of inside weights instead.")
@click.option("--outside", is_flag=True, help="Draw its chart of outside weights instead.")
@click.option("--posteriors", is_flag=True, help="Draw how likely each phrase is instead.")
@click.option("--surprisal", is_flag=True, help="Draw how surprising each word is instead.")
@click.option("-n", "--number", type=click.IntRange(1, 10**12), help="Draw only the Nth of many.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["svg", "dot", "latex", "text"]),
    help="[default: by the suffix of -o; text for trees on a terminal; else svg]",
)
@click.option(
    "--notation",
    type=click.Choice(["paper", "steedman"]),
    help=r"Write a verb phrase as np\t, or as t\np.  [default: as a grammar file does; else paper]",
)
@output_option
@encoding_option
@escapes_option
def draw(
    file: str | None,
    lexicon: str | None,
    sentence: str | None,
    number: int | None,
    form: Format | None,
    notation: Notation | None,
    output: str | None,
    encoding: str,
    escapes: bool,
    **is_chosen: bool,
) -> None:
    """Draw what FILE or standard input holds.

    That is trees, structures, CoNLL-U, derivations in AUTO, a grammar, or any value saved as JSON.
    """
    views = [view for view in _VIEWS if is_chosen[view]]
    if views and sentence is None:
        raise click.UsageError(f"--{views[0]} needs --sentence")
    spare_inputs(output, file, lexicon)
    name = name_of(source(file))
    contents = _read(file, lexicon, encoding, escapes, number)
    values, notation = iter(contents.values), notation or contents.notation
    if sentence is not None:
        grammar = _grammar_in(values, name)
        if views:
            values = _views_of(grammar, sentence, views, notation)
        else:
            values = itertools.islice(
                _analyses(grammar, sentence, number or 1, notation), number or 1
            )
    if number is not None:
        values = itertools.islice(values, number - 1, number)
    first = next(values, None)
    if first is None:
        which = f" number {number}" if number else ""
        raise InvalidValueError(f"{name}: there is nothing{which} to draw")
    form = form or _usual_format(first, output)
    write(pictures(itertools.chain([first], values), form, notation), output)


def _usual_format(value: object, output: str | None) -> Format:
    if output is not None and output != "-":
        return format_of(output)
    return "text" if sys.stdout.isatty() and isinstance(value, Analysis) else "svg"


class _Contents(NamedTuple):
    """The values in a file, and how it writes types."""

    values: Iterable[object]
    notation: Notation = "paper"


def _read(
    file: str | None, lexicon: str | None, encoding: str, escapes: bool, enough: int | None
) -> _Contents:
    """The values in a file: all, or at least the first `enough`."""
    if lexicon is not None:
        return _Contents([pcfg.read_grammar(source(file), lexicon, encoding=encoding)])
    if file and os.path.isdir(file):
        return _Contents(treebank.read(file, encoding=encoding, escapes=escapes))
    if file is None or file == "-":
        text = read_text(source(file), encoding)
    else:
        text = read_saved(file, encoding)
    return _Contents(_values_in(text, name_of(source(file)), escapes, enough), notation_of(text))


def _values_in(text: str, name: str, escapes: bool, enough: int | None) -> Iterable[object]:
    """The text tells its format."""
    if not text.strip():
        return []
    form = recognition.format_of(text)
    if form == "structures":
        return categorial.read_structures(named_text(text, name))
    if form == "conllu" and enough is not None:
        first_trees = itertools.islice(treebank.read_conllu(named_text(text, name)), enough)
        text = "".join(map(treebank.format_conllu, first_trees))
    if form != "brackets":
        corpus = extraction.read(named_text(text, name))
        for each in corpus.remarks:
            remark(each)
        return corpus
    if _BRACKETED.match(text):
        return treebank.read(named_text(text, name), escapes=escapes)
    return [parse_saved(text, name)]


_AnyGrammar = categorial.Grammar | pcfg.Grammar | pcfg.Parsable


def _grammar_in(values: Iterator[object], name: str) -> _AnyGrammar:
    first = next(values, None)
    if first is None:
        raise InvalidValueError(f"{name} is empty, so it holds no grammar")
    found = conjecture_of(first, name)
    if isinstance(found, twoletter.Language | twoletter.FiniteLanguage):
        return next(found.grammars())
    if isinstance(found, extraction.Lexicon):
        return found.grammar()
    if isinstance(found, pcfg.Counts):
        return pcfg.normalize(found)
    if isinstance(found, _AnyGrammar):
        return found
    raise not_a_grammar(found, name)


def _views_of(
    grammar: _AnyGrammar, sentence: str, views: list[str], notation: Notation
) -> Iterator[object]:
    if isinstance(grammar, categorial.Grammar):
        parser = pcfg.Parser(pcfg.from_categorial(grammar, notation=notation))
        words = list(grammar.words(sentence))
    elif isinstance(grammar, extraction.Model) and notation != "paper":
        raise click.UsageError(f"--{views[0]} of a model is always in the paper's notation")
    else:
        parser, words = pcfg.Parser(grammar), fields(sentence)
    return (_VIEWS[view](parser, words) for view in views)


def _analyses(
    grammar: _AnyGrammar, sentence: str, wanted: int, notation: Notation
) -> Iterable[object]:
    """A sentence's derivations, or at least the `wanted` best of its trees."""
    if isinstance(grammar, categorial.Grammar):
        reason = categorial.why_not(grammar, sentence, notation=notation)
        if reason is not None:
            raise InvalidValueError(f"there is no derivation of {quoted(sentence)}: {reason}")
        return categorial.derivations(grammar, sentence)
    parses = pcfg.Parser(grammar).kbest(sentence, wanted)
    if isinstance(parses[0], pcfg.NoParse):
        raise InvalidValueError(parses[0].message)
    if isinstance(grammar, extraction.Model):
        return [extraction.analysis_of(parse.tree) for parse in parses]
    return parses
