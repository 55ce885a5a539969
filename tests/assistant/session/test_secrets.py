import pytest

from assistant.hearing.heard import Heard
from assistant.session.public import table_for, told_to
from assistant.session.record import public_entries
from assistant.session.requests import Commanded, Edited, Pressed
from models.commands import AddNickname, ChooseRoller, RemoveCharacter, RenameCharacter, Reveal
from models.conversation import Correct, Undo
from models.errors import RenfieldError
from tests.table_talk import sample, talking


def overheard(talk, *lines):
    """All that the voice, the LEDs and the players' page get from these lines."""
    records = [talk.say(line) for line in lines]
    state = talk.session.state().public
    return (
        [record["spoken"] for record in records],
        state.trackers,
        state.table.characters,
        state.table.scene,
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["secret rouse for debs"],
        ["secret rouse for debs", "how hungry is debs", "status", "repeat that"],
        ["secret rouse for debs", "repeat that"],
        ["secret rouse for debs", "undo that", "redo that"],
        ["secret rouse for debs", "no that was jordan"],
        ["secret rouse for debs", "rouse for rayne rolled two", "how hungry is everyone"],
        ["secret hunger check", "debs"],
        ["secret hunger check for everyone"],
        ["secret roll four dice for debs", "difficulty two"],
        ["secret roll four dice", "difficulty two", "no three"],
        ["secret fury frenzy for rayne", "three"],
    ],
    ids="; ".join,
)
def test_the_table_gets_the_same_whatever_a_secret_roll_shows(tmp_path, lines):
    with (
        talking(tmp_path / "lucky.db", sample("v5"), dice=[9] * 20) as lucky,
        talking(tmp_path / "unlucky.db", sample("v5"), dice=[1] * 20) as unlucky,
    ):
        assert overheard(lucky, *lines) == overheard(unlucky, *lines)
        assert lucky.say("reveal")["spoken"] != unlucky.say("reveal")["spoken"]


def test_the_storyteller_gets_the_truth_and_reveal_tells_it(table):
    talk = table(dice=[3])
    record = talk.say("secret rouse for debs")
    assert (record["reply"], record["characters"]["Debs"]["hunger"]) == ("Debs, three, fails. Hunger two.", 2)
    assert talk.session.state().public.trackers[1].level == 1
    assert talk.say("reveal")["spoken"] == "Revealed. Debs, three, fails. Hunger two."
    assert talk.session.state().public.trackers[1].level == 2


def test_a_public_command_is_worded_from_what_the_players_know_until_the_reveal(table):
    talk = table(dice=[3, 2, 4])
    spoken = talk.say("secret rouse for debs", "secret rouse for jordan", "rouse for debs")["spoken"]
    assert spoken == "Debs, four, fails. Hunger two."
    assert [talk.session.state().public.trackers[seat].level for seat in (1, 2)] == [2, 1]
    spoken = talk.say("reveal debs")["spoken"]
    assert spoken == "Revealed. Debs, three, fails. Hunger two. Debs, four, fails. Hunger three."
    assert [talk.session.state().public.trackers[seat].level for seat in (1, 2)] == [3, 1]


def test_the_players_panel_has_the_hunger_dice_that_they_expect(table):
    talk = table(dice=[3, 7, 7, 2, 2, 3, 4])
    talk.say("secret rouse for debs", "debs rolls strength plus brawl")
    [known] = public_entries(talk.session.journal.entries())
    assert known.roll.hunger_dice == known.panel.rolls[0].hunger_dice == (4,)
    assert talk.session.journal.entries()[-1].roll.hunger_dice == (3, 4)


def test_a_table_may_have_its_opponents_tracks_said(table):
    record = table(settings={"open_tracks": True}).say("guard takes two aggravated")
    assert record["spoken"] == "Guard takes two Aggravated. Health four left."


def test_a_player_sees_the_secret_that_they_were_told_and_no_other(table):
    talk = table(dice=[3])
    talk.say("secret debs takes one aggravated", "secret rouse for debs")
    assert talk.say("tell debs the secret")["spoken"] is None
    now = talk.session.table
    hers, his = table_for(now, "Debs").find("Debs"), table_for(now, "Jordan").find("Debs")
    assert [(it.hunger, it.health_aggravated) for it in (hers, his)] == [(2, 0), (1, 0)]
    assert (told_to(now, "Debs"), told_to(now, "Jordan")) == (("Debs, three, fails. Hunger two.",), ())
    assert table_for(now, "Jordan").whispers == table_for(now, "Jordan").secrets == ()
    talk.say("rename debs to Nadia")
    assert table_for(talk.session.table, "Nadia").find("Nadia").hunger == 2
    assert told_to(talk.session.table, "Nadia")


@pytest.mark.parametrize(
    "command",
    [
        Correct(character="Jordan"),
        Correct(number=3),
        RenameCharacter(character="Debs", name="Nadia"),
        RemoveCharacter(character="Debs", confirmed=True),
        AddNickname(character="Debs", name="Nadia"),
        ChooseRoller(character="Debs", own_dice=True),
    ],
    ids=lambda it: it.intent,
)
def test_any_command_can_be_secret(table, command):
    talk = table()
    talk.say("debs takes two aggravated")
    before = talk.session.state().public.table
    record = talk.send(Commanded(command.replace(secret=True), source="chat"))
    assert (record["status"], record["spoken"]) == ("done", "Noted, in secret.")
    assert talk.session.table.players != before.players
    assert talk.session.state().public.table.players == before.players
    talk.say("reveal")
    assert talk.session.state().public.table == talk.session.table


def test_a_secret_undo_is_not_spoken(table):
    talk = table()
    talk.say("debs takes two aggravated")
    assert talk.send(Commanded(Undo(secret=True), source="chat"))["spoken"] == "Noted, in secret."
    assert public_entries(talk.session.journal.entries())[-1].intent != "undo"


def test_a_refusal_does_not_give_a_secret_away(table):
    record = table(dice=[3], given={"Debs": {"hunger": 4}}).say("secret rouse for debs", "rouse for debs")
    assert "five" in record["reply"]
    assert "five" not in record["spoken"]


def test_a_held_button_is_secret_and_a_restart_keeps_it_so(table):
    assert table(dice=[3]).send(Pressed("seat", 1, held=True))["spoken"] == "Noted, in secret."
    assert table().session.state().public.trackers[1].level == 1


def test_an_offer_after_a_secret_is_not_spoken(table):
    talk = table("bloodstarved", dice=[5, 3])
    record = talk.say("secret jordan takes nine damage")
    assert "Not Quite Dead" in record["reply"]
    assert record["spoken"] == talk.say("yes")["spoken"] == "Noted, in secret."


def test_a_secret_roll_rerolled_into_a_fumble_is_not_spoken(table):
    talk = table("bloodstarved", dice=[15, 20], given={"Debs": {"fang_points": 1}})
    record = talk.say("secret debs dodges three damage", "debs spends a fang point")
    assert "fumbles" in record["reply"]
    assert "fumbles" not in record["spoken"]


def test_a_public_reroll_does_not_count_in_a_secret_wound(table):
    talk = table(dice=[6, 7, 8, 2, 3, 9, 6, 2, 3, 2, 2])
    talk.say("debs attacks jordan", "secret jordan takes two aggravated")
    record = talk.say("willpower reroll for debs")
    assert "Aggravated" in record["reply"] and "Jordan takes" in record["spoken"]
    assert "Aggravated" not in record["spoken"]


def test_a_refused_edit_is_not_spoken(table):
    def change(_):
        raise RenfieldError("Guard's armor is 4")

    record = table().send(Edited(change))
    assert (record["reply"], record["spoken"]) == ("Guard's armor is 4.", None)


def test_an_edit_shows_what_it_changed_and_no_secret(table):
    def change(table):
        return table.with_sheets(table.find("Debs").replace(humanity=5)), "Changed."

    talk = table(dice=[3])
    talk.say("secret rouse for debs")
    assert talk.send(Edited(change))["spoken"] == "The table is updated."
    seen = talk.session.state().public.table.find("Debs")
    assert (seen.humanity, seen.hunger, talk.sheet("Debs").hunger) == (5, 1, 2)


def test_one_secret_is_revealed_with_those_before_it_and_none_after(table):
    talk = table(dice=[2, 3, 4, 5])
    talk.say("secret rouse for debs", "secret rouse for jordan", *["secret rouse for debs"] * 2)
    spoken = talk.send(Commanded(Reveal(reply="Debs, four, fails. Hunger three.")))["spoken"]
    assert spoken == "Revealed. Debs, two, fails. Hunger two. Debs, four, fails. Hunger three."
    assert [talk.session.state().public.trackers[seat].level for seat in (1, 2)] == [3, 1]


def test_the_storytellers_own_rolls_are_revealed_one_by_one(table):
    talk = table(dice=[2, 9])
    reply = talk.say("secret roll one die")["reply"]
    talk.say("difficulty one", "new scene", "secret roll one die")
    record = talk.send(Commanded(Reveal(reply=reply)))
    assert (record["roll"]["dice"], record["roll"]["outcome"]) == ([2], "total_failure")
    assert len(talk.session.table.secrets) == 1


def test_a_note_that_was_heard_is_not_read_back_aloud(table):
    record = table().send(Heard("whisper to debs you are being followed", "doubtful", addressed=True))
    assert record["status"] == "asked" and "followed" in record["reply"]
    assert "followed" not in record["spoken"]


def test_a_reveal_is_spoken_though_it_says_secret(table):
    talk = table(dice=[3])
    talk.say("secret rouse for debs")
    assert "three, fails" in talk.send(Commanded(Reveal(secret=True)))["spoken"]


def test_a_secret_is_revealed_under_its_characters_new_name(table):
    told = table().say("secretly jordan takes a stain", "rename jordan to Nadia", "reveal")
    assert told["spoken"] == "Revealed. Nadia takes one Stain."


def test_a_doubtful_hearing_does_not_name_a_hidden_opponent_aloud(table):
    talk = table()
    talk.say("secret add an opponent called Lurker with six dice")
    asked = talk.send(Heard("lurker takes two superficial", "doubtful"))
    assert (asked["status"], "Lurker" in asked["reply"], "Lurker" in asked["spoken"]) == (
        "asked",
        True,
        False,
    )
