"""What one file brings to an import, whatever its format."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from assistant.files.faults import KeyPath
from assistant.files.text import printable
from models.character import MAX_CHARACTERS
from models.errors import RenfieldError


@dataclass(frozen=True, kw_only=True)
class Contents:
    """A file's data under the table file's keys, not yet checked against a game."""

    error: Callable[[KeyPath, str], RenfieldError]  # places a fault in the file
    game: str | None
    characters: list[Any]
    settings: Any = field(default_factory=dict)
    phrases: dict[str, str] = field(default_factory=dict)
    parts: dict[str, Any] = field(default_factory=dict)  # the table's other fields, such as V5's coterie
    secrets: Any = field(default_factory=list)
    known: list[Any] = field(default_factory=list)  # the sheets that they hide, as the players know them
    notes: tuple[str, ...] = ()  # what was left out
    guesses: dict[str, str] = field(default_factory=dict)  # keys that are only for a new sheet, in words


def check_sheet_count(name: str, count: int) -> None:
    """Refuse the file called `name` if it has more sheets than a table can hold."""
    if count > MAX_CHARACTERS:
        raise RenfieldError(
            f"{printable(name)}: the file has {count} sheets, and the limit is {MAX_CHARACTERS}"
        )
