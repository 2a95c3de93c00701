"""Dealing with the system over memory."""

import mmap
import sys

from rigidcat.errors import RigidcatError

# Megabytes of address space, which is what `ulimit -v` caps, as measured on Linux.
_TO_COMPILE = 120
_TO_IMPORT = {"llvmlite.binding": 170, "numba": 130}  # numba loads SciPy's BLAS.


def require_room_to_compile() -> None:
    """Raise a `RigidcatError` if the process cannot grow by as much as compiling may take.

    LLVM would end the process instead.
    """
    imports = [size for module, size in _TO_IMPORT.items() if module not in sys.modules]
    megabytes = _TO_COMPILE + sum(imports)
    try:
        mmap.mmap(-1, megabytes << 20).close()  # No page is touched, so this costs nothing.
    except OSError:
        raise RigidcatError(
            f"out of memory: this job needs machine code, and {megabytes} MB more to compile it; "
            "raise the limit on memory (ulimit -v)"
        ) from None


def keep_freed_memory() -> None:
    """Spare a loop that makes and drops large arrays from fetching fresh pages at each step.

    glibc keeps up to twice the largest block that it has seen freed, if that was under 32 MiB.
    """
    bytes(30 << 20)  # It is freed at once, and no page is touched.
