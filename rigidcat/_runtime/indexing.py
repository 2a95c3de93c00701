"""Telling numba that a kernel's indices are never negative.

numba tests each index, since in Python -1 means the last. In a tight loop that can be half the
instructions. Nothing here changes what a kernel computes.
"""

import operator
from typing import Any

import numba
from numba.core import types
from numba.extending import lower_builtin, models, register_model


class _Forward(types.Array):  # type: ignore[misc]
    """An array whose indices count from its start."""

    def __init__(self, plain: Any) -> None:
        form = plain.dtype, plain.ndim, plain.layout
        super().__init__(*form, not plain.mutable, f"forward {plain.name}", plain.aligned)
        self.plain = plain


register_model(_Forward)(models.ArrayModel)


def type_of(argument: Any) -> Any:
    """numba's type for an argument of a `forward` kernel."""
    if isinstance(argument, tuple):
        return types.BaseTuple.from_types(list(map(type_of, argument)), type(argument))
    kind = numba.typeof(argument)
    return _Forward(kind) if isinstance(kind, types.Array) else kind


def _with_unsigned_index(operation: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (array, index, *rest), (array_type, index_type, *rest_types) = arguments, signature.args
        wide_type, unsigned_type = types.intp, types.uintp
        if isinstance(index_type, types.BaseTuple):  # One number for each dimension.
            wide_type = types.UniTuple(wide_type, len(index_type))
            unsigned_type = types.UniTuple(unsigned_type, len(index_type))
        index = context.cast(builder, index, index_type, wide_type)
        plain = signature.return_type(array_type.plain, unsigned_type, *rest_types)
        return context.get_function(operation, plain)(builder, [array, index, *rest])

    return generate


_GET, _SET = _with_unsigned_index(operator.getitem), _with_unsigned_index(operator.setitem)
for _index in (types.Integer, types.BaseTuple):
    lower_builtin(operator.getitem, _Forward, _index)(_GET)
    lower_builtin(operator.setitem, _Forward, _index, types.Any)(_SET)
