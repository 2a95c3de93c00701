import itertools

from hypothesis import given, settings

from rigidcat import pcfg
from tests.pcfg.inference.oracle import approx, grammars, slow_chart, typed

SHORT = [words for size in range(4) for words in itertools.product("ab", repeat=size)]


@settings(max_examples=15)
@given(grammars(longest=2, heaviest=0.07))
def test_both_orders_against_trying_every_string(grammar):
    charts = {words: slow_chart(grammar, list(words), sum)[0, len(words)] for words in SHORT}
    weights = {words: cell["S"] for words, cell in charts.items() if "S" in cell}
    shortest = itertools.takewhile(lambda words: len(words) < 4, pcfg.shortest_sentences(grammar))
    assert list(shortest) == list(weights)
    likeliest = list(pcfg.likeliest_sentences(grammar, max_words=3))
    assert sorted(likeliest) == sorted(weights)
    assert [weights[words] for words in likeliest] == approx(sorted(weights.values())[::-1])


def test_many_words_that_are_alike_do_not_multiply_the_search():
    words = " | ".join(f"'w{n}' [{100 - n}]" for n in range(50))
    listed = pcfg.likeliest_sentences(pcfg.normalize(typed(f"S -> {'W ' * 12}; W -> {words}")))
    first = list(itertools.islice(listed, 14))
    assert [sentence.count("w1") for sentence in first] == [0, *[1] * 12, 2]
    assert len(set(first)) == 14


def test_the_shortest_need_no_finite_weights():
    listed = pcfg.shortest_sentences(typed("S -> S [5] | S S [5] | 'a' [1] | [1]"))
    assert list(itertools.islice(listed, 3)) == [(), ("a",), ("a", "a")]


def test_the_shortest_may_be_too_light_for_a_float():
    doubling = "; ".join(f"A{n} -> A{n + 1} A{n + 1}" for n in range(12))
    assert next(pcfg.shortest_sentences(typed(f"S -> A0; {doubling}; A12 -> 'a' |"))) == ()
