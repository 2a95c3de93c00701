"""The parser's innermost step, on eight neighbouring numbers at a time."""

from typing import Any

from rigidcat import jit
from rigidcat.jit import Floats

LANES = 8


def raise_lanes(pool: Floats, target: int, source: int, weight: float) -> None:
    """Raise each of the numbers from `target` to the one from `source` plus a weight."""
    for lane in range(LANES):
        if pool[target + lane] < pool[source + lane] + weight:
            pool[target + lane] = pool[source + lane] + weight


def _as_one_instruction() -> None:
    """Tell numba that this is a vector operation; it does not see that in so short a loop."""
    import numba
    from llvmlite import ir
    from numba.extending import intrinsic, overload

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        array, target, source, weight = arguments
        vector = ir.VectorType(ir.DoubleType(), LANES)
        data = context.make_array(signature.args[0])(context, builder, array).data
        to, other = (
            builder.bitcast(builder.gep(data, [at]), vector.as_pointer()) for at in (target, source)
        )
        weights = ir.Constant(vector, None)
        for lane in range(LANES):
            weights = builder.insert_element(weights, weight, ir.IntType(32)(lane))
        old = builder.load(to, align=8, typ=vector)
        new = builder.fadd(builder.load(other, align=8, typ=vector), weights)
        builder.store(builder.select(builder.fcmp_ordered("<", old, new), new, old), to, align=8)

    @intrinsic  # type: ignore[untyped-decorator]
    def vectorised(_: Any, pool: Any, target: Any, source: Any, weight: Any) -> Any:
        return numba.void(pool, numba.int64, numba.int64, numba.float64), generate

    def choose(pool, target, source, weight):  # type: ignore[no-untyped-def]
        return lambda pool, target, source, weight: vectorised(pool, target, source, weight)

    if numba.config.BOUNDSCHECK or numba.config.DISABLE_JIT:
        jit.helper(raise_lanes)
    else:
        overload(raise_lanes, jit_options={"forceinline": True, **jit.OPTIONS})(choose)


jit.before_compiling(_as_one_instruction)
