"""Do, ask or let pass: what a turn's rival transcripts amount to. Scores and leads are log odds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from assistant.hearing.activity import CLEAR, FAINT
from assistant.hearing.attention import Understood
from assistant.hearing.heard import Certainty
from assistant.hearing.respelling import Rival
from assistant.language.grammar import Interpretation
from assistant.language.numbers import NUMBER_WORDS
from assistant.language.parsing.spellings import number_homophones
from assistant.language.tokens import words_of

MOST_READ, MOST_READ_IF_TALK, WITHIN_REACH = 7, 3, 4.0
"""The transcripts whose meaning is worked out, and how far behind the best they may be. They cost time."""

COMMAND, ANSWER, ORDER = 2.5, 2.0, 5.0
"""What a transcript gains by being a command, an awaited answer, or either when it is said to Renfield."""

LOOSENESS, NAMELESS = 0.3, 2.0
"""What it loses for each unit of its meaning's cost, and for naming nobody. A word may have been misheard."""

LEAD, LEAD_OVER_TALK, PER_FIT = 1.3, 0.7, 0.35
"""By which a command must beat any other, and talk, to be done unasked. Raising them asks more often.
The last is added for each unit by which the rival fits the sound better."""

LEAD_OF_NUMBER, LEAD_OVER_REMARK, REMARK_PER_FIT = 2.2, 3.0, 0.8
"""The same for a number alone. Many a remark is one sound from one: "hey", "mine", "sick", "free"."""

LOST, LOST_IF_ADDRESSED, LOST_PER_WORD = -7.0, -4.0, 0.5
"""Where no words fit the sound better than this, those that a loose reading passes over may have mattered."""

MUMBLE, MUMBLE_PER_WORD = -1.55, -0.45
"""A transcript that scores less than this fits the sound poorly, and is asked about even with no rival."""

LOOSEST = 2.0
"""A meaning that costs this much passes over several words. In noise they may be a misheard detail."""

SHAKY, SHAKY_WORD, SHAKY_PER_WORD = -2.0, -3.2, -1.5
"""Fits that draw a question: in noise with no name; a word of a brief answer; else of a faint voice."""

TELLING = 0.5
"""A word that scores this much despite a poor fit is a rare one, such as a name, and unlike any remark."""


class Decision(NamedTuple):
    understood: Understood
    certainty: Certainty


class _Weighed(NamedTuple):
    score: float  # with the prior of its meaning
    rival: Rival
    understood: Understood


def decide(candidates: Sequence[Rival], understand: Callable[[str], Understood], clarity: float) -> Decision:
    """Choose among candidates, which come best first, for a voice so many decibels above the room.

    Commands that mean the same add their odds.
    """
    groups: dict[Interpretation | None, list[_Weighed]] = {}
    for number, rival in enumerate(candidates[:MOST_READ]):
        if rival.score < candidates[0].score - WITHIN_REACH:
            break
        understood = understand(rival.text)
        weighed = _Weighed(rival.score + _prior(understood), rival, understood)
        groups.setdefault(understood.meaning, []).append(weighed)
        if number + 1 >= MOST_READ_IF_TALK and not any(groups) and len(rival.text.split()) > 2:
            break
    talk = groups.pop(None, [])
    best, *others = sorted([*map(_together, groups.values()), *talk], key=lambda it: -it.score)
    if best.understood.meaning:  # the bias tells a command from talk better than it tells two commands apart
        best, *others = sorted([best, *others], key=_as_command, reverse=True)
    if (meaning := best.understood.meaning) is None:
        return Decision(best.understood, "talk")
    if best.rival.is_bold and meaning.is_query and not best.understood.addressed:
        return Decision(Understood("", False), "talk")  # "how angry is Debs" is worth no question
    is_guess = _is_guess(best, meaning, max(it.fit for it in candidates), clarity)
    is_sure = not is_guess and all(_beats(best, it) for it in others)
    return Decision(best.understood, "sure" if is_sure else "doubtful")


def _is_guess(best: _Weighed, meaning: Interpretation, best_fit: float, clarity: float) -> bool:
    """Whether a command rests on too little of the sound, whatever its rivals."""
    rival, is_addressed, words = best.rival, best.understood.addressed, len(best.rival.text.split())
    if rival.is_bold or rival.score < MUMBLE + MUMBLE_PER_WORD * min(8, words):
        return True
    if meaning.is_answer and words <= 2:
        return rival.fit < SHAKY_WORD * words and (words > 1 or rival.score < TELLING)
    if clarity <= FAINT and rival.fit < SHAKY_PER_WORD * (words + 2):
        return True
    may_have_lost_name = bool(meaning.cost) and meaning.lacks_name and best_fit < SHAKY
    if clarity <= CLEAR and (may_have_lost_name or (meaning.cost >= LOOSEST and not meaning.is_query)):
        return True
    lost = (LOST_IF_ADDRESSED if is_addressed else LOST) - LOST_PER_WORD * min(12, words)
    return meaning.cost > 0.5 and best_fit < lost


def _as_command(it: _Weighed) -> tuple[bool, float]:
    return bool(it.understood.meaning), it.score + PER_FIT * it.rival.fit


def _together(group: list[_Weighed]) -> _Weighed:
    best = max(group, key=lambda it: (not it.rival.is_bold, it.score))
    return best._replace(score=float(np.logaddexp.reduce([it.score for it in group])))


def _beats(best: _Weighed, other: _Weighed) -> bool:
    """Hearing cannot tell "take two" from "take to", and need not ask unless both are commands."""
    words, others = (
        [next(iter(number_homophones(word)), word) for word in words_of(it.rival.text)]
        for it in (best, other)
    )
    lead, worse_fit = best.score - other.score, other.rival.fit - best.rival.fit
    if words == others and not other.understood.meaning:
        return True
    is_lone_number = " ".join(words) in NUMBER_WORDS
    if other.understood.meaning:
        return lead >= (LEAD_OF_NUMBER if is_lone_number else LEAD) + PER_FIT * max(-2, worse_fit)
    if is_lone_number:
        return lead >= LEAD_OVER_REMARK + REMARK_PER_FIT * max(0, worse_fit)
    return lead >= LEAD_OVER_TALK + PER_FIT * max(0, worse_fit)


def _prior(understood: Understood) -> float:
    if (meaning := understood.meaning) is None or meaning.is_cut_short:
        return 0.0
    gain = ORDER if understood.addressed else ANSWER if meaning.is_answer else COMMAND
    return gain - LOOSENESS * meaning.cost - NAMELESS * meaning.lacks_name * bool(meaning.cost)
