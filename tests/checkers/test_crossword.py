import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot import solve
from surefoot.checkers.crossword import check_entries, check_grid, check_no_fill
from surefoot.domains.crossword import Crossword

GRID = ["C..", ".#.", "..~"]
WORDS = {"CAT", "COW", "WE", "TO"}


@pytest.mark.parametrize(
    "answer",
    [
        ["CAT", "O#O", "WE#"],
        "cat/o#o/we#",
        "C A T\r\nO # O\r\n\r\nW E ~\r\n",
        "CAT O#O WE#",
        "CAT, O#O, WE#",
        '["CAT", "O#O", "WE#"]',
        "['CAT','O#O','WE#']",
        "```text\nCAT\nO#O\nWE#\n```",
        [list("CAT"), list("O#O"), list("WE#")],
        "C,A,T\nO,#,O\nW,E,#\n",
        "C,A,T/O,#,O/W,E,#",
        "|C|A|T|\n|-|-|-|\n|O|#|O|\n|W|E|#|",
        "CATO#OWE#",
        list("CATO#OWE#"),
        "CAT/O■O/WE■",
        {"block": "*", "solution": [["C", {"value": "A"}, "T"], list("O*O"), ["W", "E", None]]},
    ],
)
def test_an_answer_is_read_as_people_write_it(answer):
    assert check_grid(GRID, [], WORDS, answer)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (["CAT", "O#O"], "3 rows of 3"),
        (["CAT", "O#", "OWE#"], "3 rows of 3"),
        (["BAT", "O#O", "WE#"], "row 1, column 1 holds 'B', not the given C"),
        (["CAT", "OXO", "WE#"], "row 2, column 2 holds 'X', not a block"),
        (["C.T", "O#O", "WE#"], "not a letter"),
        (["C#T", "O#O", "WE#"], "not a letter"),
        (["Cß", "O#O", "WE#"], "3 rows of 3"),
        (["CAT", "O#A", "WE#"], "2D, TA, is not in the word list"),
        ("CATO#OWE", "3 rows of 3"),
        ([["C", "", "AT"], list("O#O"), list("WE#")], "not a letter"),
        ({"saved": ["BAT", "O#O", "WE#"], "solution": ["CAT", "O#O", "WE#"]}, "holds 'B'"),
        ({"CAT": 1}, "rows of the grid"),
    ],
)
def test_a_wrong_answer_is_rejected_with_its_place(answer, reason):
    check = check_grid(GRID, [], WORDS, answer)
    assert not check
    assert reason in check.reason


def test_only_a_word_list_forbids_repeats():
    assert check_grid(["..", ".."], [], None, ["AB", "BA"])
    assert "more than once" in check_grid(["..", ".."], [], {"AB", "BA"}, ["AB", "BA"]).reason


def test_a_bar_parts_two_entries():
    assert check_grid(["...."], [[0, 2, "left"]], {"AB", "CD"}, ["ABCD"])
    assert not check_grid(["...."], [], {"AB", "CD"}, ["ABCD"])


def test_a_certificate_fails_with_a_leaf_removed_or_for_a_list_that_fills():
    grid, words = ["A.#A.#A."], ["AB", "AC", "ZZ"]
    tree = solve(Crossword(grid, words=words)).certificate
    assert check_no_fill(grid, [], words, tree)
    assert not check_no_fill(grid, [], [*words, "AD"], tree)
    for place, entry in enumerate(tree):
        if entry[0] != "drop":
            assert not check_no_fill(grid, [], words, tree[:place] + tree[place + 1 :])


def test_an_entry_does_not_take_its_own_word():
    assert not check_no_fill(["AB"], [], ["AB"], [["broken", "1A"]])
    assert check_no_fill(["AB#AB"], [], ["AB", "CD"], [["broken", "1A"]])


ATOMS = (
    st.none()
    | st.integers(-1, 9)
    | st.sampled_from(["split", "drop", "broken", "1A", "2D", "A", "O"])
)
HOSTILE = st.recursive(ATOMS | st.text(max_size=3), lambda inner: st.lists(inner, max_size=4))


@given(HOSTILE)
def test_hostile_data_is_rejected_without_a_crash(value):
    assert not check_grid(GRID, [], WORDS, value)
    assert not check_entries(GRID, [], ["CAT", "O#O", "WE#"], value)
    for tree in (
        value,
        [value],
        [["broken", value]],
        [["drop", 1, ["A"], value], ["broken", "1A"]],
    ):
        assert not check_no_fill(GRID, [], WORDS, tree)
