"""The sentences of one length as a minimal acyclic automaton, so that none has to be listed.

As in a binary decision diagram (Bryant 1986), equal sets are the very same node, whichever
grammar made them. So comparing two sets is comparing two numbers.
"""

from collections.abc import Sequence

from rigidcat.categorial.grammar import Goal, Grammar
from rigidcat.categorial.inspection.flattening import FlatRules, flat_rules
from rigidcat.categorial.rules import Rules
from rigidcat.text.progress import Progress

LONGEST = 200
"""The most words in the strings of a set. Its operations recurse once for each word."""

_NOTHING = 0  # The set of no strings.
_END = 1  # The set of just the empty string.


class StringSets:
    """Numbers the sets of sentences that some grammars have, length by length.

    Words that none of the grammars tells apart are one symbol. A set's edges lead from each
    first symbol to the set of what can follow it.

    Args:
        grammars: They are known afterwards by their places in this list.
        goal: The type of a sentence, if not each grammar's own.
        spend: Is told of the work done, and may raise an error to stop it.
    """

    def __init__(self, grammars: Sequence[Grammar], goal: Goal, spend: Progress) -> None:
        self._rules = [grammar.rules for grammar in grammars]
        self._goals = [each.rules.number_of(each.goal_for(goal)) for each in grammars]
        self._spend = spend
        self._words_of_symbol = _words_alike(self._rules)
        self._edges: list[dict[int, int]] = [{}, {}]
        self._counts = [0, 1]
        self._numbers: dict[tuple[tuple[int, int], ...], int] = {(): _NOTHING}
        self._unions: dict[tuple[int, int], int] = {}
        self._products: dict[tuple[int, int], int] = {}
        # For each grammar and each length so far, the set of each type that has such phrases.
        self._phrases: list[list[dict[int, int]]] = [[{}] for _ in grammars]
        self._flat: dict[int, FlatRules] = {}

    def are_surely_equal(self, grammars: Sequence[int]) -> bool:
        """Whether the rules of some grammars show that they agree at every length."""
        first, *others = grammars
        return all(self._flat_rules(other) == self._flat_rules(first) for other in others)

    def _flat_rules(self, grammar: int) -> FlatRules:
        if grammar not in self._flat:
            self._flat[grammar] = flat_rules(self._rules[grammar], self._goals[grammar])
        return self._flat[grammar]

    def sentences(self, grammar: int, length: int) -> int:
        """The set of a grammar's sentences of exactly this length."""
        rules, phrases = self._rules[grammar], self._phrases[grammar]
        while len(phrases) <= length:
            is_first = len(phrases) == 1
            phrases.append(self._words(rules) if is_first else self._longer(rules, phrases))
        goal = self._goals[grammar]
        return _NOTHING if goal is None else phrases[length].get(goal, _NOTHING)

    def count(self, strings: int) -> int:
        """How many strings a set has."""
        return self._counts[strings]

    def first_difference(self, one: int, other: int) -> tuple[str, ...]:
        """The first string that is in just one of two different sets of the same length."""
        words = []
        while _END not in (one, other):
            ours, theirs = self._edges[one], self._edges[other]
            symbol = min(each for each in ours | theirs if ours.get(each) != theirs.get(each))
            words.append(self._words_of_symbol[symbol][0])
            one, other = ours.get(symbol, _NOTHING), theirs.get(symbol, _NOTHING)
        return tuple(words)

    def _words(self, rules: Rules) -> dict[int, int]:
        edges: dict[int, dict[int, int]] = {}
        for symbol, words in enumerate(self._words_of_symbol):
            for each in rules.types_of_word.get(words[0], ()):
                edges.setdefault(each, {})[symbol] = _END
        return {each: self._set_of(edges[each]) for each in edges}

    def _longer(self, rules: Rules, phrases: Sequence[dict[int, int]]) -> dict[int, int]:
        """The phrases of the next length, each made of two shorter ones."""
        length, made = len(phrases), dict[int, int]()
        for result, applications in rules.applications.items():
            self._spend(1 + len(applications) * length // 4)
            for left, right, _ in applications:
                for split in range(1, length):
                    heads = phrases[split].get(left)
                    tails = phrases[length - split].get(right)
                    if heads and tails:
                        joined = self._product(heads, tails)
                        made[result] = self._union(made.get(result, _NOTHING), joined)
        return made

    def _product(self, heads: int, tails: int) -> int:
        """Each string of one set, followed by each of the other."""
        if heads == _END:
            return tails
        if (heads, tails) not in self._products:
            edges = {}
            for symbol, rest in self._edges[heads].items():
                edges[symbol] = self._product(rest, tails)
            self._products[heads, tails] = self._set_of(edges)
        return self._products[heads, tails]

    def _union(self, one: int, other: int) -> int:
        if one in (_NOTHING, other):
            return other
        if (one, other) not in self._unions:
            edges = dict(self._edges[one])
            for symbol, rest in self._edges[other].items():
                edges[symbol] = self._union(edges.get(symbol, _NOTHING), rest)
            self._unions[one, other] = self._set_of(edges)
        return self._unions[one, other]

    def _set_of(self, edges: dict[int, int]) -> int:
        self._spend(6 + 2 * len(edges))
        key = tuple(sorted(edges.items()))
        if key not in self._numbers:
            self._numbers[key] = len(self._edges)
            self._edges.append(edges)
            counts = (len(self._words_of_symbol[first]) * self._counts[rest] for first, rest in key)
            self._counts.append(sum(counts))
        return self._numbers[key]


def _words_alike(all_rules: Sequence[Rules]) -> list[list[str]]:
    """The words in groups that have the same types in every grammar, all in sorted order."""
    groups: dict[tuple[tuple[int, ...], ...], list[str]] = {}
    for word in sorted({word for rules in all_rules for word in rules.types_of_word}):
        types = tuple(tuple(rules.types_of_word.get(word, ())) for rules in all_rules)
        groups.setdefault(types, []).append(word)
    return list(groups.values())
