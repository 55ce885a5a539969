"""What belongs to one act though it is said apart: a second frame, or a detail in a neighbouring clause."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.dialogue.actors import Candidate
from assistant.dialogue.clauses import REACH, is_third_person
from assistant.dialogue.frame_kinds import Again
from assistant.dialogue.frames import ActFrame, Chart, Fills, Piece
from assistant.dialogue.mood import NEAR, Lead, lead_of
from assistant.language.phrases.lexicon import NAMES
from assistant.language.phrases.slots import ADDING
from models.conversation import Correct

LARGEST = 20  # of the numbers that may be a detail with no word to say so


def merged(chart: Chart, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Joins two in a row that tell of one act, as "Debs attacks" and "Strength and Brawl" do."""
    found: list[Candidate] = []
    for it in candidates:
        one = _as_one(chart, found[-1], it) if found else None
        is_settled = found and _is_outcome(found[-1], it)
        found[len(found) - bool(one or is_settled) :] = [one or it]
    return found


def _is_outcome(first: Candidate, second: Candidate) -> bool:
    """In "the guard punches Rayne, two Superficial" the blow has landed, and there is nothing to roll."""
    is_its_target = any(
        it == second.actor.mention or it.names == second.actor.names
        for it in first.frame.people
        if it != first.actor.mention
    )
    return second.frame.kind.command.intent in first.frame.kind.entry.settled_by and is_its_target


def _as_one(chart: Chart, first: Candidate, second: Candidate) -> Candidate | None:
    a, b = first.frame, second.frame
    between, is_late = range(a.end, b.start), a.kind.entry.afterthought or b.kind.entry.afterthought
    if a.kind is b.kind and a.kind.command is not Correct and _is_change_of_mind(chart, between):
        kept = tuple(fill for fill in a.fills if fill[0] not in b.fields)
        return Candidate(
            replace(b, fills=kept + b.fills), second.lead, (second if second.actor.is_said else first).actor
        )
    is_same_actor = (
        is_late
        or first.actor.names == second.actor.names
        or not (first.actor.is_said and second.actor.is_said)
    )
    is_involved = any(name in it.names for it in (*a.people, *b.people) for name in second.actor.names)
    is_further = chart.passage.has(range(a.end, b.end), "further") and not (
        is_late or a.kind.command is Again
    )
    if is_further or len(between) > 2 * REACH or not (is_same_actor or is_involved):
        return None
    actor = (first if first.actor.is_said or not second.actor.is_said else second).actor
    if is_same_actor and (a.kind is b.kind or Again in (a.kind.command, b.kind.command)):
        whole, part = (second, first) if a.kind.command is Again and not is_late else (first, second)
        known = whole.frame.kind.command.model_fields.keys() - {NAMES}
        more = tuple(
            it for it in part.frame.fills if it not in whole.frame.fills and it[0].lstrip(ADDING) in known
        )
        is_own_blow = a.kind is not b.kind and part.frame.fields.get("amount") not in (None, 1)
        is_one = whole.frame.agrees_with(more) and not is_own_blow
        return Candidate(whole.frame.absorbing(part.frame, more), whole.lead, actor) if is_one else None
    for whole, part in ((first, second), (second, first))[: 1 + is_same_actor]:
        if (
            not whole.frame.kind.entry.afterthought
            and (fills := _as_parts(chart, whole.frame, part.frame)) is not None
        ):
            own = whole.actor if whole.actor.is_said or is_late else actor
            return Candidate(whole.frame.absorbing(part.frame, fills), whole.lead, own)
    return None


def _is_change_of_mind(chart: Chart, between: range) -> bool:
    return len(between) < REACH and chart.passage.has(between, "corrections")


def _as_parts(chart: Chart, whole: ActFrame, part: ActFrame) -> Fills | None:
    """What a frame's words fill as pieces of another, if all that matter can be read so."""
    needed = {at for at in part.span if at in chart.terms or chart.passage.is_number(at)} or {
        part.cue.end - 1
    }
    at, grown = max(part.start - 2, whole.end if whole.start < part.start else 0), whole
    while at < part.end:
        useful = (
            it
            for it in chart.pieces(whole.kind, at)
            if needed.intersection(it.span) and (it.fills or it.stands_apart)
        )
        if piece := next((it for it in useful if grown.agrees_with(it.fills)), None):
            at, grown = piece.end, replace(grown, fills=grown.fills + piece.fills)
        elif at in needed:
            return None
        else:
            at += 1
    return grown.fills[len(whole.fills) :]


def zone_of(candidates: Sequence[Candidate], at: int, length: int) -> range:
    """The words in which one's details may stand: up to where the next one's person is named."""
    frame, start, stop = candidates[at].frame, candidates[at - 1].frame.end if at else 0, length
    for later in candidates[at + 1 : at + 2]:
        who = later.actor.mention
        stop = who.start if who and frame.end <= who.start < later.lead.start else later.lead.start
    return range(max(start, frame.start - 2 * REACH), min(stop, frame.end + 3 * REACH))


def with_details(chart: Chart, frame: ActFrame, zone: range, used: set[int]) -> ActFrame:
    """The frame with what the clauses round it add, such as a difficulty. Their words are added to `used`."""
    for at in (*range(frame.cue.end, zone.stop), *range(zone.start, frame.start)):
        free = (it for it in chart.pieces(frame.kind, at) if it.fills and used.isdisjoint(it.span))
        if piece := next((it for it in free if _is_detail(chart, frame, it)), None):
            if at > frame.start and _is_change_of_mind(chart, range(max(at - NEAR - 1, frame.cue.end), at)):
                frame = replace(
                    frame, fills=tuple(it for it in frame.fills if it[0] not in dict(piece.fills))
                )
            frame = (
                replace(frame, fills=frame.fills + piece.fills) if frame.agrees_with(piece.fills) else frame
            )
            used.update(piece.span)
    return frame


def _is_detail(chart: Chart, frame: ActFrame, piece: Piece) -> bool:
    passage, fields, is_after = chart.passage, dict(piece.fills).keys(), piece.start > frame.start
    if not fields.isdisjoint(frame.kind.command.face_fields) or not (
        is_after or fields.isdisjoint(frame.fields)
    ):
        return False
    lead = lead_of(chart, ActFrame.of(chart.kinds[Again.intent], piece))
    is_own_clause = is_after and lead.is_clean and passage.is_break(piece.end)
    if all(map(passage.is_number, piece.span)):  # "Strength and Athletics, three"
        is_next = lead.start - frame.end < 2 and not passage.ends_sentence(*range(frame.end + 1, lead.start))
        is_pronoun = passage.word(piece.start) == "one" and lead.start < piece.start  # "it's a hard one"
        return is_own_clause and is_next and lead.subject is None and not is_pronoun
    is_apart = piece.stands_apart or is_own_clause or chart.has_term(piece.span)
    return is_apart and not (_is_story(chart, frame, piece) or _is_denied(chart, piece, lead))


def _is_story(chart: Chart, frame: ActFrame, piece: Piece) -> bool:
    """As in "it's six, wake up", "in nineteen eighty-six" and "the lift stops at level four", near a call."""
    passage, sentence = chart.passage, chart.passage.sentence(frame.start)
    if not (chart.has_term(piece.span) or passage.has(piece.span, "of_rolls", "counted", "wishes")):
        is_large = any(isinstance(value, int) and value > LARGEST for _, value in piece.fills)
        return is_large or piece.end < sentence.start - 1
    if passage.word(piece.end) == "of" and not passage.marks[piece.end] and piece.start > frame.end + 1:
        return True  # "on level three of the garage"
    start = piece.start - passage.has(piece.start - 1, "prepositions")
    before = passage.word(start - 1)
    is_a_place = passage.has(start, "prepositions") and is_third_person(before) and before != "is"
    is_bound = not passage.marks[start] and (is_a_place or passage.has(start - 1, "definites"))
    is_of_someone = any(at in chart.mention_at for at in passage.clause(start))
    return is_bound and not (start in sentence or is_of_someone or "difficulty" in dict(piece.fills))


def _is_denied(chart: Chart, piece: Piece, lead: Lead) -> bool:
    """Whether a detail is only spoken of: "no advantage", "if you Surge", "do you want to Surge?"."""
    passage, sentence = chart.passage, chart.passage.sentence(piece.start)
    start = max(passage.clause(lead.start).start, lead.start - NEAR) - (not passage.marks[lead.start])
    is_asked = passage.is_asked(piece.start) and passage.has(range(sentence.start, piece.start), "inversions")
    if (is_asked and not passage.has(sentence, "asking_for")) or passage.has(
        range(start, piece.end + NEAR), "offers"
    ):
        return True
    if not chart.has_stakes(piece.fills) and passage.has(
        range(piece.start - REACH, piece.start), "own_choices"
    ):
        return True
    hedges = (
        ()
        if chart.has_stakes(piece.fills)
        else ("conditions", "unreal", *["settings_aside"] * (not lead.subject))
    )
    return passage.has(range(start, piece.start), "denials", *hedges, unless="harmless")
