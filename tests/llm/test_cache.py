import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from surefoot.llm import cache
from surefoot.llm.cache import Completion, ReplyCache

REPLY = Completion("text", False, 1, 2, False)
WRITER = """
import sys, pathlib
from surefoot.llm.cache import Completion, ReplyCache
cache = ReplyCache(pathlib.Path(sys.argv[1]))
for n in range(30):
    cache.put(f"{sys.argv[2]} {n}", Completion("text", False, 1, 2, False))
"""


def test_processes_share_one_new_file_and_lose_nothing(tmp_path, pytestconfig):
    file = tmp_path / "replies.sqlite"
    commands = [[sys.executable, "-c", WRITER, file, name] for name in "abc"]
    writers = [subprocess.Popen(command, cwd=pytestconfig.rootpath) for command in commands]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    with closing(ReplyCache(file)) as shared:
        assert all(shared.get(f"{name} {n}") == REPLY for name in "abc" for n in range(30))


@pytest.mark.parametrize("fault", ["corrupt", "newer", "locked"])
def test_an_unusable_file_is_left_alone_with_one_warning(tmp_path, caplog, monkeypatch, fault):
    monkeypatch.setattr(cache, "BUSY_SECONDS", 0.01)
    file = tmp_path / "replies.sqlite"
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute(f"PRAGMA user_version = {99 if fault == 'newer' else 0}")
        if fault == "corrupt":
            file.write_bytes(b"not a database" * 99)
        before = file.read_bytes()
        if fault == "locked":
            other.execute("BEGIN EXCLUSIVE")
        with closing(ReplyCache(file)) as replies:
            replies.put("key", REPLY)
            assert replies.get("key") == REPLY
    assert file.read_bytes() == before
    assert len(caplog.records) == 1
