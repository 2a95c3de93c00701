"""Trees from the root down, as SVG, terminal text and LaTeX. Nothing here recurses."""

import math
from collections.abc import Callable

import attrs

from rigidcat.categorial import Slash, Structure
from rigidcat.categorial.structure import ARROWS
from rigidcat.draw.figure import INK, WORD, Figure, label, line, text_width
from rigidcat.draw.grid import columns, grid
from rigidcat.draw.tex import escaped
from rigidcat.treebank import Tree

_LEVEL, _CLEARANCE = 44, 10


@attrs.define
class _Node:
    """A label or a word. `x` is its centre, in a room that it shares with its descendants."""

    text: str
    depth: int
    is_word: bool
    width: int
    children: list["_Node"] = attrs.field(factory=list)
    room: int = 0
    offset: int = 0  # Of its room within its parent's, and in the end within the picture.
    x: int = 0


def _laid_out(tree: Tree, measure: Callable[[str], float], gap: int) -> list[_Node]:
    """The nodes in preorder, each above the middle of its children."""
    nodes, above = list[_Node](), list[_Node]()
    for item in tree.walk():
        if item is None:
            above.pop()
            continue
        text = item if isinstance(item, str) else item.label
        nodes.append(_Node(text, len(above), isinstance(item, str), math.ceil(measure(text))))
        if above:
            above[-1].children.append(nodes[-1])
        if isinstance(item, Tree):
            above.append(nodes[-1])
    for node in reversed(nodes):
        end = -gap
        for child in node.children:
            child.offset, end = end + gap, end + gap + child.room
        ends = [child.offset + child.x for child in node.children[:1] + node.children[-1:]]
        middle = sum(ends) // 2
        node.x = max(middle, node.width // 2)
        for child in node.children:
            child.offset += node.x - middle
        node.room = max(end + node.x - middle, node.x - node.width // 2 + node.width)
    for node in nodes:
        node.x += node.offset
        for child in node.children:
            child.offset += node.offset
    return nodes


def tree_figure(tree: Tree) -> Figure:
    nodes, elements = _laid_out(tree, text_width, 12), []
    for node in nodes:
        y = node.depth * _LEVEL + _CLEARANCE
        elements.append(label(node.x, y, node.text, WORD if node.is_word else INK))
        for child in node.children:
            elements.append(line(node.x, y + _CLEARANCE, child.x, y + _LEVEL - _CLEARANCE))
    return Figure(nodes[0].room, max(n.depth for n in nodes) * _LEVEL + 2 * _CLEARANCE, elements)


def tree_text(tree: Tree) -> str:
    pieces = []
    for node in _laid_out(tree, columns, 2):
        pieces.append((2 * node.depth, node.x - node.width // 2, node.text))
        if node.children:
            pieces.append((2 * node.depth + 1, node.children[0].x, _branches(node)))
    return grid(pieces)


def _branches(node: _Node) -> str:
    first, *others = (child.x for child in node.children)
    if not others:
        return "│"
    signs = ["┌", *"─" * (others[-1] - first - 1), "┐"]
    for x in others[:-1]:
        signs[x - first] = "┬"
    signs[node.x - first] = "┼" if node.x in others else "┴"
    return "".join(signs)


def tree_latex(tree: Tree) -> str:
    pieces, depth = [r"\begin{forest}"], 0
    for item in tree.walk():
        if item is None:
            pieces.append("]")
            depth -= 1
        elif isinstance(item, str):
            pieces.append(f" [{{{escaped(item)}}}]")
        else:
            pieces.append(f"\n{'  ' * min(depth, 20)}[{{{escaped(item.label)}}}")
            depth += 1
    return "".join(pieces) + "\n\\end{forest}\n"


def tree_of_structure(structure: Structure) -> Tree:
    """A structure with its arrows as labels; a lone word is a label itself."""

    def join(functor: Tree | str, argument: Tree | str, slash: Slash) -> Tree | str:
        return Tree(ARROWS[slash], (functor, argument) if slash == "/" else (argument, functor))

    whole = structure.fold(structure.words.__getitem__, join)
    return whole if isinstance(whole, Tree) else Tree(whole)
