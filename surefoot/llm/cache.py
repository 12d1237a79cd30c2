"""The reply cache: one SQLite file that any number of processes may share."""

import logging
import sqlite3
import threading
from dataclasses import astuple, dataclass
from pathlib import Path

VERSION = 1
BUSY_SECONDS = 5.0

_SCHEMA = """CREATE TABLE IF NOT EXISTS replies (
    key TEXT PRIMARY KEY, text TEXT NOT NULL, truncated INTEGER NOT NULL,
    prompt_tokens INTEGER NOT NULL, reply_tokens INTEGER NOT NULL, estimated INTEGER NOT NULL
) WITHOUT ROWID"""


@dataclass(frozen=True)
class Completion:
    """What a model wrote, and what that took."""

    text: str
    truncated: bool
    prompt_tokens: int
    reply_tokens: int
    estimated: bool


class ReplyCache:
    """Maps a request's hash to its completion. Without a path, it lasts as long as the object.

    A file that cannot be used is left as it is, with a warning, and costs only its savings.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def get(self, key: str) -> Completion | None:
        rows = self._execute("SELECT * FROM replies WHERE key = ?", (key,))
        match rows:
            case [(_, str(text), truncated, int(prompt_tokens), int(reply_tokens), estimated)]:
                return Completion(
                    text, bool(truncated), prompt_tokens, reply_tokens, bool(estimated)
                )
        return None

    def put(self, key: str, completion: Completion) -> None:
        self._execute(
            "INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?, ?, ?)", (key, *astuple(completion))
        )

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _execute(self, statement: str, values: tuple[object, ...]) -> list[tuple[object, ...]]:
        with self._lock:
            while True:
                try:
                    self._connection = self._connection or _open(self._path)
                    return self._connection.execute(statement, values).fetchall()
                except (sqlite3.Error, OSError) as error:
                    if self._connection:
                        self._connection.close()
                    path, self._path, self._connection = self._path, None, None
                    if path is None:
                        return []
                    logging.getLogger("surefoot").warning(
                        "The reply cache %s cannot be used (%s); going on without it.", path, error
                    )


def _open(path: Path | None) -> sqlite3.Connection:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    # SQLite takes the empty name for a temporary file of its own.
    connection = sqlite3.connect(
        path or "", timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise sqlite3.DatabaseError(f"a newer Surefoot wrote it, in format version {version}")
        if version == 0:
            connection.executescript(
                f"BEGIN IMMEDIATE; {_SCHEMA}; PRAGMA user_version = {VERSION}; COMMIT"
            )
    except sqlite3.Error:
        connection.close()
        raise
    return connection
