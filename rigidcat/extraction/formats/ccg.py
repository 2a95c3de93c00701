r"""CCGbank's categories as types, and its rules as applications.

Categories are in Steedman's notation and in capitals, with `S` for our `t`. Any step of CCG can be
made an application by calling one child the functor, and giving it the type that takes the other.
So a full stop becomes `t\t`, and a conjunction `(np\np)/np`. A step with one child is dropped, and
the child gets its result.
"""

from functools import lru_cache
from typing import Literal, TypeAlias

from rigidcat.categorial import Functor, Slash, Type, format_type, parse_type
from rigidcat.categorial.features import FEATURE
from rigidcat.categorial.types import NAME, shared_functor
from rigidcat.errors import InvalidValueError, quoted

OtherRule: TypeAlias = Literal[
    "type-changing", "type-raising", "composition", "coordination", "punctuation", "another rule"
]
"""The rules of CCG that classical categorial grammar lacks."""

_PUNCTUATION = frozenset([",", ".", ";", ":", "LRB", "RRB", "LQU", "RQU"])
_MISPRINTS = {r"((S[b]\NP)/NP)/": r"(S[b]\NP)/NP"}  # CCGbank has this one.
_CONJUNCT = "[conj]"  # Ends the category of a conjunct together with its conjunction.


@lru_cache(1 << 12)
def type_of(category: str) -> Type:
    """The type of a category, without its features."""
    bare = FEATURE.sub("", _MISPRINTS.get(category, category))
    bare = bare.replace(",", "comma").replace(":", "colon")
    return parse_type(_renamed(bare.lower()), "steedman")


def _renamed(text: str) -> str:
    """With the names `s` and `t` changing places, so that no two names become one."""
    return NAME.sub(lambda name: {"s": "t", "t": "s"}.get(name.group(), name.group()), text)


@lru_cache(1 << 12)
def application(result: str, left: str, right: str | None = None) -> Slash | None:
    """The slash of the functor, if a step is an application."""
    if right is None:
        return None
    if type_of(left) == Functor(type_of(result), "/", type_of(right)):
        return "/"
    if type_of(right) == Functor(type_of(result), "\\", type_of(left)):
        return "\\"
    return None


def other_rule(result: str, children: list[str]) -> OtherRule:
    """The kind of a step that is no application."""
    whole, parts = type_of(result), [type_of(child) for child in children]
    if len(parts) == 1:
        is_raised = (
            isinstance(whole, Functor)
            and isinstance(whole.argument, Functor)
            and (whole.argument.result, whole.argument.argument) == (whole.result, parts[0])
        )
        return "type-raising" if is_raised else "type-changing"
    if any(each == "conj" or each.endswith(_CONJUNCT) for each in (result, *children)):
        return "coordination"
    if not _PUNCTUATION.isdisjoint(children):
        return "punctuation"
    left, right = parts
    is_composed = _composes(left, right, "/") or _composes(right, left, "\\")
    return "composition" if is_composed else "another rule"


def _composes(primary: Type, secondary: Type, slash: Slash) -> bool:
    """Whether one functor takes, on that side, what the other gives after some arguments."""
    if not isinstance(primary, Functor) or primary.slash != slash:
        return False
    while isinstance(secondary, Functor):
        secondary = secondary.result
        if secondary == primary.argument:
            return True
    return False


def functor_slash(left: str, right: str, head_is_left: bool) -> Slash:
    """For a step that is no application, the slash of the child that is made its functor."""
    if left in _PUNCTUATION or left == "conj":
        return "/"
    if right in _PUNCTUATION or right.endswith(_CONJUNCT):
        return "\\"
    if _composes(type_of(left), type_of(right), "/"):
        return "/"
    if _composes(type_of(right), type_of(left), "\\"):
        return "\\"
    return "\\" if head_is_left else "/"


def argument_type(category: str) -> Type:
    """The type of a child that is an argument. A later conjunct modifies the first."""
    whole = type_of(category)
    return shared_functor(whole, "\\", whole) if category.endswith(_CONJUNCT) else whole


@lru_cache(1 << 12)
def category_of(whole: Type) -> str:
    """Undo `type_of`."""
    category = _renamed(format_type(whole, "steedman")).upper()
    if type_of(category) != whole:
        problem = "AUTO needs primitives in lower case and without features"
        raise InvalidValueError(f"{quoted(str(whole))} would not read back: {problem}")
    return category
