"""Learn grammars from examples.

Every learner has the same three names: `learn(sample)` is `reduce(observe, sample, START)`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "RigidcatError",
    "categorial",
    "draw",
    "errors",
    "example",
    "from_json",
    "interop",
    "load",
    "pcfg",
    "save",
    "to_json",
    "treebank",
    "twoletter",
    "unification",
]

if TYPE_CHECKING:
    from rigidcat import categorial, draw, errors, interop, pcfg, treebank, twoletter, unification
    from rigidcat.errors import RigidcatError
    from rigidcat.examples import example
    from rigidcat.serial import from_json, load, save, to_json
else:
    # Each name is imported on first use, so that a job pays only for the libraries it needs.
    _HOMES = {"RigidcatError": "errors", "example": "examples"} | dict.fromkeys(
        ["from_json", "load", "save", "to_json"], "serial"
    )

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return getattr(import_module(f"rigidcat.{_HOMES[name]}"), name)
        if name in __all__:
            return import_module(f"rigidcat.{name}")
        raise AttributeError(f"module 'rigidcat' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
