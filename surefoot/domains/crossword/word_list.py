"""Reading a word list: one word a line, with or without a constructor's score."""

import json
import logging
import math
import re
from collections.abc import Iterator

from surefoot.domains.crossword.letters import grid_form
from surefoot.domains.files import Source
from surefoot.domains.rows import HEADER_WITHIN_LINES, content_lines
from surefoot.solver.errors import InputError

DEFAULT_SCORE = 50.0
"""What constructors' tools give an ordinary word."""

_MOST_LEFT_OUT = 0.2
_HOW_TO_WRITE = "Write one WORD or WORD;SCORE a line"

_HEADER = re.compile(
    r"\W*(words?|entry|answer)\W+(score|rating|count|freq|frequency)\b.*", re.IGNORECASE
)
_SPACED_SCORE = re.compile(r"(.*?[^\s:=])(?: *[:=] *| +)(-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?)")
_BULLET = re.compile(r"[0-9]+[.)]\s*(?=[^\W\d])|[-*•+]\s+")
_RANK = re.compile(r"[0-9]+[\s,;:]+(?=[^\W\d])")
_AFFIXED = re.compile(r"([^/]*[a-z])/[a-z]*[A-Z][A-Za-z]*")


def scored_words(source: Source) -> dict[str, float]:
    """Each word as it is written, with its best score.

    A word that is lost in silence could make a grid that has a fill `unsolvable`.
    """
    scores: dict[str, float] = {}
    left_out, stems, phrases, count = [], 0, 0, 0
    for place, written, score in _items(source):
        affixed = _AFFIXED.fullmatch(written) if "/" in written and len(written) < 200 else None
        word = affixed[1] if affixed else written
        count, stems, phrases = count + 1, stems + bool(affixed), phrases + (" " in word)
        if grid_form(word):
            scores[word] = max(score, scores.get(word, score))
        else:
            left_out.append(f"{place}, {word[:30]!r}")
    if not scores:
        first = f" (see {left_out[0]})" if left_out else ""
        raise InputError(
            f"{source.name} holds no word of the letters A to Z{first}. {_HOW_TO_WRITE}"
        )
    warn = logging.getLogger("surefoot").warning
    if left_out:
        fault = (
            f"{source.name}: {len(left_out):,} of {count:,} entries cannot be written in the"
            f" letters A to Z (the first is {left_out[0]})"
        )
        if len(left_out) > max(1, _MOST_LEFT_OUT * count):
            raise InputError(f"{fault}. {_HOW_TO_WRITE}, and remove the rest")
        warn("%s. They are left out.", fault)
    if stems:
        warn("%s: the affix flags after / are ignored, so only the stems are listed.", source.name)
    if phrases > count / 2:
        warn("%s: the words of a line are joined into one entry. %s.", source.name, _HOW_TO_WRITE)
    return scores


def _items(source: Source) -> Iterator[tuple[str, str, float]]:
    """The place, word and score of each entry of a JSON list or object, or else of the lines."""
    try:
        data = json.loads(source.text, parse_int=float)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, list | dict):
        yield from _lines(source)
        return
    pairs = data.items() if isinstance(data, dict) else ((word, DEFAULT_SCORE) for word in data)
    for number, (word, score) in enumerate(pairs, 1):
        if not (isinstance(word, str) and isinstance(score, float) and math.isfinite(score)):
            raise InputError(
                f'{source.name} item {number}: write the JSON as ["cat"] or as {{"cat": 50}}'
            )
        yield f"item {number}", word, score


def _entry_lines(text: str) -> list[tuple[int, str]]:
    """One line for each entry, without the headings or a column of ranks."""
    every = text.split("\n")
    header = _lines_above(every[:HEADER_WITHIN_LINES])
    lines = [(number, line) for number, line in content_lines(every) if number > header]
    if lines and lines[0][1].isdecimal():
        del lines[0]  # a Hunspell file starts with its number of words
    if len(lines) == 1:
        number, line = lines[0]
        listed = line.partition(" #")[0].strip("[],; ")
        words = [word.strip() for word in re.split("[,;|]", listed)]
        words = words if len(words) > 1 else listed.split()
        if len(words) > 2 and all(map(grid_form, words)):
            return [(number, word) for word in words]
    elif all(_RANK.match(line) for _, line in lines):
        return [(number, _RANK.sub("", line, count=1)) for number, line in lines]
    return lines


def _lines(source: Source) -> Iterator[tuple[str, str, float]]:
    for number, line in _entry_lines(source.text):
        if line.isalpha():
            yield f"line {number}", line, DEFAULT_SCORE
            continue
        bullet = _BULLET.match(line)
        word, score = _fields(line[bullet.end() :] if bullet else line)
        try:
            value = float(score.replace(",", ".")) if score else DEFAULT_SCORE
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise InputError(
                f"{source.name} line {number}: {score[:30]!r} is not a score. {_HOW_TO_WRITE}"
                " (a table of clues needs the headings clue and answer)"
            )
        yield f"line {number}", word, value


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
    spaced = _SPACED_SCORE.fullmatch(word) if len(word) < 200 else None
    return (spaced[1], spaced[2]) if spaced else (word, "")
