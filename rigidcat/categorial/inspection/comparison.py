"""Comparing grammars by their sentences.

Whether two context-free languages are equal is undecidable, so each comparison has a length up
to which it is exact.
"""

from collections.abc import Iterable, Sequence

import attrs

from rigidcat.categorial.grammar import Goal, Grammar
from rigidcat.categorial.inspection.renaming import same_up_to_renaming
from rigidcat.categorial.inspection.stringsets import LONGEST, StringSets
from rigidcat.errors import LimitError

_MAX_STEPS = 20_000_000


def shortest_difference(
    one: Grammar, other: Grammar, *, max_words: int = 12, goal: Goal = None
) -> tuple[str, ...] | None:
    """The shortest sentence that just one of two grammars has, or `None` if they agree.

    Args:
        one: A grammar.
        other: Another.
        max_words: The length up to which they are compared.
        goal: The type of a sentence, if not each grammar's own.

    Examples:
        >>> loose = Grammar({"a": "t/t", "b": "t"})
        >>> tight = Grammar({"a": ["t/x", "x/x"], "b": "x"})
        >>> shortest_difference(loose, tight)
        ('b',)
    """
    sets = _string_sets([one, other], max_words, goal)
    if sets.are_surely_equal([0, 1]) or same_up_to_renaming(one, other, goal=goal):
        return None
    for length in range(1, max_words + 1):
        ours, theirs = sets.sentences(0, length), sets.sentences(1, length)
        if ours != theirs:
            return sets.first_difference(ours, theirs)
    return None


def group_by_language(
    grammars: Iterable[Grammar], *, max_words: int = 12, goal: Goal = None
) -> list[list[Grammar]]:
    r"""Groups of grammars that have the same sentences, in the order of their first members.

    Args:
        grammars: Any grammars, such as the candidates of a search.
        max_words: The length up to which they are compared.
        goal: The type of a sentence, if not each grammar's own.

    Examples:
        >>> texts = [("t/x", "x"), ("t/t", "t"), ("x", r"x\t")]
        >>> groups = group_by_language(Grammar({"a": a, "b": b}) for a, b in texts)
        >>> [len(group) for group in groups]
        [2, 1]
    """
    listed = list(grammars)
    sets = _string_sets(listed, max_words, goal)
    groups = [list(range(len(listed)))] if listed else []
    for length in range(1, max_words + 1):
        groups = [part for group in groups for part in _split(group, sets, length)]
    return [[listed[member] for member in group] for group in sorted(groups)]


def _split(group: list[int], sets: StringSets, length: int) -> list[list[int]]:
    if sets.are_surely_equal(group):
        return [group]
    parts: dict[int, list[int]] = {}
    for member in group:
        parts.setdefault(sets.sentences(member, length), []).append(member)
    return list(parts.values())


@attrs.define
class _Allowance:
    steps: int = _MAX_STEPS

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise LimitError("steps in comparing sentences up to this length", _MAX_STEPS)


def _string_sets(grammars: Sequence[Grammar], max_words: int, goal: Goal) -> StringSets:
    for grammar in grammars:
        if not isinstance(grammar, Grammar):
            raise TypeError(
                f"expected a categorial Grammar, found a {type(grammar).__name__}; "
                "for a two-letter language, pass one of its grammars()"
            )
    if max_words > LONGEST:
        raise LimitError("words in the sentences to compare", LONGEST)
    return StringSets(grammars, goal, _Allowance().spend)
