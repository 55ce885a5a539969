"""The open calls as the pages show them: what each is for, and the ways to answer it."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from assistant.game_page import worded
from assistant.language.replies.dice_calls import echoed
from assistant.language.replies.prose import listed
from assistant.session.pending import Pending
from assistant.session.public import Countdown, PublicCall
from models.commands import Command
from models.rolls import Handful, Throw
from models.table import AnyTable
from rules.calls import as_answer

MOST_TOTALS = 60  # buttons; a higher total is tapped in as faces
Button = tuple[str, dict[str, Any]]  # its label, and the fields of the `DiceAnswer` that it sends


def calls_data(
    calls: Iterable[PublicCall], pending: Iterable[Pending], known: AnyTable
) -> list[dict[str, Any]]:
    """Each call, worded with no name that the `known` table lacks."""
    waiting = {it.number: it for it in pending}
    return [
        {
            "number": call.number,
            "who": call.who,
            "dice": call.dice,
            "purpose": (it := waiting.get(call.number)) and _purpose(it.question.command, call, known),
            "seat": it and it.origin.seat,
            "countdown": countdown_data(call.countdown),
        }
        | (pad_data(call.handful) if call.handful else _claims(call))
        for call in calls
    ]


def pad_data(handful: Handful) -> dict[str, Any]:
    """The ways to tell what these dice showed: their faces, and buttons for all else."""
    has_totals = bool(handful.total) and not (handful.takes_faces and handful.count == 1)
    faces = {"count": handful.count, "sides": handful.sides, "hungry": handful.hunger_dice}
    return {
        "faces": faces | {"hint": _which_counts(handful)} if handful.takes_faces else None,
        "counts": handful.total if has_totals else None,
        "marks": _marks(handful) if has_totals and handful.total == "successes" else [],
        "totals": list(range(handful.totals[0], handful.totals[1] + 1)[:MOST_TOTALS]) if has_totals else [],
        "answers": [{"label": label, "fields": fields} for label, fields in _buttons(handful)],
    }


def answered_data(throw: Throw) -> dict[str, Any]:
    """An answer that was given, with the ways to correct it. A correction holds one number."""
    assert throw.called
    handful = throw.called
    ways = pad_data(
        replace(handful, count=1) if handful.keeps_one else replace(handful, takes_faces=handful.count == 1)
    )
    ways["answers"] = [it for it in ways["answers"] if "roll_it" not in it["fields"]]
    field = "successes" if ways["counts"] == "successes" else None
    return {"who": throw.who, "told": echoed(as_answer(throw)), "field": field} | ways


def countdown_data(countdown: Countdown) -> dict[str, float]:
    """In seconds. More is left than the whole while the voice has yet to put the question."""
    return {"whole": countdown.patience, "left": round(countdown.lapses_at - time.monotonic(), 1)}


def _purpose(command: Command, call: PublicCall, known: AnyTable) -> str:
    """Such as "Attack: Thug against Debs, Dexterity + Athletics", less what the call's own words say."""
    return ", ".join(filter(None, (_action(command, call, known), pool_of(call))))


def pool_of(call: PublicCall) -> str:
    """Such as "Strength + Brawl", unless the call's own words say it."""
    pool = worded(call.handful.label).title() if call.handful and call.handful.label else ""
    return "" if pool.partition(" ")[0].lower() in call.dice.lower() else pool


def _action(command: Command, call: PublicCall, known: AnyTable) -> str:
    action = worded(getattr(command, "power", None) or command.intent)
    target = getattr(command, "target", None)
    if target and (seen := [it for it in command.actors if known.find(it)]) and known.find(target):
        return f"{action}: {listed(seen)} against {target}"
    is_plain = action.lower() in call.dice.lower() or action in ("Roll", "Stat test") or not call.who
    return "" if is_plain else action


def _which_counts(handful: Handful) -> str | None:
    if not (handful.keeps_one and handful.count > 1):
        return None
    return f"The {'lowest' if handful.keeps_lowest else 'highest'} counts."


def _marks(handful: Handful) -> list[str]:
    """What can be ticked before a count is tapped."""
    is_part_of_a_pool = handful.totals[1] > 2 * handful.count  # a reroll, whose Hunger dice stay down
    return ["critical", "messy", "bestial"] if handful.hunger_dice or is_part_of_a_pool else ["critical"]


def _buttons(handful: Handful) -> Iterator[Button]:
    if handful.takes_verdict:
        yield from (("Passed", {"passed": True}), ("Failed", {"passed": False}))
    if handful.takes_faces:
        yield "Roll it", {"roll_it": True}


def _claims(call: PublicCall) -> dict[str, Any]:
    answers = [{"label": name, "fields": {"character": name}} for name in call.rollers]
    return {"faces": None, "counts": None, "marks": [], "totals": [], "answers": answers}
