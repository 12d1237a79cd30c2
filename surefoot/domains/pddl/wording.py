"""A task and its states as a model reads them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from surefoot.checkers.plan import Literal, Task, written

MAX_LISTED = 100
"""Only the prompt is cut short: a model that sees less proposes worse, and loses nothing."""


def rules_of(task: Task) -> str:
    changeable = {atom[0] for schema in task.schemas.values() for atom, _ in schema.effect}
    fixed = sorted(atom for atom in task.init if atom[0] not in changeable)
    lines = ["Reach the goal by actions. An action is legal when all that it needs is true."]
    for name, schema in task.schemas.items():
        needs, effect = listed(schema.precondition), listed(schema.effect)
        parameters = (
            variable if "object" in types else f"{variable} - {' or '.join(sorted(types))}"
            for variable, types in schema.parameters.items()
        )
        lines.append(f"{written((name, *parameters))} needs {needs} and makes {effect}")
    kinds = defaultdict(list)
    for name, types in islice(task.objects.items(), MAX_LISTED):
        kinds[", ".join(sorted(types - {"object"})) or "any"].append(name)
    lines += [f"Objects ({kind}): {' '.join(names)}" for kind, names in kinds.items()]
    if fixed:
        lines.append(f"Always true: {listed(Literal(atom, True) for atom in fixed)}")
    return "\n".join([*lines, f"Goal: {listed(task.goal)}"])


def listed(literals: Iterable[Literal]) -> str:
    texts = [written(*literal) for literal in literals]
    more = f" and {len(texts) - MAX_LISTED} more" if len(texts) > MAX_LISTED else ""
    return " ".join(texts[:MAX_LISTED]) + more or "nothing"
