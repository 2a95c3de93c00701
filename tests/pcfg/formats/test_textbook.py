import io

import nltk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rigidcat
from rigidcat import interop, pcfg
from rigidcat.errors import InputError
from rigidcat.pcfg import Grammar, LexicalRule, NonLexicalRule, parse_grammar
from rigidcat.pcfg.formats.recognition import is_rules_file, is_textbook
from tests.fuzzing import fuzz

AWKWARD = ["PRP$", "''", "``", "#", "|", "->", "ε", "(a)", "%start", "$", "N'", "\\", "a", "1"]
NAMES = st.sampled_from(AWKWARD) | st.text(
    "'\"\\|<>-[]#$%:=→‘’“ \n\0\ufeffuUa0", min_size=1, max_size=5
)
RULES = st.builds(LexicalRule, NAMES, NAMES) | st.builds(
    NonLexicalRule, NAMES, st.lists(NAMES, max_size=3)
)


@settings(max_examples=200)
@given(NAMES, st.dictionaries(RULES, st.just(1.0) | st.floats(0, 1e300), max_size=4))
def test_what_is_printed_reads_back(start, weights):
    grammar = Grammar(start, weights)
    assert parse_grammar(str(grammar)) == grammar
    assert is_textbook(str(grammar))
    assert not is_rules_file(str(grammar), "grammar")
    assert rigidcat.from_json(rigidcat.to_json(grammar)) == grammar


@pytest.mark.parametrize(
    "text",
    [
        "S -> 'a' S [0.25] | [0.75]",
        "\ufeff# A comment\r\n\r\n\tS→'a' S[1/4]|ε # another\r\n",
        "S --> \"a\" S [.25]\n  | ''",
        "S ::= ‘a’ S [25e-2] |\n  ε",
        "S -> 'a' \\\n S [0.25]\nS ->",
        "S -> a S [0.25] | ε",
    ],
)
def test_the_ways_to_write_one_grammar(text):
    assert str(parse_grammar(text)) == "S -> ε [0.75]\nS -> 'a' S [0.25]"


def test_symbols_are_words_only_where_no_word_has_quotes():
    assert parse_grammar("S -> Name sleeps\nName -> John").terminals == {"John", "sleeps"}
    assert parse_grammar("S -> name 'sleeps'").undefined == {"name"}
    assert parse_grammar("S -> NP VP").undefined == {"NP", "VP"}


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (
            nltk.CFG,
            "% start S\nN/P -> 'a\\' | N/P'and'N/P | \"it's\" | '#'\nS -> N/P|S^<x> \\\n S|",
        ),
        (nltk.CFG, "S -> 'a' | 'a' | 'b''c' \\\n\nS -> 'd'"),
        (nltk.CFG, "E -> T|E'+'T|E'<='T|E'^'T\nT -> '('E')'|'1'"),
        (nltk.PCFG, "# One\nS -> [0.5] A-1 | 'a' S[.25]\nS -> [0.25]\nA-1 -> '|' [1]"),
    ],
)
def test_nltks_texts_mean_the_same(kind, text):
    assert parse_grammar(text) == interop.pcfg_from_nltk(kind.fromstring(text))


@pytest.mark.parametrize(
    ("line", "column", "problem"),
    [
        ("A B", 3, "expected ->"),
        ("'a' -> B", 1, "starts with a symbol"),
        ("A -> 'b", 6, "never closed"),
        ("A -> B [0.5", 8, "never closed"),
        ("A -> B [0,5]", 8, "expected a weight"),
        ("A -> B [-1]", 8, "expected a weight"),
        ("A -> B [1/0]", 8, "finite"),
        ("A -> B [0.5] C [0.5]", 16, r"\| or a new line"),
        ("A -> B C -> D", 10, r"\| or a new line"),
        ("A -> B [1] | C", 12, "needs a weight"),
        ("A -> B [0.5] | B [0.5]", 14, "twice"),
        ("%begin S", 1, "expected %start"),
    ],
)
def test_a_fault_is_located(line, column, problem):
    with pytest.raises(InputError, match=problem) as caught:
        pcfg.read_grammar(io.StringIO(f"S -> 'a'\n\n{line}"))
    assert (caught.value.place.line, caught.value.place.column) == (3, column)


def test_damaged_texts():
    def use(text):
        grammar = parse_grammar(text)
        assert parse_grammar(str(grammar)) == grammar

    fuzz(use, ["%start S # c\nS -> N' 'a' S [0.5] | \\\n \"b\" [1/4] |\nN' -> $'\\'' | \\# ε"])


@pytest.mark.parametrize(
    ("text", "textbook", "rules"),
    [
        ("# a: t\nS->'a'", True, False),
        ("S NP VP\nNP -> 'a'", True, False),
        (": -> ':'", True, False),
        ("Bit -> 0 | 1", True, False),
        ("# S -> A\n->: t\na->b: t", False, False),
        ("S -> A B 1\nA -> # '' 1e-05\nB -> C", True, True),
    ],
)
def test_a_format_is_told_by_the_text(text, textbook, rules):
    assert (is_textbook(text), is_rules_file(text, "grammar")) == (textbook, rules)


@pytest.mark.parametrize("weight", ["0.7", ".70", "(0.7)", "(1)", "(2/3)", "{1.0}", "<0.7>"])
@pytest.mark.parametrize("word", ["we", "'we'"])
def test_a_weight_in_another_notation_is_no_word(weight, word):
    with pytest.raises(InputError, match=r":2:8: a weight goes in square brackets"):
        parse_grammar(f"N -> {word}\nS -> N {weight} | N N")


@pytest.mark.parametrize("empty", ["ϵ", "λ", "epsilon"])
def test_another_sign_for_the_empty_side_is_no_word(empty):
    with pytest.raises(InputError, match=r":1:12: for an empty side write ε"):
        parse_grammar(f"S -> a S | {empty}")


@pytest.mark.parametrize(
    ("bare", "in_quotes"),
    [
        ("S -> N V\nN -> John | owls", "S -> N V\nN -> 'John' | 'owls'"),
        ("S -> If S then S | Go", "S -> 'If' S 'then' S | 'Go'"),
        ("S -> 0 S 1 | 0.5 | λ x S", "S -> '0' S '1' | '0.5' | 'λ' 'x' S"),
    ],
)
def test_a_capital_amid_symbols_is_a_word_only_if_others_are(bare, in_quotes):
    assert parse_grammar(bare) == parse_grammar(in_quotes)
