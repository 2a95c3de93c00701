"""Features, as in `NP[pl]`, which classical categorial grammar does not have.

Types match only if they are equal. `NP[pl]` and `NP[sg]` work well as two primitives. But who
writes `NP` or `NP[X]` beside them expects it to match both, and it never would; so that is refused.
"""

import itertools
import re
from collections.abc import Iterable

import attrs

from rigidcat.errors import RigidcatError, printable, quoted

FEATURE = re.compile(r"\[[^\[\]]*\]")
_VARIABLE = re.compile(r"\[(?:[XYZ_]|[^\[\]?]*\?[^\[\]]*)\]")


@attrs.define(auto_exc=True, slots=False)
class FeatureError(RigidcatError, ValueError):
    r"""A grammar has two primitives that look as if they matched, such as `NP` and `NP[pl]`.

    Attributes:
        general: The name that says less.
        special: The name that says more.

    Examples:
        >>> from rigidcat.categorial import Grammar
        >>> try:
        ...     "owls hunt" in Grammar({"owls": "NP[pl]", "hunt": r"NP\t"})
        ... except FeatureError as error:
        ...     error.general, error.special
        ('NP', 'NP[pl]')
    """

    general: str
    special: str

    def __str__(self) -> str:
        return printable(
            f"{quoted(self.special)} would never match {quoted(self.general)}, since features are "
            "not supported: give a word one type for each feature that it allows, or drop them"
        )


def refuse_features(names: Iterable[str]) -> None:
    """Raise a `FeatureError` if one of these primitives is another with a feature left open."""
    by_stem: dict[str, list[str]] = {}
    for name in names:
        by_stem.setdefault(name.partition("[")[0], []).append(name)
    for family in by_stem.values():
        # Names with equally many fixed features cannot leave each other's open.
        if len({len(_fixed_features(name)) for name in family}) > 1:
            for general, special in itertools.permutations(family, 2):
                if _fixed_features(general) < _fixed_features(special):
                    raise FeatureError(general, special)


def _fixed_features(name: str) -> set[str]:
    return set(FEATURE.findall(_VARIABLE.sub("", name)))
