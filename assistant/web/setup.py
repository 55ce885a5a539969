"""What the Storyteller's page asks for only when it is wanted: tables, forms and phrases."""

from datetime import date
from pathlib import Path
from typing import Any

from assistant.games import GAME_NAMES, load_game
from assistant.journal import copies, locations
from assistant.language.parsing.parser import Parser
from assistant.session.record import State
from assistant.web.examples import names_for_examples, phrases_data
from assistant.web.forms import forms_data


def setup_data(state: State, parser: Parser, path: Path | None) -> dict[str, Any]:
    """The Set-up and Phrases tabs' data, for the table at `path`, or (None) for no table."""
    game, table, names = state.game, state.table, names_for_examples(state.table)
    words = game.page().examples(table, *names) if game and table else None
    return {
        "table": state.name,
        "tables": locations.table_names(),
        "removed": locations.removed_table_names(),
        "copies": _copies(path) if path else [],
        "games": [{"name": name, "title": load_game(name).title} for name in GAME_NAMES],
        "phrases": phrases_data(parser, names, words),
        "saved_roll_example": words and words.saved_roll,
    } | (forms_data(game, table) if game and table else {})


def _copies(path: Path) -> list[dict[str, Any]]:
    """The table as it is now, and each night's copy."""
    kept = [(it.number, f"{it.day:%A} {it.day.day} {it.day:%B}", it.day) for it in copies.kept(path)]
    return [
        {"number": number, "title": title, "file": f"{path.stem} {day}.db"}
        for number, title, day in [(None, "As it is now", date.today()), *kept]
    ]
