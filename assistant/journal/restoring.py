"""Getting back a table that was damaged, deleted or removed."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from assistant.game import Games
from assistant.journal import backups, locations, removal, storage
from assistant.journal.backups import Backup
from assistant.journal.errors import NewerTable, NoSuchTable
from assistant.journal.journal import Journal
from assistant.journal.rebuilding import rebuild
from assistant.journal.store import Store
from models.errors import RenfieldError


@dataclass(frozen=True)
class LostTable:
    """What is left of the table at `path`: its backup, or its own file under another name."""

    path: Path
    at: datetime
    copy: Backup | Path

    @property
    def was_removed(self) -> bool:
        return isinstance(self.copy, Path)

    @property
    def when(self) -> str:
        return backups.in_words(self.at)

    def restore(self, games: Games) -> Journal:
        if isinstance(self.copy, Path):
            return Journal(removal.bring_back(self.copy), games)
        return rebuild(self.path, self.copy, games)


def lost_table(path: Path, games: Games) -> LostTable | None:
    """The latest table to be lost from a path. A removed one counts even if a namesake has come since."""
    found = []
    if backup := backups.rescued(path, games):
        found.append(LostTable(path, backup.at, backup))
    if removed := removal.last_removed(path):
        found.append(LostTable(path, removed[1], removed[0]))
    return max(found, key=lambda it: it.at, default=None)


def to_restore(table: str | None, games: Games) -> LostTable:
    """What `renfield restore` means. With no name: the table last played, or else the only lost one."""
    with suppress(RenfieldError):
        _meet_any_damage(locations.locate(table), games)
    if table is not None:
        paths = [locations.locate(table)]
    else:
        last = locations.last_played()
        is_gone = last and not last.exists() and lost_table(last, games)
        paths = [last] if last and is_gone else locations.vacant()
    lost = [it for path in paths if (it := lost_table(path, games))]
    if len(lost) > 1:
        names = ", ".join(it.path.stem for it in lost)
        raise NoSuchTable(f"several tables could be restored, so choose one with --table: {names}")
    if not lost:
        which = f"{table} is not a table that" if table else "no table"
        raise NoSuchTable(f"{which} was removed, or has lost its file and left a backup")
    return lost[0]


def restore_from(file: Path, table: str | None, games: Games) -> tuple[Path, bool]:
    """Put a copy in a table's place, and leave the copy as it is.

    Gives the table's path, and whether it replaced one. That one is kept as a removed table.
    """
    if not file.is_file():
        raise NoSuchTable(f"there is no file at {file}")
    with Store(file, access="read") as copy:
        try:
            backups.table_in(copy.head, games)
        except ValueError:
            raise RenfieldError(f"{file} is damaged") from None
        path = locations.locate(table) if table else _original_of(copy.head.origin, games)
        with backups.placing(path) as draft:
            copy.copy_to(draft)
            if replaces := path.exists():
                storage.move(path, removal.place_for(path), (*storage.SQLITE_FILES, backups.BACKUP))
            backups.rescue(path)
    Journal(path, games).close()
    return path, replaces


def _original_of(origin: str, games: Games) -> Path:
    """The table that a copy was made of. It never takes the place of another unless that one is named."""
    last = locations.last_played()
    for path in filter(None, (last, *map(locations.named, locations.table_names()), *locations.vacant())):
        backup = backups.rescued(path, games) or backups.read(storage.beside(path, backups.BACKUP), games)
        if backup and backup.head.origin == origin:
            return path
    if locations.table_names() or (path := locations.locate(None)).exists():
        raise NoSuchTable("say with --table which table this copy is to replace, or give it a new name")
    return path


def _meet_any_damage(path: Path, games: Games) -> None:
    """Set aside a file whose damage nobody has met yet."""
    try:
        with Journal(path, games) as journal:
            journal.verify()
    except NewerTable:
        # A newer release would have written a newer backup, which this one could not read.
        if backups.read(storage.beside(path, backups.BACKUP), games):
            backups.set_aside(path, games)
