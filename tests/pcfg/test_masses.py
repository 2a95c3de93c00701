import math

import pytest
from hypothesis import given, settings

from rigidcat.pcfg.masses import least_fixed_point, log_empty_masses
from rigidcat.pcfg.models.plain import Plain
from rigidcat.pcfg.rules import children_of
from tests.pcfg.inference.oracle import approx, grammars, typed


def masses(grammar, words=1.0):
    prepared = Plain(grammar).prepared()
    found = least_fixed_point(prepared.rules, words * prepared.lexicon.masses())
    return dict(zip(prepared.names, found.tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "mass"),
    [
        ("S -> S S | 'a'", 1),
        ("S -> S S | T; T -> T T | U; U -> U U U [1/3] | 'a' [0.1] | 'b' | 'c'", 1),
        ("S -> S S [0.25] | 'a' [1]", 2),
        ("S -> S T [0.125] | 'a' [1]; T -> S [2]", 2),
        ("S -> S S S | 'a'", approx((math.sqrt(5) - 1) / 2)),  # Two steps from 0 reach the root 1.
        ("S -> S", 0),
        ("S -> S S [0.26] | 'a' [1]", math.inf),
        ("S -> S [1] | 'a' [1]", math.inf),
        ("S -> 'a' [0.5] | T U [1]; T -> T T [1] | 'a' [1]", 0.5),
    ],
)
def test_critical_and_divergent_grammars_are_exact(text, mass):
    assert masses(typed(text))["S"] == mass


def test_without_words_the_mass_is_that_of_empty_trees():
    assert masses(typed("S -> S S [0.25] | [0.5] | 'a'"), words=0)["S"] == approx(2 - math.sqrt(2))


@settings(max_examples=60)
@given(grammars(heaviest=0.5))
def test_newton_agrees_with_plain_iteration(grammar):
    slow = dict.fromkeys(grammar.nonterminals, 0.0)
    for _ in range(300):
        before, slow = slow, dict.fromkeys(slow, 0.0)
        for rule, weight in grammar.items():
            slow[rule.lhs] += weight * math.prod(before[child] for child in children_of(rule))
        slow = {symbol: min(mass, 1e30) for symbol, mass in slow.items()}
    for symbol, mass in masses(grammar).items():
        if slow[symbol] > 1e20:
            assert mass == math.inf
        elif slow[symbol] == before[symbol]:
            assert mass == approx(slow[symbol])
        else:
            assert mass >= slow[symbol] * (1 - 1e-9)


def test_empty_trees_may_be_too_light_for_a_float():
    grammar = typed("S -> A A [1] | S A [0.5e200] | B [1]; A -> [1e-200] | 'a' [1]; B -> 'b'")
    prepared = Plain(grammar).prepared()
    found = log_empty_masses(prepared.rules, len(prepared.names)).tolist()
    assert found == approx([math.log(1e-200), -math.inf, math.log(2) + 2 * math.log(1e-200)])


def test_want_of_memory_does_not_pass_for_a_sum_that_diverges(monkeypatch):
    def splu(*_, **__):
        raise RuntimeError("SUPERLU_MALLOC fails")

    monkeypatch.setattr("scipy.sparse.linalg.splu", splu)
    with pytest.raises(MemoryError):
        masses(typed("S -> S S [0.25] | 'a'"))
