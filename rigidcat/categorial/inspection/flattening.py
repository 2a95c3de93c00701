r"""A grammar's rules without its bracketing, which shows many languages to be equal at once.

With `a: t`, both `b: (t\t)/t` and `b: t\(t/t)` come to the rules `T -> a | T b T`.
"""

from collections.abc import Mapping
from typing import TypeAlias

from rigidcat._runtime.strings import shortest_lengths
from rigidcat.categorial.rules import Rules

Side: TypeAlias = tuple[int | str, ...]
"""The right side of a rule: words, and the numbers of types."""

FlatRules: TypeAlias = tuple[frozenset[Side], ...]
"""The right sides of each type. The goal is number 0."""

_LONGEST_SIDE = 100  # Sides could double with each type that is written out.


def flat_rules(rules: Rules, goal: int | None) -> FlatRules:
    """The rules that sentences use, with each type that has just one rule written out.

    Grammars with equal flat rules have the same sentences. The converse does not hold.
    """
    fewest_words = shortest_lengths(rules.words_of_type, rules.pairs())
    if goal is None or goal not in fewest_words:
        return ()
    sides = _usable_sides(rules, fewest_words)
    written_out: dict[int | str, Side] = {}

    def flat(side: Side) -> Side:
        return tuple(part for each in side for part in written_out.get(each, (each,)))

    # The parts of a type with one rule are shorter than the whole, so they come before it.
    for each in sorted(sides, key=fewest_words.__getitem__):
        if each != goal and len(sides[each]) == 1 and fewest_words[each] <= _LONGEST_SIDE:
            written_out[each] = flat(sides[each][0])
    return _renumbered({each: list(map(flat, sides[each])) for each in sides}, goal)


def _usable_sides(rules: Rules, usable: Mapping[int, object]) -> dict[int, list[Side]]:
    sides: dict[int, list[Side]] = {}
    for each in usable:
        sides[each] = [(word,) for word in rules.words_of_type.get(each, ())]
        for left, right, _ in rules.applications.get(each, ()):
            if left in usable and right in usable:
                sides[each].append((left, right))
    return sides


def _renumbered(sides: Mapping[int, list[Side]], goal: int) -> FlatRules:
    """The types that the goal reaches, numbered as they are met."""
    met, numbers, renumbered = [goal], {goal: 0}, []

    def renamed(part: int | str) -> int | str:
        if isinstance(part, str):
            return part
        if part not in numbers:
            numbers[part] = len(met)
            met.append(part)
        return numbers[part]

    for each in met:  # The list grows as it is read.
        in_order = sorted(sides[each], key=_without_types)
        renumbered.append(frozenset(tuple(map(renamed, side)) for side in in_order))
    return tuple(renumbered)


def _without_types(side: Side) -> list[str]:
    return [part if isinstance(part, str) else "" for part in side]
