"""The checks, in the order that they run: those that need a person come before the slow ones."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from assistant.appliance.control import NoAnswer
from assistant.appliance.lock import is_running
from assistant.doctor.findings import RESTART, CheckContext, Finding, failed, note, ok
from assistant.doctor.hearing import check_models, check_names
from assistant.doctor.keypad import check_keypad
from assistant.doctor.machine import check_machine, check_strain
from assistant.doctor.rehearsal import check_hearing
from assistant.doctor.reply_time import check_reply_time
from assistant.doctor.service import ask_service, check_service, check_warnings
from assistant.doctor.sound import check_microphone, check_speaker
from assistant.doctor.wiring import check_pins
from assistant.files.device_file import device_file, load_device_settings
from assistant.folders import data_folder
from assistant.memory import megabytes
from models.errors import RenfieldError

Part = Literal["machine", "warnings", "microphone", "speaker", "pins", "keypad", "names", "models", "reply"]

CHECKS: dict[str, Callable[[CheckContext], Iterator[Finding]]] = {
    "machine": check_machine,
    "warnings": check_warnings,
    "microphone": check_microphone,
    "speaker": check_speaker,
    "pins": check_pins,
    "keypad": check_keypad,
    "names": check_names,
    "models": check_models,
    "reply": check_reply_time,
    "hearing": check_hearing,
    "afterwards": lambda context: check_strain(),
}
# A report may be passed on, so it leaves out the checks that could name a table's characters.
REPORT = ("machine", "speaker", "pins", "keypad", "hearing", "reply", "afterwards")
USE_DEVICES = {"microphone", "speaker", "pins", "keypad", "hearing"}
LOAD_MODELS = {"models", "reply", "hearing"}
SECOND_COPY = 700  # MB that the models may need, beside a running Renfield's
STOP_IT = "Stop Renfield (`sudo systemctl stop renfield`), run the doctor again, and then start it."


def run_checks(
    parts: Sequence[str], context: CheckContext, overrides: Mapping[str, object]
) -> Iterator[tuple[str, Finding]]:
    """Each finding with its part, after those of the settings. `overrides` overrule the device file."""
    yield from (("settings", finding) for finding in _check_folder())
    try:
        device = load_device_settings()
    except RenfieldError as error:  # the default pins may be wired to something else
        yield "settings", failed(str(error), "Correct it, or delete the file to get the defaults.")
        yield "settings", note("Nothing else is checked until then.")
        return
    source = device_file() if device_file().exists() else f"Defaults, with no {device_file()}"
    yield "settings", ok(f"{source}: {device.mode} mode, page on {device.page_host} port {device.page_port}.")
    service, running = None, is_running()
    if running:
        try:
            service = ask_service()
        except NoAnswer as error:
            yield "service", failed(f"{error} Its sound, lights and buttons are not checked.", RESTART)
            parts = [part for part in parts if part not in USE_DEVICES]
        else:
            yield from (("service", finding) for finding in check_service(service, device))
            device = service.device
    context = replace(context, device=device.replace(**overrides), service=service)
    has_room = not running or megabytes("MemAvailable") >= SECOND_COPY
    for part in parts:
        if part in LOAD_MODELS and not has_room:
            yield part, note("Not checked: a second copy of the models would not fit in the memory.", STOP_IT)
            continue
        try:
            yield from ((part, finding) for finding in CHECKS[part](context))
        except NoAnswer as error:
            yield part, failed(str(error), RESTART)


def _check_folder() -> Iterator[Finding]:
    folder = data_folder().absolute()
    if os.geteuid() == 0 and "SUDO_USER" in os.environ and "RENFIELD_HOME" not in os.environ:
        yield note("Under sudo this is root's data, not yours or the service's.", "Run it without sudo.")
    nearest = next(it for it in (folder, *folder.parents) if os.access(it, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        yield failed(f"Nothing can be saved in {folder}.", f"Make {nearest} a folder that you may write to.")
