import json
import signal
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.faulty_server import refusal


def test_a_typed_puzzle_is_solved_and_shown(cli):
    done = cli("solve", "24", 3, 3, 8, 8)
    assert done.returncode == 0
    assert "8 / (3 - 8 / 3) = 24\n  8 / 3 = 8/3\n" in done.stdout


def test_each_puzzle_gets_its_line_in_order_and_the_highest_code_wins(cli):
    rows = '{"id": 7, "numbers": [3, 8]}\n{"numbers": ["x"]}\n{"numbers": [1, 1]}\n'
    done = cli("solve", "24", "-", "--json", stdin=rows)
    assert [row["status"] for row in done.rows] == ["solved", "error", "unsolvable"]
    assert {"id": 7, "answer": "3 * 8", "certified": True}.items() <= done.rows[0].items()
    assert {"expanded", "merged", "pruned", "model_calls"} <= done.rows[0]["stats"].keys()
    assert "stdin line 2" in done.rows[1]["reason"]
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ("24 -3 -8", 0, "(-8) * (-3) = 24"),
        ("24 1 1 4 6 --all", 0, "3 solutions"),
        ("countdown 2 3 --target=9", 1, "The closest is 6 = 2 * 3"),
        ("24 3 3 8 8 --lookahead 0 --max-nodes 20", 3, "not an answer"),
        ("24 3 3 8 8 --guide simulated:0.8 --no-merge", 0, "guide: simulated"),
        ("countdown 2 3", 2, "give --target"),
        ("24 3 8 --target x", 2, "--target"),
        ("24 3 8 --tagret 3", 2, "no option --tagret"),
        ("24 3 8 --strategy sideways", 2, "one of best-first"),
        ("24 3 8 --model m --max-dollars 1", 2, "--price"),
        ("24 3 8 --save nowhere/result.json", 2, "cannot write"),
        ("24 3 \x1bc", 2, r"\u001bc"),
        ("countdwon 3 8", 2, "did you mean countdown"),
        ("24 4 5 6 10 --model m", 4, "OPENAI_API_KEY"),
    ],
)
def test_each_outcome_has_its_code_and_its_words(cli, words, code, said):
    done = cli("solve", *words.split(" "))
    assert said in done.stdout + done.stderr
    assert done.returncode == code


def test_a_wrong_key_stops_a_whole_file_at_once(cli, server):
    served = server(lambda body: refusal(401, "no"))
    flags = ["--model", "m", "--base-url", served.url, "--json"]
    done = cli("solve", "24", "-", *flags, stdin="4 5 6 10\n3 3 8 8")
    assert (done.returncode, done.rows, len(served.requests)) == (4, [], 1)


def test_saved_results_verify_until_they_are_tampered_with(cli, tmp_path):
    cli("solve", "24", "-", "--save", "saved.json", stdin="3 3 8 8\n1 1 1 1")
    assert cli("verify", "saved.json").returncode == 0
    saved = tmp_path / "saved.json"
    saved.write_text(saved.read_text().replace('"8 / (3 - 8 / 3)"', '"3 * 8"'))
    done = cli("verify", "saved.json", "--json")
    assert (done.returncode, [row["accepted"] for row in done.rows]) == (1, [False, True])


def test_saving_never_costs_an_input_or_an_earlier_result(cli, tmp_path):
    (tmp_path / "hands.txt").write_text("3 8")
    assert cli("solve", "24", "hands.txt", "--save", "hands.txt").returncode == 2
    assert cli("solve", "24", "x", "--save", "hands.txt").returncode == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["3 8"]


def test_check_takes_an_answer_from_a_flag_a_file_or_a_row(cli, tmp_path):
    (tmp_path / "answer.txt").write_text("8 × 3", encoding="cp1252")
    assert cli("check", "24", 3, 8, "--answer-file", "answer.txt").returncode == 0
    assert cli("check", "24", 3, 8, "--answer", "3 + 8").returncode == 1
    assert cli("check", "24", 3, 8).returncode == 2
    done = cli("check", "24", "-", "--json", stdin="id,numbers,answer\na,3 8,3*8\nb,3 8,4*6")
    assert [(row["id"], row["accepted"]) for row in done.rows] == [("a", True), ("b", False)]


def test_a_broken_plugin_is_reported_and_takes_nothing_else_down(cli, tmp_path):
    info = tmp_path / "broken-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[surefoot.domains]\nbroken = no_such_module:Domain\n")
    listed = {row["name"]: row for row in cli("domains", "--json").rows}
    assert "no_such_module" in listed["broken"]["reason"]
    assert "--target" in listed["24"]["options"]
    assert cli("solve", "broken", "x").returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGINT for a child there")
def test_ctrl_c_reports_the_best_so_far_and_saves_it(tmp_path, pytestconfig, server):
    def interrupt(body):
        child.send_signal(signal.SIGINT)
        served.closing.wait()
        return refusal(500, "too late")

    served = server(interrupt)
    (tmp_path / "hands.txt").write_text("3 8\n4 5 6 10\n3 8")
    command = [sys.executable, "-m", "surefoot", "solve", "24", tmp_path / "hands.txt", "--json"]
    child = subprocess.Popen(
        [*command, "--model", "m", "--base-url", served.url, "--save", tmp_path / "saved.json"],
        stdout=subprocess.PIPE,
        cwd=pytestconfig.rootpath,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    rows = [json.loads(line) for line in child.communicate()[0].splitlines()]
    assert ([row["stopped"] for row in rows], child.returncode) == (["goal", "interrupted"], 3)
    assert len((tmp_path / "saved.json").read_text().splitlines()) == 2


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        ("--help", {"pydantic", "networkx", "sympy", "numpy"}),
        ("solve 24 3 3 8 8", {"openai", "instructor", "asyncio", "numpy"}),
    ],
)
def test_a_command_imports_only_what_it_needs(cli, monkeypatch, words, unwanted):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {line.rpartition("|")[2].strip() for line in cli(*words.split()).stderr.splitlines()}
    assert "typer" in imported
    assert not imported & unwanted


@pytest.mark.parametrize("rules", ["--ban snow --ban dog", "--require zebra --require snow"])
def test_a_repeated_flag_of_words_loses_none(cli, rules):
    assert cli("check", "writing", *rules.split(), "--answer", "Snow fell.").returncode == 1


def test_a_repeated_flag_of_one_value_is_refused(cli):
    done = cli("solve", "24", 3, 8, "--target", 24, "--target", 11)
    assert (done.returncode, done.stdout) == (2, "")


def test_check_and_verify_say_in_json_what_went_unchecked(cli):
    grid = "..\n\nAcross\n1. Therefore\n"
    (row,) = cli("check", "crossword", "-", "--answer", "ZZ", "--json", stdin=grid).rows
    assert row["accepted"] and "clue" in row["unchecked"][0]
    saved = [
        ROOT / "tests/stored/1/results" / f"{name}.json" for name in ("writing-consistent", "24")
    ]
    rows = cli("verify", *saved, "--json").rows
    assert (bool(rows[0].get("unchecked")), "unchecked" in rows[-1]) == (True, False)


def test_write_says_when_it_leaves_an_old_file_alone(cli):
    assert "a.txt is not written" in cli("solve", "24", 1, 1, "--write", "a.txt").stderr


@pytest.mark.parametrize("more", ["-method exact", "--write a.csv"])
def test_a_slip_on_the_command_line_is_never_a_success(cli, more):
    done = cli("solve", "24", 3, 8, *more.split())
    assert (done.returncode, done.stdout) == (2, "")


def test_verify_goes_on_past_a_missing_file(cli):
    rows = cli("verify", "nope.json", ROOT / "tests/stored/1/results/24.json", "--json").rows
    assert [row["accepted"] for row in rows] == [False, True]
