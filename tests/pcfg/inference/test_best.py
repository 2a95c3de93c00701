"""The best trees, with and without beams."""

import itertools
import math
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat import pcfg
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg import Grammar, LexicalRule, NonLexicalRule, Parser
from rigidcat.pcfg.inference.kernels import ways
from tests.pcfg.inference.oracle import (
    BRANCHING,
    SENTENCES,
    approx,
    forests,
    grammars,
    slow_chart,
    typed,
    weight_of,
)


@pytest.mark.usefixtures("either_way", "narrow_strips")
class TestBothWays:
    @settings(max_examples=60)
    @given(grammars(longest=4), SENTENCES)
    def test_the_best_tree_and_the_chart(self, grammar, words):
        expected, parser = slow_chart(grammar, words, max), Parser(grammar)
        result = parser.parse(words)
        best = expected[0, len(words)].get("S", 0)
        assert (result.probability if result else 0) == approx(best, abs=0)
        if result:
            assert (result.tree.label, list(result.tree.leaves())) == ("S", words)
            assert weight_of(grammar, result.tree) == approx(best, abs=0)
        items = {(i, j, a): math.exp(weight) for i, j, a, weight in parser.chart(words).items}
        cells = {
            (i, j, a): w for (i, j), cell in expected.items() for a, w in cell.items() if i < j
        }
        assert items == approx(cells, abs=0)

    @settings(max_examples=60)
    @given(grammars(longest=2), SENTENCES, st.sampled_from([0, 0.3, 1]), st.integers(1, 4))
    def test_the_beams(self, grammar, words, threshold, rank):
        def prune(cell):
            ranked = sorted(cell.values(), reverse=True) + [0] * rank
            floor = max(threshold * ranked[0], ranked[rank - 1]) * (1 - 1e-11)
            return {symbol: weight for symbol, weight in cell.items() if weight >= floor}

        expected = slow_chart(grammar, words, max, prune)[0, len(words)].get("S", 0)
        result = Parser(grammar, threshold_beam=threshold, rank_beam=rank).parse(words)
        assert (result.probability if result else 0) == approx(expected, abs=0)

    @settings(max_examples=30)
    @given(forests())
    def test_all_trees_come_once_and_in_order(self, case):
        grammar, words, trees = case
        parses = list(Parser(grammar).forest(words).trees())
        weights = [parse.probability for parse in parses]
        assert weights == approx(sorted(trees.values(), reverse=True), abs=0)
        assert {parse.tree: parse.probability for parse in parses} == approx(trees, abs=0)

    @settings(max_examples=30)
    @given(grammars(), SENTENCES)
    def test_the_k_best_with_cycles(self, grammar, words):
        parses = [parse for parse in Parser(grammar).kbest(words, 8) if parse]
        weights = [parse.probability for parse in parses]
        assert weights == approx([weight_of(grammar, parse.tree) for parse in parses], abs=0)
        assert weights == sorted(weights, reverse=True)
        assert len({parse.tree for parse in parses}) == len(parses)

    def test_sentences_longer_than_the_lanes(self):
        words = list("abaabbabaaababbaba")
        best = slow_chart(BRANCHING, words, max)[0, 18]["S"]
        assert Parser(BRANCHING).parse(words).probability == approx(best, abs=0)
        assert Parser(BRANCHING, rank_beam=9).parse(words).probability == approx(best, abs=0)


def test_a_cycle_gives_trees_without_end():
    forest = Parser(typed("S -> S [0.5] | 'a' [0.5]")).forest("a")
    parses = list(itertools.islice(forest.trees(), 3))
    assert list(map(str, parses)) == ["(S a)", "(S (S a))", "(S (S (S a)))"]
    assert [parse.probability for parse in parses] == approx([0.5, 0.25, 0.125])


def test_cycles_that_gain_nothing_are_not_entered():
    assert str(Parser(typed("S -> A [10]; A -> S [0.1] | 'a' [1]")).parse("a")) == "(S (A a))"
    assert str(Parser(typed("S -> S S [1] | [1] | 'a' [1]")).parse("")) == "(S)"


def test_cycles_that_gain_are_refused():
    with pytest.raises(pcfg.CycleError, match="A -> S -> B -> A"):
        Parser(typed("S -> B [2]; B -> A [1]; A -> S [0.6] | C [1]; C -> 'a' [1]"))
    with pytest.raises(InvalidValueError, match="ever larger"):
        Parser(typed("S -> S S [3] | [0.5]"))


def test_a_long_cycle_is_reported_whole_but_shown_in_short():
    names = [f"S{number:04}" for number in range(3000)]
    rules = {NonLexicalRule(a, (b,)): 1.01 for a, b in itertools.pairwise([*names, names[0]])}
    with pytest.raises(pcfg.CycleError, match="2,988 more") as caught:
        Parser(Grammar(names[0], rules | {LexicalRule(names[0], "a"): 1}))
    assert caught.value.cycle == tuple(names)


def test_a_long_chain_of_unary_rules_is_followed_once(plain_kernels, monkeypatch):
    names = [f"S{number:03}" for number in range(300)]
    rules = {NonLexicalRule(a, (b,)): 1 for a, b in itertools.pairwise(names)}
    parser = Parser(Grammar(names[0], rules | {LexicalRule(names[-1], "a"): 1}))
    looked_at = Mock(wraps=ways._best_without_link)
    monkeypatch.setattr(ways, "_best_without_link", looked_at)
    assert str(parser.parse("a")).count("(") == 300
    assert looked_at.call_count < 3 * 300


def test_a_beam_keeps_the_child_of_a_heavy_unary_rule():
    assert str(Parser(typed("S -> A [5]; A -> 'a' [0.1]"), rank_beam=1).parse("a")) == "(S (A a))"


def test_tiny_weights_and_small_differences():
    rules = "S -> A S [1e-200] | B S [1.000001e-200] | 'b' [1e-200]; A -> 'a' [1]; B -> 'a' [1]"
    result = Parser(typed(rules)).parse("a " * 99 + "b")
    assert result.log_probability == approx(100 * math.log(1e-200))
    assert {tag for _, tag in result.tree.pos()} == {"B", "S"}
