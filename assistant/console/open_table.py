"""Open the table that the options name. On a first run at a terminal, ask what to make."""

import sys

from assistant.console.output import notify
from assistant.game import Game
from assistant.games import GAME_NAMES, GAMES, load_game
from assistant.journal import backups, locations
from assistant.journal.errors import DamagedTable, NoSuchTable
from assistant.journal.journal import Journal
from assistant.language.replies.messages import narrate
from assistant.session.tables import new_table
from assistant.session.trials import replayed
from models.commands import AddCharacter
from models.outcomes import Outcome, Refused
from models.table import AnyTable

GAME_OPTIONS = " or ".join(f"--game {name}" for name in GAME_NAMES)


def open_journal(table: str | None, game: str | None = None, *, may_ask: bool = False) -> Journal:
    """Open a table; or make it, given its `game` or (with `may_ask`) someone at the terminal to ask."""
    path, chosen = locations.locate(table), load_game(game) if game else None
    if path.exists():
        journal = Journal(path, GAMES)
        if chosen and chosen is not journal.game:
            journal.close()
            raise NoSuchTable(
                f"the table {path.stem} plays {journal.game.title}: name a new one with --table"
            )
        return journal
    if (backup := backups.rescued(path, GAMES)) and not chosen:
        when = backups.in_words(backup.at)
        raise DamagedTable(f"{path} is damaged or gone; `renfield restore` brings back its backup of {when}")
    if may_ask and sys.stdin and sys.stdin.isatty():
        return Journal.create(path, _first_table(chosen), GAMES)
    if chosen:
        return Journal.create(path, new_table(chosen), GAMES)
    where = f"at {path}" if table else "yet"
    raise NoSuchTable(f"there is no table {where}: import a file, or add {GAME_OPTIONS}")


def _first_table(game: Game | None) -> AnyTable:
    notify("There is no table yet, so let us make one.")
    while game is None:
        answer = _ask(f"Which game, {' or '.join(GAME_NAMES)}? [{GAME_NAMES[0]}] ").lower().replace(" ", "")
        game = next((load_game(name) for name in GAME_NAMES if name.startswith(answer)), None)
    while names := _ask("The characters' names in seat order, with commas (or Enter for a sample table): "):
        if table := _with_characters(game, [name for name in names.split(",") if name.strip()]):
            return table
    return new_table(game, sample=True)


def _with_characters(game: Game, names: list[str]) -> AnyTable | None:
    table = new_table(game)
    for name in names:
        played = replayed(game, table, AddCharacter(name=name.strip()))
        if isinstance(played, Refused):
            notify(narrate(game, [played]))
        if not isinstance(played, Outcome):
            return None
        table = played.table
    return table


def _ask(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    if not (line := sys.stdin.readline()):
        raise NoSuchTable("no table was made")
    return line.strip()
