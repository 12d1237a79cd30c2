"""One method's rows, totalled by puzzle and summed up as estimates."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from statistics import median

from surefoot.lab import intervals
from surefoot.lab.intervals import Estimate
from surefoot.lab.records import Row
from surefoot.solver.problem import Json

EFFORT = ("nodes", "expanded", "merged")
MEANS = (*EFFORT, "calls", "asked", "tokens", "dollars", "seconds")
SHARES = {
    "answered": ("answered", "asked"),
    "illegal": ("illegal", "proposals"),
    "repeats": ("repeats", "legal"),
    "coverage": ("covered", "offers"),
    "false_prunes": ("false_prunes", "live_states"),
    "dead_kept": ("dead_kept", "dead_states"),
    "ranking": ("ranked_right", "pairs"),
    "regret": ("bad_choices", "choices"),
}
"""Each measure's count, and the count that it is a share of."""
COUNTS = (
    *("asked", "answered", "proposals", "illegal", "false_claims", "repeats", "offers", "covered"),
    *("live_states", "false_prunes", "live_cut", "dead_states", "dead_kept", "undecided"),
    *("pairs", "ranked_right", "choices", "bad_choices"),
)
BY_DEPTH = ("live_states", "false_prunes", "dead_states", "dead_kept", "undecided")
TAIL = 0.95


class Sample:
    """Holds a few numbers for each puzzle, and no row."""

    def __init__(self) -> None:
        self.puzzles: dict[str, int] = {}
        self.causes: Counter[str] = Counter()
        self._illegal: dict[str, float] = defaultdict(int)
        self._columns: dict[str, array[float]] = defaultdict(lambda: array("d"))
        self._scores: dict[str, None] = {}
        self._depths: set[int] = set()
        self._seconds = array("d")

    def add(self, row: Row) -> None:
        index = self.puzzles.setdefault(row.puzzle, len(self.puzzles))
        for name, count in _numbers(row):
            if count:
                self._column(name)[index] += count
        self._scores |= dict.fromkeys(row.score or ())
        self._depths.update(row.diagnosis.depths)
        for kind, count in row.diagnosis.illegal.items():
            self._illegal[kind] += count
        if row.failure:
            self.causes[row.failure] += 1
        if seconds := row.stats.get("seconds"):
            self._seconds.append(seconds)

    def total(self, name: str) -> float:
        total = math.fsum(self._columns.get(name, ()))
        return int(total) if total.is_integer() else total

    def summary(self) -> dict[str, Json]:
        return {
            "puzzles": len(self.puzzles),
            "trials": self.total("trials"),
            "successes": self.total("success"),
            "measures": self._measures(),
            "scores": {name: self._share(f"score {name}", "keyed") for name in self._scores},
            "counts": {name: self.total(name) for name in COUNTS},
            "illegal": dict(sorted(self._illegal.items(), key=lambda kind: (-kind[1], kind[0]))),
            "depths": [self._at_depth(depth) for depth in sorted(self._depths)],
            "failures": dict(sorted(self.causes.items())),
        }

    def minus(self, other: "Sample") -> dict[str, Json] | None:
        """The differences on the puzzles that both have, or None. A score needs both keys."""
        pairs = [(i, other.puzzles[key]) for key, i in self.puzzles.items() if key in other.puzzles]
        if not pairs:
            return None

        def gaps(name: str) -> list[float]:
            ours, theirs = self._each(name), other._each(name)
            return [ours[i] - theirs[j] for i, j in pairs]

        our_keys, their_keys = self._column("keyed"), other._column("keyed")
        keyed = [(i, j) for i, j in pairs if our_keys[i] and their_keys[j]]

        def score_gaps(name: str) -> list[float]:
            a, b = self._column(f"score {name}"), other._column(f"score {name}")
            return [a[i] / our_keys[i] - b[j] / their_keys[j] for i, j in keyed]

        means = [name for name in MEANS if self._knows(name) and other._knows(name)]
        scores = [name for name in self._scores if keyed and name in other._scores]
        return {
            "puzzles": len(pairs),
            "measures": {
                "success": intervals.share_difference(gaps("success")),
                **{name: intervals.mean(gaps(name)) for name in means},
            },
            "scores": {name: intervals.share_difference(score_gaps(name)) for name in scores},
        }

    def pairs_by_depth(self) -> dict[int, float]:
        """Each depth's weight in `ranking`."""
        whole = self.total("pairs")
        return {d: self.total(f"{d} pairs") / whole for d in self._depths} if whole else {}

    def _measures(self) -> dict[str, Estimate]:
        if not self.puzzles:
            return {}
        ones = [1.0] * len(self.puzzles)
        found = {
            "success": intervals.share(self._each("success"), ones),
            **{n: intervals.ratio(self._each(n), ones) for n in MEANS if self._knows(n)},
            **{name: self._share(*counts) for name, counts in SHARES.items()},
        }
        if self._knows("dollars") and self.total("success"):
            found["dollars_per_answer"] = intervals.ratio(*map(self._each, ("dollars", "success")))
        if times := sorted(self._seconds):
            found["median_seconds"] = intervals.point(median(times))
            found["tail_seconds"] = intervals.point(times[math.ceil(TAIL * len(times)) - 1])
        return {name: estimate for name, estimate in found.items() if estimate}

    def _at_depth(self, depth: int) -> Mapping[str, Json]:
        return {
            "depth": depth,
            **{name: self.total(f"{depth} {name}") for name in BY_DEPTH},
            "ranking": self._share(f"{depth} ranked_right", f"{depth} pairs"),
        }

    def _knows(self, name: str) -> bool:
        """A price may be unknown, and a log holds no times."""
        if name == "dollars":
            return not self.total("unpriced")
        return name != "seconds" or bool(self._seconds)

    def _share(self, part: str, whole: str) -> Estimate | None:
        if not self.total(whole):
            return None
        return intervals.share(self._column(part), self._column(whole))

    def _each(self, name: str) -> list[float]:
        """Each puzzle's mean over its seeds."""
        return [a / b for a, b in zip(self._column(name), self._column("trials"), strict=True)]

    def _column(self, name: str) -> "array[float]":
        column = self._columns[name]
        column.extend([0] * (len(self.puzzles) - len(column)))
        return column


def _numbers(row: Row) -> Iterator[tuple[str, float | None]]:
    counts, cost = row.diagnosis.counts, row.cost
    yield "trials", 1
    yield "success", row.failure is None
    yield "keyed", row.score is not None
    yield "unconfirmed", row.status == "consistent" and row.failure is None and row.score is None
    yield "unpriced", cost.dollars is None
    yield "legal", counts.get("proposals", 0) - counts.get("illegal", 0)
    yield from cost
    yield from ((name, row.stats.get(name)) for name in (*EFFORT, "seconds"))
    yield from ((name, counts.get(name)) for name in COUNTS)
    yield from ((f"score {name}", share) for name, share in (row.score or {}).items())
    for depth, at_depth in row.diagnosis.depths.items():
        yield from ((f"{depth} {name}", count) for name, count in at_depth.items())
