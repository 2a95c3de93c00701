import io

import pytest

from rigidcat import treebank
from rigidcat.errors import InvalidValueError
from rigidcat.treebank import Tree
from rigidcat.treebank.dialects import evidence, recognition


def read(text):
    return treebank.read(io.StringIO(text))


def words(text):
    return " | ".join(map(" ".join, treebank.sentences(read(text))))


@pytest.mark.parametrize(
    "text",
    [
        "(S (ID a) (OP plus) (C 0) (P *) (VB *really*) (META (N talk)))",
        "(ROOT (ID x) (OP =) (E (NUM 1)))",
        "(ROOT (E (E (ID a)) (OP +)) (ID b))",
        "(ROOT (S (CODE print) (lemma (N one))))",
        "(S (NP big birds) (VP sing songs))",
        "(S (JJ well-fed) (NNS house-cats))",
        "(S (UH bye-bye))",
        "(S (NP 2 * 3) (VP is (NP 0)) (ADVP *really*))",
        "(ROOT (CD 1) (S (N a)))",
    ],
)
def test_without_evidence_every_word_stays(text):
    assert treebank.recognise(read(text)) == treebank.Dialect()
    assert words(text) == " ".join(treebank.parse_tree(text).leaves())


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("(S (NP (NN (Kera))) (VP (VB (makan))))", "Kera makan"),
        ("(S (NP-SBJ (*)) (SBAR (0) (NN (pesta olahraga))) (CD (0)))", "pesta olahraga 0"),
        ("(S (NP (n gato)) (v come) (.) (NP ))", "gato come ."),
        ("(S (sn *0*) (d Los el) (n gatos gato) (v comen comer) (Fz * *))", "Los gatos comen *"),
        ("(IP (N menn-maður) (V koma-koma) (, ---) (NP *T*-1))", "menn koma -"),
        ("(S (N Katzen/Katze) (V jagen/jagen))", "Katzen jagen"),
        ("(S (NP he) (VP said (SBAR 0 (S (NP $ 0 *U*) (S *EXP*-1)))))", "he said $ 0"),
        ("(NP (NP a *LCB* b) (SBAR (WHNP 0) (S (NP *) (NP 2 * 3))))", "a *LCB* b 2 * 3"),
        ("(IP (C 0-2) (PASS *) (NP *0*) (NUM 0) (SYM *) (VB *really*))", "0 * *really*"),
        ("(CP (C 0) (IP (N a)))", "a"),
        ("(IP (NP-OB1 *を*) (P *に*) (N 犬))", "犬"),
        ("(S (NP (-NONE- *)) (NP (-NONE- *)) (P *) (C 0) (NP *T*-1))", "* 0"),
        ("( (IP (CODE page) (META (N a)) (V b)) (ID x))", "a b"),
        ("( (META (N a)) (ID 1)) ( (IP (V b)) (ID 2))", "a | b"),
        ("( (S (EDITED (RM (-DFL- \\[)) (N a) (IP (-DFL- \\+))) (N b) (-DFL- E_S)))", "a b"),
        ("( (CODE (SYM SpeakerA1) (. .))) ( (S (V b)))", "b"),
        ("".join(f"( (S (V b)) (SENT s{n}))" for n in range(5)), "b | b | b | b | b"),
    ],
)
def test_with_evidence_only_the_words_stay(text, sentence):
    assert words(text) == sentence


def test_functions_before_categories():
    floresta = treebank.parse_tree("(STA+fcl (SUBJ+np (>N+art O) (H+n gato)) (P+v-fin come) (.))")
    assert str(treebank.clean(floresta)) == "(fcl (np (art O) (n gato)) (v-fin come) (. .))"
    assert treebank.recognise(read("(S (P+D du) (N chat))")) == treebank.Dialect()


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("(STA+fcl (ADVL/N<[+1]+pp (H+prp de)))", "(fcl (pp (prp de)))"),
        ("(S (topic[+theme]:NP (Head:Nab[+SPO] 貓)))", "(S (NP (Nab[+SPO] 貓)))"),
        ("(VP (complement:得‧V (Head:DE 得) (head:VH11 快)))", "(VP (得‧V (DE 得) (VH11 快)))"),
    ],
)
def test_rarer_functions_go_too(text, cleaned):
    assert str(treebank.clean(treebank.parse_tree(text))) == cleaned


def test_a_named_dialect_overrules_the_evidence():
    tree = treebank.parse_tree("(S (N menn-maður) (ID 7))")
    assert treebank.clean(tree, "icepahc").leaves() == ("menn",)
    with pytest.raises(InvalidValueError, match="there are none, penn"):
        treebank.clean(tree, "pen")


def test_recognising_reads_only_its_sample_and_loses_none(monkeypatch):
    monkeypatch.setattr(evidence, "SAMPLE_TREES", 3)
    monkeypatch.setattr(recognition, "SAMPLE_TREES", 3)
    trees = [Tree("N", ["ab-ab"])] * 3 + [Tree("N", ["well-fed"])] * 5000
    stream = iter(trees)
    dialect, again = treebank.with_dialect(stream)
    assert dialect.lemma_mark == "-"
    assert stream.__length_hint__() > 0
    assert list(again) == trees


PENN = "( (S (NP-SBJ (JJ well-fed) (NNS owls)) (VP (VBP hunt))))\n"
UNLIKE = [
    (PENN, "( (IP (N menn-maður) (V koma-koma)))\n"),
    ("( (IP (N menn-maður) (V koma-koma)))\n", PENN),
    (PENN, "( (IP (N menn) (V koma)) (ID 7))\n"),
    (PENN, "(S (NN (Kera)) (VB (makan)))\n"),
    (PENN, "(STA+fcl (SUBJ+np (H+n mochos)))\n"),
]


@pytest.mark.parametrize(("first", "later"), [*UNLIKE, (PENN, "(S (NP-SBJ *) (VP hunt))\n")])
def test_later_trees_in_another_dialect_are_refused(first, later, monkeypatch):
    monkeypatch.setattr(evidence, "SAMPLE_TREES", 50)
    text = first * 250 + later * 200
    with pytest.raises(InvalidValueError, match=r"<text>:251: .* another dialect"):
        list(treebank.clean(read(text)))
    assert len(list(treebank.clean(read(text), "penn"))) >= 250


@pytest.mark.parametrize(("usual", "other"), UNLIKE)
def test_a_short_stretch_between_the_probes_is_refused(usual, other, monkeypatch):
    monkeypatch.setattr(evidence, "SAMPLE_TREES", 50)
    text = usual * 200 + other * 20 + usual * 200
    with pytest.raises(InvalidValueError, match=r"<text>:201: .* another dialect"):
        list(treebank.clean(read(text)))


def test_rare_labels_alone_are_no_other_dialect():
    text = PENN * 100 + "( (FRAG (LS 1) (SYM *) (UH bye-bye)))\n" * 20 + PENN * 100
    assert len(list(treebank.clean(read(text)))) == 220


def test_another_dialect_is_found_in_the_middle_too():
    bank = list(read(PENN)) * 2400 + list(read("( (IP (N menn)) (ID 7))")) * 400
    with pytest.raises(InvalidValueError, match="tree 2,501"):
        list(treebank.clean(bank + bank[:300]))


@pytest.mark.parametrize(
    ("corpus", "dialect", "count"),
    [
        ("icepahc", "metadata in CODE ID, empty elements spelled * 0, lemmas after '-'", 15104),
        ("keyaki", "metadata in ID, empty elements spelled * *word*", 7409),
        ("greynir", "metadata in META exp_abbrev exp_seg lemma", 9522),
        ("gum", "Penn", 98363),
    ],
)
def test_real_corpora(shared, corpus, dialect, count):
    trees = treebank.read(shared / "corpora" / corpus, escapes=corpus == "greynir")
    assert str(treebank.recognise(trees)) == dialect
    for named in {None, corpus} & {None, *treebank.DIALECTS}:
        assert sum(map(len, treebank.sentences(trees, dialect=named))) == count
