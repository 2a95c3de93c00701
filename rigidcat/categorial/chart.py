"""The types of all parts of a sentence, found from left to right.

This is CKY on a sparse chart. A set of positions is a bit mask, so all phrases of one type that
end at one place are joined to their neighbour in a single step.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from rigidcat.categorial.rules import Application, Rules
from rigidcat.categorial.types import Slash, Type
from rigidcat.errors import LimitError

MAX_WORDS = 10_000

_NO_FUNCTOR = (-1, -1)  # An argument and a result that are the numbers of no type.


class Item(NamedTuple):
    """The words from `start` to before `end` have the type with this number."""

    type: int
    start: int
    end: int


class Split(NamedTuple):
    """One way to make an item of two."""

    left: Item
    right: Item
    slash: Slash


@attrs.define
class Chart:
    """The items of the words read so far.

    Attributes:
        rules: The grammar.
        starts: `starts[j][x]` has bit i if the words from i to j have type x.
        ends: `ends[i][x]` has bit j in the same case.
        wanting: `wanting[j][y]` lists each functor `x/y` that ends at j, as the pair `x/y`, `x`.
    """

    rules: Rules
    starts: list[dict[int, int]]
    ends: list[dict[int, int]]
    wanting: list[dict[int, list[tuple[int, int]]]]

    def whole(self, goal: Type) -> Item | None:
        """The item of all the words with the type `goal`, if there is one."""
        number = self.rules.number_of(goal)
        if number is None or not self.starts[-1].get(number, 0) & 1:
            return None
        return Item(number, 0, len(self.starts) - 1)

    def splits(self, item: Item) -> list[Split]:
        """Every way to make an item; none for a single word."""
        if item.end - item.start == 1:
            return []
        return [
            Split(Item(rule.left, item.start, at), Item(rule.right, at, item.end), rule.slash)
            for rule, at in self._cuts(*item)
        ]

    def _cuts(self, result: int, start: int, end: int) -> list[tuple[Application, int]]:
        """Each rule that makes an item, with each place where its two parts can meet."""
        ends, starts = self.ends[start], self.starts[end]
        return [
            (rule, middle)
            for rule in self.rules.applications.get(result, ())
            if rule.left in ends and rule.right in starts
            for middle in members(ends[rule.left] & starts[rule.right])
        ]

    def count(self, root: Item) -> int:
        """The number of ways to derive an item."""
        # Plain triples stand for items here: there are many, and they are made much sooner.
        counts: dict[tuple[int, int, int], int] = {}
        pending: list[tuple[int, int, int]] = [root]
        while pending:
            item = pending.pop()
            if item in counts:
                continue
            result, start, end = item
            cuts = self._cuts(result, start, end)
            pairs = [((rule.left, start, at), (rule.right, at, end)) for rule, at in cuts]
            missing = [part for pair in pairs for part in pair if part not in counts]
            if missing:
                pending += [item, *missing]
            elif pairs:
                counts[item] = sum(counts[left] * counts[right] for left, right in pairs)
            else:
                counts[item] = 1  # A word.
        return counts[root]

    def read(self, word: str) -> None:
        """Add every item that ends with one more word."""
        here = 1 << len(self.starts)  # The set of just the position after the word.
        self.ends.append(defaultdict(int))
        starts = dict.fromkeys(self.rules.types_of_word.get(word, ()), here >> 1)
        agenda = list(starts.items())  # Types, each with the starts that are new for it.
        while agenda:
            right, fresh = agenda.pop()
            argument, outcome = self.rules.backward.get(right, _NO_FUNCTOR)
            for middle in members(fresh):
                self.ends[middle][right] |= here
                before = self.starts[middle]
                # Each type that may stand before `right`, and what the two give.
                partners = self.wanting[middle].get(right, ())
                if argument in before:
                    partners = [*partners, (argument, outcome)]
                for left, result in partners:
                    known = starts.get(result, 0)
                    new = before[left] & ~known
                    if new:
                        starts[result] = known | new
                        agenda.append((result, new))
        self.starts.append(starts)
        wants: dict[int, list[tuple[int, int]]] = {}
        for functor in starts:
            if functor in self.rules.forward:
                argument, result = self.rules.forward[functor]
                wants.setdefault(argument, []).append((functor, result))
        self.wanting.append(wants)


def chart_of(rules: Rules, words: Sequence[str]) -> Chart:
    """The chart of a whole sentence."""
    if len(words) > MAX_WORDS:
        raise LimitError("words in a sentence", MAX_WORDS)
    chart = Chart(rules, starts=[{}], ends=[], wanting=[{}])
    for word in words:
        chart.read(word)
    return chart


def members(mask: int) -> list[int]:
    """The numbers in a set that is a bit mask, from the highest down."""
    positions = []
    while mask:
        highest = mask.bit_length() - 1
        positions.append(highest)
        mask ^= 1 << highest
    return positions
