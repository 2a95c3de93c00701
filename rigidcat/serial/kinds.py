"""The kinds of value that can be saved.

Each package has a module of the same name here, with `KINDS`, its classes by the name that
files use, and `FORMS`. A module is imported when first needed, so that saving a hypothesis
does not load the parser.
"""

from functools import lru_cache
from importlib import import_module
from typing import get_args

from rigidcat.serial.form import Form

_PACKAGES = ("categorial", "pcfg", "treebank", "twoletter", "unification")


@lru_cache(32)
def kinds_in(package: str) -> dict[str, type]:
    """The classes of a package by their full kind, such as `twoletter.Hypothesis`."""
    if package not in _PACKAGES:
        return {}
    kinds = import_module(f"rigidcat.serial.{package}").KINDS
    return {f"{package}.{name}": cls for name, cls in kinds.items()}


def class_of(kind: str) -> type | None:
    return kinds_in(kind.partition(".")[0]).get(kind)


def kind_of(cls: type) -> str | None:
    kinds = kinds_in(_package_of(cls))
    return next((kind for kind, known in kinds.items() if issubclass(cls, known)), None)


def form_of(declared: object) -> Form[object, object] | None:
    package = _package_of(declared)
    forms = import_module(f"rigidcat.serial.{package}").FORMS if package in _PACKAGES else ()
    return next((form for form in forms if form.declared == declared), None)


def _package_of(declared: object) -> str:
    """The rigidcat package of a class, or of the first such class in a union or a container."""
    if arguments := get_args(declared):
        return next(filter(None, map(_package_of, arguments)), "")
    root, package, *_ = f"{getattr(declared, '__module__', '')}.".split(".")
    return package if root == "rigidcat" else ""
