import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigidcat import treebank
from rigidcat.errors import LimitError
from rigidcat.treebank import Tree, parse_tree
from rigidcat.treebank.transforms import binarisation
from tests.treebank.strategies import trees

pytestmark = pytest.mark.usefixtures("either_way")


def name(child):
    return child if isinstance(child, str) else child.label


def slowly_binarised(tree, h, v, above=()):
    if isinstance(tree, str) or tree.is_tag:
        return tree
    suffix = f"^<{','.join(above[: v - 1])}>" if above[: v - 1] else ""
    parts = [slowly_binarised(child, h, v, (tree.label, *above)) for child in tree.children]
    for at in range(len(parts) - 2, 0, -1):
        siblings = ",".join(map(name, tree.children[at : at + h]))
        parts[at:] = [Tree(f"{tree.label}|<{siblings}>{suffix}", parts[at:])]
    return Tree(tree.label + suffix, parts)


def test_the_courses_labels():
    tree = parse_tree("(S (A a) (B b) (C c) (D d))")
    assert str(treebank.binarise(tree)) == "(S (A a) (S|<B,C,D> (B b) (S|<C,D> (C c) (D d))))"
    assert str(treebank.binarise(tree, 0)) == "(S (A a) (S|<> (B b) (S|<> (C c) (D d))))"


@given(
    st.lists(trees(labels=st.sampled_from("SAB,"), childless=True), max_size=3),
    st.integers(0, 3),
    st.integers(1, 4),
)
def test_binarising_agrees_with_recursion(bank, h, v):
    assert list(treebank.binarise(bank, h, v)) == [slowly_binarised(tree, h, v) for tree in bank]


def test_many_new_nodes_share_their_labels():
    bank = [parse_tree(f"(S (A a) (B{number % 3} b) (C c) (D d))") for number in range(50)]
    assert list(treebank.binarise(bank, 1)) == [slowly_binarised(tree, 1, 1) for tree in bank]


@given(trees(childless=True), st.integers(0, 3), st.integers(1, 3))
def test_binarising_is_undone_exactly_for_any_label(tree, h, v):
    once = treebank.binarise(tree, h, v)
    assert all(len(node.children) <= 2 for node in once.subtrees())
    assert treebank.debinarise(once) == tree
    assert treebank.debinarise(treebank.binarise(once, h, v)) == once


def test_other_siblings_always_give_another_label():
    names = ["".join(c) for n in (1, 2, 3) for c in itertools.product("A,\\", repeat=n)]
    lists = [*itertools.product(names, repeat=2), *itertools.product(names[:12], repeat=3)]
    bank = [Tree("X", [Tree(label, ["w"]) for label in ("F", *labels)]) for labels in lists]
    assert len({tree.children[1].label for tree in treebank.binarise(bank)}) == len(lists)


def test_only_inner_commas_are_escaped():
    tree = parse_tree("(A,B (X (F f) (A,B a) (, b) ($, c)))")
    added = treebank.binarise(tree, vertical=2).children[0].children[1]
    assert added.label == r"X|<A\,B,,,$,>^<A\,B>"


def test_a_label_names_only_so_many_ancestors(monkeypatch):
    monkeypatch.setattr(binarisation, "MAX_NAMED", 3)
    tree = parse_tree("(A (B (C (D (T w)))))")
    assert treebank.binarise(tree, vertical=999_999) == slowly_binarised(tree, 999, 4)
    deeper = Tree("R", [tree])
    assert treebank.binarise(deeper, vertical=4) == slowly_binarised(deeper, 999, 4)
    with pytest.raises(LimitError, match="ancestors"):
        treebank.binarise(deeper, vertical=5)


def test_a_label_names_only_so_many_siblings(monkeypatch):
    monkeypatch.setattr(binarisation, "MAX_NAMED", 3)
    tree = parse_tree("(S (A a) (B b) (C c) (D d))")
    assert treebank.binarise(tree, 999_999) == slowly_binarised(tree, 3, 1)
    wider = Tree("S", tree.children + tree.children[:1])
    assert treebank.binarise(wider, 3) == slowly_binarised(wider, 3, 1)
    with pytest.raises(LimitError, match="siblings"):
        treebank.binarise(wider, 4)
