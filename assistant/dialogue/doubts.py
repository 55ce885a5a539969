"""Doubts: what makes Renfield state an act and wait for a yes, where it would otherwise play it."""

from assistant.dialogue.actors import Candidate
from assistant.dialogue.clauses import REACH
from assistant.dialogue.frames import Chart
from assistant.dialogue.policy import FEW
from assistant.language.references import Mention, Named, Pronoun


def is_sure(chart: Chart, it: Candidate, used: set[int]) -> bool:
    """Whether a candidate can be played unasked. The `used` words are those that some act accounts for."""
    return not (
        (it.frame.kind.entry.dealt and (_may_not_land(chart, it, used) or _could_be_another(chart, it)))
        or _is_not_theirs_to_say(chart, it)
        or _is_for_only_some(chart, it)
        or _is_left_open(chart, it, used)
        or _drops_words(chart, it, used)
    )


def runs_on(chart: Chart, first: Candidate, second: Candidate) -> bool:
    """Two acts of one person in one clause, as in "a Hunger check Willpower", are likelier one misheard."""
    passage, gap = chart.passage, range(first.frame.end, second.frame.start + 1)
    is_unbroken = len(gap) <= 2 and not any(
        passage.written[at] or passage.starts(at, "conjunctions") for at in gap
    )
    is_spoken = chart.utterance.spoken and passage.is_punctuated
    return (
        is_spoken
        and is_unbroken
        and first.actor.mention == second.actor.mention
        and second.frame.kind.stands_alone
    )


def _may_not_land(chart: Chart, it: Candidate, used: set[int]) -> bool:
    """Whether a blow may have yet to be rolled for, or be of another kind."""
    passage, frame = chart.passage, it.frame
    sentence, following = passage.sentence(frame.end - 1), passage.word(frame.end)
    around = sentence if it.lead.is_request else range(frame.start - 2 * REACH, frame.end + REACH)
    if any(at not in used and passage.has(at, "of_rolls") for at in around):
        return True  # "level two, three damage"
    if following == "from" and not chart.is_strong(frame):
        return True  # "two from the fire", after Willpower damage
    is_avoidable = any(at not in used and passage.has(at, "avoidable") for at in around)  # "unless she ducks"
    is_threat = following == "and" and passage.has(frame.span, "repeats")  # "one more and you're dead"
    return (is_avoidable or is_threat) and not passage.has(range(it.lead.start, frame.end), "verbs")


def _is_left_open(chart: Chart, it: Candidate, used: set[int]) -> bool:
    """As by "and Marcus takes half that", "but lose two", or a "no, wait" that nothing follows."""
    passage, end, stray = chart.passage, it.frame.end, chart.terms - used
    rest = [at for at in range(end, passage.sentence(end - 1).stop) if at not in used]
    operands = (at for at in rest if passage.is_number(at) and passage.follows(at, "operators"))
    if any(operands) or any(passage.has(at, "sums") for at in rest):
        return True
    if passage.word(end) == "or" and end + 1 in stray:
        return True  # "roll Charisma or Intellect"
    if passage.has(range(end, end + 2), "differences") and end not in used and not stray.isdisjoint(rest):
        return True  # "the same, but with Dex"
    near = range(end, end + REACH)
    if any(at in near and passage.written[at] and passage.follows(at, "corrections") for at in stray):
        return True  # "Mesmerize. No, Cloud Memory"
    misgivings = (stop for start, stop in passage.line.spans("misgivings") if start in near)
    return any(used.isdisjoint(range(stop - 1, stop + REACH)) for stop in misgivings)


def _drops_words(chart: Chart, it: Candidate, used: set[int]) -> bool:
    """Whether a number, a name or a trait in its own clause would be lost."""
    passage, end, is_addressed = chart.passage, it.frame.end, chart.utterance.addressed
    if isinstance(target := it.frame.fields.get("target"), Mention) and len(target.names) > 1:
        return True  # which of "the thugs"?
    if end not in used and passage.starts(end, "before_values") and not passage.written[end]:
        return True  # what came after "difficulty" or "plus" was not heard
    stop = passage.sentence(end - 1).stop
    for at in range(end, stop if is_addressed else min(end + FEW, stop)):
        if not is_addressed and (passage.is_break(at) or passage.starts(at, "asides_after")):
            break
        if at not in used and _matters(chart, at, it):
            return True
    return False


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
    doer = chart.mention_before.get(it.frame.start)
    is_object = actor.mention is not None and actor.mention.role == "object"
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
