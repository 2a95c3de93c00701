"""Training as a fold over rounds."""

import json
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, rule

import rigidcat
from rigidcat import pcfg, treebank
from rigidcat.errors import InvalidValueError, JsonError
from rigidcat.pcfg.models.latent import training
from tests.pcfg.models.latent.oracle import owls_and_them

TREES = owls_and_them(60)


@cache
def trained(rounds, seed=0):
    return pcfg.train(TREES, pcfg.Latent(rounds, grammars=2, seed=seed))


def test_it_learns_what_no_label_shows():
    parser = pcfg.Parser(trained(4))
    for bad in ["them sees the owl", "the them sees owl"]:
        assert parser.probability("the owl sees them") > 20 * parser.probability(bad)


def test_the_model_depends_on_the_seed_and_not_on_the_workers():
    assert trained(1, seed=1).grammars != trained(1).grammars
    assert len(set(trained(1).grammars)) == 2
    for pool in (ThreadPoolExecutor(3), ProcessPoolExecutor(2)):
        with pool:
            assert pcfg.train(TREES, pcfg.Latent(2, grammars=2), executor=pool) == trained(2)


class Rounds(RuleBasedStateMachine):
    """However training is broken off, saved and branched, a round's model is the same."""

    models = Bundle("models")

    @initialize(target=models)
    def start(self):
        return trained(1)

    @rule(target=models, model=models, more=st.integers(0, 2))
    def go_on(self, model, more):
        rounds = min(model.rounds + more, 4)
        resumed = pcfg.train(TREES, pcfg.Latent(rounds, grammars=2, resume=model))
        assert resumed == trained(rounds)
        return resumed

    @rule(target=models, model=models)
    def save_and_load(self, model):
        loaded = rigidcat.from_json(rigidcat.to_json(model), pcfg.LatentModel)
        assert (loaded, hash(loaded)) == (model, hash(model))
        return loaded


TestRounds = Rounds.TestCase
TestRounds.settings = settings(max_examples=2, stateful_step_count=5)


def test_training_stops_when_the_development_score_does_not_rise(monkeypatch):
    scores, seen, steps = iter([70.0, 80.0, 79.0]), [], []
    monkeypatch.setattr(training, "_f1", lambda *_: next(scores))
    method = pcfg.Latent(
        grammars=2, development=TREES[:2], watch=seen.append, progress=steps.append
    )
    assert pcfg.train(TREES, method) == trained(2)
    assert [each.is_kept for each in seen] == [True, True, False]
    assert sum(steps) == 6
    for value in (method, seen[0]):
        assert rigidcat.from_json(rigidcat.to_json(value)) == value


@pytest.mark.parametrize(
    ("trees", "options", "message"),
    [
        (TREES[1:], {}, "other trees"),
        ([treebank.parse_tree("( (S (N owls)) (ID 7))")], {}, "another dialect"),
        (TREES, {"seed": 1}, "seed=0"),
        (TREES, {"rounds": 1}, "2 rounds already"),
        (TREES, {"grammars": 0}, "1 to 64"),
        (TREES, {"development": []}, "no development tree"),
    ],
)
def test_what_does_not_fit_is_refused(trees, options, message):
    with pytest.raises(InvalidValueError, match=message):
        pcfg.train(trees, pcfg.Latent(**{"grammars": 2, "resume": trained(2)} | options))


@pytest.mark.parametrize("field", ["sizes", "keys", "codes"])
def test_a_damaged_grammar_never_reaches_the_kernels(field):
    model = trained(1)
    data = getattr(model.guide, field)
    for damaged in (data[:-1], data + data[-4:], b""):
        with pytest.raises(InvalidValueError, match="do not fit"):
            attrs.evolve(model, guide=attrs.evolve(model.guide, **{field: damaged}))
    document = json.loads(rigidcat.to_json(model))
    text = document["value"]["guide"][field]
    for damaged in (text[:-8], "é", text[4:], ""):
        document["value"]["guide"][field] = damaged
        with pytest.raises(JsonError, match="damaged"):
            rigidcat.from_json(json.dumps(document))
