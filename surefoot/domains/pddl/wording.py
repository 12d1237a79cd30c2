"""A task and its states as a model reads them."""

from collections.abc import Iterable

from surefoot.checkers.plan import Literal, Task, written

MAX_LISTED = 100
"""Only the prompt is cut short: a model that sees less proposes worse, and loses nothing."""


def rules_of(task: Task) -> str:
    changeable = {atom[0] for schema in task.schemas.values() for atom, _ in schema.effect}
    fixed = sorted(atom for atom in task.init if atom[0] not in changeable)
    lines = ["Reach the goal by actions. An action is legal when all that it needs is true."]
    for name, schema in task.schemas.items():
        needs, effect = listed(schema.precondition), listed(schema.effect)
        lines.append(f"{written((name, *schema.parameters))} needs {needs} and makes {effect}")
    if fixed:
        lines.append(f"Always true: {listed(Literal(atom, True) for atom in fixed)}")
    return "\n".join([*lines, f"Goal: {listed(task.goal)}"])


def listed(literals: Iterable[Literal], limit: int = MAX_LISTED) -> str:
    texts = [written(*literal) for literal in literals]
    more = f" and {len(texts) - limit} more" if len(texts) > limit else ""
    return " ".join(texts[:limit]) + more or "nothing"
