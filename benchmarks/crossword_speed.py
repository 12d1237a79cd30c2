"""Time the filling of grids from a word list, and the answering of a clued 15x15.

python -m benchmarks.crossword_speed /usr/share/dict/american-english-insane
"""

import argparse
import resource
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import median
from typing import TypeVar

import constraint

from surefoot import InputError, solve
from surefoot.domains.crossword import Crossword
from surefoot.domains.crossword.clues.dictionaries import find_dictionaries
from surefoot.domains.crossword.grid import Grid
from surefoot.domains.crossword.letters import grid_form
from surefoot.domains.files import read_source

T = TypeVar("T")
SIDE = 15


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.process_time()
    return work(), time.process_time() - started


def fill_with_python_constraint(rows: Sequence[str], words: Sequence[str]) -> object:
    """A variable for each slot, and a constraint for each crossing, with forward checking."""
    grid, problem = Grid(tuple(rows)), constraint.Problem()
    for slot in grid.slots:
        problem.addVariable(slot.name, list(words))
    for across in (slot for slot in grid.slots if slot.name.endswith("A")):
        for down in (slot for slot in grid.slots if slot.name.endswith("D")):
            for square in set(across.squares) & set(down.squares):
                i, j = across.squares.index(square), down.squares.index(square)
                problem.addConstraint(lambda a, d, i=i, j=j: a[i] == d[j], (across.name, down.name))
    problem.addConstraint(constraint.AllDifferentConstraint())
    return problem.getSolution()


def five_by_five(words: list[str], trials: int) -> None:
    """Both get the same 14,000 words in the same order. Ours includes the final check."""
    rows, five = ["....."] * 5, [word for word in words if len(word) == 5]
    ours, theirs = [], []
    for seed in range(trials):
        sample = Random(seed).sample(five, min(14_000, len(five)))
        result, seconds = timed(lambda words=sample: solve(Crossword(rows, words=words)))
        found, peer = timed(partial(fill_with_python_constraint, rows, sample))
        assert (result.status == "solved") == (found is not None)
        ours.append(seconds)
        theirs.append(peer)
    ratios = [peer / seconds for seconds, peer in zip(ours, theirs, strict=True)]
    print(
        f"5x5, {trials} lists: {sum(ours):.2f} s against python-constraint's {sum(theirs):.1f} s,"
        f" {sum(theirs) / sum(ours):.0f} times faster (median {median(ratios):.0f})"
    )


def american_patterns(seed: int) -> Iterator[list[str]]:
    """Symmetric and fully crossed, of 74 to 78 entries and at most 40 blocks."""
    random = Random(seed)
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


def fifteen_by_fifteen(words: list[str], trials: int) -> list[str] | None:
    times, fill = [], None
    for _, rows in zip(range(trials), american_patterns(0), strict=False):
        result, seconds = timed(lambda rows=rows: solve(Crossword(rows, words=words), timeout=60))
        if result.status == "solved":
            times.append(seconds)
            fill = result.answer
    took = f": median {median(times):.1f} s, at most {max(times):.1f} s" if times else ""
    print(f"15x15, {len(words):,} words: {len(times)} of {trials} patterns filled{took}")
    return fill


def clued(defined: dict[str, str]) -> None:
    """A grid of defined words, each clued by the start of a definition: a test of cost alone."""
    fill = fifteen_by_fifteen(list(defined), 1)
    if fill is None:
        raise InputError("the dictionaries define too few words to fill a grid")
    solved = Grid(tuple(fill))
    clues = {slot.name: defined[slot.read(solved.board)] for slot in solved.slots}
    empty = ["".join(mark if mark == "#" else "." for mark in row) for row in fill]
    for timeout in (600, 5, 1):
        problem = Crossword(empty, clues)
        problem._prepare_shared()
        result, seconds = timed(partial(solve, problem, timeout=timeout))
        words = problem._score_by_key(result.answer or result.partial, fill)["words"]
        print(
            f"clued 15x15, --timeout {timeout}: {result.status} after {result.stats.seconds:.1f} s"
            f" ({seconds:.1f} of CPU), {words:.0%} of words"
        )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def definitions() -> dict[str, str]:
    senses = (sense for found in find_dictionaries([]) for sense in found.senses())
    return {
        word: " ".join(sense.text.split()[:6])
        for sense in senses
        if sense.text and not sense.aside and (word := grid_form(sense.words[0]))
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words")
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--only", choices=["5x5", "15x15", "clued"])
    args = parser.parse_args()
    listed = (word for word in read_source(args.words).text.split("\n") if "'" not in word)
    words = list(dict.fromkeys(filter(None, map(grid_form, listed))))
    if args.only in (None, "5x5"):
        five_by_five(words, args.trials)
    if args.only in (None, "15x15"):
        fifteen_by_fifteen(words, args.trials)
    if args.only in (None, "clued"):
        clued(definitions())


if __name__ == "__main__":
    main()
