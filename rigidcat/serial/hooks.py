"""How each sort of type is written as JSON data, and strictly read back.

For each sort, `is_…` recognises a declared type, and `for_…` makes its pair of hooks.
"""

import json
import math
import operator
import types
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn
from pyrsistent import PMap, PSet, PVector, pmap, pset, pvector

from rigidcat.errors import InvalidValueError, quoted
from rigidcat.serial.form import OPTIONAL
from rigidcat.serial.kinds import form_of, kind_of

_JSON_NAMES: dict[object, str] = {
    str: "a string",
    int: "a whole number",
    float: "a decimal number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
    types.NoneType: "null",
}
_SETS: dict[object, Callable[[Any], object]] = {frozenset: frozenset, PSet: pset}
_COLLECTIONS = _SETS | {tuple: tuple, PVector: pvector}


class Hooks(NamedTuple):
    """What cattrs calls: `read(data, declared type)` and `write(value)`."""

    read: Callable[[Any, Any], Any]
    write: Callable[[Any], Any]


def expect(data: Any, wanted: Any) -> Any:
    """Some JSON data, which must be of exactly the class `wanted`."""
    if type(data) is not wanted:
        raise InvalidValueError(f"expected {_JSON_NAMES[wanted]}, found {_JSON_NAMES[type(data)]}")
    if wanted is str and not _is_unicode(data):
        raise InvalidValueError("the string holds half of a surrogate pair")
    return data


def _is_unicode(text: str) -> bool:
    return text.isascii() or text.encode(errors="replace").decode() == text


def read_float(data: Any, _: Any) -> float:
    """A finite number. Other programs write `1.0` as `1`."""
    if type(data) is int and abs(data) <= 2**53:
        return float(data)
    if not math.isfinite(expect(data, float)):
        raise InvalidValueError("expected a finite number")
    return float(data)


def is_record(declared: Any) -> bool:
    return isinstance(declared, type) and attrs.has(declared)


def for_record(made: cattrs.Converter, declared: Any) -> Hooks:
    """An attrs class is an object with just its fields. Only `OPTIONAL` ones may be missing."""
    attrs.resolve_types(declared)
    fields = [field for field in attrs.fields(declared) if field.init]
    required = [field.name for field in fields if field.metadata != OPTIONAL]
    omitted: dict[str, Any] = {
        field.name: cattrs.override(omit_if_default=True)
        for field in fields
        if field.metadata == OPTIONAL
    }
    read_fields = make_dict_structure_fn(declared, made, _cattrs_forbid_extra_keys=True)

    def read(data: Any, _: Any) -> Any:
        expect(data, dict)
        for name in required:
            if name not in data:
                raise InvalidValueError(f"the key {quoted(name)} is missing")
        return read_fields(data, declared)

    return Hooks(read, make_dict_unstructure_fn(declared, made, **omitted))


def is_choice(declared: Any) -> bool:
    is_enum = isinstance(declared, type) and issubclass(declared, Enum)
    return is_enum or get_origin(declared) is Literal


def for_choice(_: cattrs.Converter, declared: Any) -> Hooks:
    """A member of an `Enum` or a `Literal` is its value."""

    def write(choice: Any) -> Any:
        return choice.value if isinstance(choice, Enum) else choice

    # By their JSON, since Python holds 1, 1.0 and True to be equal.
    choices = {json.dumps(write(choice)): choice for choice in get_args(declared) or declared}

    def read(data: Any, _: Any) -> Any:
        text = json.dumps(data)
        if text not in choices:
            raise InvalidValueError(f"expected one of {', '.join(choices)}")
        return choices[text]

    return Hooks(read, write)


def is_union(declared: Any) -> bool:
    return get_origin(declared) in (Union, types.UnionType)


def for_union(made: cattrs.Converter, declared: Any) -> Hooks:
    """`None` is null. Where other members must be told apart, a value is `{kind: value}`."""
    members = [member for member in get_args(declared) if member is not types.NoneType]
    present = _for_type(made, members[0]) if len(members) == 1 else _tagged(made, members)
    if types.NoneType not in get_args(declared):
        return present
    return Hooks(
        read=lambda data, _: None if data is None else present.read(data, declared),
        write=lambda value: None if value is None else present.write(value),
    )


def _for_type(made: cattrs.Converter, declared: Any) -> Hooks:
    """The hooks of a type, looked up at each use, so that it may hold itself."""
    return Hooks(
        read=lambda data, _: made.structure(data, declared),
        write=lambda value: made.unstructure(value, declared),
    )


def _tagged(made: cattrs.Converter, members: list[Any]) -> Hooks:
    tags = {(kind_of(member) or member.__name__).rpartition(".")[2]: member for member in members}

    def read(data: Any, declared: Any) -> Any:
        tag = next(iter(expect(data, dict)), None)
        if len(data) != 1 or tag not in tags:
            raise InvalidValueError(f"expected just one of the keys {', '.join(tags)}")
        try:
            return made.structure(data[tag], tags[tag])
        except Exception as error:
            error.add_note(cattrs.AttributeValidationNote(tag, tag, tags[tag]))
            raise cattrs.ClassValidationError(tag, [error], declared) from None

    def write(value: Any) -> Any:
        for tag, member in tags.items():
            if isinstance(value, get_origin(member) or member):
                return {tag: made.unstructure(value, member)}
        raise InvalidValueError(f"expected a {' or '.join(tags)}, found a {type(value).__name__}")

    return Hooks(read, write)


def is_collection(declared: Any) -> bool:
    return get_origin(declared) in _COLLECTIONS


def for_collection(made: cattrs.Converter, declared: Any) -> Hooks:
    """A sequence is a list. So is a set, which is sorted, since its order follows the hash seed."""
    origin, member = get_origin(declared), get_args(declared)[0]
    read_item, write_item = made.get_structure_hook(member), made.get_unstructure_hook(member)
    collect = _COLLECTIONS[origin]

    def read(data: Any, _: Any) -> Any:
        if _are_plain(expect(data, list), member):
            return collect(data)
        return collect(_located((read_item(item, member) for item in data), declared))

    def write(value: Any) -> list[Any]:
        items = list(value) if member is str else list(map(write_item, value))
        return sorted(items, key=_sort_key) if origin in _SETS else items

    return Hooks(read, write)


def _are_plain(items: list[Any], member: Any) -> bool:
    """Whether a list holds just valid numbers or strings, which is far quicker to test at once."""
    if member not in (int, float, str) or not set(map(type, items)) <= {member}:
        return False
    if member is float:
        return all(map(math.isfinite, items))
    return member is int or _is_unicode("".join(items))


def _located(items: Iterable[Any], declared: Any) -> list[Any]:
    """Run through some lazily read items, and note the index of one that fails."""
    done: list[Any] = []
    try:
        done.extend(items)
    except Exception as error:
        error.add_note(cattrs.IterableValidationNote("item", len(done), declared))
        raise cattrs.IterableValidationError("list", [error], declared) from None
    return done


def is_row(declared: Any) -> bool:
    return get_origin(declared) is tuple and Ellipsis not in get_args(declared)


def for_row(made: cattrs.Converter, declared: Any) -> Hooks:
    """A tuple of fixed length is a list."""
    members = get_args(declared)
    readers = [made.get_structure_hook(member) for member in members]
    writers = [made.get_unstructure_hook(member) for member in members]

    def read(data: Any, _: Any) -> tuple[Any, ...]:
        if len(expect(data, list)) != len(members):
            raise InvalidValueError(f"expected {len(members)} items, found {len(data)}")
        return tuple(_located(map(operator.call, readers, data, members), declared))

    def write(value: Any) -> list[Any]:
        return [write_item(item) for write_item, item in zip(writers, value, strict=True)]

    return Hooks(read, write)


def is_map(declared: Any) -> bool:
    return get_origin(declared) is PMap


def for_map(made: cattrs.Converter, declared: Any) -> Hooks:
    """A map is a list of [key, value], sorted, since its own order follows the hash seed."""
    pairs: Any = tuple[tuple[get_args(declared)], ...]  # type: ignore[misc]

    def read(data: Any, _: Any) -> Any:
        entries = dict(made.structure(data, pairs))
        if len(entries) < len(data):
            raise InvalidValueError("a key stands twice")
        return pmap(entries)

    def write(value: Any) -> list[Any]:
        return sorted(made.unstructure(value.items(), pairs), key=lambda pair: _sort_key(pair[0]))

    return Hooks(read, write)


def _sort_key(data: Any) -> tuple[str, Any]:
    return type(data).__name__, data if type(data) in (int, str) else json.dumps(data)


def has_form(declared: Any) -> bool:
    return form_of(declared) is not None


def for_form(made: cattrs.Converter, declared: Any) -> Hooks:
    """A type with a `Form` is saved as that form's record."""
    form: Any = form_of(declared)
    return Hooks(
        read=lambda data, _: form.unflatten(made.structure(data, form.record)),
        write=lambda value: made.unstructure(form.flatten(value), form.record),
    )
