import json


def level(candidates, votes):
    return {"x": "It rained. We left.\n", "new_ys": candidates, "values": votes}


def test_checking_first_rescues_a_vote_for_a_passage_that_breaks_the_rule(cli, tmp_path):
    passages = [f"Plan: none.\nPassage:\nIt rained.\n\nWe {end}." for end in ("stayed", "left")]
    task = {"steps": [level(["Plan: none.\n"], [5]), level(passages, [5, 0])]}
    (tmp_path / "log.json").write_text(json.dumps([task]))
    assert cli("audit", "writing", "log.json", "--json").rows[0]["methods"][0]["findings"] == {
        "candidates": 2,
        "candidates_keeping_the_rule": 1,
        "chosen_keeping_the_rule": 0,
        "keeping_the_rule_if_checked_first": 1,
    }


def test_the_recorded_run(cli, data):
    (audit,) = cli("audit", "writing", data / "tot/logs/writing-tot.json", "--json").rows
    findings = audit["methods"][0]["findings"]
    assert audit["puzzles"] == 95
    assert findings["chosen_keeping_the_rule"] == 51
    assert findings["keeping_the_rule_if_checked_first"] == 87
