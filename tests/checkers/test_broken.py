from random import Random

import pytest

from surefoot.checkers.broken import never_holds, out_of_reach, too_few_values
from surefoot.checkers.check import Rejected
from tests.checkers.probing import assignments, narrowed

OPTIONS = {"a": {1, 2}, "b": {1, 2}, "c": {2}, 4: {3}, 5: {3}}


@pytest.mark.parametrize(
    ("names", "broken"),
    [
        (["a", "b", "c"], True),
        ([4, 5], True),
        (["a", "b"], False),
        (["a", "b", 4], False),
        (["c", "c"], False),
        ([], False),
        ([4, 5, "z"], False),
        ([4, 5.0], False),
        ([4, [5]], False),
        ("abc", False),
    ],
)
def test_variables_that_must_differ_need_as_many_values(names, broken):
    assert too_few_values(names, lambda group: group == set(names), OPTIONS) is broken
    assert not too_few_values(names, lambda group: False, OPTIONS)


def test_a_sum_is_out_of_reach_when_the_extremes_of_the_others_help_no_value_of_one_variable():
    random = Random(0)
    for _ in range(300):
        terms = {name: {value: random.randint(-6, 6) for value in range(4)} for name in "xy"}
        options, low = narrowed(random, terms), random.randint(-8, 8)
        high = low + random.randint(0, 1)
        rows = [(row, sum(terms[n][row[n]] for n in row)) for row in assignments(options)]
        sums = [
            [[total for row, total in rows if row[name] == value] for value in own]
            for name, own in options.items()
        ]
        expected = any(all(min(s) > high or max(s) < low for s in own) for own in sums)
        assert out_of_reach(terms, low, high, options) is expected


def test_a_variable_with_no_value_makes_no_sum():
    assert out_of_reach({"x": {0: 0}, "y": {0: 0}}, 0, 0, {"x": {0}, "y": set()})


def test_one_combination_that_holds_is_enough():
    assert never_holds(lambda chosen: chosen["a"] > chosen["c"], "ac", OPTIONS)
    assert not never_holds(lambda chosen: chosen["a"] == chosen["c"], "ac", OPTIONS)


def test_too_many_combinations_are_refused_at_once():
    assert not never_holds(bool, "ab", {"a": range(400), "b": range(500)})
    with pytest.raises(Rejected, match="200,000 combinations"):
        never_holds(bool, "ab", {"a": range(3), "b": range(66_667)})
