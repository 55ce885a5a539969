"""The backup beside each table: its latest state, renewed with every change. `copies` has the history."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from json import dumps, loads
from pathlib import Path

from assistant.game import Games
from assistant.journal import copies
from assistant.journal.errors import DamagedTable
from assistant.journal.schema import checksum
from assistant.journal.storage import SQLITE_FILES, beside, put_away, replace_file
from assistant.journal.store import Head, Store
from models.errors import RenfieldError
from models.table import AnyTable

BACKUP = ".backup"
RESCUED = ".rescued"  # a lost table's backup, out of reach of a new table of that name
DAMAGED = "damaged"


@dataclass(frozen=True)
class Backup:
    at: datetime
    is_closed: bool  # the file was closed whole, with no write-ahead log that could be lost
    head: Head  # with no origin in the backups of formats 1 and 2
    table: AnyTable
    base: int | None = None  # the revision that the file held without its log, while it was in play

    def is_ahead_of(self, head: Head) -> bool:
        """Whether that file has lost changes. One older than a closed backup was put back on purpose."""
        is_its_own = self.head.origin in (head.origin, "") and self.head.game == head.game
        return is_its_own and not self.is_closed and self.head.revision > head.revision


def in_words(at: datetime) -> str:
    """A time as it is said, such as "3 May at 21:40"."""
    return f"{at.day} {at:%B at %H:%M}"


def table_in(head: Head, games: Games) -> AnyTable:
    """The table that a head holds, as its own game's model."""
    return games.load(head.game).rulebook.table.model_validate_json(head.body)


def save(path: Path, head: Head, *, is_closed: bool) -> None:
    """Write three lines: a checksum of the other two, the head, and the table.

    During play this does not wait for the disk, which would delay every reply.
    """
    alone = None if is_closed else _head_without_log(path)
    base = alone.revision if alone and alone.origin == head.origin else None
    at = datetime.now().astimezone().isoformat()
    facts = {"at": at, "closed": is_closed, "base": base, "head": head[:-1]}
    content = f"{dumps(facts)}\n{head.body}".encode()
    replace_file(beside(path, BACKUP), b"%d\n%s" % (checksum(content), content), wait=is_closed)


def read(file: Path, games: Games) -> Backup | None:
    """The backup in that file, unless it is missing or damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError, RenfieldError):
        sealed, _, content = (whole := file.read_bytes()).partition(b"\n")
        if sealed.startswith(b"{"):
            return _of_format_2(whole, games)
        if int(sealed) == checksum(content):
            line, _, body = content.decode().partition("\n")
            head = Head._make([*(facts := loads(line))["head"], body])
            at = datetime.fromisoformat(facts["at"])
            return Backup(at, facts["closed"], head, table_in(head, games), facts.get("base"))
    return None


def before_opening(path: Path, games: Games) -> Backup | None:
    """A table's backup, or None if another file has been put in the place of one that was never closed.

    That one's log and backup are then put away, or they would bring its later state back.
    """
    backup = read(beside(path, BACKUP), games)
    if backup is None or backup.base is None or (alone := _head_without_log(path)) is None:
        return backup
    # By itself a file stays at its base until a checkpoint brings it up to date.
    is_in_step = alone.revision == backup.base or alone.revision >= backup.head.revision
    if (is_in_step and alone.origin == backup.head.origin) or not _head_without_log(path, verified=True):
        return backup
    try:
        put_away(path, "stray", SQLITE_FILES[1:])
        rescue(path)
    except OSError as error:
        raise RenfieldError(
            f"{path} was replaced, and its old log cannot be moved: {error.strerror}"
        ) from None
    return None


def rescued(path: Path, games: Games) -> Backup | None:
    """The last state of a table whose file was set aside or has gone, if no table has taken its place."""
    if path.exists():
        return None
    return read(beside(path, BACKUP), games) or _latest(read(beside(path, RESCUED), games), path, games)


def rescue(path: Path) -> None:
    """Keep the backup at `path`, if any, where the next table of that name will not overwrite it."""
    if beside(path, BACKUP).exists():
        beside(path, BACKUP).replace(beside(path, RESCUED))


@contextmanager
def placing(path: Path) -> Iterator[Path]:
    """A name under which to write a table's file. It then appears at `path`, rid of what was left there."""
    with copies.drafting(path) as draft:
        yield draft
        put_away(path, "stray")  # SQLite would play a deleted table's log into the new one


def set_aside(path: Path, games: Games) -> DamagedTable:
    """Move a damaged file out of the way, and give the error that tells of it."""
    try:
        aside = put_away(path, DAMAGED)
        rescue(path)
    except OSError as error:
        return DamagedTable(f"{path} is damaged, and could not be set aside: {error.strerror}")
    backup = rescued(path, games)
    remedy = (
        f"`renfield restore` brings back its backup of {in_words(backup.at)}"
        if backup
        else "it has no backup"
    )
    return DamagedTable(f"{path} is damaged, and is set aside as {aside.name}; {remedy}")


def _head_without_log(path: Path, *, verified: bool = False) -> Head | None:
    with suppress(RenfieldError), Store(path, access="read_without_log") as store:
        if verified:
            store.verify()
        return store.head
    return None


def _latest(backup: Backup | None, path: Path, games: Games) -> Backup | None:
    """With no backup, the newest copy stands in for it."""
    for copy in () if backup else copies.kept(path):
        with suppress(RenfieldError, OSError, ValueError), Store(copy.file) as store:
            at = datetime.fromtimestamp(copy.file.stat().st_mtime).astimezone()
            return Backup(at, True, store.head, table_in(store.head, games))
    return backup


def _of_format_2(content: bytes, games: Games) -> Backup:
    """One JSON object with no checksum. Format 1 wrote the same, without a revision."""
    saved = loads(content)
    if saved["table"]["settings"]["speech_voice"] == "en-gb":  # as in `schema`
        saved["table"]["settings"]["speech_voice"] = "default"
    table = games.load(saved["table"]["game"]).rulebook.table.model_validate(saved["table"])
    head = Head.of(table)._replace(revision=int(saved.get("revision") or 0), origin="")
    return Backup(datetime.fromisoformat(saved["at"]), saved.get("revision") is None, head, table)
