"""The one loader of weighted grammars and models, in any of their formats."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

import attrs
import click

from rigidcat import categorial, pcfg, twoletter
from rigidcat.cli.common import remark
from rigidcat.cli.saved import conjecture_of, not_a_grammar, parse_saved, read_saved
from rigidcat.errors import InvalidValueError, printable
from rigidcat.pcfg.formats.notation import spell_some
from rigidcat.pcfg.formats.recognition import is_rules_file
from rigidcat.text.reading import is_document, named_text

start_option = click.option(
    "-i",
    "--initial-nonterminal",
    "start",
    metavar="N",
    help="The start symbol.  [default: the grammar's own; ROOT for RULES]",
)


class Loaded(NamedTuple):
    """What a command's arguments hold."""

    model: "pcfg.Grammar | pcfg.Parsable"
    rest: Sequence[str]  # The arguments after it.
    form: str | None  # That of its sentences, unless the user names another.


def load_first(paths: Sequence[str], start: str | None = None, encoding: str = "utf-8") -> Loaded:
    """The grammar or model that some arguments start with, and the arguments after it.

    It takes two of them if the first is the course's RULES. Each file is read once, as a pipe must.
    """
    found, rest = _read_first(paths, start, encoding, course_start="ROOT")
    if isinstance(found, pcfg.Grammar):
        remark_on_undefined(found)
    if isinstance(found, pcfg.Grammar | pcfg.Parsable):  # Naming the other kinds would load them.
        return Loaded(found, rest, None)
    found = _grammar_of(found, paths[0])
    spells = isinstance(found, categorial.Grammar) and found.spells
    return Loaded(_weighted(found, paths[0]), rest, "spelled" if spells else None)


def read_any(path: str, lexicon: str | None, start: str | None, encoding: str) -> object:
    """The value in GRAMMAR, or RULES and LEXICON, which start where `read_grammar` starts them."""
    found, rest = _read_first([path] if lexicon is None else [path, lexicon], start, encoding)
    if rest:
        raise click.UsageError(printable(f"{path} is a whole grammar, so it takes no LEXICON"))
    return found


def _read_first(
    paths: Sequence[str], start: str | None, encoding: str, course_start: str | None = None
) -> tuple[object, Sequence[str]]:
    """The value that some arguments start with, and the arguments after it.

    Args:
        paths: The arguments.
        start: The start symbol that the user asks for.
        encoding: That of text files. JSON is always UTF-8.
        course_start: The start symbol of RULES that name none, if it is fixed.
    """
    path, *rest = paths
    text = read_saved(path, encoding)
    if rest and _goes_with_lexicon(text, path, rest[0]):
        if start is None and not text.lstrip().startswith("%start"):
            start = course_start
        rules = named_text(text, path)
        return pcfg.read_grammar(rules, rest[0], start, encoding=encoding), rest[1:]
    return _starting_at(parse_saved(text, path), start), rest


def _goes_with_lexicon(text: str, path: str, next_path: str) -> bool:
    """RULES may be empty, or too damaged to be told by their text."""
    if is_document(text):
        return False
    return is_rules_file(text, path) or not text.strip() or next_path.endswith(".lexicon")


def _starting_at(saved: object, start: str | None) -> object:
    if start is None:
        return saved
    if not isinstance(saved, pcfg.Grammar):
        raise click.UsageError("-i goes with a PCFG; this has a start symbol of its own")
    return attrs.evolve(saved, start=start)


def remark_on_undefined(grammar: "pcfg.Grammar") -> None:
    """Name the symbols that have no rule, since no tree can use them."""
    undefined = grammar.undefined
    if grammar.start in undefined and grammar.items():
        remark(f"the grammar has no rule for {grammar.start}; name its start symbol with -i")
    if undefined - {grammar.start}:
        remark(f"no rule defines {spell_some(undefined - {grammar.start})}")


def _grammar_of(found: object, path: str) -> object:
    """A grammar for a hypothesis or a language, and any other value as it is."""
    if isinstance(found, pcfg.Grammar | pcfg.Parsable | pcfg.Counts):
        return found
    found = conjecture_of(found, path)
    if isinstance(found, twoletter.Language | twoletter.FiniteLanguage):
        return next(found.grammars())
    return found


def _weighted(found: object, path: str) -> "pcfg.Grammar | pcfg.Parsable":
    """What `_grammar_of` gave, with weights. A categorial grammar gets even ones."""
    if isinstance(found, pcfg.Grammar | pcfg.Parsable):
        return found
    if isinstance(found, pcfg.Counts):
        return pcfg.normalize(found)
    if isinstance(found, categorial.Grammar):
        if not found.lexicon:
            raise InvalidValueError(f"{path} holds no rules")
        return pcfg.from_categorial(found)
    raise not_a_grammar(found, path)


@runtime_checkable
class _Exportable(Protocol):
    def grammar(self) -> object: ...


def as_grammar(found: object, path: str) -> "pcfg.Grammar":
    """A value from the file `path` as a plain PCFG. A model gives its `grammar()`."""
    weighted = _weighted(_grammar_of(found, path), path)
    grammar = weighted.grammar() if isinstance(weighted, _Exportable) else weighted
    if not isinstance(grammar, pcfg.Grammar):
        raise not_a_grammar(found, path)
    return grammar
