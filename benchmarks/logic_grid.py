"""Logic grids, beside CP-SAT with a variable for the place of each item."""

import random

from benchmarks import cp_sat
from benchmarks.harness import timed_each, verdict
from surefoot import solve
from surefoot.domains.logic_grid import LogicGrid

GAPS = {
    "is": lambda gap: gap == 0,
    "is not": lambda gap: gap != 0,
    "is left of": lambda gap: gap > 0,
    "is directly left of": lambda gap: gap == 1,
    "is next to": lambda gap: abs(gap) == 1,
}
"""What `a RELATION b` says of b's place less a's."""


def random_puzzle(dice, size, false_clues):
    """As many categories as items, with three clues to two items. The first category is ordered."""
    categories = {f"c{c}": [f"c{c}i{i}" for i in range(size)] for c in range(size)}
    rows = [categories["c0"], *(dice.sample(own, size) for own in list(categories.values())[1:])]
    place = {item: at for row in rows for at, item in enumerate(row)}

    def clue(truth):
        relation = dice.choice(list(GAPS))
        while True:
            a, b = dice.sample(list(place), 2)
            if GAPS[relation](place[b] - place[a]) == truth and (truth or a[:-1] != b[:-1]):
                return a, relation, b

    clues = [clue(number >= false_clues) for number in range(3 * len(place) // 2)]
    return categories, dice.sample(clues, len(clues))


def by_surefoot(puzzle):
    categories, clues = puzzle
    return verdict(solve(LogicGrid(categories, [" ".join(clue) for clue in clues], "c0")))


def by_cp_sat(puzzle):
    categories, clues = puzzle
    model, last, place = cp_sat.new_model(), len(categories) - 1, {}
    for items in categories.values():
        place |= {item: model.new_int_var(0, last, "") for item in items}
        model.add_all_different(place[item] for item in items)
    for at, item in enumerate(categories["c0"]):
        model.add(place[item] == at)
    for a, relation, b in clues:
        if relation == "is next to":
            model.add_abs_equality(1, place[b] - place[a])
        else:
            model.add(GAPS[relation](place[b] - place[a]))
    return cp_sat.solve(model)[0]


def rows(bench):
    dice = random.Random(0)
    for size, count in bench.size([(5, 40), (10, 5)], [(3, 2)]):
        for false_clues, kind in [(0, "true clues"), (3, "three false clues")]:
            puzzles = [random_puzzle(dice, size, false_clues) for _ in range(count)]
            yield from bench.race(
                f"Logic grid: each of {count} of {size}×{size}, with {kind}",
                timed_each(by_surefoot, puzzles),
                {"CP-SAT": timed_each(by_cp_sat, puzzles)},
                unit="ms",
                per=count,
            )
