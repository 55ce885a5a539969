"""Who a browser is. The server keeps its token in a cookie, since Safari drops what a script stores."""

import zlib
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from assistant.journal import locations
from assistant.session.record import State, Update
from assistant.session.thread import SessionThread
from assistant.web.token import AccessToken, Pairing, Seat, SeatTokens
from models.conversation import RemoveTable

STORYTELLERS_COOKIE = "renfield"
COOKIE_LIFE = 400 * 24 * 3600  # seconds: the longest that browsers allow. It starts again at each visit


class Admission:
    def __init__(self, session: SessionThread, folder: Path) -> None:
        self.token, self.seats, self.pairing = AccessToken(folder), SeatTokens(folder), Pairing()
        self._session, self._known = session, session.state

    def is_storyteller(self, request: Request) -> bool:
        return self.token.admits(offered(request, STORYTELLERS_COOKIE))

    def seat_of(self, request: Request) -> Seat | None:
        """The seat whose token a request has, if that is a player's character at the table in play."""
        state = self._session.state
        seat = self.seats.seat_of(offered(request, seats_cookie(state.name or "")))
        return seat if seat in seats_at(state) else None

    def follow(self, update: Update) -> None:
        """A link follows its character to a new name, and ends when the character or the table is removed."""
        before, now = self._known, update.state
        self._known = now
        if update.record and isinstance(update.record.command, RemoveTable):
            tables = {*locations.table_names(), now.name}
            self.seats.move(lambda seat: seat if seat.table in tables else None)
        if before.table and now.table and before.name == now.name:
            old, new = ([it.name for it in table.characters] for table in (before.table, now.table))
            renamed = dict(zip(old, new, strict=True)) if len(old) == len(new) else {}
            heirs = {
                Seat(now.name or "", it): Seat(now.name or "", renamed[it]) if it in renamed else None
                for it in set(old) - set(new)
            }
            self.seats.move(lambda seat: heirs.get(seat, seat))


def seats_at(state: State) -> list[Seat]:
    """The players' characters, benched or not."""
    sheets = state.table.characters if state.table else ()
    return [Seat(state.name, it.name) for it in sheets if state.name and not it.npc]


def seats_cookie(table: str) -> str:
    """One for each table, so that a phone can have a seat in two chronicles."""
    return f"renfield-seat-{zlib.crc32(table.encode(errors='replace')):x}"


def offered(request: Request, cookie: str) -> str:
    """The token in a request's Authorization header or, if it has none, in that cookie."""
    return request.headers.get("authorization", request.cookies.get(cookie, "")).removeprefix("Bearer ")


def remembering(response: Response, cookie: str, token: str) -> Response:
    """The response, with a cookie that keeps `token` for the API's routes."""
    response.set_cookie(cookie, token, max_age=COOKIE_LIFE, path="/api", httponly=True, samesite="strict")
    return response
