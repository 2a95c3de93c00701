"""EM from start to end."""

import itertools

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rigidcat import pcfg, twoletter
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg import LexicalRule, NonLexicalRule, Parser, em
from rigidcat.treebank import parse_tree
from tests.pcfg.inference.oracle import SENTENCES, approx, grammars, normalized, typed

pytestmark = pytest.mark.usefixtures("plain_kernels")


@settings(max_examples=20)
@given(grammars(), st.lists(SENTENCES, min_size=2, max_size=3))
def test_the_likelihood_is_that_of_the_grammar_before_and_never_falls(grammar, sentences):
    before = normalized(grammar)
    parsable = list(filter(Parser(before).parse, sentences))
    assume(parsable)
    likelihoods = []
    for step in itertools.islice(pcfg.reestimate(before, sentences), 4):
        assert step.log_likelihood == approx(sum(map(Parser(before).log_probability, parsable)))
        assert step.unparsed == len(sentences) - len(parsable)
        likelihoods.append(step.log_likelihood)
        before = step.grammar
    assert all(later >= earlier - 1e-9 for earlier, later in itertools.pairwise(likelihoods))


def test_it_stops_by_itself_at_the_best_weights():
    steps = list(pcfg.reestimate(typed("S -> S S [3] | 'a' [1]"), ["a a a", "a"]))
    assert [step.is_converged for step in steps] == [False, False, True]
    assert steps[0].log_likelihood < steps[1].log_likelihood
    assert steps[-1].grammar.weight(LexicalRule("S", "a")) == approx(4 / 6)


def test_a_prior_keeps_unseen_rules_and_revives_dead_ones():
    *_, last = pcfg.reestimate(typed("S -> 'a' [1] | 'b' [0]"), ["a", "a"], prior=1)
    assert last.grammar.weight(LexicalRule("S", "b")) == approx(1 / 4)


def test_brackets_decide_what_the_words_cannot():
    grammar = typed("S -> L A | A R; L -> A A; R -> A A; A -> 'a'")
    for example in (pcfg.Sentence("a a a", brackets=[(0, 2)]), parse_tree("(X (Y a a) a)")):
        step = next(pcfg.reestimate(grammar, [example]))
        assert step.grammar.weight(NonLexicalRule("S", ("L", "A"))) == approx(1)


def test_a_random_grammar_follows_its_seed_and_learns():
    sentences = ["a b", "a b", "c d"]
    start = em.random_grammar(sentences, symbols=3, seed=1)
    assert start == em.random_grammar(sentences[::-1], 3, 1) != em.random_grammar(sentences, 3, 2)
    first, *_, last = itertools.islice(pcfg.reestimate(start, sentences), 15)
    assert last.log_likelihood > first.log_likelihood + 5


def test_a_categorial_grammar_from_strings_gets_weights():
    sample = ["aba", "aba", "aba", "aabaaba"]
    lexicon = next(twoletter.learn(sample).conjecture().grammars())
    *_, last = pcfg.reestimate(lexicon, sample)
    assert Parser(last.grammar).probability(list("aba")) == approx(5 / 6)


def test_what_cannot_be_learned_from_is_named():
    with pytest.raises(InvalidValueError, match="no sentence has a tree"):
        next(pcfg.reestimate(typed("S -> 'a'"), ["b"]))
    with pytest.raises(InvalidValueError, match="collection"):
        pcfg.reestimate(typed("S -> 'a'"), "a")
    with pytest.raises(TypeError, match="conjecture"):
        pcfg.reestimate(twoletter.START, ["a"])


def test_unknown_words_keep_their_classes_from_step_to_step():
    model = pcfg.train([parse_tree(f"(S (N owl{n}) (V {n}hunt))") for n in "abcd"])
    steps = pcfg.reestimate(model.grammar(), ["fox ehunt", "owla ahunt"])
    assert [step.unparsed for step in itertools.islice(steps, 2)] == [0, 0]


def test_a_given_tag_does_not_revive_a_rule_of_weight_0():
    grammar = pcfg.parse_grammar("S -> N N \n N -> 'a' | 'b' | 'c' [0]")
    first, second, *_ = pcfg.reestimate(grammar, [pcfg.Sentence("a c", ["N", "N"]), "a b"])
    assert first.log_likelihood < second.log_likelihood
    assert second.grammar.weight(pcfg.LexicalRule("N", "c")) == 0
