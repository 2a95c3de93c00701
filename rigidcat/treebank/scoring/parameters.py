"""EVALB's parameter files."""

import re
from collections import defaultdict

import attrs

from rigidcat._runtime.frozen import frozen_names, frozen_pairs
from rigidcat.errors import InputError, Place, quoted
from rigidcat.text.reading import Source, fields, name_of, read_lines

_NUMBERS = ("DEBUG", "MAX_ERROR", "CUTOFF_LEN", "LABELED")
_LABELS = ("DELETE_LABEL", "DELETE_LABEL_FOR_LENGTH", "QUOTE_LABEL")
_PAIRS = ("EQ_LABEL", "EQ_WORD")


@attrs.frozen
class Parameters:
    """The settings of EVALB, each named after its keyword.

    Attributes:
        cutoff_len: The greatest length of the sentences that are also scored apart.
        labeled: Whether a bracket needs the right label.
        delete_label: The labels that go unscored; a tag takes its word with it.
        delete_label_for_length: The tags whose words add nothing to a sentence's length.
        quote_label: The tags of quotes that are kept if only one side deletes them.
        eq_label: Pairs of labels that count as the same.
        eq_word: Pairs of words that count as the same.

    Examples:
        >>> Parameters(delete_label=["TOP"]).delete_label
        frozenset({'TOP'})
    """

    cutoff_len: int = 40
    labeled: bool = True
    delete_label: frozenset[str] = attrs.field(default=frozenset(), converter=frozen_names)
    delete_label_for_length: frozenset[str] = attrs.field(
        default=frozenset(), converter=frozen_names
    )
    quote_label: frozenset[str] = attrs.field(default=frozenset(), converter=frozen_names)
    eq_label: frozenset[tuple[str, str]] = attrs.field(default=frozenset(), converter=frozen_pairs)
    eq_word: frozenset[tuple[str, str]] = attrs.field(default=frozenset(), converter=frozen_pairs)


def read_parameters(source: Source, *, encoding: str = "utf-8") -> Parameters:
    r"""Read a `.prm` file, by its path or as a stream, in an `encoding`.

    `DEBUG` and `MAX_ERROR` have no effect: scoring never gives up.

    Examples:
        >>> import io
        >>> read_parameters(io.StringIO("CUTOFF_LEN 70\n")).cutoff_len
        70
    """
    numbers = {"CUTOFF_LEN": 40, "LABELED": 1}
    labels: dict[str, list[str]] = defaultdict(list)
    pairs: dict[str, list[list[str]]] = defaultdict(list)
    for number, line in enumerate(read_lines(source, encoding), 1):
        if not fields(line) or line.lstrip().startswith("#"):
            continue
        key, *values = fields(line)
        problem = _problem(key, values)
        if problem:
            raise InputError(problem, Place(name_of(source), number, 1), line)
        if key in _NUMBERS:
            numbers[key] = int(values[0])
        elif key in _LABELS:
            labels[key] += values
        else:
            pairs[key].append(values)
    return Parameters(
        cutoff_len=numbers["CUTOFF_LEN"],
        labeled=numbers["LABELED"] != 0,
        delete_label=labels["DELETE_LABEL"],
        delete_label_for_length=labels["DELETE_LABEL_FOR_LENGTH"],
        quote_label=labels["QUOTE_LABEL"],
        eq_label=pairs["EQ_LABEL"],
        eq_word=pairs["EQ_WORD"],
    )


def _problem(key: str, values: list[str]) -> str | None:
    if key in _PAIRS:
        return None if len(values) == 2 else f"{key} takes two values"
    if key not in (*_NUMBERS, *_LABELS):
        return f"unknown keyword {quoted(key)}"
    if len(values) != 1:
        return f"{key} takes one value"
    if key in _NUMBERS and not re.fullmatch("[0-9]{1,15}", values[0]):
        return f"{key} takes a whole number"
    return None
