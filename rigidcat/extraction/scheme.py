"""The choices that turn a dependency tree into a categorial derivation."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias, get_args

import attrs
from pyrsistent import PMap, pmap

from rigidcat.categorial import Primitive
from rigidcat.errors import InvalidValueError, quoted
from rigidcat.extraction.heads import HeadRules, label_set
from rigidcat.extraction.penn import PENN

Role: TypeAlias = Literal[
    "argument",
    "subject",
    "modifier",
    "determiner",
    "marker",
    "copula",
    "conjunction",
    "punctuation",
]
r"""What a dependent is to its head.

| Role | The dependent | Example |
|---|---|---|
| `argument` | Is taken by its head | `need: (np\t)/np` |
| `subject` | Is an argument that makes its head's phrase a clause, `t` | `leaves: np\t` |
| `modifier` | Takes the phrase and gives the same type | `cheap: n/n` |
| `determiner` | Takes the phrase as a bare noun | `the: np/n` |
| `marker` | Takes the phrase and gives the type that is wanted of it | `from: (np\np)/np` |
| `copula` | Is a marker that makes the phrase a verb phrase | `is: (np\t)/ap` |
| `conjunction` | Takes a later conjunct and makes it a modifier of the first | `and: (np\np)/np` |
| `punctuation` | Is the marker of a modifier that has no other, and else a modifier | `.: t\t` |

An argument with the feature `PronType=Rel` takes its clause: `which: (np\np)/(np\t)`.
"""

_ROLES: dict[str, Role] = {
    **dict.fromkeys(["obj", "iobj", "ccomp", "xcomp"], "argument"),
    **dict.fromkeys(["nsubj", "csubj", "expl"], "subject"),
    **dict.fromkeys(["case", "mark"], "marker"),
    "cc": "conjunction",
    "cc:preconj": "modifier",
    "det": "determiner",
    "nmod:poss": "determiner",
    "cop": "copula",
    "punct": "punctuation",
    **dict.fromkeys(["acl", "advcl", "advmod", "amod", "appos", "aux", "clf"], "modifier"),
    **dict.fromkeys(["compound", "conj", "dep", "discourse", "dislocated", "fixed"], "modifier"),
    **dict.fromkeys(["flat", "goeswith", "list", "nmod", "nummod", "obl", "orphan"], "modifier"),
    **dict.fromkeys(["parataxis", "reparandum", "vocative"], "modifier"),
}

_PRIMITIVES = {
    **dict.fromkeys(["NOUN", "PROPN", "PRON", "NUM", "DET", "SYM"], "np"),
    "ADJ": "ap",
    "ADV": "adv",
    "ADP": "pp",
    "SCONJ": "cp",
}

_ORDER = (
    *("goeswith", "fixed", "flat", "compound", "nummod", "amod", "det", "nmod:poss"),
    *("iobj", "obj", "xcomp", "ccomp", "nmod", "acl", "appos", "obl", "advmod", "dep"),
    *("conj", "cop", "aux", "expl", "nsubj", "csubj", "advcl", "case", "mark"),
    *("discourse", "vocative", "parataxis", "cc", "punct"),
)


def _checked_roles(roles: Mapping[str, Role]) -> PMap[str, Role]:
    for role in roles.values():
        if role not in get_args(Role):
            raise InvalidValueError(f"{quoted(role)} is none of {', '.join(get_args(Role))}")
    return pmap(roles)


def _checked_primitives(primitives: Mapping[str, str]) -> PMap[str, str]:
    return pmap({tag: _name(name) for tag, name in primitives.items()})


def _in_order(names: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(names.split() if isinstance(names, str) else names)


@lru_cache(1 << 10)
def primitive_named(name: str) -> Primitive:
    """One object for each name, so that equal types are mostly identical too."""
    return Primitive(name)


def _name(name: str) -> str:
    return Primitive(name).name


@attrs.frozen(repr=False)
class Scheme:
    r"""How to read types off a dependency tree. The defaults suit Universal Dependencies.

    A relation that is not listed, such as `nsubj:pass`, goes by its part before the colon.
    `verbs` and `order` may each be one text, with spaces between the names.

    Attributes:
        roles: The `Role` of each relation. Any other is a modifier, which `read` remarks on.
        primitives: For each part of speech, the type of a phrase that it heads.
            That of `NOUN` is also what a verb phrase lacks.
        verbs: The parts of speech whose phrases are `np\t`, or with a subject, `t`.
        noun: The type of what a determiner takes.
        other: The type of a phrase whose head's part of speech is not listed.
        order: A head takes the nearest dependent on its left or on its right, whichever has the
            earlier relation here; on a tie, the right one. Others count as `dep`.
        largest_modified: The most primitives in a type `x` that is modified by `x/x` or `x\x`.
            Each modifier of a modifier doubles a type, so beyond this size it acts as a marker.
        head_rules: What turns a bracketed tree into a dependency tree first.

    Examples:
        >>> scheme = Scheme(roles=Scheme().roles.set("obl", "argument"))
        >>> scheme.role("obl:tmod"), scheme.role("amod")
        ('argument', 'modifier')
        >>> scheme
        <Scheme with its own roles>
    """

    roles: PMap[str, Role] = attrs.field(default=pmap(_ROLES), converter=_checked_roles)
    primitives: PMap[str, str] = attrs.field(
        default=pmap(_PRIMITIVES), converter=_checked_primitives
    )
    verbs: frozenset[str] = attrs.field(default=frozenset(["VERB", "AUX"]), converter=label_set)
    noun: str = attrs.field(default="n", converter=_name)
    other: str = attrs.field(default="x", converter=_name)
    order: tuple[str, ...] = attrs.field(default=_ORDER, converter=_in_order)
    largest_modified: int = 3
    head_rules: HeadRules = PENN

    def role(self, relation: str) -> Role:
        """What a dependent with this relation is to its head."""
        return self._roles.get(relation) or self._roles.get(universal(relation), "modifier")

    def knows(self, relation: str) -> bool:
        """Whether `roles` has the relation, or its part before the colon."""
        return relation in self._roles or universal(relation) in self._roles

    def rank(self, relation: str) -> int:
        """The place of a relation in `order`."""
        if relation in self._ranks:
            return self._ranks[relation]
        for name in (universal(relation), "dep"):
            if name in self._ranks:
                return self._ranks[name]
        return len(self.order)

    def primitive(self, tag: str) -> Primitive:
        """The type of a phrase whose head has this part of speech, unless that is a verb."""
        return primitive_named(self._primitives.get(tag, self.other))

    def __repr__(self) -> str:
        names = [field.name for field in attrs.fields(Scheme) if field.init]
        changed = [name for name in names if getattr(self, name) != getattr(Scheme(), name)]
        return f"<Scheme with its own {', '.join(changed)}>" if changed else "Scheme()"

    # These are asked for each word, and a dict answers much sooner than a persistent map.
    @cached_property
    def _roles(self) -> dict[str, Role]:
        return dict(self.roles)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {name: self.order.index(name) for name in self.order}

    @cached_property
    def _primitives(self) -> dict[str, str]:
        return dict(self.primitives)


@lru_cache(1 << 10)
def universal(relation: str) -> str:
    """A relation without what a language adds after a colon."""
    return relation.partition(":")[0]
