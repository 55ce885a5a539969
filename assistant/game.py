"""The one record through which the rest of the assistant knows a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from assistant.game_page import GamePage
from models.commands import Command, Personal
from models.display import Card, RollPanel, Tracker
from models.outcomes import Event, Outcome
from models.rolls import Handful
from rules.rulebook import Rulebook

TableLists = Mapping[str, Mapping[Any, Iterable[str]]]
"""For each list that depends on the table: its values, each with the plain words that say it.

A character's name with no words is said in every way that the character is called. A group's value is a
tuple of its members' names.
"""


class Converted(NamedTuple):
    """Another tool's character under the table file's keys."""

    sheet: dict[str, Any]
    settings: dict[str, Any]
    notes: list[str]  # what was left out
    guesses: dict[str, str]  # the sheet's keys that the file did not really give, each in words


@dataclass(frozen=True)
class Importer:
    """One tool's character file. Both functions take its JSON, as a `files.json_file.Node`."""

    title: str
    recognises: Callable[[Any], bool]
    convert: Callable[[Any], Converted]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game's rules, phrases, replies and looks."""

    name: str  # as in a table file
    title: str
    rulebook: Rulebook
    phrases: tuple[Path, ...]
    sample: Path  # a table file to try the game with
    lists: Callable[[Any], TableLists]  # of a table
    as_meant: Callable[[Command, Any], Command]  # an overheard command, less what was only colour
    say: Callable[[Event, bool], str]  # an event as sentences, briefly or (True) in full
    terms: Mapping[str, str]  # the words for a value in a refusal or a question: `{trait:term}`
    name_dice: Callable[[Handful], str]  # what a player is called to pick up
    forced_check: Personal  # what a seat's button does, still naming no one
    tracker: Callable[[Any], Tracker]  # of a sheet
    card: Callable[[Any], Card]  # of a sheet
    news: Callable[[Any, Any], Iterable[str]]  # what a night did to a sheet, gravest first
    roll_panel: Callable[[Outcome[Any]], RollPanel]
    page: Callable[[], GamePage]  # loaded only when a browser asks
    trackers: tuple[str, ...]  # the sheet's keys that play changes, which importing a name again keeps
    importers: Callable[[], tuple[Importer, ...]] = tuple  # loaded only for an import


@dataclass(frozen=True)
class Games:
    """Every game, for the layers below `games/`. One is loaded only when a table needs it."""

    names: tuple[str, ...]
    load: Callable[[str], Game]


def phrase_files(folder: Path, *, first: Iterable[str]) -> tuple[Path, ...]:
    """Every phrase file in a folder, with those of the `first` names before the rest."""
    return tuple(dict.fromkeys((*(folder / f"{it}.toml" for it in first), *sorted(folder.glob("*.toml")))))
