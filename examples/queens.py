"""A python-constraint problem as a domain: surefoot solve examples/queens.py:Queens 8"""

from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from constraint import AllDifferentConstraint, Problem
from pydantic import Field

from surefoot import ConstraintProblem


@dataclass
class Queens(ConstraintProblem):
    """Place a queen in each row of a board, so that none attacks another."""

    size: Annotated[int, Field(ge=1, le=100)]

    def __post_init__(self) -> None:
        rows = [f"row {number}" for number in range(1, self.size + 1)]
        problem = Problem()
        problem.addVariables(rows, range(1, self.size + 1))
        problem.addConstraint(AllDifferentConstraint())
        for (i, upper), (j, lower) in combinations(enumerate(rows), 2):
            problem.addConstraint(lambda a, b, gap=j - i: abs(a - b) != gap, (upper, lower))
        rules = "Give each row's queen a column, so that no two share a column or a diagonal."
        super().__init__(problem, rules)
