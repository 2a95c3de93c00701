"""Trees as values in a running program, on GUM's 4,636 trees, beside NLTK."""

import pickle
from functools import partial

import nltk

import rigidcat
from rigidcat import draw, interop, pcfg, treebank
from tests.benchmarks import nltk_jobs
from tests.benchmarks.corpora import one_a_line
from tests.benchmarks.harness import Case


def each(function, values):
    return lambda: [function(value) for value in values]


def binarised_copy(tree):
    tree = tree.copy(deep=True)
    tree.chomsky_normal_form()
    return tree


def fold(trees):
    counts = pcfg.START
    for tree in trees:
        counts = pcfg.observe(counts, tree)
    return counts


def cases(setting):
    if not setting.data:
        return
    path = one_a_line(setting, "gum", setting.scale)
    lines = path.read_text(encoding="utf-8").splitlines()
    ours, theirs = list(treebank.read(path)), list(nltk_jobs.trees(lines))
    read = each(nltk.Tree.fromstring, lines)
    yield Case("read as Tree values", lambda: list(treebank.read(path)), {"NLTK": read})
    visit = each(lambda line: list(nltk.Tree.fromstring(line).subtrees()), lines)
    yield Case(
        "read, and visit every node",
        lambda: [list(tree.subtrees()) for tree in treebank.read(path)],
        {"NLTK": visit},
    )
    yield Case("parse_tree, one at a time", each(treebank.parse_tree, lines), {"NLTK": read})
    for name, one, other in [
        ("leaves", treebank.Tree.leaves, nltk.Tree.leaves),
        ("pos", treebank.Tree.pos, nltk.Tree.pos),
        ("str", str, lambda tree: tree.pformat(margin=10**9)),
        ("pickle", *[lambda tree: pickle.loads(pickle.dumps(tree))] * 2),
        ("binarise, one at a time", treebank.binarise, binarised_copy),
        ("clean, one at a time", treebank.clean, nltk_jobs.cleaned),
    ]:
        yield Case(name, each(one, ours), {"NLTK": each(other, theirs)})
    nodes = partial(each, lambda tree: list(tree.subtrees()))
    visited = list(treebank.read(path))
    nodes(visited)()  # The first visit builds the nodes, and is timed above.
    yield Case("visit every node again", nodes(visited), {"NLTK": nodes(theirs)})
    pairs = [
        list(zip(bank, again, strict=True))
        for bank, again in [(ours, treebank.read(path)), (theirs, read())]
    ]
    equal = [each(lambda pair: pair[0] == pair[1], listed) for listed in pairs]
    yield Case("==", equal[0], {"NLTK": equal[1]})
    peer = each(binarised_copy, theirs)
    yield Case("binarise a list", lambda: list(treebank.binarise(ours)), {"NLTK": peer})

    def induce():
        productions = [rule for tree in theirs for rule in tree.productions()]
        return nltk.induce_pcfg(nltk.Nonterminal("ROOT"), productions)

    yield Case("learn from a list", lambda: pcfg.normalize(pcfg.learn(ours)), {"NLTK": induce})
    yield Case("observe, one at a time", lambda: pcfg.normalize(fold(ours)), {"NLTK": induce})
    yield Case("to JSON and back", each(lambda t: rigidcat.from_json(rigidcat.to_json(t)), ours))
    yield Case(
        "to NLTK and back", each(lambda t: interop.tree_from_nltk(interop.tree_to_nltk(t)), ours)
    )
    printed = each(lambda tree: nltk.tree.TreePrettyPrinter(tree).text(), theirs[::20])
    yield Case("draw a 20th as text", each(draw.text, ours[::20]), {"NLTK": printed})
    drawn = each(lambda tree: nltk.tree.TreePrettyPrinter(tree).svg(), theirs[::20])
    yield Case("draw a 20th as SVG", each(draw.svg, ours[::20]), {"NLTK": drawn})
    typeset = each(nltk.Tree.pformat_latex_qtree, theirs[::20])
    yield Case("draw a 20th as LaTeX", each(draw.latex, ours[::20]), {"NLTK": typeset})
