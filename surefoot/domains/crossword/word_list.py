"""Reading a word list: one word a line, with or without a constructor's score."""

import math
import re
from collections.abc import Iterator

from surefoot.domains.crossword.letters import grid_form
from surefoot.domains.files import Source
from surefoot.domains.rows import HEADER_WITHIN_LINES, content_lines
from surefoot.solver.errors import InputError

DEFAULT_SCORE = 50.0
"""What constructors' tools give an ordinary word."""

_HEADER = re.compile(r"\W*(words?|entry|answer)\W+(score|rating)\b.*", re.IGNORECASE)
_SPACED_SCORE = re.compile(r"(.*\S) +(-?[0-9]{1,9})")


def scored_words(source: Source) -> dict[str, float]:
    """Each word as it is written, with its best score."""
    scores: dict[str, float] = {}
    for word, score in _lines(source):
        scores[word] = max(score, scores.get(word, score))
    if not any(map(grid_form, scores)):
        raise InputError(f"{source.name} holds no word of the letters A to Z")
    return scores


def _lines(source: Source) -> Iterator[tuple[str, float]]:
    lines = source.text.split("\n")
    header = _lines_above(lines[:HEADER_WITHIN_LINES])
    for number, line in content_lines(lines):
        if number <= header:
            continue
        if line.isalpha():
            yield line, DEFAULT_SCORE
            continue
        word, score = _fields(line)
        try:
            value = float(score.replace(",", ".")) if score else DEFAULT_SCORE
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise InputError(
                f"{source.name} line {number}: {score[:30]!r} is not a score. Write one WORD or"
                " WORD;SCORE a line (a table of clues needs the headings clue and answer)"
            )
        yield word, value


def _lines_above(head: list[str]) -> int:
    """How many lines are a title or headings. A title has no score, unlike all that follows it."""
    for number, line in enumerate(head, 1):
        if _HEADER.fullmatch(line[:200]):
            return number
    filled = [bool(line.strip(",;\t ")) for line in head]
    gap = filled.index(False) if False in filled else 0
    above, below = (
        [bool(_fields(line)[1]) for _, line in content_lines(part)]
        for part in (head[:gap], head[gap:])
    )
    return gap if len(above) <= 2 and not any(above) and len(below) > 1 and all(below) else 0


def _fields(line: str) -> tuple[str, str]:
    """The word and the score. Anything after them is a comment."""
    for delimiter in ";\t|,":
        if delimiter in line:
            word, score, *_ = [*line.strip(delimiter).split(delimiter), ""]
            return word.strip(' "'), score.partition("#")[0].strip(' ",')
    word = line.partition(" #")[0].strip()
    spaced = _SPACED_SCORE.fullmatch(word) if len(word) < 1000 else None
    return (spaced[1], spaced[2]) if spaced else (word, "")
