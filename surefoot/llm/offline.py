"""Guides for experiments, which need no model: simulated and replayed."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from surefoot.solver.driver import question_of
from surefoot.solver.errors import InputError
from surefoot.solver.guide import IMPOSSIBLE, SURE, Guide, GuideLost, Reply, Request
from surefoot.solver.oracle import is_live
from surefoot.solver.problem import AnyProblem, Illegal, Json
from surefoot.solver.random_guide import RandomGuide, dice


class SimulatedGuide(RandomGuide):
    """A judge that is right about a state with probability `accuracy`. It is not a model.

    It proposes the steps whose results it believes to be live. `oracle` says whether a state is
    live, or None if it cannot tell; the default is exact search.
    """

    def __init__(
        self, accuracy: float, oracle: Callable[[AnyProblem, Any], bool | None] = is_live
    ) -> None:
        if not 0 <= accuracy <= 1:
            raise InputError(f"an accuracy is from 0 to 1, not {accuracy}")
        self._accuracy = accuracy
        self._oracle = oracle

    @property
    def about(self) -> dict[str, Json]:
        return {"name": "simulated", "accuracy": self._accuracy}

    def _value(self, problem: AnyProblem, state: Any, request: Request) -> float:
        draw, live = dice(problem, state, request), self._oracle(problem, state)
        believed = draw.random() < 0.5 if live is None else live == (draw.random() < self._accuracy)
        return SURE if believed else IMPOSSIBLE

    def _choose(self, problem: AnyProblem, moves: list[Any], request: Request) -> list[Any]:
        def doubt(move: Any) -> float:
            state = problem.apply(request.states[0], move)
            return 1 if isinstance(state, Illegal) else -self._value(problem, state, request)

        return sorted(moves, key=doubt)[: request.count]


class ReplayGuide(Guide):
    """Answers from the journals of earlier runs. What they lack is counted, and left neutral."""

    def __init__(self, results: Iterable[Mapping[str, Json]]) -> None:
        """`results` are saved results, or anything else with their `puzzle` and `journal`."""
        self.missing = 0
        self._replies: dict[str, Reply | str] = {}
        self._values: dict[str, dict[str, Json]] = defaultdict(dict)
        for result in results:
            try:
                self._learn(result["puzzle"], result["journal"])
            except (LookupError, TypeError, AttributeError):
                raise InputError("the recording's journal is damaged") from None

    @property
    def about(self) -> dict[str, Json]:
        return {"name": "replay"}

    def ask(self, problem: AnyProblem, request: Request) -> Reply:
        question = question_of(problem, request)
        recorded = self._replies.get(_key(problem.puzzle, question))
        if isinstance(recorded, str):
            raise GuideLost(recorded)
        if recorded is not None:
            return recorded
        if request.kind != "value":
            self.missing += 1
            return Reply(fault="it is not in the recording")
        # Other settings batch the states otherwise, but a value belongs to its state alone.
        known = self._values[_key(problem.puzzle, request.sample)]
        absent = sum(state not in known for state in question["states"])
        self.missing += absent
        fault = "it is not in the recording" if absent else None
        return Reply([known.get(state) for state in question["states"]], fault)

    def _learn(self, puzzle: Json, journal: Iterable[Mapping[str, Json]]) -> None:
        lost = None
        for event in journal:
            if event["event"] == "lost":
                lost = str(event["reason"])
            elif event["event"] == "call":
                question = {name: event[name] for name in ("kind", "states", "sample")}
                self._replies[_key(puzzle, question)] = lost or Reply(
                    event["items"], event["fault"]
                )
                if event["kind"] == "value":
                    values = zip(event["states"], event["items"], strict=False)
                    self._values[_key(puzzle, event["sample"])].update(values)


def _key(*parts: Json) -> str:
    return json.dumps(parts, sort_keys=True)
