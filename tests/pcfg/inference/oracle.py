"""Random grammars, and slow, obvious answers to what a forest is asked."""

import functools
import itertools
import math
from collections import Counter, defaultdict

import attrs
import pytest
from hypothesis import strategies as st

from rigidcat import pcfg
from rigidcat.pcfg import Grammar, LexicalRule, NonLexicalRule
from rigidcat.treebank import Tree

approx = functools.partial(pytest.approx, rel=1e-7, abs=1e-12)
SYMBOLS = st.sampled_from("SABC")
SENTENCES = st.lists(st.sampled_from("ab"), min_size=1, max_size=4)


def typed(text):
    """A grammar with `;` between its lines."""
    return pcfg.parse_grammar(text.replace("; ", "\n"))


BRANCHING = typed(
    "S -> S T [0.3] | A S [0.2] | A [0.5]; T -> S B [0.6] | A A [0.4]; B -> S A [0.1] | A [0.9]; "
    "A -> 'a' [0.7] | 'b' [0.3]"
)
"""T is only ever a right child, and A only ever one word."""


@st.composite
def grammars(draw, longest=3, heaviest=1.0, shortest=0):
    """With `heaviest` up to 0.07, every sum converges."""
    weights = st.sampled_from([heaviest, heaviest / 2]) | st.floats(heaviest / 20, heaviest)
    shortest = max(shortest, draw(st.integers(0, 1)))
    rhs = st.lists(SYMBOLS, min_size=shortest, max_size=longest).map(tuple)
    rules = draw(
        st.dictionaries(st.builds(NonLexicalRule, SYMBOLS, rhs), weights, min_size=4, max_size=10)
    )
    rules.setdefault(NonLexicalRule("S", (draw(SYMBOLS), draw(SYMBOLS))), heaviest)
    if draw(st.booleans()):  # Few right children make the parser mirror the grammar.
        rules = {
            attrs.evolve(rule, rhs=(rule.rhs[0], "S")) if len(rule.rhs) == 2 else rule: weight
            for rule, weight in rules.items()
        }
        rules |= {NonLexicalRule(draw(SYMBOLS), (left, "S")): heaviest for left in "ABC"}
    words = st.builds(LexicalRule, SYMBOLS, st.sampled_from("ab"))
    return Grammar("S", rules | draw(st.dictionaries(words, weights, min_size=4)))


def without_cycles(grammar):
    """Drop rules until no symbol can derive itself alone, so that each sentence has few trees."""
    kept = {}
    for rule in sorted(grammar.rules, key=lambda rule: len(getattr(rule, "rhs", "x"))):
        if not _has_cycle([*kept, rule]):
            kept[rule] = grammar.weights[rule]
    return Grammar(grammar.start, kept)


def _has_cycle(rules):
    rules = [rule for rule in rules if isinstance(rule, NonLexicalRule)]
    nullable = set()
    for _ in range(5):
        nullable |= {rule.lhs for rule in rules if set(rule.rhs) <= nullable}
    links = {
        (rule.lhs, child)
        for rule in rules
        for at, child in enumerate(rule.rhs)
        if {*rule.rhs[:at], *rule.rhs[at + 1 :]} <= nullable
    }
    for _ in range(3):
        links |= {(a, d) for a, b in links for c, d in links if b == c}
    return any(parent == child for parent, child in links)


def cuts(rule, start, end):
    """Each way to share out a span among a rule's children, as (child, start, end) for each."""
    if not rule.rhs:
        return [[]] if start == end else []
    inner = itertools.combinations_with_replacement(range(start, end + 1), len(rule.rhs) - 1)
    spans = (itertools.pairwise((start, *each, end)) for each in inner)
    return [[(child, *span) for child, span in zip(rule.rhs, each, strict=True)] for each in spans]


def slow_chart(grammar, words, total, prune=lambda cell: cell):
    """Each cell by trying every way to cut it, and going over the rules until nothing changes."""
    chart = {}
    spans = itertools.combinations_with_replacement(range(len(words) + 1), 2)
    for start, end in sorted(spans, key=lambda span: span[1] - span[0]):
        options = {r: cuts(r, start, end) for r in grammar.rules if isinstance(r, NonLexicalRule)}
        chart[start, end], old = {}, None
        while old != chart[start, end]:
            old, offers = chart[start, end], defaultdict(list)
            for rule, weight in grammar.items():
                if isinstance(rule, LexicalRule):
                    offers[rule.lhs] += [weight] * (words[start:end] == [rule.word])
                for parts in options.get(rule, ()):
                    below = (chart[a, b].get(child, 0) for child, a, b in parts)
                    offers[rule.lhs].append(weight * math.prod(below))
            chart[start, end] = {a: total(each) for a, each in offers.items() if any(each)}
        if start < end:
            chart[start, end] = prune(chart[start, end])
    return chart


def slow_count(grammar, words):
    """How many trees there are under a grammar without cycles."""
    ones = Grammar(grammar.start, dict.fromkeys(grammar.rules, 1))
    return slow_chart(ones, words, sum)[0, len(words)].get(grammar.start, 0)


def all_trees(grammar, words):
    """Every tree with its weight, under a grammar without cycles."""
    chart = slow_chart(grammar, words, max)

    @functools.cache
    def trees(symbol, start, end):
        found = {}
        for rule in (rule for rule in grammar.rules if rule.lhs == symbol):
            if isinstance(rule, LexicalRule):
                if words[start:end] == [rule.word]:
                    found[Tree(symbol, [rule.word])] = grammar.weights[rule]
                continue
            for parts in cuts(rule, start, end):
                if all(child in chart[a, b] for child, a, b in parts):
                    for below in itertools.product(*(trees(*part).items() for part in parts)):
                        weight = grammar.weights[rule] * math.prod(w for _, w in below)
                        found[Tree(symbol, [tree for tree, _ in below])] = weight
        return found

    return trees(grammar.start, 0, len(words))


@st.composite
def forests(draw, shortest=0, longest=3):
    """A grammar without cycles, a sentence that has some trees but not too many, and those."""
    grammar = without_cycles(draw(grammars(shortest=shortest, longest=longest)))
    if draw(st.booleans()):  # Probabilities are summed in another semiring than other weights.
        grammar = normalized(grammar)
    for words in draw(st.lists(SENTENCES, min_size=4, max_size=4).map(_longest_first)):
        if 0 < slow_count(grammar, words) < 300:
            return grammar, words, all_trees(grammar, words)
    return typed("S -> S S | 'a'"), ["a"] * 3, all_trees(typed("S -> S S | 'a'"), ["a"] * 3)


def _longest_first(sentences):
    return sorted(sentences, key=len, reverse=True)


def normalized(grammar):
    totals = Counter()
    for rule in grammar.rules:
        totals[rule.lhs] += grammar.weights[rule]
    return Grammar(grammar.start, {r: w / totals[r.lhs] for r, w in grammar.items()})


def spans(tree):
    """The (start, end, label) of each node that has words."""
    found, above, position = [], [], 0
    for step in tree.walk():
        if isinstance(step, Tree):
            above.append((position, step.label))
        elif step is None:
            start, label = above.pop()
            found += [(start, position, label)] * (start < position)
        else:
            position += 1
    return found


def crosses(tree, bracket):
    a, b = bracket
    return any(i < a < j < b or a < i < b < j for i, j, _ in spans(tree))


def rules_in(tree):
    for node in tree.subtrees():
        if node.is_tag:
            yield LexicalRule(node.label, node.children[0])
        else:
            yield NonLexicalRule(node.label, tuple(child.label for child in node.children))


def weight_of(grammar, tree):
    return math.prod(grammar.weights[rule] for rule in rules_in(tree))
