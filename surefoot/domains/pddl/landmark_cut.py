"""LM-cut (Helmert and Domshlak): a lower bound on the cost of a plan, for A*."""

import math
from heapq import heapify, heappop, heappush

from surefoot.domains.pddl.strips import TRUE, State, Strips, facts_in
from surefoot.solver.clock import checkpoint


def landmark_cut(task: Strips, state: State) -> float:
    """Find a set of operators of which every plan uses one, pay for its cheapest, and repeat."""
    graph = _Justification(task, state)
    total = 0
    while task.goal:
        checkpoint()
        goal = max(task.goal, key=graph.height.__getitem__)
        if graph.height[goal] == math.inf:
            return math.inf
        if graph.height[goal] == 0:
            break
        cut = graph.cut(goal)
        price = min(graph.cost[operator] for operator in cut)
        total += price
        graph.discount(cut, price)
    return total


class _Justification:
    """The h-max `height` of each fact, and each operator's highest precondition, its `support`."""

    def __init__(self, task: Strips, state: State) -> None:
        self._task = task
        self._true = [TRUE, *facts_in(state)]
        self.cost = [operator.cost for operator in task.operators]
        self.height: list[float] = [math.inf] * len(task.consumers)
        self._support: list[int | None] = [None] * len(task.operators)
        waiting = [len(operator.pre) or 1 for operator in task.operators]
        self._queue: list[tuple[float, int]] = [(0, fact) for fact in self._true]
        heapify(self._queue)
        for fact in self._true:
            self.height[fact] = 0
        while self._queue:
            height, fact = heappop(self._queue)
            if height == self.height[fact]:
                for operator in task.consumers[fact]:
                    waiting[operator] -= 1
                    if not waiting[operator]:
                        self._relax(operator, fact)

    def cut(self, goal: int) -> list[int]:
        """The operators that enter the facts from which the goal is free, from the state's side."""
        task, support = self._task, self._support
        zone = {goal}
        stack = [goal]
        while stack:
            for operator in task.achievers[stack.pop()]:
                fact = support[operator]
                if fact is not None and not self.cost[operator] and fact not in zone:
                    zone.add(fact)
                    stack.append(fact)
        cut = []
        seen = set(self._true)
        stack = self._true.copy()
        while stack:
            fact = stack.pop()
            for operator in task.consumers[fact]:
                if support[operator] == fact:
                    adds = task.operators[operator].add
                    if not zone.isdisjoint(adds):
                        cut.append(operator)
                        continue
                    for added in adds:
                        if added not in seen:
                            seen.add(added)
                            stack.append(added)
        return cut

    def discount(self, cut: list[int], price: int) -> None:
        """Make the cut cheaper, and lower only the heights that depend on it."""
        for operator in cut:
            self.cost[operator] -= price
            self._relax(operator, self._highest(operator))
        while self._queue:
            height, fact = heappop(self._queue)
            if height == self.height[fact]:
                for operator in self._task.consumers[fact]:
                    if self._support[operator] == fact:
                        self._relax(operator, self._highest(operator))

    def _highest(self, operator: int) -> int:
        return max(self._task.operators[operator].pre, key=self.height.__getitem__, default=TRUE)

    def _relax(self, operator: int, support: int) -> None:
        self._support[operator] = support
        height = self.height[support] + self.cost[operator]
        for added in self._task.operators[operator].add:
            if height < self.height[added]:
                self.height[added] = height
                heappush(self._queue, (height, added))
