"""Our treebank commands as one would write them with NLTK: `python nltk_jobs.py NAME < trees`."""

import re
import sys
from collections import Counter

import nltk


def trees(lines):
    return map(nltk.Tree.fromstring, lines)


def induce(lines):
    productions = [production for tree in trees(lines) for production in tree.productions()]
    return nltk.induce_pcfg(nltk.Nonterminal("ROOT"), productions).productions()


def binarise(lines):
    for tree in trees(lines):
        tree.chomsky_normal_form()
        yield tree


def debinarise(lines):
    for tree in trees(lines):
        tree.un_chomsky_normal_form(expandUnary=False)
        yield tree


def cleaned(tree):
    if isinstance(tree, str):
        return tree
    children = [] if tree.label() == "-NONE-" else list(filter(None, map(cleaned, tree)))
    return nltk.Tree(re.split("(?<=.)[-=]", tree.label())[0], children)


def clean(lines):
    return map(cleaned, trees(lines))


def unk(lines):
    bank = list(trees(lines))
    seen = Counter(word for tree in bank for word in tree.leaves())
    for tree in bank:
        for node in tree.subtrees():
            if isinstance(node[0], str) and seen[node[0]] == 1:
                node[0] = "UNK"
    return bank


def sentences(lines):
    return (" ".join(word for word, tag in tree.pos() if tag != "-NONE-") for tree in trees(lines))


if __name__ == "__main__":
    for each in globals()[sys.argv[1]](sys.stdin):
        print(each._pformat_flat("", "()", ("", "")) if isinstance(each, nltk.Tree) else each)
