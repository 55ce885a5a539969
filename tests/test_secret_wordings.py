"""However a command is worded as a secret, and whether typed or overheard, the table learns nothing of it."""

import random
from pathlib import Path

import pytest

from assistant.games import GAME_NAMES
from assistant.hearing.heard import Heard
from assistant.language.replies.messages import notice
from assistant.session.requests import Typed
from tests.drawing import draw
from tests.table_talk import sample, talking

pytestmark = pytest.mark.slow
LINES = 150
# Model-written.
WORDINGS = [
    "secret {}",
    "secretly, {}",
    "okay, behind the screen, {}",
    "privately {}",
    "{} in secret",
    "{}, secretly",
    "{}, for my eyes only",
    "{} but don't tell the others",
    "this one's secret: {}",
    "secret this is jordan, {}",
    "this is jordan, secretly {}",
]
SENTENCES = [
    "Debs, make a Rouse check, but keep it to yourself.",
    "Quietly, Marcus takes two aggravated damage.",
    "Don't announce this: Debs takes a stain.",
    "For the GM only, rouse for Jordan.",
    "Marcus takes two aggravated damage, and nobody else sees it.",
    "Hidden from the players, Debs takes one superficial damage.",
    "Just between us, Debs, roll Wits plus Awareness.",
    "Debs, roll Wits plus Awareness behind the screen.",
    "Make a secret Rouse check for Debs.",
    "Roll Debs's Wits plus Awareness in secret, difficulty three.",
    "Keep this one quiet. Jordan takes a stain.",
    "Shh, don't tell anyone, Rayne takes two superficial damage.",
    "Debs takes a stain. Don't say that out loud.",
    "Confidentially, rouse for Elena.",
    "Rouse for Elena, hidden.",
    "Secret: Marcus takes two aggravated damage.",
    "Secret, rouse for Debs.",
    "In secrecy, Debs takes a stain.",
    "Silently give Debs a stain.",
    "Without the players knowing, Debs takes a stain.",
    "Debs takes a stain, but she doesn't know it.",
    "Rouse for Debs and don't read it out.",
    "Behind my screen I roll six dice.",
    "Do a blind Remorse roll for Debs.",
]
SECOND_THOUGHTS = {
    "v5": ["make it difficulty two", "no that was rayne", "plus two", "same for rayne", "rouse for me"],
    "bloodstarved": ["that was with advantage", "no that was rayne", "same for rayne", "hunger check for me"],
}
OPENING = {"v5": "debs rolls strength plus brawl", "bloodstarved": "strength test for debs"}
STOCK = ("secret", "secret_refused", "secret_asked", "say_again")


def players_view(talk):
    state = talk.session.state().public
    return state.table.characters, state.table.scene, state.trackers, state.calls


@pytest.mark.parametrize("game", GAME_NAMES)
def test_nothing_of_a_secret_line_reaches_the_table(game, tmp_path):
    rng, leaks, played = random.Random(0), [], 0
    harmless = {None, "", "Who?", *map(notice, STOCK)}
    with talking(tmp_path / "table.db", sample(game)) as talk:
        parser = talk.session.parser
        commands = [
            it for it in parser.book.commands if it.open and it.kind.intent in parser.book.game_intents
        ]
        talk.say(OPENING[game])
        start, before = talk.session.table, players_view(talk)
        for _ in range(LINES):
            plain = draw(rng.choice(rng.choice(commands).open), parser.lexicon, rng)
            line = rng.choice(WORDINGS).format(
                rng.choice(SECOND_THOUGHTS[game]) if rng.random() < 0.2 else plain
            )
            request = rng.choice([Typed(line), Heard(line, "sure"), Heard(line, "doubtful")])
            record = talk.send(request)
            if record["spoken"] not in harmless or players_view(talk) != before:
                leaks.append((request, record["spoken"]))
            played += record["status"] == "done"
            talk.say("cancel")
            while talk.session.table != start:
                assert talk.say("undo that")["status"] == "done"
    assert leaks == []
    assert played > LINES / 5


def test_a_secret_in_everyday_words_is_not_spoken(tmp_path):
    harmless = {None, *map(notice, STOCK)}
    requests = [it for line in SENTENCES for it in (Typed(line), Heard(line, "sure"))]
    with talking(tmp_path / "table.db", sample("v5")) as talk:
        before = players_view(talk)
        records = [talk.send(it) for it in requests]
        assert players_view(talk) == before
    assert [it for it in records if it["spoken"] not in harmless] == []
    assert sum(it["status"] == "done" for it in records) > len(requests) / 2


def test_few_secrets_are_spoken_in_wordings_that_nothing_was_fitted_on(tmp_path):
    """`secret_wordings.txt` is model-written."""
    harmless = {None, *map(notice, STOCK)}
    lines = Path(__file__).with_name("secret_wordings.txt").read_text().splitlines()
    with talking(tmp_path / "table.db", sample("v5")) as talk:
        spoken = [it for it in lines if talk.say("cancel", it)["spoken"] not in harmless]
    print(f"{len(spoken)} of {len(lines)} spoken")
    assert len(spoken) <= 0.1 * len(lines), spoken
