import pytest

from rigidcat.treebank import Dialect
from rigidcat.treebank.dialects.spelling import split_lemma

WHOLE = r"""
    NP[case=ga] NP[CASE=GA] NP{case=ga} NP<NUM=SG> -- == <= >= A= -1 -LRB- -NONE- ; # ## $,
    S\NP PP-s/PP-s NP-SBJ/NP S[dcl]\NP=1 noun-phrase N-bar Noun-Phrase v-fin NP*SUBJ
"""


@pytest.mark.parametrize("label", WHOLE.split())
def test_a_label_that_stays_whole(label):
    assert Dialect().category(label) == Dialect().keeping_functions().category(label) == label


@pytest.mark.parametrize(
    ("label", "category", "with_functions"),
    [
        ("NP-SBJ-1", "NP", "NP-SBJ"),
        ("NP-OB1=2", "NP", "NP-OB1"),
        ("N##case=nom##", "N", "N"),
        ("NP-OBJ##OBJ/OBJ", "NP", "NP-OBJ"),
        ("NP[case=ga]-SBJ", "NP[case=ga]", "NP[case=ga]-SBJ"),
        ("NP-SBJ;*が*", "NP", "NP-SBJ"),
        ("NP-SBJ{GOOD_1}", "NP", "NP-SBJ"),
        ("NN-HD-Nom.Sg", "NN", "NN-HD-Nom.Sg"),
        ("sn.e-SUJ", "sn.e", "sn.e-SUJ"),
        ("-LRB--1", "-LRB-", "-LRB-"),
    ],
)
def test_a_label_that_is_cut(label, category, with_functions):
    assert Dialect().category(label) == category
    assert Dialect().keeping_functions().category(label) == with_functions


@pytest.mark.parametrize(
    ("leaf", "word"), [("---", "-"), ("-----", "--"), ("mynda--mynd", "mynda-"), ("a-", "a-")]
)
def test_a_word_may_hold_the_mark_of_its_lemma(leaf, word):
    assert split_lemma(leaf, "-")[0] == word


def test_a_huge_label_takes_linear_time():
    for label in ("A-B" * 100_000 + "}x", "A{" * 100_000):
        assert Dialect().category(label) == label
