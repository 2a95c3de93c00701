"""A categorial grammar as context-free rules over numbered types.

Applying a functor only ever uncovers its result, so the results of the words' types, their
results and so on are all the types that a phrase can have.
"""

from collections.abc import Iterable

import attrs

from rigidcat.categorial.types import Slash, T, Type, TypeTable

SENTENCE = 0
"""The number of the type `t`."""


@attrs.frozen
class Rules:
    """`applications[x]` holds each (left, right, slash) of the rules `x -> left right`."""

    table: TypeTable
    types_of_word: dict[str, list[int]]
    words_of_type: dict[int, list[str]]
    applications: dict[int, list[tuple[int, int, Slash]]]


def rules_of(entries: Iterable[tuple[str, Type]]) -> Rules:
    rules = Rules(TypeTable(), {}, {}, {})
    rules.table.add(T)
    applied = set()
    for word, each in entries:
        number = rules.table.add(each)
        rules.types_of_word.setdefault(word, []).append(number)
        rules.words_of_type.setdefault(number, []).append(word)
        while number not in applied and isinstance(row := rules.table.rows[number], tuple):
            applied.add(number)
            result, slash, argument = row
            left, right = (number, argument) if slash == "/" else (argument, number)
            rules.applications.setdefault(result, []).append((left, right, slash))
            number = result
    return rules
