from hypothesis import strategies as st

from rigidcat.treebank import Tree

LABELS = st.sampled_from(
    ["S", "NP", "P+D", "ADVP|PRT", "N^N", ",", "#", "A|<B>", "A^<", r"A|\<", "|", "^"]
)
WORDS = st.sampled_from(
    ["a", "b", "\\", "#", "語", "1\xa02", "1\\/2", "a-word-of-some-length", "a-word-of-more-length"]
)


def trees(labels=LABELS, words=WORDS, bare=True, childless=False):
    tags = st.builds(Tree, labels, st.tuples(words))

    def phrases(parts):
        children = st.lists(parts | words if bare else parts, min_size=not childless, max_size=5)
        return st.builds(Tree, labels, children)

    return st.recursive(tags, phrases, max_leaves=12)


def deep(size):
    tree = Tree("N", ["w"])
    for _ in range(size):
        tree = Tree("S-1", [Tree("N", ["w"]), tree])
    return tree


def wide(size):
    return Tree("S-1", [Tree("N", ["w"])] * size)
