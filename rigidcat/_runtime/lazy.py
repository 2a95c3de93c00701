"""A package whose names are imported at first use, so that a job loads only what it needs."""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any


def import_lazily(package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of a package.

    Its `__init__.py` has ordinary imports under `if TYPE_CHECKING:`, which is what readers and
    mypy see, and calls this under `else:`. Each of those imports is run when its name is asked
    for. No name may be that of a module right inside the package, unless it means that module.
    """
    module: Any = sys.modules[package]
    homes = {
        alias.asname or alias.name: (statement.module or package, alias.name)
        for block in ast.parse(module.__spec__.loader.get_source(package)).body
        if isinstance(block, ast.If)
        for statement in block.body
        if isinstance(statement, ast.ImportFrom)
        for alias in statement.names
    }

    def get_name(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home, name_there = homes[name]
        if home == package:
            return import_module(f"{package}.{name_there}")
        value = getattr(__import__(home, fromlist=[name_there]), name_there)
        setattr(module, name, value)
        return value

    return get_name, lambda: sorted({*vars(module), *homes})
