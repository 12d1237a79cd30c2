"""Reading an answer that gives each of some names a value."""

import json
import re
from collections.abc import Collection
from typing import Any

from surefoot.checkers.check import Rejected

_PAIR = re.compile(r"([^=:]*[^=:\s])\s*[=:]\s*([^=:]+)|(.*\S)\s+(\S+)")


def decoded(answer: object) -> Any:
    """The data that an answer holds if it is JSON text, and else the answer."""
    if not isinstance(answer, str):
        return answer
    text = re.sub(r"(?i)^answer\s*:\s*", "", answer.strip())
    if not text.startswith(("{", "[")):
        return text
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Rejected("the answer starts like JSON, but is not valid JSON") from None


def values_for(names: Collection[str], answer: object) -> dict[str, Any]:
    """One value for each name, from an object or from text such as `a=1, b=2`."""
    answer = decoded(answer)
    if isinstance(answer, str):
        pairs = [_pair(part.strip()) for part in re.split(r"[,;\n]", answer) if part.strip()]
    elif isinstance(answer, dict) and all(map(_is_a_name, answer)):
        pairs = [(str(name), value) for name, value in answer.items()]
    else:
        raise Rejected('expected names with their values, as in "a=1, b=2" or a JSON object')
    values: dict[str, Any] = {}
    for name, value in pairs:
        if name not in names:
            raise Rejected(f"the puzzle has no {name[:40]!r}")
        if name in values:
            raise Rejected(f"{name} is given twice")
        values[name] = value
    for name in names:
        if name not in values:
            raise Rejected(f"{name} is given no value")
    return values


def _is_a_name(key: object) -> bool:
    return isinstance(key, str) or (isinstance(key, int) and abs(key) < 10**100)


def _pair(text: str) -> tuple[str, str]:
    match = _PAIR.fullmatch(text) if len(text) < 500 else None
    if not match:
        raise Rejected(f'expected a name and its value, as in "a=1", not {text[:40]!r}')
    return match[1] or match[3], match[2] or match[4]
