"""A lost table's file, made again from its backup, its copies and what can be read of the damaged file."""

import glob
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from assistant.game import Games
from assistant.journal import backups, copies
from assistant.journal.backups import Backup
from assistant.journal.database import connect
from assistant.journal.entry import Row
from assistant.journal.journal import Journal
from assistant.journal.schema import checksum
from assistant.journal.store import Head, Store, read_row
from models.errors import RenfieldError


def rebuild(path: Path, backup: Backup, games: Games) -> Journal:
    """The table in the backup's state, with all of its history that is left."""
    aside = path.parent.glob(f"{glob.escape(path.name)}.{backups.DAMAGED}-*[0-9]")
    damaged = max(aside, key=lambda it: it.stat().st_ctime, default=None)
    with backups.placing(path) as draft:
        if path.exists():
            raise RenfieldError(f"there is already a table called {path.stem}")
        if any(_is_copied(it.file, draft, backup.head) for it in copies.kept(path)):
            head = backup.head
            if damaged:  # the damage may lie in what the copy has, and spare what it lacks
                with suppress(RenfieldError), Store(draft) as store, Store(damaged, access="read") as later:
                    store.follow(later)
        else:
            rows = _salvaged(damaged, backup.head) if damaged else ()
            head = Store.create(draft, Head.of(backup.table)._replace(boots=backup.head.boots), rows)
        backups.rescue(path)
        backups.save(path, head, is_closed=False)  # on opening, the file takes from it whatever it lacks
    return Journal(path, games)


def _is_copied(file: Path, draft: Path, latest: Head) -> bool:
    try:
        with Store(file) as copy:
            if is_earlier := copy.head.origin == latest.origin and copy.head.revision <= latest.revision:
                copy.copy_to(draft)
            return is_earlier
    except RenfieldError:
        draft.unlink(missing_ok=True)
        return False


def _salvaged(damaged: Path, head: Head) -> Iterator[Row]:
    """The rows that pass their checksums. An empty one stands in for each other, and undo stops there."""
    with closing(connect(damaged, "read")) as sql:
        rows = [_readable(sql, head.origin, id) for id in range(1, head.length + 1)]
    if all(rows) and sum(checksum(head.origin, *row) for row in rows if row) != head.digest:
        rows.append(None)  # one is out of date, and nothing shows which
    for id, row in enumerate(rows if any(rows) else (), 1):
        if row is None:
            yield Row(id, "stands", b"")
        else:  # a redo might need one that is lost
            yield row._replace(standing="dropped") if row.standing == "undone" else row


def _readable(sql: sqlite3.Connection, origin: str, id: int) -> Row | None:
    try:
        return read_row(sql, origin, id)
    except (sqlite3.Error, UnicodeDecodeError):
        return None
