"""An import: several files of any known kind, applied to a table all at once or not at all."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from assistant.files import merging
from assistant.files.contents import Contents
from assistant.files.faults import Fault
from assistant.files.other_tools import read_sheets
from assistant.files.secret_sheets import with_secrets
from assistant.files.table_file import part_keys, read_table_file
from assistant.files.text import decode_text, read_bytes
from assistant.game import Game, Games
from assistant.language.replies.prose import counted, listed
from models.table import AnyTable

MAX_NAMES_SAID = 8

_JSON = re.compile(r"\s*(//|/\*|(\[\s*)?\{)")  # no TOML starts so


@dataclass(frozen=True)
class Upload:
    """A file's name, for messages, and its bytes."""

    name: str
    content: bytes

    @classmethod
    def of(cls, path: Path) -> Self:
        return cls(str(path), read_bytes(path))


@dataclass(frozen=True)
class Import:
    """Files that have been parsed. Their sheets are checked when they meet a table."""

    files: tuple[Contents, ...]
    games: Games
    npc: bool = False  # every character in them is the Storyteller's

    @property
    def game(self) -> str | None:
        """The game that the files are for, if any of them says."""
        return next((file.game for file in self.files if file.game), None)

    def change(self, table: AnyTable) -> tuple[AnyTable, str]:
        """The table with every file applied, and a reply that says what was and was not imported."""
        game, before, report = self.games.load(table.game), table, merging.ImportReport()
        for file in self.files:
            with _placing_faults(file):
                if file.game not in (None, game.name):
                    raise Fault(
                        (),
                        f"this is for {self.games.load(file.game).title}, and the table plays {game.title}",
                    )
                table = merging.with_parts(game, merging.with_settings(table, file), file)
                table = merging.with_characters(game, table, file, report, npc=self.npc)
            report.notes += file.notes
        table = merging.with_newcomers_seated(table, report)
        for file in self.files:  # last, as a phrase may name a character from any file
            with _placing_faults(file):
                table = merging.with_phrases(game, table, file)
                table = with_secrets(before, table, file, report.added + report.updated)
        return table, _reply(game, before, table, report)


def read_import(uploads: Iterable[Upload], games: Games, *, npc: bool = False) -> Import:
    """Parse each file as the kind that its content shows. With `npc`, its characters become opponents."""
    return Import(tuple(file for upload in uploads for file in _read(upload, games)), games, npc)


def empty_table(game: Game) -> AnyTable:
    """A table of that game with default settings and nobody at it."""
    return game.rulebook.table.model_validate({})


def sample_table(game: Game) -> AnyTable:
    """A table of the game's sample characters."""
    return read_import([Upload.of(game.sample)], Games((game.name,), lambda _: game)).change(
        empty_table(game)
    )[0]


def _read(upload: Upload, games: Games) -> list[Contents]:
    text = decode_text(upload.name, upload.content)
    if _JSON.match(text):
        return read_sheets(upload.name, text, games)
    return [read_table_file(upload.name, text, games)]


@contextmanager
def _placing_faults(file: Contents) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise file.error(fault.path, fault.cause) from None


def _reply(game: Game, before: AnyTable, after: AnyTable, report: merging.ImportReport) -> str:
    settings = sum(value != getattr(before.settings, key) for key, value in after.settings)
    phrases = len({said for said, _ in before.phrases.items() ^ after.phrases.items()})
    changed = [counted(count, noun) for count, noun in ((settings, "setting"), (phrases, "phrase")) if count]
    changed += [f"the {key}" for key in part_keys(game) if getattr(before, key) != getattr(after, key)]
    done = [
        f"{verb} {listed(things) if len(things) <= MAX_NAMES_SAID else counted(len(things), 'character')}."
        for verb, things in (("Added", report.added), ("Updated", report.updated), ("Changed", changed))
        if things
    ]
    if secrets := len(after.secrets) - len(before.secrets):
        done.append(f"Kept {counted(secrets, 'secret')} from the players.")
    return " ".join([*(done or ["Nothing changed."]), *report.notes])
