import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.ccg import api, chart, lexicon

from rigidcat import categorial, interop, pcfg
from rigidcat.errors import InvalidValueError, LimitError
from tests.categorial.strategies import grammars
from tests.treebank.strategies import deep, trees


@given(trees(childless=True))
def test_trees(tree):
    theirs = interop.tree_to_nltk(tree)
    assert (theirs.label(), tuple(theirs.pos())) == (tree.label, tree.pos())
    assert interop.tree_from_nltk(theirs) == tree


def test_deep_and_odd_trees():
    assert interop.tree_from_nltk(interop.tree_to_nltk(deep(5000))) == deep(5000)
    assert str(interop.tree_from_nltk(nltk.Tree.fromstring("( (A a))"))) == "(ROOT (A a))"
    with pytest.raises(InvalidValueError, match="must be strings"):
        interop.tree_from_nltk(nltk.Tree("NP", [("owl", "NN")]))


@given(st.lists(trees(), min_size=1, max_size=3))
def test_pcfgs_and_their_best_parses(bank):
    grammar, words = pcfg.normalize(pcfg.learn(bank)), bank[0].leaves()
    theirs = interop.pcfg_to_nltk(grammar)
    assert interop.pcfg_from_nltk(theirs) == grammar
    if len(words) < 6:
        (best,) = nltk.ViterbiParser(theirs).parse(words)
        assert best.prob() == pytest.approx(pcfg.Parser(grammar).parse(words).probability)


def test_nltks_own_pcfgs():
    theirs = nltk.PCFG.fromstring("S -> 'if' S 'then' S [0.25] | 'rain' [0.75]")
    again = interop.pcfg_to_nltk(interop.pcfg_from_nltk(theirs))
    assert set(again.productions()) == set(theirs.productions())
    empty = interop.pcfg_from_nltk(nltk.PCFG.fromstring("S -> [1.0]"))
    assert interop.pcfg_from_nltk(interop.pcfg_to_nltk(empty)) == pcfg.parse_grammar("S ->")
    with pytest.raises(InvalidValueError, match="twice"):
        interop.pcfg_from_nltk(nltk.PCFG.fromstring("S -> 'a' [0.5] | 'a' [0.5]"))
    with pytest.raises(InvalidValueError, match="sum to 1"):
        interop.pcfg_to_nltk(pcfg.Grammar("S", {pcfg.LexicalRule("S", "a"): 0.5}))


@pytest.fixture(scope="module")
def slashes_told_apart():
    r"""NLTK 3.10 lets a functor that wants `t/x` take a `t\x`, since it ignores the directions."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(api.Direction, "can_unify", lambda a, b: [] if a.dir() == b.dir() else None)
        yield


@pytest.mark.usefixtures("slashes_told_apart")
@given(grammars(), st.lists(st.sampled_from("abc"), min_size=1, max_size=5), st.sampled_from("tSx"))
def test_our_parser_agrees_with_nltks_application_rules(grammar, words, start):
    theirs = interop.lexicon_to_nltk(grammar, start=start)
    parser = chart.CCGChartParser(theirs, chart.ApplicationRuleSet)
    for sentence in (words, next(categorial.strings(grammar), words)):
        assert len(list(parser.parse(sentence))) == categorial.count_derivations(grammar, sentence)
    assert interop.lexicon_from_nltk(theirs) == grammar


def test_nltks_own_lexicons():
    theirs = lexicon.fromstring(":- S, NP\nVP :: S\\NP\nowls => NP\nhunt => VP/NP")
    assert str(interop.lexicon_from_nltk(theirs)) == "hunt: (NP\\t)/NP\nowls: NP"
    numbered = categorial.Grammar({"a": r"x1\t"})
    assert str(interop.lexicon_to_nltk(numbered)) == r"a => (t\x1)"
    for entry in ["NP[pl]", "var/var", "S/.NP"]:
        with pytest.raises(InvalidValueError, match="classical types lack"):
            interop.lexicon_from_nltk(lexicon.fromstring(f":- S, NP\nowls => {entry}"))


def test_a_lexicon_brings_its_own_goal():
    grammar = categorial.Grammar({"rain": "S", "so": "S/t"}, goal="S")
    assert str(interop.lexicon_to_nltk(grammar).start()) == "S"
    assert str(interop.lexicon_to_nltk(grammar, start="t")) == "rain => t\nso => (t/S)"
    with pytest.raises(InvalidValueError, match="primitive"):
        interop.lexicon_to_nltk(categorial.Grammar({"so": "S/t"}, goal="S/t"))


def test_a_deep_category_is_refused():
    with pytest.raises(LimitError):
        interop.lexicon_from_nltk(lexicon.fromstring(":- S\nowls => S" + "/S" * 2000))
