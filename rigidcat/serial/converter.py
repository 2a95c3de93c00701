"""The one cattrs converter. It coerces nothing, and gives equal values equal JSON."""

import operator
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import cattrs

from rigidcat.errors import RigidcatError, quoted
from rigidcat.serial import hooks
from rigidcat.serial.kinds import migration_of


@cache
def converter(version: int) -> cattrs.Converter:
    """The converter that reads a format version. That of the newest also writes."""
    made = cattrs.Converter()
    for scalar in (str, int, bool):
        made.register_structure_hook(scalar, hooks.expect)
    made.register_structure_hook(float, hooks.read_float)
    # A value may hold one of NumPy's numbers, or 1 for True. It is written as its field's type.
    made.register_unstructure_hook(int, operator.index)
    made.register_unstructure_hook(bool, bool)
    made.register_unstructure_hook(float, float)
    # Of the factories that accept a type, cattrs uses the one that was registered last.
    _register(made, hooks.is_record, hooks.for_record)
    _register(made, hooks.is_choice, hooks.for_choice)
    _register(made, hooks.is_union, hooks.for_union)
    _register(made, hooks.is_collection, hooks.for_collection)
    _register(made, hooks.is_row, hooks.for_row)
    _register(made, hooks.is_map, hooks.for_map)
    _register(made, hooks.has_form, hooks.for_form)
    _register_migrations(made, version)
    return made


def _register(
    made: cattrs.Converter,
    accepts: Callable[[Any], bool],
    factory: Callable[[cattrs.Converter, Any], hooks.Hooks],
) -> None:
    made.register_structure_hook_factory(accepts, lambda declared: factory(made, declared).read)
    made.register_unstructure_hook_factory(accepts, lambda declared: factory(made, declared).write)


def _register_migrations(made: cattrs.Converter, version: int) -> None:
    def has_changed(declared: object) -> bool:
        return migration_of(declared, version) is not None

    def read_old(data: object, declared: object) -> object:
        migration: Any = migration_of(declared, version)
        return migration.upgrade(made.structure(data, migration.record))

    made.register_structure_hook_func(has_changed, read_old)


def faults(error: BaseException, path: str) -> Iterator[tuple[str, str]]:
    """Each (path, problem) in an error of the converter, which arose at `path`."""
    if isinstance(error, cattrs.ClassValidationError | cattrs.IterableValidationError):
        located, others = error.group_exceptions()
        for inner, note in located:
            if isinstance(note, cattrs.AttributeValidationNote):
                yield from faults(inner, f"{path}.{note.name}")
            else:
                yield from faults(inner, f"{path}[{note.index}]")
        for inner in others:
            yield from faults(inner, path)
    elif isinstance(error, cattrs.ForbiddenExtraKeysError):
        yield path, f"unknown key {quoted(min(error.extra_fields))}"
    elif isinstance(error, RigidcatError):
        yield path, str(error)
    else:
        raise error  # A bug of ours, which must not pass for a fault in the file.
