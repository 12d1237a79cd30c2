"""What orders a greedy search: the relaxed plan, read together with the order of the goals.

The length of a relaxed plan alone rewards a goal that is reached too early, and stays level while
the way to the next goal is cleared. Both are mended with the pairs of facts that cannot hold
together: an operator *disturbs* a goal if that goal cannot hold just before it, or just after.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from surefoot.domains.pddl.relaxation import Relaxation
from surefoot.domains.pddl.strips import Operator, State, Strips, facts_in, mask_of
from surefoot.domains.pddl.traps import Pairs

EARLY_GOAL = 3
"""The charge for a goal that holds but will be disturbed. One that is still false is charged 1."""


@dataclass(frozen=True)
class Estimate:
    value: float
    plan: tuple[int, ...]
    """The relaxed plan's operators, those for the next goal first. The applicable are helpful."""


class Heuristic:
    def __init__(self, task: Strips, pairs: Pairs | None) -> None:
        self._task = task
        self._pairs = pairs
        self._relaxation = Relaxation(task)
        self._disturbed: dict[int, list[int]] = {}

    def estimate(self, state: State) -> Estimate | None:
        """None if the goal is out of reach even without deletes."""
        supporter = self._relaxation.plan(state)
        if supporter is None:
            return None
        operators = list(dict.fromkeys(supporter.values()))
        bit = {operator: 1 << place for place, operator in enumerate(operators)}
        # Sets of the relaxed plan's operators: all that each one rests on, and all that must be
        # done before each goal can hold for good.
        subplan = dict(bit)
        before: dict[int, int] = {}
        for index in operators:
            operator = self._task.operators[index]
            for fact in operator.pre:
                if fact in supporter:
                    subplan[index] |= subplan[supporter[fact]]
            if index not in self._disturbed:
                self._disturbed[index] = self._goals_disturbed(operator)
            for goal in self._disturbed[index]:
                before[goal] = before.get(goal, 0) | subplan[index]
        early = sum(goal not in supporter for goal in before)
        false = [goal for goal in self._task.goal if goal in supporter]
        work: dict[int, int] = {}
        for goal in false:
            last = bit[supporter[goal]]
            work[last] = work.get(last, 0) | before.get(goal, 0) | subplan[supporter[goal]]
        first = _least_work(work, (1 << len(operators)) - 1)
        operators.sort(key=lambda index: not first & bit[index])
        tie_break = first.bit_count() / (first.bit_count() + 1)
        value = len(operators) + len(false) + EARLY_GOAL * early + tie_break
        return Estimate(value, tuple(operators))

    def _goals_disturbed(self, operator: Operator) -> list[int]:
        spared = self._task.goal_mask & ~mask_of(operator.delete)
        if self._pairs is not None:
            for fact in operator.pre:
                spared &= self._pairs[fact]
        return facts_in(self._task.goal_mask & ~spared & ~mask_of(operator.add))


def _least_work(work: Mapping[int, int], everything: int) -> int:
    """The smallest set of operators that settles a goal, and each other goal reached on the way.

    `work` maps the bit of an operator that reaches a goal to the operators that must precede it.
    """
    least = everything
    for needed in sorted(work.values(), key=int.bit_count):
        known = 0
        while needed != known and needed.bit_count() < least.bit_count():
            known = needed
            for last, earlier in work.items():
                if needed & last:
                    needed |= earlier
        least = min(least, needed, key=int.bit_count)
    return least
