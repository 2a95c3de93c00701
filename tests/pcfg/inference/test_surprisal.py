"""Prefix probabilities and surprisal."""

import itertools
import math

import pytest
from hypothesis import assume, given, settings

from rigidcat.errors import InvalidValueError
from rigidcat.pcfg import LexicalRule, Parser
from tests.pcfg.inference.oracle import SENTENCES, approx, cuts, grammars, typed

pytestmark = pytest.mark.usefixtures("plain_kernels")


def slow_prefix_weight(grammar, words):
    """Intersect the grammar with an automaton for the prefix, whose last state takes any word."""
    n, weights, old = len(words), {}, None
    spans = list(itertools.combinations_with_replacement(range(n + 1), 2))
    terms = {(symbol, *span): [] for symbol in grammar.nonterminals for span in spans}
    for (rule, weight), (start, end) in itertools.product(grammar.items(), spans):
        if not isinstance(rule, LexicalRule):
            terms[rule.lhs, start, end] += [(weight, parts) for parts in cuts(rule, start, end)]
        elif words[start:end] == [rule.word] or start == n:
            terms[rule.lhs, start, end].append((weight, []))
    while old is None or weights != approx(old, rel=1e-11, abs=0):
        old = weights
        weights = {
            item: sum(w * math.prod(old.get(part, 0) for part in parts) for w, parts in options)
            for item, options in terms.items()
        }
    return weights[grammar.start, 0, n]


@settings(max_examples=25)
@given(grammars(heaviest=0.05), SENTENCES.map(lambda words: words[:3]))
def test_surprisals_and_next_words_follow_from_the_prefix_weights(grammar, words):
    prefixes = [slow_prefix_weight(grammar, words[:at]) for at in range(len(words) + 1)]
    assume(prefixes[-1] > 0)
    parser = Parser(grammar)
    steps = itertools.pairwise([*prefixes, parser.probability(words)])
    expected = [after / before for before, after in steps]
    assert [2**-bits for bits in parser.surprisals(words)] == approx(expected, abs=0)
    following = parser.next_words(words[:-1])
    assert following.words[words[-1]] == approx(expected[-2], abs=0)
    assert sum(following.words.values()) + following.end == approx(1)
    assert math.exp(following.log_prefix) == approx(prefixes[-2], abs=0)


def test_left_recursion_up_to_the_critical_point():
    assert Parser(typed("S -> S 'a' [0.5] | 'b' [0.5]")).surprisals("b a a") == approx([0, 1, 1, 1])
    assert Parser(typed("S -> S S [0.5] | 'a' [0.5]")).surprisals("a a") == approx([0, 1, 2])
    assert Parser(typed("S -> E 'a'; E -> E E [0.5] | [0.5]")).surprisals("a") == approx([0, 0])


def test_a_grammar_that_loses_mass_is_read_as_its_finite_sentences():
    parser = Parser(typed("S -> S S [0.7] | 'a' [0.3]"))
    assert parser.surprisals("a") == approx([0, -math.log2(0.3 / (3 / 7))])
    with pytest.raises(InvalidValueError, match="normalize"):
        Parser(typed("S -> S S [1] | 'a' [1]")).surprisals("a")


def test_the_syntactic_and_the_lexical_part():
    reading = Parser(typed("S -> N [0.25] | V [0.75]; N -> 'a' | 'b'; V -> 'c'")).reading("a")
    assert reading.syntactic == approx([2, 0])
    assert reading.lexical == approx([1, 0])
    assert reading.perplexity == approx(2**1.5)


def test_after_an_impossible_word_nothing_is_defined():
    parser = Parser(typed("S -> 'a' 'b'"))
    assert parser.surprisals("a") == (0, math.inf)
    assert str(parser.surprisals("a x b")) == "(0.0, inf, nan, nan)"
    assert parser.reading("a a b").perplexity == math.inf
    with pytest.raises(InvalidValueError, match="starts with 'a a'"):
        parser.next_words("a a b")


def test_left_recursion_that_rounds_to_certainty_is_refused():
    with pytest.raises(InvalidValueError, match="left recursion"):
        Parser(typed("S -> S 'a' [1] | 'a' [1e-20]")).surprisals("a a")
