"""The parser's face: reasons, tags, fall-backs, memory, and the reference grammars."""

import math
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import attrs
import numpy as np
import pytest

from rigidcat import categorial, pcfg, treebank
from rigidcat.errors import InvalidValueError, LimitError
from rigidcat.pcfg import NoParse, Parser
from rigidcat.pcfg.inference.charts import chart, memory
from rigidcat.pcfg.models.plain import Plain
from rigidcat.treebank import Tree, parse_tree
from tests.pcfg.inference.oracle import approx, typed


@attrs.frozen
class Falling:
    """A model that is a grammar, and something to fall back on."""

    grammar: pcfg.Grammar
    fallback: object

    def prepared(self):
        return attrs.evolve(Plain(self.grammar).prepared(), fallback=self.fallback)


def test_no_parse_says_why():
    parser = Parser(typed("S -> A A; A -> 'a'"), max_words=3)
    assert list(parser.parse_all(["", "a", "x a x", "a a a a"])) == [
        NoParse((), "empty"),
        NoParse(("a",), "no derivation"),
        NoParse(("x", "a", "x"), "unknown word", ("x",)),
        NoParse(("a",) * 4, "too long"),
    ]
    assert parser.parse("a a", tags="A GW") == NoParse(("a", "a"), "unknown tag", ("GW",))
    assert not Parser(pcfg.Grammar("S", {})).parse("a")
    with pytest.raises(LimitError):
        parser.probability("a a a a")


def test_some_words_may_have_tags_and_others_not():
    parser = Parser(typed("S -> A A [0.5] | B A [0.3] | B B [0.2]; A -> 'a'; B -> 'a'"))
    assert str(parser.parse("a a", ["B", None])) == "(S (B a) (A a))"
    assert parser.forest("a a", ["B", None]).probability() == approx(0.5)
    with pytest.raises(InvalidValueError, match="2 words but 0 tags"):
        parser.parse("a a", [])


def test_words_beside_subtrees_come_back_bare():
    tree = parse_tree("(E (E x) plus (E old owls))")
    forest = Parser(pcfg.normalize(pcfg.learn([tree]))).forest(tree.leaves())
    assert (forest.best().tree, forest.posterior(tree)) == (tree, approx(1))


def test_a_coarser_model_comes_before_pieces_and_pieces_keep_given_tags():
    coarse = Falling(typed("S -> N V | N N; N -> 'a' | 'old' 'b'; V -> 'a'"), "pieces")
    parser = Parser(Falling(typed("S -> N V; N -> 'a'; V -> 'a'"), coarse))
    assert str(parser.parse("a a", "N N")) == "(S (N a) (N a))"
    assert parser.forest("a a", "N N").probability() == 0
    pieces = parser.parse("a a a b", "V N V N")
    assert pieces.is_partial
    assert str(pieces) == "(PARTIAL (V a) (N a) (V a) (N b))"
    assert parser.kbest("old b", 3)[0].tree == Tree("PARTIAL", [Tree("N", ["old", "b"])])


def test_a_model_keeps_a_tag_that_it_does_not_know_and_says_so():
    parser = Parser(Falling(typed("S -> N V; N -> 'a'; V -> 'a'"), "pieces"))
    forest = parser.forest("a a", "GW V")
    assert (str(forest.best()), forest.unknown_tags) == ("(S (GW a) (V a))", ("GW",))
    assert str(parser.parse("a a a", "V GW V")) == "(PARTIAL (V a) (GW a) (V a))"


@pytest.mark.parametrize("module", [chart, memory])
def test_a_chart_past_the_kernels_reach_is_refused(module, monkeypatch):
    monkeypatch.setattr(memory, "_spare_workspaces", deque())
    monkeypatch.setattr(module, "LONGEST_ARRAY", 20)
    assert Parser(typed("S -> S S [0.5] | 'a' [0.5]")).parse("a " * 12).reason == "out of memory"


def test_forests_that_are_kept_do_not_share_memory():
    parser = Parser(typed("S -> S S [0.5] | 'a' [0.5]"))
    listings = [parser.forest("a " * n).trees() for n in (4, 5, 3)]
    firsts = [next(listing) for listing in listings]
    assert [len(parse.tree.leaves()) for parse in firsts] == [4, 5, 3]
    assert [len(list(listing)) for listing in listings] == [4, 13, 1]


def test_arguments_of_the_wrong_kind_are_named():
    tree = parse_tree("(S a)")
    parser = Parser(pcfg.train([tree]))
    with pytest.raises(InvalidValueError, match="collection of sentences"):
        parser.parse_all("a a")
    with pytest.raises(TypeError, match=r"found a Counts.*normalize"):
        Parser(pcfg.learn([tree]))
    with pytest.raises(TypeError, match="from_categorial"):
        Parser(categorial.Grammar({"a": "t"}))
    with pytest.raises(TypeError, match=r"Tree, found a .*Parse"):
        treebank.evaluate([tree], parser.parse_all(["a"]))
    with pytest.raises(InvalidValueError, match="no span of 2 words"):
        parser.forest("a a", brackets=[(1, 3)])
    with pytest.raises(TypeError, match=r"found a Parse.*parse\.tree"):
        parser.forest("a").probability(parser.parse("a"))
    with pytest.raises(TypeError, match=r"leaves\(\)"):
        parser.parse(tree)
    with pytest.raises(InvalidValueError, match="cannot follow tags"):
        parser.surprisals(pcfg.Sentence("a", ["S"]))
    with pytest.raises(InvalidValueError, match=r"model\.grammar\(\)"):
        pcfg.outside_weights(pcfg.train([tree]))


def test_any_kind_of_sentence_is_taken():
    grammar = typed("S -> 'Go' '!' [0.25] | 'Stop' [0.75]")
    parser = Parser(grammar)
    for sentence in (*parser.split_text("Go!"), pcfg.Sentence("Go !")):
        assert parser.parse(sentence).probability == approx(0.25)
        assert parser.surprisals(sentence) == (2, 0, 0)
        assert next(pcfg.reestimate(grammar, [sentence])).log_likelihood == approx(math.log(0.25))


@pytest.mark.filterwarnings("error")
def test_the_smallest_weight_of_a_word():
    parser = Parser(typed("S -> S S [0.5] | 'a' [1e-320]"))
    assert parser.log_probability("a a") == approx(math.log(0.5) + 2 * math.log(1e-320))


def reference(shared, size):
    folder = shared / "bench"
    parser = Parser(pcfg.read_grammar(folder / f"{size}.rules", folder / f"{size}.lexicon"))
    return parser, (folder / "sentences.txt").read_text(encoding="utf-8").splitlines()


def numbers(path):
    return [list(map(float, line.split())) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("size", ["small", "medium", "large"])
def test_the_reference_scores_with_threads_that_share_a_parser(shared, size):
    parser, sentences = reference(shared, size)
    with ThreadPoolExecutor(4) as pool:
        scores = [each.log_probability for each in pool.map(parser.parse, sentences[:300])]
    expected = [score for (score,) in numbers(shared / "bench" / f"{size}.logprob")]
    assert scores == approx(expected[:300], abs=1e-3)


def test_the_reference_totals_and_prefixes(shared):
    parser, sentences = reference(shared, "small")
    totals = [total for (total,) in numbers(shared / "bench" / "small.total")]
    assert list(map(parser.log_probability, sentences)) == approx(totals)
    for sentence, prefixes in zip(
        sentences, numbers(shared / "bench" / "small.prefix"), strict=False
    ):
        bits = np.cumsum(parser.surprisals(sentence))[:-1]
        assert -bits * math.log(2) == approx(prefixes)

    long = " ".join(sentences).split()[:200]
    total = parser.log_probability(long)
    assert parser.parse(long).log_probability < total < -745  # As a float, that would be 0.
    assert sum(parser.surprisals(long)) == approx(-total / math.log(2))
