"""The inputs that several areas share."""

import re

from rigidcat import treebank


def one_a_line(setting, corpus, copies):
    """A corpus as the peers need it: a tree a line, under `ROOT`, without Unicode spaces."""
    path = setting.folder / f"{corpus}{copies}.mrg"
    if not path.exists():
        text = "".join(treebank.format_trees(treebank.read(setting.data / "corpora" / corpus)))
        data = re.sub(r"[^\S \n]", "_", text).encode()
        with path.open("wb") as file:
            file.writelines([data] * copies)
    return path


def craft_split(setting):
    """The training files and the test files: in name order, every tenth from the first."""
    files = sorted((setting.data / "corpora" / "craft").glob("*.tree"))
    return [file for number, file in enumerate(files) if number % 10], files[::10]
