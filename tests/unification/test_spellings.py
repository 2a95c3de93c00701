"""Accents that are typed in several ways: readers make one word of them, and learners do not."""

import pytest

import rigidcat
from rigidcat import categorial, unification
from rigidcat.text.respelling import Speller
from rigidcat.unification import greedy, kvalued, learners, strings

COMPOSED, HALF, LOOSE = "vi\u1ec7t", "vi\u1eb9\u0302t", "vie\u0323\u0302t"
APART = list(map(categorial.parse_structure, [COMPOSED, f"(> {LOOSE} a)", "(< b c)"]))


@pytest.mark.parametrize("learner", [unification, greedy, kvalued, strings])
def test_a_hypothesis_that_has_two_spellings_opens_whole_and_goes_on(learner):
    hypothesis = rigidcat.from_json(rigidcat.to_json(learner.learn(APART)))
    assert set(learners.words_of(hypothesis)) == {COMPOSED, LOOSE, "a", "b", "c"}
    speller = Speller(learners.words_of(hypothesis))
    assert speller.spelled([LOOSE, COMPOSED, HALF]) == (LOOSE, COMPOSED, COMPOSED)
    assert speller.remarks()[0].endswith(f"1, such as '{COMPOSED}'")


def test_the_first_spelling_stays_in_sentences_and_structures():
    speller = Speller()
    assert learners.respelled((HALF, "a", COMPOSED), speller) == (HALF, "a", HALF)
    assert learners.respelled(APART[1], speller) == categorial.parse_structure(f"(> {HALF} a)")


def test_a_grammar_file_gives_the_word_the_types_of_all_its_spellings():
    grammar = categorial.parse_grammar(f"{LOOSE}: t\n{COMPOSED}: t/t")
    assert grammar == categorial.Grammar({COMPOSED: ["t", "t/t"]})
