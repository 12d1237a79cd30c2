import tracemalloc
from itertools import combinations
from random import Random

import pytest

from surefoot.checkers.broken import too_few_values
from surefoot.checkers.split_tree import check_split_tree
from tests.checkers.probing import assignments, verdict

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


@pytest.mark.parametrize(
    "entry",
    [
        ["drop", "z", [1], ["a"]],
        ["drop", ["a"], [1], ["a"]],
        ["drop", "a", "1", ["a"]],
        ["split", "a", [[1, 2, 1.5]]],
        ["split", "a", "12"],
        ["split", "a", [[1, 2], None]],
        ["alike", "z", 1, [2]],
        ["alike", "a", [1], [2]],
        ["alike", "a", 1, 2],
        ["broken"],
        ["skip"],
        None,
    ],
)
def test_a_malformed_entry_is_never_passed_over(entry):
    assert verdict(judge([entry, *TREE], interchangeable=True)).startswith("no: entry 1")


def test_the_reason_counts_the_entries():
    assert verdict(judge(TREE)) == "a split tree of 7 entries refutes every case"
    one = judge([["broken", ["a", "b"]]], domains={"a": [1], "b": [1]})
    assert verdict(one) == "a split tree of one entry refutes every case"


def test_a_tree_is_refused_just_past_the_limit():
    assert "entry 1 " in judge([None] * 2_000_000).reason
    assert "at most 2,000,000" in judge([None] * 2_000_001).reason


def test_a_variable_without_values_needs_no_cases():
    assert judge([["split", "a", []]], domains={"a": []})


def random_tree(random, options, depth, leaves):
    """A well-formed tree. `leaves` gets the options at each entry that names a constraint."""
    variable, kind = random.choice("abc"), random.random()
    own, some = options[variable], random.sample(range(4), 2)
    if depth == 0:
        leaves.append(options)
        return [["broken", len(leaves)]]
    if kind < 0.4:
        leaves.append({**options, variable: own & set(some)})
        drop, rest = ["drop", variable, some, len(leaves)], {**options, variable: own - set(some)}
        return [drop, *random_tree(random, rest, depth - 1, leaves)]
    parts = [some, [0], [value for value in range(4) if value not in some]]
    tree = [["split", variable, parts]]
    for part in parts:
        tree += random_tree(random, {**options, variable: own & set(part)}, depth - 1, leaves)
    return tree


def test_each_constraint_is_asked_about_its_own_case_and_the_cases_cover_everything():
    random, start = Random(0), {name: {0, 1, 2} for name in "abc"}
    for _ in range(20):
        leaves, asked = [], []
        tree = random_tree(random, start, 3, leaves)

        def breaks(name, options, asked=asked):
            asked.append(dict(options))
            return name == len(asked)

        assert check_split_tree(start, breaks, tree)
        assert asked == leaves
        covered = [row for options in asked for row in assignments(options)]
        assert all(row in covered for row in assignments(start))


def test_alike_values_leave_one_variable_in_one_case_only():
    asked = []
    tree = [
        ["split", "b", [[1, 2], [3]]],
        ["alike", "a", 1, [2]],
        ["broken", ""],
        ["broken", ""],
    ]
    start = dict.fromkeys("ab", (1, 2, 3)) | {"c": [3]}
    assert check_split_tree(
        start, lambda _, options: not asked.append(dict(options)), tree, interchangeable=True
    )
    assert [options["a"] for options in asked] == [{1, 3}, {1, 2, 3}]


def test_a_waiting_case_takes_no_copy_of_the_variables():
    variables, tree = dict.fromkeys(range(1000), (1,)), [["split", 0, [[1]] * 1000]]
    tracemalloc.start()
    try:
        assert "ends before" in check_split_tree(variables, lambda *_: True, tree).reason
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()
