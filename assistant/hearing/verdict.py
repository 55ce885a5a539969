"""Do, ask or ignore: what the listeners' evidence amounts to. Scores and gaps are in nats."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

Certainty: TypeAlias = Literal["sure", "doubtful", "talk"]

# The weights of the evidence: a logistic regression on the tuning recordings, rounded.
PER_LENGTH = 2.8
PER_AGREEMENT = 1.5
PER_LEAD = 0.16
PER_MISFIT = 0.15
PER_STRAY = 0.5
PER_REGRET = 0.2
BASE = -4.6

SURE = 1.2
"""The confidence at which a command is done. Raising it turns commands into questions."""

LIKELY = 0.0
"""The confidence at which it is asked about. Raising it turns questions into silence."""

LEAST_LEAD, LEAST_DISPUTED_LEAD = 2.0, 5.0
"""A nearer rival draws a question, however good the fit. Raising these asks more often."""

CLEAR_LEAD = 10.0
"""A lead counts up to this. Raising it rewards talk that resembles only one command."""

INVITED_LENGTH = 8
"""Speech meant for us counts as at least this many phones. Raising it takes more talk for an answer."""

MISFIT_ALLOWED, MISFIT_PER_PHONE = 7.0, 1.0
"""A sentence that fits worse goes no further. Raising these spends the decoder's time on talk."""

ADDRESSED_LENIENCE = 2.0
"""How many times worse addressed speech may fit, and still draw a question. Raising it asks nonsense."""


@dataclass(frozen=True)
class Evidence:
    """For and against the best sentence."""

    phones: int
    """Its length. Talk fits a short sentence by chance far more often than a long one."""

    misfit: float
    """How much likelier the sound reader finds its own free choice of phones."""

    stray: float
    """The part of that which lies before or after the sentence, as with "don't" or "would be silly"."""

    regret: float
    """How much likelier Whisper's decoder finds something else, at the sentence's worst word."""

    lead: float
    """Over the best sentence that means something else."""

    agreed: bool
    """The first listener chose the same command, from among its rivals and the decoys."""


def is_plausible(misfit: float, phones: int, *, addressed: bool) -> bool:
    """Whether a sentence sounds near enough to be worth a closer look."""
    return misfit <= (MISFIT_ALLOWED + MISFIT_PER_PHONE * phones) * (ADDRESSED_LENIENCE if addressed else 1)


def confidence(evidence: Evidence, *, invited: bool) -> float:
    """Roughly the log odds that the sentence is what was said."""
    return (
        BASE
        + PER_LENGTH * math.log(max(evidence.phones, INVITED_LENGTH if invited else 1))
        + PER_AGREEMENT * evidence.agreed
        + PER_LEAD * min(evidence.lead, CLEAR_LEAD)
        - PER_MISFIT * evidence.misfit
        - PER_STRAY * evidence.stray
        - PER_REGRET * evidence.regret
    )


def judge(evidence: Evidence, *, addressed: bool, is_answer: bool) -> Certainty:
    """Someone who addressed us is waiting for a reply, so any plausible sentence is at least asked about."""
    odds = confidence(evidence, invited=addressed or is_answer)
    if odds >= SURE and evidence.lead >= (LEAST_LEAD if evidence.agreed else LEAST_DISPUTED_LEAD):
        return "sure"
    return "doubtful" if addressed or odds >= LIKELY else "talk"
