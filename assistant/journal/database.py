"""A table's SQLite file, open. It tells a damaged file from one that is out of reach or has moved."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from assistant.journal import schema, storage
from assistant.journal.errors import CannotSave, DamagedTable, NewerTable, NoSuchTable, TableGone
from models.errors import RenfieldError

BUSY_TIMEOUT = 5.0  # seconds to wait for another process to finish its write
DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # a missing table
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
)
Access = Literal["write", "read", "read_without_log"]


class InvalidContent(Exception):
    """SQLite could read the file, and what it holds makes no sense."""


class Database:
    """Use `sql` only while `reading` or `writing`."""

    def __init__(self, path: Path, on_damage: Callable[[], DamagedTable], access: Access = "write") -> None:
        """Open a file and bring its format up to date. One from a newer version is left untouched.

        `on_damage` is called once, when damage is met, and gives the error to raise.
        """
        self._path, self._on_damage = path, on_damage
        self._damage: DamagedTable | None = None
        try:
            if not path.is_file():
                raise NoSuchTable(f"there is no table at {path}")
            self._opened = path.stat()
            files = (path.parent, *(storage.beside(path, it) for it in storage.SQLITE_FILES))
            self.is_writable = access == "write" and all(
                os.access(it, os.W_OK) for it in files if it.exists()
            )
            is_locked_out = access == "write" and not os.access(path.parent, os.W_OK)
            self.sql = connect(path, "read" if is_locked_out else access)
        except (OSError, sqlite3.Error) as error:
            raise RenfieldError(f"{path} cannot be opened: {getattr(error, 'strerror', error)}") from None
        try:
            with self.reading(), self.snapshot():
                self._check_format()
            with self.reading():
                self.sql.execute("PRAGMA synchronous = FULL")
                self._upgrade()
        except BaseException:
            self.sql.close()
            raise

    @staticmethod
    @contextmanager
    def creating(path: Path) -> Iterator[sqlite3.Connection]:
        """Make a file at a path that is free, and fill it in one transaction."""
        path.write_bytes(schema.blank_file(schema.MIGRATIONS))
        with closing(connect(path)) as sql:
            sql.execute("PRAGMA journal_mode = MEMORY")
            with sql:
                sql.execute("BEGIN")
                yield sql
            sql.execute("PRAGMA journal_mode = WAL")

    @property
    def has_moved(self) -> bool:
        """Whether the path no longer leads to this file. SQLite would write on, to wherever it went."""
        try:
            return not os.path.samestat(self._path.stat(), self._opened)
        except FileNotFoundError:
            return True
        except OSError as error:
            raise RenfieldError(f"{self._path} cannot be read: {error.strerror}") from None

    @contextmanager
    def reading(self) -> Iterator[None]:
        self._check_in_place()
        try:
            yield
        # SQLite quotes a damaged schema in its message, which then may not decode.
        except (sqlite3.DatabaseError, UnicodeDecodeError, InvalidContent) as error:
            if isinstance(error, sqlite3.ProgrammingError):
                raise
            if _code(error) not in DAMAGE:
                raise RenfieldError(f"{self._path} cannot be read: {error}") from None
            self._check_in_place()
            self._damage = self._on_damage()
            raise self._damage from None

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """All `reading` inside sees the file at one moment, whatever other processes write meanwhile."""
        with self.sql:
            self.sql.execute("BEGIN")
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self.reading(), self.sql:
            try:
                self.sql.execute("BEGIN IMMEDIATE")
                yield
                self._check_in_place()
                self.sql.execute("COMMIT")
            except sqlite3.OperationalError as error:
                if _code(error) == sqlite3.SQLITE_READONLY and self._should_be_writable():
                    raise InvalidContent from None  # only its header can have forbidden it
                raise CannotSave(str(error)) from None
        self._check_in_place()  # it may have moved in mid-commit, and then nothing must be announced

    def checkpoint(self) -> None:
        """Copy what the write-ahead log holds into the file itself, as far as that can be done now."""
        with suppress(sqlite3.Error):
            self.sql.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _should_be_writable(self) -> bool:
        [(is_locked,)] = self.sql.execute("PRAGMA query_only")
        return self.is_writable and os.access(self._path, os.W_OK) and not is_locked

    def _check_in_place(self) -> None:
        if self._damage:
            raise self._damage
        if self.has_moved:
            raise TableGone(f"{self._path} has been moved or deleted")

    def _check_format(self) -> None:
        [(application,)] = self.sql.execute("PRAGMA application_id")
        stated, shown = schema.version_of(self.sql), schema.version_by_columns(self.sql)
        if application != schema.APPLICATION_ID:
            if shown or not self._opened.st_size:
                raise InvalidContent
            raise RenfieldError(f"{self._path} is not a Renfield table")
        is_a_flipped_bit = shown and (stated ^ shown).bit_count() == 1
        if stated > len(schema.MIGRATIONS) and not is_a_flipped_bit:
            raise NewerTable(
                f"{self._path} was made by a newer Renfield: upgrade to open it. "
                "If it was not, it is damaged, and `renfield restore` brings back its backup"
            )
        if stated != shown:
            raise InvalidContent

    def _upgrade(self) -> None:
        """An old file that cannot be written is read through an upgraded copy, which cannot be either."""
        try:
            schema.migrate(self.sql)
        except sqlite3.OperationalError as error:
            with closing(self.sql) as original:
                self.sql = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
                original.backup(self.sql)
            try:
                schema.migrate(self.sql)
            except sqlite3.OperationalError:
                raise RenfieldError(
                    f"{self._path} could not be upgraded, and is as it was: {error}"
                ) from None
            self.sql.execute("PRAGMA query_only = ON")
            self.is_writable = False


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def connect(path: Path, access: Access = "write") -> sqlite3.Connection:
    """A connection that commits each statement unless a transaction is begun by hand."""
    # SQLite cannot even read where it cannot make its log, as on a card that has turned read-only.
    mode = "?mode=ro" if access == "read" and storage.beside(path, storage.WAL).exists() else "?immutable=1"
    uri = path.absolute().as_uri() + ("" if access == "write" else mode)
    # Opened on the main thread, so that faults show at once, and then used by the session's thread alone.
    return sqlite3.connect(uri, timeout=BUSY_TIMEOUT, isolation_level=None, check_same_thread=False, uri=True)
