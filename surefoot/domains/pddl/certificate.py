"""Writes an exhausted search as the closed set that `checkers.no_plan` judges."""

from collections.abc import Sequence

from surefoot.checkers.plan import written
from surefoot.domains.pddl.relaxation import Relaxation
from surefoot.domains.pddl.strips import State, Strips, facts_in
from surefoot.domains.pddl.traps import Pairs, Trap, any_pair_of
from surefoot.solver.clock import checkpoint
from surefoot.solver.problem import Json

MAX_STATES = 200_000
MAX_TRAPS = 1_000


def closed_set(
    task: Strips, expanded: Sequence[State], dead: Sequence[State], pairs: Pairs | None
) -> Json | None:
    """None if it is too large. `pairs` is given when they rule out the goal from the start."""
    atoms = [fact.atom for fact in task.facts[: task.atom_count]]
    certificate: Json = {"atoms": list(map(written, atoms)), "states": [], "traps": [[]]}
    if task.possible_count < len(task.facts):
        return certificate  # no state made of these atoms is a goal
    traps = [] if pairs is None else [Trap(task, pairs)]
    if pairs is None:
        if len(expanded) > MAX_STATES:
            return None
        relaxation = Relaxation(task)
        for state in dead:
            checkpoint()
            if not any(state in trap for trap in traps):
                if len(traps) == MAX_TRAPS:
                    return None
                traps.append(Trap(task, any_pair_of(task, relaxation.reachable(state))))
        certificate["states"] = [
            [fact + 1 for fact in facts_in(state) if fact < task.atom_count] for state in expanded
        ]
    number = {atom: index for index, atom in enumerate(atoms, 1)}
    literal = [number[atom] if positive else -number[atom] for atom, positive in task.facts]
    certificate["traps"] = [
        sorted(sorted({literal[a], literal[b]}) for a, b in trap.nogoods) for trap in traps
    ]
    return certificate
