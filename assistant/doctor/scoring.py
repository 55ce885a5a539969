"""How well and how fast a recognizer hears some clips, at a scratch table."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import numpy as np

from assistant.audio.files import read_all
from assistant.audio.samples import RATE, Samples
from assistant.doctor.findings import Finding, note, ok
from assistant.games import GAMES, load_game
from assistant.hearing.engines.loading import Engines
from assistant.hearing.heard import Heard
from assistant.hearing.pipeline import Pipeline
from assistant.hearing.scene import recordings
from assistant.journal.journal import Journal
from assistant.session.dice_source import random_dice
from assistant.session.requests import Typed
from assistant.session.session import Session
from assistant.session.tables import Tables, new_table

ENOUGH = 0.75  # of the lines
TALK_SECONDS = 20
KEEPS_UP = 0.8  # seconds of work for each second of talk
BLOCK = RATE // 50
TOO_SLOW = (
    "Stop other programs. If talk is still too much, Renfield will say so and hear less well: "
    "pause before each call for a roll."
)

Outcome = Literal["right", "asked", "missed", "wrong"]


@dataclass(frozen=True)
class Prompt:
    """Something said at the V5 sample table."""

    text: str
    answers: str | None = None  # the command whose call for dice it answers
    is_talk: bool = False


def score(engines: Engines, clips: Mapping[Prompt, Samples]) -> dict[Prompt, Outcome]:
    """A clip is right if it draws the reply that its text draws when typed or, being talk, none."""
    outcomes: dict[Prompt, Outcome] = {}
    pipeline = None
    for prompt, clip in clips.items():
        with sample_session(prompt.answers) as session:
            wanted = [] if prompt.is_talk else [session.handle(Typed(prompt.text))]
        with sample_session(prompt.answers) as session:
            pipeline = pipeline or Pipeline(engines, session.expectation())
            pipeline.expect(session.expectation())
            got = [it for it in map(session.handle, _hear(pipeline, clip)) if it.response.status != "ignored"]
        statuses = {it.response.status for it in got}
        if [it.response.reply for it in got] == [it.response.reply for it in wanted]:
            outcomes[prompt] = "right"
        else:
            outcomes[prompt] = "wrong" if "done" in statuses else "asked" if "asked" in statuses else "missed"
    return outcomes


def judge_score(name: str, outcomes: Mapping[Prompt, Outcome], *, fix: str | None) -> Finding:
    """The share that a recognizer got right. It draws `fix` if that is poor, or any was wrong."""
    kinds = list(outcomes.values())
    right = kinds.count("right")
    text = f"{name} heard {right} of {len(kinds)} lines rightly ({right / len(kinds):.0%})."
    for kind, label in ("asked", "Asked about"), ("missed", "Missed"), ("wrong", "Taken for something else"):
        if lines := [f'"{prompt.text}"' for prompt, it in outcomes.items() if it == kind]:
            text += f" {label}: {' '.join(lines)}"
    return note(text, fix) if fix and (right < ENOUGH * len(kinds) or "wrong" in kinds) else ok(text)


def time_talk(engines: Engines) -> tuple[float, float]:
    """The processor's seconds, and the clock's, that each second of talk without a break takes."""
    talk = np.concatenate([read_all(it.path) for it in recordings()])[: TALK_SECONDS * RATE]
    with sample_session() as session:
        pipeline = Pipeline(engines, session.expectation())
    processor, clock = time.process_time(), time.perf_counter()
    _hear(pipeline, talk)
    seconds = len(talk) / RATE
    return (time.process_time() - processor) / seconds, (time.perf_counter() - clock) / seconds


def judge_load(name: str, processor: float, clock: float, *, is_in_use: bool) -> Finding:
    """Whether a recognizer keeps up, from what `time_talk` gives."""
    text = f"On running talk {name} takes {processor:.0%} of one core, and {clock:.2f} s for each second."
    return note(f"{text} That is too slow.", TOO_SLOW) if is_in_use and clock > KEEPS_UP else ok(text)


@contextmanager
def sample_session(calling: str | None = None) -> Iterator[Session]:
    """A scratch V5 sample table. With `calling`, that command has just called for a player's own dice."""
    table = new_table(load_game("v5"), sample=True)
    table = table.replace(settings=table.settings.replace(dice="players" if calling else "renfield"))
    with TemporaryDirectory() as folder:
        journal = Journal.create(Path(folder, "table.db"), table, GAMES)
        with Session(Tables(GAMES, journal.path, journal), random_dice(0), sets_volume=False) as session:
            if calling:
                session.handle(Typed(calling))
            yield session


def in_blocks(samples: Samples) -> Iterator[Samples]:
    """As a microphone would give them."""
    return (samples[start : start + BLOCK] for start in range(0, len(samples), BLOCK))


def _hear(pipeline: Pipeline, clip: Samples) -> list[Heard]:
    pipeline.hold(pipeline.mode != "open")  # one that cannot overhear gets the talk button
    return [heard for block in in_blocks(clip) for heard in pipeline.feed(block)] + pipeline.finish()
