"""Reading an answer that gives each of some names a value."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from surefoot.checkers.check import Rejected
from surefoot.checkers.text import finder, limited, plain, text_of

_LABEL = re.compile(r"\**((?:final )?answer|solution)\** ?:\**", re.IGNORECASE)
_FENCED = re.compile(r"```(?:[A-Za-z]*\n)?([^`]*)```")
_BULLET = re.compile(r"^(?:[-*•]|and) +", re.IGNORECASE)
_EXPECTED = 'expected names with their values, as in "a=1, b=2" or a JSON object'


def decoded(answer: object, words: Collection[str] = ()) -> Any:
    """An answer without its label or code fence, and as data if it is JSON or a printed dict.

    `words` are the puzzle's own, and are never taken for a label or for a way of typing.
    """
    if not isinstance(answer, str):
        return answer
    text = plain(limited(answer), keep=set("".join(words))).strip()
    if (label := _LABEL.match(text)) and not finder(words)(label[1]):
        text = text[label.end() :].strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    if text.startswith(("{", "[", '"', "'")):
        printed = re.sub(r"([{,] ?)([0-9]+):", r'\1"\2":', text.replace("'", '"'))
        for form in (text, printed):
            with suppress(ValueError, RecursionError):
                return json.loads(form, object_pairs_hook=_without_repeats)
    if text.startswith(("{", "[")) and not re.fullmatch(r"\[[\w\s,\[\]]+\]", text):
        raise Rejected("the answer starts like JSON, but is not valid JSON")
    return text  # which may be rows in brackets, as NumPy prints them


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise Rejected("the answer gives a key twice")
    return dict(pairs)


def values_for(names: Collection[str], answer: object) -> dict[str, Any]:
    """One value for each name, from a `decoded` object or text such as `a=1, b=2`."""
    if not isinstance(answer, str | dict):
        raise Rejected(_EXPECTED)
    find = finder(names)
    values: dict[str, Any] = {}
    for key, value in map(_pair, _parts(answer)) if isinstance(answer, str) else answer.items():
        written = text_of(key, _EXPECTED)
        if (name := find(written) or find(_BULLET.sub("", written))) is None:
            raise Rejected(f"the puzzle has no {written[:40]!r}")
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


def _pair(text: str) -> tuple[str, str]:
    for halves in (re.split("[=:]", text), text.rsplit(maxsplit=1)):
        if len(halves) == 2:
            return halves[0].strip(), halves[1].strip()
    raise Rejected(f'expected a name and its value, as in "a=1", not {text[:40]!r}')
