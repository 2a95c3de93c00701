import io

from hypothesis import example, given
from hypothesis import strategies as st

from rigidcat import treebank
from rigidcat.errors import InputError
from rigidcat.treebank.formats.one_tree import _tidy_tree
from tests.treebank.strategies import trees

PIECES = ["(", ")", "(A", "(w ", " w", "a", " ", "\n", "\r", "\t", "#", "é", "\xa0", "\ufeff", "\\"]


@st.composite
def altered_trees(draw):
    text = str(draw(trees(childless=True)))
    for piece in draw(st.lists(st.sampled_from(PIECES), max_size=2)):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + piece + text[at + draw(st.integers(0, 1)) :]
    return text


@given(altered_trees() | st.lists(st.sampled_from(PIECES)).map("".join), st.booleans())
@example("(A a) (B b)", False)
@example("(A a)) ((B b)", False)
@example(")(A", False)
@example("(A ( B b) (C c)d)", False)
@example("( (A a) )", False)
@example(r"(A \\)", True)
def test_one_tree_is_read_as_by_the_scanner(text, escapes):
    try:
        expected = list(treebank.read(io.StringIO(text), escapes=escapes))
    except InputError:
        expected = []
    try:
        assert [treebank.parse_tree(text, escapes=escapes)] == expected
    except InputError:
        assert len(expected) != 1


def test_penns_layout_needs_no_scanner():
    assert str(_tidy_tree("( (S\r\n\t(N owls)\n  (V hunt) ))\n")) == "(ROOT (S (N owls) (V hunt)))"
