"""The forms of a sheet, the settings and the saved rolls: each a schema, its values and a layout."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from functools import cache
from typing import Any

from pydantic import BaseModel, create_model

from assistant.game import Game
from assistant.game_page import FieldLook, FormLayout, FormSection, worded
from assistant.games import load_game
from assistant.voice import catalog
from models.table import AnyTable

WHO = {
    "player": FieldLook(),
    "seat": FieldLook(hint="0 is the bench."),
    "own_dice": FieldLook("Rolls own dice", "Left blank, as the table does."),
    "nicknames": FieldLook(),
    "sounds_like": FieldLook(hint="For a name that is misheard, spelled as it is said.", example="eh lay na"),
}
TOP = {"name": FieldLook(), "npc": FieldLook("Storyteller's character")}
PLAY = {
    "dice": FieldLook(
        "Who rolls the dice", "Renfield rolls for everyone, or calls for the players' own dice."
    ),
    "storyteller_dice": FieldLook("The Storyteller rolls for opponents", "Their rolls become calls too."),
    "open_tracks": FieldLook("Say opponents' Health aloud", "Otherwise the table hears only their wounds."),
    "replies": FieldLook(hint="Full replies also read out the faces and the working."),
}
SPEECH = {
    "speech_voice": FieldLook("Voice", "The voice that speaks the replies."),
    "speech_rate": FieldLook("Words a minute", "How fast it speaks, from 80 to 400."),
    "speech_volume": FieldLook("Volume", "How loud it is, from 0 to 100."),
}
SAVED_ROLLS = FormLayout(
    [FormSection("", ["phrases"], folded=False)],
    {"phrases": FieldLook("Saved rolls", columns=["What is said", "The command that it means"])},
)


def blank_sheet(table: AnyTable) -> dict[str, Any]:
    """The values that the form for a new character starts with."""
    return table.sheet_model()(name="Nobody", seat=table.free_seat).model_dump(mode="json") | {"name": ""}


def settings_form(table: AnyTable) -> dict[str, Any]:
    """The settings, and beside them the other keys of the table that have a form."""
    return {
        **table.settings.model_dump(mode="json"),
        **table.model_dump(mode="json", include=table_keys(table)),
    }


def table_keys(table: AnyTable) -> set[str]:
    """The fields of the table itself, outside its settings, that the settings form edits."""
    layouts = (SAVED_ROLLS, *load_game(table.game).page().parts.values())
    return {key for layout in layouts for section in layout.sections for key in section.keys}


def sheet_layout(game: Game) -> FormLayout:
    """A game's layout of the sheet form, with the sections that every game has."""
    own = game.page().sheet
    placed = {key for section in own.sections for key in section.keys}
    sections = [
        FormSection("", list(TOP), folded=False),
        *own.sections,
        FormSection("Player, seat and nicknames", list(WHO)),
        FormSection("Tonight's trackers", [key for key in game.trackers if key not in placed]),
    ]
    return FormLayout(sections, {**TOP, **WHO, **own.looks})


def settings_layout(game: Game) -> FormLayout:
    """A game's layout of the settings form, with the sections that every game has."""
    own = game.page().settings
    sections = [FormSection("", list(PLAY), folded=False), FormSection("Speech", list(SPEECH)), *own.sections]
    others = {
        key: look for it in (SAVED_ROLLS, *game.page().parts.values()) for key, look in it.looks.items()
    }
    return FormLayout(sections, {**PLAY, **SPEECH, **own.looks, **others})


def label_of(looks: Mapping[str, FieldLook], key: str) -> str:
    """A key as its form calls it."""
    return (look.label if (look := looks.get(key)) else None) or worded(key.rpartition(".")[2])


def forms_data(game: Game, table: AnyTable) -> dict[str, Any]:
    """The schema, layout and present values of each of a table's forms, as JSON data."""
    sheet, settings = _schema(table.sheet_model()), _settings_schema(game, frozenset(table_keys(table)))
    voice = settings["properties"]["speech_voice"] | {"voices": list(map(asdict, catalog.choices()))}
    properties = settings["properties"] | {"speech_voice": voice}
    return {
        "sheet_schema": sheet,
        "sheet_layout": _whole(sheet_layout(game), sheet["properties"]),
        "sheets": [it.model_dump(mode="json") for it in table.characters],
        "blank_sheet": blank_sheet(table),
        "trackers": game.trackers,
        "settings_schema": settings | {"properties": properties},
        "settings_layout": _whole(settings_layout(game), type(table.settings).model_fields),
        "saved_rolls_layout": asdict(SAVED_ROLLS),
        "parts": {title: asdict(layout) for title, layout in game.page().parts.items()},
        "settings": settings_form(table),
    }


def _whole(layout: FormLayout, keys: Collection[str]) -> dict[str, Any]:
    """With a last section for whatever the layout does not know of, so that no key can be out of reach."""
    placed = {key for section in layout.sections for key in section.keys}
    shown = [key for key in keys if not layout.looks.get(key, FieldLook()).hidden]
    rest = FormSection("More", [key for key in shown if key not in placed])
    sections = [replace(it, keys=[key for key in it.keys if key in shown]) for it in (*layout.sections, rest)]
    return asdict(FormLayout([it for it in sections if it.keys], layout.looks))


@cache
def _settings_schema(game: Game, keys: frozenset[str]) -> dict[str, Any]:
    table = game.rulebook.table
    fields: dict[str, Any] = {
        key: (table.model_fields[key].annotation, table.model_fields[key]) for key in keys
    }
    settings: Any = table.model_fields["settings"].annotation
    form: type[BaseModel] = create_model("SettingsForm", __base__=settings, **fields)
    return form.model_json_schema()


@cache
def _schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema()
