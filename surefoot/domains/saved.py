"""Opening a file of saved results: one JSON object for each, on one line or on many."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from surefoot.domains.files import read_source
from surefoot.solver.errors import InputError
from surefoot.solver.problem import Json
from surefoot.solver.result import FORMAT, VERSION
from surefoot.solver.storage import require_version

MAX_MEGABYTES = 2048

_NOT_SPACE = re.compile(r"\S")


def read_saved(path: str | Path) -> Iterator[dict[str, Json]]:
    source = read_source(path, MAX_MEGABYTES)
    decoder, end = json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(source.text, end):
        try:
            saved, end = decoder.raw_decode(source.text, start.start())
        except (ValueError, RecursionError) as error:
            raise InputError(f"{source.name} is not a saved result: {error}") from None
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise InputError(f"{source.name} is not a saved result: make one with solve --save")
        require_version(source.name, saved.get("version"), VERSION)
        yield saved
    if not end:
        raise InputError(f"{source.name} is empty")
