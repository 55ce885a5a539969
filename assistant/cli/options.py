"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from assistant.games import GAME_NAMES
from assistant.session.dice_source import DiceSource, given_dice, random_dice
from models.errors import RenfieldError

TableOption = Annotated[
    str | None,
    Option(
        "--table",
        metavar="NAME_OR_PATH",
        help="A table's name, or a path ending in .db. Default: the last played.",
    ),
]
GameOption = Annotated[
    str | None, Option("--game", metavar="|".join(GAME_NAMES), help="The game of a new table.")
]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
DiceOption = Annotated[str | None, Option("--dice", metavar="7,3,10", help="Faces to use, in order.")]
SeedOption = Annotated[int | None, Option("--seed", help="Make the dice repeatable.")]
DryRunOption = Annotated[bool, Option("--dry-run", help="Only understand each input: no dice, no writing.")]
EngineOption = Annotated[
    Literal["auto", "vosk", "sphinx"] | None, Option("--engine", help="The speech recognizer.")
]
VoskModelOption = Annotated[Path | None, Option("--vosk-model", metavar="DIR", help="A Vosk model's folder.")]
ModeOption = Annotated[
    Literal["open", "wake", "button"] | None,
    Option("--mode", help="Whether a command needs nothing, the wake word or the talk button."),
]


def dice_source(dice: str | None, seed: int | None) -> DiceSource:
    """The source of faces that `--dice` and `--seed` ask for."""
    if dice is None:
        return random_dice(seed)
    try:
        return given_dice([int(face) for face in dice.split(",") if face.strip()])
    except ValueError:
        raise RenfieldError(f"--dice takes faces such as 7,3,10, not {dice[:40]!r}") from None
