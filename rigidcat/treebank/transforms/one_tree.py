"""Cleaning one tree that shows no sign of a dialect, without the arrays that recognition needs."""

import functools
from collections.abc import Iterable

from rigidcat.treebank.dialects.dialect import NONE_TAG, Dialect
from rigidcat.treebank.dialects.recognition import label_may_be_evidence, words_may_be_evidence
from rigidcat.treebank.dialects.spelling import without_functions
from rigidcat.treebank.tree import CHILDLESS, END, OPEN, WORD, Flat, Tree, flatten, unflatten

_END, _TWO_WORDS = bytes([END]), bytes([OPEN, WORD, WORD, END])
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
    steps = zip(raw_names, shape.replace(_END, b""), strict=True)
    names = tuple([name if step == WORD else _category(name) for name, step in steps])
    distinct = set(names)
    if _IN_DOUBT in distinct:
        return None
    if NONE_TAG in distinct:
        names, shape = _pruned(names, shape)
        if not names or NONE_TAG in names:  # It stands where it is no tag.
            return None
    cleaned = unflatten(names, shape)
    return None if words_may_be_evidence(cleaned.leaves()) else cleaned


def _pruned(all_names: Iterable[str], shape: bytes) -> Flat:
    """A flat form less the words that follow `-NONE-`, and the nodes that this leaves empty."""
    unread = iter(all_names)
    names: list[str] = []
    steps: list[int] = []
    for step in shape:
        if step != END:
            name = next(unread)
            if step == OPEN or names[-1] != NONE_TAG:
                names.append(name)
                steps.append(step)
        elif steps[-1] == OPEN:
            names.pop()
            steps.pop()
        else:
            steps.append(END)
    return tuple(names), bytes(steps)


@functools.lru_cache(4096)
def _category(label: str) -> str:
    category = without_functions(label)
    only_looks_empty = category == NONE_TAG and label != NONE_TAG
    return _IN_DOUBT if only_looks_empty or label_may_be_evidence(label) else category
