"""One line of the journal. It holds results, so that a later fix to a rule cannot rewrite history."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pydantic import AwareDatetime, Field, ValidationError

from assistant.journal.changes import Change
from assistant.journal.clock import Boot, corrected
from models.commands import with_name_swapped
from models.display import RollPanel
from models.frozen import Frozen
from models.rolls import STORYTELLER_NAME, Handful, Roll, Throw
from rules.calls import answers_in

Standing = Literal["stands", "undone", "dropped", "note"]
"""Undone entries can be redone until a new command drops them. A note tells of an undo or a redo."""


class Entry(Frozen):
    id: int = 0
    standing: Standing = "stands"
    at: AwareDatetime = Field(default_factory=lambda: datetime.now().astimezone())
    source: str
    seat: str | None = None  # the character whose phone sent the request
    heard: str = ""
    summary: str = ""  # what an undo calls it
    command: dict[str, Any] | None = None  # None for an import or an edit
    reply: str
    spoken: str  # differs from the reply for a secret
    secret: bool = False
    roll: Roll | None = None
    panel: RollPanel | None = None  # None in the entries of earlier releases
    corrects: int | None = None  # the entry that this one takes the place of
    follows: int | None = None  # the entry that kept an answer for this one's command, and is undone with it
    throws: tuple[Throw, ...] = ()
    changes: tuple[Change, ...] = ()
    removed_table: Path | None = None  # where another table's file went, for an undo to bring back
    boot: Boot | None = None
    damaged: bool = False  # it stands in for a row that cannot be read

    @property
    def is_undone(self) -> bool:
        return self.standing in ("undone", "dropped")

    @property
    def answerer(self) -> str | None:
        """Whose dice were the last to be told, if any were: a character's, or else the Storyteller's."""
        told = answers_in(self.throws) if self.command else ()
        return self.throws[told[0]].who or STORYTELLER_NAME if told else None

    @property
    def intent(self) -> str | None:
        return self.command.get("intent") if self.command else None


class Row(NamedTuple):
    """An entry as it is stored."""

    id: int
    standing: Standing
    body: bytes  # JSON, or nothing for an entry that was lost

    def entry(self, boots: Mapping[str, float]) -> Entry:
        """Its time is put right if `boots` says that the clock has since jumped."""
        try:
            entry = Entry.model_validate_json(self.body)
        except ValidationError:
            said, never = "This entry is damaged.", datetime.fromtimestamp(0, UTC)
            entry = Entry(at=never, source="journal", reply=said, spoken=said, damaged=True)
        boot = entry.boot
        at = corrected(entry.at, boot, boots[boot.id]) if boot and boot.id in boots else entry.at
        return entry.model_copy(update={"id": self.id, "standing": self.standing, "at": at})


class SavedPending(Frozen):
    """What waits and must outlive a pulled plug: a call, or thrown dice whose question is still open."""

    asked_at: float  # `time.time()`; the calls of one command share it
    source: str
    seat: str | None = None  # the character whose phone sent the request
    heard: str = ""
    summary: str
    command: dict[str, Any]  # for thrown dice, with the question's default filled in
    throws: tuple[Throw, ...]
    corrects: int | None = None
    follows: int | None = None
    has_default: bool = True  # of a question. With none, only the checks that were answered stand
    is_call: bool = False
    handful: Handful | None = None  # None if the call named nobody
    after: int | None = None  # the last entry that stood when the call was made
    is_part_of_it: bool = False  # the same command wrote that entry
    later: tuple[dict[str, Any], ...] = ()  # the commands of the same line that wait for this one
    is_reopened: bool = False  # its answer was undone

    @property
    def who(self) -> str | None:
        return self.handful.who if self.handful else None

    def renamed(self, old: str, new: str) -> Self:
        return self.replace(
            seat=new if self.seat == old else self.seat,
            command=with_name_swapped(self.command, old, new),
            later=with_name_swapped(self.later, old, new),
            throws=[throw.renamed(old, new) for throw in self.throws],
            handful=replace(self.handful, who=new) if self.handful and self.who == old else self.handful,
        )
