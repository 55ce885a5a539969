"""How a frame is put: the words that lead up to it, and whether they make it unreal."""

from dataclasses import dataclass

from assistant.dialogue.clauses import REACH, is_third_person
from assistant.dialogue.frame_kinds import Again
from assistant.dialogue.frames import ActFrame, Chart
from assistant.dialogue.punctuation import Mark
from assistant.language.references import Mention, Named
from models.conversation import COMMANDS

NEAR = 4  # words, within which a hedge governs a frame


@dataclass(frozen=True)
class Lead:
    """The words that lead up to a frame and say nothing else: "Debs, I need you to go ahead and make a"."""

    start: int
    subject: Mention | None = None
    is_request: bool = False  # it has a verb that asks for the act, or does it
    is_clean: bool = False  # it goes back to the start of its clause


def lead_of(chart: Chart, frame: ActFrame) -> Lead:
    """Walk back from a frame for as long as the words are requests, links, its own verbs and people."""
    passage, at = chart.passage, frame.start
    people = [it for it in (chart.mention_at.get(at),) if it]
    is_request = _starts_with_verb(chart, frame)
    for start in (passage.start_of("requests", end) for end in (frame.start + 1, frame.start + 2)):
        if start is not None and start < at:  # "could you" in "could | you roll ..."
            people += (it for it in chart.mentions_near(start) if it.start < start < it.end)
            at, is_request = min([start, *(it.start for it in people)]), True
    while not passage.marks[at] and frame.start - at < REACH:
        is_verb = passage.has(at - 1, "verbs", "dealing") and any(
            it.end == at for it in chart.pieces(frame.kind, at - 1)
        )
        request, verb = passage.start_of("requests", at), at - 1 if is_verb else None
        person = chart.mention_before.get(at)
        starts = (request, verb, passage.start_of("links", at), person.start if person else None)
        if (start := min((it for it in starts if it is not None), default=at)) == at:
            break
        people += (it for n in reversed(range(start, at)) if (it := chart.mention_at.get(n)))
        at, is_request = start, is_request or start in (request, verb)
    people = [it for it in people if it.role != "owner"]
    subject = next((it for it in people if it.leads), people[-1] if people else None)
    return Lead(at, subject, is_request, passage.opens_clause(at))


def _starts_with_verb(chart: Chart, frame: ActFrame) -> bool:
    """ "Rouse for me" does, but not "a Rouse" or "Rouse checks"."""
    passage, at = chart.passage, frame.start
    has_article = not passage.marks[at] and passage.has(at - 1, "determiners")
    is_noun = has_article or (at in chart.terms and passage.has(at + 1, "checks"))
    return passage.starts(at, "requests", "verbs") and not is_noun


def main_verb(chart: Chart, frame: ActFrame, lead: Lead) -> int | None:
    """Where a frame has a verb such as "takes", with no subject before it."""
    passage = chart.passage
    verb = next((n for n in range(lead.start, frame.cue.start + 1) if passage.has(n, "verbs")), None)
    if verb is None or passage.has(verb, "requests") or (lead.subject and lead.subject.start < verb):
        return None
    return verb if is_third_person(passage.word(verb)) else None


def is_unreal(chart: Chart, frame: ActFrame, lead: Lead) -> bool:
    """Whether it is plainly quoted, asked, denied, supposed or remembered. No other sign outweighs these."""
    passage = chart.passage
    conditions = passage.governors(lead.start, frame.start) | _provisos(chart, frame)
    conditions -= passage.covered("stakes") if chart.has_stakes(frame.fills) else set()
    before = range(lead.start - (not passage.marks[lead.start]), frame.start)
    return (
        passage.is_quoted(frame.start)
        or _is_question(chart, frame)
        or _is_inverted(chart, frame, lead)
        or passage.starts(frame.end, "rates")
        or _comes_to_nothing(chart, frame, lead)
        or passage.has(before, "negations", unless="requests")
        or _is_only_spoken_of(chart, frame, lead)
        or _is_past(chart, frame, lead)
        or not all(passage.has(at, "requests") or _is_courtesy(chart, at) for at in conditions)
    )


def _provisos(chart: Chart, frame: ActFrame) -> set[int]:
    """An "if" that comes after the act, with nothing but "too" or a name between."""
    passage, at = chart.passage, frame.end
    while not passage.ends_sentence(at) and (at in chart.mention_at or passage.has(at, "courtesies")):
        at += 1
    is_proviso = passage.word(at) in ("if", "unless") and passage.written[at] < Mark.SENTENCE
    is_stake = frame.kind.entry.dealt and passage.word(at) == "on" and passage.starts(at, "conditions")
    is_proviso = is_proviso or is_stake or passage.word(at) == "whenever"
    return {at} - passage.covered("harmless") if is_proviso and not frame.kind.command.query else set()


def _is_only_spoken_of(chart: Chart, frame: ActFrame, lead: Lead) -> bool:
    """As in "no Rouse check", "Debs, next turn, Rouse", "add it to your Stealth" or "you've a Stain"."""
    passage, kind, start = chart.passage, frame.kind, frame.start
    if passage.word(start - 1) == "no" and not (passage.written[start] or start in chart.mention_at):
        return not _is_second_thought(frame)
    if any(passage.starts(it.end, "later_turns") for it in chart.called if 0 < start - it.end < REACH):
        return chart.is_strong(frame)
    before = range(lead.start - (not passage.written[lead.start]), start)
    is_had = lead.subject is not None and passage.has(before, "having") and not lead.is_request
    is_instead = passage.word(lead.start - 1) == "or" and lead.start > 1  # "test it, or take three"
    if kind.entry.dealt and (is_had or is_instead):
        return True
    return _is_on_a_sheet(chart, frame) or (passage.has(before, "indirect") and not frame.has_number)


def _is_on_a_sheet(chart: Chart, frame: ActFrame) -> bool:
    """As in "you're on one Blood Wound" and "the jogger has three dice of blood"."""
    passage, is_counted = chart.passage, "amount" in frame.kind.command.model_fields
    starts = (passage.start_of("holding", end) for end in (frame.start, frame.start + 1))
    holders = (chart.mention_before.get(at + it) for at in starts if at is not None for it in (0, 1))
    return is_counted and any(it and it.role == "subject" and not passage.marks[it.end] for it in holders)


def _is_past(chart: Chart, frame: ActFrame, lead: Lead) -> bool:
    """ "Elena took three" is a memory. "Elena rolled a three" and "that was Elena" are not."""
    passage, words = chart.passage, range(lead.start, frame.cue.end)
    if chart.utterance.addressed or frame.is_report or _is_second_thought(frame) or frame.kind.command.query:
        return False
    verbs = passage.covered("past_verbs") - passage.covered("auxiliaries") - passage.covered("having")
    return not verbs.isdisjoint(words)


def _is_second_thought(frame: ActFrame) -> bool:
    return issubclass(frame.kind.command, COMMANDS) or frame.kind.entry.afterthought


def _is_question(chart: Chart, frame: ActFrame) -> bool:
    """A request may be put as one, and so may a query, "And Elena?" and the Storyteller's "Level two?"."""
    passage, kind, sentence = chart.passage, frame.kind.command, chart.passage.sentence(frame.start)
    if kind.query or kind is Again or not (passage.is_punctuated and passage.is_asked(frame.start)):
        return False
    is_uptalk = chart.is_narrated and not passage.has(range(sentence.start, frame.start), "inversions")
    return not (is_uptalk or passage.has(sentence, "asking_for") or passage.follows(sentence.stop, "tags"))


def _is_inverted(chart: Chart, frame: ActFrame, lead: Lead) -> bool:
    """ "Does Marcus take two" is a question with no mark to say so. "Can Debs roll it" may be a request."""
    passage, subject = chart.passage, lead.subject or chart.mention_before.get(lead.start)
    if subject is None or frame.kind.command.query or not frame.kind.stands_alone:
        return False
    if subject.role == "owner" or any(passage.written[subject.end : frame.start + 1]):
        return False
    is_modal = frame.kind.entry.dealt and subject.is_a(Named) and passage.word(subject.start - 1) == "can"
    start = subject.start - 1 if is_modal else passage.start_of("asking_verbs", subject.start)
    is_request = passage.has(subject.start - 1, "asking_for", "formulas") or passage.written[subject.start]
    return start is not None and passage.opens_clause(start) and not is_request


def _comes_to_nothing(chart: Chart, frame: ActFrame, lead: Lead) -> bool:
    """As in "that would be two Stains, but ...". A roll that is only tried is still rolled."""
    is_outcome = frame.kind.entry.dealt or "vessel" in frame.fields
    is_tried = chart.passage.has(range(min(lead.start, frame.start - NEAR), frame.start), "attempts")
    is_unruled = frame.kind.entry.dealt and bool(chart.utterance.sender.character)  # "I try to break free"
    return is_outcome and is_tried and (is_unruled or chart.passage.word(frame.end) == "but")


def _is_courtesy(chart: Chart, at: int) -> bool:
    """ "If you could" is one only where it ends its clause."""
    start = next((n for n in range(at, at - NEAR, -1) if chart.passage.starts(n, "polite_ifs")), at)
    end = chart.passage.end_of("polite_ifs", start)
    return end is not None and at < end and (chart.passage.is_break(end) or end in chart.mention_at)
