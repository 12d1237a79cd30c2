"""Each constraint domain, with a real model asked for its first steps."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.live

EXAMPLES = Path(__file__).parents[2] / "examples"
PUZZLES = {
    "sudoku": ["sudoku", "1.....2..3......"],
    "cryptarithm": ["cryptarithm", "AB + BA = CC"],
    "coloring": ["coloring", "a-b b-c c-d d-e e-a", "--colors", 3],
    "logic-grid": ["logic-grid", "-"],
    "python-constraint": [f"{EXAMPLES / 'queens.py'}:Queens", 5],
}
SEATING = """
seat (ordered): 1, 2, 3
name: Ann, Bo, Cy
drink: tea, milk, juice
Ann is next to Bo
Cy is not tea
"""


@pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)
def test_a_real_model_proposes_steps_and_the_answer_is_checked(cli, live_url, puzzle):
    model = ["--model", "smol", "--base-url", live_url, "--proposals", 2]
    (row,) = cli("solve", *puzzle, *model, "--json", stdin=SEATING).rows
    assert (row["status"], row["certified"]) == ("solved", True)
    assert row["stats"]["model_calls"] > 0 and row["stats"]["proposed"] > 0
