"""The file of one logic grid: a line for each category, and a line for each clue."""

import re

from surefoot.domains.files import Source
from surefoot.domains.rows import content_lines
from surefoot.solver.errors import InputError
from surefoot.solver.problem import Json

_NUMBERING = re.compile(r"(?:([0-9]{1,9})[.):]|[-*•])\s+")
_ORDERED = re.compile(r"\(ordered\)$", re.IGNORECASE)


def read_puzzle(source: Source) -> dict[str, Json]:
    """The keys of the puzzle. Any line but `name: item, item, ...` is a clue."""
    categories: dict[str, list[str]] = {}
    clues: list[str] = []
    puzzle: dict[str, Json] = {"categories": categories, "clues": clues}
    for number, whole in content_lines(source.text.split("\n")):
        line = re.split(r"\s#\s", whole)[0].strip()
        name, colon, items = (part.strip() for part in line.partition(":"))
        if colon and not items and name.lower() in ("categories", "clues"):
            continue
        numbering = _NUMBERING.match(line)
        if numbering and numbering[1] and int(numbering[1]) != len(clues) + 1:
            # A result calls clues by their places, which must be the numbers that the author sees.
            raise InputError(
                f"{source.name} line {number}: this is clue {len(clues) + 1}, not {numbering[1]}: "
                "number the clues in order, or leave the numbers out"
            )
        if not re.search("[,;]", items) or (numbering and numbering[1]):
            clues.append(line[numbering.end() :] if numbering else line)
            continue
        name, is_ordered = _ORDERED.subn("", name)
        name = name.strip()
        if name in categories:
            raise InputError(f"{source.name} line {number}: {name} is already a category")
        if is_ordered and puzzle.setdefault("ordered", name) != name:
            raise InputError(f"{source.name} line {number}: only one category can be ordered")
        categories[name] = [item.strip() for item in re.split("[,;]", items) if item.strip()]
    return puzzle
