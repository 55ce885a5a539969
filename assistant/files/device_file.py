"""Reading `device.toml` from the data folder."""

import re
from pathlib import Path

from assistant.files.text import decode_text, read_bytes
from assistant.files.toml_file import parse_toml
from assistant.folders import data_folder
from models.device import DeviceSettings


def device_file() -> Path:
    """The path of `device.toml`, which may not exist."""
    return data_folder() / "device.toml"


def load_device_settings(**options: object) -> DeviceSettings:
    """The device's settings, overruled by those `options` that are not None. A fault names key and line."""
    return _saved_settings().model_copy(update={key: it for key, it in options.items() if it is not None})


def _saved_settings() -> DeviceSettings:
    """The defaults, if the file is absent or empty."""
    path = device_file()
    try:
        is_absent = not path.exists()
    except OSError:
        is_absent = False  # reading it says why
    if is_absent or not (content := read_bytes(path)).strip():
        return DeviceSettings()
    text = decode_text(str(path), content, may_guess=True)  # the device must start, and no name is stored
    text = re.sub(r"[^\S\n]", " ", text.replace("\u200b", ""))  # as pasted from a web page
    device = parse_toml(str(path), text).validate(DeviceSettings)
    if device.vosk_model is None:
        return device
    return device.model_copy(update={"vosk_model": path.parent / device.vosk_model})
