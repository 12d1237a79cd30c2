"""A recording as the guide of a run: each trial is sent only its own puzzle's part."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from surefoot.domains.domain import AnyDomain
from surefoot.domains.files import plain
from surefoot.lab.diagnosis import Saved
from surefoot.lab.puzzles import Puzzle
from surefoot.lab.records import digest
from surefoot.llm.offline import ReplayGuide
from surefoot.solver.errors import InputError
from surefoot.solver.guide import Guide
from surefoot.solver.problem import Json

CHARGES = ("prompt_tokens", "reply_tokens", "dollars")


class Replay(Protocol):
    def guide(self) -> Guide: ...

    def charge(self, saved: Saved) -> None:
        """Estimate what each call would have cost, whether or not the recording could answer it."""


@dataclass(frozen=True)
class _Calls:
    results: Sequence[Saved]
    rates: Mapping[str, float | None]
    """What the recording paid, on average, for each state that it asked a model about."""

    def guide(self) -> Guide:
        return ReplayGuide(self.results)

    def charge(self, saved: Saved) -> None:
        for event in saved["journal"]:
            if event["event"] == "call":
                for name, rate in self.rates.items():
                    event[name] = rate and rate * len(event["states"])
                event["estimated"] = True


class Recordings:
    """The calls of some saved results, by puzzle."""

    def __init__(self, domain: type[AnyDomain], results: Iterable[Saved]) -> None:
        self._calls: dict[str, list[Json]] = defaultdict(list)
        paid: list[Json] = []
        try:
            for result in results:
                calls = [event for event in result["journal"] if event["event"] in ("call", "lost")]
                try:
                    identity = domain.from_puzzle(result["puzzle"])._puzzle_identity
                except InputError:  # a result of another domain
                    continue
                self._calls[digest(identity)].append(calls)
                paid += [call for call in calls if call.get("prompt_tokens")]
            states = sum(len(call["states"]) for call in paid)
            bills = {name: [call[name] for call in paid] for name in CHARGES if paid}
            self._rates = {
                name: None if None in bill else sum(bill) / states for name, bill in bills.items()
            }
        except (LookupError, TypeError, AttributeError, ZeroDivisionError):
            raise InputError("the recording's journal is damaged") from None
        self.digest = digest(self._calls)

    def __contains__(self, puzzle: Puzzle) -> bool:
        return puzzle.identity in self._calls

    def of(self, puzzle: Puzzle) -> Replay:
        journals = self._calls.get(puzzle.identity, ())
        return _Calls([{"puzzle": puzzle.data, "journal": each} for each in journals], self._rates)


@dataclass(frozen=True)
class _Boards:
    proposals: Mapping[str, Json]

    def guide(self) -> Guide:
        if not self.proposals:
            return ReplayGuide(())
        from surefoot.lab.crossword_recording import CrosswordRecording

        with TemporaryDirectory() as folder:
            path = Path(folder, "the recording")
            path.write_text(json.dumps(self.proposals), encoding="utf-8")
            return CrosswordRecording(path)

    def charge(self, saved: Saved) -> None:
        saved["stats"]["dollars"] = None  # the recording does not say


class BoardRecordings:
    """The paper's crossword proposals, which are filed under prompts that hold the clues."""

    def __init__(self, proposals: Mapping[str, Json]) -> None:
        self._proposals = proposals
        self._texts = {prompt: " ".join(plain(prompt).split()) for prompt in self._proposals}
        self.digest = digest(self._proposals)

    def __contains__(self, puzzle: Puzzle) -> bool:
        return bool(self.of(puzzle).proposals)

    def of(self, puzzle: Puzzle) -> _Boards:
        clues = puzzle.data.get("clues")
        clues = list(clues.values()) if isinstance(clues, dict) else []
        return _Boards(
            {
                prompt: self._proposals[prompt]
                for prompt, text in self._texts.items()
                if clues and all(clue in text for clue in clues)
            }
        )
