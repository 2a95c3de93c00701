"""Sums in plain floats equal those in logarithms, however the words are scaled."""

import math

import pytest
from hypothesis import given, settings

from rigidcat.pcfg import Parser, Sentence
from rigidcat.pcfg.inference.charts import summing
from rigidcat.pcfg.inference.charts.marginals import Marginals
from rigidcat.pcfg.inference.charts.pruning import EXACT
from rigidcat.pcfg.inference.semirings import LogSum, Sum
from tests.pcfg.inference.oracle import SENTENCES, approx, grammars, normalized, typed

pytestmark = pytest.mark.usefixtures("narrow_strips")


def checked_semiring(grammar, words):
    """The semiring of the summed chart, once that has been held against one in logarithms."""
    engine, sentence = Parser(grammar)._engine, Sentence(words)
    fast = Marginals(summing.summed_chart(engine, sentence))
    slow = Marginals(engine.chart(LogSum(), sentence, EXACT))
    assert fast.log_total == approx(slow.log_total, abs=1e-9)
    if math.isfinite(slow.log_total):
        assert fast.rule_uses().tolist() == approx(slow.rule_uses().tolist(), abs=1e-9)
        assert fast.tag_uses().tolist() == approx(slow.tag_uses().tolist(), abs=1e-9)
    return type(fast.chart.semiring)


@settings(max_examples=40)
@given(grammars(), SENTENCES)
def test_any_sentence_taken_as_a_long_one(grammar, words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(summing, "_SAFE_TOTAL", math.inf)
        checked_semiring(normalized(grammar), words)


def test_a_total_below_the_range_of_a_float_needs_no_logarithms():
    rare = typed("S -> A S [1e-30] | A [1e-30]; A -> 'a'")
    assert checked_semiring(rare, "a " * 20) is Sum


def test_nor_does_a_sentence_without_a_tree():
    assert checked_semiring(typed("S -> A S [0.5] | 'b' [0.5]; A -> 'a'"), "a b a") is Sum


def test_an_item_that_is_lost_on_the_way_does():
    """The second half makes B too small for a float, yet B is in the only tree."""
    rules = "S -> B; B -> X B [0.5] | Y B [1e-120] | 'z' [0.4]; X -> 'x'; Y -> 'y'"
    assert checked_semiring(typed(rules), "x " * 12 + "y " * 6 + "z") is LogSum


@pytest.mark.filterwarnings("error")
def test_and_so_does_a_scale_beyond_a_float():
    assert checked_semiring(typed("S -> A [1e-200]; A -> B [1e-200]; B -> 'b'"), "b") is LogSum


def test_items_without_a_tree_cannot_overflow_the_outside_weights():
    """If W met the e, G would be the likelier by far more than a float holds."""
    rare = "B -> A B [1e-20] | C B [1e-20] | E [1e-20]"
    rules = f"S -> G [0.5] | B [0.5]; G -> A G [0.5] | W E [0.5]; W -> C C; {rare}"
    grammar = typed(f"{rules}; A -> 'a'; C -> 'c'; E -> 'e'")
    assert checked_semiring(grammar, "a " * 20 + "c c a c e") is Sum
