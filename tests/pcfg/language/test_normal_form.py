import pytest
from hypothesis import given, settings

from rigidcat import pcfg
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg import NonLexicalRule
from tests.pcfg.inference.oracle import approx, grammars, slow_chart, typed


def weight(grammar, words):
    return slow_chart(grammar, list(words), sum)[0, len(words)].get(grammar.start, 0)


@settings(max_examples=30)
@given(grammars(heaviest=0.07))
def test_each_sentence_keeps_its_weight(grammar):
    normal = pcfg.chomsky_normal_form(grammar)
    sides = [rule for rule in normal.rules if isinstance(rule, NonLexicalRule)]
    for rule in sides:
        if len(rule.rhs) != 2:
            assert rule == NonLexicalRule(normal.start, [])
            assert not any(normal.start in other.rhs for other in sides)
    for words in ["", "a", "bab"]:
        assert weight(normal, words) == approx(weight(grammar, words), abs=0)


def test_a_proper_grammar_stays_proper_and_its_words_get_symbols():
    grammar = typed("S -> 'a' X1 'b' S [0.3] | X1 | 'c'; X1 -> S [0.2] | X1 X1 [0.1] |")
    normal = pcfg.chomsky_normal_form(grammar)
    assert list(normal.totals().values()) == approx([1] * len(normal.nonterminals))
    assert normal.start == "S0"
    assert not any("(" in symbol for symbol in normal.nonterminals)
    assert weight(normal, "acb") == approx(weight(grammar, "acb"))


@pytest.mark.parametrize("text", ["S -> S [1] | 'a' [1]", "S -> S S [1] | [1]"])
def test_infinite_weights_are_refused(text):
    with pytest.raises(InvalidValueError, match="infinite weight"):
        pcfg.chomsky_normal_form(typed(text))


def test_a_long_cycle_of_unary_rules_costs_no_more_than_its_result():
    cycle = "; ".join(f"A{n} -> A{(n + 1) % 1500} | 'a'" for n in range(1500))
    normal = pcfg.chomsky_normal_form(typed(f"S -> A0; {cycle}"))
    assert dict(normal.items()) == approx({pcfg.LexicalRule("S", "a"): 1})
