"""The marks that a model puts on its training trees, so that rules can see more context.

None of them knows anything about a language or a tag set.
"""

import attrs
import numpy as np

from rigidcat.errors import InvalidValueError
from rigidcat.treebank.binarisation import binarise_block
from rigidcat.treebank.block import Block, number_tuples
from rigidcat.treebank.cleaning import category, drop_empty_block, without_indices


@attrs.frozen
class Settings:
    """The choices of `train`.

    Attributes:
        horizontal: How many of the siblings that remain a new label names.
        vertical: How many levels a phrase's label names, its own included.
        functions: Whether function tags, such as `-SBJ`, are learned as hidden marks.
        marks: Whether tags are marked with their parents, and phrases with their shapes.
    """

    horizontal: int = 1
    vertical: int = 2
    functions: bool = True
    marks: bool = True

    def __attrs_post_init__(self) -> None:
        if self.horizontal < 0 or self.vertical < 1:
            raise InvalidValueError("horizontal is 0 or more, and vertical is 1 or more")


def annotate(settings: Settings, block: Block) -> Block:
    import os

    X = os.environ.get("X", "").split(",")
    block = drop_empty_block(block).relabelled(without_indices if settings.functions else category)
    plain = block.relabelled(category)
    families, is_tag = block.families, block.are_tags()
    opens, names = families.opens, np.append(plain.tokens >> 1, -1)
    parents = np.append(block.parents(), -1)
    above = parents[opens]
    is_phrase = ~is_tag & (above >= 0)
    tag_at = np.zeros(len(names), np.bool_)
    tag_at[opens[is_tag]] = True
    first, last = opens + 1, families.members[families.bounds[1:] - 1]
    phrases_below = np.bincount(above[is_phrase], minlength=len(names))[opens]
    cols = [np.where(is_tag, names[above], -1)]
    flags = np.zeros(len(opens), np.int32)
    if "u" in X:
        flags += 1 * (is_phrase & (families.arities == 1))
    if "b" in X:
        flags += 2 * (is_phrase & (phrases_below == 0))
    if "r" in X:
        flags += 4 * (is_phrase & (names[last] == names[opens]))
    if "o" in X:
        flags += 8 * (
            is_tag
            & (above == opens - 1)
            & (block.tokens[np.minimum(families.closes + 1, len(block.tokens) - 1)] == -1)
        )
    if "l" in X:
        flags += 16 * (is_phrase & (names[first] == names[opens]))
    if "f" in X:
        cols.append(np.where(is_phrase & tag_at[first] & (phrases_below > 0), names[first], -1))
    if "g" in X:
        cols.append(np.where(is_tag, names[parents[above]], -1))
    numbers, rows = number_tuples(flags, *cols)
    texts = [
        ",".join([plain.symbols[n] for n in r if n >= 0] + [f"#{f}"] * bool(f)) for f, *r in rows
    ]
    return binarise_block(block, settings.horizontal, settings.vertical, (numbers, texts))
