"""Whom a frame is for: its subject, whoever is called, or the one whom the Storyteller is addressing."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.dialogue.clauses import REACH, is_third_person
from assistant.dialogue.frame_kinds import Again
from assistant.dialogue.frames import ActFrame, Chart
from assistant.dialogue.mood import Lead, main_verb
from assistant.dialogue.noting import focus_among
from assistant.dialogue.state import JUST_NOW, DialogueState, Names
from assistant.language.phrases.lexicon import NAMES
from assistant.language.phrases.phrasebook import Fill, collecting_fields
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
from models.commands import Amend, Personal
from models.conversation import Correct
from models.table import AnyTable

LONGEST_TAIL = 8  # words after a frame, within which a name may be its own
_STRANGER = Mention(0, 0, Described(""))


@dataclass(frozen=True)
class Actor:
    names: Names = ()
    mention: Mention | None = None  # the words of this line that say who
    is_everyone: bool = False
    is_near: bool = False  # those words are in the frame's own sentence
    is_nobody: bool = False  # the Storyteller rolls for themself
    is_players: bool = False  # those words are of a player's character

    @property
    def is_said(self) -> bool:
        return self.mention is not None

    @property
    def is_known(self) -> bool:
        return bool(self.names) or self.is_everyone

    def is_a(self, *kinds: type) -> bool:
        return self.mention is not None and self.mention.is_a(*kinds)


@dataclass(frozen=True)
class Candidate:
    """A frame that nothing marks as talk, with what leads up to it and whom it is for."""

    frame: ActFrame
    lead: Lead
    actor: Actor


class Casting:
    def __init__(self, chart: Chart, state: DialogueState, table: AnyTable) -> None:
        self._chart, self._passage, self._state = chart, chart.passage, state
        self._sender, self._is_addressed = chart.utterance.sender, chart.utterance.addressed
        self._players = {sheet.name for sheet in table.characters if not sheet.npc}

    def are_opponents(self, names: Names) -> bool:
        return self._players.isdisjoint(names)

    def actor(self, frame: ActFrame, lead: Lead) -> Actor:
        kind, own = frame.kind.command, frame.fields.get(NAMES)
        if isinstance(own, str) or frame.fields.get("everyone"):  # its own template has said who
            names = (own,) if isinstance(own, str) else ()
            return Actor(names, Mention(frame.start, frame.end, Listed()), not names, is_near=True)
        if NAMES not in kind.model_fields or (kind is Correct and own is None):
            return Actor()
        if "dice" in frame.fields and self._is_storytellers(frame, lead):
            return Actor(is_nobody=True)
        if own is None and frame.kind.entry.dealt and (struck := self._struck(frame, lead)):
            return struck
        if mention := own if isinstance(own, Mention) else self._beside(frame, lead):
            return self._of(mention, frame)
        if frame.kind.entry.nameless or (kind.query and not issubclass(kind, Personal)):
            return Actor()
        called = self._chart.mention_before.get(lead.start)
        called = called if called and called.role == "called" else None
        if self._sender.character and called and lead.is_request:
            return self._of(called, frame)
        if self._sender.character or frame.kind.entry.afterthought:
            return Actor((self._sender.character,) if self._sender.character else ())
        if getattr(kind, "everyone_by_default", False):
            return self._of(called, frame) if called else Actor()
        mention = self._earlier(frame, lead)
        if not (mention and mention.start in self._passage.sentence(frame.start)):
            mention = self._left_over(frame) or mention
        return self._of(mention, frame) if mention else self._remembered(frame)

    def of_afterthought(self, actor: Actor) -> Actor:
        """A late slot is for all who were just asked for the same roll, unless it names another."""
        done = [it for it in self._state.commands() if isinstance(it, Personal)]
        alike = (it for it in done if it.replace(character=None) == done[-1].replace(character=None))
        rollers = tuple(it.character for it in alike if it.character)
        return actor if actor.names and actor.names != rollers else Actor(rollers)

    def with_names(self, frame: ActFrame, actor: Actor) -> Iterator[tuple[str, Fill]]:
        """A frame's fills with names for its mentions. The actor's is left to the command."""
        collecting = collecting_fields(frame.kind.command)
        for field, value in frame.fills:
            if not isinstance(value, Mention):
                yield field, value
            elif isinstance(value.reference, Described) and not value.names and field == "target":
                yield from [("foe", value.reference.noun)] * ("foe" in frame.kind.command.model_fields)
            elif field != NAMES or frame.kind.command is Correct:
                is_opposed = value.is_a(Pronoun) and actor.names and field != NAMES
                names = self._opposing(value, actor.names) if is_opposed else value.names
                yield from ((field, name) for name in (names if field in collecting else names[:1]))

    def lacks_target(self, frame: ActFrame, actor: Actor, *, may_ask_for_me: bool) -> bool:
        """Whether its cue is aimed at someone who is not at the table, or at the actor."""
        filled = dict(self.with_names(frame, actor))
        aims = (
            (field, it)
            for field, it in frame.cue.fills
            if isinstance(it, Mention) and field not in (NAMES, "_")
        )
        fields = (field for field, it in aims if not (may_ask_for_me and it.is_a(Speaker)))
        if any(
            isinstance(it, Mention) and it.role == "called"
            for field, it in frame.cue.fills
            if field == "target"
        ):
            return True  # "it's a long jump, Marcus"
        return "foe" not in filled and any(it not in filled or filled[it] in actor.names for it in fields)

    def _of(self, mention: Mention, frame: ActFrame) -> Actor:
        names = mention.names
        others = [it for it in frame.people if it != mention and it.names and not it.is_a(Pronoun)]
        if mention.is_a(Speaker) and not names:
            names = self._unknown_speaker(frame)
        elif mention.is_a(Pronoun) and others and not self.are_opponents(others[0].names):
            names = self._opposing(mention, others[0].names)
        is_near = mention.start >= self._passage.sentence(frame.start).start
        is_everyone = mention.reference == EVERYONE and not names
        return Actor(names, mention, is_everyone, is_near, is_players=not self.are_opponents(names))

    def _is_storytellers(self, frame: ActFrame, lead: Lead) -> bool:
        """As in "six dice for me", and not "roll six dice for me"."""
        says_i = lead.subject is not None and lead.subject.is_a(Speaker)
        if self._sender.character or (lead.subject and not says_i) or self._chart.called:
            return False
        is_said_so = self._passage.has(range(frame.start - REACH, frame.end + REACH), "for_myself")
        is_narrated = self._sender.role == "storyteller"
        return (says_i or is_said_so) if is_narrated else is_said_so and (says_i or not lead.is_request)

    def _struck(self, frame: ActFrame, lead: Lead) -> Actor | None:
        """Not the subject, in "Marcus hits Debs for three" and "your shot lands, three damage"."""
        passage, chart = self._passage, self._chart
        if passage.word(frame.start - 1) == "for" and (before := chart.mention_before.get(frame.start - 1)):
            if before.is_a(Pronoun) and (striker := chart.mention_before.get(before.start - 1)):
                return Actor(self._opposing(before, striker.names), before, is_near=True)
            is_victim = before.role == "object" and (before.names or before.is_a(Described))
            return self._of(before, frame) if is_victim else None
        is_bare = not passage.has(range(lead.start, frame.cue.end), "verbs")
        if is_bare and passage.has(range(frame.start - REACH, frame.start), "landings"):
            return Actor()
        if not (lead.subject and passage.has(frame.start - 1, "dealing") and passage.is_number(frame.start)):
            return None
        after = chart.mention_at.get(frame.end + 1) if passage.has(frame.end, "recipients") else None
        return self._of(after, frame) if after else Actor()

    def _beside(self, frame: ActFrame, lead: Lead) -> Mention | None:
        """Its subject, or whoever is named straight after it. "You" gives way to a name."""
        passage, subject = self._passage, None if lead.subject in frame.people else lead.subject
        if subject and subject.role == "object" and lead.start == subject.start and not lead.is_clean:
            is_struck = passage.word(subject.end) == "for"  # "it lands on Elena for three"
            subject = subject if is_struck else None
        if subject and subject.is_a(Pronoun) and passage.word(subject.start - 1) == "of":
            subject = None  # "making sense of them is Intelligence and Academics"
        if subject and frame.kind.entry.afterthought and not subject.is_a(Named):
            subject = None
        if subject is None and passage.word(lead.start) == "who":
            return self._chart.mention_before.get(lead.start)
        if subject and subject.is_a(Speaker) and self._chart.is_narrated:  # "I'm rolling Wits for Rayne"
            is_fronted = passage.word(lead.start) == "for"
            other = self._chart.mention_at.get(lead.start + 1) if is_fronted else None
            return other or self._trailing(frame, has_you=True) or subject
        if subject and not subject.is_a(Addressee):
            return subject
        after = self._trailing(frame, has_you=subject is not None)
        return after if after and all(after.names != it.names for it in frame.people) else subject

    def _trailing(self, frame: ActFrame, *, has_you: bool) -> Mention | None:
        """For "... for Debs" and "..., Debs"."""
        passage, is_adjacent = self._passage, True
        for at in range(frame.cue.end, min(passage.sentence(frame.end - 1).stop, frame.end + LONGEST_TAIL)):
            it = self._chart.mention_at.get(at)
            if it and it not in frame.people and it.role != "owner":
                is_player = it.reference == EVERYONE or (
                    it.is_a(Named, Listed, Group) and not self.are_opponents(it.names)
                )
                is_named_next = any(0 <= one.start - it.end < 2 for one in self._chart.called)
                has_you = has_you or (it.is_a(Addressee) and is_named_next)  # "from you then, Rayne"
                if frame.kind.command.query and at == frame.end and it.is_a(Named):
                    return it  # "how much experience has Elena got"
                if is_adjacent and (is_player or not has_you) and self._is_recipient(it):
                    return it if it.names or it.reference in (EVERYONE, Addressee()) else None
                is_alone = passage.marks[at] or (is_adjacent and not passage.has(at - 1, "prepositions"))
                if is_player and is_alone and self._ends_its_clause(it):
                    return None if self._is_called_for_the_next(it) else it
            is_adjacent = is_adjacent and (at < frame.end or passage.has(at, "small_words") or it is not None)
        return None

    def _is_recipient(self, it: Mention) -> bool:
        passage = self._passage
        has_own_verb = not passage.marks[it.end] and is_third_person(passage.word(it.end))
        is_manners = it.is_a(Speaker) and (self._chart.called or not self._sender.character)
        return passage.has(it.start - 1, "recipients") and not (
            passage.marks[it.start] or has_own_verb or is_manners
        )

    def _ends_its_clause(self, it: Mention) -> bool:
        passage = self._passage
        is_new_clause = passage.follows(it.start, "conjunctions") and passage.word(it.start - 1) != "then"
        goes_on = not passage.marks[it.end] and passage.starts(it.end, "you", "requests")
        return (passage.is_break(it.end) or passage.starts(it.end, "after_numbers")) and not (
            is_new_clause or goes_on
        )

    def _is_called_for_the_next(self, it: Mention) -> bool:
        """As Jordan is in "Debs, take two, Jordan, take one" or "... Jordan, just one"."""
        passage, sentence = self._passage, self._passage.sentence(it.start)
        if it.end not in sentence:
            return False
        is_order = it.end in self._chart.terms or passage.starts(it.end, "requests", "you")
        has_number = any(map(passage.is_number, range(it.end, min(it.end + 3, sentence.stop))))
        earlier = (
            one for one in self._chart.mentions_near(it.start) if sentence.start <= one.start < it.start
        )
        return (is_order or has_number) and any(one.role == "called" for one in earlier)

    def _left_over(self, frame: ActFrame) -> Mention | None:
        """For "Take two. Rayne.", unless another was being spoken to, or what follows is said to her."""
        passage = self._passage
        it = self._chart.mention_at.get(passage.sentence(frame.end - 1).stop)
        if not (it and it.is_a(Named, Listed)) or self.are_opponents(it.names):
            return None
        rest = passage.sentence(it.start).stop
        is_spoken_to = rest in self._chart.terms or passage.has(passage.sentence(rest), "you", "requests")
        is_anothers = any(one.start < frame.start for one in self._chart.called) or passage.is_asked(it.start)
        is_alone = passage.words[it.end : rest] == ("please",) or (it.end == rest and not is_anothers)
        return it if is_alone and (rest == len(passage) or not is_spoken_to) else None

    def _earlier(self, frame: ActFrame, lead: Lead) -> Mention | None:
        """Whom the line has been about. A blow that is not ordered falls on whoever was just struck."""
        passage, nearby = self._passage, self._chart.mentions_near(frame.start)
        before = [
            it for it in nearby if it.end <= frame.start and it not in frame.people and not it.is_a(Speaker)
        ]
        latest = before[::-1]
        if main_verb(self._chart, frame, lead) is not None:  # "Debs falls and takes two"
            return next((it for it in latest if it.leads and not it.is_a(Pronoun, Addressee)), _STRANGER)
        for it in (
            latest[:1]
            if "amount" in frame.fields and not (lead.is_request or passage.marks[lead.start])
            else ()
        ):
            if it.role == "object" and not it.is_a(Addressee) and it.start in passage.sentence(frame.start):
                return it
        struck = next((it for it in latest if it.names and not it.is_a(Pronoun)), None)
        if struck and struck.role == "object" and before[0].is_a(Pronoun):  # "He lunges at Debs. Dodge."
            return struck
        if "target" in frame.fields and (
            subject := next((it for it in latest if it.role == "subject"), None)
        ):
            return subject
        return focus_among(passage, before, self._players) or self._named_after(frame)

    def _named_after(self, frame: ActFrame) -> Mention | None:
        """For "a test, and I want it from Debs"; or, with nobody addressed, "Stealth. Debs, go."."""
        passage = self._passage
        for it in filter(None, map(self._chart.mention_at.get, range(frame.end, frame.end + REACH))):
            is_asked_of = passage.word(it.start - 1) == "from" and frame.end in passage.sentence(it.start)
            is_called = it.role == "called" and not self._state.addressee
            if it.is_a(Named, Listed) and not self.are_opponents(it.names) and (is_asked_of or is_called):
                return it
        return None

    def _remembered(self, frame: ActFrame) -> Actor:
        """An addressed line draws "Who?". A blow follows the last roll, not the last voice."""
        kind = frame.kind.command
        if self._is_addressed or issubclass(kind, Amend | Again):
            return Actor()
        is_each = not {"each", "apiece"}.isdisjoint(self._passage.words[frame.start : frame.end + 1])
        if is_each and len(self._state.addressee) < 2:
            return Actor(is_everyone=True)
        return Actor(self._state.addressee if "amount" in kind.model_fields else self._state.whom_to_ask)

    def _unknown_speaker(self, frame: ActFrame) -> Names:
        """With no voice to go by, only a reroll tells who "I" is: whoever has just rolled."""
        done = self._state.commands(JUST_NOW + 1)
        if (
            self._is_addressed
            or self._sender.role != "unknown"
            or not (done and issubclass(frame.kind.command, Amend))
        ):
            return ()
        return done[0].names if len(done) == len(done[0].names) == 1 else self._state.addressee

    def _opposing(self, pronoun: Mention, names: Names) -> Names:
        """In a fight a pronoun is someone on the other side, or else one who is named in this very line."""
        if len(pronoun.names) > 1:
            return pronoun.names
        fits = [it for it in pronoun.fits if it not in names]
        across = [it for it in fits if self.are_opponents((it,)) != self.are_opponents(names)]
        return tuple((across or [it for it in fits if self._chart.is_named((it,))])[:1])
