"""Damaged input gives a value that can be used, or one of our errors."""

import contextlib
import io
import itertools
from pathlib import Path

import pytest

import rigidcat
from rigidcat import categorial, draw, pcfg, treebank, twoletter, unification
from tests.fuzzing import damage_json, fuzz

TREES = [
    "( (S (NP-SBJ-1 (-NONE- *)) (VP (V go) on (R é))) (ID 7))\n(S (A a)\n   (B b) (C ))\n",
    "# remark\n(A (B \\() (C \\\\)) (D d e f)\n\t(E (F a-word-of-some-length))",
]
PARAMETERS = "# EVALB\nCUTOFF_LEN 2\nLABELED 1\nDELETE_LABEL ID\nQUOTE_LABEL V\nEQ_LABEL A B\n"
CONLLU = "# one\n" + "".join(
    "{}\t{}\t_\t_\t_\t_\t{}\t_\t_\t_\n".format(*row.split())
    for row in ["1-2 ab _", "1 a 3", "2 b 3", "3 c 0", "3.1 x _", "4 d 3"]
)


def first(items, count=3):
    return list(itertools.islice(items, count))


@pytest.mark.usefixtures("either_way")
def test_trees():
    def use(text):
        skipping = treebank.read(io.StringIO(text), escapes=len(text) % 2, on_error=str)
        trees = list(skipping)
        written = "".join(treebank.format_trees(trees, escapes=True))
        assert list(treebank.read(io.StringIO(written), escapes=True)) == trees
        strict = treebank.read(io.StringIO(text), escapes="\\" in text)
        pcfg.learn(treebank.binarise(treebank.clean(strict), 1, 2))

    fuzz(use, TREES)


def test_types():
    def use(text):
        whole = categorial.parse_type(text)
        assert categorial.parse_type(str(whole)) == whole

    fuzz(use, [r"((np\t)/np)@1\(@1/t)", "t/t/t"])


def test_categorial_grammars():
    def use(text):
        grammar = categorial.parse_grammar(text)
        assert categorial.parse_grammar(str(grammar)) == grammar
        assert all(categorial.recognises(grammar, s) for s in first(categorial.strings(grammar)))

    fuzz(use, ['# remark\na: t, x\nb: (t/t)/t\n"c d": x\\t\n:: (x/x)@1\n#: @1\n'])


def test_structures():
    def use(text):
        structures = list(categorial.read_structures(io.StringIO(text)))
        assert [categorial.parse_structure(str(each)) for each in structures] == structures
        str(unification.learn(structures).failure)

    fuzz(use, ["# remark\n(< (> a man) swims)\n(< (> a fish)\n   (< swims fast))\nrain\n"])


def test_conllu():
    fuzz(lambda text: unification.read_conllu(io.StringIO(text)), [CONLLU, f"{CONLLU}\n{CONLLU}"])


def test_samples():
    def use(text):
        sample = list(twoletter.read_sample(io.StringIO(text)))
        language = twoletter.learn(sample).conjecture()
        assert language is None or all(string in language for string in sample)

    fuzz(use, ["aba\naabaaba\n\naaabaabaaba\n", "a a\n a\n"])


@pytest.mark.usefixtures("either_way")
def test_rule_files():
    def use(text):
        rules, _, lexicon = text.partition("\n\n")
        grammar = pcfg.read_grammar(io.StringIO(rules), io.StringIO(lexicon))
        parser = pcfg.Parser(grammar, rank_beam=len(text) % 3 or None)
        assert all(each.tree.leaves() == ("a", "t", "a") for each in parser.kbest("a t a", 2))
        assert parser.probability("a a") >= 0
        pcfg.outside_weights(grammar)

    fuzz(use, ["S -> S S 0.25\nS -> A 1e-05\nA -> S 1\nA -> A S A 0.5\n\nA a 0.5\nS t 1\n"])


def test_evalb():
    def use(text):
        settings, _, trees = text.partition("\n\n")
        parameters = treebank.read_parameters(io.StringIO(settings))
        every, _ = treebank.evalb(io.StringIO(TREES[0]), io.StringIO(trees), parameters)
        assert 0 <= every.f1 <= 100

    fuzz(use, [f"{PARAMETERS}\n{TREES[0]}"])


def uses_of(value):
    yield lambda: (str(value), repr(value), hash(value))
    if isinstance(value, draw.Drawable):
        yield lambda: draw.svg(value)
    if isinstance(value, twoletter.Hypothesis):
        yield lambda: twoletter.explain(twoletter.observe(value, "aabaaabaaba"))
        yield lambda: (first(value.languages()), value.language_count())
    if isinstance(value, twoletter.Language):
        yield lambda: ("aabaaba" in value, first(value.strings(), 2))
    if isinstance(value, twoletter.Graph):
        yield lambda: twoletter.language_of(value)
    if isinstance(value, pcfg.Grammar | pcfg.Model):
        yield lambda: pcfg.Parser(value).parse("The fox waited owls .")
    if isinstance(value, pcfg.Counts):
        yield lambda: pcfg.normalize(value)


def test_json():
    def use(text):
        value = rigidcat.from_json(text)
        assert rigidcat.from_json(rigidcat.to_json(value)) == value
        for job in uses_of(value):
            with contextlib.suppress(rigidcat.RigidcatError):
                job()

    files = sorted(Path(__file__).with_name("saved").glob("*.json"))
    fuzz(use, [path.read_text(encoding="utf-8") for path in files], damage_json)
