"""`ConstraintProblem`, beside python-constraint's default solver on the same `Problem`."""

from itertools import combinations, pairwise

from constraint import AllDifferentConstraint, Problem

from benchmarks.harness import timed, verdict
from surefoot import ConstraintProblem, solve


def queens(size):
    problem = Problem()
    problem.addVariables(range(size), range(size))
    problem.addConstraint(AllDifferentConstraint())
    for i, j in combinations(range(size), 2):
        problem.addConstraint(lambda a, b, gap=j - i: abs(a - b) != gap, (i, j))
    return problem


def chain(size):
    """So loose that no choice fails: all the cost is in having many variables."""
    problem = Problem()
    problem.addVariables(range(size), range(5))
    for pair in pairwise(range(size)):
        problem.addConstraint(lambda a, b: abs(a - b) > 1, pair)
    return problem


def by_surefoot(build, size):
    return verdict(solve(ConstraintProblem(build(size))))


def by_python_constraint(build, size):
    return "solved" if build(size).getSolution() else "unsolvable"


def rows(bench):
    by_surefoot(queens, 4)  # pays for the imports
    cases = [(queens, 12), (queens, 20), (chain, 200), (chain, 2_000)]
    for build, size in bench.size(cases, [(queens, 3), (chain, 5)]):
        yield from bench.race(
            f"`ConstraintProblem`: {build.__name__}, {size:,} variables",
            timed(by_surefoot, build, size),
            {"python-constraint": timed(by_python_constraint, build, size)},
        )
