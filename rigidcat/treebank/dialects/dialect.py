"""A dialect: what in a treebank is annotation rather than sentence."""

import itertools
import re
from typing import Literal, get_args

import attrs

from rigidcat._runtime.frozen import frozen_names, frozen_pairs
from rigidcat.errors import InvalidValueError, quoted
from rigidcat.treebank.dialects.spelling import (
    STAR,
    STARRED,
    ZERO,
    without_functions,
    without_indices,
)

Childless = Literal["marks", "words", "kept"]
Labels = Literal["categories", "functions", "whole"]

NONE_TAG = "-NONE-"
"""The Penn Treebank's label over an empty element."""

SECOND_WORD = " "
"""The `lemma_mark` of leaves such as `(v come comer)`."""


@attrs.frozen
class Dialect:
    r"""How a treebank is written. `Dialect()` is the Penn Treebank's way.

    Attributes:
        metadata: The labels of nodes that are no part of the sentence, such as `ID`.
        empty_tags: The labels of nodes that hold empty elements.
        traces: Whether words such as `*T*-1` and `*pro*` are empty under any label.
        empty_words: Pairs of a category and a word, which is empty as the only word of such a
            node. `"0"` stands for `0-2` too, and `"*word*"` for any word between stars.
        childless: What a node without children is. With `"marks"`, `(.)` is `(. .)` and one with
            a name is dropped. With `"words"`, `(NN (Kera))` is `(NN Kera)`. Or it is `"kept"`.
        lemma_mark: What parts a word from its lemma: `"-"` in `menn-maður`, a space in
            `(v come comer)`, and nothing if there are no lemmas.
        labels: What is kept of `NP-SBJ-1`: its `"categories"` (`NP`), its `"functions"` too
            (`NP-SBJ`), or the `"whole"` of it.
        function_pattern: A regular expression for function tags that are written another way.

    Examples:
        >>> Dialect(function_pattern=r"\*.+").category("NP*SUBJ")
        'NP'
        >>> print(Dialect(metadata={"ID"}, lemma_mark="-"))
        metadata in ID, lemmas after '-'
    """

    metadata: frozenset[str] = attrs.field(default=frozenset(), converter=frozen_names)
    empty_tags: frozenset[str] = attrs.field(default=frozenset([NONE_TAG]), converter=frozen_names)
    traces: bool = True
    empty_words: frozenset[tuple[str, str]] = attrs.field(
        default=frozenset(), converter=frozen_pairs
    )
    childless: Childless = "marks"
    lemma_mark: str = ""
    labels: Labels = "categories"
    function_pattern: str = ""

    def __attrs_post_init__(self) -> None:
        if self.childless not in get_args(Childless):
            raise InvalidValueError("childless is 'marks', 'words' or 'kept'")
        if self.labels not in get_args(Labels):
            raise InvalidValueError("labels is 'categories', 'functions' or 'whole'")
        try:
            re.compile(self.function_pattern)
        except (re.error, RecursionError, OverflowError) as error:
            raise InvalidValueError(f"function_pattern is no regular expression: {error}") from None

    def category(self, label: str) -> str:
        """What cleaning leaves of `label`.

        Examples:
            >>> Dialect().category("NP-SBJ-1")
            'NP'
        """
        if self.labels == "whole":
            return label
        if self.labels == "functions":
            return without_indices(label)
        if self.function_pattern:
            label = re.sub(self.function_pattern, "", label) or label
        return without_functions(label)

    def keeping_functions(self) -> "Dialect":
        """The dialect in which labels keep their function tags, but not their indices.

        Examples:
            >>> Dialect().keeping_functions().category("NP-SBJ-1")
            'NP-SBJ'
        """
        return attrs.evolve(self, labels="functions") if self.labels == "categories" else self

    @staticmethod
    def named(name: str) -> "Dialect":
        """One of the dialects in `DIALECTS`, by its `name`.

        Examples:
            >>> Dialect.named("icepahc").lemma_mark
            '-'
        """
        if name not in DIALECTS:
            names = ", ".join(DIALECTS)
            raise InvalidValueError(f"there is no dialect {quoted(str(name))}; there are {names}")
        return DIALECTS[name]

    def __str__(self) -> str:
        if self == DIALECTS["none"]:
            return "none"
        features = []
        if self.childless == "words":
            features.append("words in brackets")
        if self.metadata:
            features.append(f"metadata in {' '.join(sorted(self.metadata))}")
        if self.empty_words:
            forms = sorted({form for _, form in self.empty_words})
            features.append(f"empty elements spelled {' '.join(forms)}")
        if self.lemma_mark == SECOND_WORD:
            features.append("a lemma beside each word")
        elif self.lemma_mark:
            features.append(f"lemmas after {quoted(self.lemma_mark)}")
        if self.function_pattern:
            features.append(f"function tags like {quoted(self.function_pattern)}")
        return ", ".join(features) or "Penn"


WH_PHRASES = ("WHNP", "WHPP", "WHADJP", "WHADVP", "WNP", "WPP", "WADJP", "WADVP", "WQP")
PHRASES = (*WH_PHRASES, "NP", "PP", "VP", "ADJP", "ADVP", "QP", "CP", "IP", "S", "SBAR")
HOLDERS_OF_ZERO = (*WH_PHRASES, "SBAR", "C", "P", "TO")
"""The categories under which `0` is a missing word, in treebanks that have no `-NONE-`."""
_VERBS = [
    verb + form
    for verb in ("VB", "VA", "BE", "DO", "HV", "MD", "RD")
    for form in ("", "N", "D", "P", "I", "DI", "PI", "DS", "PS", "0", "2")
]
HOLDERS_OF_STARS = (*PHRASES, *_VERBS, "N", "P", "TO", "CONJ", "SCON", "CND", "AX", "NEG", "PASS")
"""The categories under which a star is an elided word."""

FLORESTA_FUNCTIONS = r"^[^a-z]+\+(?=[a-z?])"
"""The start of `SUBJ+np`, and of `ADVL/N<[+1]+pp`, which has two possible functions."""
SINICA_ROLES = r"^(([A-Za-z][a-z]+|DUMMY)[0-9]?(\[\+\w+\])?:)+(?=[A-Z得])"
"""The start of `theme:NP`, `topic[+theme]:NP` and `complement:得‧VP`."""

_ZEROS = set(itertools.product(HOLDERS_OF_ZERO, [ZERO]))
_STARS = set(itertools.product(HOLDERS_OF_STARS, [STAR]))
_STARRED = set(itertools.product(HOLDERS_OF_STARS, [STARRED]))

DIALECTS = {
    "none": Dialect(empty_tags=(), traces=False, childless="kept", labels="whole"),
    "penn": Dialect(),
    "untagged": Dialect(empty_words=_ZEROS | _STARS),
    "historical": Dialect({"ID", "CODE"}, empty_words=_ZEROS | _STARS),
    "icepahc": Dialect({"ID", "CODE"}, empty_words=_ZEROS | _STARS, lemma_mark="-"),
    "keyaki": Dialect({"ID"}, empty_words=_STARS | _STARRED),
    "greynir": Dialect({"META", "lemma", "exp_seg", "exp_abbrev"}),
    "cess": Dialect(lemma_mark=SECOND_WORD),
    "floresta": Dialect(function_pattern=FLORESTA_FUNCTIONS),
    "sinica": Dialect(function_pattern=SINICA_ROLES),
    "idn": Dialect(empty_words=_ZEROS | _STARS, childless="words"),
}
"""The dialects that have names. `none` leaves everything as it is."""
