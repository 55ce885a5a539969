"""Lines that a careless reading would play wrongly. Each must come to exactly what its plain phrases do."""

import pytest

from tests.overhearing import overhear
from tests.table_talk import sample, talking

GIVEN = {"v5": {"Debs": {"health_superficial": 2, "stains": 1}}, "bloodstarved": {"Debs": {"fang_points": 1}}}
DICE = [3, 8, 2, 6, 1] * 20
OTHERS = ("jordan", "rayne", "marcus", "elena")


@pytest.fixture
def play(tmp_path):
    """The last record of some lines, at a table of their own. Those with no label are the Storyteller's."""

    def play(game, lines, *, typed=False, dice="renfield", label="[Storyteller] "):
        table = sample(game, given=GIVEN[game], settings={"dice": dice})
        with talking(tmp_path / f"{typed}.db", table, dice=DICE) as talk:
            if typed:
                return talk.say("status", *lines)
            return overhear(talk, *(it if it.startswith("[") else label + it for it in lines))

    return play


def each(phrase, names=OTHERS):
    return [phrase.format(it) for it in names]


RIDERS = [
    (
        "Everyone takes one aggravated, but Debs, you take two.",
        ["debs takes two aggravated", *each("{} takes one aggravated")],
    ),
    (
        "everyone takes two aggravated except debs who takes one",
        ["debs takes one aggravated", *each("{} takes two aggravated")],
    ),
    ("Two XP each, three for Debs.", ["give debs three experience", *each("give {} two experience")]),
    (
        "Everyone gets two XP, and Debs gets an extra one.",
        ["give debs three experience", *each("give {} two experience")],
    ),
    (
        "Debs, three aggravated, Jordan, two, Rayne, one.",
        ["debs takes three aggravated", "jordan takes two aggravated", "rayne takes one aggravated"],
    ),
    ("Debs takes a Stain and Jordan takes the same.", each("{} takes a stain", ("debs", "jordan"))),
    ("Rayne, two Rouse checks, Elena just one.", ["rouse for rayne", "rouse for rayne", "rouse for elena"]),
    ("Everybody give me a Rouse check. Not you, Debs.", each("rouse for {}")),
    ("Everyone make a Rouse check. Debs, you can skip it.", each("rouse for {}")),
    ("Three XP for everyone, minus Debs.", each("give {} three experience")),
    ("Debs and Jordan, Rouse check, actually just Jordan.", ["rouse for jordan"]),
    ("Give Jordan three XP, or no, four, he did the recap.", ["give jordan four experience"]),
    ("Elena, take a Stain. Actually make it two.", ["elena takes two stains"]),
    ("Jordan, Rouse check. Marcus takes a Stain. Just kidding.", ["rouse for jordan"]),
]
DIRECTIONS = [
    ("v5", "Rayne takes two superficial from Debs.", ["rayne takes two superficial"]),
    ("v5", "Debs does three superficial to the guard.", ["guard takes three superficial"]),
    ("v5", "Marcus hits Debs for three superficial.", ["debs takes three superficial"]),
    ("v5", "The guard punches Rayne, two superficial.", ["rayne takes two superficial"]),
    ("v5", "Rayne shoves Elena out of the way and takes two aggravated.", ["rayne takes two aggravated"]),
    ("v5", "The guard turns, and Debs hits him for three superficial.", ["guard takes three superficial"]),
    ("v5", "Debs, take off a Stain.", ["set debs stains to 0"]),
    ("bloodstarved", "Debs, you get hit for two damage.", ["debs takes two damage"]),
    ("bloodstarved", "Debs, that'll cost you a Fang Point.", ["set debs fang points to 0"]),
    ("bloodstarved", "Jordan, make a Dex test or take three damage.", ["dexterity test for jordan"]),
]


@pytest.mark.parametrize(("game", "line", "phrases"), [*(("v5", *it) for it in RIDERS), *DIRECTIONS])
def test_a_line_comes_to_its_plain_phrases(play, game, line, phrases):
    heard, typed = play(game, [line]), play(game, phrases, typed=True)
    assert heard["status"] == typed["status"] == "done"
    assert heard["characters"] == typed["characters"]


@pytest.mark.parametrize(
    ("lines", "phrases"),
    [
        (
            ["Rayne, take two Stains.", "[Rayne] That's harsh.", "Fair, one Stain then."],
            ["rayne takes a stain"],
        ),
        (["Rayne, take a Stain.", "Fine, Rayne, take another Stain."], ["rayne takes two stains"]),
        (["Debs attacks the guard.", "He takes two superficial."], ["debs attacks guard"]),
        (
            ["Debs, take four superficial.", "[Debs] Ouch, I take two superficial then."],
            ["debs takes four superficial"],
        ),
        (
            ["Jordan, take one agg. Debs, you're lucky.", "[Jordan] How much?", "One agg."],
            ["jordan takes one aggravated"],
        ),
        (
            ["Debs, that's a Rouse check to Surge, and then Strength plus Athletics."],
            ["debs rolls strength plus athletics with a surge"],
        ),
        (["[Rayne] I punch the guard.", "All right, Strength plus Brawl."], ["rayne attacks guard"]),
        (
            [
                "[Debs] I'll roll Strength plus Brawl, and I'm surging.",
                "So give me a Rouse check for the Surge.",
            ],
            ["debs rolls strength plus brawl with a surge"],
        ),
    ],
)
def test_what_is_said_again_is_played_once(play, lines, phrases):
    heard, typed = play("v5", lines), play("v5", phrases, typed=True)
    assert heard["characters"] == typed["characters"]
    assert heard["roll"] in (None, typed["roll"])


def test_one_of_a_group_has_their_own_advantage(play):
    record = play("bloodstarved", ["Debs and Jordan, Dexterity test, Debs with advantage."], dice="players")
    assert record["reply"] == "Debs: Dexterity, two d twenty. Jordan: Dexterity, d twenty."


def test_an_unknown_voice_that_tells_two_results_is_asked_whose_the_second_is(play):
    lines = ["Debs and Rayne, Dex plus Athletics.", "Debs got four, I got two."]
    record = play("v5", lines, dice="players", label="")
    assert record["reply"].startswith("Debs: four successes")
    assert record["reply"].endswith("whose?")


def test_a_new_call_is_no_answer_to_an_open_question(play):
    lines = ["Rayne, roll to hit.", "[Rayne] Six.", "Marcus, dodge, it's three damage."]
    assert play("bloodstarved", lines, dice="players")["command"]["intent"] == "dodge"


@pytest.mark.parametrize(
    ("line", "fields"),
    [("hey renfield rouse jordan", {"secret": False}), ("rouse elena to dice", {"best_of": 2})],
)
def test_a_typed_line_is_read_as_it_was_meant(play, line, fields):
    assert fields.items() <= {"secret": False, **play("v5", [line], typed=True)["command"]}.items()


def test_a_call_that_a_recognizer_breaks_with_a_comma_is_no_secret(play):
    record = play("v5", ["Elena, make a Composure, plus Investigation roll."])
    assert (record["status"], record["spoken"]) == ("done", record["reply"])


def test_what_a_group_shares_is_said_once(play):
    reply = play("v5", ["Two XP each, three for Rayne, and one for Debs."])["reply"]
    assert reply.startswith("Two experience for Jordan, Marcus and Elena. Three experience for Rayne.")


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("v5", "does marcus take two aggravated"),
        ("v5", "[Rayne] do i make a rouse check"),
        ("v5", "Debs takes two aggravated. Just kidding."),
        ("v5", "Fail this and Marcus takes two Stains."),
        ("v5", "Elena, you take one agg for every turn you stay in there."),
        ("v5", "Debs, that would be two Stains, but your Conviction covers it."),
        ("v5", "jordan no need for a rouse check"),
        ("v5", "Debs hits him for three superficial."),
        ("v5", "[Debs] I drain my glass."),
        ("v5", "The guard is down the hall, smoking."),
        ("bloodstarved", "[Marcus] I drive the stake through his heart."),
        ("bloodstarved", "Debs, you take three damage on a failure."),
        ("bloodstarved", "Marcus, you're on one Blood Wound."),
        ("bloodstarved", "Debs, the jogger has three dice of blood in him."),
        ("bloodstarved", "Rayne, you already took three damage from that."),
        ("bloodstarved", "Debs takes a quick rest on the bench."),
    ],
)
def test_talk_with_a_commands_words_is_let_pass(play, game, line):
    assert play(game, [line])["status"] == "ignored"


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("v5", "Debs takes four superficial and Marcus takes half that."),
        ("v5", "Debs pulls Jordan out of the fire, he takes one aggravated."),
        ("v5", "Debs, Strength plus Athletics. Rayne, same but with Dex."),
        ("v5", "[Jordan] Debs, give me a Rouse check."),
        ("v5", "Marcus, your bullet hits, that's four superficial."),
        ("v5", "Everyone in the car, give me a Stamina plus Athletics."),
        ("v5", "Jordan, Charisma plus Persuasion, and add a die for the suit, but lose two for the smell."),
        ("v5", "Rayne, Wits plus Awareness, oh wait, you're not there."),
        ("bloodstarved", "Debs, one more Blood Wound and you're dead."),
        ("bloodstarved", "Hunger check for Marcus Willpower."),
        ("bloodstarved", "Elena, roll Charisma or Intellect."),
    ],
)
def test_a_line_that_leaves_room_for_doubt_draws_a_question(play, game, line):
    record = play(game, [line])
    assert (record["status"], record["reply"][-1]) == ("asked", "?")


@pytest.mark.parametrize(
    ("game", "lines", "phrases"),
    [
        ("v5", ["Debs, Rouse check.", "[Debs] One sec.", "[Debs] Nine."], ["rouse for debs", "nine"]),
        ("v5", ["Marcus, Rouse check.", "[Marcus] Didn't pass."], ["rouse for marcus", "failed"]),
        (
            "v5",
            ["Debs and Jordan, Rouse checks.", "[Debs] I got a two and Jordan got a seven."],
            ["rouse for debs", "two", "rouse for jordan", "seven"],
        ),
        (
            "v5",
            ["Jordan, Rouse check.", "[Jordan] Please not a one.", "[Jordan] Eight."],
            ["rouse for jordan", "eight"],
        ),
        (
            "v5",
            ["Debs, Rouse check.", "[Debs] Seven. Oh, it's cocked.", "[Debs] Two."],
            ["rouse for debs", "two"],
        ),
        (
            "bloodstarved",
            ["Debs, Hunger check.", "[Debs] I'm on nine HP.", "[Debs] Eight."],
            ["hunger check for debs", "eight"],
        ),
    ],
)
def test_a_call_takes_only_its_real_answer(play, game, lines, phrases):
    heard, typed = play(game, lines, dice="players"), play(game, phrases, typed=True, dice="players")
    assert heard["status"] == typed["status"] == "done"
    assert (heard["characters"], heard["roll"]) == (typed["characters"], typed["roll"])


@pytest.mark.parametrize(("edge", "second"), [("disadvantage", [19]), ("advantage", None)])
def test_a_second_d20_that_is_told_late_counts_if_it_would_be_kept(play, edge, second):
    lines = [f"Debs, Strength test with {edge}.", "[Debs] Three.", "[Debs] And a nineteen."]
    assert (play("bloodstarved", lines, dice="players")["roll"] or {}).get("dice") == second
