"""The sentences of a categorial grammar: listed in order, or drawn at random."""

import random
from collections.abc import Iterator

from rigidcat._runtime.strings import shortest_first, shortest_lengths
from rigidcat.categorial.chart import MAX_WORDS
from rigidcat.categorial.derivation import Derivation, Leaf, assemble
from rigidcat.categorial.grammar import Goal, Grammar
from rigidcat.categorial.rules import Rules
from rigidcat.categorial.types import Slash
from rigidcat.errors import InvalidValueError, LimitError

_SPARE_WORDS = 20


def strings(grammar: Grammar, goal: Goal = None) -> Iterator[tuple[str, ...]]:
    """Each sentence once, lazily: shortest first, then in the order of the words.

    Args:
        grammar: The types of the words.
        goal: The type of each, if not the grammar's own.

    Examples:
        >>> from itertools import islice
        >>> ["".join(s) for s in islice(strings(Grammar({"a": "t", "b": "(t/t)/t"})), 4)]
        ['a', 'baa', 'babaa', 'bbaaa']
    """
    rules = grammar.rules
    root = rules.number_of(grammar.goal_for(goal))
    if root is not None:
        yield from shortest_first(root, rules.words_of_type, rules.pairs(), MAX_WORDS)


def sample(
    grammar: Grammar, seed: int = 0, *, max_words: int | None = None, goal: Goal = None
) -> Iterator[Derivation]:
    """Random derivations without end, or none if the language is empty.

    Args:
        grammar: The types of the words.
        seed: The same seed gives the same derivations.
        max_words: The most words in each; by default, 20 more than the shortest sentence has.
        goal: The type of each, if not the grammar's own.

    Examples:
        >>> print(next(sample(Grammar({"very": "t/t", "good": "t"}), max_words=2)))
        (> very good)
    """
    rules = grammar.rules
    fewest_words = shortest_lengths(rules.words_of_type, rules.pairs())
    root = rules.number_of(grammar.goal_for(goal))
    if root is None or root not in fewest_words:
        return
    shortest = fewest_words[root]
    longest = shortest + _SPARE_WORDS if max_words is None else max_words
    if max(shortest, longest) > MAX_WORDS + _SPARE_WORDS:
        raise LimitError("words in a sentence", MAX_WORDS)
    if longest < shortest:
        raise InvalidValueError(f"the shortest sentence has {shortest} words")
    chance = random.Random(seed)
    while True:
        yield _draw(rules, fewest_words, root, chance.randint(shortest, longest), chance)


def _draw(
    rules: Rules, fewest_words: dict[int, int], root: int, max_words: int, chance: random.Random
) -> Derivation:
    """One derivation from the top down. Each phrase shares out the words that it is allowed."""
    steps: list[Leaf | Slash] = []
    pending = [(root, max_words)]
    while pending:
        result, allowed = pending.pop()
        words = rules.words_of_type.get(result, [])
        fitting = [
            rule
            for rule in rules.applications.get(result, ())
            if rule.left in fewest_words and rule.right in fewest_words
            if fewest_words[rule.left] + fewest_words[rule.right] <= allowed
        ]
        # The more room is left, the likelier a phrase; lengths then spread over the range.
        if not fitting or (words and chance.randrange(allowed) == 0):
            steps.append(Leaf(chance.choice(words), rules.table.types[result]))
            continue
        left, right, slash = chance.choice(fitting)
        share = chance.randint(fewest_words[left], allowed - fewest_words[right])
        steps.append(slash)
        pending += [(left, share), (right, allowed - share)]
    return assemble(reversed(steps))
