"""What is amiss in a grammar, how much its sentences weigh, and how long they are."""

import math
from collections.abc import Iterable

import attrs
import numpy as np

from rigidcat._runtime.collector import collector_paused
from rigidcat._runtime.frozen import frozen_names
from rigidcat._runtime.jit import Floats
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.counts import normalize
from rigidcat.pcfg.formats.notation import spell_some
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.masses import productive, solve, terms_of
from rigidcat.pcfg.newton import Term
from rigidcat.pcfg.numbering import numbered_rules, symbol_numbers
from rigidcat.pcfg.rules import LexicalRule, Rule, children_of
from rigidcat.text.notebook import Tabulated
from rigidcat.text.tables import Table


@attrs.frozen
class Analysis(Tabulated):
    """What `analyse` finds. A rule of weight 0 counts as absent.

    Attributes:
        undefined: The symbols that have no rule.
        unproductive: Those that have no finite tree, the undefined ones among them.
        unreachable: Those that no rules lead to from the start symbol.
        useless: Those that are in no tree of any sentence, for either reason.
        improper: Those that have rules whose weights do not sum to 1.
        mass: The summed weight of all finite trees; `inf` if the sum diverges.
        endless: The chance that drawing rules by their weights never comes to an end.
        expected_length: The mean number of words in a finite tree, by weight. It may be `inf`,
            and it is `None` if the mass is 0 or `inf`.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> analyse(parse_grammar("S -> 'a' [0.5] | T [0.5]")).undefined
        frozenset({'T'})
    """

    undefined: frozenset[str] = attrs.field(converter=frozen_names)
    unproductive: frozenset[str] = attrs.field(converter=frozen_names)
    unreachable: frozenset[str] = attrs.field(converter=frozen_names)
    useless: frozenset[str] = attrs.field(converter=frozen_names)
    improper: frozenset[str] = attrs.field(converter=frozen_names)
    mass: float
    endless: float
    expected_length: float | None

    def table(self) -> Table:
        """A row for each finding."""
        length = "none" if self.expected_length is None else f"{self.expected_length:.10g}"
        rows = [
            ("Undefined", spell_some(self.undefined)),
            ("Unproductive", spell_some(self.unproductive)),
            ("Unreachable", spell_some(self.unreachable)),
            ("Useless", spell_some(self.useless)),
            ("Not summing to 1", spell_some(self.improper)),
            ("Total mass", f"{self.mass:.10g}"),
            ("Lost to endless trees", f"{self.endless:.10g}"),
            ("Expected length", length),
        ]
        return Table(["Property", "Value"], rows)

    def __str__(self) -> str:
        return str(self.table())


@collector_paused()
def analyse(grammar: Grammar) -> Analysis:
    """The useless and undefined symbols of a grammar, its total mass and its expected length.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> found = analyse(parse_grammar("S -> S S [0.6] | 'a' [0.4]\\nT -> U"))
        >>> sorted(found.useless), round(found.mass, 4), round(found.expected_length, 4)
        (['T', 'U'], 0.6667, 3.0)
    """
    require_grammar(grammar)
    symbols, totals = grammar.nonterminals, grammar.totals()
    useful = without_useless(grammar)
    equations = equations_of(useful)
    masses = solve(equations.terms, equations.lexical)
    return Analysis(
        undefined=grammar.undefined,
        unproductive=symbols - _productive(grammar),
        unreachable=symbols - _reachable(grammar.start, _in_use(grammar)),
        useless=symbols - {rule.lhs for rule in useful.rules},
        improper={lhs for lhs, total in totals.items() if not math.isclose(total, 1)},
        mass=float(masses[equations.numbers[grammar.start]]),
        endless=endless_share(grammar),
        expected_length=_expected_length(equations, masses, grammar.start),
    )


def require_grammar(grammar: object) -> None:
    """Say what to pass in place of anything but a `Grammar`."""
    if not isinstance(grammar, Grammar):
        raise InvalidValueError(
            f"expected a pcfg.Grammar, found a {type(grammar).__name__}; get one from "
            "pcfg.parse_grammar, model.grammar(), pcfg.normalize or interop.pcfg_from_nltk"
        )


@attrs.frozen(eq=False)
class Equations:
    """A grammar as `masses.solve` takes it.

    Attributes:
        numbers: The number of each symbol.
        terms: The non-lexical rules that weigh anything.
        lexical: For each symbol, the summed weight of its lexical rules.
    """

    numbers: dict[str, int]
    terms: list[Term]
    lexical: Floats


def equations_of(grammar: Grammar) -> Equations:
    """The equations for the masses of a grammar's symbols."""
    numbers = symbol_numbers(grammar)
    lexical = [0.0] * len(numbers)
    for rule in grammar.rules:
        if isinstance(rule, LexicalRule):
            lexical[numbers[rule.lhs]] += grammar.weight(rule)
    return Equations(numbers, terms_of(numbered_rules(grammar, numbers)), np.array(lexical))


def endless_share(grammar: Grammar) -> float:
    """The chance that drawing rules by their weights never ends. A symbol without any is an end.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> round(endless_share(parse_grammar("S -> S S [0.8] | 'a' [0.2]")), 9)
        0.75
    """
    require_grammar(grammar)
    equations, totals = equations_of(normalize(grammar)), grammar.totals()
    has_rules = [totals.get(symbol, 0) > 0 for symbol in equations.numbers]
    ending = solve(equations.terms, np.where(has_rules, equations.lexical, 1.0))
    return max(1 - float(ending[equations.numbers[grammar.start]]), 0.0)


@collector_paused()
def without_useless(grammar: Grammar) -> Grammar:
    """The grammar of just the rules that are in some tree. Each sentence keeps its weight.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> print(without_useless(parse_grammar("S -> 'a' | T U \\n T -> 'b'")))
        S -> 'a' [0.5]
    """
    require_grammar(grammar)
    alive = _productive(grammar)
    rules = [rule for rule in _in_use(grammar) if alive.issuperset(children_of(rule))]
    reached = _reachable(grammar.start, rules)
    if len(rules) == len(grammar.items()) and reached == grammar.nonterminals:
        return grammar
    return Grammar(grammar.start, {r: grammar.weight(r) for r in rules if r.lhs in reached})


def _in_use(grammar: Grammar) -> list[Rule]:
    return [rule for rule, weight in grammar.items() if weight]


def _productive(grammar: Grammar) -> set[str]:
    numbers, rules = symbol_numbers(grammar), _in_use(grammar)
    tags = {numbers[rule.lhs] for rule in rules if isinstance(rule, LexicalRule)}
    # A tag is known to be productive, whatever its other rules are.
    others = [rule for rule in rules if numbers[rule.lhs] not in tags]
    terms = [Term(numbers[r.lhs], 1.0, [numbers[s] for s in children_of(r)]) for r in others]
    found = productive(terms, tags)
    return {symbol for symbol, number in numbers.items() if number in found}


def _reachable(start: str, rules: Iterable[Rule]) -> set[str]:
    below: dict[str, set[str]] = {}
    for rule in rules:
        below.setdefault(rule.lhs, set()).update(children_of(rule))
    reached, pending = {start}, [start]
    while pending:
        new = below.get(pending.pop(), set()) - reached
        reached |= new
        pending += new
    return reached


def _expected_length(equations: Equations, masses: Floats, start: str) -> float | None:
    """A symbol's length is the mean, over its rules, of the summed lengths of their children."""
    if not ((masses > 0) & (masses < math.inf)).all():
        return None
    mass = masses.tolist()
    linear = []
    for lhs, weight, children in equations.terms:
        chance = weight * math.prod(mass[child] for child in children) / mass[lhs]
        linear += [Term(lhs, chance, [child]) for child in children]
    return float(solve(linear, equations.lexical / masses)[equations.numbers[start]])
