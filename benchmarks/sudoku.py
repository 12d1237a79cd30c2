"""Sudoku beside python-constraint and OR-Tools CP-SAT: python benchmarks/sudoku.py FILE [COUNT]

FILE has one 9x9 grid on each line. Every solver gets the grid as text and builds its own model,
on one thread. They take turns on each puzzle, so that a busy spell slows them alike. Surefoot's
time is that of a whole `solve`, with its graph, its journal and the check of its answer.
"""

import re
import sys
import time
from functools import partial
from pathlib import Path

import constraint
from ortools.sat.python import cp_model

from surefoot import solve
from surefoot.domains.sudoku import Sudoku

UNITS = [
    *([9 * row + column for column in range(9)] for row in range(9)),
    *([9 * row + column for row in range(9)] for column in range(9)),
    *([top + at // 3 * 9 + at % 3 for at in range(9)] for top in (0, 3, 6, 27, 30, 33, 54, 57, 60)),
]


def surefoot(grid):
    return solve(Sudoku(grid)).answer


def python_constraint(solver, grid):
    problem = constraint.Problem(solver())
    for cell, given in enumerate(grid):
        problem.addVariable(cell, list("123456789") if given in "0." else [given])
    for unit in UNITS:
        problem.addConstraint(constraint.AllDifferentConstraint(), unit)
    solution = problem.getSolution()
    return "".join(solution[cell] for cell in range(81))


def cp_sat(grid):
    model = cp_model.CpModel()
    bounds = [(1, 9) if given in "0." else (int(given), int(given)) for given in grid]
    cells = [model.new_int_var(low, high, "") for low, high in bounds]
    for unit in UNITS:
        model.add_all_different(cells[cell] for cell in unit)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.solve(model)
    return "".join(str(solver.value(cell)) for cell in cells)


# MinConflictsSolver is incomplete, and ParallelSolver cannot stop at one solution.
BACKTRACKERS = ["BacktrackingSolver", "OptimizedBacktrackingSolver", "RecursiveBacktrackingSolver"]
SOLVERS = {
    "Surefoot": surefoot,
    **{name: partial(python_constraint, getattr(constraint, name)) for name in BACKTRACKERS},
    "CP-SAT": cp_sat,
}


def main(path, count=None):
    grids = re.findall(r"[0-9.]{81}", Path(path).read_text())[: count and int(count)]
    seconds = dict.fromkeys(SOLVERS, 0.0)
    surefoot(grids[0]), cp_sat(grids[0])  # pays for the imports
    for grid in grids:
        for name, solver in SOLVERS.items():
            started = time.process_time()
            answer = solver(grid)
            seconds[name] += time.process_time() - started
            assert Sudoku(grid).check(answer), (name, grid)
    print(f"{len(grids):,} puzzles, CPU time for each:")
    for name, total in seconds.items():
        ratio = total / seconds["Surefoot"]
        print(f"  {name:28} {1000 * total / len(grids):8.2f} ms  {ratio:6.1f} x Surefoot's")


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
