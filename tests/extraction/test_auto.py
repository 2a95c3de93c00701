import io

import pytest
from hypothesis import given

from rigidcat import extraction
from rigidcat.errors import InputError, InvalidValueError
from rigidcat.extraction import OtherRuleError, format_auto, read_auto
from rigidcat.treebank import parse_tree
from tests.extraction.strategies import analyses
from tests.fuzzing import fuzz

GOOD = r"""ID=owls.1 PARSER=GOLD NUMPARSE=1
(<T S[dcl] 1 2> (<T NP[nb] 1 2> (<L NP[nb]/N DT DT The NP[nb]_1/N_1>) (<L N NN NN owl N>) )
  (<L S[dcl]\NP VBZ VBZ hunts S[dcl]\NP_2>) )
"""


def read(text, **options):
    return list(read_auto(io.StringIO(text), **options))


def step(result, *children):
    leaves = " ".join(f"(<L {child} X X w {child}>)" for child in children)
    return f"ID=x\n(<T {result} 0 {len(children)}> {leaves} )\n"


def test_a_derivation_as_ccgbank_writes_it():
    (analysis,) = read(GOOD)
    assert str(analysis) == r"(t (np (np/n The) (n:hd owl)) (np\t:hd hunts))"
    assert analysis.dependencies().tags == ("DT", "NN", "VBZ")


@given(analyses())
def test_what_is_written_reads_back(analysis):
    (found,) = read(format_auto(analysis))
    assert (found.derivation, found.heads) == (analysis.derivation, analysis.heads)


def test_names_that_would_change_are_refused():
    with pytest.raises(InvalidValueError, match="would not read back"):
        format_auto(extraction.analysis_of(parse_tree(r"(t (Np owls) (Np\t:hd hunt))")))


@pytest.mark.parametrize(
    ("categories", "rule"),
    [
        ("NP N", "type-changing"),
        (r"S/(S\NP) NP", "type-raising"),
        (r"S/NP S/(S\NP) (S\NP)/NP", "composition"),
        (r"(S\NP)/NP (S\NP)/NP (S\NP)\(S\NP)", "composition"),
        ("NP[conj] conj NP", "coordination"),
        ("NP NP NP[conj]", "coordination"),
        ("NP NP ,", "punctuation"),
        ("NP N N", "another rule"),
    ],
)
def test_other_rules_are_named(categories, rule):
    text = GOOD + step(*categories.split()) + GOOD
    with pytest.raises(OtherRuleError, match=f"<text>:5:1: .* is {rule}") as caught:
        read(text)
    assert caught.value.rule == rule
    skipped = []
    assert len(read(text, on_other_rule=skipped.append)) == 2
    assert [error.rule for error in skipped] == [rule]


def test_a_corpus_accounts_for_every_change():
    corpus = extraction.read(io.StringIO(GOOD + step("NP", "N") + step("NP", "NP/N", "N")))
    assert str(corpus.analyses[2]) == "(t (t/n:hd w) (n w))"
    assert corpus.remarks == (
        "retyped 1 derivation to need only application instead of other rules "
        "(type-changing 1), the first at <text>:5:1",
        "left out features such as [dcl], which 2 words had",
        "gave 2 fragments the type of sentences",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(<T S 0 2> (<L S X X a S>)", "1:1: this bracket is never closed"),
        ("(<T S 0 2> (<L S X X a S>) )", "1:1: .* has 2 children, but has 1"),
        ("\n (<L S/ X X a S>)", "2:2: 'S/' is no category"),
        ("(S a)", "1:1: expected"),
    ],
)
def test_a_fault_is_located(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_damaged_files_give_our_errors():
    fuzz(read, [GOOD])


def leaf(category):
    return f"(<L {category} X X w {category}>)"


def phrase(category, head, *children):
    return f"(<T {category} {head} {len(children)}> {' '.join(children)} )"


NP, VP, TV = leaf("NP"), leaf(r"S[dcl]\NP"), leaf(r"(S[dcl]\NP)/NP")
BARE = phrase("NP", 0, phrase("N", 1, leaf("N/N"), leaf("N")))
BOTH = phrase("NP", 0, NP, phrase("NP[conj]", 1, leaf("conj"), NP))
GAP = phrase("S[dcl]/NP", 1, phrase(r"S/(S\NP)", 0, NP), TV)


@pytest.mark.parametrize(
    ("text", "types", "heads"),
    [
        (phrase("S", 0, phrase("S", 1, BARE, VP), leaf(".")), r"np/n n np\t t\t", (2, 3, 0, 3)),
        (phrase("S", 1, BOTH, VP), r"np (np\np)/np np np\t", (4, 3, 1, 0)),
        (phrase("S", 0, GAP, NP), r"(t/np)/((np\t)/np) (np\t)/np np", (2, 0, 2)),
        (phrase("S", 0, leaf("S"), leaf("NP")), r"t t\t", (0, 1)),
        (phrase("S", 0, leaf(r"((S[b]\NP)/NP)/"), NP), r"(np\t)/np ((np\t)/np)\t", (0, 1)),
    ],
    ids=["type-changing and punctuation", "coordination", "composition", "another", "misprint"],
)
def test_other_rules_become_applications(text, types, heads):
    (analysis,) = extraction.read(io.StringIO(text))
    assert (" ".join(map(str, analysis.types)), analysis.heads) == (types, heads)
    assert set(analysis.dependencies().relations) == {"root", "dep"}
