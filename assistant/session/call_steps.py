"""What becomes of open calls, inside a transaction: they are answered, amended or cancelled."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from assistant.journal.entry import Entry, SavedPending
from assistant.language.replies.dice_calls import echoed
from assistant.language.replies.groups import together
from assistant.language.replies.messages import notice
from assistant.language.replies.prose import listed, sentence
from assistant.session.lines import Lines
from assistant.session.pending import call_of
from assistant.session.record import Origin, Response
from assistant.session.steps import Steps
from assistant.session.wording import call_wording, worded
from models.commands import Amend, Command
from models.conversation import DiceAnswer
from models.outcomes import Question, Refusal
from models.rolls import Throw
from rules.calls import amended, answered, next_call

MOST_TOGETHER = 24  # entries of one check, corrections included


def answer(
    steps: Steps, call: Question, saved: SavedPending | None, told: DiceAnswer, origin: Origin
) -> Response:
    """Go on with a call's command. An answer that the rules refuse leaves the call open."""
    if saved and saved not in steps.journal.pending:
        return Response.saying("refused", notice("too_late"))
    rulebook, who = steps.game.rulebook, call.call.who if call.call else None
    try:
        throws = answered(rulebook, steps.journal.table, call, told)
    except Refusal as refusal:
        return refused(steps, refusal)
    if busy := _in_another_contest(steps, call.command, throws, saved):
        return Response.saying("refused", notice("answer_first", who=busy))
    steps.drop(saved)
    open_before, last_id = steps.calls, steps.last_id
    command = call.command.replace(secret=True) if told.secret else call.command
    response = steps.play(command, origin, throws, rolling_for=who if told.roll_it else None)
    if response.status == "refused" and saved:
        if not (who and saved.who) or next_call(
            rulebook, steps.journal.table, call.command, call.throws, who
        ):
            steps.keep(saved)
    elif throws != call.throws and steps.last_id == last_id and (new := _new_calls(steps, open_before)):
        echo = echoed(told) if new[0].who == who else f"{who}, {echoed(told)}"
        return response.after(Response.saying("asked", sentence(echo)))
    return response


def _in_another_contest(
    steps: Steps, command: Command, throws: Sequence[Throw], own: SavedPending | None
) -> str | None:
    """Someone whom this roll would call next, while their open call holds another player's answer."""
    for it in steps.calls:
        holds_anothers = any(throw.called and throw.who != it.who for throw in it.throws)
        is_busy = it != own and holds_anothers and not it.is_reopened
        if (
            is_busy
            and it.who
            and next_call(steps.game.rulebook, steps.journal.table, command, throws, it.who)
        ):
            return it.who
    return None


def _new_calls(steps: Steps, before: Sequence[SavedPending]) -> list[SavedPending]:
    return [it for it in steps.calls if it not in before]


def latest_calls(steps: Steps) -> list[SavedPending]:
    """Those that the last command to make any left open."""
    return [it for it in steps.calls if it.asked_at == steps.calls[-1].asked_at]


def fresh_calls(steps: Steps) -> list[SavedPending]:
    """The latest calls, if nothing has been played since: what "that" means."""
    last = steps.journal.last_standing()
    return [it for it in latest_calls(steps) if it.after == (last.id if last else None)]


def last_check(steps: Steps) -> list[Entry]:
    """The last entry, and before it the same roll of others, in that line or in answer to the same call."""
    entries: list[Entry] = []
    while len(entries) < MOST_TOGETHER:
        entry = steps.journal.last_standing(before=entries[-1].id if entries else None)
        is_joined = entry and entries and (entry.answerer or entries[-1].follows == entry.id)
        if entry is None or (entries and not (is_joined and _alike(entry.command, entries[0].command))):
            break
        entries.append(entry)
    return entries


def _alike(one: Mapping[str, Any] | None, other: Mapping[str, Any] | None) -> bool:
    nobody = dict.fromkeys(("character", "others", "everyone"))
    return bool(one and other and {**one, **nobody} == {**other, **nobody})


def amend(steps: Lines, command: Amend, origin: Origin) -> Response:
    """What is said while the dice are in hand is for them, and no earlier roll. All of a group take it."""
    entries, rolls = last_check(steps), steps.journal.table.rolls
    people: list[str] = []
    if command.names:
        calls = [it for it in steps.calls if it.who in command.names]
    elif (calls := fresh_calls(steps)) or not (entries and entries[0].roll):
        calls = latest_calls(steps)
    else:
        calls = [it for it in steps.calls if _alike(it.command, entries[0].command)]
        rollers = [it.who for entry in entries[::-1] for it in (*entry.throws, entry.roll) if it and it.who]
        kept = {who: rolls[who].command for who in rollers if who in rolls}
        people = [who for who, it in kept.items() if it.get("character") == who and command.changes_to(it)]
    in_hand = _amend_calls(steps, calls, command, origin)
    if len(people) > 1 or (people and in_hand):
        return _amend_each(steps, [command.replace(character=who) for who in people], origin).after(in_hand)
    return in_hand or steps.play(command, origin)


def _amend_each(steps: Lines, commands: Sequence[Command], origin: Origin) -> Response:
    replies: dict[str, str] = {}

    def play(command: Command, origin: Origin) -> Response:
        response = steps.play(command, origin)
        replies[command.names[0]] = response.reply or ""
        return response

    joined = steps.play_all(commands, origin, play)
    text = together(replies)
    return replace(joined, reply=text, spoken=text) if joined.reply == joined.spoken else joined


def _amend_calls(
    steps: Steps, calls: Sequence[SavedPending], command: Amend, origin: Origin
) -> Response | None:
    changed = [
        (it, new) for it in calls if (new := amended(steps.game.rulebook.command(it.command), command))
    ]
    if not changed:
        return None
    if command.secret or any(new.secret for _, new in changed):
        return amend_in_secret(steps, changed, origin)
    before, others = _worded(steps, [it for it, _ in changed]), [it for it in steps.calls if it not in calls]
    for saved, new in changed:
        steps.drop(saved)
        response = steps.play(new, Origin.of(saved).answered(origin), saved.throws)
        if response.status == "refused":
            steps.keep(saved)
            return response
    echo = Response.saying("asked", sentence(origin.summary))
    if len(changed) == 1 or not (group := _new_calls(steps, others)):
        return response.after(echo)
    for saved in group:
        steps.swap(saved, saved.replace(asked_at=group[-1].asked_at))  # so that they stay one command's calls
    again = _worded(steps, group)
    return echo if again == before else Response.saying("asked", again).after(echo)


def _worded(steps: Steps, calls: Sequence[SavedPending]) -> str:
    return call_wording(steps.game, steps.journal.table, [call_of(steps.game, it) for it in calls])


def amend_in_secret(steps: Steps, changed: list[tuple[SavedPending, Command]], origin: Origin) -> Response:
    """The calls stand, and their results will be secret. If the dice are now others, Renfield rolls them."""
    response = Response("asked", sentence(origin.summary), notice("secret"), secret=True)
    for saved, new in ((saved, new.replace(secret=True)) for saved, new in changed):
        now = saved.who and next_call(steps.game.rulebook, steps.journal.table, new, saved.throws, saved.who)
        if now and saved.handful and (now.count, now.purpose) != (saved.handful.count, saved.handful.purpose):
            steps.drop(saved)
            response = steps.play(new, Origin.of(saved).answered(origin), saved.throws).after(response)
        else:
            steps.swap(saved, saved.replace(command=new.as_data()))
    return response


def cancel(steps: Steps, calls: Sequence[SavedPending]) -> Response:
    """Drop calls with all that was answered, and say whose they were."""
    steps.drop(*calls)
    names = listed(it.who for it in calls if it.who)
    return Response.saying("done", notice("calls_cancelled", who=names) if names else notice("cancelled"))


def drop_orphans(steps: Steps) -> None:
    """A call goes with a character who is no longer at the table."""
    rulebook, table = steps.game.rulebook, steps.journal.table
    steps.drop(*(it for it in steps.calls if not all(map(table.find, rulebook.command(it.command).names))))


def refused(steps: Steps, refusal: Refusal) -> Response:
    """A rule's refusal as a result to be spoken."""
    why = worded(steps.game, refusal.refused)
    return replace(why, spoken=why.reply)
