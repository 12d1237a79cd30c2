"""Planning, beside pyperplan's greedy best-first search with the FF heuristic.

Each planner gets a new process for each task, start-up included, under one limit on CPU time.
"""

import json
import shutil
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import DISAGREE, Sample, python, surefoot, tally, timed, verdict
from surefoot import solve
from surefoot.domains.pddl import Planning

LIMIT = 10


def by_surefoot(domain, task):
    used = surefoot("solve", "pddl", domain, task, "--json", limit=LIMIT)
    return used.seconds, json.loads(used.output)["answer"] if used.output else None


def by_pyperplan(domain, task):
    import_module("pyperplan")  # a missing peer must not pass for one that solves nothing
    with TemporaryDirectory() as folder:  # it writes its plan beside the task
        copy = shutil.copy(task, folder)
        used = python("-m", "pyperplan", "-s", "gbf", "-H", "hff", domain, copy, limit=LIMIT)
        plan = Path(f"{copy}.soln")
        return used.seconds, plan.read_text().splitlines() if plan.exists() else None


def rows(bench):
    folder = Path(__file__).with_name("lamps") if bench.quick else bench.data("planbench/hard")
    domain = folder / "domain.pddl"
    tasks = {
        path: Planning(domain.read_text(), path.read_text())
        for path in sorted(folder.glob("instance-*.pddl"))
    }
    yield from bench.race(
        f"Planning: each of {len(tasks)} hard tasks, after start-up",
        timed(lambda: tally(verdict(solve(task, timeout=LIMIT)) for task in tasks.values())),
        per=len(tasks),
        repeats=1,
    )

    sample, lengths = list(tasks)[::5], {}

    def measure(planner):
        """Plans may differ, so the answer is whether the checker accepts all that were found."""
        runs = {path: planner(domain, path) for path in sample}
        plans = {path: plan for path, (_, plan) in runs.items() if plan is not None}
        lengths[planner] = {path: len(plan) for path, plan in plans.items()}
        right = all(tasks[path].check(plan) for path, plan in plans.items())
        return Sample(sum(seconds for seconds, _ in runs.values()), right)

    (row,) = bench.race(
        f"Planning: the whole command on every fifth, in {LIMIT} s each",
        lambda: measure(by_surefoot),
        {"pyperplan": lambda: measure(by_pyperplan)},
        repeats=1,
    )
    if by_pyperplan in lengths and row.answers != DISAGREE:
        ours, theirs = lengths[by_surefoot], lengths[by_pyperplan]
        steps = [sum(own[path] for path in ours.keys() & theirs) for own in (ours, theirs)]
        row = row._replace(
            answers=f"{len(ours)} of {len(sample)} solved against {len(theirs)};"
            f" {steps[0]:,} steps against {steps[1]:,} where both did"
        )
    yield row
