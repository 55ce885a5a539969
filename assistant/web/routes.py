"""Every route: those that anyone may use, the Storyteller's, and a seat's."""

import mimetypes
import tempfile
from collections.abc import AsyncIterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse, JSONResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import TypeAdapter, ValidationError
from starlette.requests import ClientDisconnect

from assistant.files.faults import fault_of
from assistant.files.table_file import export_table
from assistant.journal import copies
from assistant.language.replies.messages import notice
from assistant.session import permissions
from assistant.session.thread import SessionThread
from assistant.web import actions, saves, views
from assistant.web.address import Endpoint, qr_rows
from assistant.web.admission import (
    STORYTELLERS_COOKIE,
    Admission,
    offered,
    remembering,
    seats_at,
    seats_cookie,
)
from assistant.web.broadcast import Audience, Broadcast
from assistant.web.guard import Guard
from assistant.web.idempotency import Idempotency
from assistant.web.night import night_data
from assistant.web.seat_view import for_seat
from assistant.web.setup import setup_data
from assistant.web.token import Seat
from models.errors import RenfieldError
from models.sender import Sender

STATIC = Path(__file__).with_name("static")
MAX_BODY = 2_000_000  # bytes; room for a sheet's longest list of powers, before and after
MAX_IMPORT = 28_000_000  # 20 MB of files, in Base64
CHALLENGE = {"www-authenticate": "Bearer"}


def make_app(desk: actions.Desk, broadcast: Broadcast, endpoint: Endpoint, admission: Admission) -> FastAPI:
    """The whole page as an ASGI app: its static files and every route, behind the `Guard`."""
    app = FastAPI(
        openapi_url=None,
        max_body_size=MAX_BODY,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={RenfieldError: _refuse, ValidationError: _refuse, ClientDisconnect: _refuse},
    )
    app.add_middleware(Guard, host=endpoint.host)
    app.include_router(_public(broadcast, admission))
    app.include_router(_storytellers(desk, broadcast, endpoint, admission))
    app.include_router(_seats(desk, broadcast, admission))
    mimetypes.add_type("text/javascript", ".js")  # a system's own list may say otherwise, and break modules
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def _public(broadcast: Broadcast, admission: Admission) -> APIRouter:
    public = APIRouter()

    @public.get("/")
    async def storyteller_page() -> Response:
        return FileResponse(STATIC / "storyteller.html")

    @public.get("/players")
    async def players_page() -> Response:
        return FileResponse(STATIC / "players.html")

    @public.get("/seat")
    async def seat_page() -> Response:
        return FileResponse(STATIC / "seat.html")

    @public.get("/api/players")
    async def players_view() -> Response:
        return _events(broadcast.stream(lambda: _for_players))

    @public.post("/api/pair")
    async def pair() -> Response:
        if not admission.pairing.claim():
            raise HTTPException(401, "Pairing is not open.")
        return _with_token(admission.token.current())

    @public.post("/api/seat/enter")
    async def enter_seat(request: Request) -> Response:
        """A link is good before its table is in play."""
        if (seat := admission.seats.seat_of(token := offered(request, ""))) is None:
            raise HTTPException(401, "This needs a seat's link.", CHALLENGE)
        return remembering(JSONResponse({}), seats_cookie(seat.table), token)

    return public


def _storytellers(
    desk: actions.Desk, broadcast: Broadcast, endpoint: Endpoint, admission: Admission
) -> APIRouter:
    async def admit(request: Request) -> None:
        if not admission.is_storyteller(request):
            raise HTTPException(401, "This needs the Storyteller's link.", CHALLENGE)

    async def perform(kind: TypeAdapter[Any], request: Request) -> dict[str, Any]:
        # Read here, because FastAPI would read a declared body before it looks at the token.
        body = await request.body()
        await admit(request)  # the token may have been renewed while the body came
        wanted = kind.validate_json(body)
        result = await once.run(request.headers.get("idempotency-key"), lambda: wanted.perform(desk))
        return {"status": result.status, "reply": result.reply}

    router, session, token = (
        APIRouter(prefix="/api", dependencies=[Depends(admit)]),
        desk.session,
        admission.token,
    )
    action, files = TypeAdapter[Any](saves.Action), TypeAdapter(saves.ImportFiles)
    once = Idempotency()

    @router.post("/enter")
    async def enter() -> Response:
        return _with_token(token.current())

    @router.get("/storyteller")
    async def storyteller_view(request: Request) -> Response:
        stream = broadcast.stream(
            lambda: views.for_storyteller if admission.is_storyteller(request) else None
        )
        return remembering(_events(stream), STORYTELLERS_COOKIE, offered(request, STORYTELLERS_COOKIE))

    @router.get("/desk")
    def read_setup(request: Request) -> Response:
        state, parser, journal = session.call(lambda it: (session.state, it.parser, it.journal)).result()
        base = str(request.base_url).rstrip("/") if endpoint.is_local_only else endpoint.address
        links = {"players": _link(f"{base}/players"), "storyteller": _link(f"{base}/#{token.current()}")}
        tokens = admission.seats.current(seats_at(state))
        seats = [{"name": seat.character} | _link(f"{base}/seat#{it}") for seat, it in tokens.items()]
        return JSONResponse(
            setup_data(state, parser, journal.path if journal else None)
            | {"links": links, "seats": seats, "local_only": endpoint.is_local_only}
        )

    @router.post("/menu")
    async def read_menu(request: Request) -> Response:
        return JSONResponse(await actions.MenuPlace.model_validate_json(await request.body()).shown(desk))

    @router.get("/night")
    def read_night(night: str = "last") -> Response:
        return JSONResponse(night_data(_table_file(session), night))

    @router.get("/copy")
    def download_copy(number: int | None = None) -> Response:
        path = _table_file(session)
        if (source := ({None: path} | {it.number: it.file for it in copies.kept(path)}).get(number)) is None:
            raise RenfieldError("That copy is no longer kept.")
        with tempfile.TemporaryDirectory() as folder:
            copies.write(source, copy := Path(folder, "copy.db"))
            return Response(copy.read_bytes(), media_type="application/vnd.sqlite3")

    @router.post("/act")
    async def act(request: Request) -> dict[str, Any]:
        return await perform(action, request)

    @router.delete("/warnings")
    async def dismiss(warning: str) -> None:
        broadcast.dismiss(warning)

    @router.post("/import", max_body_size=MAX_IMPORT)
    async def import_files(request: Request) -> dict[str, Any]:
        return await perform(files, request)

    @router.get("/export")
    def export() -> Response:
        return Response(export_table(*desk.playing()), media_type="application/toml; charset=utf-8")

    @router.post("/renew")
    def renew() -> Response:
        return _with_token(token.renew())

    @router.delete("/seats")
    def take_back(character: str) -> None:
        gone = Seat(session.state.name or "", character)
        admission.seats.move(lambda seat: None if seat == gone else seat)

    return router


def _seats(desk: actions.Desk, broadcast: Broadcast, admission: Admission) -> APIRouter:
    def admitted(request: Request) -> Seat:
        if (seat := admission.seat_of(request)) is None:
            raise HTTPException(401, "This needs a seat's link.", CHALLENGE)
        return seat

    async def admit(request: Request) -> None:
        admitted(request)

    router = APIRouter(prefix="/api/seat", dependencies=[Depends(admit)])
    action, once = TypeAdapter[Any](actions.SeatsAction), Idempotency()

    @router.get("")
    async def seat_view(request: Request) -> Response:
        cookie = seats_cookie(admitted(request).table)
        stream = broadcast.stream(lambda: _audience(seat) if (seat := admission.seat_of(request)) else None)
        return remembering(_events(stream), cookie, offered(request, cookie))

    @router.post("/menu")
    async def read_menu(request: Request) -> Response:
        place = actions.MenuPlace.model_validate_json(await request.body())
        return JSONResponse(await place.shown(desk.of(Sender("seat", admitted(request).character))))

    @router.post("/act")
    async def act(request: Request) -> dict[str, Any]:
        wanted, seat = action.validate_json(await request.body()), admitted(request)
        key, theirs = request.headers.get("idempotency-key"), desk.of(Sender("seat", seat.character))
        result = await once.run(key and f"{seat} {key}", lambda: wanted.perform(theirs))
        if result.reply in permissions.REFUSALS:
            raise HTTPException(403, result.reply)
        return {"status": "done", "reply": result.spoken}  # how it really came out may be a secret

    return router


@cache
def _audience(seat: Seat) -> Audience:
    return partial(for_seat, seat)


def _for_players(snapshot: views.Snapshot) -> dict[str, Any]:
    return snapshot.for_players


def _table_file(session: SessionThread) -> Path:
    path = session.call(lambda it: it.journal.path if it.journal else None).result()
    if path is None:
        raise RenfieldError(notice("no_table"))
    return path


def _link(url: str) -> dict[str, Any]:
    return {"url": url, "qr": qr_rows(url)}


def _with_token(token: str) -> Response:
    return remembering(JSONResponse({"token": token}), STORYTELLERS_COOKIE, token)


def _events(stream: AsyncIterator[str]) -> Response:
    return StreamingResponse(stream, media_type="text/event-stream")


async def _refuse(request: Request, error: Exception) -> Response:
    cause = str(error) or "the request was cut short"
    if isinstance(error, ValidationError):
        keys = [step for step in error.errors()[0]["loc"] if isinstance(step, str)]
        cause = (
            f"{keys[-1]}: {fault_of(error, None).cause}" if keys else "that is not a request of the page's"
        )
    return JSONResponse({"detail": cause}, 400)
