"""Sect. 3.3: parses, and the loops that generate them."""

import itertools

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat import twoletter
from rigidcat.twoletter.stages import bulk
from rigidcat.twoletter.stages.counts import quick_count
from rigidcat.twoletter.stages.families import fitting_lefts
from rigidcat.twoletter.stages.loop import possible_lefts
from rigidcat.twoletter.stages.parses import runs_of
from tests.twoletter import oracle


@pytest.mark.parametrize(
    ("sample", "form"),
    [(["aba", "ababa"], 1), (["b", "ab"], 1), (["abaab", "abaabab"], 2), (["abaab", "ababaab"], 3)],
)
def test_the_three_forms_of_loop_length_1(sample, form):
    assert {chain.form for chain in twoletter.learn(sample).chains} == {form}


def test_algorithm_3_only_gives_bounds():
    runs = runs_of("ababaaabbaaaa", "b", "a")
    assert (twoletter.slash_bound(runs, 3), twoletter.slash_bound(runs[::-1], 3)) == (1, 2)
    assert not twoletter.on_loop(runs, 1, 2)


@pytest.mark.parametrize(("k", "sigmas"), [(2, 6), (3, 5), (4, 4), (5, 4), (6, 3), (7, 3)])
def test_the_loop_tests_agree_with_trying_every_reduction(k, sigmas):
    for n in range(1, sigmas + 1):
        taus = n * (k - 1) + 1
        for cuts in itertools.combinations_with_replacement(range(taus + 1), n):
            runs = [high - low for low, high in itertools.pairwise((0, *cuts, taus))]
            parsed = bulk.parse_all(["b".join("a" * run for run in runs)], "b", "a")
            lefts = [left for left in range(k + 1) if oracle.derivable(runs, left, k - left)]
            assert [n for n in range(k + 1) if twoletter.on_loop(runs, n, k - n)] == lefts
            assert [n for n in range(k + 1) if bulk.all_on_loop(parsed, n, k - n)] == lefts
            assert set(lefts) <= set(possible_lefts(runs, k))


@pytest.mark.usefixtures("either_way")
@given(oracle.languages(k=7).filter(lambda each: each.k > 1), st.randoms(use_true_random=True))
def test_arrays_agree_with_one_string_at_a_time(language, random):
    sigma, tau, left, right = attrs.astuple(language)
    for _ in range(10):
        strings = [oracle.random_string(language, random.randint(1, 30), random) for _ in range(3)]
        for at in random.choices(range(3), k=random.randrange(4)):
            strings[at] = oracle.disturbed(strings[at], language, random)
        each = [runs_of(string, sigma, tau) for string in strings]
        parsed = bulk.parse_all(strings, sigma, tau)
        assert (parsed is not None) == all(each)
        if parsed:
            assert parsed.runs.tolist() == [run for runs in each for run in runs]
            expected = all(twoletter.on_loop(runs, left, right) for runs in each)
            assert bulk.all_on_loop(parsed, left, right) == expected


@pytest.mark.parametrize(("sigma", "tau"), oracle.word_pairs(3))
def test_any_text_is_parsed_just_if_it_is_made_of_the_words(sigma, tau):
    made = {
        sigma.join(tau * run for run in runs): list(runs)
        for length in range(1, 5)
        for runs in itertools.product(range(4), repeat=length)
        if len(runs) - 1 <= sum(runs) <= 7 // len(tau)
    }
    for text in ("".join(each) for n in range(1, 8) for each in itertools.product("ab", repeat=n)):
        runs, parses = runs_of(text, sigma, tau), bulk.parse_all([text], sigma, tau)
        for found in filter(None, [runs, parses and parses.runs.tolist()]):
            assert sigma.join(tau * run for run in found) == text
        if text in made:
            assert runs == made[text] == parses.runs.tolist()


@pytest.mark.parametrize("letters", ["ab", "é語", "a😀"])
def test_a_long_string_is_counted_as_a_short_one_is(letters):
    string = letters[0] * 70_000 + letters * 40_000
    assert quick_count(string, letters) == (110_000, 40_000)
    assert quick_count(string, letters[::-1]) == (40_000, 110_000)


@pytest.mark.usefixtures("either_way")
@settings(max_examples=30)
@given(
    st.sampled_from(oracle.word_pairs(3)),
    st.lists(st.sampled_from([0, 1, 255, 256, 511, 512, 513, 800]), min_size=1, max_size=4),
    st.floats(0, 1, exclude_max=True),
)
def test_long_runs_are_passed_over_exactly(words, runs, place):
    check_parse(*words, [*runs, 256], place)


@pytest.mark.usefixtures("either_way")
@settings(max_examples=20)
@given(
    st.sampled_from(oracle.word_pairs(3)),
    st.lists(st.integers(0, 2), max_size=3),
    st.sampled_from([513, 514, 1027, 1028, 2600]),
    st.floats(0, 1, exclude_max=True),
)
def test_periods_are_passed_over_exactly(words, period, length, place):
    runs = list(itertools.islice(itertools.cycle([*period, 4]), length))
    check_parse(*words, runs, place)
    runs[int(place * length)] += 1
    check_parse(*words, runs, place)


def check_parse(sigma, tau, runs, place):
    string = sigma.join(tau * run for run in runs)
    assert bulk.parse_all([string, string], sigma, tau).runs.tolist() == runs + runs
    at = int(place * len(string))
    assert bulk.parse_all([f"{string[:at]}c{string[at + 1 :]}"], sigma, tau) is None


@settings(max_examples=40)
@given(oracle.languages(k=2).filter(lambda each: each.k == 2), st.randoms(use_true_random=True))
def test_long_strings_fit_the_loops_of_length_2_that_their_parses_do(language, random):
    sigma, tau = language.sigma, language.tau
    string = oracle.random_string(language, 400, random)
    if random.random() < 0.3:
        string = oracle.disturbed(string, language, random)
    runs = runs_of(string, sigma, tau)
    lefts = tuple(left for left in range(3) if runs and twoletter.on_loop(runs, left, 2 - left))
    assert fitting_lefts(string, sigma, tau, 2) == lefts
    for left in range(3):
        loops = twoletter.Loops(sigma, tau, 2, [left])
        assert loops.hold_all([tau, string]) == (left in lefts) == bool(loops.observe(string))
