"""Grammars as textbooks and NLTK write them: `S -> NP VP [0.7] | 'yes' [0.3]`."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import attrs

from rigidcat._runtime.collector import collector_paused
from rigidcat.errors import InputError, InvalidValueError, Place, quoted
from rigidcat.pcfg.formats.notation import (
    ARROW,
    EMPTY,
    SYMBOL,
    WORD,
    read_symbol,
    read_weight,
    read_word,
    spell_word,
)
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.rules import Child, Rule, rules_at
from rigidcat.text.reading import Source, name_of, named_text, read_lines

_TOKEN = re.compile(
    rf"""\s*+(?:
        (?P<comment>\#.*)
      | (?P<arrow>{ARROW})
      | (?P<bar>\|)
      | (?P<weight>\[[^\]]*\])
      | (?P<word>{WORD})
      | (?P<continued>\\\s*$)
      | (?P<symbol>{SYMBOL})
      | (?P<directive>%\s*\w*)
      | (?P<stray>.)
    )""",
    re.VERBOSE,
)
_MISTYPED_WEIGHT = re.compile(r"[01]?\.\d+|[({<](?:[01]?\.\d+|1|\d+/\d+)[)}>]")
_OTHER_EMPTIES = frozenset(["ϵ", "ɛ", "𝜀", "𝜖", "λ", "Λ", "eps", "epsilon", "lambda"])


def parse_grammar(text: str) -> Grammar:
    """A grammar from its text.

    A line is a symbol, `->`, and right sides with `|` between them. Words are in quotes. A right
    side may be empty, or `ε`, and may end in a weight such as `[0.25]` or `[1/4]`. Those without
    a weight share equally what the other rules of their symbol leave of 1. A comment starts with
    `#`. The start symbol is the first left side, unless a line such as `%start S` names another.

    A text with no quotes and no `%start` may leave its words bare, as in `Det -> the | a`. They are
    the symbols that have no rule, of which at least one must not start with a capital. The same
    must hold of those that stand beside a nonterminal, or else they are just undefined.

    Raises:
        InputError: The text is not a grammar. The error has the line and the column.

    Examples:
        >>> grammar = parse_grammar('''
        ...     S -> 'a' S 'b' [0.25] | ε   # as many of one as of the other
        ... ''')
        >>> print(grammar)
        S -> ε [0.75]
        S -> 'a' S 'b' [0.25]
    """
    if not isinstance(text, str):
        raise InvalidValueError("expected the text of a grammar; `read_grammar` reads a file")
    return read_textbook(named_text(text, "<text>"))


@collector_paused()
def read_textbook(source: Source, encoding: str = "utf-8") -> Grammar:
    """`parse_grammar` of a file or a stream."""
    lines = list(read_lines(source, encoding))
    try:
        statements = list(_statements(lines))
        _refuse_mistyped_weights(statements)
        return _grammar(_with_bare_words(statements))
    except _SyntaxError as error:
        token = error.token
        place = Place(name_of(source), token.line, token.column)
        raise InputError(
            error.problem, place, "".join(lines[token.line - 1 : token.line])
        ) from None


class _Token(NamedTuple):
    kind: str  # The name of a group in `_TOKEN`.
    text: str
    line: int
    column: int


@attrs.define(auto_exc=True, slots=False)
class _SyntaxError(Exception):
    problem: str
    token: _Token


@attrs.frozen
class _Alternative:
    """One right side: its rule, the rules for the words amid it, and the token before it."""

    rule: Rule
    word_rules: Sequence[Rule]
    weight: float | None
    opener: _Token


def _tokens(line: str, number: int) -> Iterator[_Token]:
    for found in _TOKEN.finditer(line.rstrip()):
        kind = str(found.lastgroup)
        token = _Token(kind, found[kind], number, found.start(kind) + 1)
        if kind == "stray":
            raise _SyntaxError(f"this {token.text} is never closed", token)
        if kind != "comment":
            yield token


def _statements(lines: Iterable[str]) -> Iterator[list[_Token]]:
    """The tokens of each rule. One goes on after a backslash, and on lines that open with a bar."""
    statement: list[_Token] = []
    for number, line in enumerate(lines, 1):
        tokens = list(_tokens(line, number))
        if line.strip() and not tokens:  # A comment.
            continue
        if statement and statement[-1].kind == "continued":
            statement.pop()
        elif statement and tokens and not _goes_on(statement, tokens):
            yield statement
            statement = []
        statement += tokens
    if statement and statement[-1].kind == "continued":
        statement.pop()
    if statement:
        yield statement


def _goes_on(statement: list[_Token], tokens: list[_Token]) -> bool:
    if tokens[0].kind == "bar":
        return True
    starts_anew = any(token.kind in ("arrow", "directive") for token in tokens)
    return statement[-1].kind == "bar" and not starts_anew


def _sides(statement: list[_Token]) -> list[list[_Token]]:
    """The right sides of a rule, each after the arrow or the bar that opens it."""
    sides: list[list[_Token]] = []
    for token in statement[1:]:
        if token.kind == "bar" or not sides:
            sides.append([])
        sides[-1].append(token)
    return sides


def _refuse_mistyped_weights(statements: list[list[_Token]]) -> None:
    """In `S -> NP VP (0.7)`, the number must not pass for a symbol or a word."""
    defined = {statement[0].text for statement in statements}
    for statement in statements:
        for _, *side in _sides(statement):
            is_number = len(side) > 1 and _MISTYPED_WEIGHT.fullmatch(side[-1].text)
            if is_number and side[-1].text not in defined:
                raise _SyntaxError("a weight goes in square brackets, as in [0.25]", side[-1])


def _bare_words(statements: list[list[_Token]]) -> set[str]:
    """The symbols of a grammar without quotes that are meant as words."""
    defined = {statement[0].text for statement in statements}
    alone, amid = set[str](), set[str]()  # Apart from nonterminals, and beside them.
    for statement in statements:
        for side in _sides(statement):
            symbols = [token for token in side if token.kind == "symbol"]
            names = {token.text for token in symbols} - {EMPTY}
            if names & defined:
                amid |= names - defined
            elif len(symbols) == 1 and names & _OTHER_EMPTIES:
                problem = f"for an empty side write {EMPTY}; for this word, put all words in quotes"
                raise _SyntaxError(problem, symbols[0])
            else:
                alone |= names
    if not all(name[0].isupper() for name in amid):
        return alone | amid
    return set() if all(name[0].isupper() for name in alone) else alone


def _with_bare_words(statements: list[list[_Token]]) -> list[list[_Token]]:
    """If a grammar leaves its words bare, its statements as if they were in quotes."""
    tokens = (token for statement in statements for token in statement)
    if any(token.kind in ("word", "directive") for token in tokens):
        return statements
    words = _bare_words(statements)

    def in_quotes(token: _Token) -> _Token:
        if token.kind == "symbol" and token.text in words:
            return token._replace(kind="word", text=spell_word(read_symbol(token.text)))
        return token

    return [list(map(in_quotes, statement)) for statement in statements]


def _grammar(statements: Iterable[list[_Token]]) -> Grammar:
    start = None
    by_lhs: dict[str, list[_Alternative]] = {}
    for statement in statements:
        if statement[0].kind == "directive":
            start = _start_symbol(statement)
        else:
            for alternative in _alternatives(statement):
                by_lhs.setdefault(alternative.rule.lhs, []).append(alternative)
    if start is None and not by_lhs:
        raise _SyntaxError("there is no rule, such as S -> NP VP", _Token("end", "", 1, 1))
    weights: dict[Rule, float] = {}
    for alternatives in by_lhs.values():
        for alternative in alternatives:
            for rule in alternative.word_rules:
                weights.setdefault(rule, 1.0)
        weights |= _weights(alternatives)
    return Grammar(start or next(iter(by_lhs)), weights)


def _start_symbol(statement: list[_Token]) -> str:
    directive, *rest = statement
    if directive.text[1:].strip() != "start" or [token.kind for token in rest] != ["symbol"]:
        raise _SyntaxError("expected %start and a symbol; a comment starts with #", directive)
    return read_symbol(rest[0].text)


def _alternatives(statement: list[_Token]) -> Iterator[_Alternative]:
    lhs, *rest = statement
    if lhs.kind != "symbol":
        raise _SyntaxError("expected a rule, which starts with a symbol: S -> NP VP", lhs)
    if not rest or rest[0].kind != "arrow":
        raise _SyntaxError(f"expected -> after {quoted(lhs.text)}", rest[0] if rest else lhs)
    for opener, *side in _sides(statement):
        yield _alternative(read_symbol(lhs.text), opener, side)


def _alternative(lhs: str, opener: _Token, side: list[_Token]) -> _Alternative:
    weight = None
    children: list[Child] = []
    for token in side:
        if token.kind == "weight" and weight is None:
            weight = _weight(token)
        elif token.kind == "symbol" and token.text != EMPTY:
            children.append((read_symbol(token.text), False))
        elif token.kind == "word" and read_word(token.text):
            children.append((read_word(token.text), True))
        elif token.kind not in ("symbol", "word"):
            raise _SyntaxError("expected a symbol or a word; is a | or a new line missing?", token)
    rule, *word_rules = rules_at(lhs, children)
    return _Alternative(rule, word_rules, weight, opener)


def _weight(token: _Token) -> float:
    numerator, slash, denominator = token.text[1:-1].partition("/")
    try:
        above = read_weight(numerator.strip())
        below = read_weight(denominator.strip()) if slash else 1.0
    except InvalidValueError as error:
        raise _SyntaxError(error.problem, token) from None
    if below == 0 or above / below == math.inf:
        raise _SyntaxError("this fraction is not a finite number", token)
    return above / below


def _weights(alternatives: list[_Alternative]) -> dict[Rule, float]:
    """The weights of one symbol's rules. A rule may be repeated only if it has no weight."""
    given: dict[Rule, float] = {}
    bare: dict[Rule, _Token] = {}
    for each in alternatives:
        if each.rule in given or (each.rule in bare and each.weight is not None):
            raise _SyntaxError(f"the rule {each.rule} stands twice", each.opener)
        if each.weight is None:
            bare[each.rule] = each.opener
        else:
            given[each.rule] = each.weight
    if not bare:
        return given
    left = 1 - sum(Fraction(repr(weight)) for weight in given.values())
    if left < 1e-12:
        problem = "this rule needs a weight, since the others of its symbol leave nothing of 1"
        raise _SyntaxError(problem, next(iter(bare.values())))
    return given | dict.fromkeys(bare, float(left / len(bare)))
