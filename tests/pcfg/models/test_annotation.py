from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat import pcfg
from rigidcat.errors import LimitError
from rigidcat.pcfg import LexicalRule, NonLexicalRule, Settings
from rigidcat.pcfg.models.annotation import count_block
from rigidcat.pcfg.models.coarser import unmarked
from rigidcat.pcfg.models.symbol_counts import merged, read_counts, spelled_counts
from rigidcat.pcfg.models.symbols import Symbol
from rigidcat.treebank import Tree, parse_tree
from rigidcat.treebank.blocks.block import block_of
from tests.treebank.strategies import LABELS, WORDS, trees

OWN = {"a", ","}
SETTINGS = st.builds(Settings, st.integers(0, 3), st.integers(1, 3), st.booleans(), st.just(OWN))
BANKS = st.lists(
    trees(LABELS | st.sampled_from(["A,B", "a>", "\\"]), WORDS | st.just(",")),
    min_size=1,
    max_size=3,
)


def is_phrase(node):
    return isinstance(node, Tree) and not node.is_tag


def own_word(node, chosen):
    word = node if isinstance(node, str) else node.children[0]
    return word if chosen.marks and not is_phrase(node) and word in OWN else ""


def slow_symbol(node, above, place, chosen):
    labels = [each.label for each in above[::-1]]
    if isinstance(node, str):
        role = {0: "first", len(above[-1].children) - 1: "last"}.get(place, "inner")
        return Symbol(labels[0], role, (), labels[1:2] * chosen.marks, own_word(node, chosen))
    if node.is_tag:
        alone = ["#alone"] * (bool(above) and len(above[-1].children) == 1)
        context = (labels[:2] + alone) * chosen.marks
        return Symbol(node.label, context=context, word=own_word(node, chosen))
    context, word, first = labels[: chosen.vertical - 1], "", node.children[0]
    if chosen.marks and above:
        is_flat = not any(map(is_phrase, node.children))
        if not is_flat and not is_phrase(first):
            context.append(getattr(first, "label", node.label))
            word = own_word(first, chosen)
        shapes = {
            "#unary": len(node.children) == 1,
            "#flat": is_flat,
            "#left": getattr(first, "label", None) == node.label,
            "#right": getattr(node.children[-1], "label", None) == node.label,
        }
        context += [shape for shape, applies in shapes.items() if applies]
    return Symbol(node.label, context=context, word=word)


def slow_rules(node, above, place, chosen):
    symbol = slow_symbol(node, above, place, chosen)
    if not is_phrase(node):
        yield LexicalRule(str(symbol), node if isinstance(node, str) else node.children[0])
        return
    below = [(child, [*above, node], at, chosen) for at, child in enumerate(node.children)]
    children = [str(slow_symbol(*each)) for each in below]
    names = [getattr(c, "label", None) or own_word(c, chosen) or "#word" for c in node.children]
    lhs = symbol
    while len(children) > 2:
        names = names[1:]
        rest = Symbol(symbol.label, "rest", names[: chosen.horizontal], symbol.context, symbol.word)
        yield NonLexicalRule(str(lhs), [children.pop(0), str(rest)])
        lhs = rest
    yield NonLexicalRule(str(lhs), children)
    for each in below:
        yield from slow_rules(*each)


def counted(chosen, bank):
    return merged([count_block(chosen, block_of(bank))])


@settings(max_examples=60)
@given(SETTINGS, BANKS)
def test_blocks_give_the_rules_of_a_walk_and_their_spellings_read_back(chosen, bank):
    counts = counted(chosen, bank)
    rules = Counter(rule for tree in bank for rule in slow_rules(tree, [], 0, chosen))
    roots = Counter(str(slow_symbol(tree, [], 0, chosen)) for tree in bank)
    assert spelled_counts(counts) == pcfg.Counts(rules, roots)
    assert read_counts(spelled_counts(counts)) == counts


@settings(max_examples=20)
@given(st.lists(trees(bare=False), min_size=1, max_size=3))
def test_dropping_marks_equals_training_without_them(bank):
    full, plain = Settings(2, 3, True, OWN), Settings(1, 1, False, ())
    assert unmarked(counted(full, bank)) == counted(plain, bank)


def test_a_label_names_only_so_many_nodes():
    deep, wide = parse_tree("(S " * 1003 + "a" + ")" * 1003), Tree("S", [Tree("T", ["a"])] * 1002)
    with pytest.raises(LimitError, match="ancestors"):
        pcfg.train([deep], vertical=999_999)
    with pytest.raises(LimitError, match="siblings"):
        pcfg.train([wide], horizontal=999_999)
    assert pcfg.train([deep, wide], horizontal=3, vertical=3).symbol_counts.trees == 2
