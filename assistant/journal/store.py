"""What a table's file holds, with a checksum on every row. Nothing is given out that fails its checksum.

Entries are numbered from 1 with no gaps and are fetched by number, so none can go missing or come twice.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from assistant.journal.database import Access, Database, InvalidContent
from assistant.journal.entry import Row
from assistant.journal.errors import DamagedTable
from assistant.journal.schema import checksum
from models.table import AnyTable

_READ_HEAD = "SELECT checksum, revision, length, digest, origin, game, boots, pending, body FROM head"
_WRITE_HEAD = "REPLACE INTO head VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_READ_ROW = "SELECT checksum, standing, CAST(body AS BLOB) FROM entries WHERE id = ?"
_WRITE_ROW = "REPLACE INTO entries VALUES (?, ?, CAST(? AS TEXT), ?)"


class Head(NamedTuple):
    """The table's present state, and what vouches for its history. The last three are JSON."""

    revision: int  # counts the commits
    length: int  # of the history
    digest: int  # the sum of the entries' checksums
    origin: str  # random, and shared by a table, its backup and its copies
    game: str
    boots: str  # when each start of the machine was, where the clock has jumped since
    pending: str
    body: str

    @classmethod
    def of(cls, table: AnyTable) -> Self:
        """The head of a new table."""
        return cls(0, 0, 0, os.urandom(8).hex(), table.game, "{}", "[]", table.model_dump_json())


class Store:
    """An open file. `head` is as it was last read or written."""

    head: Head

    def __init__(
        self, path: Path, on_damage: Callable[[], DamagedTable] | None = None, access: Access = "write"
    ) -> None:
        """Damage raises `DamagedTable`: the one that `on_damage` gives, if there is one."""
        plain = DamagedTable(f"{path} is damaged, or is not a copy of a table")
        self.database = Database(path, on_damage or (lambda: plain), access)
        try:
            self._read_head()
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(path: Path, head: Head, rows: Iterable[Row] = ()) -> Head:
        """Make a file at a path that is free. Gives the head, with the length and digest of those rows."""
        length = digest = 0
        with Database.creating(path) as sql:
            for row in rows:
                sql.execute(_WRITE_ROW, (*row, sealed := checksum(head.origin, *row)))
                length, digest = length + 1, digest + sealed
            head = head._replace(length=length, digest=digest)
            sql.execute(_WRITE_HEAD, (checksum(*head), *head))
        return head

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.sql.close()

    def refresh(self) -> None:
        """Take in the head that another process has written, if one has."""
        if self._fetch("SELECT revision FROM head") != (self.head.revision,):
            self._read_head()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the file. The rows that are `put` inside and any new `head` are all saved, or none is."""
        before = self.head
        try:
            with self.database.writing():
                self.refresh()
                before = self.head
                yield
                if self.head is not before:
                    self.database.sql.execute(_WRITE_HEAD, (checksum(*self.head), *self.head))
        except BaseException:
            self.head = before
            raise

    def row(self, id: int) -> Row:
        with self.database.reading():
            if (row := read_row(self.database.sql, self.head.origin, id)) is None:
                raise InvalidContent
            return row

    def rows(self, first: int = 1) -> Iterator[Row]:
        return map(self.row, range(first, self.head.length + 1))

    def backwards(self, last: int) -> Iterator[Row]:
        return map(self.row, range(min(last, self.head.length), 0, -1))

    def put(self, row: Row) -> None:
        """Write the next row, or one in place of an earlier one. Only while `writing`."""
        head, sealed = self.head, checksum(self.head.origin, *row)
        replaced = checksum(head.origin, *self.row(row.id)) if row.id <= head.length else 0
        self.database.sql.execute(_WRITE_ROW, (*row, sealed))
        self.head = head._replace(length=max(head.length, row.id), digest=head.digest + sealed - replaced)

    def check_length(self) -> None:
        """A head that an older one has replaced has a good checksum, but knows of too few entries."""
        query = "SELECT length = (SELECT coalesce(max(id), 0) FROM entries) FROM head"
        self._require(self._fetch(query) == (True,))

    def verify(self) -> None:
        """Read the whole file. A page that an older one has replaced shows only in the digest."""
        with self.database.snapshot():
            self._read_head()
            self._require(self._fetch("PRAGMA quick_check(1)") == ("ok",))
            self._require(sum(checksum(self.head.origin, *row) for row in self.rows()) == self.head.digest)

    def copy_to(self, path: Path) -> None:
        """Write all of it, verified, to a path that is free."""
        with self.database.snapshot():
            self._read_head()
            self._require(self.create(path, self.head, self.rows()) == self.head)

    def leads_to(self, later: "Store") -> bool:
        """Whether this is an earlier state of that table, or the same one."""
        ours, theirs = self.head, later.head
        if ours.origin != theirs.origin or ours.revision > theirs.revision or ours.length > theirs.length:
            return False
        return not ours.length or self.row(ours.length).body == later.row(ours.length).body

    def follow(self, later: "Store") -> None:
        """Take what a later state of this table has added, at a cost that does not grow with the history."""
        with self.writing(), later.database.snapshot():
            later.refresh()
            if not self.leads_to(later):
                return
            # Undo works from the end, so nothing before an entry that stands in both can differ.
            standing = (row for row in self.backwards(self.head.length) if row.standing == "stands")
            shared = next((row.id for row in standing if later.row(row.id) == row), 0)
            for row in later.rows(shared + 1):
                self.put(row)
            later._require(self.head.digest == later.head.digest)
            self.head = later.head

    def _read_head(self) -> None:
        sealed, *values = self._fetch(_READ_HEAD) or (None,)
        self._require(sealed == checksum(*values))
        self.head = Head(*values)

    def _fetch(self, query: str) -> Any:
        with self.database.reading():
            return self.database.sql.execute(query).fetchone()

    def _require(self, is_sound: bool) -> None:
        with self.database.reading():
            if not is_sound:
                raise InvalidContent


def read_row(sql: sqlite3.Connection, origin: str, id: int) -> Row | None:
    """The row of that number, unless it is missing, altered or another table's."""
    sealed, *values = sql.execute(_READ_ROW, (id,)).fetchone() or (None,)
    return Row(id, *values) if sealed == checksum(origin, id, *values) else None
