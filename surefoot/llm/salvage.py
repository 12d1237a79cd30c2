"""Finding the reply in what a model wrote: after its thinking, inside a fence, or cut short."""

import re

from pydantic_core import from_json

from surefoot.solver.problem import Json

MAX_ATTEMPTS = 50

_THINKING = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)
_OPENER = re.compile(r'\{\s*"|\[')


def salvage(text: str, field: str) -> list[Json] | None:
    """The items under `field`, or None if the text holds no JSON. The last such field counts."""
    *thoughts, text = _THINKING.split(text)
    if thoughts and not thoughts[-1]:  # the thinking never ended
        return None
    named = [match.end() for match in re.finditer(rf'"{field}"\s*:', text, re.IGNORECASE)]
    for start in named[: -MAX_ATTEMPTS - 1 : -1]:
        if (items := _items(text[start:])) is not None:
            return items
    for _, opener in zip(range(MAX_ATTEMPTS), _OPENER.finditer(text), strict=False):
        if items := _items(text[opener.start() :]):
            wrapped = items[0].values() if len(items) == 1 and isinstance(items[0], dict) else ()
            inner = [value for value in wrapped if isinstance(value, list)]
            return inner[0] if len(wrapped) == len(inner) == 1 else items
    return None


def _items(text: str) -> list[Json] | None:
    """The value that the text starts with, as a list, less whatever is unfinished or follows it."""
    try:
        value = from_json(text.encode(errors="replace"), allow_partial=True, allow_inf_nan=False)
    except ValueError:
        return None
    return value if isinstance(value, list) else [value]
