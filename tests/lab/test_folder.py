import json

import pytest

from surefoot import InputError
from surefoot.lab.folder import read_manifest, read_rows, writing
from surefoot.lab.records import Manifest, Method, Row

MANIFEST = Manifest(domain="24", puzzles=3, digest="d", methods=[Method(name="exact")], seeds=[0])


def row(position, **more):
    facts = {"digest": "p", "method": "exact", "seed": 0, "status": "solved", "reason": "é"}
    return Row(id=position, position=position, **{"failure": None, **facts, **more})


def write(folder, *rows):
    with writing(folder, MANIFEST) as writer:
        for each in rows:
            writer.add(each, None)


def test_a_file_cut_at_any_byte_keeps_its_whole_rows_and_can_be_continued(tmp_path):
    write(tmp_path, row(1), row(2))
    whole = (tmp_path / "rows.jsonl").read_bytes()
    for length in range(len(whole) + 1):
        (tmp_path / "rows.jsonl").write_bytes(whole[:length])
        kept = [row(1), row(2)][: whole[: length + 1].count(b"\n")]
        assert list(read_rows(tmp_path)) == kept
        write(tmp_path, row(3))
        assert list(read_rows(tmp_path)) == [*kept, row(3)]


def test_a_retried_trial_is_read_once_as_its_last_row(tmp_path):
    lost = {"failure": "guide lost", "retry": True}
    write(tmp_path, row(1, **lost), row(2, **lost), row(2, **lost), row(1))
    assert list(read_rows(tmp_path)) == [row(1), row(2, **lost)]


def test_a_folder_that_passed_through_windows_reads_the_same(tmp_path):
    write(tmp_path, row(1), row(2))
    for name in ("run.json", "rows.jsonl"):
        text = (tmp_path / name).read_text() + "\n"
        (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert (read_manifest(tmp_path), list(read_rows(tmp_path))) == (MANIFEST, [row(1), row(2)])


@pytest.mark.parametrize(
    "line", ['{"id": 2}', '{"id": ', "\0" * 99, "Sheet 1", row(2, seed=5).model_dump_json()]
)
def test_a_damaged_line_is_named_and_costs_no_other_row(tmp_path, line):
    write(tmp_path, row(1))
    with (tmp_path / "rows.jsonl").open("a") as file:
        file.write(line + "\n")
    write(tmp_path, row(3))
    complaints = []
    assert list(read_rows(tmp_path, complaints.append)) == [row(1), row(3)]
    assert ["line 2 is damaged" in complaint for complaint in complaints] == [True]


def test_a_row_that_was_copied_counts_once(tmp_path):
    write(tmp_path, row(1), row(2), row(1))
    assert list(read_rows(tmp_path)) == [row(1), row(2)]


def test_pretty_printed_rows_can_be_continued(tmp_path):
    write(tmp_path)
    (tmp_path / "rows.jsonl").write_text(row(1).model_dump_json(indent=2), encoding="utf-8")
    write(tmp_path, row(2))
    assert list(read_rows(tmp_path)) == [row(1), row(2)]


def test_rows_in_utf_16_are_read_and_are_not_spoilt_by_a_resumed_run(tmp_path):
    write(tmp_path)
    (tmp_path / "rows.jsonl").write_text(row(1).model_dump_json() + "\n", encoding="utf-16")
    with pytest.raises(InputError, match="save it as UTF-8"):
        write(tmp_path, row(2))
    assert list(read_rows(tmp_path)) == [row(1)]


def test_a_run_with_other_settings_does_not_clear_away_damaged_rows(tmp_path):
    write(tmp_path)
    (tmp_path / "rows.jsonl").write_text("mendable\n")
    other = MANIFEST.model_copy(update={"seeds": [1]})
    with pytest.raises(InputError, match="other settings"), writing(tmp_path, other):
        pass
    assert (tmp_path / "rows.jsonl").read_text() == "mendable\n"


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "run.json").write_text(json.dumps({**MANIFEST.model_dump(), "version": 2}))
    with pytest.raises(InputError, match="upgrade Surefoot"):
        write(tmp_path)


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "rows.jsonl").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        write(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_other_settings_are_refused_only_once_a_trial_has_finished(tmp_path):
    other = MANIFEST.model_copy(update={"seeds": [1]})
    with writing(tmp_path, other) as writer:
        writer.add(row(1, seed=1, failure="error", retry=True), {})
    write(tmp_path, row(2))
    assert (read_manifest(tmp_path), list(read_rows(tmp_path))) == (MANIFEST, [row(2)])
    assert not list(tmp_path.glob("searches/*/*"))
    with pytest.raises(InputError, match=r"seeds: \[0\] then"), writing(tmp_path, other):
        pass


def test_two_runs_cannot_hold_one_folder(tmp_path):
    with writing(tmp_path, MANIFEST), pytest.raises(InputError, match="another run"):
        write(tmp_path)


@pytest.mark.parametrize(
    "methods",
    [
        [{"name": "a", "guide": {"accuracy": "high"}}],
        [{"name": "a", "guide": {"temperature": float("nan")}}],
        [{"name": "a"}, {"name": "a"}],
    ],
)
def test_a_manifest_that_no_table_could_be_made_from_is_damaged(tmp_path, methods):
    (tmp_path / "run.json").write_text(json.dumps({**MANIFEST.model_dump(), "methods": methods}))
    with pytest.raises(InputError, match=r"run\.json is damaged: methods"):
        read_manifest(tmp_path)
