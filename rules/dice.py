"""The dice that a rule is handed. They remember each throw, and can show earlier faces again."""

from collections.abc import Callable, Iterable

from models.events import Reason
from models.outcomes import Refusal
from models.rolls import Faces, Throw


class Dice:
    """Takes new faces from `source`, a function of the number of sides, once `kept` has none that fit."""

    def __init__(self, source: Callable[[int], int], *, kept: Iterable[Throw] = ()) -> None:
        self._source = source
        self._kept = list(kept)
        self.throws: list[Throw] = []

    def roll(
        self, count: int, *, sides: int, purpose: str, who: str | None, said: Faces | None = None
    ) -> Faces:
        """Throw `count` dice, or take the physical dice that were `said`, however many those are.

        Kept faces go to throws of the same `purpose`, in order, so a rule throws a whole pool at once.
        """
        kept = self._take_kept(purpose)
        if said:
            faces = kept.faces if kept and kept.said == said else said
            if impossible := [face for face in faces if not 1 <= face <= sides]:
                raise Refusal(Reason.IMPOSSIBLE_FACE, face=impossible[0], sides=sides)
        else:
            old = kept.faces[:count] if kept else ()
            faces = (
                *(face if face <= sides else self._source(sides) for face in old),
                *(self._source(sides) for _ in range(count - len(old))),
            )
        self.throws.append(Throw(who=who, purpose=purpose, sides=sides, faces=faces, said=said or None))
        return faces

    @property
    def in_hand(self) -> tuple[Throw, ...]:
        """What was thrown and what is still kept: the faces that must outlast a question."""
        return (*self.throws, *self._kept)

    def showing(self, kept: Iterable[Throw]) -> "Dice":
        """Dice for playing a roll again. Any new face that they need is thrown with these."""
        return Dice(lambda sides: self.roll(1, sides=sides, purpose="extra", who=None)[0], kept=kept)

    def _take_kept(self, purpose: str) -> Throw | None:
        at = next((at for at, throw in enumerate(self._kept) if throw.purpose == purpose), None)
        return None if at is None else self._kept.pop(at)
