import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat import categorial
from rigidcat.categorial import Grammar, parse_type
from rigidcat.categorial.inspection.renaming import primitives_of
from rigidcat.errors import InvalidValueError
from tests.categorial.strategies import types

SMALL = st.lists(types("txyz", 2), min_size=1, max_size=3)
GRAMMARS = st.dictionaries(st.sampled_from("ab"), SMALL, min_size=1).map(Grammar)


def renamings(grammar):
    used = [name for name in primitives_of(each for _, each in grammar.entries()) if name != "t"]
    for names in itertools.permutations("xyz", len(used)):
        yield categorial.renamed(grammar, dict(zip(used, names, strict=True)))


@settings(max_examples=50)
@given(GRAMMARS, GRAMMARS)
def test_sameness_agrees_with_trying_every_renaming(one, other):
    assert all(categorial.same_up_to_renaming(one, each) for each in renamings(one))
    assert categorial.same_up_to_renaming(one, other) == (other in renamings(one))
    assert categorial.same_up_to_renaming(one, categorial.with_short_names(one))


def test_grammars_that_look_alike_from_every_part():
    def rings(*names):
        return Grammar({"w": [f"{r[n - 1]}/{r[n]}" for r in names for n in range(len(r))]})

    assert not categorial.same_up_to_renaming(rings("abcdef"), rings("abc", "def"))
    assert categorial.same_up_to_renaming(rings("abcd", "efg"), rings("abc", "defg"))


def test_the_goal_keeps_its_name():
    one, other = Grammar({"a": "s/t"}), Grammar({"a": "s/x"})
    assert not categorial.same_up_to_renaming(one, other)
    assert categorial.same_up_to_renaming(one, other, goal=parse_type("s"))


@pytest.mark.parametrize("names", [{"x": "y"}, {"np": "n"}, {"x": "a/b"}])
def test_a_renaming_that_would_change_the_grammar_is_refused(names):
    with pytest.raises(InvalidValueError):
        categorial.renamed(Grammar({"a": "x/y"}), names)


@settings(max_examples=50)
@given(st.dictionaries(st.text('a,:#" ', min_size=1, max_size=3), SMALL).map(Grammar))
def test_words_grouped_by_type_read_back(grammar):
    assert categorial.parse_grammar(categorial.format_by_type(grammar)) == grammar


def test_deep_and_symmetric_grammars_are_matched():
    for listed in (["t" + "/x" * 2000], [f"t/x{number}" for number in range(500)]):
        grammar = Grammar({"f": listed})
        assert categorial.same_up_to_renaming(grammar, categorial.with_short_names(grammar))
