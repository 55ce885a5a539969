"""People wire from the manual, so it must agree with the default pins."""

import re
import tomllib
from pathlib import Path

import pytest

from models.device import DeviceSettings

DOCS = Path(__file__).parents[2] / "docs"
each_driver = pytest.mark.parametrize("driver", ["shift_register", "direct"])


def wires(driver, pins):
    """What each pin is for, its GPIO number and its place on the header."""
    header = {pin.name: place for place, pin in pins.board_info.headers["J8"].pins.items()}
    wiring = DeviceSettings(driver=driver).wiring()
    return [(use, pin, header[f"GPIO{pin}"]) for pin, _, use in wiring if not use.startswith("SPI0")]


@each_driver
def test_the_picture_shows_the_default_pins(driver, pins):
    picture = (DOCS / f"wiring-{driver.replace('_', '-')}.svg").read_text()
    drawn = re.findall(r"<title>([^<]*): GPIO (\d+), pin (\d+)</title>.*?>GPIO \2\b.*?pin \3<", picture, re.S)
    assert sorted((use, int(pin), int(place)) for use, pin, place in drawn) == sorted(wires(driver, pins))


@each_driver
def test_the_pin_table_lists_the_default_pins(driver, pins):
    section = (DOCS / "hardware.md").read_text().split("### Default pins")[1].split("###")[0]
    rows = [line.split("|") for line in section.splitlines() if line.startswith("|")]
    column = rows[0].index(f" `{driver}` ")
    listed = re.findall(r"(\d+) \((\d+)\)", " ".join(row[column] for row in rows))
    assert [(int(pin), int(place)) for pin, place in listed] == [wire[1:] for wire in wires(driver, pins)]


def test_the_example_is_valid_and_every_setting_is_described():
    manual = (DOCS / "hardware.md").read_text()
    assert DeviceSettings(**tomllib.loads(re.search(r"```toml(.*?)```", manual, re.S)[1])).seats == 4
    assert all(re.search(rf"`\[?{key}\]?`", manual) for key in DeviceSettings.model_fields)
