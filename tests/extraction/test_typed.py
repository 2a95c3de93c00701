import io

import attrs
import pytest

import rigidcat
from rigidcat import extraction, treebank
from rigidcat.errors import InputError

FLIGHTS = extraction.read(rigidcat.example("flights.conllu"))
HUNT = r"(t (np owls) (np\t:hd hunt))"


def read(trees):
    return extraction.read(io.StringIO("".join(map(treebank.format_conllu, trees))))


def test_conllu_with_types_and_no_relations_keeps_its_types():
    parses = [attrs.evolve(each, source=None) for each in FLIGHTS]
    corpus = read(each.dependencies() for each in parses)
    assert [(a.types, a.heads) for a in corpus] == [(a.types, a.heads) for a in parses]
    assert corpus.remarks == ()


def test_types_that_do_not_fit_their_heads_are_a_located_error():
    tree = treebank.DependencyTree(["owls", "hunt"], [2, 0], misc=["Type=n", r"Type=np\t"])
    with pytest.raises(InputError) as caught:
        read([tree])
    assert caught.value.place.line == 1


def test_types_that_the_scheme_replaces_are_counted():
    tree = FLIGHTS.analyses[0].dependencies()
    assert read([tree]).remarks == ()
    edited = attrs.evolve(tree, misc=["Type=x", *tree.misc[1:]])
    assert read([edited]).remarks == ("the scheme replaces the Type=… of 1 word by another",)


@pytest.mark.parametrize("text", [f"(NOPARSE a b)\n{HUNT}\n", f"{HUNT}\n(NOPARSE a b)\n"])
def test_failed_parses_among_printed_trees_are_skipped_and_counted(text):
    corpus = extraction.read(io.StringIO(text))
    assert [str(each) for each in corpus] == [HUNT]
    assert corpus.remarks == ("skipped 1 sentence with no parse",)


def test_a_printed_tree_may_be_indented():
    (analysis,) = extraction.read(io.StringIO(HUNT.replace(" (", "\n  (")))
    assert str(analysis) == HUNT


def test_a_scheme_splits_a_text_into_names_not_letters():
    assert extraction.Scheme(verbs="VERB AUX") == extraction.Scheme()
    assert extraction.Scheme(order="obj nsubj").order == ("obj", "nsubj")


def test_where_the_types_allow_both_orders_the_left_dependent_is_taken_first():
    tree = treebank.DependencyTree(list("abc"), [2, 0, 2], misc=["Type=t/t", "Type=t", r"Type=t\t"])
    assert str(extraction.extract(tree)) == r"(t (t:hd (t/t a) (t:hd b)) (t\t c))"
