"""Bloodstarved, gathered into its record."""

from importlib import import_module
from pathlib import Path

from assistant.game import Game, phrase_files
from assistant.games.bloodstarved.as_meant import as_meant
from assistant.games.bloodstarved.display import card, tracker
from assistant.games.bloodstarved.replies import say
from assistant.games.bloodstarved.replies.dice_calls import name_dice
from assistant.games.bloodstarved.replies.news import news
from assistant.games.bloodstarved.replies.wording import TERMS
from assistant.games.bloodstarved.roll_panel import roll_panel
from assistant.games.bloodstarved.word_lists import lists
from models.bloodstarved.commands import HungerCheck
from rules.bloodstarved import RULEBOOK

TOPICS = (  # the phrase files that come first, in the order that help gives their commands
    "words",
    "hunger",
    "tests",
    "edges",
    "fights",
    "harm",
    "powers",
    "levels",
    "sheets",
    "time",
    "questions",
)

GAME = Game(
    name="bloodstarved",
    title="Bloodstarved",
    rulebook=RULEBOOK,
    phrases=phrase_files(Path(__file__).with_name("phrases"), first=TOPICS),
    sample=Path(__file__).with_name("sample.toml"),
    lists=lists,
    as_meant=as_meant,
    say=say,
    terms=TERMS,
    name_dice=name_dice,
    forced_check=HungerCheck(),
    tracker=tracker,
    card=card,
    news=news,
    roll_panel=roll_panel,
    page=lambda: import_module(f"{__name__}.page").PAGE,
    trackers=(
        "hunger_die",
        "hp",
        "blood_wounds",
        "fang_points",
        "effects",
        "edges",
        "not_quite_dead_used",
        "dead",
    ),
)
