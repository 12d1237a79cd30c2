from functools import partial
from math import inf, nan
from operator import lt, ne
from random import Random

import pytest

from surefoot.checkers.csp import (
    Condition,
    Total,
    as_written,
    check_assignment,
    check_refutation,
    read_labels,
)
from tests.checkers.probing import assignments, is_broken, narrowed, verdict

DOMAINS = {name: {"0": 0, "1": 1, "2": 2} for name in "xyz"}
CONDITIONS = [
    Condition("less", ("x", "y"), lt),
    Condition("differ", ("y", "z"), ne, distinct=True),
    Condition(
        "enough",
        ("x", "z"),
        lambda x, z: x + z >= 2,
        total=Total({name: DOMAINS[name] for name in "xz"}, 2, inf),
    ),
    Condition(
        "no two", ("z", "x"), lambda z, x: z + x < 4, early=lambda known: sum(known.values()) < 4
    ),
]
MIXED = {"v": {"1": True, "2": 2, "0.5": 0.5, "None": None, "Red": "Red", "(1, 2)": (1, 2)}}


def holds(condition, labels):
    return condition.holds(*(int(labels[name]) for name in condition.scope))


def test_exactly_the_solutions_are_accepted():
    for labels in assignments(DOMAINS):
        faults = [c for c in CONDITIONS if not holds(c, labels)]
        check = check_assignment(DOMAINS, CONDITIONS, {n: int(v) for n, v in labels.items()})
        assert check.accepted == (not faults)
    assert verdict(check) == "no: less fails for x=2, y=2"
    assert verdict(check_assignment(DOMAINS, CONDITIONS, "x=0 y=1 z=2")) == "every constraint holds"


@pytest.mark.parametrize(
    ("written", "label"),
    [
        *((True, "1"), ("true", "1"), ("1", "1"), (2, "2"), ("２.", "2"), (0.5, "0.5")),
        *((None, "None"), ("RED", "Red"), ("(1, 2)", "(1, 2)")),
    ],
)
def test_a_value_is_given_as_itself_or_by_its_label(written, label):
    assert read_labels(MIXED, {"v": written}) == {"v": label}


@pytest.mark.parametrize("written", [1, 2.0, False, nan, "3", "", [1, 2], (1, 2), ".2"])
def test_what_only_resembles_a_value_is_rejected(written):
    check = check_assignment(MIXED, [], {"v": written})
    assert verdict(check) == "no: the value of v is not in its domain"


def test_values_that_look_alike_are_told_apart():
    domains = {"v": {label: label for label in ("a", "A", "Ａ", "a.")}}
    for label in domains["v"]:
        assert read_labels(domains, f"v={label}") == {"v": label}
    assert read_labels({"v": {"1": 1, "1 #2": "1"}}, {"v": "1"}) == {"v": "1 #2"}
    assert read_labels({"answer": {"1": 1}}, "answer: 1") == {"answer": "1"}


def test_a_value_that_json_lacks_is_written_as_its_label():
    plain = [None, True, 1, "a", 0.5]
    assert [as_written("label", value) for value in plain] == plain
    assert {as_written("label", value) for value in (nan, inf, (1,), 1j)} == {"label"}


def test_a_constraint_that_raises_neither_holds_nor_is_broken():
    conditions = [Condition("odd", ("x",), lambda x: 1 / 0, early=lambda known: 1 / 0)]
    for check in (
        check_assignment(DOMAINS, conditions, "x=0 y=0 z=0"),
        check_refutation(DOMAINS, conditions, [["broken", 0]]),
    ):
        assert verdict(check).startswith(
            "no: odd raised ZeroDivisionError('division by zero') for x="
        )


def test_a_constraint_closes_a_case_exactly_when_nothing_in_it_holds():
    random, judge = Random(0), partial(check_refutation, DOMAINS, CONDITIONS)
    for _ in range(60):
        options = narrowed(random, DOMAINS, 2)
        for number, condition in enumerate(CONDITIONS):
            never = not any(holds(condition, labels) for labels in assignments(options))
            assert is_broken(judge, DOMAINS, options, number) == never


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        *((0, True), (["z", "y"], True), (["x", "y"], False), (["x", "y", "z"], False)),
        *((-4, False), (4, False), (False, False), (0.0, False), ("0", False)),
    ],
)
def test_a_constraint_is_named_by_its_place_or_by_variables_that_it_keeps_apart(name, broken):
    judge = partial(check_refutation, DOMAINS, CONDITIONS)
    assert is_broken(judge, DOMAINS, dict.fromkeys("xyz", "0"), name) == broken


def test_one_group_of_several_is_enough_to_keep_variables_apart():
    conditions = [Condition("", scope, ne, distinct=True) for scope in (("x", "y"), ("y", "z"))]
    judge = partial(check_refutation, DOMAINS, conditions)
    assert is_broken(judge, DOMAINS, dict.fromkeys("xyz", "0"), ["x", "y"])


def test_a_sum_or_an_early_test_closes_a_case_that_is_too_wide_to_try():
    domains = {f"v{n}": {"0": 0, "1": 1} for n in range(20)} | {"one": {"1": 1}}
    wide = partial(Condition, "wide", tuple(domains), lambda *values: False)
    for condition, closes in [
        (wide(), False),
        (wide(total=Total(domains, 22, inf)), True),
        (wide(early=lambda known: known != {"one": 1}), True),
    ]:
        assert check_refutation(domains, [condition], [["broken", 0]]).accepted == closes


def test_only_a_number_has_a_spelling_besides_its_label():
    assert read_labels({"v": {"1": 1.0}}, "v=1.0") == {"v": "1"}
    for written in (None, "(1, 2)"):
        assert not check_assignment({"v": {"pair": (1, 2)}}, [], {"v": written})


@pytest.mark.parametrize(("name", "proves"), [(0, True), (-1, False), (["x", "y"], False)])
def test_a_plain_constraint_has_one_name_and_keeps_nothing_apart(name, proves):
    domains, conditions = {"x": {"0": 0}, "y": {"0": 0}}, [Condition("less", ("x", "y"), lt)]
    assert check_refutation(domains, conditions, [["broken", name]]).accepted == proves
