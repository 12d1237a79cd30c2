from copy import deepcopy
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from surefoot import Countdown, Game24, solve
from surefoot.checkers.arithmetic import Puzzle
from surefoot.checkers.value_tables import check_value_tables
from tests.checkers.probing import verdict


@pytest.mark.parametrize("game", [Game24(1, 1, 2, 2), Countdown(2, 3, 5, 7, target=997)])
def test_a_certificate_with_any_piece_removed_is_rejected(game):
    whole = solve(game).certificate
    assert game.check_certificate(whole)
    for key in whole:
        assert not game.check_certificate({k: v for k, v in whole.items() if k != key})
    for name, table in whole["tables"].items():
        for index in [*range(len(table)), slice(None)]:
            damaged = deepcopy(whole)
            del damaged["tables"][name][index]
            assert not game.check_certificate(damaged)


def test_a_certificate_for_another_puzzle_is_rejected_even_when_relabelled():
    certificate = solve(Game24(1, 1, 1, 1)).certificate
    assert "another puzzle" in Game24(3, 3, 8, 8).check_certificate(certificate).reason
    assert not Game24(3, 3, 8, 8).check_certificate({**certificate, "numbers": [3, 3, 8, 8]})
    assert not Game24(1, 1, 1, 1, target=4).check_certificate({**certificate, "target": 4})


def test_countdowns_tables_do_not_certify_the_game_with_fractions():
    certificate = solve(Countdown(1, 5, 5, 5, target=121)).certificate
    assert not Game24(1, 5, 5, 5, target=121).check_certificate(certificate)


@pytest.mark.parametrize("table", [None, "2", [2], [["2"]], ["1/0"], ["1e999999999"], ["9" * 5000]])
def test_a_table_of_anything_but_numbers_is_rejected(table):
    certificate = {"numbers": [1, 1, 1], "target": 24, "tables": {"1 1": table}}
    assert not Game24(1, 1, 1).check_certificate(certificate)


@cache
def values(hand, whole):
    """The value of every expression of the whole hand."""
    found = set(hand) if len(hand) == 1 else set()
    for i, j in combinations(range(len(hand)), 2):
        a, b, rest = hand[i], hand[j], hand[:i] + hand[i + 1 : j] + hand[j + 1 :]
        quotients = [Fraction(x, y) for x, y in ((a, b), (b, a)) if y]
        for value in (a + b, a - b, b - a, a * b, *quotients):
            if not whole or (value > 0 and value.denominator == 1):
                found |= values(tuple(sorted((value, *rest))), whole)
    return found


def parts(numbers, least, most):
    return [part for size in range(least, most + 1) for part in combinations(numbers, size)]


def true_tables(numbers, target, whole=False):
    tables = {
        " ".join(map(str, part)): [*map(str, values(part, whole))]
        for part in parts(numbers, 2, len(numbers) - 1)
    }
    return {"numbers": list(numbers), "target": target, "tables": tables}


@pytest.mark.parametrize(
    "numbers",
    [(5,), (0, 7), (2, 7), (0, 0, 5), (0, 3, 7), (-2, 3, 7), (3, 3, 8, 8), (1, 2, 7, 7)],
    ids=str,
)
def test_true_tables_are_accepted_exactly_when_there_is_no_answer(numbers):
    for target in (*range(-5, 16), 24, 72):
        check = check_value_tables(Puzzle(numbers[::-1], target), true_tables(numbers, target))
        assert check.accepted == (target not in values(numbers, False)), target


@pytest.mark.parametrize(
    "numbers", [(5,), (0, 5), (3, 6), (1, 1, 9), (2, 7, 11), (4, 4, 6, 50)], ids=str
)
def test_countdowns_tables_are_accepted_only_with_the_true_distance(numbers):
    made = {value for part in parts(numbers, 1, len(numbers)) for value in values(part, True)}
    for target in range(1, 25):
        least = min(abs(value - target) for value in made)
        for distance in (least - 1, least, least + 1):
            certificate = {**true_tables(numbers, target, True), "distance": int(distance)}
            check = check_value_tables(Puzzle(numbers, target, countdown=True), certificate)
            assert check.accepted == (distance == least > 0)


@pytest.mark.parametrize("whole", [False, True])
def test_every_value_of_every_table_is_needed(whole):
    numbers = (1, 2, 6, 11)
    puzzle = Puzzle(numbers, 1000, whole)
    certificate = true_tables(numbers, 1000, whole) | {"distance": 1000 - 198}
    assert check_value_tables(puzzle, certificate)
    for table in certificate["tables"].values():
        for _ in range(min(len(table), 12)):
            value = table.pop()
            assert f"lacks {value}" in check_value_tables(puzzle, certificate).reason
            table.insert(0, value)


def test_six_numbers_are_the_most():
    six = check_value_tables(Puzzle([0] * 6, 1), true_tables((0,) * 6, 1))
    assert verdict(six) == "no expression equals 1, and the checker confirmed the certificate"
    assert "at most 6" in check_value_tables(Puzzle([0] * 7, 1), true_tables((0,) * 7, 1)).reason


@pytest.mark.parametrize(
    "fault",
    [
        {"numbers": [1, 1, 2]},
        {"target": 25},
        {"tables": []},
        {"tables": {"1 1": "012"}},
        {"tables": {"1 1": ["0", "1", "2", "x"]}},
        {"tables": {"1 1": ["0", "1", "2", 3]}},
    ],
)
def test_a_certificate_with_one_false_part_is_rejected(fault):
    assert not check_value_tables(Puzzle([1, 1, 1], 24), true_tables((1, 1, 1), 24) | fault)
    assert not check_value_tables(Puzzle([1, 1, 1], 24), [fault])


def test_padded_tables_are_refused():
    certificate = true_tables((1, 1, 1), 24)
    certificate["tables"]["1 1"] += ["0"] * 999_998
    assert not check_value_tables(Puzzle([1, 1, 1], 24), certificate)
    certificate = true_tables((1, 1, 1, 1), 9999, True)
    certificate["tables"] = {"1 1": [*map(str, range(1, 1002))]}
    certificate["tables"]["1 1 1"] = [*map(str, range(1, 1003))]
    assert "far larger" in check_value_tables(Puzzle([1] * 4, 9999, True), certificate).reason


def test_large_quotients_are_exact():
    target = 2**60 + 1
    puzzle = Puzzle([3, 3 * target], target, countdown=True)
    check = check_value_tables(puzzle, true_tables(puzzle.numbers, target) | {"distance": 1})
    assert verdict(check) == f"no: the tables can give {target}"
    near = true_tables(puzzle.numbers, target + 1) | {"distance": 1}
    assert check_value_tables(Puzzle(puzzle.numbers, target + 1, countdown=True), near)
