"""Getting the bytes and the text of a user's file."""

import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from surefoot.checkers.text import plain as keyboard
from surefoot.solver.errors import InputError

MAX_MEGABYTES = 64
MAX_LINES = 2_000_000

_LIKE_A_PATH = re.compile(
    r"(\S*/)?[^\s/]{0,90}[^\s.]\.[a-z][a-z0-9]{1,5}|(\.{0,2}|~)/\w\S*|.*\.(txt|[ct]sv|jsonl?|toml|xlsx?)",
    re.IGNORECASE,
)
_HALF_PAIR = re.compile("[\ud800-\udfff]")  # what a stray byte on a command line becomes
_NOT_TEXT = {
    (b"PK\3\4", b"\xd0\xcf\x11\xe0"): (
        "is a workbook, a document or an archive: save a sheet as CSV, or a document as plain text"
    ),
    (b"{\\rtf", b"%PDF-"): "is a formatted document: save it as plain text",
    (b"\x1f\x8b",): "is compressed: unpack it",
}


@dataclass(frozen=True)
class Source:
    """A file, or standard input, read whole."""

    name: str
    data: bytes

    @cached_property
    def text(self) -> str:
        """The text of a UTF-8, UTF-16 or Windows-1252 file, with `\\n` for every line ending."""
        for starts, fault in _NOT_TEXT.items():
            if self.data.startswith(starts):
                raise InputError(f"{self.name} {fault}")
        # Detectors guess wrong on files as short as puzzles, and take 0.1 s to load.
        try:
            text = self.data.decode(json.detect_encoding(self.data))
        except UnicodeDecodeError:
            text = self.data.decode("cp1252", errors="replace")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if (at := text.find("\0")) >= 0:
            line = text.count("\n", 0, at) + 1
            raise InputError(
                f"{self.name} line {line}: a zero byte is not text: save the file as UTF-8"
            )
        return text

    @cached_property
    def lines(self) -> list[str]:
        if (count := self.text.count("\n")) > MAX_LINES:
            raise InputError(f"{self.name} has {count:,} lines: the limit is {MAX_LINES:,}")
        return self.text.split("\n")


def read_source(name: str | Path, max_megabytes: int = MAX_MEGABYTES) -> Source:
    """Read a file, or standard input for `-`."""
    limit = max_megabytes * 2**20
    try:
        if name == "-":
            name, data = "stdin", sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{name} is larger than the limit of {max_megabytes} MB: split it")
    return Source(str(name), data)


def sources_in(inputs: Sequence[str]) -> Sequence[str]:
    """The inputs if they name files, and nothing if together they are a puzzle as typed."""
    named = all(name == "-" or _exists(name) for name in inputs) or any(
        len(name) < 4096 and _LIKE_A_PATH.fullmatch(name) for name in inputs
    )
    return inputs if named else ()


def plain(text: str) -> str:
    """Full-width characters, curly quotes, dashes and odd spaces as a keyboard has them."""
    return text if text.isascii() else _HALF_PAIR.sub("\ufffd", keyboard(text, keep="…"))


def quoted(value: object) -> str:
    """The start of a user's value, for a message."""
    text = str(value)
    start = _HALF_PAIR.sub("\ufffd", text[:40])
    return json.dumps(start + "..." * (len(text) > 40), ensure_ascii=False)


def within(limit: int, count: int, things: str) -> None:
    """Refuse a count that is past its limit, in the same words for every reader."""
    if count > limit:
        raise InputError(f"found {count:,} {things}: the limit is {limit:,}")


def _exists(name: str) -> bool:
    try:
        return bool(name) and Path(name).exists()
    except (OSError, ValueError):  # a typed puzzle can be too long for a file name
        return False
