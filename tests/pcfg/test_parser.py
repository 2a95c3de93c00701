import functools
import io
import itertools
import math
import re
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rigidcat
from rigidcat import pcfg, treebank
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg import Grammar, LexicalRule, NonLexicalRule, NoParse, Parser
from rigidcat.treebank import Tree, parse_tree

approx = functools.partial(pytest.approx, rel=1e-6)
SYMBOLS = st.sampled_from("SABC")


def typed(rules, lexicon, start="S"):
    return pcfg.read_grammar(
        *(io.StringIO(text.replace("; ", "\n")) for text in (rules, lexicon)), start
    )


@st.composite
def grammars(draw, longest=4, heaviest=1.0):
    """With `heaviest` up to 0.2, unary cycles always sum to less than one."""
    weights = st.sampled_from([heaviest, heaviest / 2]) | st.floats(0.01, heaviest)
    rhs = st.lists(SYMBOLS, min_size=1, max_size=longest).map(tuple)
    rules = draw(
        st.dictionaries(st.builds(NonLexicalRule, SYMBOLS, rhs), weights, min_size=4, max_size=14)
    )
    words = st.builds(LexicalRule, SYMBOLS, st.sampled_from("ab"))
    if draw(st.booleans()):  # Few right children make the parser mirror the grammar.
        rules = {
            attrs.evolve(r, rhs=(r.rhs[0], "S")) if len(r.rhs) == 2 else r: w
            for r, w in rules.items()
        }
    return Grammar("S", rules | draw(st.dictionaries(words, weights, min_size=3)))


SENTENCES = st.lists(st.sampled_from("ab"), min_size=1, max_size=5)


def slow_chart(grammar, words, total, rounds=6, prune=lambda cell: cell):
    """Each cell by trying every way to cut it, and going over the rules again and again."""
    chart = {}
    for width in range(1, len(words) + 1):
        for start in range(len(words) - width + 1):
            end = start + width
            cell = chart[start, end] = {}
            for _ in range(rounds):
                offers = defaultdict(list)
                for rule, weight in grammar.weights.items():
                    if isinstance(rule, LexicalRule):
                        offers[rule.lhs] += [weight] * (words[start:end] == [rule.word])
                        continue
                    for cuts in itertools.combinations(range(start + 1, end), len(rule.rhs) - 1):
                        parts = zip(rule.rhs, itertools.pairwise((start, *cuts, end)), strict=True)
                        offers[rule.lhs].append(
                            weight * math.prod(chart[s].get(b, 0) for b, s in parts)
                        )
                cell.update({symbol: total(each) for symbol, each in offers.items() if any(each)})
            chart[start, end] = prune(cell)
    return chart


@pytest.mark.usefixtures("either_way")
class TestBothWays:
    @given(grammars(), SENTENCES)
    def test_the_best_tree(self, grammar, words):
        expected = slow_chart(grammar, words, max)
        parser = Parser(grammar)
        result = parser.parse(words)
        assert (result.probability if result else 0) == approx(
            expected[0, len(words)].get("S", 0), abs=0
        )
        if result:
            assert (result.tree.label, list(result.tree.leaves())) == ("S", words)
            assert grammar.log_probability(result.tree) == approx(result.log_probability)
        items = {
            (i, j, symbol): math.exp(weight) for i, j, symbol, weight in parser.chart(words).items
        }
        assert items == approx(
            {(*s, a): w for s, cell in expected.items() for a, w in cell.items()}
        )

    @given(grammars(heaviest=0.1), SENTENCES.filter(lambda words: len(words) < 5))
    def test_the_sum_over_all_trees(self, grammar, words):
        expected = slow_chart(grammar, words, sum, rounds=20)[0, len(words)].get("S", 0)
        assert Parser(grammar).probability(words) == approx(expected, abs=0)

    @given(grammars(longest=2), SENTENCES, st.sampled_from([0, 0.3, 1]), st.integers(1, 4))
    def test_the_beams(self, grammar, words, threshold, rank):
        def prune(cell):
            ranked = sorted(cell.values(), reverse=True) + [0] * rank
            floor = max(threshold * ranked[0], ranked[rank - 1]) * (1 - 1e-11)
            return {symbol: weight for symbol, weight in cell.items() if weight >= floor}

        expected = slow_chart(grammar, words, max, prune=prune)[0, len(words)].get("S", 0)
        result = Parser(grammar, threshold_beam=threshold, rank_beam=rank).parse(words)
        assert (result.probability if result else 0) == approx(expected, abs=0)

    @given(grammars(longest=2), SENTENCES)
    def test_the_k_best(self, grammar, words):
        k, chart = 5, defaultdict(list)
        spans = sorted(itertools.combinations(range(len(words) + 1), 2), key=lambda s: s[1] - s[0])
        for (start, end), _ in itertools.product(spans, range(25)):
            offers = defaultdict(list)
            for rule, w in grammar.weights.items():
                if isinstance(rule, LexicalRule):
                    offers[rule.lhs] += [w] * (words[start:end] == [rule.word])
                    continue
                for cuts in itertools.combinations(range(start + 1, end), len(rule.rhs) - 1):
                    parts = zip(rule.rhs, itertools.pairwise((start, *cuts, end)), strict=True)
                    offers[rule.lhs] += [
                        w * math.prod(p) for p in itertools.product(*map(chart.__getitem__, parts))
                    ]
            chart.update(
                {(a, (start, end)): sorted(each)[: -k - 1 : -1] for a, each in offers.items()}
            )
        parses = [each for each in Parser(grammar).kbest(words, k) if each]
        assert [each.probability for each in parses] == approx(chart["S", (0, len(words))], abs=0)
        assert len({each.tree for each in parses}) == len(parses)
        assert all(
            grammar.log_probability(p.tree) == approx(p.log_probability, abs=1e-9) for p in parses
        )

    def test_sentences_longer_than_the_lanes(self):
        parser, n = Parser(typed("S -> S S 0.5", "S a 0.5")), 27
        assert parser.parse("a " * n).probability == approx(0.5 ** (2 * n - 1), abs=0)
        catalan = math.comb(2 * n - 2, n - 1) // n
        assert parser.probability("a " * n) == approx(catalan * 0.5 ** (2 * n - 1))


def test_unary_cycles():
    assert Parser(typed("S -> S 0.5", "S a 0.5")).probability("a") == approx(1)
    even = Parser(typed("S -> A 10; A -> S 0.1", "A a 1"))
    assert (str(even.parse("a")), even.probability("a")) == ("(S (A a))", math.inf)
    with pytest.raises(pcfg.CycleError, match="A -> S -> B -> A"):
        Parser(typed("S -> B 2; B -> A 1; A -> S 0.6; A -> C 1", "C a 1"))
    assert str(Parser(typed("S -> A 5", "A a 0.1"), rank_beam=1).parse("a")) == "(S (A a))"


def test_tiny_weights_and_small_differences():
    parser = Parser(typed("S -> A S 1e-200; S -> B S 1.000001e-200", "A a 1; B a 1; S b 1e-200"))
    result = parser.parse("a " * 99 + "b")
    assert result.log_probability == approx(100 * math.log(1e-200))
    assert {tag for _, tag in result.tree.pos()} == {"B", "S"}


def test_no_parse_says_why():
    parser = Parser(typed("S -> A A 1", "A a 1"), max_words=3)
    assert list(parser.parse_all(["", "a", "x a x", "a a a a"])) == [
        NoParse((), "empty"),
        NoParse(("a",), "no derivation"),
        NoParse(("x", "a", "x"), "unknown word", ("x",)),
        NoParse(("a",) * 4, "too long"),
    ]
    assert not Parser(typed("", "")).parse("a")


def test_unknown_words_brackets_and_given_tags():
    grammar = typed("S -> A B 0.6; S -> B B 0.4", "A UNK 1; B UNK-L-d 0.5; B -LRB- 0.5")
    assert Parser(grammar, unknown="unk").parse("word (").tree == Tree(
        "S", [Tree("A", ["word"]), Tree("B", ["("])]
    )
    assert str(Parser(grammar, unknown="signature").parse("word (")) == "(S (B word) (B -LRB-))"
    assert str(Parser(grammar).parse("x y", tags=["B", "B"])) == "(S (B x) (B y))"


def test_words_beside_subtrees_come_back_bare():
    tree = parse_tree("(E (E x) plus (E old owls))")
    assert Parser(pcfg.normalize(pcfg.learn([tree]))).parse(tree.leaves()).tree == tree


@given(grammars())
def test_outside_weights_agree_with_going_over_the_rules(grammar):
    inside, outside = Counter(), Counter(S=1)
    for _, (rule, weight) in itertools.product(range(12), grammar.weights.items()):
        rhs = getattr(rule, "rhs", ())
        inside[rule.lhs] = max(inside[rule.lhs], weight * math.prod(inside[each] for each in rhs))
        for at, child in enumerate(rhs):
            others = math.prod(inside[each] for each in rhs[:at] + rhs[at + 1 :])
            outside[child] = max(outside[child], outside[rule.lhs] * weight * others)
    assert dict(pcfg.outside_weights(grammar)) == approx(
        {a: outside[a] for a in grammar.nonterminals}
    )


def test_outside_weights_that_grow_without_bound():
    with pytest.raises(InvalidValueError, match="ever larger"):
        pcfg.outside_weights(typed("S -> S S 3", "S a 0.5"))


def test_sampling_follows_the_weights_and_the_seed_and_always_ends():
    explosive = typed("S -> S S 0.7; S -> X 0.1", "S a 0.2")
    drawn = list(itertools.islice(pcfg.sample(explosive, 1, max_words=2), 2000))
    assert drawn[:50] == list(itertools.islice(pcfg.sample(explosive, 1, max_words=2), 50))
    assert sum(tree.is_tag for tree in drawn) / 2000 == approx(0.2 / (0.2 + 0.7 * 0.04), abs=0.03)
    with pytest.raises(InvalidValueError, match="never ends"):
        next(pcfg.sample(typed("S -> S 1", "")))


@pytest.mark.parametrize("marks", [False, True])
def test_a_model_gives_plain_trees_for_raw_sentences(marks):
    model = pcfg.train(
        treebank.read(rigidcat.example("treebank.mrg")), vertical=1 + marks, marks=marks
    )
    parser = Parser(rigidcat.from_json(rigidcat.to_json(model), pcfg.Model))
    expected = (
        "(ROOT (S (NP (DT The) (NN f-LRB-x-RRB-)) (VP (VBD jumped) (ADVP (RB oddly))) (. .)))"
    )
    assert str(parser.parse("The f(x) jumped oddly .")) == expected
    assert ("jumped", "VBP") in parser.parse(
        "Owls jumped mice .", ["NNS", "VBP", "NNS", "."]
    ).tree.pos()
    pieces = parser.parse(". the owl .", [".", "DT", "NN", "."])
    assert (pieces.is_partial, pieces.tree.label) == (True, "PARTIAL")
    assert pieces.tree.leaves() == (".", "the", "owl", ".")
    assert all("<" not in str(tree) for tree in itertools.islice(pcfg.sample(model), 20))


@pytest.mark.parametrize("size", ["small", "medium", "large"])
def test_the_reference_scores_with_threads_that_share_a_parser(shared, size):
    folder = shared / "bench"
    parser = Parser(pcfg.read_grammar(folder / f"{size}.rules", folder / f"{size}.lexicon"))
    sentences = (folder / "sentences.txt").read_text(encoding="utf-8").splitlines()
    with ThreadPoolExecutor(4) as pool:
        scores = [each.log_probability for each in pool.map(parser.parse, sentences)]
    assert scores == approx(
        list(map(float, (folder / f"{size}.logprob").read_text().split())), abs=1e-3
    )


def test_the_default_model_on_craft(shared):
    files = sorted((shared / "corpora" / "craft").glob("*.tree"))
    parser = Parser(pcfg.train(treebank.read(*(f for at, f in enumerate(files) if at % 10))))
    gold = [
        tree for tree in treebank.clean(treebank.read(*files[::10])) if len(tree.leaves()) <= 40
    ][::4]
    assert treebank.evaluate(gold, [parser.parse(tree.leaves()).tree for tree in gold]).f1 > 81


@pytest.mark.parametrize("learn", [pcfg.train, lambda trees: pcfg.normalize(pcfg.learn(trees))])
def test_gold_tags_may_hold_several_words(learn):
    texts = "(S (N New York City) (V sleeps))", "(S (N Rome) (V York))"
    trees = list(map(treebank.parse_tree, texts))
    parser = pcfg.Parser(learn(trees))
    for tree in trees:
        assert parser.parse(*zip(*tree.pos(), strict=True)).tree == tree
    assert parser.parse("New York City sleeps", "N V N V").tree != trees[0]


def test_function_tags_make_no_difference_to_a_model():
    text = "(S (NP-SBJ (NP (N owls)) (NP-LOC (N here))) (VP (V hunt) (VP-1 (V well))))"
    raw, plain = treebank.parse_tree(text), treebank.parse_tree(re.sub(r"-\w+", "", text))
    assert pcfg.train([raw], marks=True) == pcfg.train([plain], marks=True)


def test_arguments_of_the_wrong_kind_are_named():
    tree = treebank.parse_tree("(S a)")
    parser = pcfg.Parser(pcfg.train([tree]))
    with pytest.raises(InvalidValueError, match="collection of sentences"):
        parser.parse_all("a a")
    with pytest.raises(TypeError, match="found a Counts"):
        pcfg.Parser(pcfg.learn([tree]))
    with pytest.raises(TypeError, match=r"Tree, found a .*Parse"):
        treebank.evaluate([tree], parser.parse_all(["a"]))
    with pytest.raises(TypeError, match="found a list"):
        list(treebank.read(["a.mrg", "b.mrg"]))
