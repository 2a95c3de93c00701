import itertools
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rigidcat
from rigidcat import pcfg, treebank
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg import Parser
from rigidcat.pcfg.lexicon.drawing import smoothed_drawer
from rigidcat.pcfg.models import estimated
from rigidcat.treebank import Dialect, parse_tree
from tests.pcfg.inference.oracle import approx
from tests.treebank.strategies import trees

EXAMPLE = list(treebank.read(rigidcat.example("treebank.mrg")))


def trained(*texts, **options):
    return pcfg.train(list(map(parse_tree, texts)), **options)


def test_known_words_and_classes_of_unknown_ones_sum_to_one():
    model = trained("(S (N a) (V b))", "(S (N c) (V b))")
    parser, terminals = Parser(model), model.grammar().terminals
    pairs = itertools.product(terminals, repeat=2)
    assert sum(map(parser.probability, pairs)) == approx(1)
    assert 0 < parser.probability("zz b") == parser.probability("<unknown:low> b")


@settings(max_examples=15)
@given(st.lists(trees(), min_size=1, max_size=3), st.booleans())
def test_parsing_sampling_and_export_agree(bank, marks):
    model = pcfg.Marking(marks=marks).fit(bank, Dialect(), None)
    grammar = model.grammar()
    assert list(grammar.totals().values()) == approx([1] * len(grammar.nonterminals))
    ours, plain = Parser(model), Parser(grammar)
    drawn = next(pcfg.sample_parses(model, max_words=30))
    for words in (drawn.tree.leaves(), ("Unheard-of", *bank[0].leaves()[1:])):
        assert ours.probability(words) == approx(plain.probability(words), abs=0)
    best = ours.parse(drawn.tree.leaves()).log_probability
    assert (
        drawn.log_probability - 1e-9
        <= best
        == approx(plain.parse(drawn.tree.leaves()).log_probability)
    )


def test_a_large_export_shares_words_and_keeps_the_probabilities(monkeypatch):
    model = pcfg.train(EXAMPLE, marks=True)
    written_out = model.grammar()
    monkeypatch.setattr(estimated, "MOST_WRITTEN_OUT", 0)
    shared, sentence = model.grammar(), "The badger chased a fox ."
    assert len(shared.rules) < len(written_out.rules)
    assert (
        0
        < Parser(shared).probability(sentence)
        == approx(Parser(model).probability(sentence), abs=0)
    )


@pytest.mark.parametrize("marks", [False, True])
def test_a_model_gives_plain_trees_for_raw_sentences(marks):
    model = pcfg.train(EXAMPLE, vertical=1 + marks, marks=marks)
    parser = Parser(rigidcat.from_json(rigidcat.to_json(model), pcfg.Model))
    assert str(parser.parse("The f(x) jumped oddly .")) == (
        "(ROOT (S (NP (DT The) (NN f-LRB-x-RRB-)) (VP (VBD jumped) (ADVP (RB oddly))) (. .)))"
    )
    tagged = parser.parse("Owls jumped mice !", ["NNS-SBJ", "VBP", "NNS", "."])
    assert [tag for _, tag in tagged.tree.pos()] == ["NNS", "VBP", "NNS", "."]
    pieces = parser.parse(". the owl .", [".", "DT", "NN", "."])
    assert (pieces.is_partial, pieces.tree.label) == (True, "PARTIAL")
    assert all("^<" not in str(tree) for tree in itertools.islice(pcfg.sample(model), 20))


@pytest.mark.parametrize("marks", [False, True])
def test_a_coarser_model_comes_before_a_new_tag_for_a_known_word(marks):
    parse = Parser(pcfg.train(EXAMPLE, marks=marks)).parse("She slept .")
    assert str(parse) == "(ROOT (S (NP (PRP She)) (VP (VBD slept)) (. .)))"


def test_a_known_word_takes_a_new_tag_if_others_have_had_both():
    texts = ["(S (N hunt) (V sleep))", "(S (N owls) (V hunt))", "(S (A old) (V sleep))"]
    prepared = trained(*texts).prepared()
    tags, _ = prepared.lexicon.tags("owls", False, None)
    assert [prepared.names[tag] for tag in tags] == ["N", "V"]


@pytest.mark.parametrize("learn", [pcfg.train, lambda trees: pcfg.normalize(pcfg.learn(trees))])
def test_gold_tags_may_hold_several_words(learn):
    bank = list(map(parse_tree, ["(S (N New York City) (V sleeps))", "(S (N Rome) (V York))"]))
    parser = Parser(learn(bank))
    for tree in bank:
        assert parser.parse(*zip(*tree.pos(), strict=True)).tree == tree
    assert parser.parse("New York City sleeps", "N V N V").tree != bank[0]


def test_untagged_words_do_not_become_symbols():
    model = trained(*(f"(S (NP the owl{n}) hunts{n} well{n} .)" for n in range(30)))
    assert len(model.symbol_counts.symbols) == 7
    assert str(Parser(model).parse("the bat flies low .")) == "(S (NP the bat) flies low .)"


def test_function_tags_count_only_if_they_are_kept():
    text = "(S (NP-SBJ (NP (N owls)) (NP-LOC (N here))) (VP (V hunt) (VP-1 (V well))))"
    plain = trained(re.sub(r"-\w+", "", text), marks=True)
    assert trained(text, marks=True).counts == plain.counts
    kept = rigidcat.from_json(rigidcat.to_json(trained(text, keep_functions=True)))
    assert str(Parser(kept).parse("owls here hunt well")) == text.replace("-1", "")


def test_models_merge_and_go_on_with_their_settings():
    whole, first, rest = (
        pcfg.train(part, marks=True) for part in (EXAMPLE, EXAMPLE[:5], EXAMPLE[5:])
    )
    assert first.trained_on(EXAMPLE[5:]).counts == whole.counts
    assert (
        first + pcfg.train(EXAMPLE[5:], marks=True, dialect=first.dialect)
    ).counts == whole.counts
    with pytest.raises(InvalidValueError, match="differ in their settings"):
        rest + pcfg.train(EXAMPLE)


def test_a_model_of_version_1_keeps_its_counts():
    text = (Path(__file__).parents[2] / "saved" / "v1.pcfg.Model.json").read_text()
    model = rigidcat.from_json(text)
    gold = list(treebank.read(rigidcat.example("gold.mrg")))[:2]
    assert model.counts == pcfg.train(gold).counts


def test_the_words_beside_others_in_a_model_of_version_1():
    tree = parse_tree("(S (N New York) (V sleeps))")
    model = pcfg.Model(pcfg.Settings(1, 1, False, []), pcfg.learn([tree]))
    assert model.counts == pcfg.learn([tree])
    assert Parser(model).parse("New York sleeps", "N N V").tree == tree


def test_the_untagged_words_of_version_1_are_weighed_as_todays():
    bank = [parse_tree(f"(S (NP the owl{n}) hunts{n} well .)") for n in range(5)]
    old = pcfg.Model(pcfg.Settings(1, 1, False, []), pcfg.learn(treebank.binarise(bank, 1)))
    assert old.grammar() == pcfg.train(bank).grammar()


def test_a_model_of_generated_trees_is_one_distribution():
    drawn = list(itertools.islice(pcfg.sample(pcfg.train(EXAMPLE)), 60))
    assert any("<unknown:" in str(tree) for tree in drawn)
    assert not pcfg.analyse(pcfg.train(drawn).grammar()).improper


def test_words_are_drawn_by_their_weights():
    prepared = pcfg.train(EXAMPLE, marks=True).prepared()
    lexicon, points = prepared.lexicon, [(n + 0.5) / 1000 for n in range(1000)]
    draw, table = smoothed_drawer(lexicon), lexicon.table().transposed()
    for tag in lexicon.masses().nonzero()[0][::8]:
        weights = {lexicon.terminals[at]: w for at, w in zip(*table.filled(tag), strict=True)}
        for (word, weight), times in Counter(draw(tag, point) for point in points).items():
            assert weight == approx(weights[word])
            assert times / 1000 == pytest.approx(weight / sum(weights.values()), abs=0.002)
