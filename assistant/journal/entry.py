"""One line of the journal. It holds results, so that a later fix to a rule cannot rewrite history."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from assistant.journal.changes import Change
from models.frozen import Frozen
from models.rolls import Roll, Throw

Standing = Literal["stands", "undone", "dropped", "note"]
"""Undone entries can be redone until a new command drops them. A note tells of an undo or a redo."""


class Entry(Frozen):
    id: int = 0
    standing: Standing = "stands"
    at: datetime = Field(default_factory=lambda: datetime.now().astimezone())
    source: str
    heard: str = ""
    summary: str = ""  # what an undo calls it
    command: dict[str, Any] | None = None  # None for an import or an edit
    reply: str
    spoken: str  # differs from the reply for a secret
    secret: bool = False
    roll: Roll | None = None
    corrects: int | None = None  # the entry that this one takes the place of
    follows: int | None = None  # the entry that kept an answer for this one's command, and is undone with it
    throws: tuple[Throw, ...] = ()
    changes: tuple[Change, ...] = ()


class Owed(Frozen):
    """Dice that were announced while their question is still open. It outlives a pulled plug."""

    asked_at: float  # `time.time()`
    source: str
    summary: str
    command: dict[str, Any]  # with the question's default filled in
    throws: tuple[Throw, ...]
    corrects: int | None = None
