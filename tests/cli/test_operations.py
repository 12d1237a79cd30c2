"""`refine`, `lats` and `got` go through `bench` on each kind of domain."""

from pathlib import Path

import pytest

from tests.faulty_server import completion, healthy, prompt_of

EXAMPLES = Path(__file__).parents[2] / "examples"
COURIER = [EXAMPLES / "courier/domain.pddl", EXAMPLES / "courier/rounds.pddl"]


def wrong_until_told_why(right):
    def respond(body):
        if '"answer"' not in prompt_of(body):
            return healthy(body)
        return completion(right if "Checker:" in prompt_of(body) else "no idea")

    return respond


@pytest.mark.parametrize(
    ("domain", "inputs", "methods"),
    [
        ("24", [4, 5, 6, 10], "refine,lats"),
        ("pddl", COURIER, "refine,lats"),
        ("writing", [EXAMPLES / "harbour.toml"], "refine,got"),
        ("crossword", ["square.txt", "--words", "words.txt"], "got"),
    ],
)
def test_an_operation_recovers_from_wrong_replies(cli, server, tmp_path, domain, inputs, methods):
    (tmp_path / "square.txt").write_text("..\n..\n")
    (tmp_path / "words.txt").write_text("at\nno\nan\nto\n")
    if domain == "writing":
        right = (EXAMPLES / "harbour.txt").read_text()
    else:
        answer = cli("solve", domain, *inputs, "--json").rows[0]["answer"]
        right = answer if isinstance(answer, str) else "\n".join(answer)
    model = ["--model", "m", "--base-url", server(wrong_until_told_why(right)).url]
    cli("bench", domain, *inputs, "--method", methods, *model, "--out", "run")
    (comparison,) = cli("compare", "run", "--json").rows
    solved = [method["name"] for method in comparison["methods"] if method["successes"] == 1]
    assert solved == methods.split(",")
