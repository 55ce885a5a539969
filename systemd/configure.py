"""The installer's part in `device.toml`. It adds settings, and never changes one that the owner wrote.

Its arguments are KEY=VALUE. It prints the data folder, the page's port, whether the wiring needs SPI `on`,
`off` or `either`, the driver, and the keypad's name.
"""

import sys

import tomli_w

from assistant.files.device_file import device_file, load_device_settings
from assistant.files.text import decode_text, read_bytes
from assistant.files.toml_file import parse_toml
from assistant.journal.storage import replace_file
from models.device import SPI0_CLOCK, SPI0_DATA, SPI0_INPUT, SPI0_SELECTS, DeviceSettings
from models.errors import RenfieldError

OPEN_PAGE = 'page_host = "0.0.0.0" # phones on the local network may open the page\n'


def add_settings(wanted: dict[str, str | bool]) -> DeviceSettings:
    """Add these, and open the page to the network."""
    path, device = device_file(), load_device_settings()
    written = device.model_dump(exclude_unset=True)
    for key, value in wanted.items():
        if written.get(key, value) != value:
            raise RenfieldError(f"{path} has {tomli_w.dumps({key: written[key]}).strip()}: change it there")
    if wanted.get("driver") == "strip" and not written.keys() & {"driver", "pins"}:
        wanted = {"buttons": False} | wanted  # a new strip build has three wires and no more
    added = OPEN_PAGE if "page_host" not in written else ""
    added += tomli_w.dumps({key: value for key, value in wanted.items() if key not in written})
    if not added:
        return device
    content = read_bytes(path) if path.exists() else b""
    old = decode_text(str(path), content, may_guess=True) if content.strip() else ""
    text = added + old  # first, before any heading
    device = parse_toml(str(path), text).validate(DeviceSettings)
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, text.encode())
    return device


def spi_state(device: DeviceSettings) -> str:
    if device.needs_spi:
        return "on"
    spi_pins = {SPI0_DATA, SPI0_CLOCK, SPI0_INPUT, *SPI0_SELECTS}
    return "off" if any(pin in spi_pins for pin, _, _ in device.wiring()) else "either"


if __name__ == "__main__":
    given = dict(argument.split("=", 1) for argument in sys.argv[1:])
    try:
        settings = add_settings({key: it == "true" if key == "buttons" else it for key, it in given.items()})
    except (RenfieldError, OSError) as error:
        sys.exit(str(error))
    folder, keypad = device_file().parent.absolute(), settings.keypad or ""
    print(folder, settings.page_port, spi_state(settings), settings.driver, keypad, sep="\n")
