"""`renfield listen`, as a user runs it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

from assistant.audio.samples import RATE
from assistant.files.importing import sample_table
from assistant.games import GAMES, load_game
from assistant.hearing import recordings
from assistant.journal.journal import Journal
from tests.assistant.hearing.speech import CLIPS, one_channel_inverted, path_of, quiet, recorded, with_hum

ROUSE = path_of("rouse for debs")
CALL = "Elena, go ahead and give me a Rouse check."


@pytest.fixture
def listen(engines, tmp_path):
    Journal.create(tmp_path / "table.db", sample_table(load_game("v5")), GAMES).close()

    def run(*arguments):
        command = [Path(sys.executable).with_name("renfield"), "listen", "--json"]
        done = subprocess.run(
            [*command, "--table", tmp_path / "table.db", *arguments], capture_output=True, text=True
        )
        return (
            done.returncode,
            [json.loads(line) for line in done.stdout.splitlines()],
            done.stderr.splitlines(),
        )

    return run


def test_plain_phrases_are_heard_word_for_word(listen):
    phrases = [
        "rouse for debs",
        "roll five dice for debs difficulty one",
        "debs slakes one",
        "rouse for jordan with two dice",
    ]
    code, records, _ = listen("--dry-run", *map(path_of, phrases))
    assert code == 0
    assert [(it["heard"], it["status"]) for it in records] == [(phrase, "done") for phrase in phrases]


def test_all_talk_is_ignored_and_none_of_its_words_are_kept(listen):
    """A file dropped into clips/talk joins this test."""
    talk = [*(CLIPS / "talk").iterdir(), *(each.path for each in recordings() if each.kind == "talk")]
    _, records, _ = listen("--dry-run", *talk)
    assert {record["source"] for record in records} == set(map(str, talk))
    assert {(it["heard"], it["status"], it["reply"]) for it in records} == {("", "ignored", None)}


def test_a_call_is_heard_through_hum_and_with_one_channel_inverted(listen, tmp_path):
    call = recorded(CALL)
    sounds = {"50": with_hum(call, 50), "60": with_hum(call, 60), "inverted": one_channel_inverted(call)}
    for name, samples in sounds.items():
        soundfile.write(tmp_path / f"{name}.wav", samples, RATE)
    _, records, _ = listen("--dry-run", *(tmp_path / f"{name}.wav" for name in sounds))
    assert [
        (Path(it["source"]).stem, it["status"], it["command"]["intent"], it["command"]["character"])
        for it in records
        if it["status"] != "ignored"
    ] == [(name, "done", "rouse", "Elena") for name in sounds]


def test_a_natural_call_that_names_nobody_asks_who(listen):
    _, [record], _ = listen(path_of("Go ahead and make a remorse check."))
    assert (record["status"], record["reply"]) == ("asked", "Who?")


def test_a_question_from_one_file_is_answered_in_the_next(listen, tmp_path):
    soundfile.write(tmp_path / "quiet.wav", quiet(1), RATE)
    _, records, _ = listen(path_of("hunger check"), tmp_path / "quiet.wav", path_of("jordan"), "--dice", "4")
    assert [record["status"] for record in records] == ["asked", "ignored", "done"]
    assert (records[-1]["command"]["character"], records[-1]["roll"]["dice"]) == ("Jordan", [4])
    assert all(record["at"] > 0 and record["took"] >= 0 for record in records)


def test_a_bad_file_stops_the_run_before_anything_is_done(listen, tmp_path):
    (tmp_path / "empty.wav").touch()
    assert listen(ROUSE, tmp_path / "empty.wav") == (2, [], [f"renfield: {tmp_path / 'empty.wav'} is empty"])


def test_another_file_of_phrases_can_be_heard(listen, tmp_path):
    phrases = tmp_path / "phrases.yaml"
    phrases.write_text("intents: {wake: {data: [{sentences: ['Rouse for (Debs|Tom)']}]}}")
    _, [record], _ = listen(ROUSE, "--phrases", phrases, "--dry-run", "--mode", "button")
    assert (record["heard"], record["status"]) == ("rouse for debs", "done")
    code, _, [line] = listen(ROUSE, "--phrases", phrases)
    assert code == 2
    assert "needs --dry-run" in line
