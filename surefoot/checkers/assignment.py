"""Reading an answer that gives each of some names a value."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from surefoot.checkers.check import Rejected

_PAIR = re.compile(r"([^=:]*[^=:\s])\s*[=:]\s*([^=:]+)|(.*\S)\s+(\S+)")
_LABEL = re.compile(r"\**((?:final )?answer|solution)\** ?:\**", re.IGNORECASE)
_FENCED = re.compile(r"```(?:[a-z]*\r?\n)?([^`]*)```")


def decoded(answer: object, names: Collection[str] = ()) -> Any:
    """An answer without its label or code fence, and as data if it is JSON or a printed dict."""
    if not isinstance(answer, str):
        return answer
    text = answer.strip()
    if (label := _LABEL.match(text)) and label[1] not in names:
        text = text[label.end() :].strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    if text.startswith(("{", "[", '"', "'")):
        printed = re.sub(r"([{,] ?)([0-9]+):", r'\1"\2":', text.replace("'", '"'))
        for form in (text, printed):
            with suppress(ValueError, RecursionError):
                return json.loads(form)
    if text.startswith(("{", "[")) and not re.fullmatch(r"\[[\w\s,\[\]]+\]", text):
        raise Rejected("the answer starts like JSON, but is not valid JSON")
    return text  # which may be rows in brackets, as NumPy prints them


def values_for(names: Collection[str], answer: object) -> dict[str, Any]:
    """One value for each name, from an object or from text such as `a=1, b=2`."""
    answer = decoded(answer, names)
    if isinstance(answer, str):
        pairs = [_pair(part) for part in _parts(answer)]
    elif isinstance(answer, dict) and all(map(_is_a_name, answer)):
        pairs = [(str(name), value) for name, value in answer.items()]
    else:
        raise Rejected('expected names with their values, as in "a=1, b=2" or a JSON object')
    values: dict[str, Any] = {}
    for written, value in pairs:
        name = written if written in names else re.sub(r"^(?:[-*•]|(?i:and)) +", "", written)
        if name not in names:
            raise Rejected(f"the puzzle has no {name[:40]!r}")
        if name in values:
            raise Rejected(f"{name} is given twice")
        values[name] = value
    for name in names:
        if name not in values:
            raise Rejected(f"{name} is given no value")
    return values


def _parts(text: str) -> Iterator[str]:
    """The pairs of a text. Between those written with `=`, a space is enough."""
    for part in map(str.strip, re.split(r"[,;\n]", text)):
        if part.count("=") > 1:
            tight = "=".join(map(str.strip, part.split("=")))
            yield from (word for word in tight.split() if word.lower() != "and")
        elif part:
            yield part


def _is_a_name(key: object) -> bool:
    return isinstance(key, str) or (isinstance(key, int) and abs(key) < 10**100)


def _pair(text: str) -> tuple[str, str]:
    match = _PAIR.fullmatch(text) if len(text) < 500 else None
    if not match:
        raise Rejected(f'expected a name and its value, as in "a=1", not {text[:40]!r}')
    return match[1] or match[3], match[2] or match[4]
