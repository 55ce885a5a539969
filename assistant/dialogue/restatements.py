"""Whether overheard commands are news. A table says much twice, and Renfield must play it once."""

from collections.abc import Sequence

from assistant.dialogue.actors import Candidate
from assistant.dialogue.door import Context
from assistant.dialogue.frames import Chart
from assistant.dialogue.policy import FEW
from assistant.dialogue.state import JUST_NOW, RECENTLY, DialogueState, as_corrected
from assistant.language.phrases.lexicon import NAMES
from assistant.language.references import Pronoun
from models.commands import Amend, Command
from models.conversation import Correct, Repeat, Undo

# A second one of these is more dice, where a second difficulty is another roll's.
ADDED_UP = ("bonus", "penalty")


def is_news(
    it: Candidate,
    command: Command,
    earlier: Sequence[Command],
    chart: Chart,
    state: DialogueState,
    context: Context,
) -> bool:
    """Whether a candidate's command is worth playing, after the `earlier` ones of its line."""
    frame, lead, passage = it.frame, it.lead, chart.passage
    done = (*state.commands(RECENTLY), *earlier)
    if not _has_what_it_needs(it, command, chart):
        return False
    if isinstance(command, Correct):
        return bool(state.answer() or (done and as_corrected(done[-1], command)))
    if isinstance(command, Undo | Repeat):  # "scratch that", with nothing to scratch, is about the story
        return bool(done or context.calls or state.recall(state.asked, RECENTLY) or chart.is_strong(frame))
    if frame.kind.entry.afterthought and not chart.is_strong(frame) and _echoes_a_count(it, state):
        return False  # "three does it", after "three successes"
    if frame.kind.entry.afterthought:
        if done:
            return _fits(command, done[-1], it, chart, is_in_line=bool(earlier))
        return bool(context.calls) and chart.is_strong(frame)
    is_firm = chart.is_strong(frame) and (lead.is_request or it.actor.is_said)
    if frame.kind.entry.in_fight and not (earlier or (context.table and context.table.scene.is_fight)):
        return False
    if not (is_firm or earlier or isinstance(command, Amend) or context.allows(command)):
        return False  # "that's the fight over", with no fight
    theirs = [one for one in done if set(one.names) & set(command.names) or getattr(one, "everyone", False)]
    is_more = passage.has(passage.sentence(frame.start), "further", "likewise")
    causes = {it for one in theirs for it in (one.intent, *options_of(one))}
    if state.commands(JUST_NOW + 1) and not (is_more or causes.isdisjoint(frame.kind.entry.restates)):
        return False  # "so your Hunger goes up", after the Rouse
    if not (is_more or earlier) and (
        _names_its_pool(command, state, context) or _retells_a_blow(it, command, chart, state)
    ):
        return False
    is_ordered = (
        lead.is_request and it.actor.is_said and (state.is_declared or not chart.utterance.sender.character)
    )
    if command.query or is_ordered or passage.has(passage.sentence(frame.start), "further", "repeats"):
        return True
    is_just_now = earlier or state.commands(JUST_NOW) or context.calls
    return not (is_just_now and any(_repeats(command, one) for one in theirs or done[-1:]))


def options_of(command: Command) -> set[str]:
    """The fields that are switched on, such as `surge`. A frame's `restates` may name them."""
    return {field for field, value in command if value is True}


def _retells_a_blow(it: Candidate, command: Command, chart: Chart, state: DialogueState) -> bool:
    """A player works out what they were dealt, the Storyteller says it again, or "he" is who was hit."""
    if not (it.frame.kind.entry.dealt and (done := state.commands(JUST_NOW + 1))):
        return False
    who, player = getattr(command, NAMES, None), chart.utterance.sender.character
    same = [one for one in done if one.intent == command.intent]
    if player:
        return not state.is_declared and any(player in one.names for one in same)
    is_bare = not (it.actor.is_said or it.lead.is_request)
    amount = getattr(command, "amount", None) or 1
    if is_bare and any((getattr(one, "amount", None) or 1) == amount for one in same):
        return True
    is_attacker = done[-1].intent == "attack" and getattr(done[-1], NAMES, None) == who
    return is_attacker and (it.actor.is_a(Pronoun) or chart.passage.has(it.frame.start - 1, "dealing"))


def _names_its_pool(command: Command, state: DialogueState, context: Context) -> bool:
    """As "all right, Strength and Brawl" does after "I punch the guard", which is rolled already."""
    last, who = next(reversed(state.commands(1)), None), getattr(command, NAMES, None)
    if not (last and context.table and who and who == getattr(last, NAMES, None)):
        return False
    is_pool = bool(getattr(command, "traits", None) or getattr(command, "stat", None))
    is_aimed = bool(getattr(last, "target", None) or getattr(last, "damage", None))
    has_own_pool = is_aimed or (hasattr(last, "power") and hasattr(command, "traits"))
    rolled = context.table.rolls.get(who)
    is_rolled = rolled is not None and rolled.command.get("intent") == last.intent != command.intent
    return is_pool and has_own_pool and is_rolled


def _echoes_a_count(it: Candidate, state: DialogueState) -> bool:
    told = state.answer(1)
    return told is not None and told.total is not None and it.frame.fields.get("difficulty") == told.total


def _has_what_it_needs(it: Candidate, command: Command, chart: Chart) -> bool:
    """ "Marcus swings" is only story in Bloodstarved, until it has a damage or a level."""
    frame, passage = it.frame, chart.passage
    is_named = NAMES in dict(frame.cue.fills) or (it.actor.is_said and chart.is_strong(frame))
    is_whole_line = is_named and len(passage) - len(frame.span) < 2
    is_plain = is_whole_line or passage.has(range(it.lead.start, frame.cue.end), "checks")
    return (
        is_plain
        or not frame.kind.entry.needs
        or any(getattr(command, field) for field in frame.kind.entry.needs)
    )


def _fits(late: Command, last: Command, it: Candidate, chart: Chart, *, is_in_line: bool) -> bool:
    """A late slot needs a roll that lacks it, unless it is said as a correction or by itself."""
    said = [field for field, value in late if value and field not in (NAMES, "secret")]
    called = {name for one in chart.called for name in one.names}
    is_for_another = called and last.names and called.isdisjoint(last.names) and not late.names
    if is_for_another or not type(last).model_fields.keys() >= set(said):
        return False
    before = range(chart.passage.sentence(it.frame.start).start, it.lead.start)
    if len(chart.terms.intersection(before)) > 1 and not is_in_line:
        return False  # it belongs to another pool, which was let pass
    is_sorry = chart.passage.has(range(it.frame.end), "apologies", "corrections")
    is_stated = any(getattr(last, field) for field in said if field not in ADDED_UP)
    is_alone = chart.is_strong(it.frame) and len(chart.passage) - len(it.frame.span) <= FEW
    return any(getattr(last, field) != getattr(late, field) for field in said) and (
        is_sorry or is_alone or not is_stated
    )


def _repeats(command: Command, earlier: Command) -> bool:
    said = ((field, value) for field, value in command if value)
    return command.intent == earlier.intent and all(getattr(earlier, field) == value for field, value in said)
