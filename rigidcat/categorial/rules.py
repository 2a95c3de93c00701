"""A categorial grammar as context-free rules over numbered types.

Applying a functor only ever uncovers its result, so the results of the words' types, their
results and so on are all the types that a phrase can have.
"""

from collections.abc import Container, Iterable
from typing import NamedTuple

import attrs

from rigidcat.categorial.features import refuse_features
from rigidcat.categorial.types import FunctorRow, Primitive, Slash, T, Type, TypeTable

SENTENCE = 0
"""The number of the type `t`."""


class Application(NamedTuple):
    """The right side of a rule. The functor is `left` if the slash is `/`, and else `right`."""

    left: int
    right: int
    slash: Slash


@attrs.frozen(eq=False)
class Rules:
    r"""The tables that parsing and generation work on. Nothing may change them.

    Attributes:
        table: The numbers of the types.
        types_of_word: The types that the lexicon gives each word.
        words_of_type: The words that the lexicon gives each type.
        applications: For each type, the ways to make it of two phrases.
        forward: For each functor `x/y`, the pair `y`, `x`.
        backward: For each functor `y\x`, the pair `y`, `x`.
    """

    table: TypeTable
    types_of_word: dict[str, list[int]]
    words_of_type: dict[int, list[str]]
    applications: dict[int, list[Application]]
    forward: dict[int, tuple[int, int]]
    backward: dict[int, tuple[int, int]]

    def number_of(self, goal: Type) -> int | None:
        """The number of a type, if the grammar has it or a type that holds it."""
        if isinstance(goal, Primitive):
            return self.table.numbers.get(goal.name)
        return self.table.types.index(goal) if goal in self.table.types else None

    def pairs(self) -> dict[int, list[tuple[int, int]]]:
        """The `applications` without their slashes."""
        return {
            result: [(rule.left, rule.right) for rule in applications]
            for result, applications in self.applications.items()
        }

    def applied(
        self, functors: Iterable[int], arguments: Container[int], slash: Slash
    ) -> dict[int, int]:
        """The types that some functors give with some arguments, each with such a functor."""
        parts = self.forward if slash == "/" else self.backward
        results = {}
        for functor in functors:
            if functor in parts:
                argument, result = parts[functor]
                if argument in arguments:
                    results[result] = functor
        return results


def rules_of(entries: Iterable[tuple[str, Type]]) -> Rules:
    """The rules of a lexicon that is given as pairs of a word and a type."""
    table = TypeTable()
    table.add(T)
    types_of_word: dict[str, list[int]] = {}
    words_of_type: dict[int, list[str]] = {}
    for word, each in entries:
        number = table.add(each)
        types_of_word.setdefault(word, []).append(number)
        words_of_type.setdefault(number, []).append(word)
    names = [row for row in table.rows if isinstance(row, str)]
    if any("[" in name for name in names):
        refuse_features(names)
    applications = _applications(table, words_of_type)
    forward, backward = _functors(table, "/"), _functors(table, "\\")
    return Rules(table, types_of_word, words_of_type, applications, forward, backward)


def _functors(table: TypeTable, slash: Slash) -> dict[int, tuple[int, int]]:
    return {
        number: (row.argument, row.result)
        for number, row in enumerate(table.rows)
        if isinstance(row, FunctorRow) and row.slash == slash
    }


def _applications(table: TypeTable, lexical: Iterable[int]) -> dict[int, list[Application]]:
    """A rule for each functor among the lexical types, their results, and so on."""
    applications: dict[int, list[Application]] = {}
    applied = set()
    for functor in lexical:
        row = table.rows[functor]
        while isinstance(row, FunctorRow) and functor not in applied:
            applied.add(functor)
            if row.slash == "/":
                application = Application(functor, row.argument, "/")
            else:
                application = Application(row.argument, functor, "\\")
            applications.setdefault(row.result, []).append(application)
            functor, row = row.result, table.rows[row.result]
    return applications
