"""The table file's format, and the steps that bring an older file up to it."""

import sqlite3
import zlib
from contextlib import closing
from functools import cache

APPLICATION_ID = 0x52454E46  # "RENF"

# Step N takes a file from version N to N + 1. A released step is never changed: add another.
# Each changes the columns, by which a damaged version number is told from a true one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE state (
            id INTEGER PRIMARY KEY CHECK (id = 1),
            revision INTEGER NOT NULL,
            game TEXT NOT NULL,
            owed TEXT,
            body TEXT NOT NULL
        )""",
        "CREATE TABLE entries (id INTEGER PRIMARY KEY, standing TEXT NOT NULL, body TEXT NOT NULL)",
        "CREATE INDEX entries_by_standing ON entries (standing, id)",
    ),
    (
        "CREATE TABLE boots (id TEXT PRIMARY KEY, began REAL NOT NULL) WITHOUT ROWID",
        "ALTER TABLE state RENAME COLUMN owed TO pending",
        "UPDATE state SET pending = '[' || pending || ']'",
    ),
    (
        # "en-gb" was written for the default voice, so it is no sign of a choice.
        """UPDATE state SET body = replace(body, '"speech_voice":"en-gb"', '"speech_voice":"default"')""",
        """UPDATE entries SET body = replace(body, ':"en-gb"', ':"default"')
            WHERE instr(body, '["settings","speech_voice"]')""",
        """CREATE TABLE head (
            id INTEGER PRIMARY KEY,
            checksum INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            length INTEGER NOT NULL,
            digest INTEGER NOT NULL,
            origin TEXT NOT NULL,
            game TEXT NOT NULL,
            boots TEXT NOT NULL,
            pending TEXT NOT NULL,
            body TEXT NOT NULL
        )""",
        """INSERT INTO head SELECT 1, 0, revision,
            (SELECT coalesce(max(id), 0) FROM entries WHERE id <= 2 * (SELECT count(*) FROM entries)),
            0, hex(randomblob(8)), game,
            (SELECT json_group_object(id, began) FROM boots), coalesce(pending, '[]'), body FROM state""",
        "ALTER TABLE entries ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0",
        """UPDATE entries SET checksum =
            checksum((SELECT origin FROM head), id, CAST(standing AS BLOB), CAST(body AS BLOB))""",
        "UPDATE head SET digest = (SELECT coalesce(sum(checksum), 0) FROM entries)",
        """UPDATE head SET checksum = checksum(revision, length, digest, origin,
            CAST(game AS BLOB), boots, CAST(pending AS BLOB), CAST(body AS BLOB))""",
        "DROP INDEX entries_by_standing",  # nothing could vouch for it
        "DROP TABLE boots",
        "DROP TABLE state",
    ),
)

Columns = list[tuple[str, str, str, int]]


def checksum(*values: object) -> int:
    """The CRC-32 of some columns. Text and its UTF-8 bytes give the same."""
    return zlib.crc32(b"\0".join(it if isinstance(it, bytes) else str(it).encode() for it in values))


def version_by_columns(database: sqlite3.Connection) -> int | None:
    """The format whose columns a file has, whatever its header says."""
    found = _columns_of(database)
    return next(
        (it for it in range(len(MIGRATIONS), 0, -1) if _columns_after(MIGRATIONS[:it]) == found), None
    )


def version_of(database: sqlite3.Connection) -> int:
    """The format that a file's header states."""
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection) -> None:
    """Bring a file up to date, wholly or not at all."""
    if version_of(database) == len(MIGRATIONS):
        return
    with database:
        database.execute("BEGIN IMMEDIATE")
        _take(database, MIGRATIONS[version_of(database) :])  # read again: another process may have been first
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


@cache
def blank_file(steps: tuple[tuple[str, ...], ...]) -> bytes:
    """The content of a file that has taken these steps, and holds no table yet."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        _take(database, steps)
        database.execute(f"PRAGMA user_version = {len(steps)}")
        return database.serialize()


def _take(database: sqlite3.Connection, steps: tuple[tuple[str, ...], ...]) -> None:
    database.create_function("checksum", -1, checksum)
    for step in steps:
        for statement in step:
            database.execute(statement)


@cache
def _columns_after(steps: tuple[tuple[str, ...], ...]) -> Columns:
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(blank_file(steps))
        return _columns_of(database)


def _columns_of(database: sqlite3.Connection) -> Columns:
    return database.execute(
        """SELECT tbl_name, it.name, it.type, it.pk FROM sqlite_master, pragma_table_info(tbl_name) AS it
        WHERE sqlite_master.type = 'table' AND tbl_name NOT LIKE 'sqlite%' ORDER BY 1, 2"""
    ).fetchall()
