"""A ground task with only positive conditions. A fact is a number, and a state a set of bits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from surefoot.checkers.plan import Atom, Literal

State: TypeAlias = int

TRUE = -1
"""The fact that an operator with no precondition is taken to need: the last entry of an index."""


def mask_of(facts: Iterable[int]) -> int:
    mask = 0
    for fact in facts:
        mask |= 1 << fact
    return mask


def facts_in(mask: int) -> list[int]:
    facts = []
    while mask:
        lowest = mask & -mask
        facts.append(lowest.bit_length() - 1)
        mask ^= lowest
    return facts


@dataclass(frozen=True)
class Operator:
    name: Atom
    pre: tuple[int, ...]
    add: tuple[int, ...]
    delete: tuple[int, ...]
    cost: int

    @cached_property
    def needs(self) -> int:
        return mask_of(self.pre)

    def applied(self, state: State) -> State:
        return state & ~mask_of(self.delete) | mask_of(self.add)


@dataclass(frozen=True)
class Strips:
    facts: Sequence[Literal]
    """The atoms that can change, then negations of them, then goals that nothing achieves."""
    atom_count: int
    possible_count: int
    """How many facts there are before those goals."""
    operators: Sequence[Operator]
    start: State
    goal: tuple[int, ...]
    scale: int
    """What the costs were multiplied by, to make them whole."""

    @cached_property
    def goal_mask(self) -> int:
        return mask_of(self.goal)

    @cached_property
    def by_name(self) -> dict[Atom, Operator]:
        return {operator.name: operator for operator in self.operators}

    @cached_property
    def achievers(self) -> list[list[int]]:
        """For each fact, the operators that add it."""
        return self._by_fact(operator.add for operator in self.operators)

    @cached_property
    def consumers(self) -> list[list[int]]:
        """For each fact, the operators that need it."""
        return self._by_fact(operator.pre or (TRUE,) for operator in self.operators)

    def applicable(self, state: State) -> list[int]:
        operators = self.operators
        return sorted(
            index
            for fact in (*facts_in(state), TRUE)
            for index in self._watchers[fact]
            if state & operators[index].needs == operators[index].needs
        )

    @cached_property
    def _watchers(self) -> list[list[int]]:
        """Each operator under its least shared precondition, so that a state tests few of them."""
        uses = Counter(fact for operator in self.operators for fact in operator.pre)
        return self._by_fact(
            [min(operator.pre, key=uses.__getitem__, default=TRUE)] for operator in self.operators
        )

    def _by_fact(self, facts_of_each: Iterable[Iterable[int]]) -> list[list[int]]:
        index: list[list[int]] = [[] for _ in range(len(self.facts) + 1)]
        for operator, facts in enumerate(facts_of_each):
            for fact in facts:
                index[fact].append(operator)
        return index
