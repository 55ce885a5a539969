"""How soon `renfield chat` answers, and how long a line takes to understand: python -m benchmarks.typed"""

import csv
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from assistant.files.importing import sample_table
from assistant.games import GAME_NAMES, GAMES, load_game
from assistant.journal.journal import Journal
from assistant.session.dice_source import random_dice
from assistant.session.requests import Typed
from assistant.session.session import Session
from assistant.session.tables import Tables
from models.table import AnyTable

FIRST_ANSWER = 0.6  # seconds
UNDERSTANDING = 0.030  # seconds, with 8 characters
CROWDED = 3  # times that, with 80
STARTS = 11
PHRASINGS = Path(__file__).parents[1] / "tests" / "phrasings" / "typed_1"
FIRST_LINES = {"plain": "hunger check for debs", "loose": "uh can you roll hunger for elena"}


def table_of(game: str, size: int) -> AnyTable:
    table = sample_table(load_game(game))
    names = (
        f"{first}{last}"
        for first in "BCDFGHKLMNPSTVZ"
        for last in ("ara", "evin", "ilda", "orin", "ust", "yle")
    )
    extras = [{"name": next(names)} for _ in range(size - len(table.characters))]
    return table.replace(characters=[*table.characters, *extras])


def first_answer(path: Path, line: str) -> float:
    command = [Path(sys.executable).with_name("renfield"), "chat", "--table", path, "--json"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as chat:
        print(line, file=chat.stdin, flush=True)
        assert '"ignored"' not in chat.stdout.readline()
        return time.perf_counter() - start


def understanding(path: Path, lines: list[str]) -> float:
    with Session(Tables(GAMES, path, Journal(path, GAMES)), random_dice(), dry_run=True) as session:
        times = []
        for line in lines:
            start = time.perf_counter()
            session.handle(Typed(line))
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> int:
    with (PHRASINGS / "phrasings.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    talk = (PHRASINGS / "chatter.txt").read_text().splitlines()[::4]
    holds = True
    for game in GAME_NAMES:
        lines = [row["said"] for row in rows if row["game"] == game] + talk
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{size}.db") for size in (8, 80)]
            for path in paths:
                Journal.create(path, table_of(game, int(path.stem)), GAMES).close()
            few, many = (understanding(path, lines) for path in paths)
            print(
                f"{game}: {few * 1000:.1f} ms a line with 8 characters, {many / few:.1f} times that with 80"
            )
            holds &= few < UNDERSTANDING and many <= CROWDED * few
            for kind, line in FIRST_LINES.items():
                wait = statistics.median(first_answer(paths[0], line) for _ in range(STARTS))
                print(f"{game}: chat answers a {kind} first line after {wait:.2f} s")
                holds &= wait <= FIRST_ANSWER
    print("all targets hold" if holds else "a target is missed")
    return not holds


if __name__ == "__main__":
    sys.exit(main())
