import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.faulty_server import FaultyServer, healthy

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("SUREFOOT_TEST_DATA", ROOT.parent / "shared" / "data"))

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the user's keys, endpoint or caches."""
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SUREFOOT_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def data():
    """The folder of public test sets."""
    if not DATA.is_dir():
        pytest.skip("the public test sets are absent: point SUREFOOT_TEST_DATA at them")
    return DATA


@pytest.fixture(scope="session")
def live_url():
    """The base URL of a real model, served as `smol`."""
    if "SUREFOOT_LIVE_URL" not in os.environ:
        pytest.skip("no real model: run .ci/serve-model and set SUREFOOT_LIVE_URL")
    return os.environ["SUREFOOT_LIVE_URL"]


@pytest.fixture
def cli(tmp_path):
    """Run the command in `tmp_path`. With --json, `rows` holds what it printed."""

    def run(*args, stdin=""):
        done = subprocess.run(
            [sys.executable, "-m", "surefoot", *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            timeout=600,
        )
        assert "Traceback" not in done.stderr
        if "--json" in args:
            done.rows = [json.loads(line) for line in done.stdout.splitlines()]
        return done

    return run


@pytest.fixture
def server():
    """Start stand-in servers with given faults, and stop them afterwards."""
    started = []

    def start(respond=healthy):
        started.append(FaultyServer(respond))
        return started[-1]

    yield start
    for each in started:
        each.stop()
