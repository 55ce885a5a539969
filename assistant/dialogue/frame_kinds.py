"""How each command is said at the table: its `[frames]` entry, beside its own phrases."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from assistant.language.phrases.phrasebook import Phrasebook
from assistant.language.phrases.schema import FrameEntry
from assistant.language.phrases.slots import Text, kind_of
from assistant.language.phrases.templates import Choice, Owned, Pattern, slots_in
from models.commands import Command, Personal
from models.conversation import Correct


class Again(Personal):
    """ "You too" or "one for Elena": the last command over again. It never leaves the dialogue."""

    intent = "again"
    amount: int | None = None


@dataclass(frozen=True, eq=False)
class FrameKind:
    command: type[Command]
    entry: FrameEntry
    book: Phrasebook

    @property
    def stands_alone(self) -> bool:
        """Whether it needs no earlier command to make sense."""
        return not (self.entry.afterthought or self.command in (Again, Correct))

    def cues(self, *, addressed: bool) -> list[Pattern]:
        """Its entry's, its open sentences, and the looser ones that suit. Free text needs its own line."""
        phrases, more = self.book.by_intent.get(self.command.intent), list[Pattern]()
        if phrases:
            more += (
                *phrases.open,
                *phrases.addressed * addressed,
                *phrases.cues * (addressed or self.entry.typed_cues),
            )
        own = self.book.parse(self.entry.cues)
        return [*own, *(it for it in more if not (isinstance(it, str) or _takes_any_text(it)))]

    @cached_property
    def parts(self) -> Choice:
        """Its entry's details, and then its command's parts."""
        phrases = self.book.by_intent.get(self.command.intent)
        own = phrases.templates("parts") if phrases else ()
        return Choice((*self.book.parse(self.entry.details), *own))


class FrameKinds(NamedTuple):
    by_intent: dict[str, FrameKind]
    cues: Owned[FrameKind]
    topics: Owned[FrameKind]


@cache
def kinds_of(book: Phrasebook, addressed: bool) -> FrameKinds:
    """Those of one game, for overheard lines or for those that are addressed to Renfield."""
    commands: list[type[Command]] = [*(it.kind for it in book.commands), Again]
    entries = (book.frames.get(it.intent, {"typed_cues": False}) for it in commands)
    kinds = [FrameKind(it, FrameEntry(**entry), book) for it, entry in zip(commands, entries, strict=True)]
    cues = Owned.of(kinds, lambda it: it.cues(addressed=addressed))
    topics = Owned.of(kinds, lambda it: book.parse(it.entry.topics))
    return FrameKinds({it.command.intent: it for it in kinds}, cues, topics)


@cache
def _takes_any_text(pattern: Pattern) -> bool:
    return any(isinstance(kind := kind_of(slot), Text) and not kind.is_noun for slot in slots_in(pattern))
