import json
import sqlite3
from contextlib import closing

import pytest

from assistant.hearing.heard import Heard
from assistant.journal import locations
from assistant.web import broadcast
from assistant.web.fight import fight_data, public_fight_data
from tests.assistant.web.served import playing, serving, views_in
from tests.table_talk import sample, talking


def players_views(game, lines, *, dice, given=None, name):
    """What the players are sent after each line."""
    with playing(sample(game, given=given), dice=dice, name=name) as session, serving(session) as served:
        return [(served.say(line).reply, served.view("players")) for line in lines]


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("v5", ["secret rouse for debs", "secret debs rolls strength plus brawl", "how hungry is debs"]),
        ("v5", ["secret hunger check for everyone", "repeat that", "status", "undo that", "redo that"]),
        ("v5", ["secret roll six dice for debs", "difficulty three", "no that was jordan"]),
        (
            "bloodstarved",
            ["secret hunger check for debs", "secret strength test for debs", "status for debs"],
        ),
    ],
)
def test_the_players_are_sent_the_same_however_a_secret_roll_falls(game, lines):
    low = players_views(game, lines, dice=[2] * 50, name="low")
    high = players_views(game, lines, dice=[9] * 50, name="high")
    assert low[0][0] != high[0][0]
    assert [view for _, view in low] == [view for _, view in high]


def test_the_players_are_sent_nothing_of_an_opponents_sheet(served):
    assert "Guard" in json.dumps(served.view("storyteller"))
    served.act("edit_sheet", table="Friday", character="Guard", changes={"armor": {"now": 17}})
    served.act("edit_sheet", table="Friday", character="Guard", changes={"health_aggravated": {"now": 29}})
    assert served.sheet("Guard").armor == 17
    assert served.view("players")["said"] == ["The table is updated."]
    assert "Guard" not in json.dumps(served.view("players"))


def test_the_page_does_not_name_the_storytellers_characters_to_the_players(served):
    def edit(who, **now):
        changes = {key: {"now": value} for key, value in now.items()}
        return lambda: served.act("edit_sheet", table="Friday", character=who, changes=changes)

    def order(intent, **fields):
        return lambda: served.act("command", intent=intent, fields=fields)

    for step, status in (
        (order("add_character", name="Sheriff", npc=True), "done"),
        (order("add_character", name="Sheriff"), "refused"),
        (edit("Debs", name="Sheriff"), "refused"),
        (edit("Sheriff", seat=999), "refused"),
        (edit("Sheriff", seat=7, name="Sheriff Vane"), "done"),
        (order("undo"), "done"),
        (order("redo"), "done"),
        (order("remove_character", character="Sheriff Vane"), "asked"),
        (lambda: served.act("say", text="repeat that"), "done"),
        (lambda: served.act("say", text="yes"), "done"),
        (lambda: served.act("say", text="add an opponent called Sheriff with four dice"), "done"),
    ):
        answer = step()
        assert answer["status"] == status, answer
        assert "Sheriff" not in json.dumps(served.view("players")), answer


def test_a_reveal_shows_the_players_that_roll(served):
    served.say(
        "roll two dice for jordan", "secret roll four dice for debs difficulty one", "secret rouse for rayne"
    )
    assert served.view("players")["roll"]["who"] == "Jordan"
    served.act("command", intent="reveal", fields={"reply": served.view("storyteller")["secrets"][0]})
    roll = served.view("players")["roll"]
    assert (roll["who"], roll["outcome"], roll["secret"]) == ("Debs", "total_failure", False)
    assert len(served.view("storyteller")["secrets"]) == 1


def test_a_reply_that_is_not_spoken_leaves_the_players_view_as_it_is(served):
    served.say("secret rouse for debs")
    before = served.view("players")
    assert served.act("command", intent="add_character", fields={"name": "Guard"})["status"] == "refused"
    assert served.view("players") == before


def test_a_secret_question_is_the_storytellers(served):
    served.act(
        "command", intent="record_power", fields={"character": "Debs", "power": "Glower", "secret": True}
    )
    served.say("secret debs uses glower")
    assert "Glower" in served.view("storyteller")["question"]["prompt"]
    assert "glower" not in json.dumps(served.view("players")).lower()


def test_a_miss_is_shown_to_the_storyteller_alone_and_talk_to_nobody(served, home):
    players = served.view("players")
    served.send(Heard("who ordered the pineapple", "talk"))
    assert (served.view("storyteller")["heard"], served.view("players")) == ([], players)
    served.send(Heard("pass the pineapple", "talk", addressed=True))
    assert served.view("storyteller")["heard"] == [{"text": "pass the pineapple", "obeyed": False}]
    assert "pineapple" not in json.dumps(served.view("players"))
    served.say("rouse for debs")
    assert not [path for path in home.rglob("*") if path.is_file() and b"pineapple" in path.read_bytes()]


def test_talk_is_forgotten(served, monkeypatch):
    monkeypatch.setattr(broadcast, "HEARD_TIME", 0.01)
    served.send(Heard("rouse for debs", "sure"))
    with served.storyteller.stream("GET", "/api/storyteller") as response:
        assert any(view["latest"] and not view["heard"] for view in views_in(response))


def test_the_last_roll_is_the_last_that_stands(served):
    served.say("roll two dice for debs", "roll four dice for jordan", "undo that")
    for audience in ("players", "storyteller"):
        assert served.view(audience)["roll"]["who"] == "Debs"
    assert [entry["struck"] for entry in served.view("storyteller")["log"]] == [None, "undone", None]


def test_the_page_follows_another_process(served):
    served.say("status")
    with served.storyteller.stream("GET", "/api/storyteller") as response:
        with talking(locations.named("Friday")) as other:
            reply = other.say("set debs hunger to four")["reply"]
        assert any(view["latest"]["reply"] == reply for view in views_in(response))


def test_damage_that_the_page_comes_upon_is_told_and_the_backup_offered(served):
    served.say("rouse for debs")
    with closing(sqlite3.connect(locations.named("Friday"))) as database, database:
        database.execute("DROP TABLE entries")
    served.view("storyteller")
    served.say("rouse for debs")  # must not be written to the file that was set aside
    assert served.view("storyteller")["table"] is None
    assert "damaged" in served.view("storyteller")["latest"]["reply"]
    assert served.act("command", intent="restore_table")["status"] == "done"


def test_the_players_view_of_a_fight_does_not_show_how_much_an_opponent_can_take(table):
    talk = table()
    talk.say("start a fight with debs and guard", "guard takes one aggravated")
    game, seen = talk.session.game, []
    for boxes in (6, 9):
        hardy = talk.session.table.with_sheets(talk.sheet("Guard").replace(max_health=boxes))
        seen.append((fight_data(game, hardy), public_fight_data(game, hardy)))
    assert seen[0][0] != seen[1][0]
    assert seen[0][1] == seen[1][1]
