"""Vampire: The Masquerade, fifth edition."""

from importlib import import_module
from pathlib import Path

from assistant.game import Game, phrase_files
from assistant.games.v5.as_meant import as_meant
from assistant.games.v5.display import card, tracker
from assistant.games.v5.replies import say
from assistant.games.v5.replies.dice_calls import name_dice
from assistant.games.v5.replies.news import news
from assistant.games.v5.replies.wording import TERMS
from assistant.games.v5.roll_panel import roll_panel
from assistant.games.v5.word_lists import lists
from models.v5.commands.beast import Rouse
from rules.v5 import RULEBOOK

TOPICS = (  # the phrase files that come first, in the order that help gives their commands
    "words",
    "hunger",
    "pools",
    "modifiers",
    "extended",
    "health",
    "beast",
    "powers",
    "notes",
    "merits",
    "conflict",
    "maneuvers",
    "opponents",
    "cast",
    "hunting",
    "experience",
    "ties",
    "blood",
    "coterie",
    "sheets",
    "reference",
    "questions",
)

GAME = Game(
    name="v5",
    title="V5",
    rulebook=RULEBOOK,
    phrases=phrase_files(Path(__file__).with_name("phrases"), first=TOPICS),
    sample=Path(__file__).with_name("sample.toml"),
    lists=lists,
    as_meant=as_meant,
    say=say,
    terms=TERMS,
    name_dice=name_dice,
    forced_check=Rouse(forced=True),
    tracker=tracker,
    card=card,
    news=news,
    roll_panel=roll_panel,
    page=lambda: import_module(f"{__name__}.page").PAGE,
    importers=lambda: import_module(f"{__name__}.importers").IMPORTERS,
    trackers=(
        *("hunger", "humanity", "stains", "degenerating", "frenzy", "down", "staked", "torpor", "dead"),
        *("health_superficial", "health_aggravated", "willpower_superficial", "willpower_aggravated"),
        *("burns", "injuries", "mended_tonight", "modifiers", "compulsion", "extended", "resonance"),
        *("found_vessel", "vessel_resonance", "had_drug", "blush", "pursued_ambition", "acted_on_desire"),
        *("bonds", "domitor", "bought", "diableries", "diablerie_xp", "diablerie_buys"),
    ),
)
