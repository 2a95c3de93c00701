"""How a class that is too deep or too large to save field by field is saved instead."""

from collections.abc import Callable
from typing import Generic, TypeVar

import attrs

_Value = TypeVar("_Value")
_Record = TypeVar("_Record")


@attrs.frozen
class Form(Generic[_Value, _Record]):
    """Values of type `declared` are saved as the flat, strictly checked type `record`.

    `unflatten` raises a `RigidcatError` for a record that stands for no value.
    """

    declared: object
    record: object
    flatten: Callable[[_Value], _Record]
    unflatten: Callable[[_Record], _Value]
