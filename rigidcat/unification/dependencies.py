"""Structures from the dependency trees of CoNLL-U, with each head as the functor."""

import itertools
from collections.abc import Iterator, Sequence

import attrs

from rigidcat.categorial import Structure
from rigidcat.errors import InputError, Place, quoted
from rigidcat.text.reading import Source, name_of, read_lines

_COLUMNS = ("id", "form", "_2", "_3", "_4", "_5", "head")


@attrs.frozen
class Dependencies:
    """The structures of a CoNLL-U file, over which it iterates.

    Attributes:
        nonprojective: The first line of each sentence whose arcs cross, and so has no structure.
    """

    structures: tuple[Structure, ...]
    nonprojective: tuple[int, ...]

    def __iter__(self) -> Iterator[Structure]:
        return iter(self.structures)


def read_conllu(source: Source, *, encoding: str = "utf-8") -> Dependencies:
    """Read CoNLL-U. A head takes its dependents nearest first, those on its right before the left.

    Lines for ranges of words and for empty nodes are passed over.
    """
    structures, nonprojective = [], []
    lines = enumerate(map(str.strip, read_lines(source, encoding)), 1)
    for is_sentence, group in itertools.groupby(lines, key=lambda entry: bool(entry[1])):
        rows = [(number, line) for number, line in group if is_sentence and line[0] != "#"]
        if not rows:
            continue
        words, heads = _sentence(rows, name_of(source))
        if (shape := _shape(heads, Place(name_of(source), rows[0][0]))) is None:
            nonprojective.append(rows[0][0])
        else:
            structures.append(Structure(words, shape))
    return Dependencies(tuple(structures), tuple(nonprojective))


def _sentence(rows: Sequence[tuple[int, str]], name: str) -> tuple[list[str], list[int]]:
    from conllu.exceptions import ParseException
    from conllu.parser import parse_line

    words, heads = list[str](), list[int]()
    for number, line in rows:
        place = Place(name, number, 1)
        try:
            token = parse_line(line, _COLUMNS)
        except (ParseException, ValueError) as error:
            raise InputError(f"this is not CoNLL-U: {quoted(str(error))}", place, line) from None
        if isinstance(token["id"], tuple):
            continue
        if token["id"] != len(words) + 1:
            problem = f"expected word {len(words) + 1}; a blank line must end each sentence"
            raise InputError(problem, place, line)
        if not token.get("form") or token.get("head") is None:
            raise InputError("expected a word in column 2 and its head in column 7", place, line)
        words.append(token["form"].replace(" ", "\xa0"))  # So that it stays one word when typed.
        heads.append(token["head"])
    return words, heads


def _shape(heads: Sequence[int], place: Place) -> str | None:
    """The shape of the structure, or `None` if it would put the words in another order."""
    dependents: dict[int, list[int]] = {}
    for word, head in enumerate(heads, 1):
        dependents.setdefault(head, []).append(word)
    order, steps = [], []
    pending: list[int | str] = list(dependents.get(0, []))
    while pending:
        if isinstance(task := pending.pop(), str):
            steps.append(task)
        elif task < 0:
            steps.append(".")
            order.append(-task)
        else:
            left = [word for word in dependents.get(task, ()) if word < task]
            right = [
                step for word in dependents.get(task, ()) if word > task for step in (word, ">")
            ]
            pending += reversed([*left, -task, *right, *"<" * len(left)])
    if len(dependents.get(0, ())) != 1 or len(order) != len(heads):
        raise InputError("the heads of this sentence do not form a tree with one root", place)
    return "".join(steps) if order == sorted(order) else None
