"""What the Storyteller's forms and imports ask for. Each is tried on the side, and then saved as one step."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from pydantic import Base64Bytes, Field
from starlette.concurrency import run_in_threadpool

from assistant.files.importing import Upload, empty_table, read_import
from assistant.games import GAMES, load_game
from assistant.journal import locations
from assistant.session.record import Response
from assistant.session.requests import Commanded, Edited, Request
from assistant.session.thread import SessionThread
from assistant.web import edits
from assistant.web.actions import Desk, Play
from assistant.web.roster_steps import roster_steps
from models import commands, conversation
from models.character import MAX_CHARACTERS
from models.errors import RenfieldError
from models.frozen import Frozen
from models.table import AnyTable, Roller

Rewrite = Callable[[AnyTable], tuple[AnyTable, str]]


class EditSheet(Frozen):
    """With no `character` it adds one. Each step is tried on the side first, so all or none are taken."""

    do: Literal["edit_sheet"]
    table: str
    character: str | None = None
    changes: dict[str, edits.Change]

    async def perform(self, desk: Desk) -> Response:
        session = desk.session
        table, changes = _in_play(session, self.table), await _as_typed(session, self.changes)
        plan = await run_in_threadpool(roster_steps, table, self.character, changes)
        if plan.refusal:
            return Response("refused", plan.refusal)
        steps: list[Request] = [Commanded(command) for command in plan.commands]
        if plan.rest:
            rewrite = partial(edits.with_sheet_edited, name=plan.name, changes=plan.rest)
            steps.append(await _rehearsed(session, self.table, rewrite, on=plan.table))
        return await desk.submit(*steps) if steps else Response("done", edits.UNCHANGED)


class EditSettings(Frozen):
    do: Literal["edit_settings"]
    table: str
    changes: dict[str, edits.Change]

    async def perform(self, desk: Desk) -> Response:
        session = desk.session
        _in_play(session, self.table)
        rewrite = partial(edits.with_settings_edited, changes=await _as_typed(session, self.changes))
        return await desk.submit(await _rehearsed(session, self.table, rewrite))


class File(Frozen):
    name: str
    content: Base64Bytes


class ImportTarget(Frozen):
    """The table to make for an import. Its game counts only if the files name none."""

    name: str = locations.FIRST_TABLE
    game: str | None = None
    dice: Roller | None = None  # None leaves it to the files


class ImportFiles(Frozen):
    """Files for the table in play, or for a new one."""

    files: Annotated[list[File], Field(min_length=1, max_length=MAX_CHARACTERS)]
    new_table: ImportTarget | None = None
    npc: bool = False  # their characters are the Storyteller's

    async def perform(self, desk: Desk) -> Response:
        session = desk.session
        files = await run_in_threadpool(
            read_import, [Upload(it.name, it.content) for it in self.files], GAMES, npc=self.npc
        )
        if self.new_table is None and (playing := session.state.name):
            return await desk.submit(await _rehearsed(session, playing, files.change))
        home = self.new_table or ImportTarget()
        if (game := files.game or home.game) is None:
            raise RenfieldError("The file does not say which game it is for: make a table first.")
        await run_in_threadpool(files.change, empty_table(load_game(game)))  # a bad file makes no table
        make = Commanded(conversation.NewTable(name=home.name, game=game, dice=home.dice))

        def fill(table: AnyTable) -> tuple[AnyTable, str]:
            filled, reply = files.change(table)
            return filled.replace(
                settings=filled.settings.replace(dice=home.dice or filled.settings.dice)
            ), reply

        return await desk.submit(make, Edited(fill))


Action = Annotated[Play | EditSheet | EditSettings, Field(discriminator="do")]


def _in_play(session: SessionThread, table_name: str) -> AnyTable:
    if (state := session.state).table is None or state.name != table_name:
        raise RenfieldError("Another table is in play now, so nothing was changed.")
    return state.table


async def _as_typed(session: SessionThread, changes: edits.Changes) -> edits.Changes:
    game, parser = await asyncio.wrap_future(session.call(lambda it: (it.game, it.parser)))

    def understand(line: str) -> commands.Command | None:
        reading = parser.read(line, addressed=True)
        return reading.command if reading and reading.is_sure else None

    return await run_in_threadpool(edits.as_typed, changes, game.page(), understand) if game else changes


async def _rehearsed(
    session: SessionThread, table_name: str, rewrite: Rewrite, *, on: AnyTable | None = None
) -> Edited:
    """An edit that has been tried on the side. The session would tell its faults to the whole table."""

    def on_that_table(table: AnyTable) -> tuple[AnyTable, str]:
        _in_play(session, table_name)
        return rewrite(table)

    await run_in_threadpool(rewrite, on or _in_play(session, table_name))
    return Edited(on_that_table)
