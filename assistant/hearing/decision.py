"""Do, ask or let pass: what a turn's rival transcripts amount to. Scores and leads are log odds."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from assistant.hearing.attention import Understood
from assistant.hearing.heard import Certainty
from assistant.hearing.respelling import Rival
from assistant.language.grammar import Interpretation
from assistant.language.numbers import NUMBER_WORDS
from assistant.language.tokens import words_of

MOST_READ, MOST_READ_IF_TALK, WITHIN_REACH = 7, 3, 4.0
"""The transcripts whose meaning is worked out, and how far behind the best they may be. They cost time."""

COMMAND, EXPECTED = 2.5, 2.0
"""What a transcript gains by being a command; and by being an awaited answer or an addressed command."""

LOOSENESS = 0.3
"""What it loses for each unit of its meaning's cost, since a skipped word may be one misheard."""

LEAD, LEAD_OVER_TALK = 1.3, 0.7
"""By which a command must beat any other, and talk, to be done unasked. Raising them asks more often."""

PER_STRETCH = 0.25
"""What is added to those, for each unit by which other words fit the sound better."""

LEAD_OVER_REMARK = 4.5
"""The same for a number alone. Many a remark is one sound from one: "hey", "mine", "sick", "free"."""

LOST, LOST_PER_WORD = -7.0, 0.5
"""Where no words fit the sound better than this, those that a loose reading passes over may have mattered."""

HOMOPHONES = {"to": "two", "too": "two", "for": "four", "won": "one", "ate": "eight"}

MUMBLE = -2.0
"""A transcript that scores less than this fits the sound poorly, and is asked about even with no rival."""


class Decision(NamedTuple):
    understood: Understood
    certainty: Certainty


def decide(candidates: Sequence[Rival], understand: Callable[[str], Understood]) -> Decision:
    """Choose among candidates, which come best first. Those that mean the same add their odds."""
    groups: dict[Interpretation | None, list[tuple[float, Rival, Understood]]] = {}
    for number, candidate in enumerate(candidates[:MOST_READ]):
        if candidate.score < candidates[0].score - WITHIN_REACH:
            break
        understood = understand(candidate.text)
        groups.setdefault(understood.meaning, []).append(
            (candidate.score + _prior(understood), candidate, understood)
        )
        if number + 1 >= MOST_READ_IF_TALK and not any(groups) and len(candidate.text.split()) > 2:
            break
    odds = {meaning: float(np.logaddexp.reduce([it[0] for it in group])) for meaning, group in groups.items()}
    talk = max(it[0] for it in groups[None]) if odds.pop(None, None) is not None else -math.inf
    meaning = max(odds, key=odds.__getitem__, default=None)
    if meaning is None or odds[meaning] < talk:
        return Decision(groups[None][0][2], "talk")
    best = odds.pop(meaning)
    _, candidate, understood = max(groups[meaning], key=lambda it: it[0])
    is_bold = all(it[1].is_bold for it in groups[meaning])
    if is_bold and meaning.is_query and not understood.addressed:  # "how angry is Debs" is worth no question
        return Decision(Understood("", False), "talk")
    for rival in [it for it in odds if _is_same_sound(groups[it][0][1].text, candidate.text)]:
        del odds[rival]
    fit = max(it.fit for it in candidates)
    is_guess = meaning.cost > 0.5 and fit < LOST - LOST_PER_WORD * min(12, len(candidate.text.split()))
    is_lone_number = meaning.is_answer and " ".join(words_of(candidate.text)) in NUMBER_WORDS
    over_talk = LEAD_OVER_REMARK if is_lone_number else LEAD_OVER_TALK + PER_STRETCH * (fit - candidate.fit)
    rivals = (odds[it] + PER_STRETCH * (groups[it][0][1].fit - candidate.fit) for it in odds)
    is_sure = (
        best - max(rivals, default=-math.inf) >= LEAD
        and best - talk >= over_talk
        and candidate.score >= MUMBLE
        and not (is_guess or is_bold)
    )
    return Decision(understood, "sure" if is_sure else "doubtful")


def _is_same_sound(one: str, other: str) -> bool:
    """Hearing cannot tell "take two" from "take to", and need not ask."""
    first, second = ([HOMOPHONES.get(word, word) for word in words_of(it)] for it in (one, other))
    return first == second


def _prior(understood: Understood) -> float:
    meaning = understood.meaning
    if meaning is None or meaning.is_cut_short:
        return 0.0
    gain = EXPECTED if meaning.is_answer or understood.addressed else COMMAND
    return gain - LOOSENESS * (meaning.cost + 2 * meaning.names_nobody)
