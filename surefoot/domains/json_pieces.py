"""Finding the objects in text that is not one JSON document, so that each is read on its own."""

import re
from collections.abc import Iterator

MAX_NESTING = 200

# What stands between objects: an array's punctuation, comments and Markdown fences.
_BETWEEN = re.compile(r"(?:[\s,\]\ufeff]++|\[(?!\s*+[\[\w\"-])|(?:#|//|```)[^\n]*+)*+")
# The next brace outside a string, or the break before a line that starts with one.
_MARK = re.compile(
    r'(?:[^"{}\n]++|"(?:[^"\\\n]++|\\.)*+"?|\n(?![ \t]*+\{))*+(?:([{}])|\n([ \t]*+)|\Z)'
)
_TO_LINE_END = re.compile(r"[^\n]*")
_OTHER = re.compile(r"[^\n{]*")


def pieces_of(text: str) -> Iterator[tuple[int, int, str]]:
    """Each object, or stretch of other text, after the numbers of its first line and column."""
    line, line_start, counted, end = 1, 0, 0, 0
    while (start := _end(_BETWEEN, text, end)) < len(text):
        line += text.count("\n", counted, start)
        line_start = max(line_start, text.rfind("\n", counted, start) + 1)
        counted = start
        if text[start] == "{":
            end = _object_end(text, start, start - line_start)
        else:
            end = _end(_OTHER, text, start)
        yield line, start - line_start + 1, text[start:end]


def _object_end(text: str, start: int, indent: int) -> int:
    """Where an object closes, or, if it never does, where the next opens."""
    depth = 0
    for mark in _MARK.finditer(text, start):
        if mark[1]:
            depth += 1 if mark[1] == "{" else -1
            if not depth:
                return mark.end()
            if depth > MAX_NESTING:
                return _end(_TO_LINE_END, text, mark.end())
        elif mark[2] is not None and len(mark[2]) <= indent:
            return mark.start(2) - 1
    return len(text)


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    assert match  # each pattern matches nothing, at the least
    return match.end()
