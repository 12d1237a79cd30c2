"""What the machine can do to a command: a closed pipe, a full disk, nowhere to write."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from surefoot import InputError, verify
from tests.conftest import ROOT
from tests.lab.runs import run_here

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs Linux's devices")

SOLVE = ("solve", "24", "3 3 8 8")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*args, **more):
    command, env = [sys.executable, "-m", "surefoot", *args], {**os.environ, "PYTHONPATH": ROOT}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run(command, env=env, text=True, **streams | more)


@pytest.mark.parametrize("args", [["--help"], ["compare", "run"]], ids=str)
def test_a_closed_pipe_is_not_taken_for_unsolvable(args):
    run_here("bench", "24", "3 3 8 8", "--out=run")
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*args, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_output_that_cannot_be_written_does_not_lose_the_saved_result():
    with Path("/dev/full").open("w") as full:
        done = run(*SOLVE, "--save=r.json", stdout=full)
    assert done.stderr == "error: cannot write the output: No space left on device\n"
    assert done.returncode == 2 and verify("r.json")


def test_an_error_that_cannot_be_shown_keeps_its_exit_code():
    with Path("/dev/full").open("w") as full:
        assert run("compare", "nowhere", stderr=full).returncode == 2


def test_a_full_disk_keeps_the_earlier_file_and_still_gives_the_answer(tmp_path):
    import resource

    (tmp_path / "r.json").write_text("earlier")
    done = run(
        *(*SOLVE, "--lookahead=0", "--save=r.json", "--json"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    assert done.returncode == 2 and done.stderr.startswith("error: cannot write r.json")
    assert json.loads(done.stdout)["status"] == "solved"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_an_answer_that_cannot_be_written_does_not_lose_the_saved_result():
    done = run_here(*SOLVE, "--save=r.json", "--write=/dev/full")
    assert done.returncode == 2 and "cannot write /dev/full" in done.stderr
    assert verify("r.json")


@pytest.mark.parametrize(
    "args",
    [
        [*SOLVE, "--save=r.json/r.json"],
        ["bench", "24", "3 3 8 8", "--out=r.json/run"],
        ["view", "r.json", "--out=r.json/r.html"],
    ],
    ids=lambda args: args[0],
)
def test_a_place_that_cannot_be_written_is_named(args):
    run_here(*SOLVE, "--save=r.json")
    with pytest.raises(InputError, match=r"cannot write (to )?r\.json/"):
        run_here(*args)
