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
    head = enumerate(lines[:HEADER_WITHIN_LINES], 1)
    header = next((number for number, line in head if _HEADER.fullmatch(line)), 0)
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


def _fields(line: str) -> tuple[str, str]:
    """The word and the score. Anything after them is a comment."""
    for delimiter in ";\t|,":
        if delimiter in line:
            word, score, *_ = [*line.strip(delimiter).split(delimiter), ""]
            return word.strip(' "'), score.partition("#")[0].strip(' ",')
    word = line.partition(" #")[0].strip()
    spaced = _SPACED_SCORE.fullmatch(word) if len(word) < 1000 else None
    return (spaced[1], spaced[2]) if spaced else (word, "")
