import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigidcat.errors import InputError, InvalidValueError
from rigidcat.treebank.dependencies import DependencyTree
from rigidcat.treebank.formats.conllu import format_conllu, is_conllu, read_conllu
from tests.fuzzing import fuzz

TEXT = """\
# text = Vámonos a New York
1-2	Vámonos	_	_	_	_	_	_	_	_
1	Vamos	ir	VERB	v	Mood=Imp	0	root	0:root	_
2	nos	yo	PRON	_	_	1	obj	_	_
2.1	ya	_	_	_	_	_	_	1:advmod	_
3	a	a	ADP	_	_	4	case	_	_
4	New York	_	PROPN	_	_	1	obl	_	SpaceAfter=No

1	#	_	SYM	_	_	0	root	_	_

"""


@st.composite
def heads(draw, longest=9):
    """The heads of any tree: each word of a shuffled sentence hangs from an earlier one."""
    order = draw(st.permutations(range(1, draw(st.integers(1, longest)) + 1)))
    found = {word: draw(st.sampled_from(order[:n] or [0])) for n, word in enumerate(order)}
    return [found[word] for word in sorted(found)]


def ancestors(heads, word):
    return {word} | ancestors(heads, heads[word - 1]) if word else {0}


def crossing(heads):
    """The length and the dependent of each arc over a word that is not below its head."""
    return [
        (abs(word - head), word)
        for word, head in enumerate(heads, 1)
        for between in range(min(word, head) + 1, max(word, head))
        if head not in ancestors(heads, between)
    ]


def read(text):
    return list(read_conllu(io.BytesIO(text.encode())))


@given(heads())
def test_lifting_moves_words_up_until_no_arcs_cross(heads):
    tree = DependencyTree(["w"] * len(heads), heads)
    assert tree.is_projective == (not crossing(heads))
    while crossing(heads):
        _, word = min(crossing(heads))
        heads[word - 1] = heads[heads[word - 1] - 1]
    assert tree.lifted().heads == tuple(heads)


@pytest.mark.parametrize("heads", [[0, 0], [2, 1], [0, 2], [0, 3], [0, -1], [0]])
def test_heads_must_form_a_tree(heads):
    with pytest.raises(InvalidValueError):
        DependencyTree(["a", "b"], heads)


def test_reading_and_writing_lose_nothing():
    first, second = read(TEXT)
    assert first.words == ("Vamos", "nos", "a", "New York")
    assert (first.heads, first.line, second.words) == ((0, 1, 4, 1), 3, ("#",))
    assert format_conllu(first) + format_conllu(second) == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        "\n \n" + TEXT.replace("\n\n", "\n\t\n\n").rstrip(),
        TEXT.replace("\n", " \n  "),
        TEXT.replace("\t", " \t"),
    ],
)
def test_files_as_people_save_them(text):
    assert read(text) == read(TEXT)
    assert is_conllu(text.lstrip("\ufeff"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 a _ _ _ _ 0\n1 b _ _ _ _ 0", ":2:1: expected word 2"),
        ("(S a)", ":1:1: this is not CoNLL-U"),
        ("1 a _ _ _ _ _", ":1:1: expected a word in column 2"),
        ("1 New York _ _ _ _ 0 root _ _", ":1:1: expected 10 columns"),
        ("\n# c\n1 a _ _ _ _ 0\n2 b _ _ _ _ 2", ":3: .* circle"),
    ],
)
def test_a_fault_is_located(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_damaged_file_is_refused_or_reads_back():
    def use(text):
        trees = read(text)
        assert read("".join(map(format_conllu, trees))) == trees

    fuzz(use, [TEXT])


def test_conllu_plus_is_read_only_with_the_usual_columns():
    usual = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n"
    assert len(list(read_conllu(io.StringIO(usual + TEXT)))) == 2
    with pytest.raises(InputError, match="1:1: this is CoNLL-U Plus"):
        list(read_conllu(io.StringIO(usual.replace("LEMMA UPOS", "UPOS LEMMA") + TEXT)))
