"""Play a command while secrets stand.

A public command is played twice with the same dice: on the true table, and on the table as the players see
it. All that they are told comes from the second, so it cannot depend on a secret. Only `Reveal` reveals.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from models.commands import Amend, Command, Reveal
from models.errors import RenfieldError
from models.events import Topic
from models.outcomes import Outcome, Question, Refused
from models.rolls import Throw
from models.table import AnyTable
from rules import secrets
from rules.dice import Dice
from rules.play import play
from rules.rulebook import Rulebook

Answer = Outcome[Any] | Refused | Question
Wording = Callable[[Outcome[Any]], str]  # a secret is kept as it would be spoken


class Withheld(StrEnum):
    """What the players are told in place of an answer."""

    SECRET = auto()
    SECRET_REFUSED = auto()
    SECRET_ASKED = auto()
    SECRET_BEARS = auto()  # a public roll that a secret changed


@dataclass(frozen=True)
class Played:
    truth: Answer
    public: Answer | Withheld | None  # None: the players are told nothing at all
    table: AnyTable | None = None  # to be saved. A turn may pass for the players in a fight that is over


def play_keeping_secrets(
    rulebook: Rulebook, table: AnyTable, command: Command, dice: Dice, word: Wording
) -> Played:
    """The true answer to a command, what the players may be told of it, and the table to save."""
    if amends_a_secret(table, command):
        command = command.replace(secret=True)
    truth = play(rulebook, table, command, dice)
    done = truth if isinstance(truth, Outcome) and not command.query else None
    if command.private:
        return Played(truth, None, done.table if done else None)
    if isinstance(command, Reveal) or not (command.secret or table.secrets):
        return Played(truth, truth, done.table if done else None)
    if command.secret:
        after = _concealed(table, command, done, word) if done else None
        return Played(truth, _in_place_of(truth, table, command), after)
    if played := _in_public(rulebook, table, command, truth, dice, word):
        return played
    again = play_keeping_secrets(
        rulebook, table, command.replace(secret=True), dice.showing(dice.throws), word
    )
    return again if names_the_unseen(table, command) else replace(again, public=Withheld.SECRET_BEARS)


def _in_public(
    rulebook: Rulebook, table: AnyTable, command: Command, truth: Answer, dice: Dice, word: Wording
) -> Played | None:
    """None if a secret changed the roll, which the players then cannot be told."""
    seen, copies = secrets.as_players_see(table), _copies(dice)
    public = play(rulebook, seen, _as_known(table, seen, command), copies)
    same_dice = _faces(copies.throws) == _faces(dice.throws)
    in_place = _in_place_of(truth, table, command) if names_the_unseen(table, command) else None

    match truth, public:
        case _ if command.query:
            return Played(truth, in_place or public)
        case Outcome() as done, Outcome() as shown if same_dice and _verdicts(done) == _verdicts(shown):
            reply = word(done)
            changed = {it.name for it in done.table.characters if it != table.find(it.name)}
            overtaken = changed & secrets.hidden_names(done.table) if reply != word(shown) else set()
            return Played(truth, in_place or public, _seen_after(done.table, shown.table, reply, overtaken))
        case Outcome() as done, Refused() if not dice.throws:
            return Played(truth, in_place or public, _seen_after(done.table, seen, word(done)))
        case Refused() as why, Outcome() as shown if same_dice and _cast(seen) == _cast(shown.table):
            return Played(
                truth, in_place or public, _seen_after(table, shown.table, word(Outcome(table, (why,))))
            )
        case Refused(), Refused():
            return Played(truth, in_place or public)
        case Refused(), _:
            return Played(truth, in_place or Withheld.SECRET_REFUSED)
        case Question() as asked, Question() as shown_asked if _asks_alike(asked, shown_asked):
            return Played(truth, in_place or public)
        case Question(), _:
            return Played(truth, in_place or Withheld.SECRET_ASKED)
    return None


def _seen_after(table: AnyTable, seen: AnyTable, reply: str, overtaken: Collection[str] = ()) -> AnyTable:
    """`table`, which the players take to be `seen`. If a step left a sheet otherwise, its reply is a secret.

    So it is for those whose earlier secrets it has `overtaken`, so that a reveal ends on the true totals.
    """
    after, hidden = secrets.seen_as(table, seen), secrets.hidden_names(table)
    true = {sheet.name: sheet for sheet in table.characters if sheet.name not in hidden}
    differing = (it for it in seen.characters if true.get(it.name, it) != it)
    as_seen = (it.replace(seat=true[it.name].seat) for it in differing)
    if (apart := [it for it in as_seen if it != true[it.name]]) or overtaken:
        return secrets.seen_as(secrets.conceal(after.with_sheets(*apart), after, overtaken, reply), seen)
    return after


def instead_of(present: AnyTable, corrected: AnyTable) -> AnyTable:
    """A table whose last step was corrected in secret, which the players still see as they see `present`."""
    seen, last = secrets.as_players_see(present), corrected.secrets[-1]
    if seen.characters == secrets.as_players_see(corrected).characters:
        return secrets.seen_as(corrected, seen)
    earlier = present.replace(secrets=corrected.secrets[:-1])
    return secrets.seen_as(secrets.conceal(earlier, corrected, last.trace.names, last.reply, last.roll), seen)


def edit_keeping_secrets(before: AnyTable, after: AnyTable, edit: Callable[[AnyTable], AnyTable]) -> AnyTable:
    """`after`, with the edit that led to it also made on the players' table, where it fits there."""
    if not before.secrets:
        return after
    seen = edited = secrets.as_players_see(before)
    with suppress(RenfieldError):
        edited = secrets.as_players_see(edit(seen))
    unseen = _cast(before) - _cast(seen)
    known = [sheet for sheet in edited.characters if sheet.name not in unseen]
    return secrets.seen_as(after, edited.replace(characters=known))


def amends_a_secret(table: AnyTable, command: Command) -> bool:
    """Whether a command would change a kept roll that is still secret."""
    if not isinstance(command, Amend):
        return False
    roll = table.rolls.get(command.names[0]) if command.names else table.latest_roll
    return bool(roll and roll.is_secret)


def names_the_unseen(table: AnyTable, command: Command) -> bool:
    """Whether a command is by or at someone whom the players do not know of. One in a list is left out."""
    if not (table.secrets and command.names):
        return False
    seen = secrets.as_players_see(table)
    return any(table.find(name) and not seen.find(name) for name in _as_known(table, seen, command).names)


def telling_calls(
    rulebook: Rulebook, table: AnyTable, command: Command, calls: Sequence[Question], dice: Dice
) -> list[Question]:
    """Those of a command's calls that would give a secret away, as the players expect other dice."""
    if not table.secrets:
        return []
    seen = secrets.as_players_see(table)
    trial = play(rulebook, seen, _as_known(table, seen, command), _copies(dice))
    expected = trial.calls if isinstance(trial, Outcome) else (trial,) if isinstance(trial, Question) else ()
    return [it for it in calls if it.call and it.call not in [each.call for each in expected]]


def whose_secret(rulebook: Rulebook, table: AnyTable, call: Question, dice: Dice) -> str | None:
    """The character to reveal so that a call can be made. None: it takes every secret."""
    for name in sorted(secrets.hidden_names(table), key=lambda it: (it not in call.command.names, it)):
        revealed = secrets.reveal(table, Reveal(character=name), dice).table
        if not telling_calls(rulebook, revealed, call.command, [call], dice):
            return name
    return None


def _as_known(table: AnyTable, seen: AnyTable, command: Command) -> Command:
    """A command with those whom the players do not know of left out of its lists, such as the fighters."""
    unseen = _cast(table) - _cast(seen)
    if unseen.isdisjoint(command.names):
        return command
    lists = {field: it for field, it in command if isinstance(it, tuple) and field != "others"}
    return command.replace(
        **{field: [it for it in names if it not in unseen] or None for field, names in lists.items() if names}
    )


def _named(table: AnyTable, command: Command) -> set[str]:
    """Those whom a command names, one by one or as "everyone"."""
    everyone = table.players if getattr(command, "everyone", False) else ()
    return {*command.names, *(sheet.name for sheet in everyone)}


def _concealed(table: AnyTable, command: Command, outcome: Outcome[Any], word: Wording) -> AnyTable:
    """A command for several leaves each a secret of their own, so that one can be revealed alone."""
    if not outcome.each:
        return secrets.conceal(table, outcome.table, _named(table, command), word(outcome), outcome.roll)
    targets = set(command.names) - {name for name, _ in outcome.each}
    for name, own in outcome.each:
        table = secrets.conceal(table, own.table, {name, *targets}, word(own), own.roll)
    return table


def _in_place_of(truth: Answer, table: AnyTable, command: Command) -> Withheld | Question:
    """That a secret command was refused, or needs an answer, is told only if no secret can be the cause."""
    if isinstance(truth, Question):
        is_hidden = _named(table, command) & secrets.hidden_names(table)
        if truth.topic in (Topic.WHO, Topic.WHOM, Topic.HOW_MUCH, Topic.WHAT_NAME) and not is_hidden:
            return truth  # "Who?" tells nothing
        return Withheld.SECRET if table.secrets or truth.throws else Withheld.SECRET_ASKED
    return Withheld.SECRET_REFUSED if isinstance(truth, Refused) and not table.secrets else Withheld.SECRET


def _cast(table: AnyTable) -> set[str]:
    return {sheet.name for sheet in table.characters}


def _faces(throws: Sequence[Throw]) -> list[object]:
    """What the dice showed. A four is a four, on whichever die the players take it to be."""
    return [(it.who, it.purpose, it.faces, it.report) for it in throws]


def _verdicts(outcome: Outcome[Any]) -> list[object]:
    """All that the players must not be told wrongly: how each roll went, and who is called."""
    rolls = [(it.who, it.successes, it.outcome, it.winner) for it in outcome.rolls]
    return [*rolls, *(it.call for it in outcome.calls)]


def _asks_alike(one: Question, other: Question) -> bool:
    return (one.topic, one.facts, one.call) == (other.topic, other.facts, other.call)


def _copies(dice: Dice) -> Dice:
    """The same faces again. No real die is thrown for any that they lack."""
    return Dice.trial(dice.in_hand, players=dice.players)
