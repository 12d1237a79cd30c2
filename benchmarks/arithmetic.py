"""24 and Countdown beside a plain memoised search: python benchmarks/arithmetic.py

Each ratio is of the least CPU times of several runs, each in a new process with no warm cache.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from itertools import combinations_with_replacement
from pathlib import Path

from plain_search import solvable

from surefoot import Countdown, Game24, solve
from surefoot.domains.arithmetic.rationals import any_results
from surefoot.domains.arithmetic.reach import Reach

HANDS = list(combinations_with_replacement(range(1, 14), 4))
RUNS = 5
SUREFOOT = [sys.executable, "-m", "surefoot"]
DECIDERS = {
    "surefoot": lambda hand: Reach(any_results, 4).can_make(tuple((n, 1) for n in hand), (24, 1)),
    "plain": lambda hand: solvable(tuple(map(Fraction, hand))),
}


def decide_all(who):
    started = time.process_time()
    assert sum(map(DECIDERS[who], HANDS)) == 1362
    print(time.process_time() - started)


def deciding(who):
    return float(subprocess.check_output([sys.executable, __file__, who]))


def command_seconds(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.returncode in (0, 1)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def least(*measures):
    """The least of each measure. They take turns, so that a busy spell slows them alike."""
    runs = [[measure() for measure in measures] for _ in range(RUNS)]
    return [min(seconds) for seconds in zip(*runs, strict=True)]


def slowest(problems):
    seconds = []
    for problem in problems:
        started = time.process_time()
        assert solve(problem).certified
        seconds.append(time.process_time() - started)
    return max(seconds)


def compare(what, *measures):
    ours, peers = least(*measures)
    print(f"{what}: {ours:.2f} s against {peers:.2f} s, {peers / ours:.2f} times as fast")


def main():
    compare("Deciding 1,820 hands", lambda: deciding("surefoot"), lambda: deciding("plain"))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "hands.txt")
        file.write_text("".join(" ".join(map(str, hand)) + "\n" for hand in HANDS))
        compare(
            "The whole command",
            lambda: command_seconds(*SUREFOOT, "solve", "24", file, "--json"),
            lambda: command_seconds(
                sys.executable, Path(__file__).with_name("plain_search.py"), file
            ),
        )
    one_hand, usage = least(
        lambda: command_seconds(*SUREFOOT, "solve", "24", *"3388"),
        lambda: command_seconds(*SUREFOOT, "--help"),
    )
    print(f"One hand from a cold start: {one_hand:.2f} s; --help: {usage:.2f} s")

    slowest([Game24(3, 3, 8, 8)])  # pays for the imports
    dice = random.Random(0)
    tiles = [25, 50, 75, 100, *range(1, 11), *range(1, 11)]
    draws = [Countdown(*dice.sample(tiles, 6), target=dice.randint(100, 999)) for _ in range(100)]
    draws.append(Countdown(97, 89, 83, 79, 73, 71, target=987_654_321))
    print(f"Slowest of 101 six-number Countdowns: {slowest(draws):.2f} s")
    hands = [
        Game24(*dice.choices(range(1, 101), k=size), target=dice.randint(100, 999))
        for size in (7, 8, 9)
        for _ in range(30)
    ]
    print(f"Slowest of 90 hands of seven to nine numbers: {slowest(hands):.2f} s")


if __name__ == "__main__":
    decide_all(sys.argv[1]) if sys.argv[1:] else main()
