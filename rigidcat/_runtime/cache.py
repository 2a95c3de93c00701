"""Keeping kernels' machine code between processes.

A file is a checksum, a line of JSON and the code. It is used only if it is whole, and if every
source file that the kernel depends on is as it was. Otherwise the kernel is compiled again.
"""

import contextlib
import functools
import importlib.util
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from rigidcat._runtime.signatures import Signature, classes_in

if TYPE_CHECKING:
    from rigidcat._runtime.machine_code import MachineCode

_CHECKSUM_BYTES = 16


class Entry:
    """The place in the cache of one version of a kernel.

    Args:
        function: The kernel's Python function.
        signature: What the version assumes of its arguments.
        defined_at: When this process read the function's source.
    """

    def __init__(
        self, function: Callable[..., object], signature: Signature, defined_at: float
    ) -> None:
        self._function, self._signature, self._defined_at = function, signature, defined_at

    def load(self) -> Callable[..., Any] | None:
        """The kernel as it was saved, unless that is missing, damaged or out of date."""
        for folder in self._folders():
            with contextlib.suppress(OSError):
                if not any(name.startswith(f"{self._title()}.") for name in os.listdir(folder)):
                    continue  # The full name needs LLVM, which is not worth loading for nothing.
                compiled = self._load_from(folder / self._file_name())
                if compiled is not None:
                    return compiled
        return None

    def save(self, code: "MachineCode") -> None:
        """Write the kernel to the first folder that takes it, if any does."""
        modules = [self._function.__module__, *(c.__module__ for c in classes_in(self._signature))]
        sources = {name: self._state_of(name) for name in _with_imports(modules)}
        if None in sources.values():
            return
        header = [sources, code.wrapper, code.environment, code.imports]
        content = json.dumps(header).encode() + b"\n" + code.object_file
        for folder in self._folders():
            with contextlib.suppress(OSError):
                _replace(folder / self._file_name(), _digest(content).encode() + content)
                return

    def _load_from(self, path: Path) -> Callable[..., Any] | None:
        from rigidcat._runtime.machine_code import MachineCode, link

        data = path.read_bytes()
        checksum, content = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if checksum != _digest(content).encode():
            return None
        header, _, object_file = content.partition(b"\n")
        sources, wrapper, environment, imports = json.loads(header)
        if any(self._state_of(name) != state for name, state in sources.items()):
            return None
        return link(MachineCode(wrapper, environment, imports, object_file))

    def _state_of(self, module: str) -> str | None:
        """A digest of a module's source; `None` if this process may have read another one."""
        path = _source_of(module)
        if path is None or self._defined_at < os.path.getmtime(path) <= time.time():
            return None
        with open(path, "rb") as file:
            return _digest(file.read())

    def _folders(self) -> list[Path]:
        """Where numba would keep it: in the folder named, beside the source, or in the user's."""
        source = _source_of(self._function.__module__)
        if source is None or self._function.__closure__:
            return []  # No file says what it computes.
        named = os.environ.get("NUMBA_CACHE_DIR")
        if named:
            return [Path(named, "rigidcat")]
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        folders = [Path(source).with_name("__pycache__"), Path(home, "rigidcat")]
        return [folder for folder in folders if folder.is_absolute()]

    def _title(self) -> str:
        return f"{self._function.__module__}.{self._function.__name__}"

    def _file_name(self) -> str:
        version = self._function.__qualname__, self._signature, _tools()
        return f"{self._title()}.{_digest(repr(version).encode())}.kernel"


@functools.cache
def _tools() -> list[str]:
    """All else that machine code depends on."""
    import llvmlite

    from rigidcat._runtime.machine_code import processor

    numba = _source_of("numba")
    release = Path(numba).with_name("_version.py").read_text(encoding="utf-8") if numba else ""
    settings = [
        f"{name}={value}"
        for name, value in sorted(os.environ.items())
        if name.startswith("NUMBA_") and name != "NUMBA_CACHE_DIR"
    ]
    return [sys.version, np.__version__, llvmlite.__version__, release, processor(), *settings]


def _digest(data: bytes) -> str:
    """The hash by which Python checks its own bytecode. `hashlib` is slow to import."""
    return importlib.util.source_hash(data).hex()


def _replace(path: Path, data: bytes) -> None:
    """Write a file so that another process never sees a part of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _source_of(module: str) -> str | None:
    """The file of a module, which need not have been imported."""
    try:
        spec = importlib.util.find_spec(module)
    except (ImportError, ValueError):
        return None
    if spec is None or spec.origin is None or not os.path.isfile(spec.origin):
        return None
    return spec.origin


def _with_imports(modules: list[str]) -> list[str]:
    """Those of some modules that belong to us or to the first one's package, with all that they
    import from there, at any remove. A constant from any of them may be in the machine code."""
    packages = {"rigidcat", modules[0].partition(".")[0]}
    found: set[str] = set()
    pending = list(modules)
    while pending:
        module = pending.pop()
        if module not in found and module.partition(".")[0] in packages:
            found.add(module)
            pending += _imports_of(module)
    return sorted(found)


def _imports_of(module: str) -> Iterator[str]:
    import ast

    source = _source_of(module)
    for node in ast.walk(ast.parse(Path(source).read_bytes() if source else "")):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in sys.modules else node.module
