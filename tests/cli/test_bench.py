import json
import os
import signal
import threading

import psutil
import pytest

from surefoot import InputError, verify
from surefoot.lab.folder import read_rows
from tests.conftest import ROOT
from tests.faulty_server import healthy, prompt_of, refusal
from tests.lab.runs import (
    STAIRS,
    by_name,
    contents,
    launch,
    run_here,
    set_up_stairs,
    stalled_process,
    wait_for,
)

TOPS = range(4, 16)
RUN = ("bench", STAIRS, "tops.txt", "--guide=simulated:0.8", "--method=tot,exact", "--seeds=2")
TRIALS = len(TOPS) * 2 * 2
HANDS = ["4 5 6 10", "4 5 6 9", "4 5 6 8", "4 5 6 7", "4 5 6 6"]

posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals and sets limits")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return run_here


@pytest.fixture
def orders(tmp_path, monkeypatch):
    return set_up_stairs(tmp_path, monkeypatch, TOPS)


@pytest.fixture(scope="module")
def uninterrupted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("uninterrupted")
    with pytest.MonkeyPatch.context() as monkeypatch:
        set_up_stairs(folder, monkeypatch, TOPS)
        launch(folder, *RUN, "--out=run").communicate()
    trials = contents(folder / "run")
    assert len(trials) == TRIALS
    assert {row.status for _, row, _ in trials} == {"solved", "unsolvable", "unknown"}
    return trials


@pytest.fixture
def paying(tmp_path, server):
    """A run in which each call costs $0.02, and reserves $0.02."""
    (tmp_path / "hands.txt").write_text("\n".join(HANDS))
    stand_in = server()
    model = ("--model=m", f"--base-url={stand_in.url}", "--price=0,1000", "--reply-tokens=20")
    return stand_in, ("bench", "24", "hands.txt", *model, "--concurrency=1", "--out=run")


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_slice_is_run_stored_and_compared_and_a_bad_line_costs_only_itself(cli, tmp_path):
    (tmp_path / "hands.csv").write_text("Rank,Puzzles\n7,1 2 3 4\n8,3 3 8 8\n9,1 1 1 1\n10,1 O\n")
    run = ("bench", "24", "hands.csv", "--slice=2-4", "--method=exact,random", "--out=r", "--json")
    done = cli(*run)
    assert done.returncode == 2 and "hands.csv line 5" in done.stderr
    rows = list(read_rows(tmp_path / "r"))
    assert [(row.id, row.method, row.status) for row in rows] == [
        *[("8", "exact", "solved"), ("8", "random", "solved")],
        *[("9", "exact", "unsolvable"), ("9", "random", "unsolvable")],
    ]
    assert all(verify(tmp_path / "r" / row.search) for row in rows)
    assert by_name(done.rows[0])["random"]["measures"]["requests"]["value"] == 0
    assert cli(*run).rows == done.rows
    assert list(read_rows(tmp_path / "r")) == rows


@posix
@pytest.mark.parametrize(("jobs", "blow"), [(2, "SIGKILL"), (1, "SIGINT")])
def test_a_killed_run_resumes_to_an_uninterrupted_one(
    cli, tmp_path, orders, uninterrupted, jobs, blow
):
    (orders / "stall-10").touch()
    process = launch(tmp_path, *RUN, "--out=run", f"--jobs={jobs}")
    worker = stalled_process(orders)
    process.send_signal(getattr(signal, blow))
    process.communicate()
    assert process.returncode == (3 if blow == "SIGINT" else -9)
    wait_for(lambda: has_ended(worker))
    before = (tmp_path / "run/rows.jsonl").read_text()
    assert 23 <= before.count("\n") < TRIALS

    assert cli(*RUN, "--out=run").returncode == 0
    after = (tmp_path / "run/rows.jsonl").read_text()
    assert after.startswith(before) and after.count("\n") == TRIALS
    assert contents(tmp_path / "run") == uninterrupted


@posix
def test_a_run_that_fills_the_disk_resumes_to_an_uninterrupted_one(
    cli, tmp_path, orders, uninterrupted
):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    process = launch(tmp_path, *RUN, "--out=run", preexec_fn=small_disk)
    assert "error: cannot write" in process.communicate()[1] and process.returncode == 2
    assert not (tmp_path / "run/rows.jsonl").read_text().endswith("\n")
    assert cli(*RUN, "--out=run").returncode == 0
    assert contents(tmp_path / "run") == uninterrupted


@posix
def test_a_killed_worker_process_costs_nothing(tmp_path, orders, uninterrupted):
    (orders / "stall-10").touch()
    process = launch(tmp_path, *RUN, "--out=run", "--jobs=2")
    os.kill(stalled_process(orders), signal.SIGKILL)
    assert (process.communicate()[1], process.returncode) == ("", 0)
    assert contents(tmp_path / "run") == uninterrupted


@posix
def test_a_dask_worker_killed_part_way_costs_nothing(tmp_path, orders, uninterrupted, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")  # where the client's file names lead nowhere
    (orders / "stall-10").touch()
    shape = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", silence_logs=50, **shape) as cluster:
        process = launch(tmp_path, *RUN, "--out=run", "--scheduler", cluster.scheduler_address)
        worker = stalled_process(orders)
        assert worker != process.pid
        os.kill(worker, signal.SIGKILL)
        assert (process.communicate()[1], process.returncode) == ("", 0)
    assert contents(tmp_path / "run") == uninterrupted
    assert not any((tmp_path / "elsewhere").iterdir())


def test_a_puzzle_that_breaks_its_domain_or_its_worker_is_an_error_and_is_retried(
    cli, tmp_path, orders
):
    (orders / "fail-5").touch()
    (orders / "die-6").touch()
    run = ("bench", STAIRS, "tops.txt", "--slice=1-5", "--out=run", "--json")
    done = cli(*run, "--jobs=2")
    assert (done.returncode, done.rows[0]["methods"][0]["failures"]) == (2, {"error": 2})
    assert "a bug in the domain" in done.stderr and "3 workers died" in done.stderr
    for order in orders.iterdir():
        order.unlink()
    done = cli(*run)
    assert (done.returncode, done.rows[0]["methods"][0]["successes"]) == (0, 5)


def test_resuming_with_other_settings_is_refused(cli, tmp_path, orders):
    def refusal_of(*more):
        with pytest.raises(InputError, match="other settings") as refused:
            cli(*RUN, "--slice=1-2", "--out=run", *more)
        return str(refused.value)

    cli(*RUN, "--slice=1-2", "--out=run", "--timeout=inf")
    before = contents(tmp_path / "run")
    assert "beam: not set then, and 2 now" in refusal_of("--timeout=inf", "--beam=2")
    assert "timeout: None then, and 5.0 now" in refusal_of("--timeout=5")
    (tmp_path / "tops.txt").write_text("4\n9\n")
    assert "the puzzle set has changed" in refusal_of("--timeout=inf")
    with (tmp_path / "stairs.py").open("a") as file:
        file.write("# another version\n")
    assert "the code has changed" in refusal_of("--timeout=inf")
    assert contents(tmp_path / "run") == before


@posix
def test_after_a_kill_only_the_reply_in_flight_is_paid_for_again(
    cli, tmp_path, paying, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-hush")
    stand_in, run = paying
    hanging = threading.Event()

    def hang_once(body):
        if len(stand_in.requests) == 6:
            hanging.set()
            stand_in.closing.wait()
        return healthy(body)

    stand_in.respond = hang_once
    process = launch(tmp_path, *run)
    assert hanging.wait(120)
    process.kill()
    process.communicate()
    done = cli(*run, "--json")
    asked = [json.dumps(body) for body in stand_in.requests]
    assert len(asked) == len(set(asked)) + 1 and asked[5] == asked[6]
    (method,) = done.rows[0]["methods"]
    assert method["measures"]["tokens"]["value"] * len(HANDS) >= 120 * len(set(asked))
    assert stand_in.headers[0]["Authorization"] == "Bearer sk-hush"
    files = [path for path in (tmp_path / "run").rglob("*") if path.is_file()]
    assert not any("hush" in path.read_text() for path in files)


@posix
def test_without_a_cache_a_trial_that_was_killed_counts_against_the_cap(cli, tmp_path, paying):
    stand_in, run = paying
    run = (*run, "--no-cache", "--max-dollars=0.05", "--max-spend=0.1")

    def hang_at_the_fourth(body):
        if len(stand_in.requests) == 4:
            stand_in.closing.wait()
        return healthy(body)

    stand_in.respond = hang_at_the_fourth
    process = launch(tmp_path, *run)
    wait_for(lambda: len(stand_in.requests) == 4)
    process.kill()
    process.communicate()
    assert (cli(*run).returncode, len(stand_in.requests)) == (3, 4)


def test_the_cap_on_spending_holds_and_stints_no_trial(cli, tmp_path, paying):
    stand_in, run = paying
    run = (*run, "--max-dollars=0.05")
    done = cli(*run, "--max-spend=0.11", "--jobs=2")
    assert done.returncode == 3 and "raise --max-spend" in done.stderr
    assert len(stand_in.requests) == 5
    assert cli(*run, "--max-spend=0.11").returncode == 3
    assert len(stand_in.requests) == 5
    assert cli(*run, "--max-spend=1").returncode == 0
    assert [row.cost.requests for row in read_rows(tmp_path / "run")] == [2] * len(HANDS)


@pytest.mark.parametrize("calls", [2, 3])
def test_a_trial_that_the_cap_cut_short_is_done_again_even_if_it_found_the_goal(
    cli, tmp_path, paying, calls
):
    stand_in, run = paying
    run = (*run, "--slice=2", "--method=hybrid:batch=1", "--no-cache", "--no-searches")
    assert cli(*run, f"--max-spend={0.02 * calls + 0.01}").returncode == 3
    assert len(stand_in.requests) == calls and not list(read_rows(tmp_path / "run"))
    assert cli(*run, "--max-spend=100").returncode == cli(*run, "--out=whole").returncode == 0
    assert contents(tmp_path / "run") == contents(tmp_path / "whole")


def test_what_a_discarded_trial_paid_stays_in_the_cap_and_the_total(cli, paying):
    stand_in, run = paying
    run = (*run, "--slice=2", "--method=hybrid:batch=1", "--no-cache")
    for cap, calls in [(0.05, 2), (0.05, 2), (0.07, 3)]:
        done = cli(*run, f"--max-spend={cap}")
        assert (done.returncode, len(stand_in.requests)) == (3, calls)
        assert f"{120 * calls} tokens, ${0.02 * calls:.4f}" in done.stderr


@pytest.mark.parametrize("flags", [["--no-cache"], []])
def test_what_a_trial_paid_before_it_lost_its_model_is_counted_once(cli, paying, flags):
    stand_in, run = paying
    run = (*run, "--slice=2", "--method=hybrid:batch=1", "--max-spend=0.11", *flags)
    paid = []

    def twice(body):
        if len(stand_in.requests) > 2:
            return refusal(503, "down", Retry_After="0")
        paid.append(body)
        return healthy(body)

    stand_in.respond = twice
    for calls in (2, 4, 5, 5):
        stand_in.requests.clear()
        assert f"${0.02 * calls:.4f}" in cli(*run).stderr
        assert len(paid) == calls


def test_a_dictionary_cannot_change_within_a_run(cli, tmp_path):
    clues = ["Taxi", "Gone by", "Automaton"] * 2
    (tmp_path / "mini.json").write_text(json.dumps([[clues, list("CABAGOBOT")]]))
    run = ("bench", "crossword", "mini.json", "--dictionary=none", "--dictionary=w.txt", "--out=r")
    for _ in range(2):
        (tmp_path / "w.txt").write_text("cab\nago\nbot\n")
        assert cli(*run).returncode == 0
    with pytest.raises(InputError, match="the puzzle set has changed"):
        cli(*run, "--dictionary=system")
    (tmp_path / "w.txt").write_text("cab\nago\nbog\n")
    with pytest.raises(InputError, match=r"the file w\.txt has changed"):
        cli(*run)


def test_a_cap_without_a_price_is_refused(cli, tmp_path):
    with pytest.raises(InputError, match="give --price"):
        cli("bench", "24", "1 2 3 4", "--model=m", "--max-spend=1", "--out=run")
    assert not (tmp_path / "run").exists()


def test_a_trial_that_lost_its_model_is_not_credited_and_is_done_again(cli, paying):
    stand_in, run = paying
    stand_in.respond = lambda body: (
        refusal(503, "down", Retry_After="0") if "4 5 6 9" in prompt_of(body) else healthy(body)
    )
    done = cli(*run, "--json")
    (method,) = done.rows[0]["methods"]
    assert (done.returncode, method["successes"], method["failures"]) == (4, 4, {"guide lost": 1})
    stand_in.respond = healthy
    done = cli(*run, "--json")
    assert (done.returncode, done.rows[0]["methods"][0]["successes"]) == (0, 5)


def test_a_model_that_keeps_failing_stops_the_run_and_blocks_no_later_puzzle(cli, tmp_path, paying):
    stand_in, run = paying
    stand_in.respond = lambda body: (
        healthy(body) if len(stand_in.requests) == 1 else refusal(503, "down", Retry_After="0")
    )
    done = cli(*run)
    assert done.returncode == 4 and "keeps failing" in done.stderr
    assert [row.position for row in read_rows(tmp_path / "run")] == [1, 2, 3]
    stand_in.respond = healthy
    assert cli(*run).returncode == 0
    assert [row.position for row in read_rows(tmp_path / "run")] == [4, 5, 1, 2, 3]


def test_a_users_prompts_are_used_and_cannot_change_within_a_run(cli, tmp_path, paying):
    stand_in, run = paying
    run = (*run, "--slice=1", "--prompts=mine.toml")
    (tmp_path / "mine.toml").write_text('propose = "Go on from $position"')
    cli(*run)
    assert prompt_of(stand_in.requests[0]).startswith("Go on from 4 5 6 10")
    (tmp_path / "mine.toml").write_text('propose = "Start at $position"')
    with pytest.raises(InputError, match="prompts"):
        cli(*run)


def test_a_wrong_key_stops_the_run_at_once_and_records_nothing(cli, tmp_path, paying):
    stand_in, run = paying
    stand_in.respond = lambda body: refusal(401, "no")
    assert (cli(*run).returncode, len(stand_in.requests)) == (4, 1)
    assert not list(read_rows(tmp_path / "run"))


def test_a_crosswords_key_scores_the_answers_and_judges_the_guide(cli, tmp_path, data):
    logs, puzzles = data / "tot/logs", tmp_path / "puzzles.json"
    clues, key = json.loads((data / "tot/crosswords-paper20.json").read_text())[0]
    puzzles.write_text(json.dumps([[clues, [*key[:-1], "Q"]]]))  # so that no answer is the key
    guide = f"--guide=replay:{logs / 'crossword-proposals.json'}"
    run = ("bench", "crossword", puzzles, "--slice=1", "--dictionary=none", guide)
    hybrid, lossy = cli(*run, "--method=hybrid,tot-dfs", "--out=run", "--json").rows[0]["methods"]
    assert 0.5 < hybrid["scores"]["letters"]["value"] < 1
    assert (hybrid["successes"], hybrid["failures"]) == (0, {"not the key": 1})
    assert 0 < lossy["counts"]["covered"] < lossy["counts"]["offers"]

    graph = json.loads((tmp_path / "run/searches/tot-dfs/1-0.json").read_text())["graph"]
    first = {
        e["key"]: graph["nodes"][e["target"]]["live"] for e in graph["edges"] if not e["source"]
    }
    assert (first["6A MOTOR"], first["9A SCOFF"]) == (True, False)
