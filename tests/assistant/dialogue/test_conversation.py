import pytest

from assistant.dialogue.state import ATTENTION
from tests.overhearing import overhear

FAILING = [3] * 99  # every Rouse


def hungers(talk):
    return {it.name: it.hunger for it in talk.session.table.players}


def who_got_hungrier(talk, *lines):
    before = hungers(talk)
    overhear(talk, *lines)
    return {name for name, hunger in hungers(talk).items() if hunger > before[name]}


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["Debs, give me a Rouse check.", "Jordan, you too."], {"Debs", "Jordan"}),
        (["Debs, give me a Rouse check.", "And you, Rayne."], {"Debs", "Rayne"}),
        (["Debs, a Rouse check.", "The rest of you too."], {"Debs", "Jordan", "Rayne", "Elena", "Marcus"}),
        (["Last week Debs made a Rouse check."], set()),
        (["debs give me a rouse check", "same for elena"], {"Debs", "Elena"}),
        (["Marcus, the blood is everywhere.", "Make a Rouse check."], {"Marcus"}),
        (["[Rayne] I push myself up the wall.", "[Storyteller] That'll be a Rouse check."], {"Rayne"}),
        (["Debs and Elena, both of you make a Rouse check."], {"Debs", "Elena"}),
        (["[Elena] I'll make a Rouse check."], {"Elena"}),
        (["Renfield, this is Jordan, rouse for me"], {"Jordan"}),
        (["Debs, if you go in, make a Rouse check."], set()),
        (["Debs made a Rouse check last week."], set()),
        (["[Jordan] Do I make a Rouse check?"], set()),
        (["Debs, don't make a Rouse check."], set()),
    ],
)
def test_whose_rouse_it_is(table, lines, names):
    assert who_got_hungrier(table(dice=FAILING), *lines) == names


def test_you_is_forgotten_after_a_while(table, clock):
    talk = table(dice=FAILING)
    overhear(talk, "Marcus, the blood is everywhere.")
    clock.now += ATTENTION + 1
    assert overhear(talk, "Make a Rouse check.")["reply"] == "Who?"


def test_a_name_that_answers_who_is_not_the_one_addressed(table):
    talk = table(dice=FAILING)
    assert who_got_hungrier(talk, "Hunger check.", "Elena.") == {"Elena"}
    assert overhear(talk, "Hunger check.")["reply"] == "Who?"


def test_two_commands_in_a_line_are_one_step_to_undo(table):
    talk = table(dice=FAILING)
    before = talk.session.table.characters
    assert who_got_hungrier(talk, "Debs, make a Rouse check, and Marcus, take a Stain.") == {"Debs"}
    assert talk.sheet("Marcus").stains == 1
    assert overhear(talk, "Scratch that.")["reply"].startswith("Undone")
    assert talk.session.table.characters == before


def test_undone_names_the_command_and_not_its_words(table):
    talk = table(dice=FAILING)
    overhear(talk, "Yeah, Debs, I need a Rouse check off you.")
    assert talk.say("undo that")["reply"].startswith("Undone: Rouse for Debs")


def test_a_difficulty_in_the_next_line_joins_its_roll(table):
    record = overhear(table(dice=FAILING), "Rayne, Dex plus Larceny.", "Oh, and you need three.")
    assert record["roll"]["difficulty"] == 3


def test_yes_plays_all_that_was_asked_about(table):
    talk = table(dice=FAILING)
    asked = talk.say("debs roll wits plus awareness to spot jordan, difficulty three")
    assert asked["status"] == "asked"
    assert "difficulty three" in asked["reply"]
    assert talk.say("yes")["roll"]["difficulty"] == 3


def test_an_idiom_is_not_obeyed_even_when_typed(table):
    assert table("bloodstarved", dice=FAILING).say("give it a rest, Marcus")["status"] == "ignored"


def test_the_storytellers_echo_answers_nothing(table):
    talk = table(settings={"dice": "players"})
    overhear(talk, "Debs and Jordan, make a Rouse check.")
    assert who_got_hungrier(talk, "[Debs] Oh, come on. Two.", "[Storyteller] Two.") == {"Debs"}
    assert [it.who for it in talk.session.state().calls] == ["Jordan"]


def test_the_story_round_a_call_is_not_kept(table):
    record = overhear(table(dice=FAILING), "The cellar stairs creak, Debs, give me a Rouse check.")
    assert record["heard"] == "rouse for debs"


def test_an_opponent_comes_into_being_by_description(table):
    talk = table(dice=FAILING)
    overhear(talk, "The biker, he's got five dice.")
    assert talk.sheet("Biker").npc


def test_a_round_does_not_pass_outside_a_fight(table):
    talk = table("bloodstarved", dice=FAILING)
    assert overhear(talk, "Top of the round.")["status"] == "ignored"
    assert overhear(talk, "Roll initiative.", "Top of the round.")["status"] == "done"
