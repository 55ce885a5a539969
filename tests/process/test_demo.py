import json

import pytest

from assistant.hearing import recordings
from tests.process.running import renfield

COMMANDS = [recording.text for recording in recordings() if recording.is_command]


def taken_up(demo):
    assert demo.returncode == 0, demo.stderr
    records = map(json.loads, demo.stdout.splitlines())
    return [record["heard"] for record in records if record["status"] != "ignored"]


@pytest.mark.usefixtures("checker")
def test_the_demo_hears_the_commands_and_no_talk_and_touches_nothing(table, home, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    before = {path: path.stat().st_mtime_ns for path in home.rglob("*")}
    assert taken_up(renfield("demo", "--json", "--seed", "1")) == COMMANDS
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == before
    assert list(scratch.iterdir()) == []


def test_the_demo_needs_neither_the_checker_nor_a_speaker(home):
    demo = renfield("demo", "--json", "--seed", "1")
    assert "rouse for debs" in taken_up(demo)
    assert set(taken_up(demo)) <= set(COMMANDS)
    assert "There is no speaker" in demo.stderr
    assert not home.exists()
