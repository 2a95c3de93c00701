import itertools
import re
from xml.etree import ElementTree

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbclient import NotebookClient

from rigidcat import categorial, draw, pcfg, treebank, twoletter, unification
from rigidcat.draw.figure import text_width
from rigidcat.errors import InvalidValueError, LimitError
from rigidcat.treebank import Tree
from tests.categorial.strategies import grammars
from tests.treebank.strategies import deep, trees
from tests.values import values

ODD = ["<b>", "&amp;", '"', "\\", "日本語", "]]>", "Donaudampfschifffahrtsgesellschaft" * 2]


def elements(value, name):
    return list(ElementTree.fromstring(draw.svg(value)).iterfind(f".//{{*}}{name}"))


def texts(value):
    return [each.text for each in elements(value, "text")]


def assert_apart_and_inside(value):
    width = float(ElementTree.fromstring(draw.svg(value)).get("width"))
    boxes = sorted(
        (float(each.get("y")), float(each.get("x")), text_width(each.text) / 2)
        for each in elements(value, "text")
        if each.get("text-anchor") == "middle"
    )
    assert all(half - 1 <= x <= width - half for _, x, half in boxes)
    for (y, x, half), (next_y, next_x, next_half) in itertools.pairwise(boxes):
        assert y < next_y or x + half < next_x - next_half


@given(trees(st.sampled_from(["S", *ODD]), st.sampled_from(["a", *ODD]), childless=True))
def test_a_tree_shows_each_label_and_word_in_a_place_of_its_own(tree):
    names = [getattr(item, "label", item) for item in tree.walk() if item]
    assert texts(tree) == names
    assert sorted(re.findall(r"[^\s─-┼]+", draw.text(tree))) == sorted(names)
    assert_apart_and_inside(tree)


@given(grammars())
def test_a_derivation_shows_each_type(grammar):
    for derivation in itertools.islice(categorial.sample(grammar, max_words=12), 2):
        types = [str(phrase.type) for phrase in derivation.phrases()]
        wanted = sorted([*derivation.structure.words, *types])
        assert sorted(each for each in texts(derivation) if each not in "<>") == wanted
        assert sorted(re.findall(r"[^\s─<>]+", draw.text(derivation))) == wanted
        assert_apart_and_inside(derivation)


def test_a_graph_follows_the_paper():
    graph = twoletter.graph_of(categorial.Grammar({"a": "t", "b": r"(t\t)/t"}))
    assert [each.get("fill") == "white" for each in elements(graph, "rect")[1:]] == [True, False]
    assert len(elements(graph, "circle")) == 1
    dashed = [bool(each.get("stroke-dasharray")) for each in elements(graph, "path")]
    assert dashed == [False, True] * 2
    assert sorted(texts(graph)) == ["/", "\\", "a", "b", "α", "β"]
    assert [draw.dot(graph).count(w) for w in ("square", "dashed", "fillcolor=white")] == [2, 2, 1]


def test_text_stays_text():
    tree = Tree("a\x1b[0m\n", [r"\input{x}%$_&#^~<"])
    assert texts(tree)[0] == draw.text(tree).split()[0] == r"a\x1b[0m\n"
    escaped = r"\textbackslash{}input\{x\}\%\$\_\&\#\textasciicircum{}\textasciitilde{}\textless{}"
    assert escaped in draw.latex(tree)
    assert r"[{-\mbox{}-} [{\textless{}\mbox{}\textless{}a-b}]]" in draw.latex(
        Tree("--", ["<<a-b"])
    )
    dot = draw.dot(twoletter.Language("\\", '"', 1, 0))
    assert {r'xlabel="\\"', r'xlabel="\""'} <= set(re.findall(r'xlabel=\S+"', dot))


def test_whatever_shows_itself_is_drawable():
    shown = [value for value in values() if hasattr(value, "_repr_svg_")]
    assert len(shown) > 12
    assert all(value._repr_svg_() == draw.svg(value) and texts(value) for value in shown)


def test_large_values_get_a_summary_or_a_refusal():
    rules = {pcfg.LexicalRule("S", f"w{n}"): n for n in range(5000)}
    assert {"5,000 rules, 1 nonterminals, 5,000 words", "and 4,997 more"} <= {
        *texts(pcfg.Grammar("S", rules))
    }
    assert len(texts(categorial.Grammar({f"w{n}": "t" for n in range(5000)}))) < 100
    assert "1,000,000,001 steps" in draw.svg(twoletter.Language("a", "ab", 0, 10**9))
    assert len(texts(deep(1500))) == 4502
    assert deep(2000)._repr_svg_() is None
    with pytest.raises(LimitError):
        draw.text(deep(2000))


def test_a_grammar_is_shown_as_it_was_written():
    grammar = pcfg.parse_grammar("S -> 'if' S 'then' S [0.4] | [0.6]")
    shown = ["2 rules, 1 nonterminals, 2 words", "S", "S", "→  ε", "→  'if' S 'then' S"]
    assert texts(grammar)[:5] == shown


def test_a_derivation_takes_a_notation_in_every_format():
    derivation = next(categorial.derivations(categorial.Grammar({"a": "x", "b": r"x\t"}), "ab"))
    assert r"t\x" in draw.svg(derivation, "steedman")
    assert r"t\x" in draw.text(derivation, "steedman")
    assert r"t\textbackslash{}x" in draw.latex(derivation, "steedman")


def test_saving_goes_by_the_suffix(tmp_path):
    tree = treebank.parse_tree("(A a)")
    for suffix, form in [("svg", draw.svg), ("tex", draw.latex), ("txt", draw.text)]:
        draw.save(tree, tmp_path / f"a.{suffix}")
        assert (tmp_path / f"a.{suffix}").read_text(encoding="utf-8") == form(tree)
    for name, message in [("a.png", "must end in"), ("a.dot", "no picture in DOT")]:
        with pytest.raises(InvalidValueError, match=message):
            draw.save(tree, tmp_path / name)
    assert len(list(tmp_path.iterdir())) == 3


def test_a_notebook_shows_pictures_under_a_real_kernel():
    cells = [
        "import rigidcat\nfrom rigidcat import *\ntwoletter.learn(['aba', 'aabaaba'])",
        "pcfg.train(treebank.read(rigidcat.example('treebank.mrg')))",
        "parser = pcfg.Parser(_)\nparser.parse('The owl saw a fox .')",
        "parser.chart('The owl')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=60).execute()
    assert all("<text" in cell.outputs[-1]["data"]["image/svg+xml"] for cell in notebook.cells)


def test_every_picture_of_types_follows_the_notation():
    sample = ["(< owls hunt)"]
    known = unification.strings.learn(["owls hunt"], known={"hunt": r"x\t"})
    for value in (
        unification.learn(sample),
        unification.learn([*sample, "(> hunt mice)"]),
        unification.greedy.learn(sample),
        unification.kvalued.learn(sample),
        unification.history(sample, unification.START),
        known,
    ):
        picture = draw.svg(value, "steedman")
        assert (r"t\x" in picture, r"x\t" in picture) == (True, False)
