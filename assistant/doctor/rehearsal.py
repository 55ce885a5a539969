"""The owner reads a dozen lines, and each engine is scored on them. The sound is held in memory only."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing

import numpy as np

from assistant.audio.samples import RATE, HighPass, Samples, decibels
from assistant.doctor.findings import CheckContext, Finding, failed, note, ok
from assistant.doctor.hearing import check_moonshine
from assistant.doctor.scoring import Outcome, Prompt, in_blocks, judge_load, judge_score, score, time_talk
from assistant.doctor.sound import how_to_connect, judge_level, listen, meter, name_device, peak
from assistant.hearing.engines.loading import installed_engines
from assistant.language.replies.prose import sentence
from assistant.memory import megabytes
from models.errors import RenfieldError

ROOM_SECONDS = 2.0
PATIENCE, LONGEST, PAUSE, LEAD_IN = 8.0, 8.0, 1.0, 0.6  # seconds before a line, of it, after it, and kept
OVER_THE_ROOM = 8.0  # decibels, at which a block counts as speech
LEAST_SPEECH = 0.12  # seconds; less is a knock
CLEAR = 15.0  # decibels that speech should stand over the room
NEARER = "Move the microphone nearer to the players, and away from fans and speakers."
HOLD_TO_TALK = (
    "Lines were missed or misheard. Try the microphone in another place, and run the report again. "
    'If that does not help, put mode = "button" in device.toml, and hold the talk button to speak.'
)


PROMPTS = (
    Prompt("Rouse for Debs."),
    Prompt("How hungry is everyone?"),
    Prompt("Jordan, go ahead and give me a Rouse check."),
    Prompt("Marcus takes three superficial."),
    Prompt("Elena rolls wits plus awareness, difficulty three."),
    Prompt("Rayne takes a stain."),
    Prompt("Roll six dice."),
    Prompt("Two.", "rouse for debs"),
    Prompt("Ten.", "rouse for debs"),
    Prompt("Six.", "rouse for jordan"),
    Prompt("I got a nine.", "rouse for elena"),
    Prompt("Four successes.", "debs rolls strength plus brawl"),
)


def check_hearing(context: CheckContext) -> Iterator[Finding]:
    """Record the owner's lines, judge their sound, and play them to each engine."""
    yield from name_device(context, "microphone")
    try:
        room, clips = record_lines(context)
    except RenfieldError as error:
        yield failed(str(error), how_to_connect("microphone"))
        return
    yield judge_level(
        [peak(it) for sound in (room, *clips.values()) for it in in_blocks(sound)], someone_spoke=True
    )
    yield judge_clarity(room, list(clips.values()))
    if not clips:
        return
    yield from check_moonshine(context)
    device = context.device
    try:
        for number, engines in enumerate(installed_engines(device.engine, device.vosk_model)):
            is_in_use = number == 0
            name = engines.recognizer.name + " (in use)" * is_in_use
            context.show(f"Playing your lines to {name}.")
            outcomes: dict[Prompt, Outcome] = dict.fromkeys(PROMPTS, "missed")
            yield judge_score(name, outcomes | score(engines, clips), fix=HOLD_TO_TALK if is_in_use else None)
            if engines.recognizer.takes_dictation:
                yield judge_load(name, *time_talk(engines), is_in_use=is_in_use)
            if is_in_use:
                yield ok(
                    f"With that loaded, the doctor holds {megabytes('VmRSS', os.getpid())} MB of memory."
                )
    except RenfieldError as error:
        yield failed(sentence(str(error)), "With a network, run `renfield setup`.")


def record_lines(context: CheckContext) -> tuple[Samples, dict[Prompt, Samples]]:
    """The sound of the quiet room, and of each line that was spoken."""
    context.tell(
        "Sit in the furthest seat. Keep quiet for a moment, and then say each line as you would in play."
    )
    with closing(listen(context)) as blocks:
        room = np.zeros(0, np.float32)
        while len(room) < ROOM_SECONDS * RATE:
            room = np.concatenate([room, next(blocks)])
        clips: dict[Prompt, Samples] = {}
        for number, line in enumerate(PROMPTS, start=1):
            context.tell(f"{number} of {len(PROMPTS)}. Say: {line.text}")
            if (clip := record_line(context, blocks, float(np.median(_levels(room))))) is not None:
                clips[line] = clip
            elif number == 3 and not clips:
                break
    return room, clips


def record_line(context: CheckContext, blocks: Iterator[Samples], room: float) -> Samples | None:
    """The next speech, with some quiet round it, or None if none comes. `room` is the quiet's level."""
    kept, high_pass = [], HighPass()
    now = speech = began = ended = 0.0
    for block in blocks:
        kept.append(block)
        now += len(block) / RATE
        context.show(meter(peak(block)))
        if len(filtered := high_pass(block)) and decibels(filtered) > room + OVER_THE_ROOM:
            began, ended, speech = began if speech else now, now, speech + len(block) / RATE
        if speech and (now - ended > PAUSE or now - began > LONGEST):
            if speech >= LEAST_SPEECH:
                return np.concatenate(kept)[max(0, round((began - LEAD_IN) * RATE)) :]
            speech = 0.0
        if not speech and now > PATIENCE:
            break
    return None


def judge_clarity(room: Samples, clips: Sequence[Samples]) -> Finding:
    """How far the speech stood over the room's own sound."""
    if not clips:
        return failed("No speech stood out from the room's own sound.", NEARER)
    speech = np.median([np.percentile(_levels(clip), 90) for clip in clips])
    margin = float(speech - np.median(_levels(room)))
    text = f"{len(clips)} of {len(PROMPTS)} lines were picked up, {margin:.0f} dB over the room's own sound."
    return ok(text) if margin >= CLEAR and len(clips) == len(PROMPTS) else note(text, NEARER)


def _levels(samples: Samples) -> list[float]:
    return [decibels(block) for block in in_blocks(HighPass()(samples))]
