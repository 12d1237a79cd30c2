"""Standard output and error that end a command well when they cannot be written.

It is done beneath the text layer, since typer and rich each answer a closed pipe with exit 1,
which here means unsolvable.
"""

import io
import os
import sys
from typing import TYPE_CHECKING

from surefoot.cli.terminal import Exit, complain

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

STDOUT, STDERR = 1, 2


class _Guarded(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if self.fileno() == STDERR:  # a lost warning is no reason to stop a run
                return super().write(data)
            if isinstance(error, BrokenPipeError):
                sys.exit(Exit.PIPE_CLOSED)
            complain(f"cannot write the output: {error.strerror}")
            sys.exit(Exit.BAD_INPUT)


def guard_streams() -> None:
    for name, number in (("stdout", STDOUT), ("stderr", STDERR)):
        stream = getattr(sys, name)
        if stream is None:  # it was closed before we began
            stream = io.StringIO()
        elif stream.isatty():
            stream.reconfigure(errors="backslashreplace")
        else:
            raw = io.BufferedWriter(_Guarded(number, "w", closefd=False))
            stream = io.TextIOWrapper(raw, stream.encoding, "backslashreplace", line_buffering=True)
        setattr(sys, name, stream)
