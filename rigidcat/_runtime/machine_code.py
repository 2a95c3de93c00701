"""Taking a kernel's machine code out of numba, and running it in a process without numba.

Importing numba and reading its own cache takes many times as long as handing the same code to
LLVM, and longer than most commands' work (`bench_runtime.py`). This module knows numba's insides.
Where they are not as expected, it gives `None`, and numba runs the kernel.
"""

import ctypes
import functools
import importlib.machinery
import importlib.util
import re
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import llvmlite.binding as llvm

# numba's wrapper around a kernel: (closure, arguments, keywords) to a result or an exception.
_Wrapper = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
_IMPORT = re.compile(r'^(?:declare [^@]*@"?([\w.$]+)|@"?([\w.$]+)"? = external )', re.MULTILINE)

# The wrapper insists on an environment of Python constants. Kernels have none.
_EMPTY_ENVIRONMENT = ctypes.create_string_buffer(256)


class MachineCode(NamedTuple):
    """One compiled version of a kernel.

    Attributes:
        wrapper: The symbol of the function that Python calls.
        environment: The symbol of the variable that points to its environment.
        imports: The symbols that it needs from Python, numba and the C library.
        object_file: The code.
    """

    wrapper: str
    environment: str
    imports: list[str]
    object_file: bytes


def processor() -> str:
    """What numba compiles for here."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return f"{llvm.get_process_triple()} {llvm.get_host_cpu_name()} {features}"


def can_do_without_runtime() -> bool:
    """Whether numba still has its undocumented option `_nrt`."""
    options = getattr(sys.modules.get("numba.core.cpu"), "CPUTargetOptions", None)
    return hasattr(options, "_nrt")


def taken_from(dispatcher: Any, signature: tuple[object, ...]) -> MachineCode | None:
    """What numba has compiled for some types of arguments."""
    try:
        result = dispatcher.overloads[signature]
        if result.library.has_dynamic_globals:
            return None  # It holds addresses that are valid in this process only.
        _, _, (object_file, _) = result.library.serialize_using_object_code()
        wrapper, environment = result.fndesc.llvm_cpython_wrapper_name, result.fndesc.env_name
    except (AttributeError, KeyError, TypeError, ValueError):
        return None
    declared = _IMPORT.findall(dispatcher.inspect_llvm(signature))
    names = {function or variable for function, variable in declared}
    imports = sorted(name for name in names if not name.startswith("llvm."))
    return MachineCode(wrapper, environment, imports, object_file)


def link(code: MachineCode) -> Callable[..., Any] | None:
    """Machine code as a function of this process, if all that it needs can be found."""
    for name in code.imports:
        address = _address_of(name)
        if address is None:
            return None  # LLVM would end the process.
        llvm.add_symbol(name, address)
    llvm.check_jit_execution()
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    # Asking for an address makes the code runnable. `finalize_object` would compile "" as well.
    wrapper = engine.get_function_address(code.wrapper)
    environment = engine.get_global_value_address(code.environment)
    if not (wrapper and environment):
        return None
    ctypes.c_void_p.from_address(environment).value = ctypes.addressof(_EMPTY_ENVIRONMENT)
    engine.detach()  # The code stays until the process ends: an interrupted call may still run.
    call = _Wrapper(wrapper)
    return lambda *arguments: call(None, arguments, None)


def _address_of(name: str) -> int | None:
    helpers = _numba_helpers()
    if name.removeprefix("numba_") in helpers:
        return helpers[name.removeprefix("numba_")]
    try:
        address = ctypes.addressof(ctypes.c_char.in_dll(ctypes.pythonapi, name))
    except ValueError:
        return None
    if name.startswith("PyExc_"):  # numba means the class itself, not the variable that holds it.
        return ctypes.c_void_p.from_address(address).value
    return address


@functools.cache
def _numba_helpers() -> dict[str, int]:
    """The addresses of numba's C functions. Their module loads without the rest of numba."""
    package = importlib.util.find_spec("numba")
    folders = package.submodule_search_locations if package else None
    spec = importlib.machinery.PathFinder.find_spec("numba._helperlib", folders)
    if spec is None:
        return {}
    return getattr(importlib.util.module_from_spec(spec), "c_helpers", {})
