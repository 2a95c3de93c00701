import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import rigidcat
from rigidcat import categorial, unification
from rigidcat.categorial import Grammar
from rigidcat.unification import Proof, strings
from rigidcat.unification.search import race
from rigidcat.unification.search.budget import Meter
from rigidcat.unification.search.counting import WordCounts
from tests.unification import oracle, targets
from tests.unification.strategies import first, sentences

ENGLISH = targets.TUNED["SVO"].grammar(20)
SAMPLE = targets.distinct(targets.sentences(ENGLISH, 0), 100)


def assert_fits(finding, sample, k=1):
    assert finding.fits
    assert finding.grammar.k <= k
    assert all(each in finding.grammar for each in sample)


@pytest.mark.parametrize(
    ("name", "words", "count", "k"), [("SVO", 50, 200, 1), ("SOV", 16, 100, 2)]
)
def test_a_toy_language_is_learned_from_its_sentences(name, words, count, k):
    target = targets.TUNED[name].grammar(words, k)
    sample = targets.distinct(targets.sentences(target, 0), count)
    finding = strings.learn(sample, k=k).best(budget=400_000)
    assert_fits(finding, sample, k)
    unseen, shuffled = targets.accuracy(finding.grammar, target, sample, count=100)
    assert (finding.proof, unseen >= 0.9, shuffled <= 0.1) == (Proof.FITS, True, True)


def test_the_answer_does_not_depend_on_the_order_or_the_hash_seed():
    script = (
        "from tests.unification.test_best import *\n"
        "print(strings.learn(SAMPLE[::-1]).best(budget=100_000).grammar)"
    )
    root, env = Path(__file__).parents[2], os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=root, env=env, text=True)
    assert printed == f"{strings.learn(SAMPLE).best(budget=100_000).grammar}\n"


def test_the_local_search_is_steered_too():
    known = {w: ENGLISH.lexicon[w] for w in ENGLISH.lexicon if w.endswith(("name0", "noun0"))}
    free = strings.learn(SAMPLE[:40], known=known, goal="s").best(budget=200_000).grammar
    too_many = categorial.strings(free, categorial.Primitive("s"))
    refused = first((each for each in too_many if each not in ENGLISH), 2)
    hypothesis = strings.learn(SAMPLE[:40], known=known, refused=refused, goal="s")
    grammar = hypothesis.conjecture(budget=200_000)
    assert all(grammar.lexicon[word] == types for word, types in known.items())
    assert all(categorial.recognises(grammar, each, hypothesis.goal) for each in SAMPLE[:40])
    assert refused
    assert not any(categorial.recognises(grammar, each, hypothesis.goal) for each in refused)


@settings(max_examples=30)
@given(st.sets(sentences(4), min_size=2, max_size=5), st.sets(sentences(2), max_size=1))
def test_a_clash_is_one_and_needs_each_of_its_sentences(sample, refused):
    finding = strings.learn(sample, refused=refused).best()
    assume(not finding.fits)
    clash = set(finding.clash)
    assert clash <= sample
    assert not strings.learn(clash, refused=finding.refused).search().grammars
    assert all(
        strings.learn(clash - {each}, refused=finding.refused).conjecture() for each in clash
    )


@settings(max_examples=30)
@given(st.sets(sentences(3), min_size=2, max_size=5))
def test_counts_blame_only_what_nothing_fits(sample):
    blamed = WordCounts(sorted(sample), Meter(10**6)).contradiction
    assume(blamed)
    assert not any(oracle.from_strings(blamed, 1))


@pytest.mark.parametrize(
    "slip", [lambda s: s + s, lambda s: s[1:] + s[:1]], ids=["twice", "turned"]
)
def test_one_bad_sentence_in_a_hundred_is_named(slip):
    bad = slip(next(each for each in SAMPLE if len(each) == 3 and "det" in each[0]))
    finding = strings.learn([*SAMPLE, bad]).best(budget=1_000_000)
    assert finding.proof is Proof.NOTHING_FITS
    assert bad in finding.clash
    assert len(finding.clash) <= 8


def test_a_spent_budget_gives_the_nearest_grammar():
    bad = max(SAMPLE, key=len)[::-1]
    hypothesis = strings.learn([*SAMPLE, bad])
    finding = hypothesis.best(budget=90_000)
    assert (finding.proof, bad in finding.missed) == (Proof.UNDECIDED, True)
    assert set(finding.missed) == {each for each in [*SAMPLE, bad] if each not in finding.grammar}
    assert len(finding.missed) <= 5
    assert rigidcat.from_json(rigidcat.to_json(finding)) == finding
    with pytest.raises(unification.BudgetError):
        hypothesis.conjecture(budget=90_000)


def test_the_least_k_and_an_empty_sample():
    assert_fits(strings.learn(["a", "a a"], k=None).best(), ["a", "a a"], k=2)
    assert strings.START.conjecture() == Grammar({})


def test_a_sample_without_short_sentences():
    target = targets.TUNED["SVO"].grammar(30)
    sample = targets.distinct((s for s in targets.sentences(target, 0) if len(s) >= 5), 120)
    assert_fits(strings.learn(sample).best(budget=1_000_000), sample)


def test_a_known_word_of_two_types_has_no_one_count():
    # The complete search is too slow for this sample, and the local one passes over its last line.
    short = SAMPLE[0]
    sample = [*SAMPLE, ("yes",), ("yes", *short), (*["yes"] * 40, "well", *short)]
    finding = strings.learn(sample, known={"yes": ["t", "t/t"]}).best(budget=200_000)
    assert finding.proof is not Proof.NOTHING_FITS


def test_known_types_bring_their_goal_and_have_no_features():
    known = Grammar({"owls": "NP"}, goal="S")
    assert strings.learn(["owls hunt"], known=known).conjecture() == Grammar(
        {"owls": "NP", "hunt": r"NP\S"}, goal="S"
    )
    with pytest.raises(categorial.FeatureError):
        strings.learn(["owls hunt"], known={"owls": "NP[pl]", "hunt": r"NP\t"})


def test_a_complete_search_that_finds_nothing_is_not_waited_for(monkeypatch):
    run = race._Prover.run

    def run_with_false_promise(prover, steps):
        yield from run(prover, steps)
        prover.found.clear()
        prover.steps_to_go = 1

    monkeypatch.setattr(race._Prover, "run", run_with_false_promise)
    steps = []
    assert strings.learn(SAMPLE).best(progress=steps.append).fits
    assert sum(steps) < 1_000_000


def test_a_clash_that_no_k_mends_ends_the_search_for_the_least():
    finding = strings.learn(["a b", "c " * 30], k=None, refused=["a b"]).best()
    assert (finding.proof, finding.k, finding.clash) == (Proof.NOTHING_FITS, 1, (("a", "b"),))


def test_a_slip_that_odd_types_can_take_is_fitted_and_named():
    target = targets.TUNED["SOV"].grammar(20)
    sample = targets.distinct(targets.sentences(target, 0), 100)
    slip = ("4name0", "10det0", "6noun2", "16iv1", "17and0", "9say0", "3name2", "4name0", "12tv1")
    finding = strings.learn([*sample, slip]).best(budget=1_000_000)
    assert_fits(finding, [*sample, slip])
    assert finding.odd == (slip,)
    assert rigidcat.from_json(rigidcat.to_json(finding)) == finding
