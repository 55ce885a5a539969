"""The computer itself: what it is, its memory, and a Pi's heat and power supply."""

import os
import platform
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from assistant.doctor.findings import CheckContext, Finding, note, ok
from assistant.memory import megabytes
from hardware.pins import BOARD_MODEL

TEMPERATURE = Path("/sys/class/thermal/thermal_zone0/temp")  # in thousandths of a degree
UNDERVOLTAGE, SLOWED = 0x10001, 0xE000E  # of `vcgencmd get_throttled`: now, and since the boot


def check_machine(context: CheckContext) -> Iterator[Finding]:
    """Describe the machine, and the running Renfield's share of its memory."""
    model = text_of(BOARD_MODEL).rstrip("\0") or platform.machine()
    system = platform.system()
    with suppress(OSError):
        system = platform.freedesktop_os_release()["PRETTY_NAME"]
    yield ok(
        f"Renfield {version('renfield-assistant')} on {model}, {os.cpu_count()} cores, {system}, "
        f"kernel {platform.release()}, Python {platform.python_version()}."
    )
    memory = f"Memory: {megabytes('MemTotal')} MB, with {megabytes('MemAvailable')} MB free."
    if context.service:
        memory += f" The running Renfield holds {megabytes('VmRSS', context.service.process)} MB."
    yield ok(memory)
    yield from check_strain()


def check_strain() -> Iterator[Finding]:
    """The load, the heat, and whether a Pi's firmware has had to slow it."""
    heat = text_of(TEMPERATURE).strip()
    degrees = f", at {int(heat) / 1000:.0f} degrees Celsius" if heat.isdecimal() else ""
    yield ok(f"The load average is {os.getloadavg()[0]:.1f}{degrees}.")
    try:
        answer = subprocess.check_output(["vcgencmd", "get_throttled"], text=True, timeout=5)
        flags = int(answer.partition("=")[2], 16)
    except (OSError, ValueError, subprocess.SubprocessError):  # it is no Pi
        return
    if flags & UNDERVOLTAGE:
        yield note("The Pi's voltage has been too low, which slows it.", "Use the official power supply.")
    elif flags & SLOWED:
        yield note("The Pi has slowed itself to stay cool.", "Give the Pi a heat sink or a fan.")


def text_of(file: Path) -> str:
    """What a system file holds, or nothing if this machine lacks it."""
    try:
        return file.read_text(errors="replace")
    except OSError:
        return ""
