"""Saved forms of the unification learners' values."""

import attrs

from rigidcat import unification
from rigidcat.categorial import Grammar, Structure
from rigidcat.errors import InvalidValueError
from rigidcat.serial.categorial import Lexicon, flatten_lexicon, unflatten_lexicon
from rigidcat.serial.form import OPTIONAL, Form, Migration
from rigidcat.unification import Failure, Finding, Hypothesis, Proof, greedy, kvalued, strings


@attrs.frozen
class _Rigid:
    examples: tuple[Structure, ...]
    failure: Failure | None


def _unflatten_rigid(record: _Rigid) -> Hypothesis:
    hypothesis = unification.learn(record.examples)
    if hypothesis.failure:
        raise InvalidValueError("no rigid grammar fits the examples")
    if record.failure and not unification.learn(record.failure.examples).failure:
        raise InvalidValueError("the examples of the failure do not conflict")
    return attrs.evolve(hypothesis, failure=record.failure)


@attrs.frozen
class _StringsV1:
    k: int | None
    examples: frozenset[tuple[str, ...]]


def _upgrade_strings(old: _StringsV1) -> strings.Hypothesis:
    return strings.Hypothesis(old.k, old.examples)


@attrs.frozen
class _Finding:
    """A `Finding` that has the key `odd` only where it is needed."""

    k: int
    proof: Proof
    grammar: Grammar | None
    up_to: int | None
    missed: tuple[tuple[str, ...], ...]
    clash: tuple[tuple[str, ...], ...]
    refused: tuple[tuple[str, ...], ...]
    odd: tuple[tuple[str, ...], ...] = attrs.field(default=(), metadata=OPTIONAL)


KINDS = {
    "Answer": unification.Answer,
    "Dependencies": unification.Dependencies,
    "Failure": Failure,
    "Finding": Finding,
    "History": unification.History,
    "Hypothesis": Hypothesis,
    "Step": unification.Step,
    "greedy.Hypothesis": greedy.Hypothesis,
    "kvalued.Hypothesis": kvalued.Hypothesis,
    "strings.Hypothesis": strings.Hypothesis,
}
FORMS = (
    Form[Finding, _Finding](
        Finding,
        _Finding,
        lambda finding: _Finding(*attrs.astuple(finding, recurse=False)),
        lambda record: Finding(*attrs.astuple(record, recurse=False)),
    ),
    Form(Hypothesis, _Rigid, lambda h: _Rigid(tuple(h.examples), h.failure), _unflatten_rigid),
    Form[greedy.Hypothesis, Lexicon](
        greedy.Hypothesis,
        Lexicon,
        lambda hypothesis: flatten_lexicon(hypothesis.types),
        lambda record: greedy.hypothesis_of(unflatten_lexicon(record)),
    ),
)
MIGRATIONS = (Migration(strings.Hypothesis, _StringsV1, _upgrade_strings),)
