"""What a forest says of all its trees together, held against a list of them."""

import itertools
import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat.errors import InvalidValueError
from rigidcat.pcfg import Parser
from rigidcat.pcfg.inference.forest import NoTreeError
from rigidcat.treebank import Tree, parse_tree
from tests.pcfg.inference.oracle import (
    BRANCHING,
    SENTENCES,
    approx,
    crosses,
    forests,
    grammars,
    normalized,
    slow_chart,
    spans,
    typed,
    weight_of,
)

pytestmark = pytest.mark.usefixtures("narrow_strips")
CATALAN = typed("S -> S S [0.3] | 'a' [0.7]")


def catalan(n):
    return math.comb(2 * n - 2, n - 1) // n


def slow_posteriors(trees):
    posteriors = Counter()
    for tree, weight in trees.items():
        for span in spans(tree):
            posteriors[span] += weight / sum(trees.values())
    return dict(posteriors)


def check_against(forest, trees):
    total = sum(trees.values())
    assert forest.probability() == approx(total, abs=0)
    if trees:
        found = {(i, j, label): p for i, j, label, p in forest.posteriors(least=0).spans}
        assert found == approx(slow_posteriors(trees))
        entropy = -sum(w / total * math.log2(w / total) for w in trees.values())
        assert forest.entropy() == approx(entropy, abs=1e-9)


@pytest.mark.usefixtures("either_way")
class TestBothWays:
    """Only probabilities, since the sums of other weights would have to be compiled as well."""

    @settings(max_examples=30)
    @given(forests())
    def test_the_total_the_posteriors_and_the_entropy(self, case):
        grammar, words, trees = case
        proper = normalized(grammar)
        trees = {tree: weight_of(proper, tree) for tree in trees}
        check_against(Parser(proper).forest(words), trees)

    def test_sentences_longer_than_the_lanes(self):
        forest = Parser(CATALAN).forest("a " * 19)
        assert forest.probability() == approx(catalan(19) * 0.3**18 * 0.7**19, abs=0)
        assert forest.entropy() == approx(math.log2(catalan(19)))
        assert forest.posteriors().of("S", 3, 12) == approx(catalan(9) * catalan(11) / catalan(19))

    def test_a_long_sentence_with_late_joins(self):
        grammar, words = normalized(BRANCHING), list("abaabbabaaababbaba")
        forest, inside = Parser(grammar).forest(words), slow_chart(grammar, words, math.fsum)
        assert forest.probability() == approx(inside[0, 18]["S"], abs=0)
        posteriors = forest.posteriors(least=0)
        assert [posteriors.of("A", at, at + 1) for at in range(18)] == approx([1] * 18)


@settings(max_examples=40)
@given(forests())
def test_any_weights(case):
    grammar, words, trees = case
    forest = Parser(grammar).forest(words)
    check_against(forest, trees)
    assert forest.count() == len(trees)
    for tree in itertools.islice(trees, 3):
        assert forest.probability(tree) == approx(trees[tree], abs=0)
        assert forest.posterior(tree) == approx(trees[tree] / sum(trees.values()))
    assert forest.probability(Tree("S", [Tree("X", words)])) == 0


@settings(max_examples=40)
@given(grammars(heaviest=0.05), SENTENCES)
def test_inside_and_outside_weights_with_cycles(grammar, words):
    forest, inside = Parser(grammar).forest(words), slow_chart(grammar, words, math.fsum)
    total = inside[0, len(words)].get("S", 0)
    assert forest.probability() == approx(total, abs=0)
    cells = {(i, j, a): w for (i, j), cell in inside.items() for a, w in cell.items() if i < j}
    found = {(i, j, a): math.exp(weight) for i, j, a, weight in forest.inside_chart().items}
    assert found == approx(cells, abs=0)
    if total:
        through = {
            (i, j, a): math.exp(outside + forest.log_inside(a, i, j)) / total
            for i, j, a, outside in forest.outside_chart().items
        }
        assert through == approx({(i, j, a): p for i, j, a, p in forest.posteriors(least=0).spans})
        tags = [(a, math.exp(forest.log_outside(a, 0, 1))) for a in grammar.nonterminals]
        by_rule = {(r.lhs, getattr(r, "word", None)): w for r, w in grammar.items()}
        assert sum(w * by_rule.get((a, words[0]), 0) for a, w in tags) == approx(total, abs=0)


@settings(max_examples=40)
@given(forests(), st.data())
def test_brackets_keep_the_trees_that_do_not_cross_them(case, data):
    grammar, words, trees = case
    bracket = data.draw(st.sampled_from([*itertools.pairwise(range(0, len(words) + 1, 2)), (0, 1)]))
    bracket = (1, 3) if len(words) > 2 and data.draw(st.booleans()) else bracket
    trees = {tree: weight for tree, weight in trees.items() if not crosses(tree, bracket)}
    forest = Parser(grammar).forest(words, brackets=[bracket])
    check_against(forest, trees)
    assert forest.count() == len(trees)
    assert {parse.tree for parse in forest.trees()} == set(trees)


def test_counts_are_exact_however_large():
    assert Parser(CATALAN).forest("a " * 40).count() == catalan(40)
    assert Parser(CATALAN).forest("a b").count() == 0
    assert Parser(typed("S -> S | 'a'")).forest("a").count() is None
    assert Parser(typed("S -> 'a' E; E -> E E | ")).forest("a").count() is None
    aside = typed("S -> S S | 'a' | X 'b'; X -> X | 'a'")
    assert Parser(aside).forest("a " * 20).count() == catalan(20)


def test_sums_that_diverge():
    assert Parser(typed("S -> S [0.5] | 'a' [0.5]")).probability("a") == approx(1)
    forest = Parser(typed("S -> A [10]; A -> S [0.1] | 'a' [1]")).forest("a")
    assert forest.probability() == math.inf
    with pytest.raises(InvalidValueError, match="infinity"):
        forest.entropy()


def test_endless_empty_trees_trouble_only_the_sentences_that_have_them():
    parser = Parser(typed("S -> 'a' [0.5] | 'b' E [0.5]; E -> E E [0.5] | [0.5]"))
    assert parser.forest("a").entropy() == approx(0, abs=1e-12)
    with pytest.raises(InvalidValueError, match="infinitely large"):
        parser.forest("b").entropy()


def test_no_weight_is_too_small_or_too_large():
    rare = typed("S -> A S [1e-9] | A [1e-9]; A -> 'a' [1e-9]")
    assert Parser(rare).log_probability("a " * 40) == approx(80 * math.log(1e-9))
    heavy = typed("S -> A S [1e90] | A [1e90]; A -> 'a' [1]")
    assert Parser(heavy).log_probability("a " * 9) == approx(9 * math.log(1e90))
    # The second half makes B too small for a float, yet B wins by the first.
    rivals = "S -> A | B; A -> X A [1e-99] | Y A [0.5] | 'z'; B -> X B [0.5] | Y B [1e-90] | 'z'"
    forest = Parser(typed(f"{rivals}; X -> 'x'; Y -> 'y'")).forest("x x x x y y y y z")
    assert forest.posteriors().of("B", 0, 9) == approx(1)


def test_samples_follow_the_posteriors_and_the_seed():
    grammar = typed("S -> A A [0.2] | B B [0.6] | S [0.2]; A -> 'a'; B -> 'a' [0.5] | [0.5]")
    forest = Parser(grammar).forest("a a")
    drawn = list(itertools.islice(forest.samples(seed=1), 1500))
    assert drawn[:20] == list(itertools.islice(forest.samples(seed=1), 20))
    for tree, count in Counter(parse.tree for parse in drawn).items():
        assert count / 1500 == approx(forest.posterior(tree), abs=0.04)
    assert drawn[0].log_probability == approx(grammar.log_probability(drawn[0].tree))


@settings(max_examples=30)
@given(forests(shortest=2))
def test_no_tree_has_more_expected_brackets_than_the_consensus(case):
    grammar, words, trees = case
    posteriors = slow_posteriors(trees)

    def worth(tree):
        return sum(posteriors.get(span, 0) for span in set(spans(tree)))

    consensus = Parser(grammar).forest(words).consensus()
    assert list(consensus.leaves()) == words
    assert worth(consensus) >= max(map(worth, trees)) - 1e-9


def test_the_consensus_need_not_be_the_best_tree():
    rules = "S -> X C [0.4] | A Y [0.3] | A Z [0.3]; X -> A B; Y -> B C; Z -> Y"
    forest = Parser(typed(f"{rules}; A -> 'a'; B -> 'b'; C -> 'c'")).forest("a b c")
    assert str(forest.best()) == "(S (X (A a) (B b)) (C c))"
    assert str(forest.consensus()) == "(S (A a) (Y (B b) (C c)))"
    assert str(forest.consensus(cost=0.7)) == "(S (A a) (B b) (C c))"


def test_the_consensus_stacks_unary_chains_in_order():
    text = "(S (Z (A (M (N owls) hunt) (C (B (V well))))))"
    rules = "S -> Z; Z -> A; A -> M C; M -> N 'hunt'; C -> B; B -> V; N -> 'owls'; V -> 'well'"
    assert Parser(typed(rules)).forest("owls hunt well").consensus() == parse_tree(text)


def test_questions_that_need_a_tree_say_why_there_is_none():
    forest = Parser(CATALAN).forest("a b")
    assert forest.log_probability() == -math.inf
    with pytest.raises(NoTreeError, match="no rule gives a tag to 'b'") as caught:
        forest.posteriors()
    assert caught.value.failure == forest.best()
