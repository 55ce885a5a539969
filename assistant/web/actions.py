"""What a page can ask for in play, and the session's request that each becomes.

The Storyteller's page and a seat's send the same ones. The session decides what a sender may do.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field
from starlette.concurrency import run_in_threadpool

from assistant.game import Game
from assistant.language.replies.messages import notice
from assistant.session.public import table_for
from assistant.session.record import PAGE, Response
from assistant.session.requests import Commanded, Request, Typed
from assistant.session.thread import SessionThread
from assistant.web.menus import Menus
from models import conversation
from models.commands import Command
from models.errors import RenfieldError
from models.frozen import Frozen
from models.sender import THE_STORYTELLER, Sender
from models.table import AnyTable

FaultOf = Callable[[Literal["microphone", "speaker"]], str | None]  # why a part does not work, if it does not


@dataclass(frozen=True)
class Desk:
    """The session, as one sender reaches it."""

    session: SessionThread
    fault_of: FaultOf
    sender: Sender = THE_STORYTELLER

    def of(self, sender: Sender) -> Self:
        return replace(self, sender=sender)

    @property
    def source(self) -> str:
        return "seat" if self.sender.seat else PAGE

    def playing(self) -> tuple[Game, AnyTable]:
        if (state := self.session.state).game is None or state.table is None:
            raise RenfieldError(notice("no_table"))
        return state.game, state.table

    async def submit(self, *requests: Request) -> Response:
        return (await asyncio.wrap_future(self.session.submit(*requests))).response

    async def command(self, command: Command, *, call: int | None = None) -> Response:
        return await self.submit(Commanded(command, self.source, call, self.sender))


class Say(Frozen):
    do: Literal["say"]
    text: str
    question: int | None = None

    async def perform(self, desk: Desk) -> Response:
        response = await desk.submit(Typed(self.text, desk.source, self.question, desk.sender))
        is_silent = response.status == "ignored" and not response.reply
        return Response("ignored", notice("not_understood")) if is_silent else response


class RunCommand(Frozen):
    do: Literal["command"]
    intent: str
    fields: dict[str, Any] = Field(default_factory=dict)

    async def perform(self, desk: Desk) -> Response:
        game = desk.session.state.game
        kinds = {it.intent: it for it in (*(game.rulebook.rules if game else ()), *conversation.COMMANDS)}
        is_internal = kinds.get(self.intent) is conversation.LessonLine or "answers" in self.fields
        if self.intent not in kinds or is_internal:
            raise RenfieldError("The page has no such button.")
        command = kinds[self.intent].model_validate(self.fields)
        if cause := _lacking_for(command, desk):
            raise RenfieldError(cause)
        return await desk.command(command)


class MenuPlace(Frozen):
    """A menu of one character, or (None) of the table, and what is picked in it. A seat's are its own."""

    character: str | None = None
    menu: str | None = None
    picks: dict[str, list[str]] | None = None

    async def shown(self, desk: Desk) -> dict[str, Any]:
        return await run_in_threadpool(lambda: self._menus(desk).shown(self.menu, self.picks))

    def _menus(self, desk: Desk) -> Menus:
        (game, table), seat = desk.playing(), desk.sender.seat
        table, name = (table_for(table, seat), seat) if seat else (table, self.character)
        if (sheet := table.find(name) if name else None) is None and name:
            raise RenfieldError(f"Nobody here is called {name}.")
        return Menus(game, table, sheet, is_seat=bool(seat))


class PressButton(MenuPlace):
    do: Literal["press"]
    menu: str
    row: str
    button: str
    secret: bool = False

    async def perform(self, desk: Desk) -> Response:
        menus = await run_in_threadpool(self._menus, desk)
        command = await run_in_threadpool(menus.command, self.menu, self.picks or {}, self.row, self.button)
        return await desk.command(command.replace(secret=True) if self.secret else command)


class Check(Frozen):
    """A forced check, for one character or (None) everyone."""

    do: Literal["check"]
    character: str | None = None
    secret: bool = False

    async def perform(self, desk: Desk) -> Response:
        who = {"character": self.character, "everyone": self.character is None}
        return await desk.command(desk.playing()[0].forced_check.replace(**who, secret=self.secret))


class AnswerCall(Frozen):
    """A result for a player's own dice. `call` keeps a second tap from answering their next call."""

    do: Literal["answer"]
    call: int
    answer: conversation.DiceAnswer

    async def perform(self, desk: Desk) -> Response:
        return await desk.command(self.answer, call=self.call)


class Hold(Frozen):
    """Someone's finger is on a question or a call, so its time starts again."""

    do: Literal["hold"]
    question: int

    async def perform(self, desk: Desk) -> Response:
        desk.session.hold(self.question, desk.sender)
        return Response("done")


Play = Say | RunCommand | PressButton | Check | AnswerCall | Hold
SeatsAction = Annotated[Play, Field(discriminator="do")]


def _lacking_for(command: Command, desk: Desk) -> str | None:
    """Why a voice cannot be taught or a sample played just now."""
    if isinstance(command, conversation.LearnVoice):
        muted = "The microphone is muted. Unmute it first." if desk.session.state.muted else None
        return desk.fault_of("microphone") or muted
    return desk.fault_of("speaker") if isinstance(command, conversation.TryVoice) else None
