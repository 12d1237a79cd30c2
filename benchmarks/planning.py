"""Surefoot beside pyperplan on a folder of PDDL problems, under one limit on CPU time.

    python benchmarks/planning.py $DATA/planbench/hard

The folder holds domain.pddl and the problems. Each planner gets a fresh process for each problem,
start-up included, and a plan counts only if Surefoot's plan checker accepts it. pyperplan comes
with the `bench` extra, and runs greedy best-first search with the FF heuristic.
"""

import argparse
import json
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from surefoot.domains.pddl import Planning


@dataclass(frozen=True)
class Run:
    seconds: float
    plan: list[str] | None


def limited(arguments: list[str | Path], seconds: int) -> tuple[float, str]:
    """The CPU time and the output of `python -m ...`, which is killed at the limit."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-m", *arguments],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds)),
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def surefoot(domain: Path, problem: Path, seconds: int) -> Run:
    used, output = limited(["surefoot", "solve", "pddl", domain, problem, "--json"], seconds)
    return Run(used, json.loads(output).get("answer") if output else None)


def pyperplan(domain: Path, problem: Path, seconds: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:  # it writes its plan beside the problem
        copy = shutil.copy(problem, folder)
        used, _ = limited(["pyperplan", "-s", "gbf", "-H", "hff", domain, copy], seconds)
        plan = Path(f"{copy}.soln")
        return Run(used, plan.read_text().splitlines() if plan.exists() else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=int, default=10, help="CPU time for each problem")
    options = parser.parse_args()
    domain = options.folder / "domain.pddl"
    problems = sorted(set(options.folder.glob("*.pddl")) - {domain})
    if not (domain.exists() and problems):
        parser.error(f"{options.folder} must hold domain.pddl and at least one problem")
    import pyperplan as _  # noqa: F401 - a missing peer must not pass for one that solves nothing

    seconds: dict[str, list[float]] = {"surefoot": [], "pyperplan": []}
    lengths: dict[str, dict[Path, int]] = {"surefoot": {}, "pyperplan": {}}
    for problem in problems:
        task = Planning(domain.read_text(), problem.read_text())
        for planner in (surefoot, pyperplan):
            name, run = planner.__name__, planner(domain, problem, options.seconds)
            seconds[name].append(run.seconds)
            if run.plan is not None and task.check(run.plan):
                lengths[name][problem] = len(run.plan)
            steps = lengths[name].get(problem, "no")
            print(f"{problem.name} {name}: {steps} steps, {run.seconds:.1f} s", file=sys.stderr)

    both = lengths["surefoot"].keys() & lengths["pyperplan"].keys()
    print(
        f"| Planner | Solved | CPU in all | Median | Slowest | Steps, on the {len(both)} of both |"
    )
    print("| --- | --- | --- | --- | --- | --- |")
    for name, times in seconds.items():
        print(
            f"| {name} | {len(lengths[name])} of {len(problems)} | {sum(times):.0f} s "
            f"| {statistics.median(times):.1f} s | {max(times):.1f} s "
            f"| {sum(lengths[name][problem] for problem in both)} |"
        )


if __name__ == "__main__":
    main()
