"""Cleaning one tree that shows no sign of a dialect, without the arrays that recognition needs."""

import functools
from collections.abc import Iterable

from rigidcat.treebank.dialects.dialect import NONE_TAG, Dialect
from rigidcat.treebank.dialects.recognition import label_may_be_evidence, words_may_be_evidence
from rigidcat.treebank.dialects.spelling import without_functions
from rigidcat.treebank.tree import CHILDLESS, END, OPEN, WORD, Tree, flatten, unflatten

_TWO_WORDS = bytes([OPEN, WORD, WORD, END])
_IN_DOUBT = ""  # No label is empty.


def cleaned_as_penn(
    tree: Tree, dialect: Dialect | str | None = None, report: object = None
) -> Tree | None:
    """What `clean` gives for these arguments; or `None` if that needs more than Penn's basics.

    Those are to cut labels, and to drop `-NONE-` nodes with all that they leave empty.
    """
    if dialect not in (None, "penn") or report is not None:
        return None
    raw_names, shape = flatten(tree)
    if CHILDLESS in shape or _TWO_WORDS in shape:
        return None
    names, steps = _cut_and_pruned(raw_names, shape)
    if not names or _IN_DOUBT in names or NONE_TAG in names:
        return None
    cleaned = unflatten(tuple(names), bytes(steps))
    return None if words_may_be_evidence(cleaned.leaves()) else cleaned


def _cut_and_pruned(raw_names: Iterable[str], shape: bytes) -> tuple[list[str], list[int]]:
    """A flat form with categories for labels, less the words that follow `-NONE-`."""
    unread = iter(raw_names)
    names: list[str] = []
    steps: list[int] = []
    for step in shape:
        if step == OPEN:
            names.append(_category(next(unread)))
        elif step == WORD:
            word = next(unread)
            if names[-1] == NONE_TAG:
                continue
            names.append(word)
        elif steps[-1] == OPEN and names[-1] != _IN_DOUBT:  # The node has been left empty.
            names.pop()
            steps.pop()
            continue
        steps.append(step)
    return names, steps


@functools.lru_cache(4096)
def _category(label: str) -> str:
    category = without_functions(label)
    only_looks_empty = category == NONE_TAG and label != NONE_TAG
    return _IN_DOUBT if only_looks_empty or label_may_be_evidence(label) else category
