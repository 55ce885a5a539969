"""Finding and opening a sound device. Only the child processes open one."""

import os
import re
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, Literal

from models.errors import RenfieldError

Role = Literal["microphone", "speaker"]
PCMS = Path("/proc/asound/pcm")  # the kernel's list: "02-00: USB Audio : USB Audio : playback 1 : capture 1"
SOUND_SERVERS = ("pipewire", "pulse")
LOOK_EVERY = 2.0  # seconds
LONGEST_WAIT = 60.0
JACK_LOCKS = Path(f"/dev/shm/jack_db-{os.getuid()}")
STUCK = 6.0  # seconds. It must be less than the parent waits for its child


def open_stream(role: Role, name: str | None, rate: int, **options: Any) -> Any:
    """A stream of 16-bit samples: at `rate` if the device allows it, and else at the device's own.

    A microphone is opened in stereo if it can be, because the system's own downmix may cancel its channels.
    """
    sounddevice = _library()
    device = find_device(role, name)
    stream: Callable[..., Any] = (
        sounddevice.RawInputStream if role == "microphone" else sounddevice.RawOutputStream
    )
    layouts = (2, 1) if role == "microphone" and device["max_input_channels"] > 1 else (1,)
    for channels, each in product(layouts, (rate, device["default_samplerate"])):
        try:
            return stream(
                samplerate=each, device=device["index"], channels=channels, dtype="int16", **options
            )
        except sounddevice.PortAudioError as error:
            cause = str(error.args[0]).rpartition(": ")[2].lower()
    raise RenfieldError(f"The {role} cannot be opened: {cause}.")


def name_of(stream: Any) -> str:
    """PortAudio's name for the device of an open stream."""
    return str(_library().query_devices(stream.device)["name"])


def devices_for(role: Role) -> list[Any]:
    """PortAudio's record of each device that could take the role when it last started."""
    channels = "max_input_channels" if role == "microphone" else "max_output_channels"
    return [device for device in _library().query_devices() if device[channels]]


def find_device(role: Role, name: str | None) -> Any:
    """The device of that name, else the first with it in its name. With no name, the likeliest."""
    devices = devices_for(role)
    if not devices:
        raise RenfieldError(f"There is no {role}.")
    if name is None:
        return likeliest(devices, default=_library().default.device[0 if role == "microphone" else 1])
    if matching := [device for device in devices if name.casefold() in device["name"].casefold()]:
        return min(matching, key=lambda device: device["name"].casefold() != name.casefold())
    others = ", ".join(f'"{device["name"]}"' for device in devices)
    raise RenfieldError(f'There is no {role} called "{name}". There is: {others}.')


def likeliest(devices: Sequence[Any], *, default: int) -> Any:
    """A desktop's sound server, which PortAudio's default would bypass. Else USB: a Pi's default is HDMI."""

    def rank(device: Any) -> tuple[bool, ...]:
        name = device["name"].casefold()
        return *(name == server for server in SOUND_SERVERS), "usb" in name, device["index"] == default

    return max(devices, key=rank)


def usb_address(name: str) -> tuple[int, int] | None:
    """The card and device numbers in PortAudio's name for a USB device, and None for any other."""
    found = re.search(r"USB.*\(hw:(\d+),(\d+)\)$", name)
    return (int(found[1]), int(found[2])) if found else None


class Lookout:
    """Watches for a USB device that the kernel has and PortAudio's list lacks, while another stands in.

    PortAudio lists only what it can open at its start, and a new card may be busy or closed to us for a
    while. Each look costs a moment of sound, so the looks grow rarer for as long as they find nothing.
    """

    def __init__(self, role: Role, name: str | None) -> None:
        self._role, self._name = role, name
        self._missing: set[tuple[int, int]] = set()
        self._wait, self._check_at, self._look_at = LOOK_EVERY, 0.0, 0.0

    def should_look(self, in_use: str) -> bool:
        """Whether to close the device of that name now, and `look_again`."""
        now = time.monotonic()
        if self._name or in_use in SOUND_SERVERS or now < self._check_at:
            return False
        self._check_at = now + LOOK_EVERY / 2
        missing = self._plugged_in() - {usb_address(it["name"]) for it in devices_for(self._role)}
        if missing != self._missing:
            self._missing, self._wait, self._look_at = missing, LOOK_EVERY, now
        if not missing or now < self._look_at:
            return False
        self._look_at, self._wait = now + self._wait, min(2 * self._wait, LONGEST_WAIT)
        return True

    def _plugged_in(self) -> set[tuple[int, int]]:
        direction = "capture" if self._role == "microphone" else "playback"
        listing = PCMS.read_text(errors="replace") if PCMS.exists() else ""
        found = re.findall(rf"^(\d+)-(\d+): USB.* : {direction} ", listing, re.MULTILINE)
        return {(int(card), int(device)) for card, device in found}


def look_again() -> None:
    """Restart PortAudio, whose list of devices is made only at its start."""
    sounddevice = _library()
    with starting():
        sounddevice._terminate()
        sounddevice._initialize()


@contextmanager
def starting() -> Iterator[None]:
    """If PortAudio's start hangs, clear the way for the next process.

    It tries JACK, whose library keeps a lock in shared memory. A process that is killed while it holds
    that lock would make every later start hang, until the machine is rebooted.
    """
    timer = threading.Timer(STUCK, shutil.rmtree, [JACK_LOCKS], {"ignore_errors": True})
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@cache
def _library() -> Any:
    try:
        with starting():
            import sounddevice
    except OSError:
        raise RenfieldError(
            "There is no sound without PortAudio: install the package libportaudio2."
        ) from None
    except Exception as error:  # importing it starts PortAudio
        raise RenfieldError(f"The sound system cannot be started: {error}.") from None
    return sounddevice
