import io

import pytest

from rigidcat import treebank
from rigidcat.errors import InputError, LimitError
from rigidcat.treebank import Parameters


def evalb(gold, test, **parameters):
    return treebank.evalb(io.StringIO(gold), io.StringIO(test), Parameters(**parameters))[0]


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
    assert evalb("(S (N a) ('' ') ('' '))", "(S (N a) (POS ') (POS '))", **quotes).f1 == 100
    assert evalb("(S (N a) ('' '))", "(S (N a) (POS ') ('' '))", **quotes).f1 == 100


@pytest.mark.parametrize("line", ["LABELLED 1", "CUTOFF_LEN many", "EQ_LABEL A", "DELETE_LABEL"])
def test_a_bad_parameter_is_located(line):
    with pytest.raises(InputError, match="<text>:2:1"):
        treebank.read_parameters(io.StringIO(f"# EVALB\n{line}\n"))


LINE = "(S (NP (N a)) (V b))\n"


@pytest.mark.parametrize(
    "bad", ["(S (NP (N a) (V b))", "(S (NP (N a))) (V b)))", "(N a)) ((V b)", "no parse", "(S (N"]
)
@pytest.mark.parametrize("in_gold", [False, True])
def test_a_damaged_line_is_reported_and_left_out(bad, in_gold):
    texts, errors = [LINE * 3, f"{LINE}{bad}\n{LINE}"], []
    files = map(io.StringIO, reversed(texts) if in_gold else texts)
    every, _ = treebank.evalb(*files, Parameters(), on_error=errors.append)
    assert (every.sentences, every.scored, every.f1) == (3, 2, 100)
    assert [error.place.line for error in errors] == [2]


def test_two_faults_that_cancel_are_not_one_tree():
    assert evalb(LINE * 3, f"(S (NP (N a) (V b))\n{LINE}(S (N a) (V b)))\n").mismatched == (1, 3)


def test_a_missing_line_is_located():
    with pytest.raises(treebank.TreeCountError) as caught:
        evalb(f"{LINE}\n(S (N c))\n{LINE}", LINE * 2)
    assert (caught.value.gold_place.line, caught.value.test_place.line) == (3, 2)


def test_too_many_quotes_are_refused():
    gold, test = (f"(S (N a) {quote * 1001})" for quote in ("('' ')", "(POS ')"))
    with pytest.raises(LimitError, match="quotes"):
        evalb(gold, test, delete_label=["''"], quote_label=["''", "POS"])
