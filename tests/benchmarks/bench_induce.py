"""Whole processes from file to file on CRAFT, beside the Rust `pcfg_tool` and NLTK."""

import sys
from pathlib import Path

from rigidcat import treebank
from tests.benchmarks import harness
from tests.benchmarks.corpora import one_a_line
from tests.benchmarks.harness import Case, Command

NLTK = sys.executable, Path(__file__).with_name("nltk_jobs.py")
LIBRARY = """
import sys
from rigidcat import pcfg, treebank
pcfg.write_grammar(pcfg.normalize(pcfg.learn(treebank.read(sys.argv[1]))), "g")
"""


def cases(setting):
    if not setting.data:
        return
    plain, binary = one_a_line(setting, "craft", setting.scale), setting.folder / "binary.mrg"
    treebank.write(treebank.binarise(treebank.read(plain)), binary)

    def peers(arguments, stdin, in_nltk):
        found = {}
        if "rust" in setting.peers and arguments[0] not in ("clean", "sentences"):
            found["Rust"] = Command((setting.peers["rust"], *arguments), stdin)
        if setting.scale == 1:
            found["NLTK"] = Command((*NLTK, in_nltk), stdin)
        return found

    for command in [
        "induce g",
        "binarise",
        "debinarise",
        "unk -t 1",
        "smooth -t 1",
        "clean",
        "sentences",
    ]:
        arguments, stdin = command.split(), binary if command == "debinarise" else plain
        others = peers(arguments, stdin, arguments[0].replace("smooth", "unk"))
        yield Case(f"rigidcat {command}", harness.rigidcat(*arguments, stdin=stdin), others)
    yield Case("induce through the library", Command((sys.executable, "-c", LIBRARY, plain)))
    if setting.scale > 1:
        many = one_a_line(setting, "craft", 10 * setting.scale)
        yield Case("rigidcat induce g, ten times that", harness.rigidcat("induce", "g", stdin=many))
