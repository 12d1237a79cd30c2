"""The search as a tree in the terminal, for `--trace`."""

import shutil
from typing import TextIO

from surefoot.cli.terminal import say
from surefoot.solver.result import Result, outline_of

ROOM = 60

COLOURS = {
    **dict.fromkeys(["answer", "path", "goal"], "green"),
    **dict.fromkeys(["waited", "cut"], "yellow"),
    "lost": "red",
    "rejected": "magenta",
}


def print_trace(result: Result, file: TextIO) -> None:
    """A line is cut at the terminal's edge, since a wrapped one would break the tree."""
    if result.stats.cut:
        from surefoot.lab.truth import mark_truth

        mark_truth(result)
    width = shutil.get_terminal_size().columns if file.isatty() else None
    *lines, key = outline_of(result, ROOM)
    for line in lines:
        whole = f"{line.stem}{line.text}  {line.remark}".rstrip()
        if width and len(whole) > width:
            whole = f"{whole[: width - 1]}…"
        start, end = len(line.stem), len(line.stem) + len(line.text)
        say(whole[:start], "dim", end="", file=file)
        say(whole[start:end], COLOURS.get(line.kind) if line.kind else "dim", end="", file=file)
        say(whole[end:], "dim", file=file)
    say(key.text, "dim", end="\n\n", file=file)
