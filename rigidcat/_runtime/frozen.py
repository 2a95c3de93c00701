"""Converters for the fields of frozen classes.

A tuple needs none of ours: mypy understands `attrs.field(converter=tuple[str, ...])`. It does not
understand the same for `frozenset`, nor a converter that is generic.
"""

from collections.abc import Iterable

from rigidcat.errors import InvalidValueError


def frozen_names(names: Iterable[str]) -> frozenset[str]:
    """Some labels or words as a set. One text is refused, since it would give its letters."""
    if isinstance(names, str):
        raise InvalidValueError(f"expected a set of labels, such as {{{names!r}}}")
    return frozenset(names)


def frozen_pairs(pairs: Iterable[Iterable[str]]) -> frozenset[tuple[str, str]]:
    """Some pairs of labels or words as a set."""
    return frozenset((one, other) for one, other in pairs)
