"""The files that make up a table, and how to replace or move them safely."""

import glob
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

WAL = "-wal"
SQLITE_FILES = ("", WAL, "-shm")
STAMP = "%Y%m%d-%H%M%S-%f"
ABANDONED = 60.0  # seconds after which nobody is still writing a draft


def beside(path: Path, suffix: str) -> Path:
    """The path of one of a table's other files: its own name with `suffix` added."""
    return path.with_name(path.name + suffix)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A name under which to write a file, so that it appears whole or not at all."""
    draft = beside(path, f".{os.getpid()}.draft")
    try:
        draft.unlink(missing_ok=True)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def replace_file(path: Path, content: bytes, *, wait: bool = True, mode: int = 0o666) -> None:
    """Write a file with these permissions. With `wait`, it is on the disk before it replaces the old one."""
    with drafting(path) as draft, open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
        file.write(content)
        if wait:
            file.flush()
            os.fsync(file.fileno())


def sweep_drafts(path: Path) -> None:
    """Delete what a killed process was writing beside a table."""
    for draft in path.parent.glob(f"{glob.escape(path.name)}.*.draft*"):
        with suppress(OSError):
            if abs(time.time() - draft.stat().st_mtime) > ABANDONED:
                draft.unlink()


def move(path: Path, to: Path, suffixes: tuple[str, ...]) -> None:
    """Rename, in that order, those of a table's files that exist."""
    for suffix in suffixes:
        if beside(path, suffix).exists():
            beside(path, suffix).rename(beside(to, suffix))


def put_away(path: Path, why: str, suffixes: tuple[str, ...] = SQLITE_FILES) -> Path:
    """Rename a table's files so that they are no longer a table, and nothing will overwrite them."""
    aside = beside(path, f".{why}-{datetime.now():{STAMP}}")
    move(path, aside, suffixes)
    return aside
