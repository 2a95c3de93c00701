import gzip
import io
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rigidcat
from rigidcat import pcfg, treebank
from rigidcat.errors import InputError, InvalidValueError
from rigidcat.treebank import Tree, parse_tree
from rigidcat.treebank.formats import scanning
from tests.treebank.strategies import deep, trees, wide


def read(text, **options):
    data = text.encode() if isinstance(text, str) else text
    return list(treebank.read(io.BytesIO(data), **options))


def slowly(text):
    """The trees of a text without comments, by recursive descent; `None` if it is damaged."""
    tokens = re.findall(r"[()]|[^() \t\n]+", text)[::-1]

    def node(is_root):
        for no_parse in (r"\)", r"([^() ]+ )?\( \) \)"):
            if is_root and (found := re.match(no_parse, " ".join(tokens[::-1]))):
                del tokens[-len(found[0].split()) :]
                return Tree("ROOT")
        label = "ROOT" if is_root and tokens[-1] == "(" else tokens.pop()
        if label in "()":
            raise IndexError
        children = []
        while (token := tokens.pop()) != ")":
            children.append(node(False) if token == "(" else token)
        return Tree(label, children)

    try:
        found = []
        while tokens:
            if tokens.pop() != "(":
                return None
            found.append(node(True))
    except IndexError:
        return None
    return found


@pytest.mark.usefixtures("either_way")
class TestBothWays:
    @given(st.lists(trees(childless=True), max_size=4), st.randoms(), st.sampled_from([8, 1000]))
    def test_any_layout_gives_the_same_trees(self, wanted, random, window):
        def space():
            return random.choice([" ", "\t", "\n", "\r\n", "\r", "  \n\n\t"])

        pieces = ["\ufeff"]
        for tree in wanted:
            pieces.append(random.choice(["", "", "\n # a (comment\n"]))
            for token in re.findall(r"[()]|[^() ]+", str(tree)):
                needs_space = token not in "()" and pieces[-1] != "("
                pieces += [space() * (needs_space or random.random() < 0.3), token]
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(scanning, "_WINDOW", window)
            patch.setattr(rigidcat.text.reading, "_CHUNK", window // 2)
            assert read("".join(pieces)) == wanted

    @given(st.lists(st.sampled_from(["(", ")", "(a", "(b c)", "d", " ", "\n"]), max_size=12))
    def test_damage_is_found_just_where_a_slow_reader_finds_it(self, pieces):
        text, errors = "".join(pieces), []
        kept = read(text, on_error=errors.append)
        assert bool(errors) == (slowly(text) is None)
        assert errors or kept == slowly(text)

    def test_more_symbols_than_the_first_table_holds(self):
        wanted = [
            Tree("A", [chr(0x4E00 + n) for n in range(m, m + 900)]) for m in range(0, 9000, 900)
        ]
        sources = [io.StringIO("(a b)"), io.StringIO("\n".join(map(str, wanted)))]
        assert list(treebank.read(*sources))[1:] == wanted


@given(st.lists(trees(words=st.text("ab()\\", min_size=1), childless=True), max_size=3))
def test_what_is_written_reads_back(wanted):
    assert read("".join(treebank.format_trees(wanted, escapes=True)), escapes=True) == wanted
    text = "".join(treebank.format_trees(wanted))
    assert text == "".join(f"{tree}\n" for tree in wanted)
    assert [len(tree.leaves()) for tree in read(text)] == [len(tree.leaves()) for tree in wanted]


def test_words_as_treebanks_have_them():
    assert parse_tree("(E (E x) plus (E y))").leaves() == ("x", "plus", "y")
    assert parse_tree("(SYM \\)") == Tree("SYM", ["\\"])
    assert parse_tree("(N 1\u20092\xa03\x85)").leaves() == ("1\u20092\xa03\x85",)
    assert parse_tree("( (COMMENT ) (-LRB- -LRB-))") == Tree(
        "ROOT", [Tree("COMMENT"), Tree("-LRB-", ["-LRB-"])]
    )
    assert str(Tree("X", ["f(x)", ":)"])) == "(X f-LRB-x-RRB- :-RRB-)"
    with pytest.raises(InvalidValueError):
        Tree("NN", "owl")


GOOD = "(S (A a)\n   (B b))\n"


@pytest.mark.parametrize(
    ("damaged", "where"),
    [
        ("(S (A a)\n   (B b)\n", "3:1: the tree that starts here is never closed"),
        ("(S (A a)))\n   (B b))\n", "3:10: this bracket closes nothing"),
        ("(S (A a))\n   (B b))\n", "4:9: this bracket closes nothing"),
        ("(S (é a)\n   ())\n", "4:4: these brackets are empty"),
        ("(S ((A a))\n   (B b))\n", "3:4: only the root"),
        ("1\towls" + "\t_" * 8 + "\n\n", "3:1: this is CoNLL-U"),
        ("stray\ntext\n", "3:1: this text is outside any tree"),
        ("(S (A \\()\n   (B b))\n", r"3:8: these brackets are empty; .*--escapes"),
    ],
)
def test_an_error_points_at_its_tree_and_skipping_loses_no_other(damaged, where):
    text, errors = GOOD + damaged + GOOD * 3, []
    with pytest.raises(InputError, match=f"<text>:{where}"):
        read(text)
    assert read(text * 2, on_error=errors.append) == read(GOOD * 8)
    assert [str(e.problem).rpartition(" ")[2] for e in errors] == ["3-4", "13-14"]


def test_a_missing_bracket_before_an_unlabelled_root():
    with pytest.raises(InputError, match="2:1: the tree that starts here is never closed"):
        read("( (A a) )\n( (A a) \n( (A a) ))\n")


def test_encodings():
    with pytest.raises(InputError, match=r"2:5: byte 0xe9 is not utf-8 text"):
        read("(A a)\n(A cé)".encode("latin-1"))
    with pytest.raises(InputError, match=r"1:1: byte 0xff"):
        read("(A a)".encode("utf-16"))
    with pytest.raises(InputError, match=r"1:2: byte 0x00"):
        read("(A a)".encode("utf-16-le"))
    for encoding in ("latin-1", "utf-16", "utf-8-sig"):
        assert read("(A é)".encode(encoding), encoding=encoding) == [Tree("A", ["é"])]
    with pytest.raises(InvalidValueError, match="unknown encoding"):
        read("(A a)", encoding="hex")


def test_folders_and_gzip(tmp_path):
    (tmp_path / "b c").mkdir()
    (tmp_path / "a.txt").write_text("# first\n(A a)")
    (tmp_path / "LICENSE").write_text("Free (as in speech)")
    treebank.write([Tree("B", ["b"])], tmp_path / "b c" / "b.mrg.gz")
    assert gzip.decompress((tmp_path / "b c" / "b.mrg.gz").read_bytes()) == b"(B b)\n"
    bank = treebank.read(tmp_path)
    assert list(bank) == list(bank) == read("(A a) (B b)")
    (tmp_path / "cut.gz").write_bytes(gzip.compress(b"(A a)\n" * 99)[:-9])
    with pytest.raises(InputError, match="damaged"):
        list(treebank.read(tmp_path / "cut.gz"))


def test_reading_is_lazy():
    class Endless(io.RawIOBase):
        def read(self, size):
            return b"(A a)\n" * 1000

    assert next(iter(treebank.read(Endless()))) == Tree("A", ["a"])


@pytest.mark.parametrize("build", [deep, wide])
def test_a_huge_tree_is_an_ordinary_value(build):
    tree = build(30_000)
    again = parse_tree(str(tree))
    assert (again, hash(again)) == (tree, hash(tree))
    assert repr(tree).count("Tree(") > 30_000
    assert (
        pickle.loads(pickle.dumps(tree)) == tree == rigidcat.from_json(rigidcat.to_json(tree), Tree)
    )
    assert treebank.debinarise(treebank.binarise(tree, 2, 2)) == tree
    assert treebank.unk(treebank.clean(tree)).label == "S"
    assert pcfg.learn([tree]) == pcfg.observe(pcfg.START, tree)
    assert treebank.evaluate([tree], [tree]).exact_match == 100


@pytest.mark.parametrize(
    ("corpus", "count"),
    [("craft", 30830), ("gum", 4636), ("icepahc", 1006), ("keyaki", 456), ("greynir", 500)],
)
def test_real_corpora_read_whole_and_write_back(shared, tmp_path, corpus, count):
    escapes = corpus == "greynir"
    bank = treebank.read(shared / "corpora" / corpus, escapes=escapes)
    treebank.write(
        treebank.debinarise(treebank.binarise(bank, 1, 3)), tmp_path / "t", escapes=escapes
    )
    written = (tmp_path / "t").read_text(encoding="utf-8")
    assert written.count("\n") == count
    for each in (bank, treebank.read(tmp_path / "t", escapes=escapes)):
        assert "".join(treebank.format_trees(each, escapes=escapes)) == written


def test_a_tree_past_the_limit_is_refused_by_it(monkeypatch):
    monkeypatch.setattr(scanning, "MAX_TREE_BYTES", 1 << 10)
    monkeypatch.setattr(scanning, "_WINDOW", 1 << 8)
    with pytest.raises(InputError, match=r"<text>:2:1: .* the limit for one tree"):
        list(treebank.read(io.StringIO("(N w)\n(S\n" + " (N w)\n" * 2000 + ")")))


def test_penns_copyright_notice_is_a_comment(tmp_path):
    notice = "*x*x*x*x*x*x*x*\n*x*  (C) 1995 *x*\n*x*x*x*x*x*x*x*\n\n"
    (tmp_path / "a.prd").write_text(f"{notice}(S a\n*x* b)\n{notice}(S c)\n")
    assert list(map(str, treebank.read(tmp_path))) == ["(S a *x* b)", "(S c)"]
    with pytest.raises(InputError, match="outside any tree"):
        treebank.parse_tree("*x\n(S c)")
