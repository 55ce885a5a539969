"""Waiting on conditions, and finding a process's children."""

import time
from contextlib import suppress
from pathlib import Path

PATIENCE = 90  # seconds; only a failing test waits this long


def wait_until(condition, explain=lambda: "it never happened"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.005)
    return result


def children(parent, module=""):
    """The live children of a process, or those of them that run a module."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, its_parent = _status(folder.name)
            if its_parent == parent and state != "Z" and module in (folder / "cmdline").read_text():
                found.append(int(folder.name))
    return found


def has_ended(pid):
    try:
        return _status(pid)[0] == "Z"
    except OSError:
        return True


def _status(pid):
    state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return state, int(parent)
