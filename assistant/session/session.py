"""The conversation: one request at a time, against all that is pending."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Self

from assistant.dialogue.state import DialogueState
from assistant.game import Game
from assistant.hearing.heard import Heard
from assistant.journal.errors import CannotSave, DamagedTable
from assistant.journal.journal import Journal
from assistant.language.grammar import Expectation
from assistant.language.parsing.parser import WAKE_WORD, Parser, parser_for
from assistant.language.replies import help
from assistant.language.replies.address import spoken_address
from assistant.language.replies.messages import if_unanswered, notice, prompt
from assistant.language.replies.prose import sentence
from assistant.language.replies.topics import help_with
from assistant.session import permissions, speech
from assistant.session.context import ConversationContext, Plan
from assistant.session.corrections import left_unfinished
from assistant.session.dice_source import DiceSource, WrongDice
from assistant.session.last_time import last_time
from assistant.session.meaning import Meaning
from assistant.session.open_calls import OpenCalls
from assistant.session.pending import Pending, PendingList
from assistant.session.public import public_table
from assistant.session.record import ITSELF, Origin, Record, Response, State
from assistant.session.requests import Commanded, Edited, Pressed, Request, sender_of
from assistant.session.tables import Tables
from assistant.session.transactions import Transactions
from assistant.session.voices import Voices
from assistant.session.wording import withheld
from models import conversation
from models.commands import Amend, ChangeSetting, Command, Reveal
from models.errors import RenfieldError
from models.outcomes import Question
from models.sender import THE_STORYTELLER, Sender
from models.table import AnyTable

ABANDONED = 60.0  # seconds after which another process's unanswered roll is settled here


class Session:
    """Owns the table. It is not thread-safe: `SessionThread` gives it a thread of its own."""

    def __init__(
        self,
        tables: Tables,
        source: DiceSource,
        *,
        dry_run: bool = False,
        aloud: bool = False,
        muted: bool = False,
        sets_volume: bool = True,
        wake_word: str = WAKE_WORD,
        page_address: Callable[[], str | None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """With `aloud`, a question's time starts when `question_spoken` is called."""
        self._tables, self._source, self._wake_word, self._dry_run = tables, source, wake_word, dry_run
        self._page_address, self._sets_volume = page_address, sets_volume
        self.voices = Voices(tables)
        self._pending = PendingList(clock, aloud=aloud)
        self._clock, self._dialogue = clock, DialogueState()
        self._follow_journal()
        self._parser: tuple[AnyTable | None, Parser] | None = None
        self._last_said: Response | None = None
        self._unfinished: Question | None = None  # the last command, if it was refused or needs an answer
        self._muted, self._cannot_save = muted, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._tables.close()

    @property
    def journal(self) -> Journal | None:
        return self._tables.journal

    @property
    def game(self) -> Game | None:
        return self.journal.game if self.journal else None

    @property
    def table(self) -> AnyTable | None:
        return self.journal.table if self.journal else None

    @property
    def question(self) -> int | None:
        """The open question's number."""
        return self._pending.question.number if self._pending.question else None

    @property
    def pending(self) -> tuple[Pending, ...]:
        return self._pending.open

    @property
    def parser(self) -> Parser:
        """That of the table in play. Finding it means listing the table's words, so it is kept meanwhile."""
        if self._parser is None or self._parser[0] is not self.table:
            self._parser = self.table, parser_for(self.game, self.table, self._wake_word)
        return self._parser[1]

    def context(self) -> ConversationContext:
        """The conversation as it stands, in which the next request will be understood."""
        journal, pending = self.journal, self._pending
        return ConversationContext(
            parser=self.parser,
            asked=pending.question,
            calls=OpenCalls.of(journal.game, journal.table, pending) if journal else None,
            latest=pending.latest,
            muted=self._muted,
            voices=self.voices,
            dialogue=self._dialogue,
            now=self._clock(),
        )

    def expectation(self) -> Expectation:
        """What hearing should listen for now."""
        return self.context().expectation()

    def state(self) -> State:
        """All that the views and hearing need of this moment. It never changes, so any thread may read it."""
        context = self.context()
        return State(
            name=self.journal.path.stem if self.journal else None,
            game=self.game,
            table=self.table,
            question=self.question,
            prompt=prompt(self.game, context.asked.question) if context.asked else None,
            answers=context.of_question(),
            otherwise=if_unanswered(self.game, context.asked.question) if context.asked else None,
            countdowns={it.number: it.countdown for it in self.pending},
            calls=context.calls.public if context.calls else (),
            muted=self._muted,
            cannot_save=self._cannot_save,
            expectation=context.expectation(),
            voices=tuple(self.voices.taught),
        )

    def greet(self) -> Record | None:
        """With no table open: say so, or offer a damaged one's backup."""
        return None if self.journal else self._record(Origin(ITSELF), self._tables.missing())

    def handle(self, request: Request, *, continues: bool = False) -> Record:
        """Obey one request. Only `WrongDice` escapes: any other fault is a refusal.

        One that `continues` the last is undone together with it.
        """
        earlier = self.poll()
        if earlier and earlier.response.fault and not self.journal:
            return replace(earlier, source=request.source)  # the table was damaged, and its offer comes first
        if isinstance(request, Heard):
            request = self.voices.with_speaker(request, [it.who for it in self.pending if it.who])
        meanings, dialogue, heard = self._understand(request)
        command = next((it for meaning in reversed(meanings) for it in reversed(meaning.commands)), None)
        origin = Origin(request.source, heard, seat=sender_of(request).seat)
        sent: list[Command | None] = [it for meaning in meanings for it in meaning.commands]
        sent = [request.command] if isinstance(request, Commanded) else sent or [None]
        refusals = (permissions.refusal(request, it, self.journal, self._pending) for it in sent)
        response = earlier.response if earlier else None
        if refused := next(filter(None, refusals), None):
            return Record(request.source, "", None, refused.after(response), self.table, seat=origin.seat)
        before, last = self.journal, self.journal.last_standing() if self.journal else None
        self._dialogue = DialogueState() if self._dry_run else dialogue
        for at, meaning in enumerate(meanings):
            latest = self.journal.last_standing() if self.journal and (at or continues) else None
            follows = latest.id if latest and (continues or latest != last) else None
            origin = replace(origin, summary=meaning.summary, follows=follows)
            response = self._act_on(request, meaning, origin).after(response)
        if self.journal is not before:
            self._dialogue = DialogueState()
        assert response
        record = replace(self._record(origin, response, command), seat=origin.seat)
        if isinstance(request, Heard) and request.at is not None:
            took = time.monotonic() - (request.ended or time.monotonic())
            is_talk = record.response.status == "ignored" and not request.addressed
            return replace(
                record, at=request.at, took=took, speaker=None if is_talk else request.speaker or None
            )
        return record

    def question_spoken(self, number: int) -> None:
        """Start the time of a question or a call, now that the voice has put it."""
        self._pending.spoken(number)

    def hold(self, number: int, sender: Sender = THE_STORYTELLER) -> None:
        """Give a question or a call its whole time again, since someone is busy answering it."""
        if any(it.number == number and permissions.may_hold(sender, it) for it in self._pending):
            self._pending.hold(number)

    def poll(self, *, leaving: bool = False) -> Record | None:
        """Follow other processes and let a question lapse. A record means that there is news."""
        response = self._guarded(lambda: self._catch_up(leaving))
        return self._record(Origin(ITSELF), response) if response.reply else None

    def _catch_up(self, leaving: bool) -> Response:
        if self.journal:
            self.journal.refresh()
        self._follow_journal()
        settled, overdue = None, self._pending.overdue()
        if leaving or self._pending.question in overdue:
            settled, self._unfinished = self._lapse(self._pending.close_question()), None
        owed = self.journal.owed if self.journal else None
        if owed and not (self.question or self._dry_run) and abs(time.time() - owed.asked_at) > ABANDONED:
            settled = self._transactions().settle()
        if calls := [it.saved for it in overdue if it.is_call and it.saved]:
            lapsed = self._transactions().lapse_calls(calls)
            settled = lapsed.after(settled) if lapsed else settled
        return settled or Response("ignored")

    def _follow_journal(self, *, is_told: bool = False) -> None:
        self._pending.follow(None if self._dry_run else self.journal, is_told=is_told)

    def _understand(self, request: Request) -> Plan:
        if isinstance(request, Edited):
            return Plan((Meaning(),), self._dialogue)
        if isinstance(request, Pressed) and self.journal is None:
            return Plan((Meaning(response=self._tables.missing()),), self._dialogue)
        return self.context().understand(request)

    def _act_on(self, request: Request, meaning: Meaning, origin: Origin) -> Response:
        journal, table, asked = self.journal, self.table, self._pending.question
        response = self._guarded(lambda: self._respond(request, meaning, origin))
        is_secret = meaning.command and meaning.command.secret and not isinstance(meaning.command, Reveal)
        if is_secret and response.reply:
            response = withheld(response)
        if isinstance(request, Edited) and response.status == "refused" and not response.fault:
            response = replace(response, spoken=None)  # it may quote an opponent's sheet
        if self.journal is journal and table and not self._dry_run:
            news = self.voices.follow(table, request, meaning, asked.question if asked else None, response)
            response = replace(news.after(response), status=response.status) if news else response
        return response

    def _respond(self, request: Request, meaning: Meaning, origin: Origin) -> Response:
        command = meaning.command
        if command is None and not isinstance(request, Edited):
            return meaning.response
        if isinstance(command, conversation.Repeat) and not (meaning.check or self._dry_run):
            return self._repeat()
        if self._dry_run and not meaning.check:
            return Response("ignored" if isinstance(command, conversation.Cancel) else "done")
        is_about_it = isinstance(command, conversation.DiceAnswer | conversation.Cancel | conversation.Undo)
        asked = self._pending.close_question(is_answered=is_about_it)
        if isinstance(command, conversation.VOICE_COMMANDS) and not meaning.check:
            settled = self._lapse(asked)
            return self.voices.obey(command, request if isinstance(request, Heard) else None).after(settled)
        if meaning.answers and asked and command and not isinstance(command, conversation.DiceAnswer):
            whole = asked.origin.summary if asked.question.then else origin.summary
            return self._resume(asked, command, replace(asked.origin.answered(origin), summary=whole))
        if isinstance(command, conversation.Undo) and asked and asked.is_cancelled_by_undo:
            return Response.saying("done", notice("cancelled"))
        corrects_it = isinstance(command, conversation.Correct) and self._unfinished and not meaning.check
        settled = None if corrects_it or (meaning.check and meaning.check.throws) else self._lapse(asked)
        if meaning.check:
            later = tuple(
                it.as_data() for it in meaning.commands[1:] if not isinstance(it, conversation.COMMANDS)
            )
            response = replace(
                self._ask(meaning, meaning.check), origin=meaning.origin or replace(origin, later=later)
            )
        elif isinstance(request, Edited):
            response = self._transactions().edit(request.change, origin)
        elif isinstance(command, conversation.DiceAnswer):
            response = self._transactions().answer(meaning.owners, command, origin)
        elif isinstance(command, conversation.Cancel):
            response = self._cancel(command, asked)
            if settled and not command.character:
                return settled
        elif len(meaning.commands) > 1:
            response = self._transactions().obey(meaning.commands, origin)
        elif command:
            response = self._obey(command, origin)
        return response if settled and _takes_back(command, response, settled) else response.after(settled)

    def _ask(self, meaning: Meaning, check: Question) -> Response:
        """A question that would tell of a secret, or name someone hidden, is for the Storyteller's screen."""
        asked = Response.saying("asked", prompt(self.game, check), question=check)
        known = public_table(self.table).characters if self.table else ()
        hidden = (
            {it.name for it in self.table.characters} - {it.name for it in known} if self.table else set()
        )
        is_secret = any(it.secret or it.private for it in meaning.commands)
        is_secret = is_secret or any(it in str(asked.reply) for it in hidden)
        return withheld(asked) if is_secret else asked

    def _cancel(self, command: conversation.Cancel, asked: Pending | None) -> Response:
        if asked and not command.character:
            return Response.saying("done", notice("cancelled"))
        has_calls = any(it.is_call for it in self._pending)
        cancelled = self._transactions().cancel_calls(command.character) if has_calls else None
        return cancelled or Response.saying("done", notice("nothing_to_cancel"))

    def _resume(self, asked: Pending, command: Command, origin: Origin) -> Response:
        """An answer that is refused leaves its question open, and so the roll that waits on it."""
        before = self.table
        if self.game and type(command) in self.game.rulebook.rules and not command.query:
            response = self._transactions().resume(asked, command, origin)
        else:
            response = self._obey(command, origin)
        is_wrong = response.status == "refused" and asked.question.missing and self.table is before
        if is_wrong and not (asked.saved or isinstance(command, conversation.TABLE_COMMANDS)):
            return replace(response, question=asked.question, origin=asked.origin)
        return response

    def _lapse(self, asked: Pending | None) -> Response | None:
        return self._transactions().settle() if asked and asked.saved and self.journal else None

    def _obey(self, command: Command, origin: Origin) -> Response:
        match command:
            case conversation.Repeat():
                return self._repeat()
            case conversation.Correct() if self._unfinished:
                return self._transactions().correct_unfinished(command, self._unfinished, origin)
            case conversation.Help(topic=str(topic)):
                known = parser_for(self.game, self.table and public_table(self.table), self._wake_word)
                return Response("done", *help_with(known, topic))
            case conversation.Help():
                return Response("done", help.full_help(self.parser), help.short_help(self.parser))
            case conversation.Recap() if self.journal:
                return last_time(self.journal)
            case conversation.TellAddress():
                return self._tell_address()
            case conversation.StopListening():
                self._muted = True
                return Response.saying("done", notice("muted", wake_word=self._wake_word))
            case conversation.StartListening():
                self._muted = False
                return Response.saying("done", notice("listening"))
            case conversation.TryVoice():
                return speech.sample(command)
            case conversation.TurnVolume():
                return speech.turn_volume(self.table, louder=command.louder, saves=self._sets_volume)
            case ChangeSetting():
                command = speech.with_voice_checked(command)
        if isinstance(command, conversation.TABLE_COMMANDS):
            return self._tables.obey(command, origin)
        return self._transactions().obey([command], origin)

    def _tell_address(self) -> Response:
        if (address := self._page_address()) is None:
            return Response.saying("refused", notice("no_page"))
        spoken = notice("page_is_at", address=spoken_address(address))
        return Response("done", notice("page_is_at", address=address), spoken)

    def _repeat(self) -> Response:
        if (said := self._last_said) is None:
            return Response.saying("refused", notice("nothing_to_repeat"))
        return Response("done", said.reply, said.spoken, secret=said.secret, repeats=self.question)

    def _transactions(self) -> Transactions:
        if self.journal is None:
            raise RenfieldError(notice("no_table"))
        return Transactions(self.journal, self._source)

    def _guarded(self, work: Callable[[], Response]) -> Response:
        try:
            return work()
        except WrongDice:
            raise
        except DamagedTable:
            self._pending.close_question()
            self._tables.close()
            return replace(self._tables.missing(damaged=True), fault=True)
        except CannotSave as error:
            return replace(Response.saying("refused", notice("could_not_save", cause=str(error))), fault=True)
        except RenfieldError as error:
            return Response.saying("refused", sentence(str(error)))

    def _record(self, origin: Origin, response: Response, command: Command | None = None) -> Record:
        """Open the result's question and calls, and remember what may be repeated or corrected."""
        number = response.repeats
        if response.fault or (response.status == "done" and not (command and command.query)):
            self._cannot_save = response.fault
        if not self._dry_run:
            before = self._pending.open
            self._follow_journal(is_told=True)
            if question := response.question:
                self._pending.ask(
                    question,
                    response.origin or origin,
                    patient=self.parser.book.asking(question.topic).patient,
                    saved=self.journal.owed if self.journal and question.holds_dice else None,
                )
            if self._pending.open and self._pending.open[-1] not in before:
                number = self._pending.latest
            self._last_said = response if response.spoken else self._last_said
            self._unfinished = left_unfinished(response, command, self._unfinished)
        return Record(origin.source, origin.heard, command, response, self.table, number)


def _takes_back(command: Command | None, response: Response, settled: Response) -> bool:
    """Whether a command undid or rerolled the roll that it made lapse: its default then goes untold."""
    same_roller = response.roll and settled.roll and response.roll.who == settled.roll.who
    is_undone = isinstance(command, conversation.Undo) and response.status == "done"
    return is_undone or bool(isinstance(command, Amend) and same_roller)
