"""All that waits for someone: one question at most, and a call for each character's own dice."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from assistant.game import Game
from assistant.journal.entry import SavedPending
from assistant.journal.journal import Journal
from assistant.session.public import Countdown
from assistant.session.record import Origin
from models.conversation import DiceAnswer, Undo
from models.events import Topic
from models.outcomes import Question

ANSWER_TIME = 10.0  # seconds, from when the question was spoken
SET_UP_TIME = 120.0  # the same for a set-up question, whose answer may have to be looked up
CALL_TIME = 120.0  # the same for a call
SPEAKING_TIME = 30.0  # the longest that a question waits for the voice before its time starts anyway


@dataclass(frozen=True)
class Pending:
    """A question, an offer, a doubtful hearing or a call.

    A call outlasts other commands, and lapses with no roll. The rest lapse at the next command, and take
    their default if dice are thrown.
    """

    number: int  # later ones have higher numbers
    question: Question
    origin: Origin
    saved: SavedPending | None  # the journal's copy, of a call or of thrown dice
    patience: float
    since: float  # when its time starts, by the session's clock
    is_passed_over: bool = False  # a call that was open when nobody claimed an answer

    @property
    def is_call(self) -> bool:
        return self.question.topic == Topic.CALL

    @property
    def countdown(self) -> Countdown:
        return Countdown(self.patience, self.since + self.patience)

    @property
    def who(self) -> str | None:
        """Whose dice it calls for. A call that named nobody is for whoever answers."""
        return self.question.call.who if self.question.call else None

    @property
    def is_cancelled_by_undo(self) -> bool:
        """Whether its command has done nothing yet: no dice wait, and this is no offer made afterwards.

        To "Undo that?" the same words again mean yes.
        """
        is_offer = self.question.missing is None and self.question.topic != Topic.CONFIRM
        return not (self.saved or is_offer or isinstance(self.question.command, Undo))


class PendingList:
    """The journal decides which calls are open, so that other processes and a restart share them.

    With `aloud`, time starts once the voice has put the question.
    """

    def __init__(self, clock: Callable[[], float], *, aloud: bool) -> None:
        self.open: tuple[Pending, ...] = ()
        self._clock, self._delay = clock, SPEAKING_TIME if aloud else 0.0
        self._numbers = count(1)

    def __iter__(self) -> Iterator[Pending]:
        return iter(self.open)

    @property
    def question(self) -> Pending | None:
        return next((it for it in self if not it.is_call), None)

    @property
    def latest(self) -> int | None:
        return self.open[-1].number if self.open else None

    def age(self, pending: Pending) -> float:
        return self._clock() - pending.since

    def overdue(self) -> list[Pending]:
        return [it for it in self if self.age(it) >= it.patience]

    def ask(self, question: Question, origin: Origin, *, patient: bool, saved: SavedPending | None) -> None:
        """Open a question in place of any other."""
        self.close_question()
        self._add(question, origin, saved, SET_UP_TIME if patient else ANSWER_TIME, self._delay)

    def close_question(self, *, is_answered: bool = False) -> Pending | None:
        """When nobody owns up to an answer, the calls that it could be to stop competing with later ones."""
        closed, calls = self.question, [it for it in self if it.is_call]
        is_unclaimed = bool(closed and not is_answered and _could_be_to_any(closed.question, calls))
        self.open = tuple(replace(it, is_passed_over=True) if is_unclaimed else it for it in calls)
        return closed

    def follow(self, journal: Journal | None, *, is_told: bool = False) -> None:
        """Hold just the journal's calls. Unless new ones are about to be told, their time has begun."""
        calls = [it for it in journal.pending if it.is_call] if journal else []
        self.open = tuple(it for it in self if not it.is_call or it.saved in calls)
        known = [it.saved for it in self]
        for saved in calls:
            if journal and saved not in known:
                self.open = tuple(  # an undone roll that nobody makes again must not put later ones in doubt
                    replace(it, is_passed_over=True)
                    if it.saved and it.saved.is_reopened and not saved.is_reopened
                    else it
                    for it in self
                )
                # A Pi has no clock of its own, so after a restart a call may seem to lie in the future.
                start = self._delay if is_told else -max(0.0, time.time() - saved.asked_at)
                self._add(call_of(journal.game, saved), Origin.of(saved), saved, CALL_TIME, start)

    def spoken(self, number: int) -> None:
        now = self._clock()
        self.open = tuple(replace(it, since=now) if _starts(it, number, now) else it for it in self)

    def hold(self, number: int) -> None:
        """Give one its whole time again."""
        now = self._clock()
        self.open = tuple(replace(it, since=max(it.since, now)) if it.number == number else it for it in self)

    def _add(
        self, question: Question, origin: Origin, saved: SavedPending | None, patience: float, start: float
    ) -> None:
        self.open += (Pending(next(self._numbers), question, origin, saved, patience, self._clock() + start),)


def call_of(game: Game, saved: SavedPending) -> Question:
    """A saved call as the question that its rule raised."""
    command, missing = game.rulebook.command(saved.command), None if saved.handful else "character"
    return Question(
        topic=Topic.CALL, command=command, missing=missing, throws=saved.throws, call=saved.handful
    )


def _could_be_to_any(question: Question, calls: list[Pending]) -> bool:
    """Whether it asks "Four: whose?", or "Debs, four?" of the only call that is still awaited."""
    is_only_call = sum(not it.is_passed_over for it in calls) == 1
    return question.topic == Topic.WHOSE or (isinstance(question.command, DiceAnswer) and is_only_call)


def _starts(pending: Pending, spoken: int, now: float) -> bool:
    """One reply may put several calls, and a question that is repeated gets its time again."""
    return pending.number == spoken or (pending.number < spoken and pending.since > now)
