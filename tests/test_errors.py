"""Every error keeps its facts on the way from a worker."""

import importlib
import io
import pickle
import pkgutil

import attrs
import pytest
from tblib.pickling_support import pickle_exception

import rigidcat
from rigidcat.errors import RigidcatError


def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


def kinds_of_error():
    for module in pkgutil.walk_packages(rigidcat.__path__, "rigidcat."):
        importlib.import_module(module.name)
    return sorted(set(descendants(RigidcatError)), key=lambda kind: kind.__name__)


@pytest.mark.parametrize("kind", kinds_of_error(), ids=lambda kind: kind.__name__)
@pytest.mark.parametrize("way", ["plainly", "as Dask does"])
def test_an_error_is_pickled_whole(kind, way):
    facts = {field.name: f"its {field.name}" for field in attrs.fields(kind)}
    error = kind(**facts)
    error.add_note("a note")

    pickled = io.BytesIO()
    pickler = pickle.Pickler(pickled)
    pickler.dispatch_table = {} if way == "plainly" else {kind: pickle_exception}
    pickler.dump(error)
    copy = pickle.loads(pickled.getvalue())

    assert (type(copy), attrs.asdict(copy), copy.__notes__) == (kind, facts, ["a note"])
