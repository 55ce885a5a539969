import threading

import pytest

from hardware.pins import mock_pins
from tests.hardware.bench import wait_until


@pytest.fixture
def pins():
    before = set(threading.enumerate())
    yield mock_pins()
    # gpiozero shares an open SPI bus between factories, so this test's must close before the next opens one.
    wait_until(lambda: not any(thread.name == "lights" for thread in set(threading.enumerate()) - before))
