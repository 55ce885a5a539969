from pathlib import Path

import pytest

from assistant.files.device_file import device_file, load_device_settings
from models.device import DeviceSettings
from models.errors import RenfieldError


def loaded(text, encoding="utf-8"):
    device_file().parent.mkdir(exist_ok=True)
    device_file().write_text(text, encoding=encoding)
    return load_device_settings()


def test_no_file_or_an_empty_one_gives_the_defaults():
    assert load_device_settings() == loaded("\n") == loaded("# nothing yet") == DeviceSettings()
    assert DeviceSettings().page_host == "127.0.0.1"


@pytest.mark.parametrize(("driver", "seats"), [("direct", 2), ("shift_register", 8)])
def test_the_default_pins_serve_every_seat_and_leave_room_for_sound_and_console(driver, seats):
    device = loaded(f'driver = "{driver}"')
    assert device.seats == len(device.seat_buttons) == seats
    assert not {pin for pin, _, _ in device.wiring()} & {0, 1, 2, 3, 14, 15, 18, 19, 20, 21}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(encoding):
    device = loaded(
        'microphone = "Café USB"\r\nmode = "wake"\r\n[pins]\r\ntalk = false\r\nundo = 0', encoding
    )
    assert (device.microphone, device.mode, device.pins.talk, device.pins.undo) == (
        "Café USB",
        "wake",
        None,
        0,
    )


def test_spaces_that_were_pasted_from_a_web_page_are_plain_ones():
    assert loaded('speaker = "USB\u00a0Audio\u200b"').speaker == "USB Audio"


def test_the_vosk_folder_is_found_from_the_file_or_from_home(home):
    assert loaded('vosk_model = "big"').vosk_model == home / "big"
    assert loaded('vosk_model = "~/big"').vosk_model == Path.home() / "big"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            "[pins]\n\nundo = 13",
            "line 3: pins.undo: GPIO 13 is both the button of seat 1 and the undo button",
        ),
        ("[pins]\nseat_buttons = [4]", "line 2: pins.seat_buttons: GPIO 4 is both"),
        ("[pins]\ntalk = 7", "line 2: pins.talk: GPIO 7 is both SPI0's other select"),
        ('driver = "direct"\n[pins]\nstatus = 17', "line 3: pins.status: GPIO 17 is both LED 1 of seat 1"),
        ('driver = "direct"\nseats = 3', "line 2: seats: the direct driver has at most 2 seats"),
        ('driver = "direct"\n[pins]\nleds = [[17, 27, 22, 23, 24]]', "line 3: pins.leds: needs a list"),
        ("[pins]\nleds = [[17, 27]]", "must have 5 pins, not 2"),
        ("[pins]\nundo = 40", "line 2: pins.undo"),
        ("seats = 0", "line 1: seats"),
        ('\nmicrofone = "USB"', "line 2: microfone"),
        ('speaker = ""', "line 1: speaker: is empty"),
        ('driver = "neon"', "line 1: driver"),
        ("page_port = 70000", "line 1: page_port"),
        ("seats = 2\nmode = wake up\n[", "line 2"),
    ],
)
def test_a_fault_gets_one_line_with_its_key_and_line(text, named):
    with pytest.raises(RenfieldError) as raised:
        loaded(text)
    assert "device.toml" in str(raised.value) and named in str(raised.value)
    assert "\n" not in str(raised.value)


def test_the_pins_of_unused_seats_and_of_the_other_driver_are_free():
    assert loaded("seats = 2\n[pins]\nundo = 17").pins.undo == 17
    assert loaded('driver = "direct"\n[pins]\nundo = 8').pins.undo == 8
