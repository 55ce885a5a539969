"""One command played against the journal, inside a transaction: saved, asked about, or called for."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from assistant.journal.entry import Entry, SavedPending
from assistant.journal.journal import Journal
from assistant.language.replies.messages import notice, prompt
from assistant.language.replies.prose import listed
from assistant.language.replies.summaries import summary
from assistant.session.dice_source import DiceSource
from assistant.session.public import public_table
from assistant.session.record import PAGE, Origin, Response
from assistant.session.wording import (
    call_wording,
    passed_over,
    played_on,
    stays_on_the_page,
    told,
    with_offer,
    with_thrown_dice,
    withheld,
)
from models.commands import AboutRoll, Command, Reveal
from models.errors import RenfieldError
from models.events import Renamed, Topic
from models.outcomes import Outcome, Question
from models.rolls import STORYTELLER_NAME, Handful, Throw
from models.table import AnyTable
from rules.calls import answers_in, calls_for_anyone, check_answered, for_the_others, next_call, own_rollers
from rules.dice import NOBODY, Dice
from rules.play import play
from rules.secret_play import Answer, instead_of, telling_calls, whose_secret


class Steps:
    """Its methods write, so the journal must be `writing`."""

    def __init__(self, journal: Journal, source: DiceSource) -> None:
        self.journal, self.game, self._source = journal, journal.game, source

    @property
    def calls(self) -> list[SavedPending]:
        return [it for it in self.journal.pending if it.is_call]

    def drop(self, *gone: SavedPending | None) -> None:
        if any(it in self.journal.pending for it in gone):
            self.journal.pending = tuple(it for it in self.journal.pending if it not in gone)

    def keep(self, saved: SavedPending) -> None:
        self.journal.pending += (saved,)

    def swap(self, old: SavedPending, new: SavedPending) -> None:
        self.journal.pending = tuple(new if it == old else it for it in self.journal.pending)

    @property
    def last_id(self) -> int:
        last = self.journal.last_standing()
        return last.id if last else 0

    def play(
        self, command: Command, origin: Origin, kept: Sequence[Throw] = (), *, rolling_for: str | None = None
    ) -> Response:
        """`rolling_for` is someone who has asked Renfield to roll this once."""
        if isinstance(command, AboutRoll):
            command = command.replace(awaited=[call.command for call in reversed(self.calls)])
        if command.query:
            return told(self.game, played_on(self.game, self.journal.table, command, Dice(self._source)))
        table = self._table_before(origin.corrects)
        players = own_rollers(table, command)
        if rolling_for:
            players -= {rolling_for, NOBODY} if rolling_for == STORYTELLER_NAME else {rolling_for}
        kept = kept or [it for it in self._undone_throws(command) if not (it.called or it.who in players)]
        if players:
            dice = Dice(self._source, kept=kept, players=players)
            trial = play(self.game.rulebook, table, command, dice)
            calls = self._calls_in(trial, table, players)
            is_roll = (calls or isinstance(trial, Outcome)) and not origin.corrects
            rollers = {it.who for it in dice.throws} | {it.who for it in _handfuls(calls)}
            if is_roll and (stood := self._interrupt(rollers)):
                return self.play(command, origin, kept, rolling_for=rolling_for).after(stood)
            if calls:
                return self._wait_for(calls, command, trial, origin, table, dice)
            kept = dice.in_hand
        return self._save(table, command, origin, Dice(self._source, kept=kept, players=players))

    def settle(self) -> Response | None:
        """Finish a roll whose question was never answered: by its default, or else with what was told."""
        if (owed := self.journal.owed) is None:
            return None
        self.drop(owed)
        if not owed.has_default:
            stood = self.give_up([owed], Response("done"))
            return stood if stood.reply else None
        response = self.play(self.game.rulebook.command(owed.command), Origin.of(owed), owed.throws)
        if owed.command["secret"]:  # that there was a question at all is the secret's
            response = replace(response, spoken=None)
        return self.settle() or response  # the default may have led to another question

    def give_up(self, calls: Sequence[SavedPending], said: Response) -> Response:
        """Drop what will get no answer. What was already answered stands, and is told after `said`."""
        self.drop(*calls)
        rulebook = self.game.rulebook
        for saved in calls:
            command, origin = rulebook.command(saved.command), Origin.of(saved)
            if saved.who and (rest := command.without_dice_of(saved.who)):
                said = self.play(rest, origin, saved.throws).after(said)
                continue
            for throw in saved.throws:
                if alone := check_answered(rulebook, table := self.journal.table, throw):
                    check, dice = alone[0].replace(secret=command.secret), Dice(self._source, kept=alone[1:])
                    said = self._save(table, check, replace(origin, later=()), dice).after(said)
            if saved.later:
                said = Response.saying("done", notice("rest_dropped")).after(said)
        return said

    def _interrupt(self, rollers: set[str | None]) -> Response | None:
        """Give up the calls that a new roll replaces when they are already part answered."""
        begun = [
            it for it in self.calls if it.who in rollers and answers_in(it.throws) and not it.is_reopened
        ]
        dropped = Response.saying("done", notice("calls_replaced", who=listed(str(it.who) for it in begun)))
        return self.give_up(begun, dropped) if begun else None

    def reopen(self, entry: Entry, later: Sequence[dict[str, Any]] = ()) -> Response | None:
        """Call again for an entry's last answer, once the entry is taken back."""
        assert entry.command and entry.answerer
        command, who, at = self.journal.command_in(entry.command), entry.answerer, answers_in(entry.throws)[0]
        others = (*entry.throws[:at], *(it for it in entry.throws[at + 1 :] if it.called))
        handful = next_call(self.game.rulebook, self.journal.table, command, others, who)
        if handful is None or any(it.who == who for it in self.calls):
            return None
        call = Question(topic=Topic.CALL, command=command, throws=others, call=handful)
        origin = Origin(entry.source, summary=summary(self.game, [command]), seat=entry.seat)
        saved = _saved(command, call, origin)
        place = {"after": self.last_id or None, "is_part_of_it": True, "is_reopened": True}
        self.keep(saved.replace(later=later, **place))
        return Response.saying("done", call_wording(self.game, self.journal.table, [call]))

    def _save(self, table: AnyTable, command: Command, origin: Origin, dice: Dice) -> Response:
        played = played_on(self.game, table, command, dice)
        response, truth = told(self.game, played), played.truth
        is_public, after = isinstance(played.public, Outcome), played.table
        if origin.source == PAGE and stays_on_the_page(table, command, played):
            is_public = False
            response = replace(response, spoken=notice("edited") if played.table else None, secret=True)
        if isinstance(truth, Question):
            self._owe(truth, origin)
            return replace(with_thrown_dice(self.game, table, response, truth), origin=origin)
        if after is None:
            return response
        if origin.corrects and command.secret:  # the players go on believing what they were told
            after = instead_of(self.journal.table, after)
        if origin.corrects:
            word = notice("corrected")
            response = response.after(Response("done", word, word if is_public else None))
        if is_public:
            response = response.after(self._replace_calls(command, {it.who for it in dice.throws if it.who}))
        entry = entry_of(origin, response).replace(command=command.as_data(), throws=dice.throws)
        self.journal.append(entry.replace(secret=not is_public), after)
        for event in truth.events if isinstance(truth, Outcome) else ():
            if isinstance(event, Renamed):
                self.journal.pending = tuple(it.renamed(event.old, event.new) for it in self.journal.pending)
        response = with_offer(self.game, response, played)
        offered = prompt(self.game, response.question).rstrip("?") if response.question else ""
        return replace(response, origin=Origin(origin.source, summary=offered, seat=origin.seat))

    def _owe(self, question: Question, origin: Origin) -> None:
        """Save a question whose dice must count even if nobody answers it."""
        if question.default is not None:
            self.keep(_saved(question.answered(question.default), question, origin))
        elif answers_in(question.throws) and not origin.corrects:
            self.keep(_saved(question.then or question.command, question, origin).replace(has_default=False))

    def _calls_in(self, trial: Answer, table: AnyTable, players: set[str]) -> tuple[Question, ...]:
        """Where players roll, "Who?" about a roll is a call too, for whoever answers."""
        if not isinstance(trial, Question):
            return trial.calls if isinstance(trial, Outcome) else ()
        if trial.topic == Topic.WHO:
            anyones = calls_for_anyone(self.game.rulebook, public_table(table), trial.command)
            is_call = any(it.call and it.call.who in players for it in anyones)
            return (replace(trial, topic=Topic.CALL),) if is_call else ()
        return (trial,) if trial.call else ()

    def _wait_for(
        self,
        calls: Sequence[Question],
        command: Command,
        trial: Answer,
        origin: Origin,
        table: AnyTable,
        dice: Dice,
    ) -> Response:
        others, before = for_the_others(command, trial), passed_over(self.game, table, command, trial)
        telling = telling_calls(self.game.rulebook, table, command, calls, dice)
        if not telling:
            return self._call(calls, origin, table, others, dice.throws).after(before)
        if harmless := [it for it in calls if it not in telling]:
            before = self._call(harmless, origin, table, others, dice.throws).after(before)
        elif others:
            before = self.play(others, origin, dice.throws).after(before)
        return self._ask_first(table, telling, origin, dice).after(before)

    def _ask_first(self, table: AnyTable, calls: Sequence[Question], origin: Origin, dice: Dice) -> Response:
        """Ask the Storyteller about calls whose dice would give a secret away."""
        first, names = calls[0], [str(it.who) for it in _handfuls(calls)]
        whose = whose_secret(self.game.rulebook, table, first, dice)
        question = Question(
            topic=Topic.SECRET_DICE,
            command=Reveal(character=whose),
            missing="agreed",
            facts={"who": listed(names), "whose": whose or "everything"},
            throws=first.throws,
            then=first.command.replace(others=names) if len(names) > 1 else first.command,
        )
        origin = replace(origin, seat=None)  # the player who asked for the roll must not answer this
        self._owe(question, origin)
        return withheld(Response("asked", prompt(self.game, question), question=question, origin=origin))

    def _call(
        self,
        calls: Sequence[Question],
        origin: Origin,
        table: AnyTable,
        others: Command | None,
        throws: Sequence[Throw],
    ) -> Response:
        """Open calls, once all that need not wait for them is done."""
        last, done = self.journal.last_standing(), None
        if origin.corrects:  # at once, since other commands may come before the answer
            done = Response.saying("done", notice("corrected"))
            self.journal.append(entry_of(origin, done), table)
            origin = replace(origin, corrects=None)
        if others:
            done = self.play(others, origin, throws).after(done)
        now, asked_at = self.journal.last_standing(), time.time()
        offer = done
        if replaced := self._replace_calls(
            calls[0].command, {it.call.who if it.call else None for it in calls}
        ):
            done = replaced.after(done)
        place = {"asked_at": asked_at, "after": now.id if now else None, "is_part_of_it": now != last}
        for call in calls:
            self.keep(_saved(call.command, call, origin).replace(**place))
        asked = Response.saying("asked", call_wording(self.game, self.journal.table, calls)).after(done)
        return replace(asked, question=offer.question, origin=offer.origin) if offer else asked

    def _replace_calls(self, command: Command, rollers: set[str | None]) -> Response | None:
        """A new roll takes the place of its roller's call, and of the same call to nobody."""
        same = [it for it in self.calls if it.command["intent"] == command.intent]
        theirs = [it for it in self.calls if it.who in rollers]
        self.drop(*theirs, *(it for it in same if rollers and it.who is None))
        names = [it.who for it in theirs if it.who and it not in same and not it.is_reopened]
        return Response.saying("done", notice("calls_replaced", who=listed(names))) if names else None

    def _table_before(self, corrects: int | None) -> AnyTable:
        """The present table, or that table without the entry being corrected and any that it corrected."""
        entries: list[Entry] = []
        later: list[Entry] = []  # which stay, so they must have changed nothing that those did
        entry = None
        while corrects is not None:
            entry = self.journal.last_standing(before=entry.id if entry else None)
            if entry is None or entry.id < corrects or (entry.id == corrects and _overlaps(entry, later)):
                raise RenfieldError(notice("too_late"))
            (entries if entry.id == corrects else later).append(entry)
            corrects = entry.corrects if entry.id == corrects else corrects
        return self.journal.taken_back(entries) if entries else self.journal.table

    def _undone_throws(self, command: Command) -> tuple[Throw, ...]:
        """The faces of this very roll, if it has just been undone: undo cannot fish for luck."""
        undone = next(reversed(self.journal.to_redo()), None)
        same = undone and undone.command and self.game.rulebook.same_roll(undone.command, command.as_data())
        return undone.throws if undone and same else ()


def _handfuls(calls: Sequence[Question]) -> list[Handful]:
    return [it.call for it in calls if it.call]


def _overlaps(entry: Entry, others: Sequence[Entry]) -> bool:
    """Whether entries changed the same part of the table, such as one sheet."""
    ours, theirs = (
        {tuple(it["at"][:2]) for each in side for it in each.changes} for side in ([entry], others)
    )
    return any(one[: len(other)] == other[: len(one)] for one in ours for other in theirs)


def entry_of(origin: Origin, response: Response) -> Entry:
    """The journal's entry for a result, with no command or changes yet."""
    return Entry(
        source=origin.source,
        seat=origin.seat,
        heard=origin.heard,
        summary=origin.summary,
        corrects=origin.corrects,
        follows=origin.follows,
        reply=response.reply or "",
        spoken=response.spoken or "",
        secret=response.secret,
        roll=response.roll,
        panel=response.panel,
    )


def _saved(command: Command, question: Question, origin: Origin) -> SavedPending:
    return SavedPending(
        **vars(origin),
        asked_at=time.time(),
        command=command.as_data(),
        throws=question.throws,
        is_call=question.topic == Topic.CALL,
        handful=question.call,
    )
