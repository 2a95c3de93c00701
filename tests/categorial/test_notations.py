import pickle

import pytest
from hypothesis import given

import rigidcat
from rigidcat import categorial
from rigidcat.categorial import Functor, Grammar, Primitive, format_type, parse_grammar, parse_type
from rigidcat.errors import InputError, InvalidValueError
from tests.categorial.strategies import grammars, types


def steedman(whole):
    if isinstance(whole, Primitive):
        return whole.name
    return f"({steedman(whole.result)}{whole.slash}{steedman(whole.argument)})"


@given(types(leaves=10))
def test_steedman_puts_the_result_first(whole):
    assert parse_type(steedman(whole), "steedman") == whole
    assert format_type(whole, "steedman") in (steedman(whole), steedman(whole)[1:-1])


def test_steedman_groups_to_the_left():
    s, np = Primitive("S"), Primitive("NP")
    assert parse_type(r"S\NP/NP", "steedman") == Functor(Functor(s, "\\", np), "/", np)


@given(grammars())
def test_a_file_says_its_notation(grammar):
    assert parse_grammar(categorial.format_grammar(grammar, "steedman")) == grammar


@pytest.mark.parametrize(
    ("text", "notation", "message"),
    [
        ("%notation steedman\na: t", "paper", "1:1: .* already being read"),
        ("a: t\n%notation steedman", None, "2:1: .* already being read"),
        ("%notation ccg", None, "expected %notation steedman"),
    ],
)
def test_notations_are_never_mixed(text, notation, message):
    with pytest.raises(InputError, match=message):
        parse_grammar(text, notation)


def test_a_mistyped_notation_is_refused():
    with pytest.raises(InvalidValueError):
        parse_type("t", "Steedman")


def test_several_words_on_a_line():
    grammar = parse_grammar('mice, "a #b", ,, "#", x,: np, t # c')
    assert grammar == Grammar({word: ["np", "t"] for word in ["mice", "a #b", ",", "#", "x,"]})


@pytest.mark.parametrize("wanted", ["NP", "NP[X]", "NP[num=?n]", "NP[pl][3]"])
def test_features_that_would_never_match_are_refused(wanted):
    with pytest.raises(InputError, match=r"<text>:\d:7: .* would never match"):
        parse_grammar(f"owls: NP[pl]\nhunt: {wanted}\\t")
    grammar = Grammar({"owls": "NP[pl]", "hunt": f"{wanted}\\t"})
    with pytest.raises(categorial.FeatureError):
        categorial.recognises(grammar, "owls hunt")
    assert rigidcat.from_json(rigidcat.to_json(grammar), Grammar) == grammar
    assert pickle.loads(pickle.dumps(grammar)) == grammar


def test_features_that_are_always_given_are_names():
    grammar = parse_grammar("owls: NP[pl]\nowl: NP[sg]\nhunt: NP[pl]\\t")
    assert "owls hunt" in grammar
    assert "owl hunt" not in grammar
    with pytest.raises(InputError, match="1:9: features are not supported"):
        parse_grammar("owls: NP[pl,3]")


def test_a_comment_of_one_word_is_no_structure():
    assert categorial.parse_structure("#\n#mine\n(< # b)").words == ("#", "b")
    hashtag = categorial.Structure(["#owls"], ".")
    assert categorial.parse_structure(str(hashtag)) == hashtag
