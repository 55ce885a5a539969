"""A table and its history, open. Several processes may have one open at once."""

import glob
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import TypeAdapter, ValidationError

from assistant.game import Game, Games
from assistant.journal import backups, changes, clock, copies, removal, storage
from assistant.journal.backups import Backup
from assistant.journal.database import InvalidContent
from assistant.journal.entry import Entry, Row, SavedPending, Standing
from assistant.journal.errors import DamagedHistory, TableGone
from assistant.journal.nights import NEW_SESSION
from assistant.journal.store import Head, Store
from models.commands import Command
from models.errors import RenfieldError
from models.table import AnyTable

LAST_ID = 2**62
_PENDING = TypeAdapter(tuple[SavedPending, ...], config={"defer_build": True})
log = logging.getLogger(__name__)


class Journal:
    """`table` is always what is on disk: it changes only once a write has been committed.

    Any method may meet damage. The file is then set aside, and `DamagedTable` offers the backup.
    """

    game: Game
    table: AnyTable
    pending: tuple[SavedPending, ...]

    def __init__(self, path: Path, games: Games) -> None:
        """Open a table. Changes that its file has lost are taken from the backup."""
        self.path, self._games = path, games
        self.news: str | None = None  # what the players should be told of that
        self._revision = -1
        self._boots: dict[str, float] = {}
        self._may_end_the_night = self._has_written = False
        # Read first: a backup is written after its commit, so it is then never ahead of a sound file.
        backup = backups.before_opening(path, games)
        set_aside = partial(backups.set_aside, path, games)
        self._store, self._copier = Store(path, set_aside), copies.Copier(path, set_aside)
        try:
            self.refresh()
            storage.sweep_drafts(path)
            self._meet(backup)
            self._store.check_length()
        except BaseException:
            self._store.close()
            raise

    @classmethod
    def create(cls, path: Path, table: AnyTable, games: Games) -> Self:
        """Make a new table's file, which appears whole or not at all."""
        with backups.placing(path) as draft:
            if path.exists():
                raise RenfieldError(f"there is already a table called {path.stem}")
            Store.create(draft, Head.of(table))
            backups.rescue(path)
        return cls(path, games)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """The last to close a table marks its backup as closed, and waits until that is on the disk."""
        self._copier.finish()
        with suppress(RenfieldError, OSError):
            try:
                self.refresh()
            except TableGone:
                if not any(self.path.parent.glob(f"{glob.escape(self.path.name)}*")):
                    self._back_up(is_closed=True)  # what is in memory is all that is left
                raise
            finally:
                self._store.close()
            is_last = self._store.database.is_writable and not storage.beside(self.path, storage.WAL).exists()
            if is_last and self._closed_at != self._revision:
                self._back_up(is_closed=True)

    @property
    def owed(self) -> SavedPending | None:
        """Thrown dice that wait for an answer."""
        return next((it for it in self.pending if not it.is_call), None)

    def refresh(self) -> bool:
        """Take in what other processes have written, and tell whether there was any."""
        self._store.refresh()
        if (head := self._store.head).revision == self._revision:
            return False
        self.game = self._games.load(head.game)
        with self._store.database.reading():
            try:
                self.table = backups.table_in(head, self._games)
                self.pending = _PENDING.validate_json(head.pending)
                for saved in self.pending:
                    self.command_in(saved.command)
            except (ValidationError, DamagedHistory):
                raise InvalidContent from None
        self._revision, self._boots = head.revision, json.loads(head.boots)
        return True

    def verify(self) -> None:
        """Read the whole file, to meet any damage now."""
        self._store.verify()
        self.refresh()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the file, with `table` up to date. All that is written inside is saved, or none of it."""
        if self._may_end_the_night:  # its copy must not wait until the next night has begun
            self._may_end_the_night = False
            self._copier.finish()
        before = self.table, self.pending, self._revision
        try:
            with self._store.writing():
                self.refresh()
                before, head = (self.table, self.pending, self._revision), self._store.head
                yield
                changed = self.table is not before[0] or self.pending is not before[1]
                if changed := changed or self._store.head is not head:
                    self._save_state()
        except BaseException:
            self.table, self.pending, self._revision = before
            raise
        if changed:
            if not self._has_written:  # so that the file can be told from every copy that was made before
                self._has_written = True
                self._store.database.checkpoint()
            self._back_up(is_closed=False)
            self._copier.soon()

    def append(self, entry: Entry, table: AnyTable) -> None:
        """Write a step that can be undone, and the table that it led to. Only while `writing`."""
        for row in self._undone():
            self._store.put(row._replace(standing="dropped"))
        self._insert(entry.replace(changes=tuple(changes.between(self.table, table))))
        self.table, self._may_end_the_night = table, self._may_end_the_night or entry.intent == NEW_SESSION

    def undo(self, entries: Sequence[Entry], note: Entry) -> None:
        """A removed table comes back for good: redoing its removal would not ask first."""
        aside = entries[-1].removed_table
        self._move(entries, "dropped" if aside else "undone", self.taken_back(entries[::-1]), note)
        if aside and aside.exists():
            removal.bring_back(aside)

    def redo(self, entries: Sequence[Entry], note: Entry) -> None:
        self._move(entries, "stands", self._with(entries, "now"), note)

    def taken_back(self, entries: Sequence[Entry]) -> AnyTable:
        """The table as it was before its last entries, which are given latest first."""
        return self._with(entries, "was")

    def command_in(self, data: Mapping[str, Any]) -> Command:
        """A command that was stored."""
        try:
            return self.game.rulebook.command(data)
        except (LookupError, StopIteration, ValidationError):
            raise DamagedHistory from None

    def last_standing(self, *, before: int | None = None) -> Entry | None:
        rows = self._store.backwards((before or LAST_ID) - 1)
        return next((row.entry(self._boots) for row in rows if row.standing == "stands"), None)

    def to_undo(self) -> list[Entry]:
        """The entries of the last command, oldest first."""
        entries: list[Entry] = []
        entry = self.last_standing()
        while entry and (not entries or entries[0].follows == entry.id):
            entries.insert(0, entry)
            entry = self.last_standing(before=entry.id)
        return entries

    def to_redo(self) -> list[Entry]:
        """The entries of the command that was last undone, oldest first."""
        entries: list[Entry] = []
        for entry in (row.entry(self._boots) for row in self._undone()):
            if entries and entry.follows != entries[-1].id:
                break
            entries.append(entry)
        return entries

    def entries(self, *, last: int | None = None) -> list[Entry]:
        """The end of what happened, or all of it, oldest first."""
        return list(islice(self.backwards(), last))[::-1]

    def backwards(self) -> Iterator[Entry]:
        """The entries, latest first. Each is read only when it is asked for."""
        return (row.entry(self._boots) for row in self._store.backwards(LAST_ID))

    def stream(self, first: int = 1, last: int = LAST_ID) -> Iterator[Entry]:
        """The entries with ids from `first` to `last`. Each is read only when it is asked for."""
        ids = range(max(first, 1), min(last, self._store.head.length) + 1)
        return (self._store.row(id).entry(self._boots) for id in ids)

    def _undone(self) -> list[Row]:
        """A new step drops them, so they all lie after the last one that stands."""
        end = takewhile(lambda row: row.standing != "stands", self._store.backwards(LAST_ID))
        return [row for row in end if row.standing == "undone"][::-1]

    def _meet(self, backup: Backup | None) -> None:
        """Take from the backup what the file has lost, or make one if the table has none."""
        head = self._store.head
        self._closed_at = backup.head.revision if backup and backup.is_closed else None
        if backup and backup.is_ahead_of(head):
            self._catch_up_with(backup)
        elif not (backup and backup.head.origin == head.origin) and self._store.database.is_writable:
            self._back_up(is_closed=True)

    def _catch_up_with(self, backup: Backup) -> None:
        """SQLite drops the damaged end of its log without a word.

        What tonight's copy has comes back as it was. The rest becomes one step, which can be undone.
        """
        when = backups.in_words(backup.at)
        news = f"The table's file had lost its latest changes, so I took them from its backup of {when}."
        for copy in copies.kept(self.path)[:1]:
            with suppress(RenfieldError), Store(copy.file) as later:
                if later.head.revision <= backup.head.revision:
                    self._store.follow(later)
        with self.writing():
            if self._revision < backup.head.revision:  # or another process was first
                entry = Entry(source="backup", summary="the repair from the backup", reply=news, spoken=news)
                self.append(entry, backup.table)
                self.pending, self._revision = (), backup.head.revision
        self.news = news
        log.warning("%s", news)

    def _back_up(self, *, is_closed: bool) -> None:
        try:
            backups.save(self.path, self._store.head, is_closed=is_closed)
            self._closed_at = self._revision if is_closed else None
        except OSError as error:
            log.warning("%s could not be backed up: %s", self.path, error.strerror)

    def _insert(self, entry: Entry) -> None:
        boot, last = clock.this_boot(), next(self.backwards(), None)
        if boot and (boot.id in self._boots or clock.has_jumped(last.boot if last else None, boot)):
            self._boots[boot.id] = boot.began
        body = entry.model_copy(update={"boot": boot}).model_dump_json(exclude={"id", "standing", "damaged"})
        self._store.put(Row(self._store.head.length + 1, entry.standing, body.encode()))

    def _move(self, entries: Sequence[Entry], standing: Standing, table: AnyTable, note: Entry) -> None:
        for entry in entries:
            self._store.put(self._store.row(entry.id)._replace(standing=standing))
        self._insert(note.replace(standing="note"))
        self.table = table

    def _with(self, entries: Sequence[Entry], side: Literal["was", "now"]) -> AnyTable:
        document = dict(self.table)
        if not any(entry.damaged for entry in entries):
            with suppress(LookupError, TypeError, ValueError):
                for entry in entries:
                    changes.apply(document, entry.changes, side)
                return self.table.model_validate(document)
        raise DamagedHistory

    def _save_state(self) -> None:
        self._revision += 1
        self._store.head = self._store.head._replace(
            revision=self._revision,
            boots=json.dumps(self._boots),
            pending=_PENDING.dump_json(self.pending).decode(),
            body=self.table.model_dump_json(),
        )
