"""The installed command, as a script would drive it."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from assistant.games import GAMES
from assistant.journal.journal import Journal
from tests.table_talk import sample

RENFIELD = Path(sys.executable).with_name("renfield")


def renfield(*arguments, lines=b"", **options):
    return subprocess.run([RENFIELD, *arguments], input=lines, capture_output=True, timeout=120, **options)


@pytest.fixture
def table(tmp_path):
    Journal.create(tmp_path / "table.db", sample("v5"), GAMES).close()
    return str(tmp_path / "table.db")


def test_each_line_gets_one_record_whatever_it_holds(table):
    lines = [b"\xef\xbb\xbfrouse for debs\r", b"", b"\xff\xfe\x00", b"rouse for debs " * 70_000, b"status"]
    done = renfield("chat", "--table", table, "--json", "--dice", "4", lines=b"\n".join(lines))
    first, *rest = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (0, b"")
    assert first["reply"] == first["spoken"] == "Debs, four, fails. Hunger two."
    assert (first["source"], first["heard"], first["roll"]["dice"]) == ("chat", "rouse for debs", [4])
    assert {"intent": "rouse", "character": "Debs", "forced": False}.items() <= first["command"].items()
    assert [record["status"] for record in rest] == ["ignored", "ignored", "refused", "done"]
    assert "too long" in rest[2]["reply"]
    assert rest[-1]["characters"]["Debs"]["hunger"] == 2


def test_a_seed_repeats_the_dice(table):
    replies = {
        renfield("chat", "--table", table, "--seed", "7", "--json", lines=b"roll 20 dice").stdout
        for _ in "ab"
    }
    assert len(replies) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--dice", "11"], "a d10 cannot show"),
        (["--dice", ""], "no face left"),
        (["--dice", "seven"], "--dice takes faces"),
        (["--game", "chess"], "no game called"),
        (["--game", "bloodstarved"], "plays V5"),
        (["--table", "missing"], "there is no table"),
        (["--colour"], "No such option"),
    ],
)
def test_bad_usage_is_one_line_and_changes_nothing(table, arguments, cause):
    done = renfield("chat", "--table", table, *arguments, lines=b"rouse for debs\n")
    [line] = done.stderr.decode().splitlines()
    assert (done.returncode, cause in line) == (2, True), line
    with Journal(Path(table), GAMES) as journal:
        assert journal.entries() == []


def test_a_damaged_table_is_restored_from_its_backup(table):
    renfield("chat", "--table", table, "--dice", "4", lines=b"rouse for debs")
    Path(table).write_bytes(b"rubbish" * 1000)
    for _ in range(2):
        assert b"renfield restore" in renfield("chat", "--table", table).stderr
    assert renfield("restore", "--table", table).returncode == 0
    assert b"two" in renfield("chat", "--table", table, lines=b"how hungry is debs").stdout


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("v5\nNadia, old tom\n", ["Nadia", "Old Tom"]),
        ("blood\n\n", ["Debs", "Jordan", "Rayne", "Marcus", "Elena"]),
    ],
)
def test_a_first_run_at_a_terminal_asks_for_the_game_and_the_names(typed, names):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{typed}status\n\x04".encode())
    done = subprocess.run([RENFIELD, "chat", "--json"], stdin=terminal, capture_output=True, timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert list(json.loads(done.stdout)["characters"]) == names


def test_chat_imports_nothing_heavy(table):
    done = renfield(
        "chat", "--table", table, lines=b"status", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "pydantic" in imported
    assert not imported & {
        "numpy",
        "fastapi",
        "gpiozero",
        "sounddevice",
        "vosk",
        "pocketsphinx",
        "ctranslate2",
    }


def overheard(table, *lines):
    arguments = ("chat", "--table", table, "--overheard", "--json", "--seed", "1")
    done = renfield(*arguments, lines="\n".join(lines).encode())
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def statuses(records):
    return [record["status"] for record in records]


def test_overheard_loose_wording_needs_the_wake_word_on_its_line_or_the_one_before(table):
    records = overheard(
        table, "Stats Debs.", "Renfield, stats Debs.", "Renfield.", "Stats Jordan.", "Stats Rayne."
    )
    assert statuses(records) == ["ignored", "done", "ignored", "done", "ignored"]
    assert [record["heard"] for record in records] == ["", "stats debs", "", "stats jordan", ""]


def test_overheard_calls_are_ignored_while_muted(table):
    call = "Debs, go ahead and make a rouse check."
    records = overheard(
        table, "Stop listening.", call, "Start listening.", "Renfield, start listening.", call
    )
    assert statuses(records) == ["done", "ignored", "ignored", "done", "done"]


@pytest.mark.parametrize("answer", ["Jordan.", "Uh, that's Jordan.", "That would be you, Jordan."])
def test_an_overheard_call_that_names_nobody_asks_who(table, answer):
    asked, talk, answered = overheard(
        table, "Go ahead and make a rouse check.", "Is Debs still here?", answer
    )
    assert (asked["reply"], talk["status"], answered["roll"]["who"]) == ("Who?", "ignored", "Jordan")


def test_overheard_talk_is_never_a_free_text_answer(table):
    asked, talk = overheard(table, "Renfield, add a character.", "Pass the crisps.")
    assert statuses([asked, talk]) == ["asked", "ignored"]
    assert talk["characters"] == asked["characters"]


@pytest.mark.parametrize("line", ["Renfield, Jordan sneezes.", "Renfield, Jordan feels."])
def test_an_addressed_line_that_is_no_command_gets_a_short_reply_and_no_respelling(table, line):
    [record] = overheard(table, line)
    assert (record["status"], record["reply"]) == ("ignored", "Sorry, I did not understand that.")
