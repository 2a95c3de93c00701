"""CoNLL-U, the format of Universal Dependencies: a line of ten columns for each word."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache

import attrs

from rigidcat.errors import InputError, InvalidValueError, Place, quoted
from rigidcat.text.reading import FilePath, Source, fields, name_of, read_lines
from rigidcat.text.writing import write_file
from rigidcat.treebank.dependencies import BLANK, DependencyTree, OtherLine, read_at

_COLUMNS = 10
_ID, _FORM, _HEAD = 0, 1, 6
_RANGE_OR_EMPTY_NODE = re.compile(r"[0-9]+[-.][0-9]+")
_is_number = lru_cache(1 << 10)(re.compile(r"[0-9]{1,9}").fullmatch)
_FIRST_WORD = re.compile(r"(?:\s*#.*)*+\s*(?:(?:1|1-[0-9]+|0\.1)[ \t]+[^:\s]|1\t:)")
_NAMES = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_DECLARED = re.compile(r"#\s*global\.columns\s*=(.*)")
_BREAKS = str.maketrans("\t\n\r", "   ")


def is_conllu(text: str) -> bool:
    r"""Whether a text, or the start of one, is meant as CoNLL-U: it begins with a word number 1.

    Examples:
        >>> is_conllu("# text = Rain\n1\tRain\t_\t_\t_\t_\t0\troot\t_\t_\n"), is_conllu("(S Rain)")
        (True, False)
    """
    return _FIRST_WORD.match(text) is not None


def read_conllu(source: Source, *, encoding: str = "utf-8") -> Iterator[DependencyTree]:
    r"""The sentences of a CoNLL-U file, lazily.

    The columns after HEAD may be missing. In a line without tabs, spaces part the columns.

    Args:
        source: A path or an open file.
        encoding: The file's encoding.

    Examples:
        >>> from io import StringIO
        >>> text = "1 owls _ NOUN _ _ 2 nsubj\n2 hunt _ VERB _ _ 0 root"
        >>> next(read_conllu(StringIO(text))).relations
        ('nsubj', 'root')
    """
    sentence = _Sentence(name_of(source))
    for number, line in enumerate(read_lines(source, encoding), 1):
        text = line.strip(" \t")
        if text:
            sentence.add(text, number)
        elif sentence.rows:
            yield sentence.tree()
            sentence = _Sentence(sentence.source)
    if sentence.rows:
        yield sentence.tree()


@attrs.define
class _Sentence:
    """The lines of the sentence that is being read."""

    source: str
    first_line: int = 0
    rows: list[list[str]] = attrs.Factory(list)
    other_lines: list[OtherLine] = attrs.Factory(list)

    def add(self, line: str, number: int) -> None:
        if line.startswith("#"):
            self._add_comment(line, number)
            return
        row = line.split("\t")
        if len(row) != _COLUMNS or " " in line or "\t\t" in line:
            row = _tidied(line)
        expected = f"{len(self.rows) + 1}"
        if row[_ID] == expected and len(row) == _COLUMNS and row[_FORM] and _is_number(row[_HEAD]):
            self.first_line = self.first_line or number
            self.rows.append(row)
        elif _RANGE_OR_EMPTY_NODE.fullmatch(row[_ID]):
            self.other_lines.append(OtherLine(len(self.rows), "\t".join(row)))
        else:
            raise InputError(_problem(row, expected), Place(self.source, number, 1), line)

    def _add_comment(self, line: str, number: int) -> None:
        declared = _DECLARED.match(line)
        if declared and not _NAMES.startswith(" ".join(declared[1].split())):
            problem = f"this is CoNLL-U Plus with columns of its own; expected {_NAMES}"
            raise InputError(problem, Place(self.source, number, 1), line)
        self.other_lines.append(OtherLine(len(self.rows), line))

    def tree(self) -> DependencyTree:
        columns = zip(*self.rows, strict=True)
        _, words, lemmas, tags, fine_tags, features, heads, relations, enhanced, misc = columns
        try:
            tree = DependencyTree(
                words=map(sys.intern, words),  # These recur, and one copy of each saves memory.
                heads=map(int, heads),
                tags=map(sys.intern, tags),
                relations=map(sys.intern, relations),
                lemmas=map(sys.intern, lemmas),
                fine_tags=map(sys.intern, fine_tags),
                features=map(sys.intern, features),
                enhanced=map(sys.intern, enhanced),
                misc=misc,
                other_lines=self.other_lines,
            )
        except InvalidValueError as error:
            raise InputError(error.problem, Place(self.source, self.first_line)) from None
        return read_at(self.first_line, tree)


def _tidied(line: str) -> list[str]:
    """Ten columns or more. Those that are missing or empty are blank, but for the word."""
    row = line.split("\t")
    if len(row) == 1:
        row = fields(line)
    row = [text.strip(" ") for text in row] + [""] * (_COLUMNS - len(row))
    return [text if text or column == _FORM else BLANK for column, text in enumerate(row)]


def _problem(row: list[str], expected: str) -> str:
    """Why a row is not that of the word with the expected number."""
    if row[_ID] != expected:
        if _is_number(row[_ID]):
            return f"expected word {expected}; a blank line must end each sentence"
        return f"this is not CoNLL-U: expected a word's number and a tab, found {quoted(row[_ID])}"
    if len(row) > _COLUMNS:
        return f"expected {_COLUMNS} columns with tabs between them, found {len(row)}"
    return "expected a word in column 2 and the number of its head in column 7"


def format_conllu(tree: DependencyTree) -> str:
    r"""One sentence as CoNLL-U, with the blank line that ends it.

    Examples:
        >>> format_conllu(DependencyTree(["Rain"], [0], ["NOUN"], ["root"]))
        '1\tRain\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n'
    """
    numbers = map(str, range(1, len(tree.words) + 1))
    before_head = (numbers, tree.words, tree.lemmas, tree.tags, tree.fine_tags, tree.features)
    after_head = (tree.relations, tree.enhanced, tree.misc)
    rows = zip(*before_head, map(str, tree.heads), *after_head, strict=True)
    lines = list(map(_line, rows))
    for other in reversed(tree.other_lines):
        lines.insert(other.after, other.text)
    return "\n".join(lines) + "\n\n"


def _line(row: tuple[str, ...]) -> str:
    if "".join(row).isprintable():
        return "\t".join(row)
    return "\t".join(text.translate(_BREAKS) for text in row)


def write_conllu(trees: Iterable[DependencyTree], path: FilePath) -> None:
    """Replace the file at `path` with the trees as CoNLL-U, once all of them are written.

    Examples:
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     write_conllu([DependencyTree(["Rain"], [0])], f"{folder}/rain.conllu")
        ...     list(read_conllu(f"{folder}/rain.conllu"))
        [<DependencyTree of 'Rain' with heads (0,)>]
    """
    write_file(path, map(format_conllu, trees))
