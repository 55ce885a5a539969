"""The dice that a rule is handed. They remember each throw, and can show earlier faces again."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Self

from models.events import Reason
from models.outcomes import CallForDice, Refusal
from models.rolls import STORYTELLER_NAME, Faces, Handful, Report, Throw

NOBODY = ""
EXTRA = "extra"  # the purpose of dice that a roll turns out to need when it is played again


class Dice:
    """Takes new faces from `source`, a function of the number of sides, once `kept` has none that fit.

    For the characters in `players` it throws nothing, and calls for their player's dice. With `NOBODY` among
    them, it calls the Storyteller for the dice that are nobody's.
    """

    def __init__(
        self,
        source: Callable[[int], int],
        *,
        kept: Iterable[Throw] = (),
        players: Collection[str] = (),
    ) -> None:
        self._source = source
        self._kept = list(kept)
        self._outer: Dice | None = None
        self.players = players
        self.throws: list[Throw] = []

    @classmethod
    def trial(cls, kept: Iterable[Throw] = (), players: Collection[str] = ()) -> Self:
        """Dice for trying a command on the side. Any that `kept` lacks show their highest face."""
        return cls(lambda sides: sides, kept=kept, players=players)

    def roll(
        self, count: int, *, sides: int, purpose: str, who: str | None, said: Faces | None = None
    ) -> Faces:
        """Throw `count` dice, or take the physical dice that were `said`, however many those are."""
        return self.throw(Handful(who=who, count=count, sides=sides, purpose=purpose), said).faces

    def throw(self, handful: Handful, said: Faces | Report | None = None) -> Throw:
        """The same, for a rule that can do with a player's report in place of the faces.

        Kept faces go to throws of the same purpose, in order, so a rule throws a whole pool at once.
        """
        kept = self._take_kept(handful)
        if kept and kept.report and kept.called and self._outer and kept.called.count != handful.count:
            kept = None  # a report does not say what each die showed, so the player tells the new roll
        if kept and _stands(kept, handful, said):
            is_handed_over = kept.called and handful.who and kept.called.who != handful.who
            thrown = kept.replace(called=handful) if is_handed_over else kept
        elif isinstance(said, Report):
            thrown = _showing(handful, ()).replace(report=said)
        elif said:
            thrown = _showing(handful, said).replace(said=said)
        else:
            thrown = self._completed(handful, kept)
        if impossible := [face for face in thrown.faces if not 1 <= face <= handful.sides]:
            raise Refusal(Reason.IMPOSSIBLE_FACE, face=impossible[0], sides=handful.sides)
        kept_of = handful if handful.keeps_one and len(thrown.faces) < handful.count else None
        self.throws.append(
            thrown.replace(who=handful.who, purpose=handful.purpose, sides=handful.sides, kept_of=kept_of)
        )
        return self.throws[-1]

    @property
    def in_hand(self) -> tuple[Throw, ...]:
        """What was thrown and what is still kept: the faces that must outlast a question."""
        return (*self.throws, *self._kept)

    def are_rolled_by(self, who: str) -> bool:
        """Whether this character's player rolls, or has answered already."""
        return who in self.players or any(throw.called and throw.who == who for throw in self._kept)

    def showing(self, kept: Iterable[Throw]) -> "Dice":
        """Dice for playing a roll again. Any new face that they need is thrown with these."""
        again = Dice(self._source, kept=kept, players=self.players)
        again._outer = self
        return again

    def _take_kept(self, handful: Handful) -> Throw | None:
        """A player's answer is for their own dice alone."""
        for at, throw in enumerate(self._kept):
            is_theirs = (throw.who or STORYTELLER_NAME) == (handful.who or STORYTELLER_NAME)
            if throw.purpose == handful.purpose and (is_theirs or not throw.called):
                return self._kept.pop(at)
        return None

    def _completed(self, handful: Handful, kept: Throw | None) -> Throw:
        """The kept faces that fit, with new ones for the rest."""
        old = kept.faces if kept else ()
        # When a roll is amended, its Hunger dice stay so. Regular dice are the ones that come and go.
        hunger = min(handful.hunger_dice, len(old)) if self._outer else 0
        old, last = old[: len(old) - hunger][: handful.count - hunger], old[len(old) - hunger :]
        missing = handful.count - sum(face <= handful.sides for face in old + last)
        if not missing:
            return _showing(handful, old + last).replace(called=handful if kept and kept.called else None)
        if missing == handful.count:
            return self._new(handful)
        label = handful.label or handful.purpose
        rest = Handful(who=handful.who, count=missing, sides=handful.sides, purpose=EXTRA, label=label)
        is_called = (handful.who or NOBODY) in self.players and not self._outer
        try:
            more = self.throw(rest) if is_called else self._new(rest)
        except CallForDice:
            self._kept[:0] = [kept] if kept else []
            raise
        if is_called:
            self.throws.pop()  # its faces join the others
        new = iter(more.faces)
        faces = (*(face if face <= handful.sides else next(new) for face in old), *new, *last)
        return _showing(handful, faces).replace(called=handful if is_called else None)

    def _new(self, handful: Handful) -> Throw:
        if self._outer:
            return self._outer.throw(replace(handful, purpose=EXTRA, label=handful.label or handful.purpose))
        if (handful.who or NOBODY) in self.players:
            raise CallForDice(replace(handful, who=handful.who or STORYTELLER_NAME))
        return _showing(handful, tuple(self._source(handful.sides) for _ in range(handful.count)))


def _stands(kept: Throw, handful: Handful, said: Faces | Report | None) -> bool:
    """Whether a kept throw is this one just as it is, rerolls and all."""
    if isinstance(said, Report):
        return bool(kept.called)
    if said:
        return kept.said == said
    if kept.report:
        return bool(kept.called) and handful.takes(kept.report)
    return bool(kept.called and kept.called.count == handful.count and max(kept.faces) <= handful.sides)


def _showing(handful: Handful, faces: Faces) -> Throw:
    return Throw(who=handful.who, purpose=handful.purpose, sides=handful.sides, faces=faces)
