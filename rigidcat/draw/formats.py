"""A value's picture in each format."""

import itertools
import os
from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from rigidcat import categorial, extraction, pcfg, twoletter
from rigidcat.categorial import Derivation, Notation, Structure
from rigidcat.draw import derivations, graphs, trees
from rigidcat.draw.figure import Figure, document, stacked
from rigidcat.draw.lexicons import lexicon_latex
from rigidcat.draw.registry import MAX_NODES, figure_of, no_picture, require_small
from rigidcat.errors import InvalidValueError, LimitError, quoted
from rigidcat.text.notebook import Drawn
from rigidcat.text.reading import FilePath
from rigidcat.text.writing import write_file
from rigidcat.treebank import Tree
from rigidcat.twoletter import FiniteLanguage, Graph, Language

Analysis: TypeAlias = (
    Tree | pcfg.Parse | pcfg.NoParse | Structure | Derivation | extraction.Analysis
)
"""What is drawn as a tree or a derivation, in SVG, in LaTeX and as text."""

HasGraph: TypeAlias = Graph | Language | FiniteLanguage | twoletter.Hypothesis | categorial.Grammar
"""What has a picture in DOT. A grammar must be rigid and of two letters."""

Drawable: TypeAlias = Drawn | Analysis | extraction.Lexicon | extraction.Model
"""What has a picture in SVG: also charts, grammars, models, languages and hypotheses."""

Format: TypeAlias = Literal["svg", "dot", "latex", "text"]

_SUFFIXES: dict[str, Format] = {".svg": "svg", ".dot": "dot", ".tex": "latex", ".txt": "text"}


def svg(value: Drawable, notation: Notation = "paper") -> str:
    """A picture as the text of an SVG file. A large grammar gets a summary.

    Args:
        value: What to draw.
        notation: How to write types.

    Raises:
        LimitError: A tree, a derivation or a graph has more than 5,000 nodes.

    Examples:
        >>> ">owls</text>" in svg(Tree("NP", ["owls"]))
        True
    """
    return _svg_of_all([value], notation)


def text(value: Analysis, notation: Notation = "paper") -> str:
    """A tree or a derivation for the terminal. The arguments are those of `svg`.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> print(text(parse_tree("(S (NP owls) (VP hunt))")), end="")
             S
          ┌──┴──┐
         NP    VP
          │     │
        owls  hunt
    """
    return _text(value, notation)


def latex(
    value: Analysis | categorial.Grammar | extraction.Lexicon, notation: Notation = "paper"
) -> str:
    r"""A tree for the package `forest`; a derivation or a lexicon as a plain table.

    The arguments are those of `svg`.

    Examples:
        >>> print(latex(Tree("NP", ["owls"])), end="")
        \begin{forest}
        [{NP} [{owls}]]
        \end{forest}
    """
    return _latex(value, notation)


def dot(value: HasGraph) -> str:
    """The graph of a `value` for Graphviz: a language's first, or that of a conjecture.

    Examples:
        >>> dot(Language("b", "a", 0, 2)).startswith("digraph")
        True
    """
    return _dot(value)


def save(value: Drawable, path: FilePath, notation: Notation = "paper") -> None:
    """Write a picture in the format of the path's suffix: `.svg`, `.dot`, `.tex` or `.txt`.

    Args:
        value: What to draw.
        path: The file to write.
        notation: How to write types.

    Examples:
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     save(Tree("NP", ["owls"]), f"{folder}/tree.svg")
    """
    write_file(path, pictures([value], format_of(path), notation))


def format_of(path: FilePath) -> Format:
    """The format that a path's suffix stands for."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in _SUFFIXES:
        known = ", ".join(_SUFFIXES)
        raise InvalidValueError(f"{quoted(os.fspath(path))} must end in one of {known}")
    return _SUFFIXES[suffix]


def pictures(values: Iterable[object], form: Format, notation: Notation) -> Iterator[str]:
    """The pieces of one file with a picture of each value."""
    if form == "svg":
        yield _svg_of_all(values, notation)
        return
    separator = ""
    for value in values:
        if form == "dot":
            yield separator + _dot(value)
        elif form == "latex":
            yield separator + _latex(value, notation)
        else:
            yield separator + _text(value, notation)
        separator = "\n"


def in_notebook(value: Drawable) -> str | None:
    """`svg`, or nothing if that is too large, which makes a notebook show the value as text."""
    try:
        return svg(value)
    except LimitError:
        return None


def _svg_of_all(values: Iterable[object], notation: Notation) -> str:
    figures: list[Figure] = []
    elements = 0  # About two for each node: its label, and the line to it.
    for value in values:
        figure = _figure(value, notation)
        elements += len(figure.elements)
        if figures and elements > 2 * MAX_NODES:
            raise LimitError("nodes in a picture of several trees", MAX_NODES)
        figures.append(figure)
    return document(stacked(figures))


def _figure(value: object, notation: Notation) -> Figure:
    match _tree_or_derivation(value):
        case Tree() as tree:
            return trees.tree_figure(tree)
        case Derivation() as derivation:
            return derivations.derivation_figure(derivation, notation)
    return figure_of(value, notation)


def _text(value: object, notation: Notation) -> str:
    match _tree_or_derivation(value):
        case Tree() as tree:
            return trees.tree_text(tree)
        case Derivation() as derivation:
            return derivations.derivation_text(derivation, notation)
    raise no_picture(value, "text")


def _latex(value: object, notation: Notation) -> str:
    if isinstance(value, categorial.Grammar | extraction.Lexicon):
        return lexicon_latex(value, notation)
    match _tree_or_derivation(value):
        case Tree() as tree:
            return trees.tree_latex(tree)
        case Derivation() as derivation:
            return derivations.derivation_latex(derivation, notation)
    raise no_picture(value, "LaTeX")


def _dot(value: object) -> str:
    found = value.conjecture() if isinstance(value, twoletter.Hypothesis) else value
    match found:
        case Language() | FiniteLanguage():
            require_small(found.steps())
            return graphs.graph_dot(next(found.graphs()))
        case categorial.Grammar():
            return graphs.graph_dot(twoletter.graph_of(found))
        case Graph():
            return graphs.graph_dot(found)
    raise no_picture(value, "DOT")


def _tree_or_derivation(value: object) -> Tree | Derivation | None:
    """What an `Analysis` is drawn as. One that is too large is refused."""
    match value:
        case Tree():
            nodes = itertools.islice(filter(None, value.walk()), MAX_NODES + 1)
            require_small(sum(1 for _ in nodes))
            return value
        case Derivation():
            require_small(len(value.structure.shape))
            return value
        case pcfg.Parse() | pcfg.NoParse():
            return _tree_or_derivation(value.tree)
        case Structure():
            return _tree_or_derivation(trees.tree_of_structure(value))
        case extraction.Analysis():
            return _tree_or_derivation(value.derivation)
    return None
