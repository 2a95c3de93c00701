import io

import pytest

from rigidcat import extraction, treebank
from rigidcat.errors import InputError, RigidcatError
from tests.extraction.strategies import sentence


def test_relations_that_the_scheme_lacks_are_counted():
    tree = sentence("owls/NOUN/2/nsubj:x hunt/VERB/0/ROOT mice/NOUN/2/dobj")
    assert extraction.read(io.StringIO(treebank.format_conllu(tree))).remarks == (
        "the scheme has no role for 1 arc (dobj 1), so each is taken for a modifier",
    )


def test_the_files_that_a_folder_gives_are_named(tmp_path):
    (tmp_path / "README.md").write_text("A treebank.")
    for name in ("train.conllu", "test.conllu.gz"):
        treebank.write_conllu([sentence("rain/NOUN/0/root")], tmp_path / name)
    corpus = extraction.read(tmp_path)
    assert len(corpus) == 2
    assert corpus.remarks == (f"read 2 files of {tmp_path}: test.conllu.gz, train.conllu",)


def test_bracketed_trees_in_another_encoding():
    stream = io.BytesIO("(S (NP (NN caf\xe9)) (VP (VBZ helps)))".encode("latin-1"))
    (analysis,) = extraction.read(stream, encoding="latin-1")
    assert (analysis.words, analysis.heads) == (("caf\xe9", "helps"), (2, 0))


@pytest.mark.parametrize("text", ["(< owls hunt)", "# Mine\nrain\n(>\n(< a b) c)"])
def test_structures_are_not_taken_for_trees(text, tmp_path):
    (tmp_path / "sample.mrg").write_text("(< (> a man) (< swims fast))")
    for source in (io.StringIO(text), tmp_path):
        with pytest.raises(RigidcatError, match="learn --from structures"):
            extraction.read(source)


def test_a_word_in_two_spellings_is_one():
    trees = [sentence(f"{word}/NOUN/0/root") for word in ("cafe\u0301", "caf\xe9")]
    corpus = extraction.read(io.StringIO("".join(map(treebank.format_conllu, trees))))
    assert [each.words for each in corpus] == [("caf\xe9",)] * 2
    assert len(corpus.remarks) == 1
    assert extraction.evaluate(corpus, trees).attachment == 100
    assert list(extraction.learn(map(extraction.extract, trees)).grammar().lexicon) == ["caf\xe9"]


def test_a_huge_type_is_refused_where_it_stands():
    tree = treebank.DependencyTree(["w"] * 600, [0] + [1] * 599, relations=["obj"] * 600)
    with pytest.raises(InputError, match="<text>:2: too many primitives"):
        extraction.read(io.StringIO(f"# A list\n{treebank.format_conllu(tree)}"))
