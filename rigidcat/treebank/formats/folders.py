"""Which files of a folder hold trees."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from rigidcat.errors import InputError, Place
from rigidcat.text.brackets import COMMENT_MARKS
from rigidcat.text.reading import FilePath, read_lines
from rigidcat.treebank.formats.sinica import is_sinica

_TREE_SUFFIX = re.compile(r"\.(mrg|ptb|psd|trees?|gld|penn|parse)(\.gz)?$", re.IGNORECASE)
_BACKUP = re.compile(
    r"(~|^#.*#|\.(bak|bkp?|backup|old|orig|rej|save|sw[op]|tmp)(\.?\d+)?(\.gz)?)$", re.IGNORECASE
)
_STARTS_WITH_BRACKET = re.compile(rb"([\s\0\x80-\xff]|#.*\n)*\(")


def files_in(folder: FilePath, encoding: str = "utf-8") -> tuple[list[Path], list[Path]]:
    """The files of trees anywhere in a folder, in name order; and the others, such as a licence.

    A file holds trees if it has a usual suffix, such as `.mrg`, or starts with a bracket. Copies
    are among the others: `a.mrg~`, `a.bak`, `a.mrg.2` beside `a.mrg`, a second link to one file.

    Args:
        folder: Where to look. Hidden files and folders are passed over.
        encoding: The encoding of its files.

    Examples:
        >>> import rigidcat
        >>> trees, others = files_in(rigidcat.example("treebank.mrg").parent)
        >>> "treebank.mrg" in [path.name for path in trees]
        True
    """
    paths = visible_files(Path(folder))
    every = set(paths)
    trees: dict[Path, Path] = {}  # By the file that each name leads to.
    others: list[Path] = []
    for path in paths:
        real = path.resolve()
        if real in trees or _is_copy(path, every) or not holds_trees(path, encoding):
            others.append(path)
        else:
            trees[real] = path
    if not trees:
        raise InputError("this folder has no file of trees", Place(os.fspath(folder)))
    return list(trees.values()), others


def visible_files(folder: Path) -> list[Path]:
    """The files anywhere in a folder that are not hidden, in name order."""

    def refuse(error: OSError) -> None:
        raise error

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        folders[:] = [name for name in folders if not is_hidden(Path(name))]
        files += [Path(parent, name) for name in names if not is_hidden(Path(name))]
    return sorted(files, key=lambda path: path.parts)


def is_hidden(path: Path) -> bool:
    """Whether any part of a relative path starts with a dot."""
    return any(part.startswith(".") for part in path.parts)


def has_tree_suffix(path: Path) -> bool:
    """Whether a name ends as those of treebanks usually do."""
    return _TREE_SUFFIX.search(path.name) is not None


def holds_trees(path: Path, encoding: str = "utf-8") -> bool:
    """Whether a file is named as one of trees, or starts as one."""
    if has_tree_suffix(path):
        return True
    try:
        for line in map(str.strip, read_lines(path, encoding)):
            if line.startswith("(") or is_sinica(line.encode()):
                return True
            if line and not line.startswith(COMMENT_MARKS):
                return False
    except InputError:  # Judge it by its bytes, so that its reader can name the fault.
        with path.open("rb") as file:
            return _STARTS_WITH_BRACKET.match(file.read(1 << 12)) is not None
    return False


def _is_copy(path: Path, every: Collection[Path]) -> bool:
    original = path.with_name(path.stem)
    is_derived = original != path and has_tree_suffix(original) and original in every
    return is_derived or _BACKUP.search(path.name) is not None
