"""Riders: the words after an act that change it, such as "except Elena", "three for Rayne" or "no, four"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from pydantic import ValidationError

from assistant.dialogue.actors import Candidate
from assistant.dialogue.clauses import REACH
from assistant.dialogue.door import Act
from assistant.dialogue.frames import ActFrame, Chart, Fills, Piece
from assistant.dialogue.mood import NEAR
from assistant.dialogue.state import Names, as_corrected
from assistant.language.parsing.matching import Match
from assistant.language.parsing.readings import fields_of
from assistant.language.phrases.lexicon import NAMES
from assistant.language.phrases.phrasebook import collecting_fields
from assistant.language.references import Group, Listed, Mention, Named
from models.commands import Command, Personal
from models.conversation import Correct


class RiderKind(StrEnum):
    """What a rider does. All but the last are the names of their rules in `table_talk.toml`."""

    TAKEN_BACK = "taken_back"
    OTHER_NUMBER = "other_number"
    NARROWED = "narrowed"
    EXCUSED = "excused"
    OWN_SHARE = "own_share"
    EXTRA_SHARE = "extra_share"
    OWN_DETAIL = "own_detail"


@dataclass(frozen=True)
class Rider:
    kind: RiderKind
    span: range
    names: Names
    number: int | None = None
    details: Fills = ()


def riders_in(chart: Chart, candidates: Sequence[Candidate], taken: set[int]) -> list[Rider]:
    """Those between each act that stands by itself and the next. The `taken` words are spoken for."""
    whole = [it for it in candidates if it.frame.kind.stands_alone] or candidates[:1]
    found: list[Rider] = []
    stops = [*(it.frame.start for it in whole[1:]), len(chart.passage)]
    for it, stop in zip(whole, stops, strict=False):
        for at in range(it.frame.end, min(stop, it.frame.end + 2 * REACH)):
            if found and at in found[-1].span:
                continue
            free = (one for one in _starting(chart, it, at) if taken.isdisjoint(one.span))
            rider = max(free, key=lambda one: len(one.span), default=None)
            if rider and rider.span.stop <= stop:
                found.append(rider)
    return found


def is_qualified(chart: Chart, it: Candidate) -> bool:
    """Whether a plain ruling has a rider. Its "but" or "no" would otherwise pass for a sign of talk."""
    is_plain = chart.is_strong(it.frame) and it.lead.is_clean and it.actor.is_said and it.actor.is_known
    starts = range(it.frame.end, min(it.frame.end + NEAR, len(chart.passage)))
    riders = (rider for at in starts for rider in _starting(chart, it, at))
    return is_plain and not chart.utterance.sender.character and any(riders)


def _starting(chart: Chart, it: Candidate, at: int) -> Iterator[Rider]:
    passage, is_for_several = chart.passage, it.actor.is_everyone or len(it.actor.names) > 1
    if is_for_several:
        yield from _own_details(chart, it, at)
    for kind in list(RiderKind)[:-1]:
        for piece in chart.pieces_of_rule(kind, at):
            fills = dict(piece.fills)
            person, number = fills.get(NAMES), fills.get("number")
            names = person.names if isinstance(person, Mention) else ()
            rider = Rider(kind, piece.span, names, number if isinstance(number, int) else None)
            is_over = passage.is_break(piece.end) or passage.starts(piece.end, "after_riders")
            if isinstance(person, Mention) and not (person.is_a(Named, Listed, Group) and person.names):
                is_over = is_over and kind is RiderKind.EXCUSED  # then it is not known who, which is asked
            match kind:
                case RiderKind.NARROWED | RiderKind.EXCUSED:
                    fits = is_for_several
                case RiderKind.OWN_SHARE | RiderKind.EXTRA_SHARE:
                    fits = names != it.actor.names and _is_share(chart, it.frame, piece)
                case _:
                    fits = passage.is_break(piece.end)
            if is_over and fits:
                yield rider


def _own_details(chart: Chart, it: Candidate, at: int) -> Iterator[Rider]:
    """For "Everyone roll it. Rayne, you get two extra dice"."""
    passage, person = chart.passage, chart.mention_at.get(at)
    if not (person and person.is_a(Named, Listed) and passage.opens_clause(at)):
        return
    if not (it.actor.is_everyone or set(person.names) < set(it.actor.names)):
        return
    for start in range(person.end, person.end + NEAR):
        for piece in chart.pieces(it.frame.kind, start):
            is_labelled = len(piece.span) > 1 or chart.has_term(piece.span)
            if piece.fills and is_labelled and not any(isinstance(one, Mention) for _, one in piece.fills):
                yield Rider(RiderKind.OWN_DETAIL, range(at, piece.end), person.names, details=piece.fills)
        if not passage.has(start, "before_details"):
            return


def _is_share(chart: Chart, frame: ActFrame, piece: Piece) -> bool:
    """After a roll, "one for Elena" is one more roll, and "an extra one" is a die."""
    passage = chart.passage
    if not (passage.opens_clause(piece.start) or piece.start == frame.end or passage.is_break(piece.start)):
        return False
    if "amount" in frame.kind.command.model_fields:
        return True
    is_one_more = dict(piece.fills).get("number", 1) == 1 and {"just", "only"}.isdisjoint(
        passage.words[piece.start : piece.end]
    )
    return not (is_one_more or passage.has(piece.span, "further"))


def with_rider(acts: list[Act], rider: Rider, players: Names) -> list[Act]:
    """One frame's acts as a rider leaves them."""
    if rider.kind is RiderKind.TAKEN_BACK or not acts:
        return []
    if rider.kind is RiderKind.OTHER_NUMBER:
        return [replace(it, command=_with_number(it.command, rider.number) or it.command) for it in acts]
    if not (rider.names and isinstance(acts[0].command, Personal)):
        return [replace(it, is_sure=False) for it in acts]
    each = {
        name: replace(it, command=it.command.replace(character=name, others=None, everyone=False))
        for it in acts
        for name in (players if getattr(it.command, "everyone", False) else it.command.actors)
    }
    if rider.kind in (RiderKind.NARROWED, RiderKind.EXCUSED):
        kept = {
            name: it
            for name, it in each.items()
            if (name in rider.names) == (rider.kind is RiderKind.NARROWED)
        }
        return _together(kept) if 0 < len(kept) < len(each) else acts
    if rider.kind is RiderKind.OWN_DETAIL:
        return [_with_details(it, rider.details) if name in rider.names else it for name, it in each.items()]
    return _with_shares(each, rider) or acts


def _with_details(act: Act, details: Fills) -> Act:
    fields = fields_of(Match(0, details), collecting_fields(type(act.command)))
    try:
        return replace(act, command=act.command.replace(**fields))
    except ValidationError:
        return replace(act, is_sure=False)


def _with_shares(each: dict[str, Act], rider: Rider) -> list[Act]:
    """Those who are singled out get their own number in place of the others', or on top of it."""
    shares = {}
    for name in rider.names if each else ():
        act = each.get(name, next(iter(each.values())))
        is_on_top = rider.kind is RiderKind.EXTRA_SHARE and name in each
        number = (rider.number or 1) + ((getattr(act.command, "amount", None) or 1) if is_on_top else 0)
        if command := _with_number(act.command, number) if rider.number else act.command:
            shares[name] = replace(act, command=command.replace(character=name), is_own=False)
    others = {name: it for name, it in each.items() if name not in shares}
    return [*_together(others), *shares.values()] if shares else []


def _together(each: dict[str, Act]) -> list[Act]:
    """Those who are dealt the same share one act, so that the reply says it once."""
    if not all("amount" in type(it.command).model_fields for it in each.values()):
        return list(each.values())
    alike: dict[Command, list[str]] = {}
    for name, it in each.items():
        alike.setdefault(it.command.replace(character=None), []).append(name)
    return [replace(each[names[0]], command=it.replace(others=tuple(names))) for it, names in alike.items()]


def _with_number(command: Command, number: int | None) -> Command | None:
    """With that amount, or else in place of the last number said. None if it has no such thing."""
    field = "amount" if "amount" in type(command).model_fields else None
    is_so = any(type(value) is int and value == number for _, value in command)
    return as_corrected(command, Correct(number=number, field=field)) or (command if is_so else None)
