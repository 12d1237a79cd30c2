"""Finding the reply in what a model wrote: after its thinking, inside a fence, or cut short."""

import json
import re
from collections.abc import Sequence

from pydantic_core import from_json

from surefoot.solver.problem import Json

MAX_ATTEMPTS = 50

_THINKING = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)
_OPENER = re.compile(r'\{\s*"|\[')


def salvage(text: str, fields: Sequence[str]) -> list[Json] | None:
    """The items under the last field, and then under the others; None if there are none."""
    *thoughts, text = _THINKING.split(text)
    if thoughts and not thoughts[-1]:  # the thinking never ended
        return None
    *others, main = fields
    items = _named(text, main)
    if main == "answer":  # one answer may be a list of lines, or come as no JSON at all
        if items is None and (not text.strip() or text.lstrip().startswith("{")):
            return None
        lines = [text] if items is None else items
        items = ["\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)]
    if items is None:
        return _unnamed(text)
    return items + [item for field in others for item in _named(text, field) or ()]


def _named(text: str, field: str) -> list[Json] | None:
    """The last mention counts: an earlier one may be an example, or a first thought."""
    starts = [match.end() for match in re.finditer(rf'"{field}"\s*:', text, re.IGNORECASE)]
    found = (_items(text[start:]) for start in starts[: -MAX_ATTEMPTS - 1 : -1])
    return next((items for items in found if items is not None), None)


def _unnamed(text: str) -> list[Json] | None:
    """A bare list or item, or a list under a name of the model's own."""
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
