import io
import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigidcat import treebank
from rigidcat.errors import InputError, InvalidValueError
from rigidcat.treebank import Parameters, Tree, parse_tree


def evaluate(gold, test):
    return treebank.evaluate(treebank.read(io.StringIO(gold)), treebank.read(io.StringIO(test)))


def evalb(gold, test, **parameters):
    return treebank.evalb(io.StringIO(gold), io.StringIO(test), Parameters(**parameters))[0]


def random_tree(words, random):
    if len(words) == 1 and random.random() < 0.6:
        return Tree(random.choice("NV,"), words)
    cuts = sorted({0, len(words), *random.choices(range(len(words)), k=random.randrange(3))})
    parts = [random_tree(words[a:b], random) for a, b in itertools.pairwise(cuts)]
    return Tree(random.choice("XY"), parts)


def brackets(tree, kept):
    spans = [
        (n.label, [kept.index(w) for w in n.leaves() if w in kept])
        for n in tree.subtrees()
        if not n.is_tag
    ]
    return Counter((label, at[0], at[-1] + 1) for label, at in spans[1:] if at)


@given(st.lists(st.integers(1, 7), max_size=4), st.randoms(use_true_random=True))
def test_scores_agree_with_comparing_each_pair_of_brackets(lengths, random):
    gold, test = (
        [
            Tree("ROOT", [random_tree(["a", "b", "c", "d", "e", "f", "g"][:n], random)])
            for n in lengths
        ]
        for _ in "gt"
    )
    expected = Counter()
    for one, other in zip(gold, test, strict=True):
        kept = [word for word, tag in one.pos() if tag != ","]
        wanted, found = brackets(one, kept), brackets(other, kept)
        expected.update(
            gold_brackets=wanted.total(),
            test_brackets=found.total(),
            matched_brackets=(wanted & found).total(),
            exact_sentences=wanted == found,
            crossing_brackets=sum(
                any(a < c < b < d or c < a < d < b for _, c, d in wanted)
                for _, a, b in found.elements()
            ),
            right_tags=sum(word in kept for word, _ in set(one.pos()) & set(other.pos())),
        )
    scores = treebank.evaluate(gold, test)
    assert {name: getattr(scores, name) for name in expected} == dict(expected)


def test_raw_gold_is_compared_rightly():
    gold = "( (S (NP-SBJ-1 (-NONE- *)) (VP (V go) (PRT (R on))) (. .)) (ID 7))"
    scores = evaluate(gold, "(TOP (S (VP (V go) (ADVP (R on)) (N .))))")
    assert (scores.f1, scores.gold_brackets, scores.words, scores.tagging_accuracy) == (
        100,
        3,
        2,
        100,
    )
    assert evaluate("(S (NP (N a)) (V b))", "(ROOT (S (NP (N a)) (V b)))").f1 == 100


def test_no_sentence_is_dropped():
    gold = "(R (S (N a) (V b)))" * 3
    scores = evaluate(gold, "(NOPARSE a b) (R (S (N a) (V c))) (R (S (N UNK) (V b)))")
    assert (scores.failed, scores.mismatched, scores.scored) == ((1,), (2,), 3)
    assert (round(scores.recall), scores.precision, round(scores.exact_match)) == (33, 50, 33)
    with pytest.raises(InvalidValueError, match="3 gold sentences but 1"):
        evaluate(gold, "(R (S (N a) (V b)))")
    assert treebank.evaluate(*[[parse_tree("(S a b)")]] * 2, max_words=1).sentences == 0


def test_evalbs_own_sample(shared):
    folder = shared / "corpora" / "evalb-sample"
    parameters = treebank.read_parameters(folder / "sample.prm")
    every, short = treebank.evalb(folder / "sample.gld", folder / "sample.tst", parameters)
    rates = [every.recall, every.precision, every.f1, every.exact_match, every.tagging_accuracy]
    assert [round(rate, 2) for rate in rates] == [87.76, 90.53, 89.12, 52.94, 98.15]
    assert (len(every.mismatched), len(every.failed), short.scored, short.recall) == (
        5,
        2,
        16,
        81.25,
    )


def test_evalbs_quirks():
    assert evalb("( (S (N a) (V b)))", "(ROOT (S (N a) (V b)))").recall == 50
    assert evalb("(S (N a))\n" * 3, "\n(())\n(NOPARSE a)\n").failed == (1, 2, 3)
    assert evalb("(S\n (N a))\n\n(S (N b))", "(X (N a))\n(X (N b))", labeled=False).f1 == 100
    pairs = frozenset([("A", "B"), ("B", "C")])
    assert evalb("(A (N a))\n(A (N a))", "(B (N a))\n(C (N a))", eq_label=pairs).f1 == 50
    quotes = {"delete_label": frozenset(["''"]), "quote_label": frozenset(["''", "POS"])}
    assert evalb("(S (NP (N a) (POS ')) (N b))", "(S (NP (N a) ('' ')) (N b))", **quotes).f1 == 100


@pytest.mark.parametrize("line", ["LABELLED 1", "CUTOFF_LEN many", "EQ_LABEL A", "DELETE_LABEL"])
def test_a_bad_parameter_is_located(line):
    with pytest.raises(InputError, match="<text>:2:1"):
        treebank.read_parameters(io.StringIO(f"# EVALB\n{line}\n"))
