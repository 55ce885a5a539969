"""Kill a playing process 10,000 times, and check its table after each: python -m benchmarks.kills

A script of commands is first played whole, to learn the table after each. Forked processes then play it in
turns, and the kernel sends each SIGKILL after a random amount of processor time. The next must find the table
as it was after a whole number of commands, and no fewer than were announced. Otherwise the run stops.
"""

import argparse
import ctypes
import gc
import os
import random
import signal
import struct
import tempfile
import time
import traceback
import zlib
from collections import Counter
from pathlib import Path
from typing import NoReturn

from assistant.files.importing import sample_table
from assistant.games import GAMES, load_game
from assistant.journal import copies
from assistant.journal.journal import Journal
from assistant.journal.restoring import to_restore
from assistant.session.dice_source import random_dice
from assistant.session.record import Origin
from assistant.session.requests import Typed
from assistant.session.session import Session
from assistant.session.tables import Tables
from assistant.session.transactions import Transactions
from models.commands import Command

LINES = (
    *("set everyone's hunger to 1", "rouse for rayne", "jordan rolls five dice", "undo that", "redo that"),
    *("secret rouse for debs", "secret marcus rolls four dice", "reveal", "new scene"),
    "elena rolls three dice",  # her player rolls, so this opens a call
)
SCRIPT = 300  # lines
TABLES_A_SCRIPT = 5


def new_table(folder: str) -> Path:
    table = sample_table(load_game("v5"))
    table = table.with_sheets(*(it.replace(own_dice=True) for it in table.characters if it.name == "Elena"))
    Journal.create(path := Path(folder, "table.db"), table, GAMES).close()
    return path


def play(journal: Journal, script: list[Command], at: int) -> None:
    Transactions(journal, random_dice(at)).obey([script[at]], Origin("chat"))


def fingerprint(journal: Journal, *, last: int | None = 3) -> int:
    assert journal.news is None, "the backup was ahead of the table"
    history = [(it.id, it.standing, it.reply, it.changes) for it in journal.entries(last=last)]
    calls = [it.model_dump_json(exclude={"asked_at"}) for it in journal.pending]
    return zlib.crc32(f"{journal.table.model_dump_json()}{history}{calls}".encode())


def die_after(seconds: float) -> None:
    """By this process's own clock, so that a busy machine does not change where the kills fall."""
    libc, timer = ctypes.CDLL(None), ctypes.c_void_p()
    event = struct.pack("Pii", 0, signal.SIGKILL, 0).ljust(64, b"\0")
    assert libc.timer_create(time.CLOCK_PROCESS_CPUTIME_ID, event, ctypes.byref(timer)) == 0
    assert libc.timer_settime(timer, 0, struct.pack("4l", 0, 0, 0, 1 + int(seconds * 1e9)), None) == 0


def play_until_killed(
    path: Path, script: list[Command], states: list[int], told: int, pipe: int, seed: int
) -> NoReturn:
    """Write to the pipe the line that the table is found at, and then each line as it is announced."""
    try:
        chance = random.Random(seed)
        copies.DELAY = chance.choice((0, 60, 60))  # so that some kills fall in tonight's copy
        if chance.random() < 0.1:  # while it opens the file that the last kill left
            die_after(chance.uniform(0, 0.01))
        with Journal(path, GAMES) as journal:
            at = states.index(fingerprint(journal), told, told + 2)  # or something was lost
            os.write(pipe, b"%d " % at)
            die_after(chance.expovariate(1 / 0.012))
            for line in range(at, len(script)):
                play(journal, script, line)
                os.write(pipe, b"%d " % (line + 1))
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def kill_throughout(
    script: list[Command], states: list[int], whole: int, chance: random.Random
) -> Counter[str]:
    """Play the script to its end on a new table. Gives a count of what the kills met."""
    met, told = Counter[str](), 0
    with tempfile.TemporaryDirectory() as folder:
        path = new_table(folder)
        while told < len(script):
            (reading, writing), seed = os.pipe(), chance.getrandbits(32)
            if not (child := os.fork()):
                play_until_killed(path, script, states, told, writing, seed)
            os.close(writing)
            with os.fdopen(reading) as pipe:
                lines = [int(it) for it in pipe.read().split()]
            ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            assert ending in (0, -signal.SIGKILL), f"the table was wrong after line {told}"
            met.update(kills=int(bool(ending)), while_opening=int(not lines), announced=len(lines[1:]))
            met.update(saved_unannounced=int(bool(lines) and lines[0] > told))
            told = lines[-1] if lines else told
        with Journal(path, GAMES) as journal:
            journal.verify()
            assert fingerprint(journal, last=None) == whole
            with journal.writing():  # which brings the copy up to date
                journal.table = journal.table.replace()
        path.unlink()
        with to_restore(str(path), GAMES).restore(GAMES) as journal:
            assert fingerprint(journal, last=None) == whole, "the kills spoilt the copy"
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, met = random.Random(options.seed), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        journal = Journal(path := new_table(folder), GAMES)
        with Session(Tables(GAMES, path, journal), random_dice(0), dry_run=True) as session:
            commands = [it for line in LINES if (it := session.handle(Typed(line)).command)]
    assert len(commands) == len(LINES)
    while met["kills"] < options.kills:
        script = chance.choices(commands, k=SCRIPT)
        with tempfile.TemporaryDirectory() as folder, Journal(new_table(folder), GAMES) as journal:
            states = [fingerprint(journal)]
            for at in range(SCRIPT):
                play(journal, script, at)
                states.append(fingerprint(journal))
            whole = fingerprint(journal, last=None)
        gc.freeze()  # or each child's collector would copy the parent's pages
        for _ in range(TABLES_A_SCRIPT):
            met += kill_throughout(script, states, whole, chance)
            print(", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in met.items()), flush=True)
    print("Nothing was lost.")


if __name__ == "__main__":
    main()
