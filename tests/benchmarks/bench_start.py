"""Start-up, which is all the time that a tiny job takes."""

import sys

import rigidcat
from rigidcat import pcfg, treebank
from tests.benchmarks import harness
from tests.benchmarks.harness import Case, Command


def cases(setting):
    if setting.scale > 1:
        return
    peers = {"import nltk": Command((sys.executable, "-c", "import nltk"))}
    for code in ["import rigidcat", "from rigidcat import pcfg, treebank, twoletter, unification"]:
        yield Case(code, Command((sys.executable, "-c", code)), peers)
    trees, sentence = rigidcat.example("treebank.mrg"), setting.folder / "sentence.txt"
    pcfg.write_grammar(pcfg.normalize(pcfg.learn(treebank.read(trees))), setting.folder / "g")
    rigidcat.save(pcfg.train(treebank.read(trees)), setting.folder / "model.json")
    sentence.write_text("The owl saw a mouse .\n")
    for arguments, stdin in [
        ("--help", None),
        ("learn", rigidcat.example("sample.txt")),
        ("induce", trees),
        ("parse g.rules g.lexicon", sentence),
        ("parse model.json", sentence),
        ("outside g.rules g.lexicon", None),
        ("draw", trees),
    ]:
        yield Case(
            f"rigidcat {arguments}", harness.rigidcat(*arguments.split(), stdin=stdin), peers
        )
