"""`rigidcat check`."""

import sys
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import attrs
import click

from rigidcat import categorial, extraction, pcfg, twoletter
from rigidcat.categorial import Grammar, Notation
from rigidcat.categorial.inspection.rejection import gives
from rigidcat.categorial.reading import notation_of
from rigidcat.cli.commands.learn import remark_on_omissions
from rigidcat.cli.common import encoding_option, remark, source, write
from rigidcat.cli.saved import conjecture_of, not_a_grammar, parse_saved, read_saved
from rigidcat.errors import InputError, InvalidValueError, LimitError, Place, quoted, shortened
from rigidcat.text.reading import Source, fields, name_of, read_lines
from rigidcat.unification import learners
from rigidcat.unification.learners import Form

SOME_REJECTED = 1
_REASONS_UNASKED = 10
_LONGEST_SHOWN = 200


class _Judge(NamedTuple):
    """Two functions of an example. The reason takes longer, so it is asked only to be shown."""

    accepts: Callable[[Any], object]
    reason: Callable[[Any], str | None]


class _Verdict(NamedTuple):
    text: str
    example: object
    is_accepted: bool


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
@click.option("--goal", metavar="TYPE", help="The type of a sentence.  [default: its own]")
@click.option("--why", is_flag=True, help="Print the reason for each no as a third column.")
@encoding_option
def check(
    grammar: str, file: str | None, form: Form, goal: str | None, why: bool, encoding: str
) -> None:
    """Print yes or no for each sentence in FILE, or on standard input.

    GRAMMAR is a file of `word: type` lines or of rules, or a saved grammar, language or
    hypothesis. The first ten noes are explained on standard error. The exit status is 1 if any
    answer is no.
    """
    judge, noes = _judge(grammar, form, goal, encoding), 0
    for text, example, is_accepted in _verdicts(judge, source(file), form, encoding):
        if is_accepted:
            write([f"yes\t{text}\n"])
            continue
        noes += 1
        write([f"no\t{text}\t{judge.reason(example)}\n" if why else f"no\t{text}\n"])
        if not why and noes <= _REASONS_UNASKED:
            remark(f"{quoted(text)}: {judge.reason(example)}")
    if not why and noes > _REASONS_UNASKED:
        remark(f"for the reasons of the other {noes - _REASONS_UNASKED:,}, add --why")
    sys.exit(SOME_REJECTED if noes else 0)


def _judge(path: str, form: Form, goal: str | None, encoding: str) -> _Judge:
    text = read_saved(path, encoding)
    found = conjecture_of(parse_saved(text, path), path)
    if isinstance(found, Grammar):
        return _categorial_judge(found, form, goal, notation_of(text))
    if isinstance(found, twoletter.Language | twoletter.FiniteLanguage):
        if form == "sentences" and goal is None:
            return _language_judge(found)
        return _categorial_judge(next(found.grammars()), form, goal)
    if isinstance(found, extraction.Model):
        return _categorial_judge(found.lexicon(), form, goal)
    if isinstance(found, extraction.Lexicon):
        return _categorial_judge(found.grammar(), form, goal)
    if not isinstance(found, pcfg.Grammar):
        raise not_a_grammar(found, path)
    if form != "sentences" or goal is not None:
        raise click.UsageError("--from and --goal go with a categorial grammar")
    return _context_free_judge(found)


def _categorial_judge(
    grammar: Grammar, form: Form, goal: str | None, notation: Notation = "paper"
) -> _Judge:
    """The goal is read, and types are shown, in the notation of the grammar's file."""
    if goal is not None:
        grammar = attrs.evolve(grammar, goal=categorial.parse_type(goal, notation))
    if not gives(grammar, grammar.goal):
        missing = categorial.format_type(grammar.goal, notation)
        remark(
            f"no word gives the type {missing}; a line such as `%goal S` names the type of "
            r"sentences, and `%notation steedman` starts a lexicon that is written like S\NP"
        )
    accepts = categorial.recognises if form == "sentences" else categorial.derive
    return _Judge(
        partial(accepts, grammar), partial(categorial.why_not, grammar, notation=notation)
    )


def _language_judge(language: "twoletter.Language | twoletter.FiniteLanguage") -> _Judge:
    def accepts(line: str) -> bool:
        # A space may be one of the two letters; and a letter with an accent is typed in two ways.
        letters = "".join(fields(line))
        spellings = line, letters, unicodedata.normalize("NFC", letters)
        return any(each in language for each in spellings)

    def reason(_line: str) -> str:
        return f"it is not in the language {shortened(str(language), _LONGEST_SHOWN)}"

    return _Judge(accepts, reason)


def _context_free_judge(grammar: "pcfg.Grammar") -> _Judge:
    from rigidcat.cli.weighted import remark_on_undefined  # Only a PCFG needs NumPy.

    remark_on_undefined(grammar)
    parser = pcfg.Parser(grammar)

    def reason(line: str) -> str | None:
        result = parser.parse(line)
        if not isinstance(result, pcfg.NoParse):
            return None
        if result.reason in ("too long", "out of memory"):  # That is no answer.
            raise InvalidValueError(result.message)
        return result.message

    return _Judge(lambda line: reason(line) is None, reason)


def _verdicts(judge: _Judge, file: Source, form: Form, encoding: str) -> Iterator[_Verdict]:
    if form != "sentences":
        structures = learners.read_structures(file, form, encoding)
        remark_on_omissions(structures)
        yield from (_Verdict(str(each), each, bool(judge.accepts(each))) for each in structures)
        return
    for number, line in enumerate(read_lines(file, encoding), 1):
        words = fields(line)
        try:
            if words:
                yield _Verdict(" ".join(words), line, bool(judge.accepts(line)))
        except (LimitError, InvalidValueError) as error:
            raise InputError(str(error), Place(name_of(file), number)) from None
