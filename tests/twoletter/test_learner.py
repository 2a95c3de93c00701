import itertools
import json
import pickle
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rigidcat
from rigidcat import categorial, twoletter
from rigidcat.errors import InvalidValueError
from rigidcat.twoletter import START, FiniteLanguage, Language, Stage, learn, observe
from tests.twoletter import oracle

LENGTH = 7
STRINGS = ["".join(s) for n in range(1, LENGTH + 1) for s in itertools.product("ab", repeat=n)]


def plain(each):
    if isinstance(each, categorial.Primitive):
        return each.name
    return plain(each.result), each.slash, plain(each.argument)


def assignment(grammar):
    return tuple(plain(grammar.lexicon[letter][0]) for letter in "ab")


@st.composite
def samples(draw, turns=6):
    language, random = draw(oracle.languages()), draw(st.randoms(use_true_random=True))
    strings = [
        oracle.random_string(language, random.randrange(turns), random)
        for _ in range(draw(st.integers(1, 12)))
    ]
    noise = draw(st.sampled_from([0, 0, 0.2]))
    return [
        oracle.disturbed(s, language, random) if random.random() < noise else s for s in strings
    ]


def test_reference_cases(shared):
    for line in (shared / "two-letter" / "cases.jsonl").read_text().splitlines():
        case = json.loads(line)
        hypothesis = learn(case["sample"])
        languages = list(hypothesis.languages())
        described = [[d.sigma, d.tau, d.left, d.right] for e in languages for d in e.descriptions()]
        assert sorted(described) == sorted(case["languages"]), case
        assert hypothesis.language_count() == len(languages)
        if not hypothesis.is_finite:
            assert set(hypothesis.minimal()) == {Language(*each) for each in case["minimal"]}
        assert hypothesis.grammar_count() == case["grammars"], case
        assert twoletter.explain(hypothesis)


def test_every_pair_of_short_strings_gets_exactly_the_grammars_of_brute_force():
    fitting = {}
    for types, strings in oracle.assignments(LENGTH).items():
        for pair in itertools.combinations(sorted(strings), 2):
            fitting.setdefault(pair, set()).add(types)
    for pair in itertools.combinations(sorted(STRINGS), 2):
        hypothesis = learn(pair)
        found = [assignment(grammar) for grammar in hypothesis.grammars()]
        assert set(found) == fitting.get(pair, set()), pair
        assert hypothesis.grammar_count() == len(found) == len(set(found))
        assert (hypothesis.failure is None) == bool(found)


@given(st.data())
def test_larger_samples_get_exactly_the_grammars_of_brute_force(data):
    table = oracle.assignments(LENGTH)
    target = data.draw(st.sampled_from(sorted(sorted(s) for s in table.values() if len(s) > 2)))
    sample = data.draw(st.sets(st.sampled_from(target), min_size=2))
    sample |= data.draw(st.sets(st.sampled_from(STRINGS), max_size=1))
    found = set(map(assignment, learn(data.draw(st.permutations(sorted(sample)))).grammars()))
    assert found == {types for types, strings in table.items() if sample <= strings}


@pytest.mark.parametrize("string", ["", *STRINGS[:62]])
def test_no_string_or_one_gets_every_language_once(string):
    hypothesis = learn([string] if string else [])
    small = {
        Language(sigma, tau, left, k - left)
        for sigma, tau in oracle.word_pairs(4 if string else 2)
        for k in range(1, 5 if string else 3)
        for left in range(k + 1)
    }
    listed = list(itertools.islice(hypothesis.languages(), 400))
    assert len(set(listed)) == len(listed)
    assert set(listed) & small == {each for each in small if not string or string in each}
    assert all(string in each for each in listed if string)
    grammars = list(itertools.islice(hypothesis.grammars(), 150))
    assert len(set(grammars)) == len(grammars)
    assert all(categorial.recognises(grammar, string) for grammar in grammars if string)
    assert hypothesis.grammar_count() == (None if len(grammars) == 150 else len(grammars))


def test_finite_languages():
    assert START.conjecture() == FiniteLanguage(())
    assert learn(["aba", "aba"]).conjecture() == FiniteLanguage(("aba",))
    assert learn(["aba"]).minimal() == ()
    both = learn(["b", "a", "b"])
    assert both.conjecture() == FiniteLanguage(("a", "b"))
    assert [str(grammar) for grammar in both.grammars()] == ["a: t\nb: t"]
    assert learn(["bbaaa"]).conjecture() == Language("b", "a", 0, 2)


def test_there_can_be_several_minimal_languages():
    assert learn(["aba", "abaababaaba"]).minimal() == (
        Language("ab", "aba", 1, 2),
        Language("ba", "aba", 2, 1),
    )
    assert [each.left for each in learn(["a", "aaaaabaaaaabaaaaa"]).languages()] == [3, 5]


@pytest.mark.parametrize(
    ("sample", "string", "stage"),
    [
        (["aa", "b"], "aa", Stage.LETTER_COUNTS),
        (["a", "b", "ab"], "ab", Stage.LETTER_COUNTS),
        (["aabaaba", "aaabaabaabaa"], "aaabaabaabaa", Stage.LETTER_COUNTS),
        (["aba", "aaabbbaaaaa"], "aaabbbaaaaa", Stage.WORDS),
        (["aabaaba", "aaabaabaaba", "aaabbaaaaba"], "aaabbaaaaba", Stage.PARSE),
        (["a", "ababaaabbaaaa"], "ababaaabbaaaa", Stage.LOOP),
    ],
)
def test_a_failure_names_its_string_and_stage(sample, string, stage):
    hypothesis = learn(sample)
    assert hypothesis.failure == twoletter.Failure(string, stage)
    assert hypothesis.conjecture() is None
    assert (hypothesis.grammar_count(), list(hypothesis.languages())) == (0, [])
    assert twoletter.explain(hypothesis).endswith(str(hypothesis.failure))


@pytest.mark.parametrize("before", [[], ["aba"], ["a", "ab"], ["aa"], ["aba", "ababa"] * 900])
def test_a_third_letter_and_the_empty_string_are_errors(before):
    with pytest.raises(twoletter.LetterError, match="'c', letter 3 of 'abcba'"):
        learn([*before, "abcba"])
    with pytest.raises(InvalidValueError, match="empty"):
        learn([*before, ""])


@given(samples(turns=6) | samples(turns=250), st.sampled_from(["ab", "ba", " \n", "é語", "😀\\"]))
def test_blocks_equal_the_plain_fold_for_any_letters(sample, letters):
    renamed = [string.translate(str.maketrans("ab", letters)) for string in sample]
    hypothesis = learn(iter(renamed))
    assert hypothesis == reduce(observe, renamed, START)
    assert hypothesis.grammar_count() == learn(sample).grammar_count()
    assert len(hypothesis.witnesses) <= 3


@given(samples(), st.randoms())
def test_the_conjecture_is_consistent_conservative_and_free_of_order(sample, random):
    hypothesis = START
    for seen, string in enumerate(sample, 1):
        before, hypothesis = hypothesis.conjecture(), observe(hypothesis, string)
        now = hypothesis.conjecture()
        assert now is None or all(each in now for each in sample[:seen])
        assert now == before or string not in before
        assert twoletter.explain(hypothesis)
    shuffled = learn(random.sample(sample, len(sample)))
    assert shuffled.conjecture() == hypothesis.conjecture()
    if not hypothesis.is_finite:
        languages = list(hypothesis.languages())
        assert list(shuffled.languages()) == languages
        assert set(hypothesis.minimal()) == {
            each for each in languages if not any(other < each for other in languages)
        }


@given(oracle.languages(k=4), st.randoms())
def test_the_learner_converges_on_any_enumeration(language, random):
    strings = list(itertools.islice(language.strings(), 30))
    random.shuffle(strings)
    assert learn(strings).conjecture() == language


@given(samples(), st.integers(0, 12))
def test_a_saved_hypothesis_goes_on_as_if_it_had_never_stopped(sample, cut):
    first = learn(sample[:cut])
    loaded = rigidcat.from_json(rigidcat.to_json(first), twoletter.Hypothesis)
    assert loaded == first == pickle.loads(pickle.dumps(first))
    assert hash(loaded) == hash(first)
    assert learn(sample[cut:], loaded) == learn(sample)


def test_long_chains_and_long_loops_stay_implicit():
    n = 10**6
    chain = learn(["a" * n + "b" + "a" * n, "a" * (n + 5) + "b" + "a" * n])
    assert chain.language_count() == n + 1
    assert chain.conjecture() == Language("a", "a" * n + "b" + "a" * n, 0, 1)
    assert learn(["a", "a" * n + "b" + "aa"]).conjecture() == Language("b", "a", n, 2)
