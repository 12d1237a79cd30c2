"""Printing a comparison."""

import sys
from collections.abc import Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from surefoot.cli.terminal import complain, harmless, say, say_json
from surefoot.lab.tables import Table, as_csv, as_markdown, tables_of
from surefoot.solver.problem import Json

PIPED_WIDTH = 120


def show_comparison(data: Mapping[str, Json], form: str, first: Sequence[Table] = ()) -> None:
    """`first` are tables to put before the comparison's own."""
    if form == "json":
        say_json(data)
    elif form == "csv":
        say(as_csv(data))
        for note in data["notes"]:
            complain(note, "note")
    elif form == "markdown":
        say(as_markdown([*first, *tables_of(data)], data["notes"]))
    else:
        _print([*first, *tables_of(data)], data["notes"])


def _print(tables: Sequence[Table], notes: Sequence[str]) -> None:
    console = Console(highlight=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)
    for table in tables:
        first, *others = map(_text, table.header)
        grid = Grid(
            Column(first, overflow="fold"),
            *(Column(heading, justify="right", overflow="fold") for heading in others),
            box=box.SIMPLE_HEAD,
            show_edge=False,
            pad_edge=False,
            collapse_padding=True,
            header_style="",
        )
        for row in table.rows:
            grid.add_row(*map(_text, row))
        console.print(Text(harmless(table.title), "bold"), grid, "")
    for note in notes:
        console.print(Text.assemble(("Note: ", "yellow"), harmless(note)))


def _text(cell: str) -> Text:
    """A cell that must wrap does so between a number and its interval."""
    return Text(harmless(cell).replace(" to ", "\u00a0to\u00a0"))
