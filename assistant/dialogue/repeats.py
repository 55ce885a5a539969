"""References to the last command: "you too", "again", "one for Elena", "same difficulty"."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from assistant.dialogue.actors import Actor, Candidate
from assistant.dialogue.frame_kinds import Again
from assistant.dialogue.frames import Chart
from assistant.dialogue.state import JUST_NOW, RECENTLY, DialogueState
from assistant.language.phrases.lexicon import NAMES
from assistant.language.references import Named, Speaker
from models.commands import Amend, Command


def with_what_it_repeats(
    it: Candidate, earlier: Sequence[Command], chart: Chart, state: DialogueState
) -> tuple[Candidate, dict[str, Any]] | None:
    """A candidate as one of a real command's kind, with the fields that it keeps of the last one.

    `earlier` has the line's own commands so far. None means that there is nothing to repeat.
    """
    frame, passage = it.frame, chart.passage
    if (last := _last_command(it, earlier, chart, state)) is None:
        return None if frame.kind.command is Again else (it, {})
    personal = passage.book.names("not_repeated").union(last.face_fields)
    said = {field: value for field, value in last if value and field not in personal}
    is_likewise = passage.has(passage.sentence(frame.start), "likewise")
    if frame.kind.command is not Again:
        is_same_kind = is_likewise and last.intent == frame.kind.command.intent
        named = {passage.word(at + 1) for at, word in enumerate(passage.words[:-1]) if word == "same"}
        kept = (
            passage.book.names("carried_over") if is_same_kind else named
        ) & frame.kind.command.model_fields.keys()
        return it, {field: said[field] for field in kept & said.keys()}
    is_only_a_turn = passage.has(frame.span, "handing_over") and not is_likewise
    if is_only_a_turn and (earlier or chart.kinds[last.intent].entry.dealt):
        return None  # "Jordan, you're next" deals no blow, and his turn has not come in the same breath
    amount, fields = frame.fields.get("amount"), type(last).model_fields
    if amount not in (None, 1) and "amount" not in fields:  # but "one for Elena" may be a roll
        return None
    actor = it.actor
    if not (actor.is_said or chart.utterance.sender.character):
        actor = Actor(
            last.names[:1] if getattr(last, NAMES) else (), is_everyone=getattr(last, "everyone", False)
        )
    frame = replace(
        frame, kind=chart.kinds[last.intent], fills=tuple(one for one in frame.fills if one[0] in fields)
    )
    return None if getattr(last, "target", None) in actor.names else (Candidate(frame, it.lead, actor), said)


def _last_command(
    it: Candidate, earlier: Sequence[Command], chart: Chart, state: DialogueState
) -> Command | None:
    """The latest that is someone's own: a blow if an amount is said, and no blow if a roll is."""
    passage, is_named = chart.passage, it.actor.is_a(Named)
    lines = RECENTLY if is_named or chart.is_narrated or chart.utterance.addressed else JUST_NOW
    lines += JUST_NOW * ("same" in passage.words)
    if it.actor.is_a(Speaker) and state.spoke and state.done and state.spoke.line > state.done.line:
        lines = 0  # "me too" is about what another player has said since
    is_roll, done = passage.has(it.frame.span, "checks"), state.commands(lines)
    if passage.is_asked(it.frame.start):  # "And Elena?"
        done = tuple(filter(None, [state.recall(state.asked, RECENTLY)] * is_named))
    elif is_roll and done:
        done = (*(state.recall(state.done_before, lines + JUST_NOW) or ()), *done)
    own = [one for one in (*done, *earlier) if NAMES in type(one).model_fields and not isinstance(one, Amend)]
    own = [one for one in own if not (is_roll and chart.kinds[one.intent].entry.dealt)]
    blows = [one for one in own if "amount" in it.frame.fields and "amount" in type(one).model_fields]
    return next(reversed(blows or own), None)
