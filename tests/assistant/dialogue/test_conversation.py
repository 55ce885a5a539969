import pytest

from assistant.dialogue.state import ATTENTION
from assistant.hearing.heard import Heard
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
        (["Debs, give me a Rouse check.", "You, too, Marcus."], {"Debs", "Marcus"}),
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
        (["Debs, you go in. Make a Rouse check. Rayne, please."], {"Rayne"}),
        (["Debs has left. Make a Rouse check. Rayne."], {"Rayne"}),
        (["Debs, you go in. Make a Rouse check. Rayne?"], {"Debs"}),
        (["Debs, make a Rouse check. Rayne, you're next."], {"Debs"}),
        (["Everyone but Rayne, make a Rouse check."], {"Debs", "Jordan", "Elena", "Marcus"}),
        (["Everyone make a Rouse check, apart from Debs and Elena."], {"Jordan", "Rayne", "Marcus"}),
        (["Debs, you go in. Make a Rouse check. Rayne. What do you do?"], {"Debs"}),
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


@pytest.mark.parametrize(("certainty", "names"), [("talk", {"Elena"}), ("doubtful", set())])
def test_a_name_that_may_have_been_misheard_is_not_the_one_addressed(table, certainty, names):
    talk = table(dice=FAILING)
    talk.send(Heard("Elena.", certainty))
    assert who_got_hungrier(talk, "Hunger check.") == names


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


@pytest.mark.parametrize(("before", "difficulty"), [("It's a three.", 3), ("It's six, wake up.", None)])
def test_a_bare_number_is_a_difficulty_only_just_before_its_roll(table, before, difficulty):
    record = overhear(table(dice=FAILING), f"{before} Make a Wits plus Stealth roll, Debs.")
    assert record["command"]["difficulty"] == difficulty


@pytest.mark.parametrize("ending", ["plus Stealth difficulty", "plus all difficulty six"])
def test_a_roll_that_has_lost_a_word_is_asked_about(table, ending):
    assert overhear(table(dice=FAILING), f"Debs rolls Wits {ending}")["status"] == "asked"


@pytest.mark.parametrize(
    "line", ["Debs takes the stairs. It's only a superficial resemblance.", "Rayne feeds the horses."]
)
def test_the_games_words_in_their_everyday_sense_are_talk(table, line):
    assert overhear(table(dice=FAILING), line)["status"] == "ignored"


@pytest.mark.parametrize(
    ("faces", "status"), [("Five, five, three,", "ignored"), ("Five, five, three, five.", "done")]
)
def test_a_list_that_is_a_face_short_is_no_count_of_successes(table, faces, status):
    talk = table()
    talk.say("use our own dice")
    assert talk.say("debs rolls four dice with no hunger dice")["status"] == "asked"
    assert overhear(talk, faces)["status"] == status


def test_a_difficulty_may_come_two_sentences_before_its_roll(table):
    line = "You need four successes. It's an old lock. Rayne, roll Dexterity and Larceny."
    assert overhear(table(dice=FAILING), line)["roll"]["difficulty"] == 4


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["Debs, Rouse check.", "Nice one."], None),
        (["Debs, take two aggravated.", "Jordan, you're next."], None),
        (
            ["Everyone roll Wits and Awareness.", "Debs three, Jordan two, Rayne one."],
            "Debs: three successes. Jordan: two successes. Rayne: one success.",
        ),
        (
            ["Elena, Rouse check.", "Debs, Rouse check.", "A seven.", "Rayne, Rouse check."],
            "Rayne: Rouse, one die.",
        ),
    ],
)
def test_what_follows_a_call_for_the_tables_own_dice(table, lines, reply):
    talk = table()
    talk.say("use our own dice")
    assert overhear(talk, *lines)["reply"] == reply


@pytest.mark.parametrize(
    ("before", "level"),
    [("Rayne's up against a level five hunter.", 5), ("The lift stops at level five.", None)],
)
def test_only_a_foes_level_joins_a_test(table, before, level):
    record = overhear(table("bloodstarved", dice=FAILING), f"{before} Rayne, roll Dexterity.")
    assert record["command"]["level"] == level


def test_a_name_after_but_that_is_spoken_to_is_no_exception(table):
    talk = table(dice=FAILING)
    overhear(talk, "Everyone, make a Rouse check. But Debs, you take a Stain.")
    assert [it.name for it in talk.session.table.players if it.stains] == ["Debs"]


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
