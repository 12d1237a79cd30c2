"""Splitting a file of many puzzles into rows: JSON, a table with a header, or one a line."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from surefoot.domains.files import Source, plain
from surefoot.solver.errors import InputError
from surefoot.solver.problem import Json

HEADER_WITHIN_LINES = 20
COMMON_COLUMNS = {"id": "id", "rank": "id", "name": "id", "answer": "answer"}

Clean: TypeAlias = Callable[[str], str]

_REMARKS = ("#", "//", "```")
_OBJECT = re.compile(r'\s*(\[\s*)?\{\s*["“\'}]')


@dataclass(frozen=True)
class Row:
    """One puzzle of a file: its keys, or text for `Domain.parse`, or why it is neither."""

    id: str | int
    place: str
    data: Mapping[str, Json] | str | InputError
    key: Json = None
    """The solution that the file stores, which no solver sees."""


def rows_in(source: Source, columns: Mapping[str, str], clean: Clean = plain) -> Iterator[Row]:
    """The rows of a file whose kind is told by its content. A bad row never costs the rest.

    Lines and cells go through `clean`; pass `str` for prose, whose typography matters.
    """
    lines = source.text.split("\n")
    head = lines[:HEADER_WITHIN_LINES]
    if _OBJECT.match(source.text) or any(_OBJECT.match(line) for line in head):
        rows = _json_rows(source, lines, columns)
    elif header := _find_header(head, columns):
        number, delimiter, names = header
        keys = _column_keys(source, names, columns)
        rows = _table_rows(source, lines, number, delimiter, keys, clean)
    else:
        rows = (row_at(source, number, line) for number, line in content_lines(lines, clean))
    first = next(rows, None)
    if first is None:
        raise InputError(f"{source.name} holds no puzzle")
    yield first
    yield from rows


def content_lines(lines: list[str], clean: Clean = plain) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, a comment or a Markdown fence, with their numbers."""
    for number, line in enumerate(lines, 1):
        text = clean(line).strip()
        if text.strip(',;\t" ') and not text.startswith(_REMARKS):
            yield number, text


def row_at(
    source: Source, number: int, data: Mapping[str, Json] | str | InputError, unit: str = "line"
) -> Row:
    """A row that goes by its own `id`, or else by its place."""
    given = data.get("id") if isinstance(data, Mapping) else None
    name = given if isinstance(given, str | int) else f"{Path(source.name).name}:{number}"
    return Row(name, f"{source.name} {unit} {number}", data)


def parse_json(text: str) -> Json:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON at column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or holds too long a number") from None


def _json_rows(source: Source, lines: list[str], columns: Mapping[str, str]) -> Iterator[Row]:
    try:
        whole = parse_json(source.text)
    except InputError:
        for number, _ in content_lines(lines):
            try:
                yield row_at(source, number, _keys(parse_json(lines[number - 1].strip()), columns))
            except InputError as error:
                yield row_at(source, number, error)
    else:
        unit, items = ("item", whole) if isinstance(whole, list) else ("line", [whole])
        for number, item in enumerate(items, 1):
            yield row_at(source, number, _keys(item, columns), unit)


def _keys(item: Json, columns: Mapping[str, str]) -> Mapping[str, Json] | InputError:
    if not isinstance(item, dict):
        return InputError("expected a JSON object, in curly brackets")
    given = {key: value for key, value in item.items() if value is not None}
    lower = {key.strip().lower(): value for key, value in given.items()}
    return {columns[key]: value for key, value in lower.items() if key in columns} | lower | given


def _find_header(head: list[str], columns: Mapping[str, str]) -> tuple[int, str, list[str]] | None:
    """The header's line number, its delimiter, and its headings in lower case."""
    for number, line in enumerate(head, 1):
        readings = []
        for delimiter in ",;\t|":
            cells = next(csv.reader([plain(line[:10_000])], delimiter=delimiter), [])
            names = [cell.strip(" \t#\"'").lower() for cell in cells]
            if any(_generic(name) in columns for name in names):
                readings.append((delimiter, names))
        if readings:
            delimiter, names = max(readings, key=lambda reading: len(reading[1]))
            # One heading alone may be a title, with the true header below it.
            below = _find_header(head[number:], columns) if sum(map(bool, names)) == 1 else None
            if below:
                return number + below[0], below[1], below[2]
            return number, delimiter if len(names) > 1 else "\0", names
    return None


def _generic(name: str) -> str:
    """`n#` stands for the headings n0, n 1, n_2 and so on, which fill one key between them."""
    return re.sub(r"[ _]?[0-9]+$", "#", name)


def _column_keys(source: Source, names: list[str], columns: Mapping[str, str]) -> list[str]:
    """The key that each column fills, or "" for none. A heading that is the key itself wins."""
    known = {**COMMON_COLUMNS, **columns}
    chosen: dict[str, str] = {}
    for name in map(_generic, names):
        key = known.get(name, "")
        rival = chosen.setdefault(key, key if key in names else name)
        if key not in ("", "id", rival) and rival != name:
            raise InputError(
                f'{source.name}: "{rival}" and "{name}" could each hold the {key}: '
                f'call the right column "{key}"'
            )
    keys = [known.get(_generic(name), "") for name in names]
    return [key if chosen[key] == _generic(n) else "" for n, key in zip(names, keys, strict=True)]


def _table_rows(
    source: Source, lines: list[str], header: int, delimiter: str, keys: list[str], clean: Clean
) -> Iterator[Row]:
    body = (line + "\n" for line in lines[header:])
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    end = header
    while True:
        number = end + 1
        try:
            cells = [clean(cell).strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            # An unclosed quote swallows the lines below it: read on from the next one.
            yield row_at(source, number, InputError(f"not valid CSV ({error}): check its quotes"))
            header = end = number
            body = (lines[index] + "\n" for index in range(header, len(lines)))
            reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
            continue
        end = header + reader.line_num
        if any(cells) and not (cells[0].startswith(_REMARKS) and not any(cells[1:])):
            data = cells[0] if len(keys) == 1 else _cells_by_key(cells, keys, delimiter)
            yield row_at(source, number, data)


def _cells_by_key(cells: list[str], keys: list[str], delimiter: str) -> dict[str, str] | InputError:
    if any(cells[len(keys) :]):
        return InputError(
            f"{len(cells)} cells under {len(keys)} headings: quote a cell that holds {delimiter!r}"
        )
    row: dict[str, str] = {}
    for key, cell in zip(keys, cells, strict=False):
        if key and cell:  # several columns may fill one key: a number in each
            row[key] = f"{row[key]} {cell}" if key in row else cell
    return row
