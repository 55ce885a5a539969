"""What systemd is told: that the job is ready, alive, or stopping. Outside a unit, nothing is sent."""

import os
import socket
from contextlib import suppress
from math import inf

FEEDS_PER_PERIOD = 3


class Watchdog:
    def __init__(self) -> None:
        address, period = os.environ.get("NOTIFY_SOCKET", ""), os.environ.get("WATCHDOG_USEC", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        is_ours = period.isdecimal() and os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
        self._interval = int(period) / 1e6 / FEEDS_PER_PERIOD if is_ours else None
        self._last_beat = -inf

    def ready(self) -> None:
        self._send("READY=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def feed(self, heartbeat: float) -> None:
        """Pass on the session's heartbeat. One that stands still feeds nothing, and systemd restarts us."""
        if self._interval and heartbeat - self._last_beat >= self._interval:
            self._last_beat = heartbeat
            self._send("WATCHDOG=1")

    def _send(self, message: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(message.encode(), socket.MSG_DONTWAIT, self._address)
