"""What the players may know. The voice, the LEDs and the players' page are given only these types."""

import time
from dataclasses import dataclass
from typing import NewType

from assistant.game import Game
from models.display import Tracker
from models.rolls import Handful
from models.table import AnyTable
from rules.secrets import as_player_sees, as_players_see

PublicTable = NewType("PublicTable", AnyTable)
"""A table with every secret step taken back. Only this module makes one, and mypy holds that."""


def public_table(table: AnyTable) -> PublicTable:
    """The table as the players know it."""
    return PublicTable(as_players_see(table))


def table_for(table: AnyTable, name: str) -> PublicTable:
    """The public table, with the secrets that were told to this character's player."""
    return PublicTable(as_player_sees(table, name))


def told_to(table: AnyTable, name: str) -> tuple[str, ...]:
    """The notes and secrets that were sent to this character's player, oldest first."""
    return tuple(it.text for it in table.whispers if it.to == name)


@dataclass(frozen=True)
class Countdown:
    """The time that a question or a call has, in seconds."""

    patience: float
    lapses_at: float  # by the session's clock

    def left(self, now: float | None = None) -> float:
        """It stands at its full time until the voice has put the question."""
        return max(0.0, min(self.patience, self.lapses_at - (time.monotonic() if now is None else now)))


@dataclass(frozen=True)
class PublicCall:
    """An open call for a player's own dice. None is ever secret."""

    number: int
    handful: Handful | None  # None while it names nobody
    dice: str  # what to pick up
    countdown: Countdown
    rollers: tuple[str, ...] = ()  # who may take it up, while it names nobody

    @property
    def who(self) -> str | None:
        return self.handful.who if self.handful else None


@dataclass(frozen=True)
class PublicState:
    """The session at one moment, as the players know it."""

    game: Game | None
    table: PublicTable | None
    calls: tuple[PublicCall, ...] = ()

    @property
    def trackers(self) -> dict[int, Tracker]:
        """What each taken seat's LEDs show."""
        if not (self.game and self.table):
            return {}
        called = {call.who for call in self.calls}
        seated = (sheet for sheet in self.table.characters if sheet.seat)
        return {it.seat: self.game.tracker(it).replace(pulsing=it.name in called) for it in seated}


@dataclass(frozen=True)
class PublicUpdate:
    """News for the players."""

    state: PublicState
    spoken: str | None = None
    question: int | None = None  # the number of the question that `spoken` puts
    voice: str | None = None  # to speak it in, if not the table's
