"""What goes in at the dialogue's door, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.game import Game
from assistant.language.parsing.parser import Parser
from assistant.language.parsing.readings import Doubt, Shared
from assistant.language.parsing.unused_words import Unused
from models.commands import Command
from models.conversation import DiceAnswer
from models.outcomes import Question
from models.rolls import Handful
from models.sender import THE_STORYTELLER, Sender
from models.table import AnyTable


@dataclass(frozen=True)
class Utterance:
    """One person's turn to speak, or one typed line."""

    text: str
    sender: Sender = THE_STORYTELLER
    addressed: bool = True  # it was typed, or came with the wake word or the talk button
    spoken: bool = False
    is_doubtful: bool = False  # its words may have been misheard
    at: float = 0.0  # seconds, by any steady clock


@dataclass(frozen=True)
class Context:
    """The table, and all that waits for an answer there."""

    parser: Parser
    game: Game | None = None
    table: AnyTable | None = None
    question: Question | None = None
    calls: tuple[Handful, ...] = ()  # the dice that may be told now
    has_unnamed_call: bool = False
    takes: Callable[[DiceAnswer], bool] = lambda _: False  # whether some call could be answered so
    allows: Callable[[Command], bool] = lambda _: True  # whether the rules would not refuse it
    knows_players: bool = False  # some player's voice is taught


@dataclass(frozen=True)
class Act:
    """A command that a line makes, with its references resolved."""

    command: Command
    is_sure: bool = True  # if not, it is put as a question first
    doubt: Doubt | None = None
    shared: Shared = ()
    answers: bool = False  # it finishes the open question
    is_own: bool = False  # it is about whoever spoke, with no name said
    is_presumed: bool = False  # whom it is for is not named in its own sentence
    lacks_speaker: bool = False  # it says "I", and whose voice that was is not known


@dataclass(frozen=True)
class Understanding:
    """The dialogue's result. With no acts a line is talk, or a command but for some `unused` words."""

    acts: tuple[Act, ...] = ()
    heard: str = ""  # in the grammar's own spelling, if that differs
    unused: Unused | None = None
    cost: float = 0.0  # how loose the reading is
    has_text: bool = False  # some of its words are kept as they are, as a note's are
    is_among_talk: bool = False  # its acts were picked out of other words
    is_cut_short: bool = False  # its last words seem to be missing
