"""A file that is not what it should be is refused, with the place at fault."""

import json

import attrs
import numpy as np
import pytest

import rigidcat
from rigidcat import categorial, treebank, twoletter
from rigidcat.errors import InputError, JsonError
from rigidcat.serial.converter import converter
from rigidcat.serial.form import Migration


def test_a_migration_reads_old_files_only_and_reaches_nested_values(monkeypatch):
    @attrs.frozen
    class OldFailure:
        text: str

    failed = twoletter.learn(["ab", "ba"])
    migration = Migration(twoletter.Failure, OldFailure, lambda old: failed.failure)
    monkeypatch.setattr("rigidcat.serial.twoletter.MIGRATIONS", [migration], raising=False)
    monkeypatch.setattr("rigidcat.serial.document.converter", converter.__wrapped__)
    document = json.loads(rigidcat.to_json(failed))
    document["value"]["failure"] = {"text": "ba"}
    assert rigidcat.from_json(json.dumps(document | {"rigidcat": 1})) == failed
    with pytest.raises(JsonError, match=r"\$\.value\.failure: the key"):
        rigidcat.from_json(json.dumps(document))


LANGUAGE = {"sigma": "a", "tau": "aba", "left": 0, "right": 2}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rigidcat": 3}, r"\$\.rigidcat: .*newer rigidcat"),
        ({"rigidcat": "1"}, "not saved by rigidcat"),
        ({"kind": "os.system"}, r"\$\.kind: unknown kind"),
        ({"kind": "pcfg.Model"}, "this is a pcfg.Model, not a twoletter.Language"),
        ({"extra": 1}, "just the keys"),
        ({"value": LANGUAGE | {"left": 1.9}}, r"\$\.value\.left: expected a whole number"),
        ({"value": LANGUAGE | {"left": True}}, r"\$\.value\.left: expected a whole number"),
        ({"value": LANGUAGE | {"tau": None}}, r"\$\.value\.tau: expected a string, found null"),
        ({"value": LANGUAGE | {"k": 2}}, "unknown key 'k'"),
        ({"value": {"sigma": "a"}}, "'tau' is missing"),
        ({"value": LANGUAGE | {"sigma": "aa"}}, r"\$\.value: no two-letter rigid grammar"),
    ],
)
def test_a_fault_says_where_it_is(changes, message):
    document = {"rigidcat": 1, "kind": "twoletter.Language", "value": LANGUAGE} | changes
    with pytest.raises(JsonError, match=message):
        rigidcat.from_json(json.dumps(document), twoletter.Language)


def test_text_that_is_not_json():
    with pytest.raises(InputError, match="2:2: this is not JSON"):
        rigidcat.from_json('{"rigidcat":\n oops')
    with pytest.raises(JsonError, match="too deep"):
        rigidcat.from_json("[" * 1_000_000)


def test_a_type_that_explodes_as_a_tree_stays_small():
    types = {"primitives": ["t"], "functors": [[n, "/", n] for n in range(3000)]}
    text = json.dumps({"rigidcat": 1, "kind": "categorial.Functor", "value": types})
    whole = rigidcat.from_json(text, categorial.Functor)
    assert len(str(whole)) < 100_000
    assert categorial.parse_type(str(whole)) == whole


def test_numbers_and_flags_are_written_as_their_fields_are_declared():
    for loose, plain in [
        (treebank.DependencyTree(["a"], np.array([0])), treebank.DependencyTree(["a"], [0])),
        (treebank.Brackets(*np.array([1, 1, 1])), treebank.Brackets(1, 1, 1)),
        (treebank.Dialect(traces=0), treebank.Dialect(traces=False)),
    ]:
        assert rigidcat.to_json(loose) == rigidcat.to_json(plain)


def test_a_count_that_would_not_load_is_not_saved():
    with pytest.raises(TypeError, match="integer"):
        rigidcat.to_json(treebank.Brackets(1.5, 2, 2))
