"""What any line, talk too, tells of who is in the scene and whose move it is."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.dialogue.clauses import Passage
from assistant.dialogue.door import Utterance
from assistant.dialogue.resolution import MOST_RECALLED
from assistant.dialogue.state import DialogueState
from assistant.language.references import EVERYONE, Addressee, Described, Mention, Named, Pronoun, Speaker
from models.table import AnyTable


def noting(
    state: DialogueState, passage: Passage, mentions: Sequence[Mention], utterance: Utterance, table: AnyTable
) -> DialogueState:
    """The state after a line's words, before its commands."""
    players, sender = {sheet.name for sheet in table.players}, utterance.sender
    if passage.covered("number_questions"):
        state = replace(state, number_asked=state.line)
    if name := sender.character:
        doers = (it for it in mentions if it.is_a(Speaker) and it.role == "subject")
        declares = any(not passage.has(range(it.start, it.end + 2), "opinions") for it in doers)
        state = replace(state.addressing((name,)) if declares else state, spoke=state.now(name))
    elif not utterance.addressed and (focus := focus_among(passage, mentions, players)):
        # An unknown voice may be a player's, cheering someone on or talking of them.
        is_spoken_to = focus.role == "called" or focus.is_a(Addressee)
        is_turn = is_spoken_to or (focus.role == "subject" and not state.addressee)
        if sender.role == "storyteller" or (
            is_turn and not passage.has(passage.sentence(focus.start), "cheers")
        ):
            state = state.addressing(focus.names)
    people = [
        it for it in mentions[-MOST_RECALLED:] if (it.names or it.is_a(Described)) and it.role != "owner"
    ]
    people = [it for it in people if not (name and it.names and players.issuperset(it.names))]
    people.sort(key=lambda it: (-passage.clause(it.start).start, it.start))
    return replace(state, mentioned=(*map(state.now, people), *state.mentioned)[:MOST_RECALLED])


def focus_among(passage: Passage, mentions: Sequence[Mention], players: set[str]) -> Mention | None:
    """Whom narration is about: in its last sentence with a player, the one called, or else who acts."""
    people = [
        it
        for it in mentions[-MOST_RECALLED:]
        if (it.names and players.issuperset(it.names)) or it.reference in (Addressee(), EVERYONE)
        if not (passage.starts(it.end, "helping") or it.reference == Pronoun("they"))
        if it.leads
        or not it.is_a(Pronoun)
        or any(one.names == it.names and one.is_a(Named) for one in mentions)
    ]
    if not people:
        return None
    sentence = passage.sentence(people[-1].start)
    last = [it for it in people if it.start in sentence]
    leading = [it for it in last if it.leads or it.is_a(Addressee)] or last
    called = [it for it in leading if it.role == "called"]
    return called[-1] if called and not passage.follows(leading[-1].start, "fresh_starts") else leading[-1]
