"""Which value gets which picture. A module of `draw` adds one with `@figure_of.register`."""

from functools import singledispatch

from rigidcat.categorial import Notation
from rigidcat.draw.figure import Figure
from rigidcat.errors import InvalidValueError, LimitError

MAX_NODES = 5_000


@singledispatch
def figure_of(value: object, _notation: Notation) -> Figure:
    """The picture of a value, with any types in a notation, by the function for its class."""
    raise no_picture(value, "SVG")


def no_picture(value: object, form: str) -> InvalidValueError:
    """The error for a value that cannot be drawn in some format."""
    return InvalidValueError(f"this {type(value).__name__} has no picture in {form}")


def require_small(nodes: int) -> None:
    """Refuse a tree, a derivation or a graph that is too large to draw."""
    if nodes > MAX_NODES:
        raise LimitError("nodes in a picture", MAX_NODES)
