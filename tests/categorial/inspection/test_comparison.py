import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat import categorial, twoletter
from rigidcat.categorial import Grammar, T, parse_type
from rigidcat.categorial.inspection.stringsets import StringSets
from rigidcat.errors import LimitError
from tests.categorial.strategies import grammars

LONGEST = 6


def listed(grammar):
    return set(itertools.takewhile(lambda s: len(s) <= LONGEST, categorial.strings(grammar)))


@settings(max_examples=50)
@given(grammars(), grammars())
def test_the_shortest_difference_is_that_of_the_listed_sentences(one, other):
    expected = min(listed(one) ^ listed(other), key=lambda s: (len(s), s), default=None)
    assert categorial.shortest_difference(one, other, max_words=LONGEST) == expected
    sets = StringSets([one, other], T, int)
    assert sum(sets.count(sets.sentences(0, n + 1)) for n in range(LONGEST)) == len(listed(one))


@settings(max_examples=20)
@given(st.lists(grammars("ab", 1), max_size=8))
def test_groups_are_those_of_the_listed_sentences(many):
    expected = {}
    for grammar in many:
        expected.setdefault(frozenset(listed(grammar)), []).append(grammar)
    assert categorial.group_by_language(many, max_words=LONGEST) == list(expected.values())


def test_long_sentences_are_compared_without_listing_them():
    left = Grammar({word: ["t", "t/t"] for word in "abc"})
    right = Grammar({word: ["t", r"t\t"] for word in "abc"})
    assert categorial.shortest_difference(left, right, max_words=60) is None
    with pytest.raises(LimitError):
        categorial.shortest_difference(left, right, max_words=201)


def test_another_goal():
    one, other = Grammar({"a": "np", "b": "np/np"}), Grammar({"a": "np", "b": r"np\np"})
    assert categorial.shortest_difference(one, other) is None
    assert categorial.shortest_difference(one, other, goal=parse_type("np")) == ("a", "b")


def test_a_language_in_place_of_a_grammar_is_named():
    language = twoletter.Language("a", "b", 0, 1)
    with pytest.raises(TypeError, match="one of its grammars"):
        categorial.shortest_difference(language, language)


@settings(max_examples=60)
@given(st.lists(grammars("ab"), min_size=2, max_size=6))
def test_equal_flat_rules_mean_equal_sentences(some):
    sets = StringSets(some, T, int)
    for pair in itertools.combinations(range(len(some)), 2):
        if sets.are_surely_equal(pair):
            assert listed(some[pair[0]]) == listed(some[pair[1]])


def test_other_bracketings_are_equal_at_any_length():
    types = [r"t\((t/t)/t)", r"((t\t)/t)/t", r"(t\t)/t"]
    sets = StringSets([Grammar({"a": "t", "b": each}) for each in types], T, int)
    assert (sets.are_surely_equal([0, 1]), sets.are_surely_equal([0, 2])) == (True, False)
