"""Loose wordings mean their plain phrase. `phrasings.tsv` is model-written and model-labelled."""

import csv
from pathlib import Path

import pytest

from assistant.games.bloodstarved import GAME
from assistant.language.parsing.parser import parser_for
from tests.table_talk import sample

with Path(__file__).with_name("phrasings.tsv").open(newline="") as file:
    PHRASINGS = [(row["said"], row["means"], row["also"]) for row in csv.DictReader(file, delimiter="\t")]

PLAIN = (
    "hunger check",
    "hunger check for everyone",
    "hunger check for debs with disadvantage rolled three",
    "how hungry is everyone",
    "status",
    "status for debs",
    "strength test for debs with advantage against level three rolled six",
    "debs strength against jordan dexterity",
    "roll initiative",
    "initiative for debs",
    "debs attacks for twenty damage",
    "debs attacks unarmed against level two for three damage",
    "debs shoots against level ten for three damage",
    "debs dodges against level two three damage",
    "debs takes four damage",
    "debs takes a blood wound",
    "debs takes two blood wounds",
    "debs feeds one die",
    "debs feeds two dice",
    "heal debs",
    "rest for everyone",
    "set debs hunger die to eight",
    "debs uses claws",
    "marcus uses ferocity cat like",
    "debs tracks",
    "debs eats food",
    "debs is bound in silver",
    "debs is free of silver",
    "hunger effect for debs",
    "give debs a fang point",
    "debs spends a fang point",
    "level up debs favoring dexterity",
    "start a fight",
    "next moment",
    "end the fight",
    "new scene",
    "new night",
    "new session",
)

TALK = (
    "debs has really long claws",
    "elena is a real drain on my patience",
    "marcus has the strength of ten men",
    "debs will be late",
    "what a misfortune for elena",
    "elena feeds the pigeons every morning",
    "marcus dodges the question",
    "debs lost track of time",
    "debs takes the initiative",
    "time heals all wounds",
    "jordan rolls his eyes",
    "the silver is in the top drawer",
)


@pytest.fixture(scope="module")
def parser():
    return parser_for(GAME, sample("bloodstarved"))


def test_every_plain_phrase_is_open_and_means_something_of_its_own(parser):
    readings = {line: parser.read(line, addressed=False) for line in PLAIN}
    assert [line for line, reading in readings.items() if reading is None] == []
    assert len({reading.command for reading in readings.values()}) == len(PLAIN)


@pytest.mark.parametrize(("said", "means", "also"), PHRASINGS)
def test_a_loose_wording_means_its_plain_phrase_and_only_the_listed_detail_more(parser, said, means, also):
    loose, plain = (parser.read(line, addressed=True).command.as_data() for line in (said, means))
    assert loose == plain | dict([also.split("=")] if also else [])


@pytest.mark.parametrize("line", TALK)
def test_talk_is_no_command_even_when_typed(parser, line):
    assert parser.read(line, addressed=True) is None


def test_only_a_table_with_its_own_weapon_overhears_its_name(parser):
    armed = parser_for(GAME, sample("bloodstarved", settings={"weapons": {"Fire_Axe": "d8"}}))
    assert armed.read("debs attacks with a fire axe", addressed=False).command.weapon == "fire axe"
    assert parser.read("debs attacks with a fire axe", addressed=False) is None
