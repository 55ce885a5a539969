"""The lines to learn from, each with the conversation before it and the commands that it means."""

import csv
import re
import tomllib
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import cycle, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from assistant.dialogue.clauses import Passage
from assistant.dialogue.door import Act, Context, Utterance
from assistant.dialogue.interpreter import interpret
from assistant.dialogue.mentions import mentions_in
from assistant.dialogue.noting import noting
from assistant.dialogue.state import DialogueState
from assistant.language.tokens import tokenize
from assistant.session.requests import Typed
from models.sender import THE_STORYTELLER, UNKNOWN_VOICE, Sender
from tests.table_talk import sample, talking

TESTS, LINES = Path(__file__).parents[2] / "tests", Path(__file__).with_name("lines")
SCENES = sorted(it for it in TESTS.glob("scenes/*/*.toml") if not it.parent.name.startswith("held_out"))
SHORT_CALL = re.compile(r"(Debs|Jordan|Rayne|Marcus|Elena),?( [\w']+,?){2,14}\.")
JOINTS = (", and ", ". ", " and ", ", and ", ", ")
PRELUDES = {
    "v5": ("debs rolls wits plus awareness", "rouse for jordan", "rayne takes two superficial"),
    "bloodstarved": ("charisma test for debs", "hunger check for jordan", "rayne takes two damage"),
}


@dataclass(frozen=True)
class KnownTurn:
    utterance: Utterance
    state: DialogueState
    context: Context
    meant: tuple = ()


def scene_turns(path):
    """A file's scenes. The plain phrases play the table, so no turn rests on how another was read."""
    document = tomllib.loads(path.read_text())
    for scene in document["scene"]:
        with _playing(document["game"], scene.get("given"), scene.get("settings")) as session:
            state = _after(DialogueState(), _played(session, scene.get("before", ())))
            for line in scene["lines"]:
                utterance = _overheard(line["says"], line["who"] if scene.get("voices") else None)
                state, context = state.next_line(0), session.context().for_dialogue()
                turn = KnownTurn(utterance, state, context, _played(session, line.get("means", ())))
                if not line["says"].startswith("Renfield"):
                    yield turn
                state = _after(_noted(turn), turn.meant, is_declared=bool(utterance.sender.character))


def lone_turns(game):
    """Those of `lines/`, by turns after nothing, after a command and during a call, in any voice or typed."""
    settings = list(_settings(game))
    lines = [*lines_of("any_game"), *lines_of(game), *((None, it, None) for it in _chatter())]
    for at, ((who, said, means), (state, context)) in enumerate(zip(lines, cycle(settings))):
        if (meant := _meaning(means, settings[0][1]) if means else ()) or not means:
            yield KnownTurn(_overheard(said, who if at % 2 else None), state, context, meant)
            if who and at % 3 == 0:
                yield KnownTurn(Utterance(said), state, context, meant)
            if not (meant or context.calls) and any(it.is_number for it in tokenize(said)):
                yield KnownTurn(_overheard(said), *settings[-1 - at % 2])
            if who == "Storyteller" and meant:
                yield from _nameless(said, state, context, meant, at)


def paired_turns(game):
    """Short calls that start with a name, two to a line, since few were written so."""
    state, context = next(_settings(game))
    spoken = [(it["said"], it["means"]) for is_call, it in phrasings() if is_call and it["game"] == game]
    spoken += [(said, means) for who, said, means in lines_of(game) if who == "Storyteller" and means]
    calls = [(said, _meaning(means, context)) for said, means in spoken if SHORT_CALL.fullmatch(said)]
    calls.sort(key=lambda it: crc32(it[0].encode()))
    for at, ((first, one), (second, other)) in enumerate(pairwise(calls)):
        if one and other and one[0].names != other[0].names:
            said = first.removesuffix(".") + JOINTS[at % len(JOINTS)] + second
            yield KnownTurn(_overheard(said, "Storyteller" if at % 2 else None), state, context, one + other)


def phrasing_turns(game):
    """The tests' single lines, which but for the calls are typed."""
    settings = cycle([(replace(state, addressed=None), it) for state, it in _settings(game) if not it.calls])
    yield from (KnownTurn(Utterance(it), *next(settings)) for it in _chatter())
    for at, (is_call, row) in enumerate(it for it in phrasings() if it[1]["game"] == game):
        state, context = next(settings)
        said, meant = row["said"], _meaning(row["means"], context)
        yield KnownTurn(_overheard(said) if is_call else Utterance(said), state, context, meant)
        yield from _nameless(said, state, context, meant, at) if is_call else ()


def scene_lines():
    """Every line of the scenes, with its game."""
    for document in (tomllib.loads(it.read_text()) for it in SCENES):
        yield from ((document["game"], line) for scene in document["scene"] for line in scene["lines"])


def phrasings():
    """Every row of the tests' tables of single lines, and whether it is a spoken call."""
    for path in sorted(TESTS.glob("phrasings/*/*.tsv")):
        rows = csv.DictReader(path.read_text().splitlines(), delimiter="\t")
        yield from ((path.stem == "calls", it) for it in rows)


def lines_of(name):
    """Who said each line of a file, if that is given; its words; and its plain phrase, unless it is talk."""
    lines = (LINES / f"{name}.txt").read_text().splitlines()
    return [re.fullmatch(r"(?:\[(\w+)\] )?([^\t]*)(?:\t(.*))?", it).groups() for it in lines]


def _nameless(said, state, context, meant, at):
    """A call without its "Debs,", since most real ones name nobody. By turns, Debs was addressed before."""
    names = meant[0].names[:1] if meant else ()
    if names and (rest := re.sub(rf"(^|(?<=[.,] )){names[0]}, |, {names[0]}(?=[.?!])", "", said)) != said:
        state = state.addressing(names) if at % 3 else replace(state, addressed=None)
        yield KnownTurn(
            _overheard(rest[0].upper() + rest[1:], "Storyteller" if at % 2 else None), state, context, meant
        )


def _chatter():
    return [line for it in sorted(TESTS.glob("phrasings/*/*.txt")) for line in it.read_text().splitlines()]


def _settings(game):
    """Seven states with their tables. The number is prime, so each comes with every kind of sender."""
    roll, check, blow = PRELUDES[game]
    rolled = [("renfield", it) for it in ([], [roll], [check], [blow], [])]
    for at, (dice, phrases) in enumerate((*rolled, ("players", [roll]), ("players", [check]))):
        with _playing(game, None, {"dice": dice}) as session:
            state = _after(DialogueState(), _played(session, phrases))
            context = replace(session.context().for_dialogue(), allows=lambda _: True)  # nobody here is hurt
            yield replace(state, line=1 + at % 3), context


@contextmanager
def _playing(game, given, settings):
    table = sample(game, given=given, settings=settings)
    with TemporaryDirectory() as folder, talking(Path(folder, "table.db"), table) as talk:
        yield talk.session


def _overheard(text, who=None):
    sender = THE_STORYTELLER if who == "Storyteller" else Sender("player", who) if who else UNKNOWN_VOICE
    return Utterance(text, sender, addressed=False, spoken=True)


def _played(session, phrases):
    return tuple(filter(None, (session.handle(Typed(it)).command for it in phrases)))


def _meaning(phrase, context):
    return tuple(it.command for it in interpret(Utterance(phrase), DialogueState(), context)[0].acts)


def _noted(turn):
    utterance, table, parser = turn.utterance, turn.context.table, turn.context.parser
    passage = Passage(parser, parser.line(utterance.text))
    mentions = mentions_in(passage, utterance.sender, turn.state, table)
    return noting(turn.state, passage, mentions, utterance, table)


def _after(state, commands, *, is_declared=False):
    return state.after([Act(it) for it in commands], is_declared=is_declared)
