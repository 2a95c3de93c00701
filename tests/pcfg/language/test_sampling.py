import itertools

import pytest

from rigidcat import pcfg
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.language import sampling
from tests.pcfg.inference.oracle import approx, typed


def test_sampling_follows_the_weights_and_the_seed():
    explosive = typed("S -> S S [0.7] | X [0.1] | 'a' [0.2]")
    drawn = list(itertools.islice(pcfg.sample(explosive, 1, max_words=2), 2000))
    assert drawn[:50] == list(itertools.islice(pcfg.sample(explosive, 1, max_words=2), 50))
    share = sum(tree.is_tag for tree in drawn) / 2000
    assert share == approx(0.2 / (0.2 + 0.7 * 0.04), abs=0.03)


def test_samples_have_their_trees_weights_even_if_empty_rules_explode():
    grammar = typed("S -> S S S [0.5] | 'a' S [0.3] | [0.4]")
    drawn = list(itertools.islice(pcfg.sample_parses(grammar, max_words=1), 50))
    assert {parse.tree.leaves() for parse in drawn} == {(), ("a",)}
    for parse in drawn:
        assert parse.log_probability == approx(grammar.log_probability(parse.tree))


@pytest.mark.parametrize("text", ["S -> S", "S -> S S", "S -> 'a' T"])
def test_a_grammar_without_a_sentence_is_refused_at_once(text):
    with pytest.raises(InvalidValueError, match="has no sentence"):
        pcfg.sample(typed(text))


def test_sampling_gives_up(monkeypatch):
    monkeypatch.setattr(sampling, "_PATIENCE", 5000)
    with pytest.raises(InvalidValueError, match="all but never ends"):
        next(pcfg.sample(typed("S -> S S [1] | 'a' [1e-30]")))


def test_a_tree_may_have_many_nodes_for_one_word():
    chain = "; ".join(f"A{n} -> A{n + 1}" for n in range(1100))
    grammar = typed(f"S -> A0 {'E ' * 1100}; E ->; {chain}; A1100 -> 'a'")
    assert next(pcfg.sample(grammar, max_words=1)).leaves() == ("a",)
