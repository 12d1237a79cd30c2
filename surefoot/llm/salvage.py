"""Finding the reply in what a model wrote: after its thinking, inside a fence, or cut short."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from surefoot.solver.problem import Json

MAX_ATTEMPTS = 50

_THINKING = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)
_OPENER = re.compile(r'\{\s*"|\[')
_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)
_GAP = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False)  # models put raw line breaks in strings


def salvage(text: str, fields: Sequence[str], truncated: bool) -> list[Json] | None:
    """The items under the last field, and then under the others; None if there are none."""
    *thoughts, text = _THINKING.split(text)
    if thoughts and not thoughts[-1]:  # the thinking never ended
        return None
    *others, main = fields
    items = _named(text, main)
    if main == "answer":
        items = _whole_answer(text, items, truncated)
        if items is None:
            return None
    if items is None:
        return _unnamed(text)
    return items + [item for field in others for item in _named(text, field) or ()]


def _whole_answer(text: str, items: list[Json] | None, truncated: bool) -> list[Json] | None:
    """One answer may be a list of lines, or come as no JSON at all. Part of one is none."""
    if items is None and not _OPENER.search(text.replace("[", "")):
        items = [_FENCE.sub("", text).strip()]
    if truncated or not items or items[0] in (None, ""):
        return None
    return ["\n".join(line if isinstance(line, str) else json.dumps(line) for line in items)]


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
    """The value that the text starts with or, for a list, as many of its items as are whole."""
    text = text.lstrip()
    items: list[Json] = []
    is_list = text.startswith("[")
    end = int(is_list)
    with suppress(ValueError, RecursionError):
        while is_list or not items:
            gap = _GAP.match(text, end)
            item, end = _DECODER.raw_decode(text, gap.end() if gap else end)
            items.append(item)
    return items if items or re.match(r"\[\s*\]", text) else None
