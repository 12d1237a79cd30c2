"""Finding the grids in a plain file: one a line, or drawn one below the other."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from statistics import mode
from typing import NamedTuple

from surefoot.domains.files import Source, plain
from surefoot.domains.rows import Row, row_at
from surefoot.domains.sudoku.notation import BLANKS, BOX_HEIGHTS, MAX_CHARACTERS, cells_in, is_rule
from surefoot.solver.errors import InputError

_WIDEST_ROW = 20
_AREAS = {size * size for size in BOX_HEIGHTS}


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]

    @property
    def kind(self) -> str:
        if not self.cells:
            return "gap"
        if re.search(r"[A-Za-z][a-z]{2}|[Q-Z][A-Z]{2}|[A-Z]{2}[Q-Z]", self.text):
            is_row = len(self.cells) > 9 and re.fullmatch(r"[\s|,;._0-9A-Pa-p]*", self.text)
            if not is_row and not _grids(self.text):
                return "title"
        several_fields = _grids(self.text) and len(self.cells) > 16
        return "whole" if several_fields or len(self.cells) > _WIDEST_ROW else "row"


def plain_rows(source: Source) -> Iterator[Row]:
    """Each grid as text. Words count as a title only above a drawn grid."""
    titles: list[_Line] = []
    for kind, lines in _blocks(source):
        if kind == "title":
            titles += lines
        elif kind == "row" and _is_drawing(lines):
            yield from _drawings(source, lines)
            titles = []
        else:
            yield from (_one_line(source, line) for line in titles + lines)
            titles = []
    yield from (_one_line(source, line) for line in titles)


def _blocks(source: Source) -> Iterator[tuple[str, list[_Line]]]:
    """Runs of lines of one kind. A gap ends a run, unless it only parts the bands of one grid."""
    lines = (
        _Line(number, text, cells_in(text[:MAX_CHARACTERS]))
        for number, text in enumerate(plain(source.text).split("\n"), 1)
        if not text.lstrip().startswith("#") and not is_rule(text)
    )
    held: list[_Line] = []
    for kind, run in groupby(lines, lambda line: line.kind):
        block = list(run)
        if kind == "gap":
            continue
        if held and (kind != "row" or len(held) + len(block) > _width(held)):
            yield "row", held
            held = []
        if kind == "row":
            held += block
        else:
            yield kind, block
    if held:
        yield "row", held


def _width(lines: list[_Line]) -> int:
    return mode(len(line.cells) for line in lines)


def _is_drawing(lines: list[_Line]) -> bool:
    if _width(lines) != 16:
        return len(lines) > 1 and _width(lines) in BOX_HEIGHTS
    # Sixteen cells are a row of a 16x16 grid, or the whole of a 4x4.
    large = sum(not set(line.cells) <= set("1234") | BLANKS for line in lines)
    if len(lines) % 16:
        return large > max(1, len(lines) / 2)
    return large > 1 or any(BLANKS.issuperset(line.cells) for line in lines)


def _drawings(source: Source, lines: list[_Line]) -> Iterator[Row]:
    size = _width(lines)
    if len(lines) % size:  # a spreadsheet's spare rows
        filled = [line for line in lines if line.text.strip(",;\t ")]
        lines = filled if filled and not len(filled) % size else lines
    if len(lines) % size:
        fault = f"a grid {size} cells wide needs {size} rows, but {len(lines)} follow"
        yield row_at(source, lines[0].number, InputError(fault))
        return
    for start in range(0, len(lines), size):
        text = "\n".join(line.text for line in lines[start : start + size])
        yield row_at(source, lines[start].number, text)


def _one_line(source: Source, line: _Line) -> Row:
    """A grid among other fields, such as a name, a rating or the solution."""
    grids = _grids(line.text)
    if not grids or len(line.cells) == 81 != len(grids[0]):
        return row_at(source, line.number, line.text)
    grid = next((grid for grid in grids if not BLANKS.isdisjoint(grid)), grids[0])
    solutions = [other for other in grids if other is not grid and len(other) == len(grid)]
    if solutions and not BLANKS.isdisjoint(solutions[0]) and len(grid) <= 81:
        return row_at(source, line.number, InputError("two puzzles: put each on its own line"))
    return replace(row_at(source, line.number, grid), key=next(iter(solutions), None))


def _grids(text: str) -> list[str]:
    """The fields that could be a whole grid, the longest first."""
    fields = re.split(r"[\s,;:#\"']+", text[:MAX_CHARACTERS])
    found = [
        field
        for field in fields
        if len(field) in _AREAS
        and re.fullmatch("[0-4._]+" if len(field) == 16 else "[0-9A-Pa-p._]+", field)
    ]
    return sorted(found, key=len, reverse=True)
