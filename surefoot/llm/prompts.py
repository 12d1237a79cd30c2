"""What the model is told, and the shape of what it must reply."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from string import Template
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from surefoot.solver.errors import InputError
from surefoot.solver.guide import IMPOSSIBLE, LIKELY, SURE, Request
from surefoot.solver.problem import Action, AnyProblem, Json

TEMPLATES: Mapping[str, str] = {
    "propose": (
        "$rules\n\nPosition:\n$position\n\n"
        "Suggest $count different next steps from this position, the most promising first."
    ),
    "sample": "$rules\n\nPosition:\n$position\n\nChoose one promising next step from it.",
    "value": (
        "$rules\n\nFor each position below, say whether the goal can still be reached from it: "
        "sure, likely or impossible.\n\n$position"
    ),
    "vote": "$rules\n\nWhich of these positions is the most promising?\n\n$position",
}
PLACEHOLDERS = frozenset({"rules", "position", "count"})
RATINGS = {"sure": SURE, "likely": LIKELY, "impossible": IMPOSSIBLE}


@dataclass(frozen=True)
class Prompt:
    text: str
    schema: type[BaseModel]
    """An object with one field, which holds the reply."""
    read: Callable[[Sequence[Json]], Sequence[Json]]
    """From the items of that field to those of a `Reply`."""


class Prompts:
    """Templates whose `$placeholders` are filled once; what fills them is never read as one."""

    def __init__(self, replaced: Mapping[str, str]) -> None:
        for kind, text in replaced.items():
            if kind not in TEMPLATES:
                raise InputError(f"there is no prompt {kind!r}: choose from {', '.join(TEMPLATES)}")
            names = set(Template(text).get_identifiers()) if isinstance(text, str) else set()
            if "position" not in names or names - PLACEHOLDERS:
                known = ", ".join(f"${name}" for name in sorted(PLACEHOLDERS))
                raise InputError(f"the {kind} prompt needs $position, and may use only {known}")
        self._templates = {**TEMPLATES, **replaced}
        self.version = hashlib.sha256(json.dumps(self._templates).encode()).hexdigest()[:12]

    def write(self, problem: AnyProblem, request: Request) -> Prompt:
        shown = [problem.describe(state) for state in request.states]
        read: Callable[[Sequence[Json]], Sequence[Json]]
        if request.kind == "value":
            position, schema, read = _numbered(shown), _ratings(len(shown)), _read_ratings
            form = f'{{"ratings": [...]}}, with exactly {len(shown)} of those words, in order'
        elif request.kind == "vote":
            # Models favour certain places in a list, so each asking gets its own order.
            order = Random(f"{request.seed} {request.sample}").sample(range(len(shown)), len(shown))
            position, schema = _numbered([shown[i] for i in order]), _choice(len(shown))
            form = '{"best": ...}, with the number of that position'

            def read(items: Sequence[Json]) -> Sequence[Json]:
                places = {str(place): index for place, index in enumerate(order, 1)}
                return [places.get(str(item).strip()) for item in items[:1]]
        else:
            position = shown[0] if request.text is None else request.text
            schema, read = (
                _steps(problem.action, request.count),
                lambda items: items[: request.count],
            )
            form = f'{{"steps": [...]}}, where a step is {_outline(problem.action)}'
        body = Template(self._templates[request.kind]).safe_substitute(
            rules=problem.rules, position=position, count=request.count
        )
        return Prompt(f"{body}\n\nReply in JSON: {form}", schema, read)


def _numbered(texts: Sequence[str]) -> str:
    gap = "\n" if any("\n" in text for text in texts) else " "
    return ("\n" + gap.strip(" ")).join(f"Position {n}:{gap}{t}" for n, t in enumerate(texts, 1))


def _read_ratings(items: Sequence[Json]) -> list[float | None]:
    return [
        RATINGS.get(item.strip(" .").lower()) if isinstance(item, str) else None for item in items
    ]


def _steps(action: Any, count: int) -> type[BaseModel]:
    return create_model(
        "Steps", steps=Annotated[list[action], Field(min_length=1, max_length=count)]
    )


@lru_cache(maxsize=256)
def _ratings(count: int) -> type[BaseModel]:
    rating = Literal["sure", "likely", "impossible"]
    return create_model(
        "Ratings", ratings=Annotated[list[rating], Field(min_length=count, max_length=count)]
    )


@lru_cache(maxsize=256)
def _choice(count: int) -> type[BaseModel]:
    return create_model("Choice", best=Annotated[int, Field(ge=1, le=count)])


def _outline(action: type[Action]) -> str:
    """An action's fields in brief. A server that enforces a schema seldom shows it to the model."""
    schema = action.model_json_schema()
    fields = []
    for name, field in schema.get("properties", {}).items():
        choices = " | ".join(map(json.dumps, field.get("enum", ())))
        fields.append(f'"{name}": {choices or "<" + field.get("description", "...") + ">"}')
    return (
        f"{{{', '.join(fields).replace('<...>', '...')}}}. {schema.get('description', '')}".strip()
    )
