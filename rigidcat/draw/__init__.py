"""Pictures: SVG of any value, DOT of graphs, and LaTeX and terminal text of trees."""

from rigidcat.draw.formats import Analysis, Drawable, HasGraph, dot, latex, save, svg, text

__all__ = ["Analysis", "Drawable", "HasGraph", "dot", "latex", "save", "svg", "text"]
