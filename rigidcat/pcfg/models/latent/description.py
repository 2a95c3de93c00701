"""The substates of a grammar as a table for people."""

from collections.abc import Collection, Iterator

import numpy as np

from rigidcat.errors import InvalidValueError, quoted
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.models.latent.grammar import Annotated
from rigidcat.pcfg.models.latent.rows import Rows
from rigidcat.pcfg.models.symbols import Symbol
from rigidcat.text.tables import Cell, Column, Table

_LEAST_SHOWN = 0.005


def described(grammar: Annotated, labels: Collection[str], top: int) -> Table:
    """The substates of some labels, or of all symbols, the commonest of each first."""
    symbols = grammar.layout.xbar.symbols
    names = list(map(name_of, symbols))
    for label in labels:
        if all(symbol.label != label for symbol in symbols):
            raise InvalidValueError(f"the model has no label {quoted(label)}")
    if top < 1:
        raise InvalidValueError("top is 1 or more")
    chosen = [number for number, each in enumerate(symbols) if each.label in labels or not labels]
    totals = grammar.layout.totals(grammar.counts)
    rows = [row for symbol in chosen for row in _rows(grammar, names, totals, symbol, top)]
    return Table(["substate", Column("count", ","), "likeliest"], rows)


def name_of(symbol: Symbol) -> str:
    """`@NP` is the start of an `NP`, `NP:word` a word beside others, and `NP#1` a copy."""
    if symbol.role == "rest":
        return f"@{symbol.label}"
    if symbol.is_bare_word:
        return f"{symbol.label}:word"
    return symbol.label + "".join(symbol.context)


def _rows(
    grammar: Annotated, names: list[str], totals: Rows, symbol: int, top: int
) -> Iterator[tuple[Cell, ...]]:
    layout = grammar.layout
    own = np.flatnonzero(layout.owners == symbol)
    # The rows of a back-off's children say nothing of how they are rewritten.
    own = own[(own < len(layout.keys) + len(layout.lhs)) | (own >= _first_entry(grammar))]
    for substate in np.argsort(-totals[symbol, : layout.sizes[symbol]], kind="stable").tolist():
        count = float(totals[symbol, substate])
        shares = grammar.table[own, substate] / count
        likeliest = [
            f"{_right_side(grammar, names, int(own[at]))} {shares[at]:.2f}"
            for at in np.argsort(-shares, kind="stable")[:top]
            if shares[at] >= min(_LEAST_SHOWN, shares.max())
        ]
        yield f"{names[symbol]}_{substate}", round(count), " | ".join(likeliest)


def _first_entry(grammar: Annotated) -> int:
    return len(grammar.table) - len(grammar.layout.tags)


def _right_side(grammar: Annotated, names: list[str], row: int) -> str:
    """What a row of the table rewrites to. The children of a back-off have no substates."""
    layout, xbar = grammar.layout, grammar.layout.xbar
    first_entry = _first_entry(grammar)
    if row >= first_entry:
        return xbar.words[int(xbar.entries.columns[0, row - first_entry])]
    if row >= len(layout.keys):
        rule, marks = row - len(layout.keys), ["", ""]
    else:
        rule = int(layout.pair_rules[row])
        marks = [f"_{layout.pairs.left[row]}", f"_{layout.pairs.right[row]}"]
    children = zip(xbar.rules.columns[1:, rule].tolist(), marks, strict=True)
    return "→ " + " ".join(names[child] + mark for child, mark in children if child != NO_CHILD)
