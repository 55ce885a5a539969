"""The voices that a table has been taught: who spoke, lessons, and forgetting.

Nothing here goes through the journal, so no lesson or forgetting can be undone.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from assistant import hearing
from assistant.hearing.heard import Heard
from assistant.hearing.speakers.embedding import Embedding, mean_of
from assistant.hearing.speakers.store import read_voices, stamp_of, write_voices
from assistant.language.replies.messages import notice, prompt
from assistant.language.replies.prose import listed, sentence
from assistant.session.meaning import Meaning
from assistant.session.record import Response
from assistant.session.requests import Request
from assistant.session.tables import Tables
from models.character import Character
from models.commands import Command
from models.conversation import (
    VOICE_COMMANDS,
    Cancel,
    Correct,
    ForgetVoice,
    LearnVoice,
    LessonLine,
    Redo,
    StopListening,
    Undo,
)
from models.errors import RenfieldError
from models.events import Topic
from models.outcomes import Question
from models.table import STORYTELLER, AnyTable

LESSON = 6.0
"""The weight that a lesson collects: about ten seconds of speech."""

# Log odds, as `log_odds` gives them.
PLAUSIBLE = -3.0
"""Below this an utterance is not learnt from, whoever claims it. The Storyteller may have relayed a roll."""

ALIKE = 10.0
"""Above this two voices will often be confused, if they are not one person's."""


@dataclass
class _Utterance:
    """The last thing that someone said of themself, which may yet be claimed."""

    voice: Embedding
    learnt: tuple[str, Embedding] | None = None  # whose voice took it in, and that voice as it was before


class Voices:
    """Those of the table in play, by character. The Storyteller's goes by `STORYTELLER`."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._saved: dict[str, Embedding] = {}
        self._stamp: object = None
        self._damage: RenfieldError | None = None
        self._lesson: list[Embedding] = []
        self._last: _Utterance | None = None
        self._departed: list[tuple[Path, Character, Embedding]] = []  # never saved: only an undo needs them

    @property
    def taught(self) -> Mapping[str, Embedding]:
        """As they are on the disk, where another process may have changed them."""
        if (journal := self._tables.journal) is None:
            return {}
        if (stamp := stamp_of(journal.path)) != self._stamp:
            self._last = None if self._stamp else self._last  # unless the change is our own
            self._stamp, self._saved, self._damage = stamp, {}, None
            try:
                self._saved = read_voices(journal.path)
            except RenfieldError as error:
                self._damage = error
        if not self._saved:
            return {}
        names = {STORYTELLER, *(sheet.name for sheet in journal.table.characters)}
        return {name: voice for name, voice in self._saved.items() if name in names}

    @property
    def knows_a_player(self) -> bool:
        return any(name != STORYTELLER for name in self.taught)

    def trouble(self) -> str | None:
        """Why voices that were taught cannot be told apart, if so."""
        try:
            if self.taught:
                hearing.load_speaker_encoder()
        except RenfieldError as error:
            return notice("voices_unknown", cause=str(error))
        return notice("voices_unknown", cause=str(self._damage)) if self._damage else None

    def with_speaker(self, heard: Heard, awaited: Collection[str]) -> Heard:
        if not (heard.voice and (voices := self.taught)):
            return heard
        return replace(heard, speaker=hearing.identify(heard.voice, voices, awaited))

    def is_lesson_line(self, heard: Heard, means: Command | None) -> bool:
        """Whether it is in the voice that began the lesson, and no wish to stop. Others may be talking."""
        if heard.voice is None or isinstance(means, (Cancel, Undo, StopListening, *VOICE_COMMANDS)):
            return False
        return not self._lesson or hearing.log_odds(heard.voice, mean_of(self._lesson)) > 0

    def obey(self, command: Command, heard: Heard | None) -> Response:
        voice, speaker = (heard.voice, heard.speaker) if heard else (None, None)
        match command:
            case LessonLine(name=name) if voice:
                self._lesson.append(voice)
                return self._go_on(name)
            case LearnVoice():
                return self._start_lesson(command)
            case ForgetVoice():
                return self._forget(command, speaker)
        names = [called(name) for name in self.taught]
        known = notice("voices", names=listed(names)) if names else notice("no_voices")
        return Response.saying("done", self.trouble() or known)

    def name_of(self, character: str | None) -> str:
        """The name that a character's voice goes by, or with None the Storyteller's."""
        if (journal := self._tables.journal) is None:
            raise RenfieldError(notice("no_table"))
        if character is None:
            return STORYTELLER
        if (sheet := journal.table.find(character)) is None:
            raise RenfieldError(f"nobody here is called {character}")
        return str(sheet.name)

    def learn(self, name: str, windows: Sequence[Embedding]) -> str:
        """Add to a voice, or replace it if the character has another player now. Gives the reply."""
        voices, new = dict(self.taught), mean_of(windows)
        old = voices.pop(name, None)
        voice = mean_of([old, new]) if old and hearing.log_odds(new, old) > 0 else new
        alike = [called(other) for other, it in voices.items() if hearing.log_odds(voice, it) > ALIKE]
        self._save(voices | {name: voice})
        self._last = None
        remarks = [notice("voice_learnt", who=called(name))]
        remarks += [notice("voice_alike", names=listed(alike))] if alike else []
        remarks += [notice("voice_short")] if voice.weight < LESSON / 2 else []
        return " ".join(remarks)

    def follow(
        self, before: AnyTable, request: Request, meaning: Meaning, asked: Question | None, response: Response
    ) -> Response | None:
        """Learn from a request that has been dealt with, and keep up with the characters. Gives any news."""
        command, voice = meaning.command, request.voice if isinstance(request, Heard) else None
        if isinstance(command, LearnVoice) and not meaning.answers:  # its first line outlasts any question
            self._lesson = [voice] if voice and command.is_speaker else []
        if claimant := _claimant(meaning, asked):
            if response.status != "refused":
                self._claim(claimant)
        elif meaning.is_own and voice:
            self._last = _Utterance(voice)
        elif command and not meaning.answers:
            self._last = None
        try:
            if any(isinstance(it, Undo | Redo) for it in meaning.commands):
                self._welcome_back(before)
            return self._follow_characters(before)
        except RenfieldError as error:
            return Response.saying("done", sentence(str(error)))

    def _claim(self, name: str) -> None:
        """The last utterance was this character's. Only a voice that was taught learns from it."""
        if (last := self._last) is None:
            return
        voices = dict(self.taught)
        if last.learnt and last.learnt[0] in voices:
            voices[last.learnt[0]] = last.learnt[1]
        last.learnt = None
        if name in voices and hearing.log_odds(last.voice, voices[name]) > PLAUSIBLE:
            last.learnt = name, voices[name]
            voices[name] = mean_of([voices[name], last.voice])
        if voices != self.taught:
            with suppress(RenfieldError):  # the command is done, and a voice can do without one utterance
                self._save(voices)

    def _follow_characters(self, before: AnyTable) -> Response | None:
        """Let a voice follow its character's new name, and erase one whose character has gone."""
        kept, saved = self.taught, self._saved
        if not ((journal := self._tables.journal) and (orphans := saved.keys() - kept.keys())):
            return None
        renames = dict(_renames(before, journal.table))
        self._save({**kept, **{renames[old]: saved[old] for old in orphans & renames.keys()}})
        gone = list(filter(None, map(before.find, sorted(orphans - renames.keys()))))
        self._departed += [(journal.path, sheet, saved[sheet.name]) for sheet in gone]
        told = [sheet.name for sheet in gone if not sheet.npc]
        return Response.saying("done", notice("voice_forgotten", who=listed(told))) if told else None

    def _welcome_back(self, before: AnyTable) -> None:
        """Give their voices to those whom an undo or a redo has brought back. A namesake gets none."""
        for departed in self._departed[::-1]:
            (path, sheet, voice), journal = departed, self._tables.journal
            is_back = journal and journal.path == path and journal.table.find(sheet.name) == sheet
            if is_back and not before.find(sheet.name):
                self._save({sheet.name: voice, **self.taught})
                self._departed.remove(departed)

    def _start_lesson(self, command: LearnVoice) -> Response:
        hearing.load_speaker_encoder()  # or it says what to run
        if not (command.character or command.storyteller):
            return _whose(command)
        return self._ask_for_lines(self.name_of(command.character))

    def _go_on(self, name: str) -> Response:
        if sum(it.weight for it in self._lesson) >= LESSON:
            windows, self._lesson = self._lesson, []
            return Response.saying("done", self.learn(name, windows))
        # In writing only: Renfield cannot hear while it speaks.
        question = self._ask_for_lines(name).question
        return Response("asked", notice("voice_go_on", who=called(name)), question=question)

    def _ask_for_lines(self, name: str) -> Response:
        line, facts = LessonLine(name=name), {"who": called(name)}
        question = Question(topic=Topic.LESSON, command=line, missing="speech", facts=facts)
        return Response.saying("asked", prompt(None, question), question=question)

    def _forget(self, command: ForgetVoice, speaker: str | None) -> Response:
        if command.character or command.storyteller or command.everyone:
            name = self.name_of(command.character)
        elif speaker is None:
            return _whose(command)
        else:
            name = speaker
        voices = self.taught
        self._save({} if command.everyone else {who: it for who, it in voices.items() if who != name})
        self._last = None
        self._departed = [it for it in self._departed if not (command.everyone or it[1].name == name)]
        if command.everyone:
            return Response.saying("done", notice("voices_forgotten"))
        reason = "voice_forgotten" if name in voices else "voice_not_known"
        return Response.saying("done", notice(reason, who=called(name)))

    def _save(self, voices: Mapping[str, Embedding]) -> None:
        if journal := self._tables.journal:
            write_voices(journal.path, voices)
            self._stamp = None


def called(name: str) -> str:
    return name or "the Storyteller"


def _whose(command: Command) -> Response:
    question = Question(topic=Topic.WHOSE_VOICE, command=command, missing="character")
    return Response.saying("asked", prompt(None, question), question=question)


def _claimant(meaning: Meaning, asked: Question | None) -> str | None:
    """Whom a request names as the one who just spoke: by answering "Who?", or by "no, that was Jordan"."""
    command = None if meaning.check else meaning.command
    if isinstance(command, Correct):
        return command.character
    if meaning.answers and asked and asked.topic in (Topic.WHO, Topic.CONFIRM_WHO, Topic.WHOSE):
        return getattr(command, str(asked.missing), None)
    return None


def _renames(before: AnyTable, after: AnyTable) -> list[tuple[str, str]]:
    """By a command, an undo or an edit: a renamed sheet keeps its place and all else."""
    return [
        (old.name, new.name)
        for old, new in zip(before.characters, after.characters, strict=False)
        if old.name != new.name
        and len(before.characters) == len(after.characters)
        and old.replace(name=new.name, sounds_like=new.sounds_like) == new
    ]
