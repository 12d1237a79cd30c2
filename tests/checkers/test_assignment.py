import pytest
from constraint import Problem

from surefoot.domains.coloring import Coloring
from surefoot.domains.cryptarithm import Cryptarithm
from surefoot.domains.csp import ConstraintProblem
from surefoot.domains.logic_grid import LogicGrid
from surefoot.domains.sudoku import Sudoku

HUGE = 10**5000
HOSTILE = [
    *(None, True, 1.5, HUGE, "", "²" * 16, "a " * 50_000, "1," * 50_000, '{"a":' * 9999),
    *([[]], [{}], [[HUGE]], ["1"] * 16, {"A": [], "B": {}}, {"A": HUGE, "B": 1}, {HUGE: 1}),
    [{"A": HUGE, "B": []}] * 2,
]


def two_bits():
    problem = Problem()
    problem.addVariables("AB", [0, 1])
    return ConstraintProblem(problem)


@pytest.mark.parametrize(
    "puzzle",
    [
        two_bits(),
        Sudoku("." * 16),
        Cryptarithm("A + A = B"),
        Coloring([("A", "B")], 2),
        LogicGrid({"A": ["x", "y"], "B": ["1", "2"]}, ["x is 1"]),
    ],
    ids=lambda puzzle: puzzle.name,
)
def test_hostile_data_is_rejected_and_never_crashes_a_checker(puzzle):
    for data in HOSTILE:
        assert not puzzle.check(data)
        for tree in (data, [data], [["broken", data]], [["drop", "A", data, data]]):
            assert not puzzle.check_certificate(tree)
