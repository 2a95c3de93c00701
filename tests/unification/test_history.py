import pytest

import rigidcat
from rigidcat import twoletter, unification
from rigidcat.errors import LimitError
from rigidcat.unification import conjectures, greedy, kvalued, strings

STRUCTURES = ["(< owls hunt)", "(< owls hunt)", "(< mice hunt)", "(> hunt mice)"]


@pytest.mark.parametrize(
    ("learner", "sample", "changes"),
    [
        (twoletter, ["aba", "aabaaba", "aaabaabaaba", "bb"], (1, 2, 4)),
        (unification, STRUCTURES, (1, 3, 4)),
        (kvalued, STRUCTURES, (1, 3, 4)),
        (greedy, STRUCTURES, (1, 3, 4)),
        (strings, ["a b", "a a b", "a a a b", "b", "b a"], (1, 2, 4, 5)),
    ],
)
def test_each_step_has_the_conjecture_of_the_sample_so_far(learner, sample, changes):
    history = unification.history(iter(sample), learner.START)
    expected = [learner.learn(sample[: n + 1]).conjecture() for n in range(len(sample))]
    assert [step.conjecture for step in history.steps] == expected
    assert history.changes == changes
    assert [row[1] for row in history.table().rows] == sample
    assert rigidcat.from_json(rigidcat.to_json(history)) == history
    assert history.caption in rigidcat.draw.svg(history)


def test_a_change_of_mind_names_a_sentence():
    steps = unification.history(["a b", "a a b", "b"], strings.START).steps
    assert [step.difference for step in steps] == ["+ a b", "+ a a b", "+ b"]


def test_it_says_what_to_pass():
    with pytest.raises(TypeError, match="START"):
        unification.history(["aba"], twoletter)


def test_a_history_that_would_be_too_large_is_refused_before_most_of_the_work(monkeypatch):
    monkeypatch.setattr(conjectures, "MAX_SIZE", 1000)
    sample, done = [f"(< noun{number} hunt)" for number in range(100)], []
    with pytest.raises(LimitError, match="history"):
        unification.history(sample, unification.START, progress=done.append)
    assert len(done) == 9
    assert unification.history([*STRUCTURES, *sample], unification.START).changes == (1, 3, 4)
