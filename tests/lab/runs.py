"""What the tests of the lab share."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from typer.testing import CliRunner

from surefoot.cli.app import app
from surefoot.lab.folder import read_rows
from tests.conftest import ROOT

STAIRS = "stairs.py:Stairs"


def set_up_stairs(folder, monkeypatch, tops):
    """Put the domain and its puzzles in a folder, and return where it looks for its orders."""
    shutil.copy(Path(__file__).with_name("stairs.py"), folder)
    (folder / "tops.txt").write_text("".join(f"{top}\n" for top in tops))
    (folder / "orders").mkdir()
    monkeypatch.setenv("STAIRS_ORDERS", str(folder / "orders"))
    return folder / "orders"


def launch(folder, *args, **more):
    return subprocess.Popen(
        [sys.executable, "-m", "surefoot", *map(str, args)],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        **more,
    )


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def stalled_process(orders):
    wait_for((orders / "stalled").exists)
    return int((orders / "stalled").read_text())


def contents(folder):
    """Each trial's row and search, less their timings."""
    trials = []
    for row in read_rows(folder):
        search = json.loads((folder / row.search).read_text()) if row.search else {"stats": {}}
        for stats in (row.stats, search["stats"]):
            stats.pop("seconds", None)
        trials.append(((row.position, row.method, row.seed), row, search))
    return sorted(trials, key=lambda trial: trial[0])


def by_name(comparison):
    return {method["name"]: method for method in comparison["methods"]}


def beam_level(hand, parents, candidates, kept):
    """One round of a log like the paper's: each candidate is its lines and its value."""

    def text(lines):
        return "".join(line + "\n" for line in lines)

    return {
        "x": hand,
        "ys": [text(lines) for lines in parents],
        "new_ys": [text(lines) for lines, _ in candidates],
        "values": [value for _, value in candidates],
        "select_new_ys": [text(candidates[index][0]) for index in kept],
    }


def beam_log():
    """Four searches of 1 3 4 6, whose one solution is 6 / (1 - 3 / 4), each ending another way."""
    hand = "1 3 4 6"
    one, two = "3 / 4 = 0.75 (left: 0.75 1 6)", "1 - 0.75 = 0.25 (left: 0.25 6)"
    three = "6 / 0.25 = 24 (left: 24)"
    dead, cheat = "1 + 3 = 4 (left: 4 4 6)", "1 + 3 = 4 (left: 4 6)"

    def winning(answer):
        lines = [one, two, three, answer]
        return [beam_level(hand, [lines[:n]], [(lines[: n + 1], 41)], [0]) for n in range(4)]

    candidates = [([one], 0.003), ([dead], 3), ([dead], 0), ([cheat], 60), (["Let me see."], 0)]
    searches = [
        winning("Answer: 6 / (1 - 3 / 4) = 24"),
        winning("Answer: 6 / 1 - 3 / 4 = 24"),
        [beam_level(hand, [[]], candidates, [3, 1])],
        [beam_level(hand, [[]], [([dead], 3)], [0])],
    ]
    return [
        {
            "idx": index,
            "steps": levels,
            "ys": levels[-1]["select_new_ys"],
            "infos": [{"r": int(index < 2)}] * len(levels[-1]["select_new_ys"]),
            "usage_so_far": {"prompt_tokens": 900 * (index + 1), "cost": 0.5 * (index + 1)},
        }
        for index, levels in enumerate(searches)
    ]


def run_here(*args):
    """The command in this process and its working folder, which saves a second of imports."""
    done = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
    rows = [json.loads(line) for line in done.stdout.splitlines()] if "--json" in args else None
    return SimpleNamespace(
        returncode=done.exit_code, stdout=done.stdout, stderr=done.stderr, rows=rows
    )
