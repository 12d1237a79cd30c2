"""Proofs that the goal is out of reach, as the facts and pairs of facts that can never hold."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeAlias

from surefoot.domains.pddl.strips import State, Strips, facts_in, mask_of
from surefoot.solver.clock import checkpoint

MAX_PAIR_FACTS = 10_000
MAX_PAIR_WORK = 5_000_000
"""How many operators and pairs `reachable_pairs` may handle before it gives up: a few seconds."""

Pairs: TypeAlias = Sequence[int]
"""For each fact, the facts that may hold together with it: itself too, if it can hold at all."""

Nogood: TypeAlias = tuple[int, int]
"""Two facts that never hold together, in order; or twice the same one, which never holds."""


def reachable_pairs(task: Strips) -> Pairs | None:
    """The pairs that the start may lead to (Haslum and Geffner's h²); None if too many."""
    if len(task.facts) > MAX_PAIR_FACTS:
        return None
    reached = task.start
    pairs = [reached if reached >> fact & 1 else 0 for fact in range(len(task.facts))]
    work = 0
    changed = True
    while changed:
        checkpoint()
        work += len(task.operators)
        if work > MAX_PAIR_WORK:
            return None
        changed = False
        for operator in task.operators:
            beside = reached
            for fact in operator.pre:
                beside &= pairs[fact]
            if operator.needs & ~beside:
                continue
            after = operator.applied(beside)
            reached |= after
            for fact in operator.add:
                if new := after & ~pairs[fact]:
                    checkpoint()
                    changed = True
                    work += new.bit_count()
                    if work > MAX_PAIR_WORK:
                        return None
                    pairs[fact] |= new
                    for other in facts_in(new):
                        pairs[other] |= 1 << fact
    return pairs


def any_pair_of(task: Strips, reachable: int) -> Pairs:
    return [reachable if reachable >> fact & 1 else 0 for fact in range(len(task.facts))]


def clash(facts: Collection[int], pairs: Pairs) -> Nogood | None:
    """A nogood among the facts, if there is one: a single fact for choice."""
    return next(_nogoods(facts, pairs), None)


class Trap:
    """The states that hold none of some nogoods. No operator leads out, and no goal is inside.

    It keeps only the nogoods that the goal's exclusion rests on, so it is short and holds many
    states besides the one that it was made for.
    """

    def __init__(self, task: Strips, pairs: Pairs) -> None:
        self.nogoods = {next(_nogoods(task.goal, pairs))}
        waiting = list(self.nogoods)
        while waiting:
            checkpoint()
            nogood = waiting.pop()
            for index in sorted({*task.achievers[nogood[0]], *task.achievers[nogood[1]]}):
                operator = task.operators[index]
                if any(fact in operator.delete for fact in nogood):
                    continue
                before = {*operator.pre, *(fact for fact in nogood if fact not in operator.add)}
                if self.nogoods.isdisjoint(_nogoods(before, pairs)):
                    waiting.append(next(_nogoods(before, pairs)))
                    self.nogoods.add(waiting[-1])
        self._never = mask_of(a for a, b in self.nogoods if a == b)
        self._apart = [mask_of(nogood) for nogood in self.nogoods if nogood[0] != nogood[1]]

    def __contains__(self, state: State) -> bool:
        return not state & self._never and all(state & pair != pair for pair in self._apart)


def _nogoods(facts: Collection[int], pairs: Pairs) -> Iterator[Nogood]:
    ordered, mask = sorted(facts), mask_of(facts)
    yield from ((fact, fact) for fact in ordered if not pairs[fact])
    yield from ((a, b) for a in ordered for b in facts_in(mask & ~pairs[a]) if a < b)
