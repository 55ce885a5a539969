"""The tokens that let a browser in: the Storyteller's, and one for each player's character."""

import re
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from assistant.journal.storage import replace_file
from models.errors import RenfieldError

PAIRING_TIME = 60.0
_WELL_FORMED = re.compile(r"[\w-]{22,}", re.ASCII)
_writing = threading.Lock()


class AccessToken:
    """The Storyteller's. Its file is the only copy, so that another process can renew it."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "page-token"

    def current(self) -> str:
        """The token, which is made when it is first needed."""
        return self._stored() or self.renew()

    def admits(self, offered: str) -> bool:
        stored = self._stored()
        return stored is not None and _is_same(stored, offered)

    def renew(self) -> str:
        token = _new_token()
        _write_privately(self._path, token.encode())
        return token

    def _stored(self) -> str | None:
        try:
            text = self._path.read_text(encoding="ascii").strip()
        except (OSError, ValueError):
            return None
        return text if _WELL_FORMED.fullmatch(text) else None


class Seat(NamedTuple):
    table: str
    character: str


class SeatTokens:
    """The players'. Any thread may use it. If its file is unreadable, every seat gets a new link."""

    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / "page-seats", threading.Lock()
        self._file = TypeAdapter(dict[str, Seat])
        self._seats: dict[str, Seat] = {}  # by token
        with suppress(OSError, ValueError):
            self._seats = self._file.validate_json(self._path.read_bytes())

    def seat_of(self, offered: str) -> Seat | None:
        return next((seat for token, seat in self._seats.items() if _is_same(token, offered)), None)

    def current(self, seats: Iterable[Seat]) -> dict[Seat, str]:
        """The token of each of these seats, which is made when it is first needed."""
        with self._lock:
            known = {seat: token for token, seat in self._seats.items()}
            tokens = {seat: known.get(seat) or _new_token() for seat in seats}
            self._keep(self._seats | {token: seat for seat, token in tokens.items()})
        return tokens

    def move(self, heir_of: Callable[[Seat], Seat | None]) -> None:
        """Hand each token to its seat's heir. One that has none is taken back for good."""
        with self._lock:
            self._keep({token: heir for token, seat in self._seats.items() if (heir := heir_of(seat))})

    def _keep(self, seats: dict[str, Seat]) -> None:
        if seats != self._seats:
            self._seats = seats  # first, so that a full card cannot keep a phone in
            _write_privately(self._path, self._file.dump_json(seats))


class Pairing:
    """A minute in which one browser may have the Storyteller's token for the asking."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._closes: float | None = None

    def open(self) -> None:
        with self._lock:
            self._closes = self._clock() + PAIRING_TIME

    def claim(self) -> bool:
        with self._lock:
            closes, self._closes = self._closes, None
        return closes is not None and self._clock() < closes


def _new_token() -> str:
    return secrets.token_urlsafe(16)


def _is_same(token: str, offered: str) -> bool:
    return secrets.compare_digest(token.encode(), offered.encode())


def _write_privately(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _writing:  # two threads would share one draft
            replace_file(path, content, mode=0o600)
    except OSError as error:
        raise RenfieldError(f"{path} cannot be written: {error.strerror}") from None
