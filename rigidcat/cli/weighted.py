"""PCFGs and models from files, and their start symbols."""

import attrs
import click

from rigidcat import pcfg
from rigidcat.cli.common import remark
from rigidcat.errors import InputError, printable
from rigidcat.text.reading import is_document

start_option = click.option(
    "-i", "--initial-nonterminal", "start", metavar="N", help="The start symbol.  [default: ROOT]"
)


def read_course_grammar(rules: str, lexicon: str, start: str | None) -> pcfg.Grammar:
    """The files RULES and LEXICON, which start at `ROOT` by default, whatever rules they hold."""
    try:
        return _checked(pcfg.read_grammar(rules, lexicon, start or "ROOT"))
    except InputError as error:
        if error.place.source != rules or not is_document(error.excerpt):
            raise
    raise click.UsageError(
        printable(f"{rules} is JSON, not RULES; `parse` reads sentences with < {lexicon}")
    )


def starting_at(saved: object, start: str | None) -> object:
    """A saved value with the start symbol of `-i`, if that was given."""
    if start is None:
        return saved
    if not isinstance(saved, pcfg.Grammar):
        raise click.UsageError("-i goes with a PCFG; this has a start symbol of its own")
    return _checked(attrs.evolve(saved, start=start))


def _checked(grammar: pcfg.Grammar) -> pcfg.Grammar:
    if grammar._weights and all(rule.lhs != grammar.start for rule in grammar._weights):
        remark(f"the grammar has no rule for {grammar.start}; name its start symbol with -i")
    return grammar
