"""The session's own thread. Everyone else only puts requests on its queue."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self, TypeVar

from assistant.language.replies.messages import notice
from assistant.session.dice_source import WrongDice
from assistant.session.public import PublicUpdate
from assistant.session.record import ITSELF, Record, Response, State, Update
from assistant.session.requests import Request
from assistant.session.session import Session
from models.sender import THE_STORYTELLER, Sender

T = TypeVar("T")
Job = tuple[Callable[[Session], Any], Future[Any]]
TICK = 0.1  # seconds between looks at the clock, and at what other processes have written
log = logging.getLogger(__name__)


class SessionThread:
    """Runs a session, and tells its watchers of every record and change.

    Watchers are called on this thread, in the order they were added, so they must not block.
    """

    def __init__(self, session: Session) -> None:
        self.state: State = session.state()
        self.heartbeat = time.monotonic()  # when the thread last went round its loop
        self.failure: WrongDice | None = None  # set when the run cannot go on
        self._session, self._pending = session, session.pending
        self._watchers: list[Callable[[Update], None]] = []
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="session", daemon=True)
        self._complaint: str | None = None

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Finish what is queued, then stop."""
        self._jobs.put(None)
        self._thread.join()

    def watch(self, watcher: Callable[[Update], None]) -> None:
        """Follow all that happens, secrets included."""
        self._watchers.append(watcher)

    def watch_public(self, watcher: Callable[[PublicUpdate], None]) -> None:
        """Follow what the players may know."""
        self.watch(lambda update: watcher(update.public))

    def submit(self, first: Request, *others: Request) -> Future[Record]:
        """The one way in, for every input.

        Several requests are handled with nothing between them, up to the first that is not done. They give
        one record, which has all their replies, and one undo takes them all back.
        """
        return self.call(lambda session: self._handle(session, first, *others))

    def greet(self) -> None:
        """With no table open: say so, or offer a damaged one's backup."""
        self.call(lambda session: self._publish(session.greet()))

    def question_spoken(self, number: int) -> None:
        self.call(lambda session: session.question_spoken(number))

    def hold(self, number: int, sender: Sender = THE_STORYTELLER) -> None:
        self.call(lambda session: session.hold(number, sender))

    def call(self, job: Callable[[Session], T]) -> Future[T]:
        """Run a function on the session's thread: the way to read its journal."""
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return future

    def _run(self) -> None:
        while True:
            self.heartbeat = time.monotonic()
            with suppress(queue.Empty):
                if (queued := self._jobs.get(timeout=TICK)) is None:
                    self._do(lambda session: self._publish(session.poll(leaving=True)), Future())
                    return
                self._do(*queued)
                continue
            self._do(self._poll, Future())

    def _do(self, job: Callable[[Session], T], future: Future[T]) -> None:
        future.set_running_or_notify_cancel()  # a request is obeyed even if its sender has gone
        try:
            result = job(self._session)
        except Exception as error:
            if isinstance(error, WrongDice):
                self.failure = error
            else:
                log.exception("A request failed, and changed nothing")
            if future.running():
                future.set_exception(error)
        else:
            if future.running():
                future.set_result(result)

    def _poll(self, session: Session) -> None:
        record = session.poll()
        complaint = record.response.reply if record and record.response.status == "refused" else None
        if complaint is None or complaint != self._complaint:  # a lasting fault is told once
            self._publish(record)
        self._complaint = complaint

    def _handle(self, session: Session, first: Request, *others: Request) -> Record:
        before = session.table
        try:
            record = session.handle(first)
            for request in others:
                if record.response.status == "done":
                    later = session.handle(request, continues=session.table is not before)
                    record = replace(later, response=later.response.after(record.response))
        except WrongDice:
            raise
        except Exception:
            self._publish(
                Record(ITSELF, "", None, Response.saying("refused", notice("failed")), session.table)
            )
            raise
        self._publish(record)
        return record

    def _publish(self, record: Record | None) -> None:
        session, known = self._session, self.state
        is_same = session.table is known.table and tuple(session.voices.taught) == known.voices
        if record is None and is_same and session.pending == self._pending:
            return
        self.state, self._pending = session.state(), session.pending
        for watcher in self._watchers:
            try:
                watcher(Update(self.state, record))
            except Exception:
                log.exception("An output failed; play goes on")
