"""Why a grammar does not derive a sentence or a structure."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import attrs

from rigidcat.categorial.chart import Chart, Item, chart_of, members
from rigidcat.categorial.grammar import Goal, Grammar
from rigidcat.categorial.notation import Notation, format_type
from rigidcat.categorial.rules import Rules
from rigidcat.categorial.structure import Structure
from rigidcat.categorial.types import Primitive, Slash, Type
from rigidcat.errors import quoted, shortened

_Item = TypeVar("_Item")

_MOST_SHOWN = 6
_LONGEST_TYPE = 60
_SIDES = {"/": "right", "\\": "left"}


def why_not(
    grammar: Grammar,
    example: str | Sequence[str] | Structure,
    goal: Goal = None,
    *,
    notation: Notation = "paper",
) -> str | None:
    r"""Why an example has no derivation, in words; or `None` if it has one.

    Args:
        grammar: The types of the words.
        example: A sentence, as a text or as its words; or a structure.
        goal: The type that the whole must have, if not the grammar's own.
        notation: How the reason writes types.

    Examples:
        >>> grammar = Grammar({"owls": "np", "hunt": r"np\t"})
        >>> print(why_not(grammar, "owls hoot"))
        the grammar does not have 'hoot'
        >>> print(why_not(grammar, "hunt owls"))
        it falls into pieces that do not combine: 'hunt' (np\t), 'owls' (np)
    """
    words = grammar.words(example.words if isinstance(example, Structure) else example)
    unknown = grammar.unknown_words(words)
    if not words:
        return "no categorial grammar has an empty sentence"
    if unknown:
        return f"the grammar does not have {_listed(unknown, quoted)}"
    inquiry = _Inquiry(grammar.rules, words, grammar.goal_for(goal), notation)
    if not gives(grammar, inquiry.goal):
        return inquiry.no_such_goal()
    if isinstance(example, Structure):
        return inquiry.why_no_structure(example)
    return inquiry.why_no_sentence()


def gives(grammar: Grammar, goal: Type) -> bool:
    """Whether a type is that of a word, or a result in one."""
    number = grammar.rules.number_of(goal)
    return number in grammar.rules.words_of_type or number in grammar.rules.applications


class _Phrase(NamedTuple):
    start: int
    end: int
    types: Sequence[int]


@attrs.frozen
class _Inquiry:
    """Some known words that should have a type, and how to speak of types."""

    rules: Rules
    words: Sequence[str]
    goal: Type
    notation: Notation

    def no_such_goal(self) -> str:
        results = [self.rules.table.types[number] for number in self.rules.applications]
        others = sorted(each.name for each in results if isinstance(each, Primitive))
        goal = self._text(self.goal)
        reason = f"nothing in the grammar gives the type {goal}, which a sentence must have"
        return f"{reason}; its phrases end up as {_listed(others, str)}" if others else reason

    def why_no_sentence(self) -> str | None:
        chart = chart_of(self.rules, self.words)
        if chart.whole(self.goal) is not None:
            return None
        pieces = [_Phrase(each.start, each.end, [each.type]) for each in _fewest_pieces(chart)]
        if len(pieces) == 1:
            return self._wrong_type(pieces[0])
        return f"it falls into pieces that do not combine: {_listed(pieces, self._shown)}"

    def why_no_structure(self, structure: Structure) -> str | None:
        reasons: list[str] = []

        def leaf(position: int) -> _Phrase:
            return _Phrase(position, position + 1, self.rules.types_of_word[self.words[position]])

        def join(functor: _Phrase, argument: _Phrase, slash: Slash) -> _Phrase:
            results = list(self.rules.applied(functor.types, argument.types, slash))
            if not results and not reasons:
                one, other = self._shown(functor), self._shown(argument)
                reasons.append(f"{one} does not take {other} on its {_SIDES[slash]}")
            start, end = min(functor.start, argument.start), max(functor.end, argument.end)
            return _Phrase(start, end, results)

        whole = structure.fold(leaf, join)
        if self.rules.number_of(self.goal) in whole.types:
            return None
        return reasons[0] if reasons else self._wrong_type(whole)

    def _wrong_type(self, whole: _Phrase) -> str:
        return f"it has the type {self._types(whole)}, not {self._text(self.goal)}"

    def _shown(self, phrase: _Phrase) -> str:
        text = " ".join(self.words[phrase.start : phrase.end])
        return f"{quoted(text)} ({self._types(phrase)})"

    def _types(self, phrase: _Phrase) -> str:
        return _listed([self.rules.table.types[each] for each in phrase.types], self._text)

    def _text(self, whole: Type) -> str:
        return shortened(format_type(whole, self.notation), _LONGEST_TYPE)


def _fewest_pieces(chart: Chart) -> list[Item]:
    """A shortest row of phrases that covers the words."""
    counts, last_pieces = [0], {}
    for end in range(1, len(chart.starts)):
        items = (
            Item(each, start, end)
            for each, starts in chart.starts[end].items()
            for start in reversed(members(starts))
        )
        last_pieces[end] = min(items, key=lambda item: counts[item.start])
        counts.append(counts[last_pieces[end].start] + 1)
    pieces = [last_pieces[len(counts) - 1]]
    while pieces[-1].start > 0:
        pieces.append(last_pieces[pieces[-1].start])
    return pieces[::-1]


def _listed(items: Sequence[_Item], text_of: Callable[[_Item], str]) -> str:
    texts = list(map(text_of, items[:_MOST_SHOWN]))
    if len(items) > _MOST_SHOWN:
        texts.append(f"and {len(items) - _MOST_SHOWN:,} more")
    return ", ".join(texts)
