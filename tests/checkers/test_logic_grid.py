from functools import partial
from itertools import permutations
from random import Random

import pytest

from surefoot.checkers.logic_grid import (
    Fact,
    Grid,
    check_clash,
    check_refutation,
    check_rows,
    read_places,
)
from tests.checkers.probing import assignments, is_broken, narrowed, verdict

CATEGORIES = {"name": ["Ann", "Bo", "Max"], "Seat": ["1", "2", "3"]}
ANN, BO, MAX = THINGS = ("name: Ann", "name: Bo", "name: Max")
DOMAINS = dict.fromkeys(THINGS, range(3))
FACTS = {
    Fact("same", (ANN, "Seat: 2")): lambda a, b, c: a == 1,
    Fact("same", (ANN, BO), negated=True): lambda a, b, c: a != b,
    Fact("before", (ANN, BO)): lambda a, b, c: a < b,
    Fact("before", (ANN, BO), 1): lambda a, b, c: b - a == 1,
    Fact("after", (ANN, BO)): lambda a, b, c: a > b,
    Fact("after", (ANN, BO), 1): lambda a, b, c: a - b == 1,
    Fact("apart", (ANN, BO), 2): lambda a, b, c: {a, b} == {0, 2},
    Fact("between", THINGS): lambda a, b, c: a == 1 and {b, c} == {0, 2},
}


def grid(*clues):
    return Grid(CATEGORIES, "Seat", dict(enumerate(clues, 1)))


def rows(*places):
    return [[name, place + 1] for name, place in zip(CATEGORIES["name"], places, strict=True)]


@pytest.mark.parametrize("fact", FACTS)
def test_a_fact_means_the_same_to_answers_and_to_certificates(fact):
    for places in permutations(range(3)):
        assert check_rows(grid([fact]), rows(*places)).accepted == FACTS[fact](*places)
    judge = partial(check_refutation, grid([fact]))
    for row in assignments(DOMAINS):
        alone = {thing: [place] for thing, place in row.items()}
        assert is_broken(judge, DOMAINS, alone, 1) != FACTS[fact](*row.values())


def test_every_clue_needs_one_true_fact():
    random = Random(0)
    for _ in range(40):
        clues = [random.sample(list(FACTS), 2) for _ in range(2)]
        places, options = random.sample(range(3), 3), narrowed(random, DOMAINS, 2)
        true = all(any(FACTS[fact](*places) for fact in clue) for clue in clues)
        assert check_rows(grid(*clues), rows(*places)).accepted == true
        possible = any(FACTS[f](*row.values()) for f in clues[1] for row in assignments(options))
        assert is_broken(partial(check_refutation, grid(*clues)), DOMAINS, options, 2) != possible


@pytest.mark.parametrize(
    ("name", "broken"),
    [(1, True), ([ANN, BO], True), ([ANN, "Seat: 1"], False), (True, False), (2, False)],
)
def test_a_leaf_names_a_clue_or_things_of_one_category(name, broken):
    judge = partial(check_refutation, grid([Fact("before", (ANN, BO))]))
    assert is_broken(judge, DOMAINS, {ANN: [0], BO: [0]}, name) == broken


def test_an_unknown_relation_is_neither_true_nor_false():
    puzzle = grid([Fact("near", (ANN, BO))])
    assert not check_rows(puzzle, rows(0, 1, 2))
    assert not check_refutation(puzzle, [["broken", 1]])


@pytest.mark.parametrize(
    "answer",
    [
        "Ann, 2; Bo, 3; Max, 1.",
        "ANN\t２\r\nbo  3\r\nMax ,  1",
        "| seat | Name |\n|:--|--|\n| 1 | Max |\n| 2 | Ann |\n| 3 | Bo |",
        "Seat, name; 1, MAX; 2, Ann; 3, Bo",
        "MAX,1\nAnn,2\nBo,3",
        [{"seat": 3, "NAME": " Bo"}, ["Ann", "2"], {"name": "Max", "Seat": "1"}],
    ],
)
def test_rows_are_read_as_people_write_them(answer):
    seats = {f"Seat: {place + 1}": place for place in range(3)}
    assert read_places(grid(), answer) == {ANN: 1, BO: 2, MAX: 0, **seats}
    assert verdict(check_rows(grid(), answer)) == "every item is used once, and every clue is true"


def test_an_item_may_end_in_a_dot_or_hold_a_sign_that_parts_cells():
    puzzle = Grid({"n": ["Xi", "1，2"], "t": ["Sr", "Jr."]}, "n", {})
    assert check_rows(puzzle, "Xi, Sr; 1，2, Jr.")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Ann, 1; Bo, 2", "expected 3 rows"),
        ("Ann, 1; Bo, 2; Max, 3; Di, 4", "expected 3 rows"),
        ({"a": 1, "b": 2, "c": 3}, "expected 3 rows"),
        (None, "expected 3 rows"),
        ("Ann, 1; Bo, 2; Max, 3; X", "expected 3 rows"),
        ("Ann, 1; Bo, 2; Max", "each row must give"),
        ("Ann, 1; Bo, 2; Max, 3" + " " * 5000 + "no", "each row must give"),
        ([["Ann", 1], ["Bo", 2], "M3"], "each row must give"),
        ([["Ann", 1], ["Bo", 2], {"name": "Max", "pet": 3}], "each row must give"),
        ("Ann, 1; Bo, 2; Bo, 3", "name Bo is used 2 times"),
        ("Ann, 1; Bo, 2; Max, 4", "Seat 3 is used 0 times"),
        ([["Ann", True], ["Bo", 2], ["Max", 3]], "each cell must be"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_rows_must_use_every_item_once(answer, reason):
    check = check_rows(grid(), answer)
    assert not check and reason in check.reason


SEATED = grid(*([Fact("same", (ANN, f"Seat: {seat}"))] for seat in (1, 2, 3)))
TEXTS = ["first", "second", "third"]
ONE, TWO, THREE = (
    {"number": number, "clue": TEXTS[number - 1], "answer_without": rows(*places)}
    for number, places in [(1, (1, 0, 2)), (2, (0, 1, 2)), (3, (0, 1, 2))]
)
PROOF = [["drop", ANN, [1, 2], 1], ["broken", 2]]


def test_a_clash_with_a_proof_and_an_answer_without_each_clue_is_accepted():
    check = check_clash(SEATED, TEXTS, [ONE, TWO], PROOF)
    assert verdict(check) == "these clues clash, and each is needed for that"


@pytest.mark.parametrize(
    ("clash", "reason"),
    [
        ([], "not shown to clash"),
        ([ONE, THREE], "not shown to clash"),
        ([ONE, TWO, THREE], "clue 1 is not shown to be needed"),
        ([ONE, {**TWO, "answer_without": rows(1, 0, 2)}], "clue 2 is not shown to be needed"),
        ([ONE, {**TWO, "clue": "third"}], "clue 2 is misquoted"),
        ([ONE, TWO, TWO], "a different clue"),
        *(([{**ONE, "number": number}, TWO], "a different clue") for number in (True, 0, -2, 4)),
        ([ONE, TWO, 3], "a list of objects"),
        ((ONE, TWO), "a list of objects"),
    ],
)
def test_a_clash_with_any_fault_is_rejected(clash, reason):
    check = check_clash(SEATED, TEXTS, clash, PROOF)
    assert not check and reason in check.reason
