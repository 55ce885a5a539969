"""`renfield listen`."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from assistant.cli.learn import learn_from_files
from assistant.cli.options import (
    DiceOption,
    DryRunOption,
    EngineOption,
    GameOption,
    JsonOption,
    ModeOption,
    SeedOption,
    TableOption,
    VoskModelOption,
    dice_source,
)
from assistant.console.open_table import open_journal
from assistant.console.output import notify, print_record, printable
from assistant.files.device_file import load_device_settings
from assistant.games import GAMES
from assistant.hearing.heard import Heard
from assistant.language.grammar import Expectation
from assistant.session.record import Record, Response, Status
from assistant.session.session import Session
from assistant.session.tables import Tables
from models.errors import RenfieldError

if TYPE_CHECKING:
    from assistant.hearing import Pipeline

FilesArgument = Annotated[list[str], Argument(metavar="FILE...", help="WAV, FLAC, Ogg or MP3 recordings.")]
PhrasesOption = Annotated[
    Path | None,
    Option("--phrases", metavar="FILE", help="With --dry-run: hear this hassil file in place of the game."),
]
LearnOption = Annotated[
    str | None,
    Option(
        "--learn", metavar="NAME", help="Learn these as the voice of NAME's player, or of the Storyteller."
    ),
]
STATUSES: dict[str, Status] = {"sure": "done", "doubtful": "asked", "talk": "ignored"}


def listen(
    files: FilesArgument,
    table: TableOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
    dice: DiceOption = None,
    seed: SeedOption = None,
    dry_run: DryRunOption = False,
    engine: EngineOption = None,
    vosk_model: VoskModelOption = None,
    mode: ModeOption = None,
    phrases: PhrasesOption = None,
    learn: LearnOption = None,
) -> None:
    """Play audio files through the microphone's own path, in order. Makes no sound."""
    from assistant.audio.files import check_readable
    from assistant.files.text import read_text
    from assistant.hearing import Pipeline, load_engines, name_warnings
    from assistant.hearing.grammar.phrase_file import read_phrase_file

    if phrases and not dry_run:
        raise RenfieldError("--phrases needs --dry-run, because its sentences are not commands")
    if phrases and learn is not None:
        raise RenfieldError("--learn needs a table, so it cannot go with --phrases")
    device = load_device_settings(engine=engine, vosk_model=vosk_model, mode=mode)
    source, player = dice_source(dice, seed), _Player(files)
    for file in files:
        check_readable(Path(file))

    def pipeline_for(expectation: Expectation) -> Pipeline:
        engines, notices = load_engines(device.engine, device.vosk_model)
        for line in notices + name_warnings(expectation.names):
            notify(line)
        return Pipeline(engines, expectation, mode=device.mode, wake_word=device.wake_word)

    if phrases:
        sentences = read_phrase_file(phrases, read_text)
        for heard in player.play(pipeline_for(sentences)):
            _print_sentence(heard, sentences, as_json=as_json)
        return
    journal = open_journal(table, game)
    tables = Tables(GAMES, journal.path, journal)
    with Session(tables, source, dry_run=dry_run, wake_word=device.wake_word, clock=player.clock) as session:
        if learn is not None:
            learn_from_files(session, learn, files, as_json=as_json, dry_run=dry_run)
            return
        if trouble := session.voices.trouble():
            notify(trouble)
        pipeline = pipeline_for(session.expectation())
        for heard in player.play(pipeline):
            print_record(session.handle(heard), as_json=as_json)
            pipeline.expect(session.expectation())
        if settled := session.poll(leaving=True):
            notify(settled.response.reply or "")


class _Player:
    """Plays files, and tells the time by them, so that a question lapses alike on any machine."""

    def __init__(self, files: list[str]) -> None:
        self._files = files
        self._seconds = 0.0

    def clock(self) -> float:
        return self._seconds

    def play(self, pipeline: "Pipeline") -> Iterator[Heard]:
        """Everything heard, and at least one thing for each file."""
        for file in self._files:
            pipeline.source, started, heard = file, self._seconds, None
            for heard in self._play_one(pipeline, Path(file)):
                yield heard
            if heard is None:
                yield Heard("", "talk", source=file, at=self._seconds - started)

    def _play_one(self, pipeline: "Pipeline", path: Path) -> Iterator[Heard]:
        from assistant.audio.files import read_blocks
        from assistant.audio.samples import RATE

        pipeline.hold(pipeline.mode == "button")
        for block in read_blocks(path):
            self._seconds += len(block) / RATE
            yield from pipeline.feed(block)
        yield from pipeline.finish()


def _print_sentence(heard: Heard, sentences: Expectation, *, as_json: bool) -> None:
    meaning = None if heard.certainty == "talk" else sentences.meaning(heard.text, heard.addressed)
    text, status = meaning.key if meaning else "", STATUSES[heard.certainty]
    if meaning and meaning.cost:
        status = "asked"
    if as_json:
        took = time.monotonic() - heard.ended if heard.ended else 0.0
        record = Record(heard.source, text, None, Response(status), None, at=heard.at, took=took)
        print_record(record, as_json=True)
    elif status != "ignored":
        print(printable(f"{text}{'?' if status == 'asked' else ''}"), flush=True)
