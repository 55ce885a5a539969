import os
from contextlib import closing
from queue import SimpleQueue

import numpy as np
import pytest

from assistant.appliance import control, inspection
from assistant.audio.mixer import volume_file
from assistant.audio.samples import RATE
from assistant.doctor import machine, wiring
from assistant.doctor.findings import CheckContext, Service, failed, note, ok
from assistant.doctor.keypad import check_keypad
from assistant.doctor.rehearsal import PROMPTS, judge_clarity, record_line
from assistant.doctor.report import advice
from assistant.doctor.scoring import Prompt, in_blocks, judge_load, judge_score, sample_session
from assistant.doctor.sound import judge_level, meter
from assistant.doctor.wiring import check_pins, walk_leds
from assistant.session.requests import Typed
from hardware.gestures import Gesture
from hardware.panel import Panel
from models.device import DeviceSettings
from models.display import Tracker
from tests.hardware.bench import PATIENCE, ChipChain, bars, picture, press, wait_until

DEVICE = DeviceSettings(seats=2)


@pytest.fixture
def chain(pins):
    return ChipChain(DEVICE, pins, chips=2)


@pytest.fixture
def gestures():
    return SimpleQueue()


@pytest.fixture
def panel(chain, gestures, pins):
    with Panel(DEVICE, pins=pins, when_used=gestures.put) as panel:
        yield panel


@pytest.fixture
def beside_a_service(panel, home, monkeypatch):
    """The context of a doctor whose service has real pins, and shows Hunger 3 in seat 2."""
    monkeypatch.setattr(wiring, "STEP", 0)
    home.mkdir()
    requests = {
        "walk": lambda: inspection.walk(panel, lambda: {2: Tracker(level=3)}),
        "presses": lambda: inspection.presses(panel),
    }
    service = Service(process=os.getpid(), device=DEVICE, has_mock_pins=False, microphone=None, warnings=())
    with control.serving(lambda request: requests[request]()):
        yield lambda **more: CheckContext(device=DEVICE, service=service, **more)


def test_the_walk_lights_one_more_led_at_each_step_and_then_the_game_again(chain, beside_a_service):
    seen = []
    context = beside_a_service(show=lambda _: seen.append(picture(chain, 2)))
    assert next(check_pins(context)).status == "ok"
    assert seen == [bars(level, 0) for level in range(1, 6)] + [bars(0, level) for level in range(1, 6)]
    wait_until(lambda: picture(chain, 2) == bars(0, 3))


def test_the_walk_reports_a_write_that_fails(chain, panel):
    chain.on_start = lambda: 1 / 0
    finding = walk_leds(CheckContext(device=DEVICE), inspection.walk(panel), step=0)
    assert finding.status == "failed" and "cannot be written" in finding.text


def test_each_button_is_named_and_rolls_nothing_until_the_doctor_has_gone(panel, gestures, beside_a_service):
    buttons = {"seat 2": 16, "undo": 5, "seat 1": 13, "everyone": 4, "talk": 6}
    waiting = dict(buttons)

    def press_what_is_asked(line):
        if line.startswith("Press") and (name := next((it for it in waiting if it in line), None)):
            press(panel.pins, waiting.pop(name))

    findings = list(check_pins(beside_a_service(attended=True, show=press_what_is_asked)))
    assert {it.text for it in findings[2:]} == {
        f"Pressed: {name} (GPIO {pin})." for name, pin in buttons.items()
    }
    list(control.ask("walk"))  # requests take turns, so the last has ended by then
    press(panel.pins, 13)
    while (gesture := gestures.get(timeout=PATIENCE)).button == "talk":
        assert gesture.action != "down"
    assert (gesture.button, gesture.seat) == ("seat", 1)


def test_a_stuck_button_fails_and_the_unpressed_are_listed(panel, gestures, beside_a_service, monkeypatch):
    monkeypatch.setattr(wiring, "UNATTENDED_WAIT", 0)
    panel.pins.pin(DEVICE.pins.talk).drive_low()
    gestures.get(timeout=PATIENCE)
    *_, stuck, unpressed = check_pins(beside_a_service())
    assert (stuck.status, stuck.text) == ("failed", "The button for talk (GPIO 6) is down.")
    assert "seat 1 (GPIO 13)" in unpressed.text and "talk" not in unpressed.text


def test_a_talk_that_began_before_the_doctor_came_still_ends(panel, gestures):
    panel.pins.pin(DEVICE.pins.talk).drive_low()
    gestures.get(timeout=PATIENCE)
    with panel.diverted(lambda gesture: None):
        panel.pins.pin(DEVICE.pins.talk).drive_high()
        assert gestures.get(timeout=PATIENCE) == Gesture("talk", "up")


@pytest.mark.parametrize(
    ("answers", "status", "text"),
    [
        ([""], "ok", "Every LED was seen to light."),
        (["No", "seats 2, 5 and S"], "failed", "Stayed dark: seat 2, seat 5 and the status light."),
    ],
)
def test_the_owner_says_which_leds_stayed_dark(answers, status, text):
    typed = iter(answers)
    [finding] = wiring.confirm_leds(CheckContext(ask=lambda question: next(typed)))
    assert (finding.status, finding.text) == (status, text)


@pytest.mark.parametrize(
    ("flags", "fix"),
    [("0x0", None), ("0x50000", "power supply"), ("0x5", "power supply"), ("0x80008", "heat sink")],
)
def test_a_pi_that_has_slowed_itself_says_why(tmp_path, monkeypatch, flags, fix):
    (tmp_path / "vcgencmd").write_text(f"#!/bin/sh\necho throttled={flags}\n")
    (tmp_path / "vcgencmd").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert [fix in it.fix for it in machine.check_strain() if it.fix] == [True] * bool(fix)


def test_advice_gives_each_fix_once_and_the_urgent_first():
    findings = [
        ok("Fine."),
        note("Faint.", "Move it."),
        failed("Dark.", "Wire it."),
        note("Noisy.", "Move it."),
    ]
    assert advice(findings).splitlines() == ["Advice", "1. Wire it.", "2. Move it."]
    assert "Nothing needs to change." in advice(findings[:1])


@pytest.mark.parametrize(
    ("model", "config", "failures"),
    [
        ("4 Model B", "#core_freq_min=500", 1),
        ("400", "", 1),
        ("4 Model B", "\ncore_freq_min=500", 0),
        ("5", "", 0),
    ],
)
def test_a_strip_on_a_pi_4_needs_a_steady_core_clock(tmp_path, monkeypatch, model, config, failures):
    for name, text in ("BOARD_MODEL", f"Raspberry Pi {model}\0"), ("BOOT_CONFIG", config):
        (tmp_path / name).write_text(text)
        monkeypatch.setattr(wiring, name, tmp_path / name)
    assert len(list(wiring.check_core_clock())) == failures


@pytest.mark.parametrize(("named", "status"), [(None, "note"), ("Keypad", "failed")])
def test_a_pad_that_is_not_named_rightly_gets_the_command_that_names_it(plug_in, named, status):
    pad = plug_in("SEM HCT Keypad")
    (finding,) = check_keypad(CheckContext(device=DeviceSettings(keypad=named)))
    assert finding.status == status and "systemd/install --keypad 'SEM HCT Keypad'" in finding.fix
    assert not pad.grabbed.is_set()


def test_each_key_is_named_as_it_is_pressed(plug_in):
    pad, keys = plug_in("Pad"), ["enter", "page down"]
    context = CheckContext(
        device=DeviceSettings(keypad="Pad"), attended=True, show=lambda _: keys and pad.send(keys.pop(), 1, 0)
    )
    with closing(check_keypad(context)) as findings:
        assert {next(findings).text, next(findings).text} == {"Pressed: seat 3.", "Pressed: talk."}


@pytest.mark.parametrize(
    ("peak", "someone_spoke", "status"),
    [(-90, False, "failed"), (-55, False, "ok"), (-55, True, "note"), (-15, True, "ok"), (0, True, "note")],
)
def test_a_level_is_judged_by_its_peak(peak, someone_spoke, status):
    assert judge_level([-90, peak], someone_spoke=someone_spoke).status == status


def test_the_meter_keeps_its_width():
    assert [meter(level).count("#") for level in (-90, -30, 3)] == [0, 15, 30]
    assert {meter(level).index("]") for level in (-90, -30, 3)} == {31}


@pytest.mark.parametrize(
    ("others", "status"),
    [
        (["right"] * 2, "ok"),
        (["right", "asked"], "ok"),
        (["missed", "asked"], "note"),
        (["right", "wrong"], "note"),
    ],
)
def test_a_deaf_or_rash_recognizer_gets_advice(others, status):
    outcomes = {Prompt(f"Line {number}."): it for number, it in enumerate(["right", "right", *others])}
    assert judge_score("Vosk", outcomes, fix="Move it.").status == status
    assert judge_score("Vosk", outcomes, fix=None).status == "ok"


@pytest.mark.parametrize(
    ("seconds", "is_in_use", "status"), [(0.5, True, "ok"), (1, True, "note"), (1, False, "ok")]
)
def test_a_recognizer_that_cannot_keep_up_gets_advice(seconds, is_in_use, status):
    assert judge_load("Vosk", seconds, seconds, is_in_use=is_in_use).status == status


@pytest.mark.parametrize("prompt", PROMPTS, ids=lambda it: it.text)
def test_each_line_of_the_report_is_obeyed_when_typed(prompt):
    with sample_session(prompt.answers) as session:
        assert bool(session.pending) == bool(prompt.answers)
        assert session.handle(Typed(prompt.text)).response.status == "done"


def noise(seconds, level):
    return np.random.default_rng(0).normal(0, level, round(seconds * RATE)).astype(np.float32)


def test_a_line_is_cut_from_the_room_and_a_knock_is_no_line():
    knock, speech = noise(0.04, 0.1), noise(1, 0.1)
    room = in_blocks(np.concatenate([noise(1, 0.001), knock, noise(2, 0.001), speech, noise(20, 0.001)]))
    assert len(record_line(CheckContext(), room, -60)) / RATE == pytest.approx(2.6, abs=0.1)
    assert record_line(CheckContext(), room, -60) is None


@pytest.mark.parametrize(("level", "status"), [(0.1, "ok"), (0.03, "note")])
def test_speech_that_barely_stands_over_the_room_gets_advice(level, status):
    assert judge_clarity(noise(2, 0.01), [noise(1, level)] * len(PROMPTS)).status == status


def test_a_line_misheard_at_the_scratch_table_leaves_the_real_volume_alone():
    with sample_session() as session:
        assert session.handle(Typed("quieter")).response.status == "done"
    assert not volume_file().exists()
