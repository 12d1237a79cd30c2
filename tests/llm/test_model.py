"""Faults of a model server, from a stand-in."""

import asyncio
import json
import socket
import threading
import time
from itertools import count

import pytest

from surefoot import EndpointError, Game24, InputError, Model, solve
from surefoot.llm import endpoint
from surefoot.solver.result import stored
from tests.faulty_server import STEPS, completion, healthy, prompt_of, refusal
from tests.stand_ins import events

GAME = Game24(4, 5, 6, 10)
KEY = "sk-test-0123456789abcdef"


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(endpoint, "RETRY_SECONDS", (0.001, 0.001))


def run(served, game=GAME, settings=(), **model):
    return solve(game, Model("m", base_url=served.url, **model), **dict(settings))


def first_then_healthy(*replies):
    replies = list(replies)
    return lambda body: replies.pop(0) if replies else healthy(body)


def test_proposals_are_checked_and_calls_are_costed(server):
    result = run(server(), price=(2, 10))
    stats = result.stats
    assert (result.status, stats.proposed, stats.rejected) == ("solved", 2, 1)
    assert (stats.model_calls, stats.tokens) == (2, 240)
    assert stats.dollars == pytest.approx(2 * (100 * 2 + 20 * 10) / 1e6)
    assert result.journal[0]["guide"]["prompts"]


def test_an_unknown_price_is_unknown_and_cannot_be_capped(server):
    assert run(server()).stats.dollars is None
    with pytest.raises(InputError, match="price"):
        run(server(), settings={"max_dollars": 1})


def test_a_second_run_sends_nothing_and_is_the_same_run(server):
    served = server()
    first, second = run(served), run(served)
    assert (len(served.requests), second.stats.model_calls, second.stats.cache_hits) == (2, 0, 2)
    timeless = [[{**e, "cached": 0, "seconds": 0} for e in r.journal] for r in (first, second)]
    assert timeless[0] == timeless[1]


def test_what_makes_a_request_different_is_part_of_its_key(server):
    served = server()
    for change in [{}, {"temperature": 0}, {"settings": {"seed": 1}}, {"cache": False}]:
        assert run(served, **change).stats.model_calls == 2
    assert run(server()).stats.model_calls == 2


def test_an_identical_request_is_sent_once_even_in_one_batch_without_a_cache(server):
    served = server()
    settings = {"merge": False, "batch": 1, "max_calls": 30}
    result = run(served, Game24(2, 2, 2, 2), settings, cache=False)
    assert result.stats.cache_hits > 0
    assert len({json.dumps(body) for body in served.requests}) == len(served.requests)


def test_a_separate_judge_gets_the_values(server):
    served = server()
    run(served, value_model="judge")
    assert [body["model"] for body in served.requests] == ["m", "judge"]


def test_calls_overlap_up_to_the_limit_and_apply_in_request_order(server):
    pair, lock, busy, most = threading.Barrier(2, timeout=30), threading.Lock(), set(), []

    def respond(body):
        with lock:
            busy.add(body["seed"])
            most.append(len(busy))
        pair.wait()
        time.sleep(0.05 * (body["seed"] % 2 == 0))  # the earlier of each pair ends later
        with lock:
            busy.remove(body["seed"])
        return completion(json.dumps({"answer": str(body["seed"])}))

    result = run(server(respond), settings={"method": "best-of-n", "proposals": 4}, concurrency=2)
    assert max(most) == 2
    assert [event["answer"] for event in events(result, "check")] == ["0", "1", "2", "3"]


@pytest.mark.parametrize(
    ("budget", "name"),
    [
        ({"max_calls": 2}, "calls"),
        ({"max_tokens": 2500}, "tokens"),
        ({"max_dollars": 0.0025}, "dollars"),
    ],
)
def test_budget_is_reserved_before_a_request_and_ends_a_cached_run_alike(server, budget, name):
    served = server()
    settings = {"lookahead": 0, "batch": 2, **budget}
    first, again = (
        run(served, Game24(1, 2, 3, 97), settings, price=(1, 1), reply_tokens=50) for _ in range(2)
    )
    assert (first.status, first.stopped, again.stopped) == ("unknown", name, name)
    assert 0 < len(served.requests) == first.stats.model_calls == again.stats.cache_hits
    assert first.stats.tokens <= 2500


@pytest.mark.parametrize(
    "reply",
    [
        completion(f'<think>Try {{"steps": [1]}}.</think>{STEPS}'),
        completion(f"Thinking, with no opening tag.</think>\n{STEPS}"),
        completion(f"Here you are:\n```json\n{STEPS}\n```\nGood luck {{friend}}!"),
        completion(STEPS[:-14], finish="length"),
        completion(STEPS, finish="length"),
        completion(STEPS, usage=None),
        completion(STEPS, usage={"prompt_tokens": -5, "completion_tokens": "many"}),
        completion('[{"a": 5, "op": "×", "b": 4.0}, null, 7]'),
        completion('{"a": "4", "op": "*", "b": "5"}'),
        completion('{"moves": [{"a": 4, "op": "*", "b": 5}]}'),
        completion([{"type": "text", "text": STEPS}]),
        completion(None, tool_calls=[{"function": {"name": "Steps", "arguments": STEPS}}]),
    ],
)
def test_a_good_step_is_found_in_an_untidy_reply(server, reply):
    result = run(server(first_then_healthy(reply)))
    assert events(result, "step")[0] == {
        "event": "step", "node": 0, "to": 1, "action": "4 * 5", "origin": "model",
    }  # fmt: skip
    assert events(result, "call")[0]["prompt_tokens"] > 0


@pytest.mark.parametrize(
    ("reply", "note"),
    [
        (completion(""), "it is empty"),
        (completion(None, finish="length"), "--reply-tokens"),
        (completion(f"<think>{STEPS}"), "no JSON"),
        (completion("\ud800 no"), "no JSON"),
        (completion("[" * 100_000), "no JSON"),
        ((200, {"Content-Type": "text/html"}, "<html>Sign in</html>"), "not a chat completion"),
        ((200, {}, '{"choices": []}'), "not a chat completion"),
        ((200, {"Content-Length": "999"}, "{"), "The guide failed"),
        ((200, {}, " " * 5_000_000), "far too long"),
        (refusal(503, "overloaded"), "HTTP 503: overloaded"),
        (refusal(400, "the request exceeds the context size"), "the server refused it"),
        (refusal(429, "slow down", Retry_After="3600"), "HTTP 429"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_server_that_always_misbehaves_costs_only_its_advice(server, reply, note):
    served = server(lambda body: reply)
    result = run(served)
    assert result.status == "solved"
    assert note in result.notes[0]
    assert len(served.requests) <= 6


@pytest.mark.parametrize("fault", ["hang", "drip"])
def test_a_reply_that_never_ends_meets_a_deadline(server, fault):
    def drip():
        while not served.closing.wait(0.02):
            yield " "

    def respond(body):
        if fault == "hang":
            served.closing.wait()
        return 200, {}, drip()

    served = server(respond)
    result = run(served, call_timeout=0.5, price=(1, 1))
    assert (result.status, result.stats.dollars) == ("solved", None)
    assert "no whole reply within 0.5 s" in result.notes[0]


def test_a_passing_fault_is_retried_and_retry_after_is_honoured(server):
    times = []
    respond = first_then_healthy(
        refusal(429, "You exceeded your current quota", Retry_After="0.3"), refusal(502, "oops")
    )
    result = run(server(lambda body: times.append(time.monotonic()) or respond(body)))
    assert (result.notes, result.stats.model_calls, len(times)) == ([], 2, 4)
    assert times[1] - times[0] >= 0.3


@pytest.mark.parametrize(
    ("refuses", "left"),
    [
        (lambda body: "temperature" in body and "Unsupported value: 'temperature'", "seed"),
        (lambda body: "seed" in body and "Unknown name 'seed'", "temperature"),
        (
            lambda body: "max_tokens" in body and "'max_tokens': use 'max_completion_tokens'",
            "max_completion_tokens",
        ),
        (
            lambda body: "json_schema" in body.get("response_format", {}) and "no json_schema",
            "response_format",
        ),
        (lambda body: "response_format" in body and "Bad request", "tools"),
        (lambda body: {"response_format", "tools"} & body.keys() and "Bad request", "messages"),
    ],
)
def test_what_a_server_refuses_is_learnt_once(server, refuses, left):
    served = server(lambda body: refusal(400, why) if (why := refuses(body)) else healthy(body))
    result = run(served)
    assert (result.notes, result.stats.proposed) == ([], 2)
    assert refuses(served.requests[0])
    assert not any(map(refuses, served.requests[-2:]))
    assert left in served.requests[-1]


@pytest.mark.parametrize(
    ("reply", "mend"),
    [
        (refusal(401, f"Incorrect API key provided: {KEY}"), "OPENAI_API_KEY"),
        (refusal(404, "The model `m` does not exist"), "has no model 'm'"),
        (refusal(400, "model 'm' not found"), "has no model 'm'"),
        (refusal(429, "insufficient_quota"), "no quota"),
        (refusal(410, "It is retired"), "has no model 'm'"),
        (refusal(200, "Invalid API key"), "OPENAI_API_KEY"),
    ],
)
def test_an_endpoint_that_cannot_work_says_what_to_fix_after_one_request(server, reply, mend):
    served = server(lambda body: reply)
    with pytest.raises(EndpointError, match=mend) as raised:
        run(served, api_key=KEY)
    assert len(served.requests) == 1
    assert KEY not in str(raised.value)


def test_nothing_listening_and_no_key_are_such_endpoints():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        with pytest.raises(EndpointError, match="cannot connect"):
            solve(GAME, Model("m", base_url=f"http://127.0.0.1:{bound.getsockname()[1]}/v1"))
    with pytest.raises(EndpointError, match="OPENAI_API_KEY"):
        solve(GAME, Model("m"))


@pytest.mark.parametrize("death", ["gone", "quota"])
@pytest.mark.parametrize("moves", ["all", "model"])
def test_if_the_endpoint_dies_mid_run_the_search_finishes_and_says_so(server, death, moves):
    calls = count()

    def respond(body):
        if next(calls):
            return refusal(429, "insufficient_quota")
        if death == "gone":
            served.stop()
        return healthy(body)

    served = server(respond)
    model = Model("m", base_url=served.url)
    result = solve(GAME, model, moves=moves)
    assert (result.status, result.stats.model_calls) == ("solved", 1)
    assert "went on without it" in result.notes[0]


def test_a_server_gets_a_second_chance_and_is_then_left_alone(server):
    served = server(lambda body: refusal(503, "down"))
    model, sent = Model("m", base_url=served.url), []
    for _ in range(3):
        assert "went on without it" in solve(GAME, model).notes[0]
        sent.append(len(served.requests))
    assert sent == [3, 6, 6]


def test_the_key_reaches_the_server_and_nothing_else(server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", "org-private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Private: yes")
    served = server(lambda body: completion(f"Your key is {KEY}"))
    result = run(served)
    assert served.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert "private" not in str(served.headers[0]).lower()
    assert KEY not in json.dumps(stored(result))
    assert KEY.encode() not in (tmp_path / "cache/replies.sqlite").read_bytes()


def test_text_in_a_puzzle_is_never_read_as_a_template(server):
    class Odd(Game24):
        rules = "{{ 7*7 }} $position ${count} {0}"

    served = server()
    run(served, Odd(4, 5, 6, 10), prompts={"propose": "Mine, for $5. $rules | $position"})
    assert prompt_of(served.requests[0]).startswith(f"Mine, for $5. {Odd.rules} | 4 5 6 10")


def test_votes_are_shuffled_against_position_bias(server):
    result = run(server(), Game24(3, 3, 8, 8), {"evaluate": "vote", "samples": 8})
    assert sum(map(bool, events(result, "vote")[0]["votes"])) > 2


def test_a_model_works_inside_a_running_loop(server):
    async def notebook():
        return run(server())

    assert asyncio.run(notebook()).stats.model_calls == 2


@pytest.mark.parametrize(
    "complaint", ["max_tokens is too large", "'max_tokens' exceeds the context length"]
)
def test_a_reply_limit_that_is_too_high_is_lowered_and_never_dropped(server, complaint):
    served = server(lambda b: refusal(400, complaint) if b["max_tokens"] > 1500 else healthy(b))
    assert run(served).notes == []
    assert served.requests[-1]["max_tokens"] == 1024


def test_a_server_that_refuses_every_form_of_request_cannot_work(server):
    with pytest.raises(EndpointError, match="decommissioned"):
        run(server(lambda body: refusal(400, "It has been decommissioned")))


def test_a_404_about_the_format_is_not_a_missing_model(server):
    assert (
        run(server(first_then_healthy(refusal(404, "none supports response_format")))).notes == []
    )


def test_a_placeholder_key_is_left_in_the_models_text(server):
    result = run(server(lambda body: completion("anything")), api_key="anything")
    assert events(result, "call")[0]["text"] == "anything"
