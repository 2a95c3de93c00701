"""Choosing among grammars by their structures, as a learner from structures must."""

from collections.abc import Sequence

from rigidcat.categorial import Grammar
from rigidcat.categorial.rules import SENTENCE, Application, Rules
from rigidcat.unification.search.budget import Meter


def with_least_structures(grammars: Sequence[Grammar], meter: Meter) -> Grammar:
    """One whose structures strictly include those of no other."""
    least = grammars[0]
    for grammar in grammars[1:]:
        meter.spend(10 * len(grammar.lexicon))
        is_within = structures_within(grammar, least, meter)
        if is_within and not structures_within(least, grammar, meter):
            least = grammar
    return least


def structures_within(inner: Grammar, outer: Grammar, meter: Meter) -> bool:
    """Whether every structure that one grammar derives, the other does too.

    This is inclusion of tree automata: for each type of the inner grammar, collect the sets of
    types that the outer one gives to the same structures.
    """
    uses = _uses(inner.rules)
    agenda = [
        (number, frozenset(outer.rules.types_of_word.get(word, ())))
        for word, numbers in inner.rules.types_of_word.items()
        for number in numbers
    ]
    seen: dict[int, list[frozenset[int]]] = {}
    while agenda:
        number, types = agenda.pop()
        known = seen.setdefault(number, [])
        meter.spend(2 + len(known) // 8)
        if number == SENTENCE and SENTENCE not in types:
            return False
        if any(earlier <= types for earlier in known):
            continue  # A smaller set is the better counterexample.
        known.append(types)
        for result, rule in uses.get(number, ()):
            lefts = [types] if rule.left == number else seen.get(rule.left, [])
            rights = [types] if rule.right == number else seen.get(rule.right, [])
            for left in lefts:
                agenda += [(result, _joined(outer.rules, left, right, rule)) for right in rights]
    return True


def _uses(rules: Rules) -> dict[int, list[tuple[int, Application]]]:
    """For each type, the rules that it takes part in, each with its result."""
    uses: dict[int, list[tuple[int, Application]]] = {}
    for result, applications in rules.applications.items():
        for rule in applications:
            uses.setdefault(rule.left, []).append((result, rule))
            uses.setdefault(rule.right, []).append((result, rule))
    return uses


def _joined(
    rules: Rules, left: frozenset[int], right: frozenset[int], like: Application
) -> frozenset[int]:
    """The types of two phrases that are joined with the functor on the same side as in a rule."""
    functors, arguments = (left, right) if like.slash == "/" else (right, left)
    return frozenset(rules.applied(functors, arguments, like.slash))
