"""The record of a run: its events in order, and their totals."""

from dataclasses import dataclass, field

from surefoot.solver.problem import Json


@dataclass
class Stats:
    """A run's totals. `tokens` and `dollars` are what this run paid, so a cache hit adds none."""

    nodes: int = 0
    expanded: int = 0
    merged: int = 0
    pruned: int = 0
    cut: int = 0
    proposed: int = 0
    rejected: int = 0
    false_claims: int = 0
    requests: int = 0
    model_calls: int = 0
    cache_hits: int = 0
    tokens: int = 0
    dollars: float | None = 0.0
    seconds: float = 0.0


@dataclass
class Journal:
    events: list[dict[str, Json]] = field(default_factory=list)
    stats: Stats = field(default_factory=Stats)
    notes: list[str] = field(default_factory=list)

    def log(self, event: str, **facts: Json) -> None:
        self.events.append({"event": event, **facts})

    def note(self, text: str) -> None:
        """Something that the reader of the verdict should know. It is said once."""
        if text not in self.notes:
            self.notes.append(text)
            self.log("note", text=text)
