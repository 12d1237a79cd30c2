"""Reading and writing a run folder, which a kill or a full disk may have cut short anywhere."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from pydantic import ValidationError

from surefoot.domains.files import read_source
from surefoot.domains.rows import parse_json
from surefoot.lab.records import FORMAT, VERSION, Manifest, Overhead, Row
from surefoot.solver.errors import InputError, first_fault
from surefoot.solver.problem import Json
from surefoot.solver.storage import replacing, require_version

MANIFEST = "run.json"
ROWS = "rows.jsonl"
OVERHEAD = "overhead.json"
SEARCHES = "searches"
LOCK = ".lock"


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder} is not a run folder: make one with bench --out or audit --out")
    try:
        data = parse_json(read_source(path).text)
    except InputError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f"{path} was not written by Surefoot")
    require_version(folder, data.get("version"), VERSION)
    try:
        return Manifest.model_validate(data)
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {first_fault(error)}") from None


def read_rows(folder: Path) -> Iterator[Row]:
    """The row that stands for each trial, one at a time. A line cut short at the end is no row."""
    path = folder / ROWS
    if not path.exists():
        return
    to_retry: dict[tuple[str, int, int], Row] = {}
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                row = Row.model_validate(json.loads(line)) if line.strip() else None
            except (ValueError, RecursionError) as error:
                if not line.endswith(b"\n"):
                    break
                fault = first_fault(error) if isinstance(error, ValidationError) else "not JSON"
                raise InputError(
                    f"{path} line {number} is damaged ({fault}): delete it, and bench will redo it"
                ) from None
            if row:
                trial = row.method, row.position, row.seed
                to_retry.pop(trial, None)
                if row.retry:
                    to_retry[trial] = row
                else:
                    yield row
    yield from to_retry.values()


def read_overhead(folder: Path) -> Overhead:
    path = folder / OVERHEAD
    try:
        return Overhead.model_validate_json(read_source(path).text) if path.exists() else Overhead()
    except ValidationError as error:
        raise InputError(
            f"{path} is damaged ({first_fault(error)}): delete it, and the cap will forget it"
        ) from None


@dataclass(frozen=True)
class Writer:
    folder: Path
    _rows: BinaryIO

    def add(self, row: Row, search: Mapping[str, Json] | None) -> None:
        """Store a trial. The row goes last, so that it never names a file that is not there."""
        if search is not None:
            method = re.sub(r"[^a-z0-9.=-]+", "_", row.method.lower())
            row.search = f"{SEARCHES}/{method}/{row.position}-{row.seed}.json"
            path = self.folder / row.search
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(json.dumps({"id": row.id, **search}) + "\n")
        line = (json.dumps(row.model_dump()) + "\n").encode()
        while line:
            line = line[self._rows.write(line) :]
        if row.stats.get("model_calls"):  # worth keeping through a power cut
            os.fsync(self._rows.fileno())

    def keep(self, overhead: Overhead) -> None:
        with replacing(self.folder / OVERHEAD) as file:
            file.write(overhead.model_dump_json() + "\n")


@contextmanager
def writing(folder: Path, manifest: Manifest) -> Iterator[Writer]:
    """Start a run, or go on with the same one. No two processes hold a folder at once."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / MANIFEST).exists() and any(p.name[0] != "." for p in folder.iterdir()):
            raise InputError(f"{folder} holds other files: name a new or an empty folder")
        with FileLock(folder / LOCK, timeout=0):
            _agree(folder, manifest)
            _mend_last_line(folder / ROWS)
            with (folder / ROWS).open("ab", buffering=0) as rows:
                yield Writer(folder, rows)
    except Timeout:
        raise InputError(f"another run is writing to {folder}: wait for it to end") from None
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror or error}") from None


def _agree(folder: Path, manifest: Manifest) -> None:
    """A run that finished nothing, say for a mistyped model, gives way to any other."""
    text = manifest.model_dump_json(indent=2)
    if (folder / MANIFEST).exists():
        change = _first_change(read_manifest(folder).model_dump(), json.loads(text), "")
        if change is None:
            return
        if not all(row.retry for row in read_rows(folder)):
            raise InputError(
                f"{folder} holds a run with other settings ({change}): repeat the command that "
                "began it, or name another folder"
            )
        for row in read_rows(folder):
            if row.search:
                (folder / row.search).unlink(missing_ok=True)
        for name in (ROWS, OVERHEAD):
            (folder / name).unlink(missing_ok=True)
    with replacing(folder / MANIFEST) as file:
        file.write(text + "\n")


def _first_change(old: Json, new: Json, name: str) -> str | None:
    if old == new:
        return None
    if name in ("digest", "code", "recording"):
        return f"the {'puzzle set' if name == 'digest' else name} has changed"
    if name == "methods":
        old, new = ({method["name"]: method for method in side} for side in (old, new))
        if list(old) != list(new):
            old, new = list(old), list(new)
    if isinstance(old, dict) and isinstance(new, dict):
        key = next(key for key in chain(old, new) if old.get(key, ...) != new.get(key, ...))
        if name == "files":
            return f"the file {key} has changed"
        return _first_change(old.get(key, "not set"), new.get(key, "not set"), key)
    return f"{name}: {old} then, and {new} now"


def _mend_last_line(path: Path) -> None:
    """End a last row that lacks only its newline, and drop one that is torn."""
    with path.open("a+b") as file:
        file.seek(0)
        for line in file:
            if not line.endswith(b"\n"):
                try:
                    json.loads(line)
                except (ValueError, RecursionError):
                    file.truncate(file.tell() - len(line))
                else:
                    file.write(b"\n")
                return
