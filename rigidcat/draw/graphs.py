"""Grammar graphs as in Seginer's paper: the two functor paths side by side, growing upwards.

Points are complex numbers, so that multiplying by a direction turns a shape to face that way.
"""

import math
from typing import NamedTuple

from rigidcat.categorial import Notation
from rigidcat.draw.figure import FAINT, INK, WORD, Figure, box, label
from rigidcat.draw.registry import figure_of, require_small
from rigidcat.errors import one_line, quoted
from rigidcat.twoletter import Graph

_RADIUS, _COLUMN, _LEVEL, _MARGIN = 11, 130, 52, 24
_BOW = 42  # How far an edge between the columns rises above its start.


class _Place(NamedTuple):
    """Column 0 is the path alpha, 1 is beta, and 2 holds any stray nodes. Levels count upwards."""

    column: int
    level: int


class _Stroke(NamedTuple):
    colour: str
    attributes: str


_FUNCTOR_EDGE = _Stroke(INK, 'stroke-width="1.6"')
_ARGUMENT_EDGE = _Stroke(FAINT, 'stroke-dasharray="5 4"')


def _places(graph: Graph) -> dict[int, _Place]:
    """Each node's place. A node lies above all those that were reached before it."""
    require_small(len(graph.edges))
    alpha, beta = graph.paths()
    places = {beta[0]: _Place(1, 0)}
    places[alpha[0]] = _Place(0, 0)
    if graph.violation() is None:
        for level, node in enumerate(graph.steps(), 1):
            if out := graph.edges[node]:
                places.setdefault(out.functor, _Place(places[node].column, level))
    # A graph that breaks Theorem 1 has no steps, so its nodes are just stacked.
    for column, nodes in enumerate([alpha, beta, range(len(graph.edges))]):
        unplaced = [node for node in dict.fromkeys(nodes) if node not in places]
        places |= {node: _Place(column, level) for level, node in enumerate(unplaced, 1)}
    return places


def _caption(graph: Graph, node: int) -> str:
    """The letters that start at a node."""
    letters = [letter for letter, at in zip(graph.letters, graph.starts, strict=True) if at == node]
    return ", ".join(each if each.strip() else quoted(each) for each in letters)


@figure_of.register
def graph_figure(graph: Graph, _notation: Notation) -> Figure:
    """Squares are start nodes, and the terminal node is hollow. Argument edges are dashed."""
    places = _places(graph)
    last_column = max(place.column for place in places.values())
    top = max(place.level for place in places.values())
    points = {
        node: complex(_MARGIN + place.column * _COLUMN, _MARGIN + (top - place.level) * _LEVEL)
        for node, place in sorted(places.items())
    }
    elements = []
    for node, point in points.items():
        if out := graph.edges[node]:
            result, argument = points[out.functor], points[out.argument]
            # The edge that closes a loop bows upwards, clear of the argument edge beside it.
            bend = _straight if result.real == point.real else _bowed
            elements += _arrow(point, result, bend(point, result), _FUNCTOR_EDGE)
            elements += _arrow(point, argument, _straight(point, argument), _ARGUMENT_EDGE)
    for node, point in points.items():
        elements += _node(graph, node, point, places[node].column)
    return Figure(2 * _MARGIN + last_column * _COLUMN, _MARGIN + (top + 1) * _LEVEL, elements)


def _node(graph: Graph, node: int, point: complex, column: int) -> list[str]:
    x, y = point.real, point.imag
    fill, ink = ("white", INK) if node == graph.terminal else (INK, "white")
    if node in graph.starts:
        elements = [
            box(x - _RADIUS, y - _RADIUS, 2 * _RADIUS, 2 * _RADIUS, fill, INK),
            label(x, y + 24, _caption(graph, node), WORD),
            label(x, y + 42, "αβ"[column], FAINT),
        ]
    else:
        elements = [f'<circle cx="{x}" cy="{y}" r="{_RADIUS}" fill="{fill}" stroke="{INK}"/>']
    out = graph.edges[node]
    if out and out.slash:
        elements.append(label(x, y, out.slash, ink))
    return elements


def _straight(start: complex, end: complex) -> tuple[complex, complex]:
    """The two control points of a straight edge, or of a small loop from a node to itself."""
    if start == end:
        return start - 45 - 30j, end - 45 + 30j
    return (start + end) / 2, (start + end) / 2


def _bowed(start: complex, end: complex) -> tuple[complex, complex]:
    """The two control points of an edge that first rises."""
    height, inset = start.imag - _BOW, (end.real - start.real) / 4
    return complex(start.real + inset, height), complex(end.real - inset, height)


def _arrow(
    start: complex, end: complex, controls: tuple[complex, complex], stroke: _Stroke
) -> list[str]:
    """A Bézier curve between the rims of two nodes, and its head."""
    first, second = controls
    leaving, arriving = _direction(first - start), _direction(end - second)
    tip = end - arriving * _RADIUS * math.sqrt(1.6)  # Clear of a square's corners too.
    path = f"M{_points(start + leaving * _RADIUS)}C{_points(first, second, tip - arriving * 6)}"
    head = _points(tip, tip + arriving * (-9 + 3.5j), tip + arriving * (-9 - 3.5j))
    return [
        f'<path d="{path}" fill="none" stroke="{stroke.colour}" {stroke.attributes}/>',
        f'<polygon points="{head}" fill="{stroke.colour}"/>',
    ]


def _direction(step: complex) -> complex:
    return step / abs(step)


def _points(*points: complex) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def graph_dot(graph: Graph) -> str:
    """The same picture for Graphviz, whose ranks are tied to our levels."""
    import graphviz

    def plain(text: str) -> str:
        # Graphviz reads entities even in plain labels.
        return graphviz.escape(one_line(text).replace("&", "&amp;"))

    places = _places(graph)
    style = {"style": "filled", "fixedsize": "true", "width": "0.3"}
    dot = graphviz.Digraph(graph_attr={"rankdir": "BT", "nodesep": "1.2"}, node_attr=style)
    for node, out in enumerate(graph.edges):
        is_start = node in graph.starts
        dot.node(
            str(node),
            plain(out.slash) if out and out.slash else "",
            xlabel=plain(_caption(graph, node)) if is_start else None,
            shape="square" if is_start else "circle",
            fillcolor="white" if node == graph.terminal else "gray75",
            group=str(places[node].column),
        )
    for node, out in enumerate(graph.edges):
        if out:
            rising = _functor_ranking(places[node], places[out.functor])
            level = _argument_ranking(places[node], places[out.argument])
            dot.edge(str(node), str(out.functor), **rising)
            dot.edge(str(node), str(out.argument), style="dashed", **level)
    return dot.source


def _functor_ranking(start: _Place, end: _Place) -> dict[str, str]:
    if end.column == start.column and end.level > start.level:
        return {"minlen": str(end.level - start.level)}
    return {"constraint": "false"}


def _argument_ranking(start: _Place, end: _Place) -> dict[str, str]:
    return {"minlen": "0"} if end.level == start.level else {"constraint": "false"}
