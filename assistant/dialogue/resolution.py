"""References: whom "you", "her", "both of you" and "the rest of you" come to."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.dialogue.clauses import Passage
from assistant.dialogue.state import DialogueState, Names
from assistant.language.references import (
    EVERYONE,
    Addressee,
    Described,
    Group,
    Listed,
    Mention,
    Named,
    Pronoun,
    Speaker,
)
from models.sender import Sender
from models.table import AnyTable

PRONOUN_REACH, OPPONENT_REACH = 3, 12  # lines. An opponent stays in the scene unnamed for longer
MOST_RECALLED, MOST_AHEAD = 12, 3  # mentions


class Resolver:
    def __init__(self, passage: Passage, sender: Sender, state: DialogueState, table: AnyTable) -> None:
        self._passage, self._sender, self._state = passage, sender, state
        self._players = tuple(sheet.name for sheet in table.players)
        is_opponent = {sheet.name: sheet.npc for sheet in table.characters}
        here = [it for it in state.mentioned if is_opponent.keys() >= set(it.value.names)]
        reaches = (
            OPPONENT_REACH if any(map(is_opponent.get, it.value.names)) else PRONOUN_REACH for it in here
        )
        self._earlier = [it for it in map(state.recall, here, reaches) if it]  # of the last few lines
        self._before: list[Mention] = []  # the line's own, up to the one in hand. Both are latest first
        self._after: Sequence[Mention] = ()

    def resolved(self, mentions: Sequence[Mention]) -> list[Mention]:
        """A line's mentions with their names."""
        done: list[Mention] = []
        for at, mention in enumerate(mentions):
            self._before, self._after = done[-MOST_RECALLED:][::-1], mentions[at + 1 : at + 1 + MOST_AHEAD]
            done.append(self._one(mention))
        return done

    def _one(self, mention: Mention) -> Mention:
        own = (self._sender.character,) if self._sender.character else ()
        match mention.reference:
            case Speaker():
                return replace(mention, names=own)
            case Addressee() if everyone := self._everyone_spoken_to():
                return replace(mention, reference=EVERYONE, names=everyone.names)
            case Addressee():
                return replace(mention, names=self._addressee(mention))
            case Pronoun(kind):
                return self._antecedent(mention, kind == "they")
            case Listed(Speaker() | Addressee() as also, place):
                names = mention.names
                more = (
                    own
                    if also == Speaker()
                    else tuple(it for it in self._addressee(mention) if it not in names)
                )
                return replace(mention, names=(*names[:place], *more, *names[place:]) if more else ())
            case Group("everyone") if listed := self._those_called(mention):
                return replace(mention, reference=Listed(), names=listed)
            case Group("both"):
                return replace(mention, names=self._both())
            case Group("rest"):
                return replace(mention, names=self._rest())
        return mention

    def _everyone_spoken_to(self) -> Mention | None:
        leading = (it for it in self._before if it.leads and not it.is_a(Speaker, Pronoun, Described))
        is_named_after = any(it.role == "called" and it.names for it in self._after[:2])
        last = next(leading, None)
        return last if last and last.reference == EVERYONE and not is_named_after else None

    def _those_called(self, mention: Mention) -> Names:
        """After "Debs and Jordan", "each of you" is those two."""
        names = next((it.names for it in self._before if it.role == "called"), ())
        return names if len(names) > 1 and "you" in self._passage.words[mention.start : mention.end] else ()

    def _addressee(self, you: Mention) -> Names:
        """Whoever is called in the same sentence, before or after; or earlier in the line; or before that."""
        sentence = self._passage.sentence(you.start)
        called = [it for it in self._before if it.role == "called"]
        after = (it for it in self._after if it.start in sentence and self._ends_a_call(it, you))
        found = next(after, None) if not (called and called[0].start in sentence) else None
        if found := found or next(iter(called), None):
            return found.names
        if self._sender.character:
            return ()
        for last in self._before[:1]:  # "It goes for Debs. You dodge too."
            if last.is_a(Named) and last.role == "object" and last.start not in sentence:
                return last.names if last.names[0] in self._players else self._state.whom_to_ask
        same = (it.names for it in self._before if it.role == "subject" and it.is_a(Addressee))
        doers = (
            it.names
            for it in self._before
            if it.is_a(Named) and it.role == "subject" and it.start in sentence
        )
        doer = next((it for it in doers if it[0] in self._players), ()) if you.role == "object" else ()
        return next(same, ()) or self._state.whom_to_ask or doer  # "Jordan's in front, so a test from you"

    def _ends_a_call(self, name: Mention, you: Mention) -> bool:
        """As Debs does in "you take two, Debs", not in "you wave to Debs" or "you fall, and Debs, you"."""
        passage, start = self._passage, name.start
        is_set_off = name.role == "called" or start == you.end or name.end == len(passage)
        is_bound = passage.follows(start, "conjunctions") or (
            passage.has(start - 1, "prepositions") and not passage.marks[start]
        )
        return name.is_a(Named) and is_set_off and passage.is_break(name.end) and not is_bound

    def _antecedent(self, pronoun: Mention, is_plural: bool) -> Mention:
        """The latest subject, then the others; never one who is spoken to. A stranger has no names."""
        sentence = self._passage.sentence(pronoun.start)
        spoken_to = [it for it in self._before if it.role == "called" and it.start in sentence]
        before = [
            it
            for it in self._before
            if it.role != "owner" and it.reference != EVERYONE and it not in spoken_to
        ]
        start = self._passage.clause(before[0].start).start if before else 0
        before.sort(key=lambda it: (it.role == "called", it.role != "subject" or it.start < start))
        listeners = {name for it in spoken_to for name in it.names}
        candidates = [
            it
            for it in (*(it for it in before if not it.is_a(Speaker, Addressee)), *self._earlier)
            if (it.names or it.is_a(Described))
            and (is_plural or len(it.names) < 2)
            and not (it.is_a(Pronoun) and it.reference != pronoun.reference)
            and listeners.isdisjoint(it.names)
        ]
        is_one_of_two = not (before or is_plural) and any(len(it.names) > 1 for it in self._earlier[:1])
        names = candidates[0].names if candidates and not is_one_of_two else ()
        return replace(
            pronoun, names=names, fits=tuple(dict.fromkeys(name for it in candidates for name in it.names))
        )

    def _both(self) -> Names:
        """Two who were named together, or else the last two players, in seat order."""
        nearby, state = [*self._before, *self._after[:1], *self._earlier], self._state
        if pair := next((it.names for it in nearby[:4] if len(it.names) == 2), None):
            return pair
        lately = (
            *(name for it in nearby for name in it.names),
            *state.addressee,
            *(state.recall(state.before_that) or ()),
        )
        two = [it for it in dict.fromkeys(lately) if it in self._players][:2]
        return tuple(it for it in self._players if it in two) if len(two) == 2 else ()

    def _rest(self) -> Names:
        """The players, but for those who were just dealt with."""
        served = {name for it in self._before for name in it.names if name in self._players}
        served = (
            served
            or {name for it in self._state.commands() for name in it.names}
            or set(self._state.addressee)
        )
        return tuple(it for it in self._players if it not in served) if served else ()
