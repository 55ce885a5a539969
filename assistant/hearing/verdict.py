"""Do, ask or ignore: what the two listeners' evidence amounts to."""

from typing import Literal, TypeAlias

Certainty: TypeAlias = Literal["sure", "doubtful", "talk"]


def judge(*, regret: float, lead: float, agreed: bool, addressed: bool) -> Certainty:
    """Weigh the checker's best sentence."""
    if regret < (8 if agreed else 2) and lead > 1:
        return "sure"
    return "doubtful" if addressed or (agreed and regret < 10) else "talk"
