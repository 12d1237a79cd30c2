"""The peer: a plain memoised `Fraction` search. As a script, it decides a file of hands."""

import sys
from fractions import Fraction
from functools import cache
from itertools import combinations
from pathlib import Path


@cache
def solvable(hand):
    if len(hand) == 1:
        return hand[0] == 24
    for i, j in combinations(range(len(hand)), 2):
        a, b = hand[i], hand[j]
        rest = hand[:i] + hand[i + 1 : j] + hand[j + 1 :]
        values = [a + b, a * b, a - b, b - a] + [x / y for x, y in ((a, b), (b, a)) if y]
        if any(solvable(tuple(sorted((*rest, value)))) for value in values):
            return True
    return False


if __name__ == "__main__":
    for line in Path(sys.argv[1]).read_text().splitlines():
        print("solved" if solvable(tuple(map(Fraction, line.split()))) else "unsolvable")
