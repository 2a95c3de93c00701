import io
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rigidcat
from rigidcat import pcfg, treebank
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg import LexicalRule, NonLexicalRule
from rigidcat.pcfg.rules import rules_of
from rigidcat.treebank import parse_tree
from tests.treebank.strategies import trees


def read_back(grammar, start=None):
    rules, lexicon, _ = pcfg.format_grammar(grammar)
    return pcfg.read_grammar(io.StringIO(rules), io.StringIO(lexicon), start)


def test_the_slides_example():
    tree = parse_tree("(S (NP John) (VP (V hit) (NP (DET the) (N ball))))")
    counts = pcfg.learn([tree, parse_tree("(NP (DET the) (N ground))")])
    grammar = pcfg.normalize(counts)
    for rule, fraction in [
        (NonLexicalRule("NP", ("DET", "N")), Fraction(2, 3)),
        (LexicalRule("NP", "John"), Fraction(1, 3)),
        (LexicalRule("N", "ball"), Fraction(1, 2)),
        (LexicalRule("DET", "the"), 1),
    ]:
        assert grammar.fraction(rule) == counts.fraction(rule) == fraction
        assert grammar.weights[rule] == float(fraction)
    assert grammar.terminals == {"John", "hit", "the", "ball", "ground"}
    assert grammar.nonterminals == {"ROOT", "S", "NP", "VP", "V", "DET", "N"}


@pytest.mark.usefixtures("either_way")
@settings(max_examples=40)
@given(st.lists(trees(), max_size=5), st.integers(0, 5))
def test_blocks_equal_the_plain_fold_and_merge(bank, cut):
    counts = reduce(pcfg.observe, bank, pcfg.START)
    assert pcfg.learn(bank) == counts == pcfg.learn(bank)
    assert counts.rules == Counter(rule for tree in bank for rule in rules_of(tree))
    assert hash(pcfg.learn(bank)) == hash(counts)
    assert pcfg.learn(treebank.read(*(io.StringIO(str(tree)) for tree in bank))) == counts
    first, rest = pcfg.learn(bank[:cut]), pcfg.learn(bank[cut:])
    assert first + rest == rest + first == pcfg.learn(bank[cut:], first) == counts


@settings(max_examples=30)
@given(st.lists(trees(labels=st.sampled_from(["ROOT", "PRP$", "#", "->", "1"])), max_size=4))
def test_a_grammar_generates_its_trees_and_reloads_exactly(bank):
    counts = pcfg.learn(bank)
    grammar = pcfg.normalize(counts)
    parser = pcfg.Parser(grammar)
    assert all(parser.parse(tree.leaves()).tree.leaves() == tree.leaves() for tree in bank)
    assert read_back(grammar, grammar.start) == grammar
    for value in (counts, grammar):
        assert rigidcat.from_json(rigidcat.to_json(value), type(value)) == value
        assert hash(pickle.loads(pickle.dumps(value))) == hash(value)


def test_lists_and_dicts_are_frozen():
    counts = pcfg.Counts({NonLexicalRule("S", ["N"]): 1, LexicalRule("N", "owls"): 1}, {"S": 1})
    assert {counts} == {pcfg.learn([parse_tree("(S (N owls))")])}


def test_normalize_takes_a_grammar():
    grammar = pcfg.normalize(pcfg.parse_grammar("S -> T [3] | 'a' [1]\nT -> 'b' [0]"))
    assert str(grammar) == "S -> T [0.75]\nS -> 'a' [0.25]\nT -> 'b' [0]"


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: pcfg.normalize([parse_tree("(S a)")]), "pcfg.learn"),
        (lambda: "a" in pcfg.parse_grammar("S -> 'a'"), "Parser"),
        (lambda: NonLexicalRule("S", "NP"), "list of nonterminals"),
        (lambda: pcfg.analyse(pcfg.train([parse_tree("(S a)")])), r"model\.grammar"),
    ],
)
def test_a_slip_is_told_what_to_pass(slip, advice):
    with pytest.raises(InvalidValueError, match=advice):
        slip()


def test_a_childless_node_is_refused_by_name():
    tree = parse_tree("(S (COMMENT ) (A a))")
    for fold in (lambda: pcfg.learn([tree]), lambda: pcfg.observe(pcfg.START, tree)):
        with pytest.raises(pcfg.ChildlessNodeError, match=r"'COMMENT'.*--clean"):
            fold()


def test_craft(shared):
    counts = pcfg.learn(treebank.read(shared / "corpora" / "craft"))
    assert (counts.trees, len(pcfg.normalize(counts).weights)) == (30830, 54072)


@pytest.fixture(params=["threads", "dask"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(3) as pool:
            yield pool
        return
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    scheduler = {"dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, scheduler_kwargs=scheduler, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor()


def test_any_executor_gives_the_same_results(executor):
    bank = list(treebank.read(rigidcat.example("treebank.mrg"))) * 400
    binary = treebank.binarise(treebank.clean(bank))
    assert pcfg.learn(binary, executor=executor) == pcfg.learn(binary)
    assert list(treebank.format_trees(binary, executor=executor)) == list(
        treebank.format_trees(binary)
    )
    model = pcfg.train(bank, executor=executor)
    assert model == pcfg.train(bank)
    parser, sentences = pcfg.Parser(model), list(treebank.sentences(bank[:600]))
    assert list(parser.parse_all(sentences, executor=executor)) == list(
        map(parser.parse, sentences)
    )

    error = executor.submit(parse_tree, "(A a))").exception()
    assert (error.place.line, error.place.column) == (1, 6)
