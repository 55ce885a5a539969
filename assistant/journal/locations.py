"""Finding tables: by name in the user's data folder, or by path."""

import logging
import re
from pathlib import Path

from assistant.folders import data_folder
from assistant.journal import backups, storage
from assistant.journal.errors import NoSuchTable
from models.character import name_key
from models.errors import RenfieldError

FIRST_TABLE = "table"  # the name of a table that nobody named
MAX_NAME = 60
_NAME = re.compile(rf"(?!.*\.db\b)\w[^/\\]{{0,{MAX_NAME - 1}}}")  # ".db" marks a table's files
log = logging.getLogger(__name__)


def table_names() -> list[str]:
    """The names of the tables in the data folder, in alphabetical order."""
    return _names_with(r"\.db")


def removed_table_names() -> list[str]:
    """Those that `restore table NAME` would bring back."""
    return _names_with(r"\.db\.removed-[\d-]+")


def vacant() -> list[Path]:
    """The paths where a table has left files behind, and none is now."""
    return [_folder() / f"{name}.db" for name in _names_with(r"\.db\..+") if name not in table_names()]


def named(name: str) -> Path:
    """Where the table of that name is, or would be."""
    name = " ".join(name.split())
    if not (_NAME.fullmatch(name) and name.isprintable()):
        raise RenfieldError(
            f"a table's name starts with a letter or digit, has up to {MAX_NAME}, and holds no slash or .db"
        )
    known = (*table_names(), *(path.stem for path in vacant()))
    namesake = next((it for it in known if name_key(it) == name_key(name)), name)
    return _folder() / f"{namesake}.db"


def locate(table: str | None) -> Path:
    """The file that `--table` means, which may not exist yet."""
    if table is not None:
        return Path(table).expanduser() if table.endswith(".db") else named(table)
    if (last := last_played()) and (last.exists() or storage.beside(last, backups.RESCUED).exists()):
        return last
    names = table_names() or _names_with(rf"\.db({backups.BACKUP}|{backups.RESCUED})")
    if len(names) > 1:
        raise NoSuchTable(f"there are several tables, so choose one with --table: {', '.join(names)}")
    return _folder() / f"{names[0] if names else FIRST_TABLE}.db"


def remember(path: Path) -> None:
    """Make this the table that opens by default."""
    try:
        if last_played() != path.resolve():
            data_folder().mkdir(parents=True, exist_ok=True)
            storage.replace_file(data_folder() / "last-table", bytes(path.resolve()))
    except OSError as error:
        log.warning("The table in play could not be remembered: %s", error.strerror)


def _names_with(ending: str) -> list[str]:
    try:
        files = [path.name for path in _folder().iterdir()]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise RenfieldError(f"the folder of tables, {_folder()}, cannot be read: {error.strerror}") from None
    return sorted(
        {found[1] for name in files if (found := re.fullmatch(f"(.+){ending}", name))}, key=name_key
    )


def last_played() -> Path | None:
    """The path that `remember` was last given, which may no longer exist."""
    try:
        text = (data_folder() / "last-table").read_text(encoding="utf-8")
    except (OSError, ValueError):
        return None
    return Path(text) if text.endswith(".db") and text.isprintable() else None


def _folder() -> Path:
    return data_folder() / "tables"
