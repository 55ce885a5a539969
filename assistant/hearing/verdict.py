"""Do, ask or ignore: what the listeners' evidence amounts to."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from assistant.hearing.whisper.decoder import Array
from assistant.hearing.whisper.search import Reading
from assistant.language.templates import Words

Certainty: TypeAlias = Literal["sure", "doubtful", "talk"]


@dataclass(frozen=True)
class Candidate:
    words: Words
    meaning: str
    sound: float
    reading: Reading | None
    is_listeners_choice: bool
    is_invited: bool


def shortlisted(by_sound: dict[Words, float], sounds: Array, *, addressed: bool) -> list[Words]:
    ranked = sorted(by_sound, key=lambda words: -by_sound[words])[:10]
    return ranked if ranked and sounds.max(axis=1).sum() - by_sound[ranked[0]] < 20 else []


def judge(candidates: list[Candidate], sounds: Array) -> tuple[Words, Certainty]:
    best = max(candidates, key=lambda it: it.sound + (it.reading.score if it.reading else -50))
    doubt = sounds.max(axis=1).sum() - best.sound + (sum(best.reading.regrets) if best.reading else 50)
    return best.words, "sure" if doubt < 14 else "talk"
