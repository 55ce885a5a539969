"""Where games are registered. Each is a subfolder whose `GAME` is imported when a table needs it."""

from importlib import import_module

from assistant.game import Game, Games
from models.errors import RenfieldError

GAME_NAMES = ("v5", "bloodstarved")


def load_game(name: str) -> Game:
    """The game of that name, imported on first use. An unknown name raises `RenfieldError`."""
    if name not in GAME_NAMES:
        raise RenfieldError(f"there is no game called {name!r}: choose {' or '.join(GAME_NAMES)}")
    game: Game = import_module(f"{__name__}.{name}").GAME
    return game


GAMES = Games(GAME_NAMES, load_game)
