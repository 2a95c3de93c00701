"""Grammar graphs as in Seginer's paper: the two functor paths side by side, growing upwards."""

import math

from rigidcat.draw.figure import FAINT, INK, WORD, Figure, box, label
from rigidcat.errors import one_line, quoted
from rigidcat.twoletter import Graph

_RADIUS, _COLUMN, _LEVEL, _MARGIN = 11, 130, 52, 24


def _places(graph: Graph) -> dict[int, tuple[int, int]]:
    """Each node's column and level. A node lies above all those that were reached before it."""
    alpha, beta = graph.paths()
    places = {beta[0]: (1, 0)} | {alpha[0]: (0, 0)}
    if graph.violation() is None:
        for level, node in enumerate(graph.steps(), 1):
            if out := graph.edges[node]:
                places.setdefault(out.functor, (places[node][0], level))
    for column, nodes in enumerate([alpha, beta, range(len(graph.edges))]):
        unplaced = [node for node in dict.fromkeys(nodes) if node not in places]
        places |= {node: (column, level) for level, node in enumerate(unplaced, 1)}
    return places


def _caption(graph: Graph, node: int) -> str:
    letters = [letter for letter, at in zip(graph.letters, graph.starts, strict=True) if at == node]
    return ", ".join(each if each.strip() else quoted(each) for each in letters)


def graph_figure(graph: Graph) -> Figure:
    places = _places(graph)
    width, top = (max(place[axis] for place in places.values()) for axis in (0, 1))
    points = {
        node: complex(_MARGIN + column * _COLUMN, _MARGIN + (top - level) * _LEVEL)
        for node, (column, level) in sorted(places.items())
    }
    elements = []
    for node, point in points.items():
        if out := graph.edges[node]:
            # The edge that closes a loop bows upwards, clear of the argument edge beside it.
            is_straight = places[out.functor][0] == places[node][0]
            elements += _arrow(point, points[out.functor], bowed=not is_straight, dashed=False)
            elements += _arrow(point, points[out.argument], bowed=False, dashed=True)
    for node, point in points.items():
        x, y, fill = point.real, point.imag, "white" if node == graph.terminal else INK
        if node in graph.starts:
            elements.append(box(x - _RADIUS, y - _RADIUS, 2 * _RADIUS, 2 * _RADIUS, fill, INK))
            elements.append(label(x, y + 24, _caption(graph, node), WORD))
            elements.append(label(x, y + 42, "αβ"[places[node][0]], FAINT))
        else:
            elements.append(
                f'<circle cx="{x}" cy="{y}" r="{_RADIUS}" fill="{fill}" stroke="{INK}"/>'
            )
        if (out := graph.edges[node]) and out.slash:
            elements.append(label(x, y, out.slash, INK if node == graph.terminal else "white"))
    return Figure(2 * _MARGIN + width * _COLUMN, _MARGIN + top * _LEVEL + 52, elements)


def _arrow(start: complex, end: complex, *, bowed: bool, dashed: bool) -> list[str]:
    """A curve between the rims of two nodes. Points are complex, so a product is a turn."""
    if start == end:
        controls = start - 45 - 30j, end - 45 + 30j
    elif bowed:
        above, inset = complex(end.real, start.imag), (end - start).real / 4
        controls = start + inset - 42j, above - inset - 42j
    else:
        controls = (start + end) / 2, (start + end) / 2
    leaving, arriving = (step / abs(step) for step in (controls[0] - start, end - controls[1]))
    tip = end - arriving * _RADIUS * math.sqrt(1.6)
    curve = _points(start + leaving * _RADIUS), _points(*controls, tip - arriving * 6)
    head = _points(tip, tip + arriving * (-9 + 3.5j), tip + arriving * (-9 - 3.5j))
    colour, dashes = (FAINT, ' stroke-dasharray="5 4"') if dashed else (INK, ' stroke-width="1.6"')
    return [
        f'<path d="M{curve[0]}C{curve[1]}" fill="none" stroke="{colour}"{dashes}/>',
        f'<polygon points="{head}" fill="{colour}"/>',
    ]


def _points(*points: complex) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def graph_dot(graph: Graph) -> str:
    import graphviz

    def plain(text: str) -> str:
        # Graphviz reads entities even in plain labels.
        return graphviz.escape(one_line(text).replace("&", "&amp;"))

    style = {"style": "filled", "fixedsize": "true", "width": "0.3"}
    dot = graphviz.Digraph(graph_attr={"rankdir": "BT", "nodesep": "1.2"}, node_attr=style)
    places = _places(graph)
    for node, out in enumerate(graph.edges):
        is_start, is_terminal = node in graph.starts, node == graph.terminal
        dot.node(
            str(node),
            plain((out and out.slash) or ""),
            xlabel=plain(_caption(graph, node)) if is_start else None,
            shape="square" if is_start else "circle",
            fillcolor="white" if is_terminal else "gray75",
            group=str(places[node][0]),
        )
    for node, out in enumerate(graph.edges):
        if out:
            rise = places[out.functor][1] - places[node][1]
            if places[out.functor][0] == places[node][0] and rise > 0:
                dot.edge(str(node), str(out.functor), minlen=str(rise))
            else:
                dot.edge(str(node), str(out.functor), constraint="false")
            ranking = (
                {"minlen": "0"}
                if places[node][1] == places[out.argument][1]
                else {"constraint": "false"}
            )
            dot.edge(str(node), str(out.argument), style="dashed", **ranking)
    return dot.source
