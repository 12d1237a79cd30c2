"""Guides for experiments, which need no model: random, simulated and replayed."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from random import Random
from typing import Any

from surefoot.solver.driver import question_of
from surefoot.solver.errors import InputError
from surefoot.solver.guide import IMPOSSIBLE, SURE, Guide, GuideLost, Reply, Request
from surefoot.solver.oracle import is_live
from surefoot.solver.problem import AnyProblem, Illegal, Json

MOVES_CONSIDERED = 500


class RandomGuide(Guide):
    """Proposes legal steps and orders states at random: the control for any claim about a model."""

    @property
    def about(self) -> dict[str, Json]:
        return {"name": "random"}

    def ask(self, problem: AnyProblem, request: Request) -> Reply:
        if request.kind in ("value", "vote"):
            values = [self._value(problem, state, request) for state in request.states]
            if request.kind == "value":
                return Reply(values)
            best = [index for index, value in enumerate(values) if value == max(values)]
            return Reply([_dice(problem, request.states[0], request).choice(best)])
        (state,) = request.states
        moves = list(islice(problem.moves(state), MOVES_CONSIDERED))
        _dice(problem, state, request).shuffle(moves)
        return Reply(self._choose(problem, moves, request))

    def _value(self, problem: AnyProblem, state: Any, request: Request) -> float:
        return _dice(problem, state, request).random()

    def _choose(self, problem: AnyProblem, moves: list[Any], request: Request) -> list[Any]:
        return moves[: request.count]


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
        dice, live = _dice(problem, state, request), self._oracle(problem, state)
        believed = dice.random() < 0.5 if live is None else live == (dice.random() < self._accuracy)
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


def _dice(problem: AnyProblem, state: Any, request: Request) -> Random:
    """Seeded by the question, so that an answer does not depend on what was asked before."""
    return Random(f"{request.seed} {request.sample} {problem.rules} {problem.describe(state)}")
