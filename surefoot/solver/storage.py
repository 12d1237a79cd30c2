"""What stored things share: their folder, their version, and being written without loss."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from surefoot.solver.errors import InputError


def cache_dir() -> Path:
    """The folder for all that can be fetched or built again. It may not exist yet."""
    if chosen := os.environ.get("SUREFOOT_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("surefoot", appauthor=False)


def require_version(name: str | Path, found: object, known: int) -> None:
    if isinstance(found, bool) or not (isinstance(found, int | float) and found >= 1):
        raise InputError(f"{name} is damaged: its format version is missing, or is no version")
    if found > known:
        raise InputError(
            f"{name} has format version {found}, and this Surefoot reads up to version {known}: "
            "upgrade Surefoot"
        )


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write beside `path`, and take its place only when something was written and all went well."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open("w", encoding="utf-8", newline="") as file:
                yield file
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            with draft.open("w", encoding="utf-8", newline="") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            if draft.stat().st_size:
                draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
