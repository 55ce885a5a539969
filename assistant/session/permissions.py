"""What a seat's phone may do. Every other sender acts in front of the table, and may do anything."""

from collections.abc import Iterable

from assistant.game import Game
from assistant.journal.journal import Journal
from assistant.session.pending import Pending
from assistant.session.public import public_table
from assistant.session.record import Response
from assistant.session.requests import Commanded, Request, Typed, sender_of
from models.commands import Command
from models.conversation import Cancel, DiceAnswer, Undo
from models.sender import Sender
from models.table import AnyTable

NOT_YOURS = "Only the Storyteller can do that."
NOT_YOUR_STEP = "The last step was not yours, so only the Storyteller can undo it."
REFUSALS = (NOT_YOURS, NOT_YOUR_STEP)


def refusal(
    request: Request, command: Command | None, journal: Journal | None, pending: Iterable[Pending]
) -> Response | None:
    """The silent refusal of a request that its sender may not make, or None if it may go ahead.

    `command` is what the request was understood to mean, and `pending` is all that waits at this moment.
    """
    if (seat := sender_of(request).seat) is None:
        return None
    pending = tuple(pending)
    if journal and command and _may_send(seat, request, command, journal, pending):
        return None
    return Response("refused", NOT_YOUR_STEP if isinstance(command, Undo) else NOT_YOURS)


def may_play(seat: str, command: Command, game: Game, known: AnyTable) -> bool:
    """Whether a command of the game is for this character alone, and names only those who are in view."""
    rights, said = game.page().seat_rights, command.model_dump(exclude_defaults=True)
    return (
        said.pop("character", None) == seat
        and type(command) in rights.commands
        and (type(command) not in rights.needs or rights.needs[type(command)] in said)
        and said.keys() <= set(rights.fields)
        and set(command.names) <= names_in_view(game, known)
    )


def names_in_view(game: Game, known: AnyTable) -> set[str]:
    """The players' characters and those in the fight. The rest of the cast may be a surprise."""
    fight = game.page().fight(known)
    return {it.name for it in known.characters if not it.npc} | {
        it.name for it in (fight.rows if fight else ())
    }


def may_hold(sender: Sender, pending: Pending) -> bool:
    """Whether a sender may restart the time of a question or a call. A seat may for its own."""
    return sender.seat is None or pending.who == sender.seat or is_put_to(sender.seat, pending)


def is_put_to(seat: str, asked: Pending) -> bool:
    """Whether a question is about what this seat sent, and is not one for the Storyteller's screen."""
    command = asked.question.command
    return asked.origin.seat == seat and getattr(command, "character", None) == seat and not command.secret


def _may_send(
    seat: str, request: Request, command: Command, journal: Journal, pending: tuple[Pending, ...]
) -> bool:
    asked = next((it for it in pending if not it.is_call), None)
    if isinstance(request, Typed):  # only ever the label of an answer's button
        if not (asked and asked.number == request.question and is_put_to(seat, asked)):
            return False
        if command == Cancel():
            return True
    elif not isinstance(request, Commanded):
        return False
    match command:
        case DiceAnswer():
            return command.character == seat and not (command.everyone or command.secret)
        case Cancel():
            own_call = any(it.who == seat and it.origin.seat == seat for it in pending)
            return own_call and command == Cancel(character=seat)
        case Undo():
            return _senders_of_last_step(journal, asked) == {seat}
    return may_play(seat, command, journal.game, public_table(journal.table))


def _senders_of_last_step(journal: Journal, asked: Pending | None) -> set[str | None]:
    """Whose work an undo would take back: an unfinished command's, calls just made, or the last entries."""
    if asked and (asked.saved or asked.is_cancelled_by_undo):
        return {asked.origin.seat}
    last, entries = journal.last_standing(), {entry.seat for entry in journal.to_undo()}
    calls = [it for it in journal.pending if it.is_call and it.after == (last.id if last else None)]
    if not calls:
        return entries
    return {calls[-1].seat} | (entries if calls[-1].is_part_of_it else set())
