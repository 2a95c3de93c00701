"""A word whose accents are typed in several ways is one word to every learner."""

import itertools
from functools import reduce

import pytest

import rigidcat
from rigidcat import categorial, unification
from rigidcat.errors import JsonError
from rigidcat.unification import greedy, kvalued, strings

COMPOSED, HALF, LOOSE = "vi\u1ec7t", "vi\u1eb9\u0302t", "vie\u0323\u0302t"
LEARNERS = [unification, greedy, kvalued, strings]


def sample(*spellings):
    texts = [f"(< {word} {verb})" for word, verb in zip(spellings, "aab", strict=False)]
    return list(map(categorial.parse_structure, texts))


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("spellings", [(COMPOSED, HALF, LOOSE), (LOOSE, HALF), (HALF,)])
def test_one_spelling_is_kept_in_any_order_and_through_saving(learner, spellings):
    def observe(hypothesis, example):
        return learner.observe(rigidcat.from_json(rigidcat.to_json(hypothesis)), example)

    expected = learner.learn(sample(*[spellings[0]] * len(spellings))).conjecture()
    assert spellings[0] in expected.lexicon
    for order in itertools.permutations(spellings):
        hypothesis = learner.learn(sample(*order))
        assert hypothesis.conjecture() == expected
        assert reduce(observe, sample(*order), learner.START) == hypothesis


def test_two_spellings_can_clash():
    clashing = [f"(< {COMPOSED} a)", f"(> {LOOSE} b)", f"(< c {HALF})"]
    assert unification.learn(clashing).failure.word == HALF
    assert not strings.learn([COMPOSED, f"{LOOSE} {LOOSE}"]).best().fits
    assert strings.learn([COMPOSED, f"{LOOSE} {HALF}"], k=None).least_k() == 2


def test_a_grammar_file_gives_the_word_the_types_of_all_its_spellings():
    grammar = categorial.parse_grammar(f"{LOOSE}: t\n{COMPOSED}: t/t")
    assert grammar == categorial.Grammar({COMPOSED: ["t", "t/t"]})


def test_a_saved_hypothesis_that_gave_two_spellings_two_types_opens_with_their_clash():
    apart = rigidcat.to_json(unification.learn([COMPOSED, "(> other a)"]))
    opened = rigidcat.from_json(apart.replace("other", LOOSE))
    assert opened == unification.learn([COMPOSED, f"(> {LOOSE} a)"])
    assert opened.failure.word == LOOSE
    with pytest.raises(JsonError, match="no rigid grammar fits"):
        rigidcat.from_json(apart.replace("other", COMPOSED))
