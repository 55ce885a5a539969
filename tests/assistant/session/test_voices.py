"""The session, given rightly heard words with the real embeddings of three synthetic people."""

import pytest

from assistant.files.table_file import export_table
from assistant.hearing.heard import Heard
from assistant.hearing.speakers.store import read_voices
from assistant.session.requests import Pressed
from tests.assistant.hearing.speakers.people import DEBS, JORDAN, LESSON, STORYTELLER, traces_of, voice_of

pytestmark = pytest.mark.usefixtures("speaker_encoder")
OWN_DICE = {"dice": "players"}


def speak(talk, person, text, *, sounding=None, certainty="sure"):
    """Say a line in someone's voice. "Renfield, ..." is addressed."""
    words = text.removeprefix("Renfield, ")
    voice = voice_of(person, sounding or "how hungry am I") if person else None
    question = talk.session.expectation().question
    return talk.send(Heard(words, certainty, words != text, question, at=0.0, voice=voice))


def teach(talk, person, name):
    record = speak(talk, person, f"Renfield, learn my voice, this is {name}", sounding=LESSON[0])
    for line in LESSON * 3:
        if record["status"] != "asked":
            return record
        record = speak(talk, person, "", sounding=line, certainty="talk")
    raise AssertionError("the lesson never ended")


@pytest.fixture
def taught(table):
    def sit(*game, dice=(7,) * 20, **options):
        talk = table(*game, dice=dice, **options)
        for person, name in (DEBS, "Debs"), (JORDAN, "Jordan"), (STORYTELLER, "the Storyteller"):
            teach(talk, person, name)
        return talk

    return sit


def unsure(talk, monkeypatch, person, text, **options):
    """Say a line whose speaker cannot be told."""
    with monkeypatch.context() as patch:
        patch.setattr("assistant.hearing.speakers.scoring.SURE", 2)
        return speak(talk, person, text, **options)


def weights(talk):
    return {name: voice.weight for name, voice in talk.session.voices.taught.items()}


def test_a_lesson_is_quiet_until_it_has_enough_and_obeys_nothing(table):
    talk = table()
    opening = speak(talk, DEBS, "Renfield, learn my voice, this is Debs")
    assert (opening["status"], opening["spoken"].split(":")[0]) == ("asked", "Debs")
    assert talk.session.expectation().in_lesson
    line = speak(talk, DEBS, "debs takes a stain", sounding=LESSON[0])
    assert (line["status"], line["spoken"], line["heard"], talk.sheet("Debs").stains) == (
        "asked",
        None,
        "",
        0,
    )
    assert weights(talk) == {}
    assert teach(talk, DEBS, "Debs")["spoken"] == "I know Debs's voice now."
    assert not talk.session.expectation().in_lesson


def test_other_people_do_not_get_into_a_lesson(table):
    talk = table()
    speak(talk, DEBS, "Renfield, learn my voice, this is Debs")
    for line in LESSON * 2:
        assert speak(talk, JORDAN, "", sounding=line, certainty="talk")["status"] == "ignored"
    assert weights(talk) == {}


@pytest.mark.parametrize("ending", ["cancel", "wait"])
def test_a_lesson_that_is_cancelled_or_lapses_keeps_nothing(table, clock, tmp_path, ending):
    talk = table()
    speak(talk, DEBS, "Renfield, learn my voice, this is Debs")
    speak(talk, DEBS, "", sounding=LESSON[0], certainty="talk")
    if ending == "cancel":
        assert speak(talk, DEBS, "cancel")["reply"] == "Cancelled."
    else:
        clock.now += 121
    assert all(speak(talk, DEBS, "", sounding=it, certainty="talk")["status"] == "ignored" for it in LESSON)
    assert not list(tmp_path.glob("*.voices*"))


@pytest.mark.parametrize(
    ("answer", "who"), [("Jordan", "Jordan"), ("I'm the Storyteller", "The Storyteller")]
)
def test_a_lesson_with_no_name_asks_for_one(table, answer, who):
    talk = table()
    assert speak(talk, JORDAN, "Renfield, learn my voice")["reply"] == "Whose voice?"
    assert speak(talk, None, answer)["reply"].startswith(f"{who}: say")
    assert speak(talk, DEBS, "", sounding=LESSON[0], certainty="talk")["status"] == "ignored"


def test_whoever_asks_for_anothers_lesson_is_not_its_first_line(table):
    talk = table()
    speak(talk, JORDAN, "Renfield, learn Debs's voice")
    for line in LESSON * 2:
        speak(talk, DEBS, "", sounding=line, certainty="talk")
    assert speak(talk, DEBS, "status")["speaker"] == "Debs"


def test_with_nobody_taught_the_first_person_is_talk(table):
    talk = table()
    assert not talk.session.expectation().knows_voices
    record = speak(talk, DEBS, "I rouse")
    assert (record["status"], record["speaker"]) == ("ignored", None)


def test_i_me_and_my_mean_the_speakers_character(taught):
    talk = taught()
    for person, name in (DEBS, "Debs"), (JORDAN, "Jordan"):
        for line in ("I rouse", "how hungry am I", "rouse for me", "set my hunger to three"):
            record = speak(talk, person, line)
            assert (record["status"], record["speaker"], record["command"]["character"]) == (
                "done",
                name,
                name,
            )
            assert name in record["spoken"]
    assert "Jordan" in talk.say("undo that")["reply"]


def test_a_spoken_name_wins(taught):
    record = speak(taught(), DEBS, "Jordan, make a Rouse check for me")
    assert (record["speaker"], record["command"]["character"]) == ("Debs", "Jordan")


def test_the_storyteller_is_never_taken_for_a_player(taught):
    talk = taught(settings=OWN_DICE)
    assert speak(talk, STORYTELLER, "I rouse", sounding="I rouse")["status"] == "ignored"
    speak(talk, STORYTELLER, "rouse for Debs", sounding="rouse for Debs")
    record = speak(talk, STORYTELLER, "seven", sounding=LESSON[1])
    assert (record["reply"], record["speaker"]) == ("Seven: whose?", None)


def test_bare_answers_go_to_the_speakers_calls(taught):
    talk = taught(settings=OWN_DICE)
    talk.say("hunger check for everyone")
    assert speak(talk, JORDAN, "four", sounding="four")["reply"].startswith("Jordan, four")
    assert speak(talk, DEBS, "seven", sounding="seven")["reply"].startswith("Debs, seven")


def test_me_answers_who(taught):
    talk = taught()
    assert talk.say("hunger check")["reply"] == "Who?"
    assert speak(talk, JORDAN, "that's me")["command"]["character"] == "Jordan"


@pytest.mark.parametrize("by_button", [False, True])
def test_when_unsure_it_asks_and_learns_from_the_answer(taught, monkeypatch, by_button):
    talk = taught()
    before = weights(talk)
    record = unsure(talk, monkeypatch, DEBS, "I rouse")
    assert (record["reply"], record["speaker"], record["command"]["character"]) == ("Who?", None, None)
    record = talk.send(Pressed("seat", 1)) if by_button else talk.say("Debs")
    assert (record["status"], record["command"]["character"]) == ("done", "Debs")
    assert [name for name, weight in weights(talk).items() if weight > before[name]] == ["Debs"]


def test_it_learns_from_whose_an_answer_was(taught, monkeypatch):
    talk = taught(settings=OWN_DICE)
    before = weights(talk)
    talk.say("hunger check for everyone")
    assert unsure(talk, monkeypatch, JORDAN, "four")["reply"] == "Four: whose?"
    talk.say("Jordan")
    assert weights(talk)["Jordan"] > before["Jordan"]


def test_a_correction_moves_what_was_learnt(taught, monkeypatch):
    talk = taught()
    before = dict(talk.session.voices.taught)
    monkeypatch.setattr("assistant.session.voices.PLAUSIBLE", -1000)
    unsure(talk, monkeypatch, JORDAN, "I rouse")
    talk.say("Debs")
    assert talk.session.voices.taught["Debs"] != before["Debs"]
    assert talk.say("no that was Jordan")["status"] == "done"
    assert talk.session.voices.taught["Debs"] == before["Debs"]
    assert weights(talk)["Jordan"] > before["Jordan"].weight


@pytest.mark.parametrize(
    ("person", "line", "answer"),
    [(DEBS, "hunger check", "Debs"), (DEBS, "I rouse", "Elena"), (JORDAN, "I rouse", "Debs")],
    ids=["a call for someone", "a player who did not opt in", "plainly another voice"],
)
def test_what_it_does_not_learn_from(taught, monkeypatch, person, line, answer):
    talk = taught()
    before = weights(talk)
    unsure(talk, monkeypatch, person, line)
    assert talk.say(answer)["status"] == "done"
    assert weights(talk) == before


def test_an_unknown_voice_is_asked_for_wherever_it_stands(taught, monkeypatch):
    talk = taught()
    assert unsure(talk, monkeypatch, DEBS, "Marcus attacks me")["reply"] == "Against whom?"
    assert talk.say("Debs")["command"]["target"] == "Debs"
    assert unsure(talk, monkeypatch, DEBS, "Jordan and I rouse")["reply"] == "Who?"


def test_a_correction_brings_back_nothing_that_another_process_has_replaced(taught, table, monkeypatch):
    talk = taught()
    unsure(talk, monkeypatch, DEBS, "I rouse")
    talk.say("Debs")
    other = table()
    teach(other, STORYTELLER, "Debs")
    replaced = other.session.voices.taught["Debs"]
    assert talk.say("no that was Elena")["status"] == "done"
    assert talk.session.voices.taught["Debs"] == replaced


def test_a_voice_follows_a_rename_and_its_undo(taught):
    talk = taught()
    talk.say("rename Debs to Nadia")
    assert speak(talk, DEBS, "I rouse")["speaker"] == "Nadia"
    talk.say("undo that", "undo that")
    assert speak(talk, DEBS, "I rouse")["speaker"] == "Debs"


def test_removing_a_character_erases_the_voice_and_a_namesake_does_not_get_it(taught, tmp_path):
    talk = taught()
    assert talk.say("remove Debs", "yes")["reply"] == "Debs is removed. Debs's voice is erased."
    talk.say("add a character called Debs", "undo that", "redo that")
    assert talk.sheet("Debs")
    assert set(read_voices(tmp_path / "table.db")) == {"Jordan", ""}


def test_undoing_a_removal_brings_the_voice_back_unless_it_was_to_be_forgotten(taught, tmp_path):
    talk = taught()
    voices = read_voices(tmp_path / "table.db")
    talk.say("remove Debs", "yes", "new scene", "undo that", "undo that")
    assert read_voices(tmp_path / "table.db") == voices
    talk.say("redo that", "forget all voices", "undo that")
    assert talk.sheet("Debs")
    assert read_voices(tmp_path / "table.db") == {}


def test_teaching_again_adds_to_a_voice_and_a_new_player_replaces_it(taught):
    talk = taught()
    before = weights(talk)["Debs"]
    teach(talk, DEBS, "Debs")
    assert weights(talk)["Debs"] > before
    assert "very like the voice of Jordan" in teach(talk, JORDAN, "Debs")["reply"]
    assert speak(talk, DEBS, "status")["speaker"] is None


def test_a_forgotten_voice_is_in_no_file_and_no_undo_brings_it_back(taught, tmp_path):
    talk = taught()
    voice = talk.session.voices.taught["Debs"]
    talk.say("rename Jordan to Nadia")
    speak(talk, DEBS, "I rouse")
    assert traces_of(voice, tmp_path) == ["table.db.voices"]
    assert "vector" not in export_table(talk.session.game, talk.session.table)
    assert speak(talk, DEBS, "forget my voice")["reply"] == "Debs's voice is erased."
    talk.say("undo that", "undo that", "redo that")
    assert traces_of(voice, tmp_path) == []
    assert talk.say("whose voices do you know")["reply"] == "I know the voices of the Storyteller and Nadia."
    talk.say("forget all voices")
    assert not list(tmp_path.glob("*.voices*"))


def test_forget_my_voice_asks_when_it_cannot_tell(taught):
    talk = taught()
    assert talk.say("forget my voice")["reply"] == "Whose voice?"
    assert talk.say("the Storyteller")["reply"] == "The Storyteller's voice is erased."
    assert set(weights(talk)) == {"Debs", "Jordan"}


def test_another_process_sees_what_was_taught_and_a_dry_run_changes_nothing(taught, table):
    dry = table(dry_run=True)
    before = weights(taught())
    assert speak(dry, DEBS, "forget my voice")["speaker"] == "Debs"
    assert weights(dry) == before


def test_without_the_model_it_says_what_to_run_and_can_still_forget(taught, tmp_path, monkeypatch):
    talk = taught()
    monkeypatch.setenv("RENFIELD_MODELS", str(tmp_path / "none"))
    assert "renfield setup --only voices" in talk.session.voices.trouble()
    refusal = talk.say("learn Elena's voice")
    assert (refusal["status"], "renfield setup --only voices" in refusal["reply"]) == ("refused", True)
    assert speak(talk, None, "I rouse")["reply"] == "Who?"
    assert talk.say("forget Debs's voice")["status"] == "done"


def test_a_damaged_file_of_voices_is_told_of_and_taught_anew(table, tmp_path):
    talk = table(dice=[7])
    (tmp_path / "table.db.voices").write_text('{"voices": {"Debs": {"vector": [1], "weight": 1}}}')
    assert "table.db.voices is damaged" in talk.session.voices.trouble()
    assert talk.say("rouse for Debs")["status"] == "done"
    teach(talk, DEBS, "Debs")
    assert talk.session.voices.trouble() is None
