import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat import categorial
from rigidcat.categorial import Grammar, Structure, parse_structure, why_not
from tests.categorial.strategies import grammars
from tests.unification.oracle import shapes

OWLS = Grammar({"the": "np/n", "owl": "n", "hunts": r"np\t", "café": "n"})


@pytest.mark.parametrize(
    ("example", "reason"),
    [
        ("the cafe\u0301 hunts", None),
        ("the fox hides", "the grammar does not have 'fox', 'hides'"),
        ("the owl", "it has the type np, not t"),
        (
            "hunts the owl",
            r"it falls into pieces that do not combine: 'hunts' (np\t), 'the owl' (np)",
        ),
        (parse_structure("(> the owl)"), "it has the type np, not t"),
        (
            parse_structure("(> (> the owl) hunts)"),
            r"'the owl' (np) does not take 'hunts' (np\t) on its right",
        ),
    ],
)
def test_each_reason(example, reason):
    assert why_not(OWLS, example) == reason


def test_a_grammar_with_another_goal():
    grammar = Grammar({"owls": "NP", "hunt": r"NP\S"})
    assert why_not(grammar, "owls hunt").endswith("its phrases end up as S")
    assert why_not(grammar, "owls hunt", categorial.Primitive("S")) is None


@settings(max_examples=50)
@given(grammars(), st.text("abc", min_size=1, max_size=4))
def test_there_is_a_reason_just_when_there_is_no_derivation(grammar, words):
    assert (why_not(grammar, words) is None) == (words in grammar)
    for structure in (Structure(words, shape) for shape in shapes(len(words))):
        assert (why_not(grammar, structure) is None) == bool(categorial.derive(grammar, structure))


def test_an_empty_grammar_lacks_words_not_letters():
    assert categorial.why_not(categorial.Grammar({}), "owls") == "the grammar does not have 'owls'"
