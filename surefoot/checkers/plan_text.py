"""Reads the steps of a plan as planners, people and models write them."""

import json
import re
import unicodedata
from collections.abc import Container, Iterator

from surefoot.checkers.check import Rejected

MAX_CHARACTERS = 4_000_000

_BRACKETED = re.compile(r"\(([^()]*)\)")
_RUN = re.compile(r"(?:\([^()]*+\)[^a-z(]*+)++")  # brackets with no word between them
_OPENING = re.compile(r"\( *([\w-]+)")
_LEAD = re.compile(r"(?:[^\w(]|[0-9]|step\b(?= ?[0-9])|(?:\(:?)?plan(?=\s*[:(]|\s*$))*+")
_CALL = re.compile(r"([\w-]++)(?: ?\(([^()]*+)\)|([^()]*+))")  # stack(a, b) or stack a b
_DASHES = str.maketrans("‐‑‒–—−", "------", "\u200b\ufeff")


def steps_in(answer: object, actions: Container[str]) -> list[tuple[str, ...]]:
    """The steps of a list of strings, of such a list as JSON, or of a text."""
    if isinstance(answer, str):
        text = _folded(answer)
        try:
            answer = json.loads(text)
        except (ValueError, RecursionError):
            steps = list(_steps_of_text(text, actions))
            if not steps and re.sub(r";.*", "", text).strip():
                raise Rejected("no step found: write each as (action object ...)") from None
            return steps
    if not isinstance(answer, list) or not all(isinstance(item, str) for item in answer):
        raise Rejected('a plan is a list of steps such as "(action object)", or a text of them')
    return [_step(_folded(item), number) for number, item in enumerate(answer, 1)]


def _folded(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise Rejected(f"the plan is longer than {MAX_CHARACTERS:,} characters")
    return unicodedata.normalize("NFKC", text).translate(_DASHES).lower()


def _step(text: str, number: int) -> tuple[str, ...]:
    match = _BRACKETED.fullmatch(text.strip()) or _CALL.fullmatch(text.strip())
    if match is None or not _words(match):
        raise Rejected(f"step {number}, {text[:60]!r}: expected (action object ...)")
    return _words(match)


def _steps_of_text(text: str, actions: Container[str]) -> Iterator[tuple[str, ...]]:
    """Prose is passed over. Brackets that open a line, or stand next to a step, are not prose."""
    text = re.sub(r";(?![ \t]*\().*|^[ \t]*(?:;|```).*", "", text, flags=re.MULTILINE)
    text = _BRACKETED.sub(lambda match: " ".join(match[0].split()), text)
    lines = [_LEAD.sub("", line, count=1).strip() for line in text.splitlines()]
    bracketed = [step for line in lines for step in _bracketed_steps(line, actions)]
    yield from bracketed
    if not bracketed:
        for line in lines:
            if line and not line.endswith(":"):
                call = _CALL.fullmatch(line.rstrip(".,"))
                yield _words(call) if call else tuple(line.split())


def _bracketed_steps(line: str, actions: Container[str]) -> Iterator[tuple[str, ...]]:
    opening = _OPENING.match(line)
    if opening and opening[1] in actions and not _BRACKETED.match(line):
        raise Rejected(f"{line[:60]!r}: expected (action object ...)")
    indent = len(line) - len(line.lstrip("( "))
    for run in _RUN.finditer(line):
        steps = [words for match in _BRACKETED.finditer(run[0]) if (words := _words(match))]
        if run.start() <= indent or any(step[0] in actions for step in steps):
            yield from steps


def _words(match: re.Match[str]) -> tuple[str, ...]:
    return tuple(" ".join(filter(None, match.groups())).replace(",", " ").split())
