"""The guide that knows nothing: the control for any claim about a model."""

from itertools import islice
from random import Random
from typing import Any

from surefoot.solver.guide import Guide, Reply, Request
from surefoot.solver.problem import AnyProblem, Json, describe

MOVES_CONSIDERED = 500


class RandomGuide(Guide):
    """Proposes legal steps and orders states at random."""

    @property
    def about(self) -> dict[str, Json]:
        return {"name": "random"}

    def ask(self, problem: AnyProblem, request: Request) -> Reply:
        if request.kind in ("value", "vote"):
            values = [self._value(problem, state, request) for state in request.states]
            if request.kind == "value":
                return Reply(values)
            best = [index for index, value in enumerate(values) if value == max(values)]
            return Reply([dice(problem, request.states[0], request).choice(best)])
        if request.kind not in ("propose", "sample"):
            return Reply(fault="only a model writes whole answers and lessons")
        (state,) = request.states
        moves = list(islice(problem.moves(state), MOVES_CONSIDERED))
        dice(problem, state, request).shuffle(moves)
        return Reply(self._choose(problem, moves, request))

    def _value(self, problem: AnyProblem, state: Any, request: Request) -> float:
        return dice(problem, state, request).random()

    def _choose(self, problem: AnyProblem, moves: list[Any], request: Request) -> list[Any]:
        return moves[: request.count]


def dice(problem: AnyProblem, state: Any, request: Request) -> Random:
    """Seeded by the question, so that an answer does not depend on what was asked before."""
    return Random(f"{request.seed} {request.sample} {problem.rules} {describe(problem, state)}")
