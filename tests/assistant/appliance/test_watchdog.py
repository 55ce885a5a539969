import os
import socket
import uuid

import pytest

from assistant.appliance.watchdog import Watchdog


@pytest.fixture
def told(monkeypatch):
    """Gives what systemd has been sent since it was last asked."""
    name = f"renfield-test-{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as systemd:
        systemd.bind(f"\0{name}")

        def told():
            try:
                return [systemd.recv(99), *told()]
            except BlockingIOError:
                return []

        yield told


def test_it_is_fed_thrice_a_period_and_only_by_a_heart_that_beats(told):
    watchdog = Watchdog()
    for second in range(30):
        watchdog.feed(second)
    assert told() == [b"WATCHDOG=1"] * 3
    for _ in range(100):
        watchdog.feed(29)
    assert told() == []


def test_another_processs_watchdog_is_left_alone(told, monkeypatch):
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid() + 1))
    watchdog = Watchdog()
    watchdog.feed(100)
    watchdog.ready()
    assert told() == [b"READY=1"]
