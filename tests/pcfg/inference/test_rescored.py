"""Coarse to fine, with a finer model that is just the same rules at other weights."""

import itertools
import math
from collections import Counter
from functools import partial

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat.pcfg import Grammar, NonLexicalRule, Parser
from rigidcat.pcfg.inference.protocol import LEXICAL, NO_CHILD, Rescored
from rigidcat.pcfg.models.plain import Plain
from tests.pcfg.inference.oracle import approx, forests, spans, typed, weight_of

pytestmark = pytest.mark.usefixtures("plain_kernels")


@attrs.frozen
class Squaring:
    """Weighs each edge by the square of its coarse weight, but ranks by the weight itself."""

    grammar: Grammar
    threshold: float
    fallback: object = None

    def prepared(self):
        return attrs.evolve(Plain(self.grammar).prepared(), rescorer=self, fallback=self.fallback)

    def trees(self, edges):
        rules = [rule for rule in self.grammar.rules if isinstance(rule, NonLexicalRule)]
        names, trees = sorted(self.grammar.nonterminals), []
        for item, (first, last) in enumerate(itertools.pairwise(edges.bounds)):
            trees.append([])
            for edge in range(first, last):
                below = [c for c in (edges.left[edge], edges.right[edge]) if c != NO_CHILD]
                if edges.rule[edge] != LEXICAL:
                    symbols = [names[edges.symbol[each]] for each in (item, *below)]
                    assert rules[edges.rule[edge]] == NonLexicalRule(symbols[0], tuple(symbols[1:]))
                for parts in itertools.product(*(trees[child] for child in below)):
                    trees[item].append([edge, *itertools.chain(*parts)])
        return trees[-1]

    def log_total(self, edges, chosen):
        trees = [tree for tree in self.trees(edges) if set(tree) <= set(chosen)]
        return math.log(sum(np.prod(edges.weight[tree] ** 2) for tree in trees))

    def rescore(self, words, edges):
        uses, total = np.zeros(len(edges.rule)), 0
        for tree in self.trees(edges):
            uses[tree] += np.prod(edges.weight[tree] ** 2)
            total += np.prod(edges.weight[tree] ** 2)
        assert uses.all()
        log_total_of = partial(self.log_total, edges)
        return Rescored(math.log(total), uses / total, np.log(edges.weight), log_total_of)


def edges(tree, start=0):
    """Each node of a tree, as its start, its label, and the labels and sizes of its children."""
    if tree.is_tag:
        return [(start, tree.label)]
    found = [(start, tree.label, *((child.label, len(child.leaves())) for child in tree.children))]
    for child in tree.children:
        found += edges(child, start)
        start += len(child.leaves())
    return found


@settings(max_examples=40)
@given(forests(shortest=1, longest=2), st.sampled_from([0, 0.11]))
def test_every_question_is_answered_from_the_trees_that_pruning_leaves(case, threshold):
    grammar, words, trees = case
    posteriors = Counter()
    for tree, weight in trees.items():
        posteriors.update(dict.fromkeys(edges(tree), weight / sum(trees.values())))
    kept = [tree for tree in trees if all(posteriors[edge] > threshold for edge in edges(tree))]
    fine = {tree: weight_of(grammar, tree) ** 2 for tree in kept}

    forest = Parser(Squaring(grammar, threshold)).forest(words)
    assert {parse.tree: parse.probability for parse in forest.trees()} == approx(fine, abs=0)
    assert forest.probability() == approx(sum(fine.values()), abs=0)
    if fine:
        shares = {tree: weight / sum(fine.values()) for tree, weight in fine.items()}
        assert forest.entropy() == approx(-sum(p * math.log2(p) for p in shares.values()), abs=1e-9)
        sample = next(forest.samples())
        assert forest.probability(sample.tree) == approx(sample.probability) == fine[sample.tree]
        start, end, label = spans(sample.tree)[0]
        expected = sum(p for tree, p in shares.items() if (start, end, label) in spans(tree))
        assert forest.posteriors().of(label, start, end) == approx(expected)


def test_a_sentence_that_pruning_loses_is_parsed_again_with_less():
    grammar = typed("S -> S S | 'a'")
    forest = Parser(Squaring(grammar, 0.9, Squaring(grammar, 0.1))).forest("a a a")
    assert forest.best().probability == approx(0.25**5)
    assert forest.probability() == approx(2 * 0.25**5)
    assert not Parser(Squaring(grammar, 0.9)).parse("a a a")
