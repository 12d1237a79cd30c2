"""Reads the steps of a plan as planners, people and models write them."""

import json
import re
from collections.abc import Container, Iterator, Mapping
from typing import TypeAlias

from surefoot.checkers.check import Rejected
from surefoot.checkers.text import plain, text_of

Step: TypeAlias = tuple[str, ...]

_BRACKETED = re.compile(r"\(([^()]*)\)")
_RUN = re.compile(r"(?:\([^()]*+\)[^a-z(]*+)++")  # brackets with no word between them
_OPENING = re.compile(r"\( *([\w-]+)")
_LEAD = re.compile(r"^(?:[^\w(]|[0-9]|step\b(?= ?[0-9])|(?:\(:?)?plan(?=\s*[:(]|\s*$))*+")
_CALL = re.compile(r"([\w-]++)(?: ?\(([^()]*+)\)|([^()]*+))")  # stack(a, b) or stack a b
_LISTED = re.compile(r"(?:\([^()]*+\)|[^;,()])++|[()]")  # between commas or semicolons
_ITEM = re.compile(r"\W*+(?:step ?)?[0-9]++\W++([\w-]++)")  # of a numbered list
_EXPECTED = 'a plan is a list of steps such as "(action object)", or a text of them'


def steps_in(answer: object, actions: Mapping[str, int], objects: Container[str]) -> list[Step]:
    """The steps of a list of strings, of such a list as JSON, or of a text.

    `actions` gives the number of arguments of each. With `objects`, it tells steps from prose.
    """
    if isinstance(answer, str):
        text = _lowered(answer)
        try:
            answer = json.loads(text)
        except (ValueError, RecursionError):
            steps = _steps_of_text(text, actions, objects)
            if not steps and re.sub(r";.*", "", text).strip():
                raise Rejected("no step found: write each as (action object ...)") from None
            return steps
    if not isinstance(answer, list):
        raise Rejected(_EXPECTED)
    return [_step(_lowered(item), number) for number, item in enumerate(answer, 1)]


def _lowered(text: object) -> str:
    return plain(text_of(text, _EXPECTED)).lower()


def _step(text: str, number: int) -> Step:
    match = _BRACKETED.fullmatch(text.strip()) or _CALL.fullmatch(text.strip())
    if match is None or not _words(match):
        raise Rejected(f"step {number}, {text[:60]!r}: expected (action object ...)")
    return _words(match)


def _steps_of_text(text: str, actions: Mapping[str, int], objects: Container[str]) -> list[Step]:
    """Prose is passed over. Brackets that open a line, or stand next to a step, are not prose.

    Nor is a line that opens with an action, and goes on with a numbered list of steps.
    """
    text = "\n".join(_parted(line, actions, objects) for line in text.splitlines())
    text = re.sub(r";(?![ \t]*\().*|^[ \t]*(?:;|```).*", "", text, flags=re.MULTILINE)
    text = _BRACKETED.sub(lambda match: " ".join(match[0].split()), text)
    lines = [_LEAD.sub("", line).strip() for line in text.splitlines()]
    bracketed: list[Step] = []
    bare: list[Step] = []
    both: list[Step] = []
    listing = False
    for whole, line in zip(text.splitlines(), lines, strict=True):
        step = _bare_step(line, actions, objects)
        steps = [step] if step else list(_bracketed_steps(line, actions))
        item = _ITEM.match(whole)
        if listing and item and item[1] in actions and not steps:
            raise Rejected(f"{whole[:60]!r}: expected (action object ...)")
        if line:
            listing = bool(item and steps)
        (bare if step else bracketed).extend(steps)
        both += steps
    if bracketed:
        return bracketed if bare == bracketed else both  # a reply may give its plan in both ways
    calls = {line: _CALL.fullmatch(line.rstrip(".,")) for line in lines}
    return [
        _words(call) if (call := calls[line]) else tuple(line.split())
        for line in lines
        if line and not line.endswith(":")
    ]


def _parted(line: str, actions: Mapping[str, int], objects: Container[str]) -> str:
    """A line that lists nothing but bare steps, as a line for each."""
    if line.lstrip().startswith(";"):
        return line
    parts = [part.strip() for part in _LISTED.findall(_LEAD.sub("", line).rstrip())]
    listed = parts and all(_bare_step(part, actions, objects) for part in parts)
    return "\n".join(parts) if listed else line


def _bare_step(text: str, actions: Mapping[str, int], objects: Container[str]) -> Step | None:
    """An action with the right number of objects is a step, though no brackets enclose it."""
    if call := _CALL.fullmatch(text.rstrip(".,")):
        name, *arguments = _words(call)
        if actions.get(name) == len(arguments) and all(word in objects for word in arguments):
            return name, *arguments
    return None


def _bracketed_steps(line: str, actions: Container[str]) -> Iterator[Step]:
    opening = _OPENING.match(line)
    if opening and opening[1] in actions and not _BRACKETED.match(line):
        raise Rejected(f"{line[:60]!r}: expected (action object ...)")
    indent = len(line) - len(line.lstrip("( "))
    for run in _RUN.finditer(line):
        steps = [words for match in _BRACKETED.finditer(run[0]) if (words := _words(match))]
        if run.start() <= indent or any(step[0] in actions for step in steps):
            yield from steps


def _words(match: re.Match[str]) -> Step:
    return tuple(" ".join(filter(None, match.groups())).replace(",", " ").split())
