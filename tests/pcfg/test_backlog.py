import itertools
import pickle
from collections import Counter
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat import pcfg
from rigidcat.pcfg import backlog
from rigidcat.pcfg.rules import rules_of
from rigidcat.treebank import Tree
from tests.treebank.strategies import trees

STEPS = st.tuples(trees(), st.integers(0, 2), st.sampled_from([None, None, repr, hash]))


@patch.multiple(backlog, _FEWEST_FOR_A_BLOCK=2, _MOST_WAITING=3, _COPIES_FOR_A_CHANGE=2)
@settings(max_examples=30)
@given(st.lists(STEPS, max_size=12))
def test_counts_are_the_same_whenever_and_in_whatever_branch_they_are_asked_for(steps):
    states = [(pcfg.START, Counter())]
    for tree, back, question in steps:
        counts, expected = states[max(len(states) - 1 - back, 0)]
        if question:
            question(counts)
        states.append((pcfg.observe(counts, tree), expected + Counter(rules_of(tree))))
    for counts, expected in reversed(states):
        assert pickle.loads(pickle.dumps(counts)) == counts == pcfg.Counts(expected, counts.roots)
        assert counts.rules == expected


def test_kept_states_that_are_asked_in_order_count_each_tree_once(monkeypatch):
    counted, rules_in = [], backlog._rules_in
    monkeypatch.setattr(backlog, "_rules_in", lambda some: counted.extend(some) or rules_in(some))
    sample = [Tree("S", [f"word{number}"]) for number in range(10)]
    states = list(itertools.accumulate(sample, pcfg.observe, initial=pcfg.START))
    assert [len(state.rules) for state in states] == list(range(11))
    assert counted == sample
