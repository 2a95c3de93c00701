"""Saved forms of trees and scores. A tree is saved flat, so that it may be of any depth."""

import attrs

from rigidcat.errors import InvalidValueError
from rigidcat.serial.form import Form
from rigidcat.treebank import Parameters, Scores, Tree
from rigidcat.treebank.tree import CLOSE, flatten, unflatten_one


@attrs.frozen
class _Tree:
    symbols: tuple[str, ...]
    tokens: tuple[int, ...]


def _flatten_tree(tree: Tree) -> _Tree:
    symbols, tokens = flatten([tree])
    return _Tree(tuple(symbols), tuple(tokens))


def _unflatten_tree(record: _Tree) -> Tree:
    depth = 0
    for place, token in enumerate(record.tokens, 1):
        depth += -1 if token == CLOSE else 1 - token % 2
        if not CLOSE <= token < 2 * len(record.symbols):
            raise InvalidValueError(f"token {place - 1} stands for no symbol")
        if depth <= 0:
            if depth == 0 and 1 < place == len(record.tokens) and all(record.symbols):
                return unflatten_one(record.symbols, record.tokens)
            break
    raise InvalidValueError("the tokens must form one tree, and no symbol may be empty")


KINDS = {cls.__name__: cls for cls in (Tree, Scores, Parameters)}
FORMS = (Form(Tree, _Tree, _flatten_tree, _unflatten_tree),)
