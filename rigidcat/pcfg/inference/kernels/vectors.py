"""Teaching numba about semirings, and about the vector instructions behind `lanes`.

Importing this module does that. Nothing here changes what is computed, and a reader of the
algorithm can pass it by.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import (
    lower_builtin,
    models,
    overload_method,
    register_model,
    type_callable,
)

from rigidcat._runtime.jit import OPTIONS
from rigidcat.pcfg.inference.kernels import lanes

_INLINED: dict[str, Any] = {"jit_options": {"forceinline": True, **OPTIONS}, "strict": False}
_DOUBLES = ir.VectorType(ir.DoubleType(), lanes.LANES)
_INDEX = ir.IntType(32)


class _Vector(types.Type):  # type: ignore[misc]
    """numba's type for a vector, which stays in registers."""


_VECTOR = _Vector("Vector")
register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, _DOUBLES))


def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_pointer(context, builder, signature, arguments), align=8, typ=_DOUBLES)


def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    builder.store(arguments[-1], _pointer(context, builder, signature, arguments), align=8)
    return context.get_dummy_value()


def _add_scaled(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    semiring, total, vector, weight = arguments
    code = _Arithmetic(context, builder, signature.args[0], semiring)
    single = builder.insert_element(_DOUBLES(None), weight, _INDEX(0))
    return code.plus(total, code.times(vector, _picked(builder, single, [0] * lanes.LANES)))


def _dot(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    semiring, first, second = arguments
    code = _Arithmetic(context, builder, signature.args[0], semiring)
    numbers = code.times(first, second)
    while numbers.type.count > 1:
        half = numbers.type.count // 2
        lower = _picked(builder, numbers, list(range(half)))
        numbers = code.plus(lower, _picked(builder, numbers, list(range(half, 2 * half))))
    return builder.extract_element(numbers, _INDEX(0))


def _pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """The address of a vector, for a call whose first arguments are an array and a place."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    place = context.cast(builder, arguments[1], signature.args[1], types.intp)
    if numba.config.BOUNDSCHECK:
        for index in (place, builder.add(place, place.type(lanes.LANES - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.bitcast(builder.gep(array.data, [place]), _DOUBLES.as_pointer())


def _picked(builder: Any, numbers: Any, chosen: list[int]) -> Any:
    return builder.shuffle_vector(numbers, numbers, ir.VectorType(_INDEX, len(chosen))(chosen))


class _Arithmetic:
    """Writes a semiring's operations on vectors: by its instructions, or else lane by lane."""

    def __init__(self, context: Any, builder: Any, kind: Any, semiring: Any) -> None:
        self.context, self.builder, self.kind, self.semiring = context, builder, kind, semiring

    def plus(self, first: Any, second: Any) -> Any:
        return self._apply("plus", first, second)

    def times(self, first: Any, second: Any) -> Any:
        return self._apply("times", first, second)

    def _apply(self, operation: str, first: Any, second: Any) -> Any:
        semiring_class = self.kind.instance_class
        if not hasattr(semiring_class, "vector_instructions"):
            return self._by_lanes(getattr(semiring_class, operation), first, second)
        name = semiring_class.vector_instructions()[operation]
        if hasattr(self.builder, name):
            return getattr(self.builder, name)(first, second)
        kind = ir.FunctionType(first.type, [first.type, first.type])
        full_name = f"llvm.{name}.v{first.type.count}f64"
        function = cgutils.get_or_insert_function(self.builder.module, kind, full_name)
        return self.builder.call(function, [first, second], fastmath=("nnan", "nsz"))

    def _by_lanes(self, method: Any, first: Any, second: Any) -> Any:
        signature, result = types.float64(self.kind, types.float64, types.float64), first
        for lane in map(_INDEX, range(first.type.count)):
            pair = [self.builder.extract_element(vector, lane) for vector in (first, second)]
            number = self.context.compile_internal(
                self.builder, method, signature, [self.semiring, *pair]
            )
            result = self.builder.insert_element(result, number, lane)
        return result


def _method(name: str) -> Any:
    return lambda self, first, second: getattr(self.instance_class, name, None)


_SEMIRING = types.BaseNamedTuple
overload_method(_SEMIRING, "plus", **_INLINED)(_method("plus"))
overload_method(_SEMIRING, "times", **_INLINED)(_method("times"))

# For each function: the type of its result, and then its code.
type_callable(lanes.load)(lambda _: lambda numbers, place: _VECTOR)
lower_builtin(lanes.load, types.Array, types.Integer)(_load)
type_callable(lanes.store)(lambda _: lambda numbers, place, vector: types.void)
lower_builtin(lanes.store, types.Array, types.Integer, _Vector)(_store)
type_callable(lanes.add_scaled)(lambda _: lambda semiring, total, vector, weight: _VECTOR)
lower_builtin(lanes.add_scaled, _SEMIRING, _Vector, _Vector, types.Float)(_add_scaled)
type_callable(lanes.dot)(lambda _: lambda semiring, first, second: types.float64)
lower_builtin(lanes.dot, _SEMIRING, _Vector, _Vector)(_dot)
