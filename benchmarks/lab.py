"""The peak memory of `bench`, its closing comparison included, as a data set grows."""

import random
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Sample, surefoot


def peak(puzzles):
    dice = random.Random(0)
    with TemporaryDirectory() as folder:
        hands = Path(folder, "hands.txt")
        lines = (" ".join(map(str, dice.choices(range(1, 21), k=4))) for _ in range(puzzles))
        hands.write_text("\n".join(lines))
        return Sample(surefoot("bench", "24", hands, "--out", Path(folder, "run")).peak)


def rows(bench):
    for puzzles in bench.size([1_000, 10_000], [10]):
        name = f"`bench`: peak memory on {puzzles:,} hands of 24"
        yield from bench.race(name, partial(peak, puzzles), unit="MB", repeats=1)
