"""Policy: which frames are let pass whatever their score, and which are asked about before being played."""

from assistant.dialogue.actors import Candidate
from assistant.dialogue.clauses import REACH
from assistant.dialogue.frame_kinds import Again
from assistant.dialogue.frames import Chart
from assistant.dialogue.mood import main_verb
from assistant.language.references import Described, Mention, Named, Pronoun, Speaker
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
    if "target" in frame.kind.command.model_fields and passage.has(frame.start, "passives"):
        return False  # "you get hit" is no attack of yours
    if frame.people and passage.starts(frame.end, "particles") and not passage.marks[frame.end]:
        return False  # "she shoves Elena out of the way"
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


def is_sure(chart: Chart, it: Candidate, used: set[int]) -> bool:
    """Not if a number, a name or a trait in its own clause is not among the `used` words."""
    passage, frame, is_addressed = chart.passage, it.frame, chart.utterance.addressed
    sentence = passage.sentence(frame.end - 1)
    around = sentence if it.lead.is_request else range(frame.start - 2 * REACH, frame.end + REACH)
    if frame.kind.entry.dealt and any(n not in used and passage.has(n, "of_rolls") for n in around):
        return False  # "level two, three damage" is a blow that must be rolled for
    is_bare_blow = frame.kind.entry.dealt and not passage.has(range(it.lead.start, frame.end), "verbs")
    if is_bare_blow and any(n not in used and passage.has(n, "avoidable") for n in around):
        return False  # and so is "three damage unless she ducks"
    if is_bare_blow and passage.has(frame.span, "repeats") and passage.word(frame.end) == "and":
        return False  # "one more Blood Wound and you're dead"
    if _is_not_theirs_to_say(chart, it) or (frame.kind.entry.dealt and _could_be_another(chart, it)):
        return False
    if _is_left_open(chart, it, used) or _is_for_only_some(chart, it):
        return False
    if passage.word(frame.end) == "or" and frame.end + 1 in chart.terms - used:
        return False  # "roll Charisma or Intellect"
    if frame.kind.entry.dealt and passage.word(frame.end) == "from" and not chart.is_strong(frame):
        return False  # "two from the fire" need not be of the last blow's kind
    if passage.has(range(frame.end, frame.end + 2), "differences") and frame.end not in used:
        return not any(at in chart.terms and at not in used for at in range(frame.end, sentence.stop))
    if isinstance(target := frame.fields.get("target"), Mention) and len(target.names) > 1:
        return False  # which of "the thugs"?
    if (
        frame.end not in used
        and passage.starts(frame.end, "before_values")
        and not passage.written[frame.end]
    ):
        return False  # what came after "difficulty" or "plus" was lost
    for at in range(frame.end, sentence.stop if is_addressed else min(frame.end + FEW, sentence.stop)):
        if not is_addressed and (passage.is_break(at) or passage.starts(at, "asides_after")):
            break
        if at not in used and _matters(chart, at, it):
            return False
    return True


def _is_left_open(chart: Chart, it: Candidate, used: set[int]) -> bool:
    """As by "and Marcus takes half that", "but lose two", or a "no, wait" that nothing follows."""
    passage, end = chart.passage, it.frame.end
    rest = [at for at in range(end, passage.sentence(end - 1).stop) if at not in used]
    if any(
        passage.has(at, "sums") or (passage.is_number(at) and passage.follows(at, "operators")) for at in rest
    ):
        return True
    stray = (at for at in range(end, min(end + REACH, len(passage))) if at in chart.terms - used)
    if any(passage.written[at] and passage.follows(at, "corrections") for at in stray):
        return True  # "Mesmerize. No, Cloud Memory"
    misgivings = (stop for start, stop in passage.line.spans("misgivings") if end <= start < end + REACH)
    return any(used.isdisjoint(range(stop - 1, stop + REACH)) for stop in misgivings)


def _is_for_only_some(chart: Chart, it: Candidate) -> bool:
    """As in "everyone in the car" and "Debs or Rayne"."""
    passage, who = chart.passage, it.actor.mention
    if who is None or who.end > it.frame.start:
        return False
    is_choice = (passage.word(who.end) == "or" and who.end + 1 in chart.mention_at) or (
        passage.word(who.start - 1) == "or" and who.start - 1 in chart.mention_before
    )
    is_restricted = passage.starts(who.end, "restrictions") and not passage.written[who.end]
    return is_choice or (it.actor.is_everyone and is_restricted)


def _is_not_theirs_to_say(chart: Chart, it: Candidate) -> bool:
    """A player's "give Debs a Stain" or "spend a Fang Point, Debs" is mostly a joke or advice."""
    player, actor, kind = chart.utterance.sender.character, it.actor, it.frame.kind
    doer, is_object = (
        chart.mention_before.get(it.frame.start),
        actor.mention and actor.mention.role == "object",
    )
    if is_object and doer and doer.is_a(Named) and doer.role == "subject" and doer.names != actor.names:
        return not (kind.entry.dealt or chart.is_strong(it.frame))  # "Jordan wakes Marcus up"
    if not player or chart.utterance.addressed or kind.command.query or it.frame.is_report:
        return False
    is_anothers = actor.is_everyone or (actor.is_known and player not in actor.names)
    return is_anothers and (kind.entry.dealt or (it.lead.is_request and kind.stands_alone))


def _could_be_another(chart: Chart, it: Candidate) -> bool:
    """For "Debs pulls Jordan clear, and he takes one". In "Marcus, he takes four" it may be his foe."""
    actor = it.actor.mention
    if not (actor and actor.is_a(Pronoun) and actor.leads and len(actor.names) == 1):
        return False
    start = chart.passage.sentence(actor.start).start
    named = [one for one in chart.mentions_near(actor.start) if one.start >= start and one.is_a(Named)]
    if any(one.role == "called" for one in named) and not chart.is_named(actor.names):
        return it.actor.is_players
    return len({one.names for one in named if one.role != "called"}) > 1


def _matters(chart: Chart, at: int, it: Candidate) -> bool:
    passage, person = chart.passage, chart.mention_at.get(at)
    if person and person.is_a(Named):
        return chart.utterance.addressed and person.names != it.actor.names
    is_pronoun = passage.has(at - 1, "definites") or (
        passage.word(at) == "one" and passage.has(at + 1, "prepositions")
    )
    return (passage.is_number(at) and not is_pronoun) or (at in chart.terms and not passage.has(at, "checks"))
