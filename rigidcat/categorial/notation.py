r"""Types as text, in the paper's notation: `(t/t)/t`, and `x\t` with the argument first.

A large part that recurs is written once, as `(…)@1`, and is `@1` from then on. That keeps the
text proportional to the shared form of a type, however large the type is as a tree.
"""

import re
from collections import Counter
from collections.abc import Sequence

from rigidcat.categorial.types import NAME, Functor, Primitive, Type, TypeTable
from rigidcat.errors import InputError, Place, quoted

_LARGEST_REPEATED = 64
_TOKEN = re.compile(rf"\)(?:@[0-9]+)?|@[0-9]+|{NAME.pattern}|\S")


def format_types(types: Sequence[Type]) -> list[str]:
    """The text of each type. Later ones may use the abbreviations of earlier ones."""
    table = TypeTable()
    roots = table.add_all(types)
    uses = Counter([*roots, *(n for row in table.rows if isinstance(row, tuple) for n in row[::2])])
    labels: dict[int, str] = {}
    texts = []
    for root in roots:
        pieces: list[str] = []
        pending: list[int | str] = [root]
        while pending:
            item = pending.pop()
            row = item if isinstance(item, str) else labels.get(item, table.rows[item])
            if isinstance(row, str):
                pieces.append(row)
                continue
            part = int(item)
            if uses[part] > 1 and table.types[part].size > _LARGEST_REPEATED:
                labels[part] = f"@{len(labels) + 1}"
            if part != root or part in labels:
                pieces.append("(")
                pending.append(")" + labels.get(part, ""))
            pending += row[::-1] if row[1] == "/" else row
        texts.append("".join(pieces))
    return texts


def parse_type(text: str) -> Type:
    r"""Read a type. `x/y/z` is `(x/y)/z` and `z\y\x` is `z\(y\x)`; mixed slashes need brackets.

    Examples:
        >>> parse_type(r"(np\t)/np").argument
        Primitive(name='np')
    """
    return read_type(text, 0, len(text), Place("<type>", 1), {})


def read_type(line: str, start: int, end: int, place: Place, labels: dict[str, Type]) -> Type:
    """Read `line[start:end]`, using and adding to the abbreviations in `labels`."""

    def fault(problem: str, at: int) -> InputError:
        return InputError(problem, Place(place.source, place.line, at + 1), line)

    # The open brackets, each with its place, its types so far and the slashes between them.
    groups: list[tuple[int, list[Type], list[str]]] = [(start, [], [])]
    for found in _TOKEN.finditer(line, start, end):
        token, at, (_, operands, slashes) = found[0], found.start(), groups[-1]
        wants_type = len(operands) == len(slashes)
        if wants_type and token == "(":
            groups.append((at, [], []))
        elif wants_type and NAME.match(token):
            operands.append(Primitive(token))
        elif wants_type and token[0] == "@":
            if token not in labels:
                raise fault(f"the abbreviation {quoted(token)} is not defined", at)
            operands.append(labels[token])
        elif wants_type:
            raise fault(f"expected a type, found {quoted(token)}", at)
        elif token in ("/", "\\"):
            if slashes and slashes[0] != token:
                raise fault("a mix of / and \\ is ambiguous; add brackets", at)
            slashes.append(token)
        elif token[0] == ")" and len(groups) > 1:
            groups.pop()
            groups[-1][1].append(closed := _join(operands, slashes))
            if token[1:] and labels.setdefault(token[1:], closed) is not closed:
                raise fault(f"the abbreviation {quoted(token[1:])} is defined twice", at + 1)
        else:
            raise fault(f"expected a slash, found {quoted(token)}", at)
    opened, operands, slashes = groups.pop()
    if len(operands) == len(slashes):
        raise fault("expected a type", end)
    if groups:
        raise fault("this bracket is never closed", opened)
    return _join(operands, slashes)


def _join(operands: list[Type], slashes: list[str]) -> Type:
    forward = "/" in slashes
    result, *arguments = operands if forward else reversed(operands)
    for argument in arguments:
        result = Functor(result, "/" if forward else "\\", argument)
    return result
