"""Lines by themselves. All are model-written and model-labelled, and the scorers were fitted on them."""

import csv
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from assistant.dialogue.door import Context, Utterance
from assistant.dialogue.interpreter import interpret
from assistant.dialogue.state import DialogueState
from assistant.games import GAME_NAMES, load_game
from assistant.language.parsing.parser import parser_for
from assistant.session.trials import is_refused
from models.sender import UNKNOWN_VOICE
from tests.table_talk import sample

FOLDER = Path(__file__).parents[2] / "phrasings"
MOST_TYPED_TALK_OBEYED, MOST_TALK_TAKEN = 0.02, 0.01
A_ROLL = {"v5": "debs rolls six dice", "bloodstarved": "charisma test for debs"}  # for corrections to follow
# What a line may say beyond its plain form: "from the fire", "not Jordan".
DESCRIPTIONS = {"choice", "count", "hazard", "last", "source", "weapon", "wrong"}

pytestmark = pytest.mark.slow


@cache
def context(name):
    game, table = load_game(name), sample(name)
    return Context(parser_for(game, table), game, table, allows=lambda it: not is_refused(game, table, it))


@cache
def commands(game, text, *, overheard=False, after=""):
    """What a line would play without a question first. `after` a typed line, the rules allow anything."""
    utterance = Utterance(text, UNKNOWN_VOICE, addressed=False) if overheard else Utterance(text)
    state, table = DialogueState(), context(game)
    if after:
        state = replace(interpret(Utterance(after), state, table)[1], addressed=None)
        table = replace(table, allows=lambda _: True)
    return [it.command for it in interpret(utterance, state, table)[0].acts if it.is_sure and not it.doubt]


def in_full(found, plain):
    """Each person's command, with every field but the descriptions that the plain form lacks."""
    unsaid = {it for it in DESCRIPTIONS if not getattr(plain[0], it, None)}
    unsaid |= {"foe"}  # one whose level is not on record changes nothing
    return {
        name: (it.intent, it.model_dump(exclude={"character", "others", *unsaid}))
        for it in found
        for name in (getattr(it, "character", None), *(getattr(it, "others", None) or ()))
    }


def in_each_game(path):
    return [(game, line) for game in GAME_NAMES for line in (FOLDER / path).read_text().splitlines()]


@pytest.mark.parametrize(
    ("path", "least_right", "most_wrong"),
    [
        ("typed_1/phrasings.tsv", 0.98, 0.01),
        ("typed_2/phrasings.tsv", 0.96, 0.01),
        ("calls/calls.tsv", 0.96, 0),
    ],
)
def test_a_line_means_its_plain_form(path, least_right, most_wrong):
    with (FOLDER / path).open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    right, wrong = 0, []
    for row in rows:
        is_call = path.startswith("calls")
        said = commands(row["game"], row["said"], overheard=is_call, after=A_ROLL[row["game"]] * is_call)
        plain = commands(row["game"], row["means"])
        assert plain, row["means"]
        if in_full(said, plain) == in_full(plain, plain):
            right += 1
        elif said:
            wrong.append((row["said"], said, plain))
    print(f"{path}: {right} of {len(rows)} right, {len(wrong)} wrong")
    assert len(wrong) <= most_wrong * len(rows), wrong
    assert right >= least_right * len(rows)


@pytest.mark.parametrize("path", ["typed_1/chatter.txt", "typed_2/chatter.txt"])
def test_typed_talk_is_rarely_obeyed(path):
    obeyed = [line for game, line in in_each_game(path) if commands(game, line)]
    print(f"{path}: {len(obeyed)} of {len(in_each_game(path))} typed lines of talk obeyed")
    assert len(obeyed) <= MOST_TYPED_TALK_OBEYED * len(in_each_game(path)), obeyed


@pytest.mark.parametrize("path", ["typed_1/chatter.txt", "typed_2/chatter.txt"])
def test_overheard_talk_is_never_a_plain_phrase_and_rarely_a_call(path):
    talk = in_each_game(path)
    assert [line for game, line in talk if context(game).parser.read(line, addressed=False)] == []
    taken = [line for game, line in talk if commands(game, line, overheard=True)]
    print(f"{path}: {len(taken)} of {len(talk)} overheard lines of talk taken")
    assert len(taken) <= MOST_TALK_TAKEN * len(talk), taken


def test_near_misses_of_calls_are_never_obeyed():
    talk = in_each_game("calls/near_misses.txt")
    assert [line for game, line in talk if commands(game, line, overheard=True)] == []
