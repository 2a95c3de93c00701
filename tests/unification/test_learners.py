import io
import itertools
import pickle
from functools import reduce

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rigidcat
from rigidcat import categorial, pcfg, twoletter, unification
from rigidcat.categorial import Structure, parse_structure
from rigidcat.errors import InputError
from rigidcat.unification import greedy, kvalued, strings
from rigidcat.unification.unifier import Unifier
from tests.categorial.strategies import grammars
from tests.twoletter.oracle import languages
from tests.unification import oracle


def first(items, count):
    return list(itertools.islice(items, count))


def sentences(longest, words="abc"):
    return st.lists(st.sampled_from(words), min_size=1, max_size=longest).map(tuple)


def structures(longest=4, words="abcde"):
    return sentences(longest, words).flatmap(
        lambda s: st.builds(Structure, st.just(s), st.sampled_from(oracle.shapes(len(s))))
    )


def drawn(grammar, count, seed=0):
    return [each.structure for each in first(categorial.sample(grammar, seed, max_words=9), count)]


def assert_most_general_of(found, everything):
    everything = set(everything)
    assert all(any(oracle.generalises(one, other) for one in found) for other in everything)
    assert not any(
        oracle.generalises(one, other) for one, other in itertools.permutations(found, 2)
    )
    assert all(any(oracle.generalises(other, one) for other in everything) for one in found)


def test_the_textbook_example():
    sample = list(categorial.read_structures(rigidcat.example("structures.txt")))
    expected = r"a: x/y|fast: (x\t)\(x\t)|fish: y|man: y|swims: x\t"
    assert str(unification.learn(sample).conjecture()) == expected.replace("|", "\n")
    assert unification.general_form(sample).k == 2


@given(st.lists(structures(), max_size=4), st.randoms())
def test_rigid_learning_agrees_with_robinson_in_any_order(sample, random):
    hypothesis = unification.learn(sample)
    assert hypothesis == reduce(unification.observe, sample, unification.START)
    grammar = hypothesis.conjecture()
    assert_most_general_of(
        [grammar] * bool(grammar), oracle.from_structures(map(attrs.astuple, sample), 1)
    )
    assert unification.learn(random.sample(sample, len(sample))).conjecture() == grammar
    if failure := hypothesis.failure:
        blamed = list(failure.examples)
        assert failure.word in blamed[-1].words
        assert unification.learn(blamed).failure
        assert not any(
            unification.learn(blamed[:n] + blamed[n + 1 :]).failure for n in range(len(blamed))
        )


@pytest.mark.parametrize(
    ("sample", "word", "kind", "types"),
    [
        (["(> a b)", "(> c d)", "(< b a)"], "a", "clash", ("t/x", "x\\t")),
        (["(> a a)"], "a", "occurs", ("t/x", "x")),
    ],
)
def test_a_failure_names_the_word_the_types_and_the_examples(sample, word, kind, types):
    failure = unification.learn(map(parse_structure, sample)).failure
    assert (failure.word, failure.kind, tuple(map(str, failure.types))) == (word, kind, types)
    assert list(map(str, failure.examples)) == [each for each in sample if "a" in each]


def test_types_that_double_at_every_word():
    n = 3000
    sample = [Structure((f"w{i + 1}", f"w{i}", f"w{i}"), "..>.>") for i in range(n)]
    hypothesis = unification.learn(sample)
    grammar = hypothesis.conjecture()
    assert grammar.lexicon[f"w{n}"][0].size == 2**60
    assert len(str(grammar)) < 200 * n
    assert categorial.derive(categorial.parse_grammar(str(grammar)), sample[-1])
    assert unification.observe(hypothesis, parse_structure(f"(> w0 w{n})")).failure.kind == "occurs"


@given(grammars(k=1))
def test_rigid_learning_converges(target):
    learned = unification.learn(drawn(target, 150)).conjecture()
    assert all(categorial.derive(learned, each) for each in drawn(target, 30, seed=1))
    assert all(categorial.derive(target, each) for each in drawn(learned, 30))


@settings(max_examples=25)
@given(grammars(words="ab", k=2))
def test_k_valued_learning_converges(target):
    learned = kvalued.learn(drawn(target, 400), kvalued.Hypothesis(k=2)).conjecture()
    assert all(categorial.derive(learned, each) for each in drawn(target, 30, seed=1))
    assert all(categorial.derive(target, each) for each in drawn(learned, 30))


@given(st.lists(structures(3, "ab"), min_size=1, max_size=3), st.integers(1, 2))
def test_k_valued_learning_agrees_with_trying_every_merging(sample, k):
    hypothesis = kvalued.learn(sample, kvalued.Hypothesis(k))
    answer = hypothesis.search()
    assert_most_general_of(
        answer.grammars, oracle.from_structures(list(map(attrs.astuple, sample)), k)
    )
    assert all(g.k <= k and categorial.derive(g, each) for g in answer.grammars for each in sample)
    assert (hypothesis.least_k() <= k) == bool(answer.grammars)
    small = [
        Structure(w, s)
        for n in (1, 2, 3, 4)
        for w in itertools.product("ab", repeat=n)
        for s in oracle.shapes(n)
    ]
    for grammar in answer.grammars[:3]:
        if any(
            categorial.derive(answer.minimal, s) and not categorial.derive(grammar, s)
            for s in small
        ):
            meter = unification.budget.Meter(10**6, int)
            assert not unification.generality.structures_within(grammar, answer.minimal, meter)


@given(grammars(words="ab"), grammars(words="ab"))
def test_inclusion_of_structures_agrees_with_sampling(inner, outer):
    within = unification.generality.structures_within(
        inner, outer, unification.budget.Meter(10**6, int)
    )
    assert within == all(categorial.derive(outer, each) for each in drawn(inner, 200))


@given(
    st.sets(sentences(4), min_size=1, max_size=2) | st.sets(sentences(3), min_size=3, max_size=3)
)
def test_rigid_learning_from_strings_agrees_with_trying_every_bracketing(sample):
    found = strings.learn(sample).search().grammars
    assert_most_general_of(found, oracle.from_strings(sorted(sample), 1))
    assert all(categorial.recognises(grammar, words) for grammar in found for words in sample)


@settings(max_examples=40)
@given(st.sets(sentences(3, "ab"), min_size=1, max_size=3).filter(lambda s: sum(map(len, s)) < 6))
def test_k_valued_learning_from_strings_agrees_with_trying_everything(sample):
    found = strings.learn(sample, strings.Hypothesis(k=2)).search().grammars
    assert_most_general_of(found, oracle.from_strings(sorted(sample), 2))
    assert all(g.k <= 2 and categorial.recognises(g, words) for g in found for words in sample)


@given(
    languages(steps=2, k=3),
    st.sets(st.integers(0, 3), min_size=2),
    st.sets(st.text("ab", min_size=1, max_size=6), max_size=1),
)
def test_on_two_letters_the_search_agrees_with_the_paper(language, chosen, noise):
    sample = {first(language.strings(), 4)[at] for at in chosen} | noise
    assert set(strings.learn(map(tuple, sample)).search().grammars) == set(
        twoletter.learn(sample).grammars()
    )


def test_a_partial_answer_is_an_error():
    hypothesis, reports = strings.learn(["a b c d e f g h i j"]), []
    with pytest.raises(unification.BudgetError, match="budget of 120,000") as caught:
        hypothesis.search(budget=120_000, progress=reports.append)
    assert all(categorial.recognises(grammar, "abcdefghij") for grammar in caught.value.found)
    assert caught.value.found
    assert sum(reports) >= 100_000


@given(st.lists(structures(5, "abc"), max_size=6))
def test_greedy_derives_its_sample_and_learns_nothing_from_it_again(sample):
    hypothesis = greedy.learn(sample)
    assert all(categorial.derive(hypothesis.conjecture(), each) for each in sample)
    assert greedy.learn(sample, hypothesis) == hypothesis
    if rigid := unification.learn(sample).conjecture():
        assert hypothesis.conjecture() == rigid


def test_the_occurs_check_remembers_what_was_bound_before_a_mark():
    unifier = Unifier()
    variable = unifier.new()
    functor = unifier.new((variable, "/", variable))
    unifier = Unifier(unifier.store())
    fresh = unifier.new()
    unifier.unify(variable, fresh)
    unifier.mark()
    assert unifier.unify(fresh, functor)
    assert not unifier.is_finite([functor])


@pytest.mark.parametrize("learner", [unification, kvalued, strings, greedy])
@given(sample=st.lists(structures(4, "abc"), max_size=6), cut=st.integers(0, 6))
def test_every_learner_is_a_fold_that_saves_and_resumes(learner, sample, cut):
    sample = [each.words for each in sample] if learner is strings else sample
    whole, part = reduce(learner.observe, sample, learner.START), learner.learn(sample[:cut])
    for copy in (
        rigidcat.from_json(rigidcat.to_json(part), learner.Hypothesis),
        pickle.loads(pickle.dumps(part)),
    ):
        assert (copy, hash(copy)) == (part, hash(part))
        assert learner.learn(sample[cut:], copy) == whole
        assert rigidcat.to_json(learner.learn(sample[cut:], copy)) == rigidcat.to_json(whole)


def conllu(*rows):
    return "".join(
        "{}\t{}\t_\t_\t_\t_\t{}\t_\t_\t_\n".format(*row.split()) if row else "\n" for row in rows
    )


def test_conllu():
    text = "# one\n" + conllu(
        "1-2 owlsdo _", "1 owls 3", "2 do 3", "3 hunt 0", "3.1 x _", "4 mice 3", "5 . 3"
    )
    read = unification.read_conllu(io.StringIO(text + conllu("", "1 a 3", "2 b 0", "3 c 2")))
    assert list(map(str, read)) == ["(< owls (< do (> (> hunt mice) .)))"]
    assert read.nonprojective == (10,)


@pytest.mark.parametrize(
    "rows", [["1 a 0", "1 b 0"], ["1 a 2", "2 b 1"], ["1 a 0", "2 b 7"], ["1 a _"], ["x a 0"]]
)
def test_bad_conllu_is_located(rows):
    with pytest.raises(InputError, match=r"<text>:[12]"):
        unification.read_conllu(io.StringIO(conllu(*rows)))


def test_atis(shared):
    read = unification.read_conllu(shared / "corpora" / "ud-atis" / "en_atis-ud-train.conllu")
    assert (len(read.structures), len(read.nonprojective)) == (4194, 80)
    assert unification.learn(read).failure.examples == read.structures[:2]
    grammar = greedy.learn(read).conjecture()
    assert all(categorial.derive(grammar, each) for each in read)


@given(grammars(), sentences(5))
def test_the_context_free_grammar_has_the_same_derivations(lexicon, words):
    parses = pcfg.Parser(pcfg.from_categorial(lexicon)).kbest(words, 10_000)
    expected = set(categorial.derivations(lexicon, words))
    assert {pcfg.derivation_of(each.tree) for each in parses if each} == expected
    assert {each.tree for each in parses if each} == set(map(pcfg.tree_of, expected))


def test_a_lexicon_gets_its_weights_from_the_rule_counts():
    lexicon = categorial.Grammar({"old": "t/t", "owls": "t", "too": r"t\t"})
    for seen in categorial.derivations(lexicon, "old owls too"):
        counts = pcfg.learn([pcfg.tree_of(seen)])
        weighted = pcfg.from_categorial(lexicon, counts, smoothing=0)
        assert weighted == pcfg.normalize(counts)
