"""Several commands in one line."""

import pytest

from assistant.session.session import Session

OWN = {"dice": "players"}


@pytest.fixture
def line(monkeypatch):
    """Says plain phrases as one line, whatever would join them in speech."""

    def say(talk, *phrases):
        commands = [talk.session.parser.read(it, addressed=True).command for it in phrases]
        with monkeypatch.context() as patch:
            patch.setattr(
                Session, "_obey", lambda self, _, origin: self._transactions().obey(commands, origin)
            )
            return talk.say(phrases[0])

    return say


def called(talk):
    return {call.who: call.dice for call in talk.session.state().calls}


def test_two_commands_are_one_reply_and_one_step(table, line):
    talk = table(dice=[3, 4])
    start = talk.session.table
    record = line(talk, "rouse for debs", "jordan takes a stain", "rouse for rayne")
    assert all(name in record["spoken"] for name in ("Debs", "Jordan", "Rayne"))
    end = talk.session.table
    talk.say("undo that")
    assert talk.session.table == start
    talk.say("redo that")
    assert talk.session.table == end


def test_a_refused_command_does_not_stop_the_others(table, line):
    record = line(table(dice=[3], given={"Debs": {"hunger": 5}}), "rouse for jordan", "rouse for debs")
    assert (record["status"], record["characters"]["Jordan"]["hunger"]) == ("done", 2)


@pytest.mark.parametrize(("who", "answer"), [(" for debs", "two"), ("", "debs two")])
def test_a_second_call_waits_for_the_first(table, line, who, answer):
    talk = table("bloodstarved", settings=OWN)
    assert line(talk, f"hunger check{who}", f"intellect test{who}")["status"] == "asked"
    record = table("bloodstarved").say(answer)  # after a restart
    assert record["characters"]["Debs"]["hunger_die"] == 8
    assert record["spoken"].endswith("Debs: Intellect, d twenty.")
    assert talk.say("nine")["roll"]["outcome"] == "success"


def test_calls_to_different_characters_are_open_together(table, line):
    talk = table(settings=OWN)
    record = line(talk, "rouse for debs", "rouse for jordan", "rayne takes a stain")
    assert (list(called(talk)), record["characters"]["Rayne"]["stains"]) == (["Debs", "Jordan"], 1)


def test_each_of_a_group_goes_on_at_their_own_pace(table, line):
    talk = table("bloodstarved", settings=OWN, given={"Rayne": {"own_dice": False}}, dice=[5, 9])
    line(talk, "hunger check for everyone", "strength test for everyone")
    talk.say("jordan five")
    calls = called(talk)
    assert (calls["Jordan"], calls["Debs"]) == ("Strength, d twenty", "Hunger check, d ten")
    assert "Rayne" not in calls


def test_the_rest_waits_for_a_question_and_is_undone_with_it(table, line):
    talk = table(dice=[3, 4])
    start = talk.session.table
    assert line(talk, "new scene", "hunger check", "rouse for rayne")["status"] == "asked"
    assert talk.sheet("Rayne") == start.find("Rayne")
    assert talk.say("debs")["roll"]["who"] == "Rayne"
    talk.say("undo that")
    assert talk.session.table == start


def test_the_rest_is_played_when_thrown_dice_take_their_default(table, line, clock):
    talk = table("bloodstarved", dice=[20, 1])
    line(talk, "debs dodges two damage", "hunger check for jordan")
    clock.now += 60
    talk.session.poll()
    assert talk.sheet("Jordan").hunger_die == 8


def test_a_difficulty_goes_to_the_call_before_it(table, line):
    talk = table(settings=OWN)
    line(talk, "debs rolls strength plus brawl", "difficulty three")
    assert talk.say("two successes")["roll"]["outcome"] == "failure"


def test_undoing_a_line_does_not_speak_its_secret(table, line):
    talk = table(dice=[3])
    line(talk, "secret jordan takes a stain", "rouse for debs")
    assert talk.say("undo that")["spoken"] == "A secret is undone."
    assert not [it for it in talk.session.journal.entries() if "stain" in it.summary and not it.secret]


def test_the_public_step_of_a_line_keeps_none_of_its_secret_words(table, line):
    talk = table(dice=[3])
    line(talk, "secret jordan takes a stain", "rouse for debs")
    secret, public = talk.session.journal.entries()
    assert (public.secret, secret.secret) == (False, True)
    assert "jordan" not in f"{public.heard} {public.summary}".lower()
