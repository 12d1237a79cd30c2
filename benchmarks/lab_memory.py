"""The peak memory of `bench` as a data set grows: python benchmarks/lab_memory.py [FLAGS...]

The peak is of the whole command, the comparison at its end included, and of its largest process.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

KILOBYTE = 1024 if sys.platform == "darwin" else 1  # the unit of ru_maxrss differs


def peak_megabytes(puzzles: int, flags: list[str]) -> float:
    dice = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        hands = Path(folder, "hands.txt")
        lines = (" ".join(map(str, dice.choices(range(1, 21), k=4))) for _ in range(puzzles))
        hands.write_text("\n".join(lines))
        command = ["bench", "24", str(hands), "--out", str(Path(folder, "run")), *flags]
        process = subprocess.Popen(
            [sys.executable, "-m", "surefoot", *command], stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
    return usage.ru_maxrss / KILOBYTE / 1024


if __name__ == "__main__":
    for count in (1_000, 10_000):
        print(f"{count:>6,} puzzles: {peak_megabytes(count, sys.argv[1:]):.1f} MB")
