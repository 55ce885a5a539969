"""A journal's entries, divided into the nights on which they were played."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from assistant.files.text import excerpt
from assistant.journal.entry import Entry
from models.errors import RenfieldError

LONGEST_PAUSE = timedelta(hours=6)  # any longer, and people have gone home
# A Pi with no network resumes its clock where it stopped, so a pause may not show. Saying this always does.
NEW_SESSION = "new_session"


@dataclass(frozen=True)
class Night:
    """One sitting, with the imports and edits that followed it."""

    number: int
    entries: Sequence[Entry]

    @property
    def began(self) -> datetime:
        return next((entry for entry in self.entries if entry.command), self.entries[0]).at

    @property
    def title(self) -> str:
        return f"Night {self.number}, {self.began:%A} {self.began.day} {self.began:%B %Y}"


def nights_of(entries: Sequence[Entry]) -> list[Night]:
    """A night starts after a long pause, or where someone says "new session" and play goes on."""
    played = [(at, entry) for at, entry in enumerate(entries) if entry.command]
    starts = [0] if entries else []
    for place in range(1, len(played)):
        (_, previous), (at, entry), *later = played[place - 1 : place + 2]
        goes_on = later and not _is_pause(entry, later[0][1])
        if _is_pause(previous, entry) or (goes_on and _opens_session(entry)):
            starts.append(at)
    spans = zip(starts, [*starts[1:], len(entries)], strict=False)
    return [Night(number, entries[start:end]) for number, (start, end) in enumerate(spans, 1)]


def find_night(nights: Sequence[Night], wanted: str = "last") -> Night:
    """The night of that number, the last that began on that date (2031-10-31), or the last of all."""
    if not nights:
        raise RenfieldError("nothing has been played at this table yet")
    for night in reversed(nights):
        if wanted.strip().lower() in ("last", str(night.number), night.began.date().isoformat()):
            return night
    raise RenfieldError(
        f'there is no night "{excerpt(wanted)}": give a number up to {len(nights)}, '
        f"or a date such as {nights[-1].began.date()}"
    )


def intent_of(entry: Entry) -> str | None:
    return entry.command["intent"] if entry.command else None


def _is_pause(earlier: Entry, later: Entry) -> bool:
    return later.at - earlier.at > LONGEST_PAUSE


def _opens_session(entry: Entry) -> bool:
    return entry.standing == "stands" and intent_of(entry) == NEW_SESSION
