import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rigidcat
from rigidcat import categorial, extraction, treebank
from rigidcat.errors import InvalidValueError
from rigidcat.extraction import Scheme, extract
from tests.extraction.strategies import analyses, sentence, trees


def types(tree, **choices):
    return " ".join(map(str, extract(tree, Scheme(**choices)).types))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "show/VERB/0/root me/PRON/1/iobj the/DET/4/det flights/NOUN/1/obj "
            "from/ADP/6/case oslo/PROPN/4/nmod",
            r"(t/np)/np np np/n n (np\np)/np np",
        ),
        (
            "owls/NOUN/3/nsubj will/AUX/3/aux hunt/VERB/0/root well/ADV/3/advmod ./PUNCT/3/punct",
            r"np (np\t)/(np\t) np\t (np\t)\(np\t) t\t",
        ),
        ("owls/NOUN/3/nsubj are/AUX/3/cop wise/ADJ/0/root", r"np (np\t)/ap ap"),
        (
            "see/VERB/0/root all/DET/4/det:predet the/DET/4/det owls/NOUN/1/obj",
            r"t/np np/np np/n n",
        ),
        (
            "see/VERB/0/root owls/NOUN/1/obj ,/PUNCT/4/punct bats/NOUN/2/conj "
            "and/CCONJ/6/cc mice/NOUN/2/conj",
            r"t/np np (np\np)/np np (np\np)/np np",
        ),
        (
            "see/VERB/0/root owls/NOUN/1/obj which/PRON/4/nsubj/PronType=Rel hunt/VERB/2/acl:relcl",
            r"t/np np (np\np)/(np\t) np\t",
        ),
        (
            "see/VERB/0/root mice/NOUN/1/obj which/PRON/5/obj/PronType=Rel owls/NOUN/5/nsubj "
            "hunt/VERB/2/acl:relcl",
            r"t/np np (np\np)/(t/np) np np\(t/np)",
        ),
        (
            "neko/NOUN/5/nsubj ga/ADP/1/case sakana/NOUN/5/obj o/ADP/3/case taberu/VERB/0/root",
            r"np np\np np np\np np\(np\t)",
        ),
    ],
)
def test_types_are_those_of_the_textbooks(text, expected):
    assert types(sentence(text)) == expected


def test_a_scheme_changes_the_types():
    tree = sentence("we/PRON/2/nsubj fly/VERB/0/root to/ADP/4/case oslo/PROPN/2/obl:to")
    assert types(tree) == r"np np\t ((np\t)\(np\t))/np np"
    assert types(tree, order=["nsubj", "obl"]) == r"np np\t (t\t)/np np"
    roles = dict(Scheme().roles, obl="argument")
    assert types(tree, roles=roles, primitives={}) == r"x (x\t)/x x/x x"
    with pytest.raises(InvalidValueError, match="none of argument"):
        Scheme(roles={"obl": "adjunct"})


@given(trees(), st.integers(0, 5))
def test_every_derivation_checks_and_gives_its_dependencies_back(tree, largest):
    analysis = extract(tree, Scheme(largest_modified=largest))
    grammar = extraction.learn([analysis]).grammar()
    assert categorial.derive(grammar, analysis.derivation.structure)
    assert tree.words in grammar
    assert analysis.heads == tree.lifted().heads
    assert (analysis.lifted == 0) == tree.is_projective
    assert attrs.evolve(analysis.dependencies(), misc=tree.misc) == tree.lifted()


@given(analyses())
def test_an_analysis_is_a_tree_and_saves(analysis):
    assert extraction.analysis_of(analysis.tree()) == attrs.evolve(analysis, source=None)
    assert rigidcat.from_json(rigidcat.to_json(analysis), extraction.Analysis) == analysis


def test_modifiers_of_modifiers_grow_by_one_primitive_each():
    words = 400
    chain = treebank.DependencyTree(["very"] * words, [*range(2, words + 1), 0])
    assert max(each.size for each in extract(chain).types) <= words + 1


def test_a_tree_without_head_marks_is_refused():
    with pytest.raises(InvalidValueError, match=":hd"):
        extraction.analysis_of(treebank.parse_tree(r"(t (np owls) (np\t hunt))"))


def test_real_derivations_check_and_give_their_dependencies_back(shared):
    corpus = extraction.read(shared / "corpora" / "ud-atis" / "en_atis-ud-dev.conllu")
    grammar = extraction.learn(corpus).grammar()
    assert len(corpus) == 572
    for analysis in corpus:
        assert categorial.derive(grammar, analysis.derivation.structure)
        assert analysis.heads == analysis.source.lifted().heads
