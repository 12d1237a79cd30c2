from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.checkers.broken import never_holds, out_of_reach, too_few_values
from surefoot.checkers.check import Rejected
from surefoot.checkers.split_tree import check_split_tree

TRIANGLE = set(combinations("abc", 2))
PATH = TRIANGLE - {("a", "c")}
CASE = {
    value: [
        ["drop", "b", [value], ["a", "b"]],
        ["drop", "c", [value], ["a", "c"]],
        ["broken", ["b", "c"]],
    ]
    for value in (1, 2)
}
TREE = [["split", "a", [[1], [2]]], *CASE[1], *CASE[2]]


def judge(tree, edges=TRIANGLE, domains=None, **how):
    """Judge a proof that a graph has no two-colouring."""

    def breaks(name, options):
        return too_few_values(name, lambda group: tuple(sorted(group)) in edges, options)

    return check_split_tree(domains or dict.fromkeys("abc", (1, 2)), breaks, tree, **how)


def test_a_whole_tree_is_accepted_for_its_own_puzzle_only():
    assert judge(TREE)
    assert "not broken" in judge(TREE, PATH).reason


@pytest.mark.parametrize("missing", range(len(TREE)))
def test_every_entry_is_needed(missing):
    assert not judge(TREE[:missing] + TREE[missing + 1 :])


@pytest.mark.parametrize(
    ("tree", "reason"),
    [
        ([], "ends before"),
        ([["split", "a", [[1]]], *CASE[1]], "do not cover a"),
        ([["split", "a", []]], "do not cover a"),
        ([["split", "a", [[1], [3]]], *CASE[1], ["broken", ["a"]]], "do not cover a"),
        ([*TREE, ["broken", ["a", "b"]]], "after the end"),
        ([["split", "z", [[1], [2]]]], "not a split"),
        ([["drop", "a", [[1]], ["a", "b"]]], "values must be"),
        ([["broken", ["a", "a", "a"]]], "not broken"),
        ({"split": "a"}, "is a list"),
    ],
)
def test_a_faulty_tree_is_rejected_with_its_fault(tree, reason):
    check = judge(tree)
    assert not check and reason in check.reason


def test_one_case_stands_for_all_only_where_values_are_interchangeable():
    tree = [["alike", "a", 1, [2]], *CASE[1]]
    assert judge(tree, interchangeable=True)
    assert not judge(tree)


@pytest.mark.parametrize(
    "tree",
    [
        [["alike", "a", 1, [2]], ["alike", "b", 1, [2]], ["broken", ["a", "b"]]],
        [["alike", "a", 3, [1, 2]], ["broken", ["a"]]],
    ],
)
def test_values_that_something_tells_apart_are_not_alike(tree):
    assert "tells these values apart" in judge(tree, PATH, interchangeable=True).reason


ATOMS = st.sampled_from(["a", "b", "c", 1, 2, True, None, 1.0, {}])
LISTS = st.lists(ATOMS, max_size=3)
ENTRIES = st.tuples(
    st.sampled_from(["split", "drop", "broken", "alike"]),
    st.lists(ATOMS | LISTS | st.lists(LISTS, max_size=2), max_size=3),
).map(lambda parts: [parts[0], *parts[1]])


@given(st.lists(ENTRIES | st.sampled_from(TREE), max_size=8))
def test_nothing_refutes_a_puzzle_that_has_a_solution(tree):
    assert not judge(tree, PATH, interchangeable=True)


def test_a_sum_is_out_of_reach_when_one_variable_has_only_too_much_and_too_little():
    terms = {"x": {0: 0, 5: 5, 9: 9}, "y": {0: 0, 1: 1}}
    assert out_of_reach(terms, 5, 5, {"x": {0, 9}, "y": {0, 1}})
    assert not out_of_reach(terms, 5, 5, {"x": {0, 5}, "y": {0, 1}})


def test_too_many_combinations_are_refused_at_once():
    with pytest.raises(Rejected, match="combinations"):
        never_holds(lambda chosen: False, range(20), dict.fromkeys(range(20), range(10)))
