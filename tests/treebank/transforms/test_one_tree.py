from hypothesis import example, given
from hypothesis import strategies as st

from rigidcat import treebank
from rigidcat.treebank import Tree, parse_tree
from rigidcat.treebank.transforms.one_tree import cleaned_as_penn
from tests.treebank.strategies import trees

LABELS = ["ROOT", "NP-SBJ-1", "C", "-NONE-", "-NONE--1"] * 3 + ["ID", "lemma", "SUBJ+np", "."]
WORDS = ["owls", "0.5", "e-mail"] * 3 + ["*", "0", "0-2", "*T*-1", "*x*", "-NONE-", "menn-maður"]


@given(trees(st.sampled_from(LABELS), st.sampled_from(WORDS)))
@example(parse_tree("(S (N menn-maður) (V koma-koma))"))
@example(parse_tree("(S (N menn maður) (V koma koma))"))
@example(parse_tree("(ROOT (S (N owls) (.)) (ID 7))"))
@example(parse_tree("(S (N owls) (X (-NONE- (N mice))) (Y -NONE- a b))"))
def test_one_tree_is_cleaned_as_a_list_of_it_is(tree):
    for dialect in (None, "penn"):
        expected = list(treebank.clean([tree], dialect)) or [Tree(tree.label)]
        assert [treebank.clean(tree, dialect)] == expected


def test_a_penn_tree_takes_the_shortcut():
    tree = parse_tree("( (S (NP-SBJ (-NONE- *T*-1)) (VP-1 (VB Add) (CD 0.5))))")
    assert str(cleaned_as_penn(tree)) == "(ROOT (S (VP (VB Add) (CD 0.5))))"
