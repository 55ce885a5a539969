"""What the Storyteller keeps from the table, or tells one player."""

import re
from collections.abc import Sequence
from typing import Any, Self

from models.character import Character
from models.commands import with_name_swapped
from models.frozen import Frozen
from models.rolls import Roll

MAX_WHISPER = 2000  # letters
MAX_WHISPERS = 100  # that are kept for one player

Fields = dict[str, Any]  # some of a model's, as JSON


class Difference(Frozen):
    """The fields that a step changed, on both sides of it. A sheet that came or went is on one side, whole.

    Every secret is saved again with every command, so it holds no more than this.
    """

    before: tuple[Fields, ...]
    after: tuple[Fields, ...]
    scene_before: Fields
    scene_after: Fields

    @classmethod
    def of(
        cls,
        before: Sequence[Character],
        after: Sequence[Character],
        scene_before: Frozen,
        scene_after: Frozen,
    ) -> Self:
        def side(sheets: Sequence[Character], others: Sequence[Character]) -> tuple[Fields, ...]:
            by_name = {it.name: it for it in others}
            return tuple({"name": it.name} | _changed(it, by_name.get(it.name)) for it in sheets)

        return cls(
            before=side(before, after),
            after=side(after, before),
            scene_before=_changed(scene_before, scene_after),
            scene_after=_changed(scene_after, scene_before),
        )

    @property
    def names(self) -> set[str]:
        return {sheet["name"] for sheet in self.before + self.after}


def _changed(model: Frozen, other: Frozen | None) -> Fields:
    if other is None:
        return model.model_dump(mode="json", exclude_defaults=True)
    return model.model_dump(mode="json", include={key for key, it in model if it != getattr(other, key)})


class Secret(Frozen):
    """A result that the table has not been told."""

    reply: str
    trace: Difference
    roll: Roll | None = None
    serial: int | None = None  # of the kept roll that it made or amended
    told_to: tuple[str, ...] = ()  # the characters whose players know it

    def renamed(self, old: str, new: str | None) -> Self:
        """This secret after a character took another name, or (None) left the table."""
        if new:
            reply = re.sub(
                rf"(?<!\w){re.escape(old)}(?!\w| [A-Z0-9])", lambda _: new, self.reply
            )  # not "Thug 2"
            return self.model_validate(with_name_swapped(self.model_dump(), old, new) | {"reply": reply})
        sides = {
            side: [it for it in getattr(self.trace, side) if it["name"] != old]
            for side in ("before", "after")
        }
        return self.replace(
            trace=self.trace.replace(**sides), told_to=[it for it in self.told_to if it != old]
        )


class Whisper(Frozen):
    """A note or a secret that the Storyteller sent to one player."""

    to: str
    text: str
