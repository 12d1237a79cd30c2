"""Plans that ignore deletes, over the additive heuristic's distances (Keyder and Geffner's FF)."""

import math
from heapq import heappop, heappush
from typing import TypeAlias

from surefoot.domains.pddl.strips import TRUE, State, Strips, facts_in, mask_of

UNREACHED = math.inf

RelaxedPlan: TypeAlias = dict[int, int]
"""Each false fact that the goal depends on, nearest first, with the operator that gives it."""


class Relaxation:
    """Counts steps and not costs: it is there to find some plan soon."""

    def __init__(self, task: Strips) -> None:
        self._task = task
        self._waiting = [len(operator.pre) or 1 for operator in task.operators]
        self._needs = [operator.pre for operator in task.operators]
        self._adds = [operator.add for operator in task.operators]
        self._goals = frozenset(task.goal)

    def plan(self, state: State) -> RelaxedPlan | None:
        """None if the goal is out of reach even without deletes."""
        distance = self._explore(state)
        waiting = list(self._task.goal)
        if any(distance[fact] == UNREACHED for fact in waiting):
            return None
        supporter: RelaxedPlan = {}
        while waiting:
            fact = waiting.pop()
            if distance[fact] and fact not in supporter:
                supporter[fact] = self._supporter(fact, distance)
                waiting += self._needs[supporter[fact]]
        return {fact: supporter[fact] for fact in sorted(supporter, key=distance.__getitem__)}

    def _supporter(self, fact: int, distance: list[float]) -> int:
        """The first operator that gives the fact from nearer ones, and not the cheapest.

        The cheapest changes from state to state, as with the nearest of two lorries, and the
        length of the plan would jump with it.
        """
        steps = distance[fact]
        for operator in self._task.achievers[fact]:
            for needed in self._needs[operator]:
                if distance[needed] >= steps:
                    break
            else:
                return operator
        raise AssertionError("a fact is farther than the preconditions that it was reached from")

    def reachable(self, state: State) -> int:
        """The facts that a state can reach without deletes, given that some goal is not one."""
        distance = self._explore(state)
        return mask_of(fact for fact, steps in enumerate(distance[:-1]) if steps < UNREACHED)

    def _explore(self, state: State) -> list[float]:
        """Dijkstra's algorithm on summed distances, until the last goal is settled."""
        consumers, adds, goals = self._task.consumers, self._adds, self._goals
        waiting = self._waiting.copy()
        total = [1] * len(waiting)
        distance: list[float] = [UNREACHED] * len(consumers)
        queue = [(0, fact) for fact in (TRUE, *facts_in(state))]
        for _, fact in queue:
            distance[fact] = 0
        goals_left = len(goals)
        while queue and goals_left:
            steps, fact = heappop(queue)
            if steps > distance[fact]:
                continue
            goals_left -= fact in goals
            for operator in consumers[fact]:
                total[operator] += steps
                waiting[operator] -= 1
                if not waiting[operator]:
                    after = total[operator]
                    for added in adds[operator]:
                        if after < distance[added]:
                            distance[added] = after
                            heappush(queue, (after, added))
        return distance
