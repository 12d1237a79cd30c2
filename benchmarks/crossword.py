"""Filling grids from a word list, beside python-constraint."""

from itertools import islice
from pathlib import Path
from random import Random

import constraint

from benchmarks.harness import Missing, tally, timed, verdict
from surefoot import solve
from surefoot.domains.crossword import Crossword
from surefoot.domains.crossword.grid import Grid
from surefoot.domains.crossword.letters import grid_form

WORDS = Path("/usr/share/dict/american-english-insane")
OPEN = (".....",) * 5
SIDE = 15


def by_surefoot(words, rows=OPEN):
    return verdict(solve(Crossword(rows, words=words), timeout=60))


def by_python_constraint(words):
    """A variable for each slot, and a constraint for each crossing, with forward checking."""
    grid, problem = Grid(OPEN), constraint.Problem()
    for slot in grid.slots:
        problem.addVariable(slot.name, list(words))
    for across in (slot for slot in grid.slots if slot.name.endswith("A")):
        for down in (slot for slot in grid.slots if slot.name.endswith("D")):
            for square in set(across.squares) & set(down.squares):
                i, j = across.squares.index(square), down.squares.index(square)
                problem.addConstraint(lambda a, d, i=i, j=j: a[i] == d[j], (across.name, down.name))
    problem.addConstraint(constraint.AllDifferentConstraint())
    return "solved" if problem.getSolution() else "unsolvable"


def american_patterns():
    """Symmetric and fully crossed, of 74 to 78 entries and at most 40 blocks."""
    random = Random(0)
    while True:
        squares = ["."] * SIDE**2
        for square in random.sample(range(SIDE**2 // 2), SIDE**2 // 2) * 2:
            tried = squares.copy()
            tried[square] = tried[-1 - square] = "#"
            rows = ["".join(tried[at : at + SIDE]) for at in range(0, SIDE**2, SIDE)]
            lines = rows + ["".join(column) for column in zip(*rows, strict=True)]
            runs = [len(run) for line in lines for run in line.split("#") if run]
            if min(runs) >= 3 and tried.count("#") <= 40:
                squares = tried
                if 74 <= len(runs) <= 78 and sum(run >= 9 for run in runs) <= 6:
                    yield rows
                    break


def rows(bench):
    if not WORDS.exists():
        raise Missing("Debian's wamerican-insane")
    listed = (word for word in WORDS.read_text(encoding="utf-8").split() if "'" not in word)
    words = list(dict.fromkeys(filter(None, map(grid_form, listed))))
    five = [word for word in words if len(word) == 5]
    lists = [Random(seed).sample(five, bench.size(14_000, 100)) for seed in range(bench.size(3, 1))]
    by_surefoot(five[:10])  # pays for the imports
    yield from bench.race(
        f"Crossword: filling an open 5×5 from each of {len(lists)} lists of {len(lists[0]):,}",
        timed(lambda: list(map(by_surefoot, lists))),
        {"python-constraint": timed(lambda: list(map(by_python_constraint, lists)))},
        per=len(lists),
        repeats=1,
    )
    patterns = list(islice(american_patterns(), bench.size(10, 1)))
    yield from bench.race(
        f"Crossword: filling each of {len(patterns)} American 15×15s from {len(words):,} words",
        timed(lambda: tally(by_surefoot(words, pattern) for pattern in patterns)),
        per=len(patterns),
        repeats=1,
    )
