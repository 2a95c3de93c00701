"""Kernels: functions on flat arrays that run as plain Python until machine code pays.

A kernel allocates nothing and uses only numbers and indexing, which mean the same in both ways
of running it. Its arguments are numbers, arrays, and tuples or named tuples of those. numba
compiles it once for each signature, and `cache` keeps the result for later processes.
"""

import functools
import inspect
import os
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime import interrupts
from rigidcat._runtime.signatures import Signature, signature_of

if TYPE_CHECKING:
    from rigidcat._runtime.cache import Entry

Bytes: TypeAlias = NDArray[np.uint8]
Ints: TypeAlias = NDArray[np.int32]
Longs: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., object])

# Without reference counts on arrays (`_nrt`), the code needs none of numba's runtime, which is what
# lets `machine_code` load it by itself.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}

LOAD_SECONDS = 0.02
"""After this much work as plain Python, a process uses the machine code that is in the cache."""
PLAIN_SECONDS = 0.25
"""After this much, it also compiles what is not."""
ANNOUNCED_SECONDS = 1.0
"""But a kernel that is slow to compile waits until one signature has had this much work."""
LONG_SECONDS = 50.0
"""A call that is this long as plain Python is long enough, compiled, to keep Ctrl-C waiting."""

_IS_DISABLED = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")

_lock = threading.Lock()
_setups: list[Callable[[], object]] = []
# The work is counted for the whole process, since that is what pays for loading LLVM or numba.
# It decides only how a kernel is run, never what it gives.
_plain_seconds = 0.0


def expect(plain_seconds: float) -> None:
    """Announce work that would take this long as plain Python."""
    global _plain_seconds
    _plain_seconds += plain_seconds


def before_compiling(setup: Callable[[], object]) -> None:
    """Defer something that needs numba until a kernel is compiled."""
    _setups.append(setup)


def helper(function: _Function) -> _Function:
    """Mark a function that kernels call."""

    def register() -> None:
        from numba.extending import register_jitable

        register_jitable(forceinline=True, **OPTIONS)(function)

    before_compiling(register)
    return function


class Kernel(Generic[_Arguments, _Result]):
    """A function to be called with the seconds that it would take as plain Python.

    After Ctrl-C, a long call runs on in the background: do not use its arrays again.

    Args:
        function: What it computes.
        notice: What to tell the user when it is compiled, if that takes long.
        wraparound: Whether an index may be negative, to count from an array's end.
    """

    def __init__(
        self, function: Callable[_Arguments, _Result], notice: str = "", *, wraparound: bool = True
    ) -> None:
        self.function, self.notice, self.wraparound = function, notice, wraparound
        self._defined_at = time.time()
        self._compiled: dict[Signature, Callable[..., _Result]] = {}
        # For each signature that is not in the cache, the seconds of work that it has had.
        self._uncached: dict[Signature, float] = {}

    def __call__(
        self, plain_seconds: float, /, *positional: _Arguments.args, **named: _Arguments.kwargs
    ) -> _Result:
        arguments: tuple[object, ...] = positional
        if named:
            arguments = inspect.signature(self.function).bind(*positional, **named).args
        return self._call((), (), plain_seconds, *arguments)

    def given(self, *first: object) -> Callable[..., _Result]:
        """The kernel with its first arguments fixed, which are then not examined at every call.

        Call it with the seconds and the other arguments.
        """
        return functools.partial(self._call, first, signature_of(first))

    def _call(
        self, first: tuple[object, ...], known: Signature, plain_seconds: float, *rest: object
    ) -> _Result:
        expect(plain_seconds)
        arguments = first + rest
        compiled = None
        if _plain_seconds > LOAD_SECONDS and not _IS_DISABLED:
            signature = known + signature_of(rest)
            compiled = self._compiled.get(signature)
            if compiled is None:
                with _lock:
                    compiled = self._prepare(signature, arguments, plain_seconds)
        if compiled is None:
            return self._run_plain(*arguments)
        if plain_seconds > LONG_SECONDS:
            return interrupts.in_background(compiled, arguments)
        return compiled(*arguments)

    def _run_plain(self, *arguments: object) -> _Result:
        function: Callable[..., _Result] = self.function
        return function(*map(_plain, arguments))

    def _prepare(
        self, signature: Signature, arguments: tuple[object, ...], plain_seconds: float
    ) -> Callable[..., _Result] | None:
        """Machine code from the cache; or else from numba, if enough work has come up."""
        compiled = self._compiled.get(signature)  # Another thread may have been first.
        if compiled is None and signature not in self._uncached:
            compiled = self._entry(signature).load()
        if compiled is None:
            own_seconds = self._uncached.get(signature, 0) + plain_seconds
            self._uncached[signature] = own_seconds
            if _plain_seconds < PLAIN_SECONDS or (self.notice and own_seconds < ANNOUNCED_SECONDS):
                return None
            compiled = self._compile(arguments, self._entry(signature))
        self._compiled[signature] = compiled
        return compiled

    def _entry(self, signature: Signature) -> "Entry":
        from rigidcat._runtime.cache import Entry

        return Entry(self.function, signature, self._defined_at)

    def _compile(self, arguments: tuple[object, ...], entry: "Entry") -> Callable[..., _Result]:
        import logging

        from rigidcat._runtime.collector import collector_paused
        from rigidcat._runtime.memory import require_room_to_compile

        require_room_to_compile()
        if self.notice:
            logging.getLogger("rigidcat").warning("rigidcat: %s", self.notice)
        with collector_paused():
            import numba

            from rigidcat._runtime import indexing, machine_code

            if numba.config.DISABLE_JIT:
                return self._run_plain
            if not machine_code.can_do_without_runtime():
                OPTIONS.pop("_nrt", None)
            while _setups:
                _setups[-1]()
                _setups.pop()
            dispatcher = numba.njit(self.function, nogil=True, **OPTIONS)
            kinds = tuple(map(numba.typeof if self.wraparound else indexing.type_of, arguments))
            compiled: Callable[..., _Result] = dispatcher.compile(kinds)
            code = machine_code.taken_from(dispatcher, kinds)
        if code is not None:
            entry.save(code)
        return compiled


def forward(
    notice: str = "",
) -> Callable[[Callable[_Arguments, _Result]], Kernel[_Arguments, _Result]]:
    """A kernel in which no index is negative. `notice` is for one that is slow to compile."""
    return functools.partial(Kernel, notice=notice, wraparound=False)


def _plain(argument: Any) -> Any:
    """Indexing a memory view is faster than indexing an array, and gives Python's own numbers."""
    if type(argument) is tuple:
        return tuple(map(_plain, argument))
    if isinstance(argument, tuple):
        return type(argument)(*map(_plain, argument))
    return argument.data if isinstance(argument, np.ndarray) else argument
