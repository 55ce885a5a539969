"""A fight, as the pages are sent it."""

from collections.abc import Iterable, Mapping
from typing import Any

from assistant.game import Game
from assistant.game_page import FightRow, FightView
from assistant.session.public import PublicTable
from models.commands import Command
from models.display import Gauge
from models.table import AnyTable


def fight_data(game: Game, table: AnyTable) -> dict[str, Any] | None:
    """The fight as the Storyteller sees it, with its buttons. None if there is no fight."""
    if (fight := game.page().fight(table)) is None:
        return None
    rows = [
        data
        | {"has_sheet": bool(table.find(row.name)), "end_turn": row.end_turn and button_data(row.end_turn)}
        for row, data in zip(fight.rows, _rows(fight, unknown=()), strict=True)
    ]
    return {"title": fight.title, "rows": rows, "buttons": _buttons(fight.commands)}


def public_fight_data(game: Game, table: PublicTable) -> dict[str, Any] | None:
    """Of the Storyteller's characters the players see the wounds, and not how many they can bear."""
    if (fight := game.page().fight(table)) is None:
        return None
    return {
        "title": fight.title,
        "rows": _rows(fight, unknown=[it.name for it in table.characters if it.npc]),
    }


def _rows(fight: FightView, *, unknown: Iterable[str]) -> list[dict[str, Any]]:
    first = next((row for row in fight.rows if row.state == "waiting"), None)
    return [
        {"name": row.name, "is_opponent": row.is_opponent, "state": "next" if row is first else row.state}
        | (_facts(row, row.wounds, ()) if row.name in unknown else _facts(row, row.health, row.conditions))
        for row in fight.rows
    ]


def _facts(row: FightRow, gauge: Gauge | None, conditions: Iterable[str]) -> dict[str, Any]:
    notes = dict.fromkeys(filter(None, (row.note, *conditions)))
    return {"note": ", ".join(notes), "gauge": gauge and gauge.model_dump(mode="json")}


def _buttons(commands: Mapping[str, Command]) -> list[dict[str, Any]]:
    return [{"label": label} | button_data(command) for label, command in commands.items()]


def button_data(command: Command) -> dict[str, Any]:
    """A command as the `intent` and `fields` that a button sends back."""
    return {"intent": command.intent, "fields": command.model_dump(mode="json", exclude_defaults=True)}
