"""Calls for players' own dice, as they meet time, buttons, speech and other processes."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from assistant.hearing.grammar.graph import build_graph
from assistant.hearing.heard import Heard
from assistant.language.replies.messages import notice
from assistant.session.pending import ANSWER_TIME, CALL_TIME
from assistant.session.requests import Commanded, Pressed, Typed
from models.conversation import Correct
from models.table import STORYTELLER
from tests.overhearing import overhear

TESTS = Path(__file__).parents[2]
# Model-written. None is an answer, though each holds one.
NUMBERS_IN_TALK = [
    "I have two left",
    "I have two",
    "we leave at seven",
    "it's nearly ten",
    "there are three of them",
    "give me one",
    "one second",
    "one, please",
    "no one",
    "that's one way to do it",
    "which one",
    "I got two beers",
    "I got a six last time",
    "he rolled a one last week",
    "you need a six",
    "I need a six",
    "come on six",
    "anything but a one",
    "if I get a one we're dead",
    "is that a six or a nine",
    "seven?",
    "did you get four successes",
    "four successes would do it",
    "two hundred",
    "page twelve",
    "Debs has two",
    "Debs is at three",
    "I failed my driving test",
    "pass the crisps",
    "this is getting messy",
    "just roll it",
    "you roll",
    "no",
    "never mind",
]
CALLS = [
    ("v5", "rouse for debs"),
    ("v5", "debs rolls strength plus brawl difficulty three"),
    ("v5", "make a rouse check"),
    ("bloodstarved", "strength test for debs with advantage"),
    ("bloodstarved", "hunger check for everyone"),
]


@pytest.fixture
def own(table):
    return lambda game="v5", **options: table(game, settings={"dice": "players"}, **options)


def called(talk):
    return [call.who for call in talk.session.state().calls]


def hear(talk, text, certainty="sure", **fields):
    return talk.send(Heard(text, certainty, question=talk.session.expectation().question, **fields))


@pytest.mark.parametrize(("game", "call"), CALLS)
def test_numbers_inside_talk_answer_nothing(own, game, call):
    talk = own(game)
    talk.say(call)
    before = talk.session.pending
    assert [line for line in NUMBERS_IN_TALK if overhear(talk, line)["status"] != "ignored"] == []
    assert talk.session.pending == before
    assert overhear(talk, "Debs, 4.")["status"] == "done"


@pytest.mark.slow
@pytest.mark.parametrize(("game", "call"), CALLS)
def test_table_talk_answers_nothing(own, game, call):
    talk = own(game)
    talk.say(call)
    assert called(talk)
    lines = (TESTS / "phrasings/typed_2/chatter.txt").read_text(encoding="utf-8").splitlines()
    meanings = {line: talk.session.expectation().meaning(line, False) for line in lines}
    assert [line for line, meaning in meanings.items() if meaning and meaning.is_answer] == []


@pytest.mark.parametrize(
    ("line", "face"),
    [
        ("Seven.", 7),
        ("it's seven", 7),
        ("just one", 1),
        ("two for me", 2),
        ("oh yeah, that's an eight", 8),
        ("oh no, a one", 1),
        ("I rolled a 10!", 10),
        ("it's a three", 3),
        ("five for Debs", 5),
    ],
)
def test_an_answer_is_overheard(own, line, face):
    talk = own()
    talk.say("rouse for debs")
    assert overhear(talk, line)["roll"]["dice"] == [face]


def test_hearing_listens_only_for_what_the_dice_can_show(own):
    talk = own("bloodstarved", given={"Debs": {"hunger_die": 6}})
    assert talk.session.expectation().answers is None
    talk.say("hunger check for debs")
    expectation = talk.session.expectation()
    graph = build_graph([expectation.answers])
    assert all(graph.accepts(tuple(it.split())) for it in ("six", "debs i got a one", "failed"))
    assert not any(graph.accepts(tuple(it.split())) for it in ("seven", "zero", "two three", "no"))
    assert expectation.meaning("seven", False) is None
    assert expectation.meaning("four", False) == expectation.meaning("debs i got a four", False)
    assert expectation.meaning("four", False) != expectation.meaning("five", False)


def test_speech_that_began_before_a_call_does_not_answer_it(own):
    talk = own()
    first = talk.session.handle(Typed("rouse twice for debs")).question
    assert talk.send(Heard("four", "sure"))["status"] == "ignored"
    assert talk.send(Heard("four", "sure", question=first))["status"] == "asked"
    assert talk.send(Heard("four", "sure", question=first))["status"] == "ignored"


def test_a_doubtful_answer_is_asked_about_and_leaves_the_call_open(own):
    talk = own()
    talk.say("rouse for debs")
    assert hear(talk, "four", "doubtful")["spoken"] == "Debs, four?"
    hear(talk, "no")
    hear(talk, "five", "doubtful")
    assert hear(talk, "yes")["roll"]["dice"] == [5]


def test_a_number_confirms_a_doubtful_call(own):
    talk = own()
    hear(talk, "rouse for debs", "doubtful")
    assert hear(talk, "four")["characters"]["Debs"]["hunger"] == 2


def test_a_bare_answer_goes_to_its_speaker_and_a_name_wins(own):
    talk = own()
    talk.say("hunger check for everyone")
    assert hear(talk, "four", speaker="Rayne")["roll"]["who"] == "Rayne"
    assert hear(talk, "jordan four", speaker="Debs")["roll"]["who"] == "Jordan"
    assert hear(talk, "four", speaker=STORYTELLER)["status"] == "ignored"  # an echo
    assert hear(talk, "five", speaker=STORYTELLER)["spoken"] == "Five: whose?"


def test_another_players_number_is_not_taken_for_the_only_call(own):
    talk = own()
    talk.say("rouse for debs")
    assert hear(talk, "four", speaker="Rayne")["status"] == "asked"


def test_a_seats_button_claims_an_answer_or_a_call_to_nobody(own):
    talk = own()
    talk.say("hunger check for everyone", "four")
    assert talk.send(Pressed("seat", 2))["characters"]["Jordan"]["hunger"] == 2
    talk.say("cancel", "make a rouse check")
    talk.send(Pressed("seat", 3))
    assert called(talk) == ["Rayne"]


def test_a_name_in_later_talk_does_not_claim_a_call(own, clock):
    talk = own()
    talk.say("make a rouse check")
    clock.now += ANSWER_TIME
    assert overhear(talk, "Jordan")["status"] == "ignored"
    assert overhear(talk, "Jordan, three")["status"] == "done"


def test_calls_that_nobody_claims_an_answer_for_stop_competing(own):
    talk = own()
    talk.say("rouse for debs", "rouse for jordan", "four", "rouse for rayne")
    assert talk.say("five")["roll"]["who"] == "Rayne"
    assert talk.say("six")["status"] == "asked"
    assert talk.say("debs")["roll"]["dice"] == [6]


@pytest.mark.parametrize(("others", "roller"), [((), "Rayne"), (("rouse for jordan",), None)])
def test_a_call_whose_doubtful_answer_nobody_confirmed_stops_competing(own, others, roller):
    talk = own()
    talk.say("rouse for debs", *others)
    assert hear(talk, "debs eight", "doubtful")["spoken"] == "Debs, eight?"
    assert (talk.say("rouse for rayne", "five")["roll"] or {}).get("who") == roller
    assert talk.say("debs eight")["roll"]["dice"] == [8]


def test_a_call_waits_two_minutes_and_lapses_with_only_what_was_answered(own, clock):
    talk = own()
    talk.say("debs rolls strength plus brawl with a surge", "two")
    clock.now += CALL_TIME - 1
    assert talk.session.poll() is None
    talk.say("rouse for jordan")
    clock.now += 1
    assert (
        talk.session.poll().response.spoken
        == "The call for Debs has lapsed, with no roll. Debs, two, fails. Hunger two."
    )
    assert (called(talk), talk.sheet("Debs").hunger) == (["Jordan"], 2)


@pytest.mark.parametrize(("face", "hunger", "stains"), [("one", 2, 1), ("six", 1, 0), ("ten", 1, 1)])
def test_an_oblivion_rouse_keeps_its_stain_when_the_roll_lapses(own, clock, face, hunger, stains):
    talk = own(given={"Debs": {"disciplines": {"oblivion": 3, "potence": 2}, "powers": ["Arms of Ahriman"]}})
    talk.say("debs uses arms of ahriman", face)
    assert called(talk) == ["Debs"]
    clock.now += CALL_TIME
    talk.session.poll()
    assert (talk.sheet("Debs").hunger, talk.sheet("Debs").stains) == (hunger, stains)


@pytest.mark.parametrize("then", [None, "new scene", "cancel", "yes"])
def test_a_surges_rouse_counts_once_whatever_becomes_of_the_question_after_it(own, clock, then):
    talk = own(dice=[7] * 6)
    asked = talk.say(
        "secretly set debs strength to one", "debs rolls strength plus brawl with a surge", "two"
    )
    assert "in secret" in asked["reply"]
    if then:
        talk.say(then)
    clock.now += CALL_TIME
    talk.session.poll()
    assert (talk.sheet("Debs").hunger, talk.session.journal.pending) == (2, ())


@pytest.mark.parametrize(("edge", "die"), [("advantage", 10), ("disadvantage", 8)])
def test_of_two_answered_dice_the_one_that_counts_stands(own, clock, edge, die):
    talk = own("bloodstarved")
    talk.say(f"debs has {edge} on hunger checks for the scene", "debs tracks", "one and nine")
    clock.now += CALL_TIME
    talk.session.poll()
    assert (called(talk), talk.sheet("Debs").hunger_die) == ([], die)


def test_a_session_ends_though_a_remorse_lapses(own, clock):
    talk = own(given={"Debs": {"stains": 2}, "Jordan": {"stains": 1}})
    talk.say("end the session", "no successes")
    clock.now += CALL_TIME
    spoken = talk.session.poll().response.spoken
    assert "Jordan has lapsed" in spoken and "The session ends" in spoken
    sheets = [talk.sheet(it) for it in ("Debs", "Jordan")]
    assert [(it.humanity, it.stains, it.xp) for it in sheets] == [(6, 0, 1), (7, 1, 1)]


def test_an_undone_roll_lapses_with_nothing_standing(own, clock):
    talk = own()
    talk.say("debs rolls strength plus brawl with a surge", "two", "four successes", "undo that")
    clock.now += CALL_TIME
    assert talk.session.poll().response.spoken is None
    assert (called(talk), talk.sheet("Debs").hunger) == ([], 1)


def test_two_answers_in_one_breath_are_undone_together(own):
    talk = own()
    talk.say("rouse for debs and jordan", "Debs four, Jordan two", "undo that")
    assert (called(talk), talk.sheet("Debs").hunger, talk.sheet("Jordan").hunger) == (
        ["Debs", "Jordan"],
        1,
        1,
    )


def test_a_second_attack_on_a_player_waits_and_loses_no_answer_to_the_first(own):
    talk = own()
    talk.say("debs attacks marcus", "jordan attacks marcus", "debs two successes")
    assert talk.say("jordan three successes")["reply"] == "Marcus has another roll to answer first."
    assert talk.say("marcus one success")["reply"].startswith("Debs two, Marcus one.")
    assert talk.say("jordan three successes", "marcus one success")["reply"].startswith("Jordan three,")


def test_an_earlier_answer_is_not_corrected_once_a_later_one_has_changed_the_same_sheet(own):
    talk = own(dice=lambda sides: 2, given={"Guard": {"max_health": 20}})
    talk.say("debs attacks guard", "jordan attacks guard", "debs two successes", "jordan one success")
    before = talk.session.table
    corrected = talk.send(Commanded(Correct(character="Debs", number=4)))
    assert (corrected["reply"], talk.session.table) == (notice("too_late"), before)


def test_an_earlier_answer_of_a_group_is_corrected_alone(own):
    talk = own()
    talk.say("rouse for everyone", "debs three", "jordan two", "rayne eight")
    hungers = []
    for face in (7, 2, 9):
        talk.send(Commanded(Correct(character="Debs", number=face)))
        hungers.append([talk.sheet(it).hunger for it in ("Debs", "Jordan")])
    talk.say("undo that")
    assert hungers == [[1, 2], [2, 2], [1, 2]]
    assert (talk.sheet("Debs").hunger, called(talk)) == (2, ["Marcus", "Elena"])


def test_the_time_of_each_call_starts_when_they_have_been_spoken(own, clock):
    talk = own(aloud=True)
    number = talk.session.handle(Typed("rouse for debs and jordan")).question
    clock.now += 5
    talk.session.question_spoken(number)
    clock.now += CALL_TIME - 1
    assert (talk.session.poll(), called(talk)) == (None, ["Debs", "Jordan"])
    clock.now += 1
    talk.session.poll()
    assert called(talk) == []


def test_open_calls_pulse_their_seats(own):
    talk = own()
    talk.say("rouse for debs and rayne", "debs seven")
    assert [seat for seat, it in talk.session.state().public.trackers.items() if it.pulsing] == [3]


def test_calls_survive_a_restart_with_what_was_already_answered(own):
    first = own()
    first.say("debs rolls strength plus brawl with a surge", "two", "rouse for jordan")
    first.session.poll(leaving=True)
    again = own()
    assert called(again) == ["Debs", "Jordan"]
    assert again.say("debs five successes")["characters"]["Debs"]["hunger"] == 2
    first.session.poll()
    assert called(first) == ["Jordan"]


def test_a_restart_gives_a_call_no_more_time(own, monkeypatch):
    assert own().say("rouse for debs")["status"] == "asked"
    later = time.time() + CALL_TIME
    monkeypatch.setattr(time, "time", lambda: later)
    assert own().say("four")["characters"]["Debs"]["hunger"] == 1


def test_a_call_goes_with_its_character_and_stays_with_its_table(own):
    talk = own()
    talk.say("rouse for debs and jordan", "remove debs", "yes")
    assert called(talk) == ["Jordan"]
    talk.say("new sample v5 table called Other")
    assert called(talk) == []


def test_thrown_dice_that_release_one_left_waiting_are_settled(table, tmp_path):
    shutil.copy(TESTS / "released/1/bloodstarved.db", tmp_path / "table.db")
    owed = {
        "asked_at": 0.0,
        "source": "chat",
        "summary": "Rayne dodges one damage",
        "command": {"intent": "dodge", "secret": False, "character": "Rayne", "damage": 1, "price": "double"},
        "throws": [{"who": "Rayne", "purpose": "test", "sides": 20, "faces": [20], "said": None}],
        "corrects": None,
    }
    with closing(sqlite3.connect(tmp_path / "table.db")) as database, database:
        database.execute("UPDATE state SET owed = ?", (json.dumps(owed),))
    assert table("bloodstarved").session.poll().response.roll.dice == (20,)
