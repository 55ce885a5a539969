"""From the microphone to the speaker, the LEDs and the disk."""

import threading
from collections import Counter
from functools import partial

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.hearing.activity import trimmed
from tests.assistant.hearing.speech import one_channel_inverted, recorded, with_hum
from tests.process.room import LOUD
from tests.process.running import entries, hunger, make_table

pytestmark = pytest.mark.usefixtures("moonshine")
COMMAND, TALK = "rouse for debs", "who ordered the one with pineapple"
CALL = "Elena, go ahead and give me a Rouse check."
NARRATION = (
    "The cellar door gives way, and the smell of blood comes up the stairs. Rayne, make a Rouse check."
)


def obeyed(job):
    return [record for record in job.records("microphone") if record["status"] != "ignored"]


def test_a_spoken_rouse_is_rolled_once_spoken_lit_and_saved(start, room, table):
    job = start("--dice", "4").until_ready()
    assert job.record_of("microphone", lambda: room.say(TALK))["status"] == "ignored"
    quiet_until = len(room.played)

    room.say(COMMAND)
    [record] = job.until(lambda: obeyed(job))
    assert (record["heard"], record["roll"]["dice"], hunger(record)) == (COMMAND, [4], 2)
    job.until(lambda: room.loud_seconds(quiet_until) > 0.3)
    job.until_spoken(record["spoken"])
    job.until_lit(2, 1, 1, 2, 1)
    assert job.stop() == 0
    assert len(obeyed(job)) == len(entries(table)) == 1

    again = start()
    again.until_lit(2, 1, 1, 2, 1)
    assert hunger(again.type("how hungry is debs")) == 2


def test_a_natural_call_is_obeyed_and_a_condition_is_not(start, room, table):
    job = start("--dice", "4").until_ready()
    talk = job.record_of("microphone", lambda: room.say("If the guard sees you, Jordan, make a Rouse check."))
    assert (talk["status"], talk["heard"]) == ("ignored", "")
    room.say(CALL)
    [record] = job.until(lambda: obeyed(job))
    assert (record["status"], hunger(record, "Elena")) == ("done", 2)
    job.until_lit(1, 1, 1, 2, 2)


def test_a_line_after_the_wake_word_that_is_not_understood_gets_a_reply(start, room, table):
    job = start().until_ready()
    room.say("Renfield, tell me a story about the weather.")
    job.until_spoken("I did not understand")
    assert obeyed(job) == entries(table) == []


def test_a_stereo_microphone_with_one_channel_inverted_is_heard(start, bare_room, table):
    bare_room.plug_in(stereo=True)
    job = start("--dice", "4").until_ready()
    bare_room.play(one_channel_inverted(np.pad(recorded(CALL), RATE)))
    assert hunger(job.until(lambda: obeyed(job))[0], "Elena") == 2


def test_a_call_is_heard_through_mains_hum(start, room, table):
    job = start("--dice", "4").until_ready()
    room.play(with_hum(recorded(CALL), 50))
    assert hunger(job.until(lambda: obeyed(job))[0], "Elena") == 2


def test_it_never_obeys_its_own_reply(start, room, table):
    room.feed_back()
    job = start().until_ready()
    job.type(COMMAND)
    assert COMMAND in job.type("undo that")["spoken"].lower()
    job.type("help")  # a reply that is made of commands
    job.until(job.is_quiet)

    room.say("how hungry is debs", into="speaker")  # anyone else's sound does come round
    job.until(lambda: obeyed(job))
    assert [record["heard"] for record in obeyed(job)] == ["how hungry is debs"]


@pytest.mark.parametrize("with_echo", [False, True])
def test_a_command_is_heard_over_a_reply_and_undo_cuts_that_short(start, room, with_echo):
    make_table(speech_rate=175)
    if with_echo:
        room.feed_back()
    job = start().until_ready()
    for _ in range(20):  # minutes of speech
        job.type("status")

    def say_until_obeyed(words):
        """A busy machine loses samples, and then the echo has to be learnt again."""
        job.until(
            lambda: room.say(words) or (words, "done") in {(it["heard"], it["status"]) for it in obeyed(job)}
        )

    say_until_obeyed(COMMAND)
    assert not job.is_quiet()
    say_until_obeyed("undo that")
    job.until(job.is_quiet)
    assert "Undone" in job.spoken()
    assert {it["heard"] for it in obeyed(job)} == {COMMAND, "undo that"}


def test_button_mode_hears_only_while_talk_is_held(start, room, table):
    job = start("--mode", "button").until_ready()
    room.say("debs takes a stain")
    job.press("talk")  # a tap addresses nothing
    room.say("debs slakes one")
    job.down("talk")
    room.say(COMMAND)
    job.up("talk")
    job.until(lambda: obeyed(job))
    assert [record["heard"] for record in job.records("microphone")] == [COMMAND]


def test_hearing_follows_the_table(start, room):
    make_table("other", "bloodstarved")
    make_table("friday")
    job = start("--table", "other").until_ready()
    assert job.type("switch to table friday")["status"] == "done"
    job.until(job.is_quiet)
    records = job.until(lambda: room.say(COMMAND) or obeyed(job))  # its words take some seconds to learn
    assert records[0]["command"]["intent"] == "rouse"


def test_sound_that_goes_and_comes_back_is_told_once_and_recovers(start, room, table):
    job = start("--seed", "1").until_ready()
    room.unplug()
    job.until_told("The microphone")
    assert job.type("set debs hunger to three")["status"] == job.push(2)["status"] == "done"
    job.until_told("Replies are only written")
    job.until(job.is_quiet)

    quiet_until = len(room.played)
    room.plug_in()
    job.until_told("The microphone is back")
    job.until_told("I can be heard again")
    job.until(lambda: room.loud_seconds(quiet_until) > 0.3 and job.is_quiet())
    room.say("how hungry is debs")
    assert hunger(job.until(lambda: obeyed(job))[0]) == 3
    assert job.notices.count("still work") == job.notices.count("only written") == 1


def test_voice_typing_and_buttons_at_once_are_each_applied_once(start, room):
    table, seats, rounds, spoken = make_table(speech_volume=0), (1, 2, 3, 4, 5), 99, 5
    lines = [f"set guard armor to {number % 2 + 1}" for number in range(500)]
    job = start("--dice", ",".join(["10"] * 1000)).until_ready()

    def speak():
        for _ in range(spoken):
            job.record_of("microphone", lambda: room.say(COMMAND))

    speaker = threading.Thread(target=speak)
    speaker.start()
    for turn in range(rounds):
        job.until(lambda: job.count("microphone") >= turn * spoken // (rounds + spoken))  # noqa: B023
        job.send("\n".join(lines[turn::rounds]))
        job.press(*seats)
        job.until(lambda: job.count("button") == (turn + 1) * len(seats))  # noqa: B023
    speaker.join()
    job.until(lambda: job.count("chat") == len(lines))
    assert job.stop() == 0

    records, saved = job.records(), entries(table)
    assert Counter(it["source"] for it in records) == {"chat": 500, "button": 495, "microphone": 5}
    assert Counter(it["command"]["character"] for it in job.records("button")) == dict.fromkeys(
        ["Debs", "Jordan", "Rayne", "Marcus", "Elena"], rounds
    )
    assert {it["status"] for it in job.records("microphone")} == {"done"}
    assert [(it.source, it.command) for it in saved] == [(it["source"], it["command"]) for it in records]


def test_a_conversation_is_followed_and_no_word_of_its_talk_is_kept(start, room, table, home):
    job = start("--dice", "8,9").until_ready()
    job.type("rayne rolls her own dice")
    job.until(job.is_quiet)
    for line, is_for_renfield in [
        (TALK, False),
        (NARRATION, True),
        ("Oh no, I got a three.", True),
        ("You too, Marcus.", True),
        ("If the guard sees you, Jordan, make a Rouse check.", False),
        (CALL, True),
    ]:
        record = job.record_of("microphone", partial(room.say, line))
        assert (record["status"] != "ignored") == is_for_renfield, (line, job.notices)
        job.until(job.is_quiet)
    assert [(it["command"]["character"], it["roll"] and it["roll"]["dice"]) for it in obeyed(job)] == [
        ("Rayne", None),
        ("Rayne", [3]),
        ("Marcus", [8]),
        ("Elena", [9]),
    ]
    assert job.stop() == 0
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    kept = f"{stored!r} {job.records()} {job.notices}".lower()
    assert "rayne" in kept
    assert [word for word in ("pineapple", "cellar", "stairs", "sees you") if word in kept] == []


def test_a_call_inside_a_speech_is_shown_at_once_and_said_at_its_end(start, room, table):
    job = start("--dice", "4").until_ready()
    job.until(job.is_quiet)
    lines = [CALL, *["Jordan takes forever to decide", TALK, "Marcus has a stain on his shirt"] * 3]
    speech = np.concatenate([np.pad(trimmed(recorded(line), 0), (0, RATE // 8)) for line in lines])
    with room.loud_moments("mic", LOUD) as said, room.loud_moments("speaker", LOUD) as answered:
        (speaker := threading.Thread(target=room.play, args=(np.pad(speech, RATE),))).start()
        [record] = job.until(lambda: obeyed(job))
        assert speaker.is_alive()
        speaker.join()
        job.until(lambda: answered)
    assert hunger(record, "Elena") == 2
    assert answered[0] > said[-1]
