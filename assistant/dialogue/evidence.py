"""The signs by which a scorer tells an act from talk: the parse's structure, and the words around it."""

from collections.abc import Iterator

from assistant.dialogue.actors import Candidate
from assistant.dialogue.clauses import REACH, Passage
from assistant.dialogue.door import Context, Utterance
from assistant.dialogue.frame_kinds import Again, FrameKind
from assistant.dialogue.frames import ActFrame, Chart
from assistant.dialogue.scoring import Features, bucket
from assistant.dialogue.state import RECENTLY, DialogueState
from assistant.dialogue.told_rolls import ToldRoll
from assistant.language.phrases.lexicon import NAMES
from assistant.language.references import Mention
from models.commands import Personal
from models.conversation import COMMANDS

# Keys of `[words]`: those that count anywhere near an act, those just before it, and those just after.
_SIGNS = (
    *("conditions", "settings_aside", "provisos", "unreal", "past_verbs", "past_times", "offers", "opinions"),
    *("wishes", "retractions", "apologies", "asking_for", "requests", "inversions", "wondering", "likewise"),
    "terms",
)
_BEFORE = ("hedges", "bridges", "definites", "having", "dealing", "exclamations", "nouns_before_numbers")
_AFTER = (
    *("predicates", "courtesies", "units"),
    *("after_numbers", "after_verbs", "after_results", "asides_after"),
)
_INSIDE = ("unreal", "past_verbs", "checks", "about_rules", "enquiries")


def of_candidate(
    it: Candidate, chart: Chart, state: DialogueState, context: Context, *, is_part: bool
) -> Features:
    """Of a frame. One that `is_part` lies in the words of a fuller frame, which was let pass.

    Each sign of structure counts again for the frame's kind and the sender, since its worth varies with them.
    """
    structure = [
        *("bias", f"part {is_part}", f"calls {bool(context.calls)}", _history(it, state)),
        *_structure(it, chart),
        *_setting(chart.passage, range(it.lead.start, it.frame.end)),
    ]
    strength, family = "strong" if chart.is_strong(it.frame) else "weak", _family(it.frame.kind)
    groups = (strength, family, f"{family} {strength}", _voice(chart.utterance))
    return [*structure, *_wording(it, chart), *(f"{group}: {one}" for group in groups for one in structure)]


def of_result(it: ToldRoll, passage: Passage, utterance: Utterance, context: Context) -> Features:
    """Of a number or a verdict that could answer an open call."""
    wants = ("count" if call.total == "successes" else f"faces {call.count}" for call in context.calls)
    fine, span, own, wanted = passage.classes.fine, it.span, it.own, max(wants, default="")
    structure = [
        *("bias", f"{it.clarity.name} {wanted}", f"teller {_described(it.teller)}", _voice(utterance)),
        *(f"over {it.is_over}", f"over {it.is_over} opens {passage.opens_clause(span.start)}"),
        *_setting(passage, span),
    ]
    wording = [
        *(f"result {' '.join(fine[own.start : own.stop])}", f"word {passage.word(own.start)}"),
        *(f"lead {' '.join(fine[span.start : own.start])}", f"tail {' '.join(fine[own.stop : span.stop])}"),
        *(f"in {fine[at]}" for at in span),
        *_neighbours(passage, span),
    ]
    groups = (it.clarity.name, wanted)
    return [*structure, *wording, *(f"{group}: {one}" for group in groups for one in structure)]


def _structure(it: Candidate, chart: Chart) -> Iterator[str]:
    """How a frame is led up to, whose it is and how much it says."""
    passage, frame, lead, actor, whose = chart.passage, it.frame, it.lead, it.actor, _whose(it, chart)
    form, leading = f"{lead.is_clean} {lead.is_request}", range(lead.start, frame.start)
    yield from (
        f"clean {lead.is_clean}",
        f"request {lead.is_request}",
        f"lead {form} {_described(lead.subject)}",
    )
    yield f"form {form} {passage.has(frame.span, 'checks')} {passage.is_break(frame.end)}"
    yield from (f"{key} leads" for key in (*_SIGNS, "having", "dealing") if passage.has(leading, key))
    yield f"actor {whose} {_described(actor.mention)} {actor.is_near}"
    yield f"actor {whose} said {actor.is_said}"
    yield f"says i {chart.says_i(passage.sentence(frame.start))}"
    yield from (f"aimed {_described(one)}" for one in frame.people if one != actor.mention)
    yield f"fields {bucket(len(frame.fields.keys() - {NAMES, '_'}), 0, 1)} {frame.has_number}"
    yield f"details {bucket(len(_details(chart, frame)), 0, 1)}"
    yield from (f"size {bucket(len(frame.span), 1, 2, 4)}", f"loose {bucket(int(frame.cost), 0, 1, 2)}")
    yield from (f"report {frame.is_report}", f"starts {passage.classes.coarse[frame.start]}")
    yield from (f"{key} inside" for key in _INSIDE if passage.has(frame.span, key))


def _wording(it: Candidate, chart: Chart) -> Iterator[str]:
    """Which command it is, and in what words."""
    frame, lead, fine, intent = it.frame, it.lead, chart.passage.classes.fine, it.frame.kind.command.intent
    yield from (f"intent {intent}", f"intent {intent} {lead.is_clean}")
    yield f"intent {intent} {_voice(chart.utterance)} {_whose(it, chart)}"
    yield from (f"field {intent} {field}" for field in frame.fields)
    yield from (
        f"cue {' '.join(fine[frame.cue.start : frame.cue.end])}",
        f"cue {intent} {fine[frame.cue.start]}",
    )
    yield from (f"in {fine[at]}" for at in frame.span)
    yield from (f"lead {' '.join(fine[lead.start : frame.start])}", f"last {fine[frame.end - 1]}")
    for at in range(lead.start, frame.start):
        yield from (f"leads {fine[at]}", f"leads {fine[at]} {fine[at + 1]}")
    yield from (
        f"intent {intent} after {fine[frame.start - 1]}",
        f"{_family(frame.kind)} > {fine[frame.end]}",
    )
    if chart.passage.word(lead.start - 1) in ("and", "or") and lead.start > 1:  # "jump, and you take three"
        before = chart.passage.clause(lead.start - 2)
        is_act = chart.has_term(before) or bool(lead.subject and lead.subject.role == "called")
        openings = ["act"] if is_act else [it[before.start] for it in chart.passage.classes]
        yield from (f"joined to {it} by {fine[lead.start - 1]}" for it in openings)
    yield from _neighbours(chart.passage, range(lead.start, frame.end))


def _history(it: Candidate, state: DialogueState) -> str:
    """How long ago something was done, and whether it was the same command or the same person's."""
    done = state.commands(RECENTLY)
    since = bucket(state.line - state.done.line, 1, 2, 3) if done and state.done else None
    is_same_kind = any(one.intent == it.frame.kind.command.intent for one in done)
    is_same_actor = any(name in it.actor.names for one in done for name in one.names)
    return f"done {since} {is_same_kind, is_same_actor}"


def _whose(it: Candidate, chart: Chart) -> str:
    if it.actor.is_nobody or NAMES not in it.frame.kind.command.model_fields:
        return "nameless"
    is_own = chart.utterance.sender.character in it.actor.names
    return "own" if is_own else "other" if it.actor.is_known else "nobody"


def _details(chart: Chart, frame: ActFrame) -> set[str]:
    """The fields that the words round a frame could add. "Marcus swings" is an attack if it has damage."""
    near = range(max(frame.start - REACH, 0), min(frame.end + REACH, len(chart.passage)))
    starts = (
        at for at in near if at not in frame.span and (at in chart.terms or chart.passage.is_number(at))
    )
    pieces = (it for at in starts for it in chart.pieces(frame.kind, at) if it.stands_apart)
    return {field for it in pieces if len(it.span) > 1 for field, _ in it.fills}


def _setting(passage: Passage, span: range) -> Iterator[str]:
    """How much else its clause, sentence and line say, and what kinds of word."""
    start, end, marks, coarse = span.start, span.stop, passage.marks, passage.classes.coarse
    before, after = _around(passage, span)
    left, right = coarse[start - 1] if before[0] else "mark", coarse[end] if after[0] else "mark"
    yield from (f"left {left}", f"right {right}", f"marks {marks[start]:d} {marks[end]:d}")
    yield f"left {left} right {right}"
    yield f"asked {passage.is_asked(start)} {passage.follows(after[1].stop, 'tags')}"
    yield f"break {passage.is_break(end)} {passage.is_punctuated}"
    yield f"clause {bucket(len(before[0]), 0, 2, 4)} {bucket(len(after[0]), 0, 2, 4)}"
    yield f"sentence {bucket(len(before[0]) + len(before[1]), 0, 3)} {bucket(len(after[1]), 0, 3)}"
    yield f"line {bucket(len(passage) - len(span), 0, 2, 5, 10)}"
    yield from (f"{key} just before" for key in _BEFORE if before[0] and passage.follows(start, key))
    yield from (f"{key} just after" for key in _AFTER if after[0] and passage.starts(end, key))
    idle = passage.covered("harmless") | passage.covered("polite_ifs")
    for side, zones in (("before", before), ("after", after)):
        for scope, zone in zip(("clause", "sentence", "line"), zones, strict=True):
            words = set(zone) - idle
            yield from (
                f"{key} {side} in {scope}" for key in _SIGNS if not words.isdisjoint(passage.covered(key))
            )


def _neighbours(passage: Passage, span: range) -> Iterator[str]:
    """The words themselves."""
    start, end, (fine, coarse) = span.start, span.stop, passage.classes
    left, right = "," * bool(passage.marks[start]), "," * bool(passage.marks[end])
    yield from (f"{fine[start - 1]} {left}<", f"{fine[start - 2]} {fine[start - 1]} {left}<")
    yield from (f">{right} {fine[end]}", f">{right} {fine[end]} {fine[end + 1]}")
    yield from (
        f"{coarse[start - 2]} {coarse[start - 1]} {left}<<",
        f">>{right} {coarse[end]} {coarse[end + 1]}",
    )
    yield f"opening {fine[passage.sentence(start).start]}"
    for side, zones in zip(("before", "after"), _around(passage, span), strict=True):
        yield from (f"{side} in clause {fine[at]}" for at in zones[0])
        yield from (f"{side} {fine[at]}" for at in (*zones[0], *zones[1]))
        yield from (f"elsewhere {fine[at]}" for at in zones[2])


def _around(passage: Passage, span: range) -> tuple[list[range], list[range]]:
    """On each side: the rest of its clause, the rest of its sentence, and the nearby rest of its line."""
    start, end, marks = span.start, span.stop, passage.marks
    first, last = passage.sentence(start).start, passage.sentence(end - 1).stop
    opening = next((at for at in range(start, first, -1) if marks[at]), first)
    closing = next((at for at in range(end, last) if marks[at]), last)
    before = [range(opening, start), range(first, opening), range(max(start - REACH, 0), first)]
    return before, [range(end, closing), range(closing, last), range(last, min(end + REACH, len(passage)))]


def _family(kind: FrameKind) -> str:
    """What a command shares with its like, so that a new one is judged as they are."""
    command, entry = kind.command, kind.entry
    families = {
        "again": command is Again,
        "query": command.query,
        "second thought": issubclass(command, COMMANDS),
        "afterthought": entry.afterthought,
        "dealt": entry.dealt,
        "personal": issubclass(command, Personal),
    }
    return next(filter(families.get, families), "table")


def _voice(utterance: Utterance) -> str:
    return "addressed" if utterance.addressed else utterance.sender.role


def _described(mention: Mention | None) -> str:
    return f"{type(mention.reference).__name__} {mention.role}" if mention else "none"
