"""Real pins on a Raspberry Pi, and mock pins under the same drivers anywhere else."""

import os
from collections import deque
from pathlib import Path

from gpiozero import Device, Factory
from gpiozero.pins.mock import MockFactory, MockPin

BOARD_MODEL = Path("/proc/device-tree/model")


def on_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in BOARD_MODEL.read_bytes()
    except OSError:
        return False


def machine_pins() -> Factory:
    """The pins that `GPIOZERO_PIN_FACTORY` names, else lgpio's on a Pi, else mock ones."""
    if on_a_pi():
        # gpiozero would fall back to libraries that cannot drive a Pi 5, and hide why.
        os.environ.setdefault("GPIOZERO_PIN_FACTORY", "lgpio")
    if os.environ.get("GPIOZERO_PIN_FACTORY", "mock") == "mock":
        return mock_pins()
    Device.ensure_pin_factory()
    return Device.pin_factory


def mock_pins() -> Factory:
    return MockFactory(pin_class=_ForgetfulPin)


def are_mock(pins: Factory) -> bool:
    return isinstance(pins, MockFactory)


class _ForgetfulPin(MockPin):  # type: ignore[misc]
    """A mock pin records every change for ever, and an evening's flashing would fill the memory."""

    states: deque[object]

    def clear_states(self) -> None:
        super().clear_states()
        self.states = deque(self.states, maxlen=1)
