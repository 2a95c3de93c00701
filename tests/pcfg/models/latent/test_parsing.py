"""Parsing with a latent model."""

import itertools
import math
from collections import Counter

import attrs
import numpy as np
import pytest
from hypothesis import given, settings

from rigidcat import pcfg
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.inference.protocol import LEXICAL, NO_CHILD
from rigidcat.pcfg.models.latent import model as latent_model
from rigidcat.pcfg.models.latent.words import WordGroups
from rigidcat.pcfg.models.latent.xbar import read_off
from rigidcat.treebank import Dialect, parse_tree
from tests.pcfg.models.latent import oracle

AMBIGUOUS = [parse_tree(text) for text in ["(S (A (A x) (B y)) (B (A x)))", "(S (B (B x) (A y)))"]]


def random_model():
    xbar, _ = read_off(AMBIGUOUS)
    guide, *grammars = [oracle.random_grammar(xbar, seed, most=3).packed() for seed in range(3)]
    return pcfg.LatentModel(xbar, grammars, guide, 1, 0, Dialect())


def derivations(edges, item, rules, words):
    """Each tree of an item: its edges, and its weight for each substate."""
    for edge in range(edges.bounds[item], edges.bounds[item + 1]):
        if edges.rule[edge] == LEXICAL:
            yield [edge], words(item)[: rules.shape[1]] * edges.weight[edge]
            continue
        rights = [([], np.eye(rules.shape[1])[0])]
        if edges.right[edge] != NO_CHILD:
            rights = list(derivations(edges, edges.right[edge], rules, words))
        for first, left in derivations(edges, edges.left[edge], rules, words):
            for second, right in rights:
                yield [edge, *first, *second], rules[edges.rule[edge]] @ right @ left


class Spy:
    """A model whose rescorer prunes nothing and keeps what it was given."""

    threshold = 1e-30

    def __init__(self, model):
        self.inner = model.prepared()

    def prepared(self):
        return attrs.evolve(self.inner, rescorer=self)

    def rescore(self, words, edges):
        self.edges = edges
        self.found = attrs.evolve(self.inner.rescorer, threshold=0).rescore(words, edges)
        return self.found


def test_posteriors_are_the_mean_over_grammars_of_sums_over_trees():
    model, words = random_model(), ["x", "y", "new", "x"]
    spy, groups = Spy(model), WordGroups(model.xbar)
    assert pcfg.Parser(spy).parse(words)
    totals, of_last_tree = [], []
    edges, posteriors = spy.edges, np.zeros(len(spy.edges.rule))
    rows = groups.rows(words, edges.start, edges.symbol)
    for grammar in spy.inner.rescorer.members:
        weights = grammar.weights

        def ratios(item, weights=weights):
            return weights.words[rows[item]]

        rules = oracle.dense(grammar.layout, weights)
        trees = list(derivations(edges, len(edges.symbol) - 1, rules, ratios))
        totals.append(sum(weight[0] for _, weight in trees))
        of_last_tree.append(trees[-1][1][0])
        for used, weight in trees:
            posteriors[used] += weight[0] / totals[-1] / len(model.grammars)
    assert len(trees) > 10
    assert spy.found.log_total == pytest.approx(math.log(np.mean(totals)), abs=1e-4)
    np.testing.assert_allclose(spy.found.posteriors, posteriors, atol=1e-5)
    found = spy.found.log_total_of(np.sort(used))
    assert found == pytest.approx(math.log(np.mean(of_last_tree)), abs=1e-4)


def test_the_model_is_the_mean_of_its_grammars_and_each_is_a_distribution():
    model, words = random_model(), ["x", "y", "x"]
    grammars = [model.grammar(number) for number in range(2)]
    spy = Spy(model)
    assert pcfg.Parser(spy).parse(words)
    mean = np.mean([pcfg.Parser(grammar).probability(words) for grammar in grammars])
    assert math.exp(spy.found.log_total) == pytest.approx(mean, rel=1e-4)
    assert not pcfg.analyse(grammars[0]).improper


def test_the_model_is_sampled_as_its_first_grammar_is():
    model = random_model()
    grammar, drawn = model.grammar(), list(itertools.islice(pcfg.sample_parses(model), 1000))
    parser, whole = pcfg.Parser(grammar), pcfg.sample_parses(grammar)
    for parse, other in zip(drawn[:50], whole, strict=False):  # But for the order of the words.
        assert parse.tree.map(words=lambda _: "w") == other.tree.map(words=lambda _: "w")
    for words, count in Counter(parse.tree.leaves() for parse in drawn).most_common(3):
        assert count / 1000 == pytest.approx(parser.probability(words), abs=0.025)
    for parse in drawn[:5]:
        rivals = parser.forest(parse.tree.leaves())
        assert parse.log_probability <= rivals.log_probability(parse.tree) + 1e-4


def test_smoothing_leaves_no_probability_above_one():
    trees = [parse_tree("(S (NP (N owls)) (VP (V hunt)))")] * 5
    latent = pcfg.Parser(pcfg.train(trees, pcfg.Latent(rounds=1, grammars=1)))
    plain = pcfg.Parser(pcfg.train(trees))
    assert latent.probability("owls hunt") == pytest.approx(plain.probability("owls hunt"), 1e-4)


def test_a_word_takes_the_narrowest_row_that_its_tag_has():
    xbar, _ = read_off([parse_tree("(S (A singing) (A Rome) (B sing) (B -LRB-))")])
    groups = WordGroups(xbar)
    counts = np.zeros((4, 32), np.float32)
    counts[:, 0] = 1
    counts[xbar.words.index("singing"), :2] = 0, 1
    shares = np.zeros((len(xbar.symbols), 32), np.float32)
    shares[:, :2] = 0.5
    ratios = groups.ratios(counts, shares)

    def row(word, tag=0):
        return groups.rows([word], np.array([0]), np.array([tag]))[0]

    leaning = [ratios[row(word), 1] for word in ["singing", "ringing", "owl", "Paris"]]
    assert leaning == sorted(set(leaning), reverse=True)
    assert row("Singing") == row("singing")
    assert row("(", 1) == row("-LRB-", 1) == 0


@settings(max_examples=8)
@given(oracle.treebanks)
def test_any_treebank_parses_its_own_sentences(trees):
    model = pcfg.train(trees * 10, pcfg.Latent(rounds=1, grammars=1), dialect="none")
    parser = pcfg.Parser(model)
    for tree in trees:
        parse = parser.parse(tree.leaves())
        assert parse.tree.leaves() == tree.leaves()
        assert {node.label for node in parse.tree.subtrees()} <= {"ROOT", "A", "B", "C"}


def test_the_k_best_have_their_own_probabilities_and_tags_are_binding():
    parser = pcfg.Parser(random_model())
    parses = list(parser.kbest("x y x", 5))
    logs = [parse.log_probability for parse in parses]
    assert len({parse.tree for parse in parses}) == 5
    forest = parser.forest("x y x")
    assert logs == pytest.approx([forest.log_probability(parse.tree) for parse in parses])
    assert sum(map(math.exp, logs)) <= parser.probability("x y x") * (1 + 1e-6)
    assert Counter(tag for _, tag in parser.parse("x y x", tags="B B B").tree.pos()) == {"B": 3}


def test_a_sentence_that_pruning_loses_is_parsed_again(monkeypatch):
    expected = pcfg.Parser(random_model()).parse("x y x y")
    monkeypatch.setattr(latent_model, "THRESHOLDS", (0.99, latent_model.THRESHOLDS[0]))
    again = pcfg.Parser(random_model()).parse("x y x y")
    assert (again.tree, again.log_probability) == (expected.tree, expected.log_probability)


def test_a_sentence_outside_the_x_bar_grammar_gets_a_tree_from_a_looser_one():
    model = pcfg.train([parse_tree("(S (A a) (B b) (C c))")], pcfg.Latent(rounds=1, grammars=1))
    assert str(pcfg.Parser(model).parse("a b b c")) == "(S (A a) (B b) (B b) (C c))"
    trees = map(parse_tree, ["(S (N i) (VP (V saw) (N it) (N go)))", "(S (N i) (VP (W ran)))"])
    model = pcfg.train(trees, pcfg.Latent(rounds=1, grammars=1))
    assert str(pcfg.Parser(model).parse("i saw", tags="N V")) == "(S (N i) (VP (V saw)))"


def test_the_table_shows_words_and_rules():
    model = pcfg.train(oracle.owls_and_them(200), pcfg.Latent(rounds=3, grammars=1))
    shown = [row[2] for row in model.table("N", top=1).rows]
    assert any(text.startswith(("them 0.9", "them 1.0")) for text in shown)
    assert sum(row[1] for row in model.table("N").rows) == pytest.approx(400, rel=0.05)
    assert all(row[2].startswith("→ V_") for row in model.table("VP").rows)
    assert len(model.table().rows) == model.substates
    with pytest.raises(InvalidValueError, match="no label"):
        model.table("XP")
