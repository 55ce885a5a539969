"""Commands against the journal: played, saved, and only then told."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from assistant.journal.entry import Entry, SavedPending
from assistant.journal.journal import Journal
from assistant.language.replies.messages import narrate, notice
from assistant.language.replies.prose import listed
from assistant.session import call_steps, corrections
from assistant.session.dice_source import DiceSource
from assistant.session.lines import Lines
from assistant.session.open_calls import Answerer
from assistant.session.pending import Pending
from assistant.session.phrase_upkeep import with_phrases_kept_up
from assistant.session.record import PAGE, Origin, Response
from assistant.session.steps import entry_of
from assistant.session.wording import withheld
from models.commands import Amend, Command, Reveal
from models.conversation import ANYONE, Correct, DiceAnswer, Redo, Undo
from models.outcomes import Outcome, Question, Refusal
from models.table import AnyTable
from rules.secret_play import edit_keeping_secrets


class Transactions:
    """Each public method is one transaction: when it returns, what it tells of is on disk."""

    def __init__(self, journal: Journal, source: DiceSource) -> None:
        self._journal, self._game, self._steps = journal, journal.game, Lines(journal, source)

    def obey(self, commands: Sequence[Command], origin: Origin) -> Response:
        """Play the commands of one line as one step to undo, and give their joined result.

        A command waits for an earlier one's question, and for its call if that is about the same character.
        """
        if all(it.query for it in commands) and not origin.later:
            return self._steps.play_all(commands, origin, self._steps.play)
        with self._writing() as steps:
            settled = steps.settle()
            return steps.play_all(commands, origin, self._obey).after(settled)

    def resume(self, asked: Pending, command: Command, origin: Origin) -> Response:
        """Go on with a question's command, now that it has its answer."""
        with self._writing() as steps:
            if asked.saved and self._journal.owed != asked.saved:
                return Response.saying("refused", notice("too_late"))
            steps.drop(asked.saved)
            settled = steps.settle()
            response = self._play_answered(asked.question, command, origin)
            if asked.saved and response.status == "refused":  # a wrong answer is no way out of thrown dice
                steps.keep(asked.saved)
                response = replace(response, question=asked.question, origin=asked.origin)
            return response.after(settled)

    def answer(self, answerers: Sequence[Answerer], told: DiceAnswer, origin: Origin) -> Response:
        """Give an answer to the call that it belongs to. "Roll them all" belongs to several."""
        with self._writing() as steps:
            response = steps.settle()
            for it in answerers:
                asked = it.pending.origin
                name = it.who if it.who and it.who not in asked.summary else ""
                whole = asked.answered(replace(origin, summary=f"{name} {origin.summary}".strip()))
                whole = replace(whole, follows=origin.follows or whole.follows)
                response = call_steps.answer(steps, it.call, it.pending.saved, told, whole).after(response)
            assert response
            return response

    def cancel_calls(self, who: str | None) -> Response | None:
        """Cancel someone's call, or else those of the last command that made any."""
        with self._writing() as steps:
            theirs = [it for it in steps.calls if (it.who or ANYONE) == who]
            calls = theirs if who else call_steps.latest_calls(steps)
            return call_steps.cancel(steps, calls) if calls else None

    def lapse_calls(self, overdue: Sequence[SavedPending]) -> Response | None:
        with self._writing() as steps:
            if not (calls := [it for it in steps.calls if it in overdue]):
                return None
            lapsed = notice("calls_lapsed", who=listed(it.who or "anyone" for it in calls))
            steps.drop(*calls)
            awaited = [it for it in calls if not it.is_reopened]  # the rest were undone, and stay so
            return steps.give_up(awaited, Response("done", lapsed, lapsed if awaited else None))

    def correct_unfinished(self, correct: Correct, unfinished: Question, origin: Origin) -> Response:
        """Correct a command that was refused, or that waits for an answer, and so is not in the journal."""
        command = unfinished.then or unfinished.command
        try:
            command, throws = corrections.corrected_roll(command, unfinished.throws, correct)
        except Refusal as refusal:
            return corrections.cannot_correct(self._steps, command, refusal)
        if not throws:
            return self.obey([command], origin)
        with self._writing() as steps:
            steps.drop(self._journal.owed)
            return steps.play(command, origin, throws)

    def settle(self) -> Response | None:
        """Finish, by its default, a roll whose question was never answered."""
        with self._writing() as steps:
            return steps.settle()

    def edit(self, change: Callable[[AnyTable], tuple[AnyTable, str]], origin: Origin) -> Response:
        with self._writing() as steps:
            settled, before = steps.settle(), self._journal.table
            after, reply = change(before)
            upkeep = with_phrases_kept_up(self._game, before, Outcome(after))
            after, reply = upkeep.table, f"{reply} {narrate(self._game, upkeep.events)}".rstrip()
            response = Response("done", reply, notice("edited"))
            if after != before:
                after = edit_keeping_secrets(before, after, lambda table: change(table)[0])
                self._journal.append(entry_of(replace(origin, summary="the last edit"), response), after)
            return response.after(settled)

    @contextmanager
    def _writing(self) -> Iterator[Lines]:
        with self._journal.writing():
            yield self._steps
            call_steps.drop_orphans(self._steps)

    def _obey(self, command: Command, origin: Origin) -> Response:
        steps = self._steps
        match command:
            case Undo():
                response = self._undo(origin, command.secret)
            case Redo():
                response = self._redo(origin, command.secret)
            case Correct():
                response = corrections.correct_last(steps, command, origin)
            case Amend():
                return call_steps.amend(steps, command, origin)
            case _:
                return steps.play(command, origin)
        return withheld(response) if command.secret else response

    def _play_answered(self, question: Question, command: Command, origin: Origin) -> Response:
        """An answer that is written on a sheet is a step of its own, before the command that needed it."""
        steps, then = self._steps, question.then
        if then is None:
            return steps.play(command, origin, question.throws)
        if isinstance(command, Reveal) and not command.agreed:
            return steps.play(then.replace(secret=True), origin, question.throws)
        written = steps.play(command.replace(secret=then.secret), replace(origin, later=()))
        if written.status != "done":
            return written
        origin = replace(origin, corrects=None, follows=steps.last_id or None)
        return steps.play(then, origin, question.throws).after(written)

    def _undo(self, origin: Origin, secret: bool) -> Response:
        if calls := [it for it in call_steps.fresh_calls(self._steps) if not it.is_reopened]:
            cancelled = call_steps.cancel(self._steps, calls)
            if not calls[0].is_part_of_it:
                return cancelled
        if not (entries := self._journal.to_undo()):
            return Response.saying("refused", notice("nothing_to_undo"))
        response = _undone(next((it for it in entries if it.secret), entries[-1]))
        self._journal.undo(entries, _note(Undo(secret=secret), origin, response))
        if entries[0].corrects or response.secret or not entries[0].answerer:
            return response
        firsts = {it.answerer: it for it in reversed(entries) if it.answerer}.values()  # one call for each
        later = [it.command for it in entries if it.command and it not in firsts]
        later += [it for call in calls for it in (call.command, *call.later)]
        for entry in (it for it in entries if it in firsts):
            again = self._steps.reopen(entry, later if entry is entries[0] else ())
            response = again.after(response) if again else response
        return response

    def _redo(self, origin: Origin, secret: bool) -> Response:
        if not (entries := self._journal.to_redo()):
            return Response.saying("refused", notice("nothing_to_redo"))
        self._steps.drop(
            *(it for it in self._steps.calls if it.is_reopened and it.command == entries[0].command)
        )
        entry = next((it for it in entries if it.secret), entries[-1])
        again = Response("done", entry.reply, entry.spoken, entry.roll, entry.secret, panel=entry.panel)
        response = again.after(Response.saying("done", notice("redone")))
        self._journal.redo(entries, _note(Redo(secret=secret), origin, response))
        return response


def _note(command: Command, origin: Origin, response: Response) -> Entry:
    return entry_of(origin, withheld(response) if command.secret else response).replace(
        command=command.as_data()
    )


def _undone(entry: Entry) -> Response:
    """A step is called by the words that asked for it. One from a form had none, so its reply is quoted."""
    by_name = notice("undone", summary=entry.summary)
    is_wordless = not entry.heard and (entry.source == PAGE or entry.command is None)
    reply = notice("undone", summary=entry.reply) if is_wordless else by_name
    if entry.secret:
        return Response("done", reply, notice("secret_undone"), secret=True)
    return Response("done", reply, reply if entry.spoken == entry.reply else by_name)
