import subprocess
import sys

import pytest

from tests.treebank.commands import command

TREE = "(S (NP-SBJ (N owls)) (V hunt))\n"


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Writes some usual files, and gives a function that reads them all."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "d").mkdir()
    for name in ("d/x.mrg", "d/y", "a.mrg", "b.mrg", "t.words"):
        (tmp_path / name).write_text(TREE)
    command("induce g --json g.json", TREE)
    return lambda: {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sentences d -o d/x.mrg", "part of d"),
        ("train missing.mrg -o nowhere/m.json", "nowhere/m.json: No such file"),
        ("train missing.mrg -o d", "d: Is a directory"),
        ("sentences d -o d/../d/y", "part of d"),
        ("sentences d -o d/new.mrg", "part of d"),
        ("clean d -o d/c.mrg", "part of d"),
        ("binarise . -o d/c.txt", "part of ."),
        ("clean a.mrg b.mrg -o b.mrg", "is an input"),
        ("clean a.mrg --skip-bad -o a.mrg", "is an input"),
        ("induce t -f t.words", "is an input"),
        ("induce g", "g.rules is left as it was"),
        ("induce --json g.json", "g.json is left as it was"),
        ("clean -o a.mrg", "a.mrg is left as it was"),
        ("sentences -o a.mrg", "a.mrg is left as it was"),
    ],
)
def test_a_slip_is_refused_and_touches_no_file(files, line, cause):
    before = files()
    assert cause in command(line, status=2).stderr
    assert files() == before


@pytest.mark.parametrize(
    "line", ["induce new", "clean -o new.mrg", "sentences d -o d/s.txt", "clean d -o d/.hidden"]
)
def test_what_loses_nothing_can_be_run_twice(files, line):
    command(line)
    once = files()
    command(line)
    assert files() == once


def test_the_shell_cannot_lead_the_output_into_the_input(files):
    with open("d/c.mrg", "w") as output:
        arguments = [sys.executable, "-m", "rigidcat", "clean", "d"]
        done = subprocess.run(arguments, stdout=output, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "part of d" in done.stderr) == (2, True)
