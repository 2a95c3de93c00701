"""Every example in the README and on the site runs, and prints what its page shows.

A page runs from top to bottom in one empty folder. `pycon` blocks are doctests that share their
names; in `console` blocks each `$` line runs in bash. `...` stands for any output. A picture
that an example saves must equal the one of that name in `docs/figures`.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# A command goes on after a backslash, and through a here-document.
COMMAND = re.compile(
    r"^\$ (.*<<'EOF'.*\n(?:.*\n)*?EOF\n|(?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE
)
FLAGS = doctest.ELLIPSIS


def run_console(block):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in COMMAND.findall(block):
        printed = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PATH": path},
            encoding="utf-8",
        ).stdout
        if not doctest.OutputChecker().check_output(shown, printed, FLAGS):
            assert printed == shown, command


def run_python(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    report = []
    outcome = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert outcome.attempted
    assert not outcome.failed, "".join(report)
    names.update(test.globs)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "console":
            run_console(block)
        else:
            run_python(block, names, page)
    for picture in sorted(tmp_path.glob("*.svg")):
        shown = ROOT / "docs" / "figures" / picture.name
        assert picture.read_bytes() == shown.read_bytes(), f"copy {picture} to {shown}"
