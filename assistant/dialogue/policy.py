"""Policy: which frames can be nobody's act, and are let pass whatever their score."""

from assistant.dialogue.actors import Candidate
from assistant.dialogue.frame_kinds import Again
from assistant.dialogue.frames import Chart
from assistant.dialogue.mood import main_verb
from assistant.language.references import Described, Pronoun, Speaker
from models.commands import Personal

FEW = 3  # words beside a frame, with which it is still all that its line or sentence says


def is_possible(chart: Chart, it: Candidate, *, knows_players: bool) -> bool:
    """Not if it is a stranger's, as in "the door takes two", or an "and you" that its clause goes on from."""
    passage, frame, actor = chart.passage, it.frame, it.actor
    if actor.is_a(Described, Pronoun) and not actor.names:
        return False
    if actor.is_a(Speaker) and not (actor.names or chart.utterance.addressed):
        is_brief = len(passage) - len(frame.span) <= 2 * FEW  # and so worth a "Who?" where voices are known
        return knows_players and is_brief and not chart.is_narrated
    if passage.has(frame.end, "checks") and frame.end - 1 in chart.terms and not passage.marks[frame.end]:
        return False  # the "get a Hunger" of "can I get a Hunger check"
    if frame.kind.entry.dealt and (_describes_a_noun(chart, it) or _comes_from_its_actor(chart, it)):
        return False
    if passage.has(frame.cue.end - 1, "possessives") and not passage.is_break(frame.end):
        return frame.cue.end < frame.end or frame.end in chart.terms  # not "I drain my glass"
    if _is_no_blow(chart, it):
        return False
    if frame.kind.command.query and not (
        actor.is_said or passage.has(frame.end, "small_words", "asking_words")
    ):
        return passage.is_break(frame.end)  # "how hungry is Nadia", of someone who has no sheet
    if frame.kind.command is Again:
        is_only_a_name = not (frame.has_number or passage.has(frame.span, "likewise", "repeats"))
        is_over = passage.marks[frame.end] or passage.starts(frame.end, "after_numbers", "prepositions")
        if (is_only_a_name and not (is_over and it.lead.is_clean)) or (actor.is_said and not actor.is_known):
            return False
    if not (chart.is_strong(frame) or chart.utterance.addressed or _is_someones(chart, it)):
        return False
    verb = main_verb(chart, frame, it.lead)
    return verb is None or ("amount" in frame.fields if it.lead.subject else passage.opens_clause(verb))


def _describes_a_noun(chart: Chart, it: Candidate) -> bool:
    """As in "a superficial resemblance"."""
    passage, end = chart.passage, it.frame.end
    goes_on = not (passage.is_break(end) or end in chart.terms or end in chart.mention_at)
    is_noun = goes_on and not passage.starts(end, "small_words", "after_numbers", "asides_after")
    return is_noun and passage.word(it.frame.start) in ("a", "an") and not chart.utterance.addressed


def _is_no_blow(chart: Chart, it: Candidate) -> bool:
    """ "You get hit" is no attack of yours, and nor is "you shove Elena out of the way"."""
    passage, frame = chart.passage, it.frame
    is_passive = "target" in frame.kind.command.model_fields and passage.has(frame.start, "passives")
    has_particle = passage.starts(frame.end, "particles") and not passage.marks[frame.end]
    return is_passive or (has_particle and bool(frame.people))


def _comes_from_its_actor(chart: Chart, it: Candidate) -> bool:
    """ "Take two from Debs" heals her, but "Rayne takes two from Debs" does not."""
    actor, subject = it.actor.mention, chart.mention_before.get(it.frame.start)
    is_source = actor is not None and chart.passage.word(actor.start - 1) == "from"
    return is_source and subject is not None and subject.role == "subject" and bool(subject.names)


def _is_someones(chart: Chart, it: Candidate) -> bool:
    """Everyday words, such as "wake" or "swing at", are an act only if it is plain whose."""
    command, actor, lead = it.frame.kind.command, it.actor, it.lead
    needs_someone = issubclass(command, Personal) and not (command.everyone_by_default or command is Again)
    if actor.is_nobody or not needs_someone:
        return True
    if actor.is_a(Pronoun) and actor.mention and actor.mention.role == "object":
        return chart.is_named(actor.names)
    is_order = lead.is_clean and not chart.passage.word(it.frame.start).endswith("ing")
    return actor.is_known and (actor.is_said or is_order or bool(chart.utterance.sender.character))
