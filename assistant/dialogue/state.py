"""What a rules-keeper keeps in mind from one line to the next. It holds names and commands, never talk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from assistant.dialogue.door import Act
from assistant.language.references import Mention
from models.commands import Amend, Command
from models.conversation import COMMANDS, Correct, DiceAnswer, Undo
from models.outcomes import Refusal
from models.rolls import Handful
from rules.corrections import corrected

T = TypeVar("T")
Names = tuple[str, ...]

ATTENTION, MEMORY = 30.0, 120.0  # seconds for which someone stays the one addressed, and all else lasts
# The same in lines, however quickly they come.
JUST_NOW = 2  # for "scratch that" and "again"
RECENTLY = 5  # for "same for Jordan" and a late difficulty
LATELY = 6  # for "you"


@dataclass(frozen=True)
class Remembered(Generic[T]):
    value: T
    line: int = 0
    at: float = 0.0


@dataclass(frozen=True)
class DialogueState:
    """The conversation so far. `DialogueState()` is a table at which nothing has been said."""

    line: int = 0  # how many have been said, the present one included
    at: float = 0.0  # when that one was
    addressed: Remembered[Names] | None = None  # by the Storyteller, or a player who said what they do
    before_that: Remembered[Names] | None = None  # who was, for "both of you"
    spoke: Remembered[str] | None = None  # the last player whose voice was known
    mentioned: tuple[Remembered[Mention], ...] = ()  # latest first
    done: Remembered[tuple[Command, ...]] | None = None  # the last line's commands that changed the game
    done_before: Remembered[tuple[Command, ...]] | None = None  # for "same roll" after a blow
    is_declared: bool = False  # a player gave those, for themself
    asked: Remembered[Command] | None = None  # the last query
    told: Remembered[DiceAnswer] | None = None  # the last answer to a call
    half_told: Remembered[Handful] | None = None  # a call for two dice that it gave one face of
    number_asked: int | None = None  # the line in which someone asked "how many?"
    proposed: Act | None = None  # the act for which "Debs or Nadia?" is open

    def next_line(self, at: float) -> Self:
        return replace(self, line=self.line + 1, at=at)

    def now(self, value: T) -> Remembered[T]:
        return Remembered(value, self.line, self.at)

    def recall(self, it: Remembered[T] | None, lines: int = LATELY, seconds: float = MEMORY) -> T | None:
        """Something from no more than that many lines and seconds ago."""
        return it.value if it and self.line - it.line <= lines and self.at - it.at <= seconds else None

    def commands(self, lines: int = LATELY) -> tuple[Command, ...]:
        """What was last done, if it was within that many lines."""
        return self.recall(self.done, lines) or ()

    def answer(self, lines: int = JUST_NOW) -> DiceAnswer | None:
        return self.recall(self.told, lines)

    @property
    def addressee(self) -> Names:
        return self.recall(self.addressed, seconds=ATTENTION) or ()

    @property
    def whom_to_ask(self) -> Names:
        """The one addressed; or, once they have had their roll, a known player who spoke since."""
        speaker = self.recall(self.spoke, JUST_NOW)
        addressed, done, spoke = (it.line if it else -1 for it in (self.addressed, self.done, self.spoke))
        is_served = not self.addressee or done >= addressed
        has_moved_on = (
            is_served and spoke > addressed and (spoke == self.line - 1 or not self.commands(JUST_NOW))
        )
        return (speaker,) if speaker and has_moved_on else self.addressee

    def addressing(self, names: Names) -> Self:
        is_same = self.addressed and self.addressed.value == names
        return replace(
            self, addressed=self.now(names), before_that=self.before_that if is_same else self.addressed
        )

    def after(self, acts: Sequence[Act], *, is_declared: bool = False) -> Self:
        """This state after some acts, in words or by any other means. One that is asked about is not done."""
        if not all(it.is_sure and not (it.doubt or it.shared) for it in acts):
            return replace(self, proposed=next((it for it in acts if it.shared), None))
        state, played = replace(self, proposed=None) if acts else self, list[Command]()
        for command in (it.command for it in acts):
            if isinstance(command, DiceAnswer):
                done = state.done and self.now(state.done.value)
                state = replace(state._turning_to(command), told=self.now(command), done=done)
            elif isinstance(command, Undo):
                state, played = replace(state, done=None, told=None), []
            elif isinstance(command, Correct | Amend):
                state = state._amended(command)
            elif command.query:
                state = state if isinstance(command, COMMANDS) else replace(state, asked=self.now(command))
            elif not isinstance(command, COMMANDS):
                state = state if played else replace(state, done_before=state.done)
                played.append(command)
                state = replace(state._turning_to(command), done=self.now(tuple(played)))
                state = replace(state, told=None, is_declared=is_declared)
        return state

    def _turning_to(self, command: Command) -> Self:
        """The table's attention goes to whoever acts. A secret must not show in who "you" is."""
        name = getattr(command, "character", None)
        is_new = name and not command.secret and not (self.addressed and self.addressed.line == self.line)
        return self.addressing((str(name),)) if is_new else self

    def _amended(self, change: Correct | Amend) -> Self:
        """So that "same for you" repeats a roll as it ended up. A reroll leaves no answer to echo."""
        told = self.now(self.told.value) if self.told and isinstance(change, Correct) else None
        if not (commands := self.commands()):
            return replace(self, told=told)
        last = commands[-1]
        if isinstance(change, Amend):
            shared = type(last).model_fields.keys() - {"character"}
            last = last.replace(**{it: value for it, value in change if value and it in shared})
        elif not (told and change.may_be_an_answer):
            last = as_corrected(last, change) or last
        return replace(self._turning_to(last), done=self.now((*commands[:-1], last)), told=told)


def as_corrected(command: Command, correct: Correct) -> Command | None:
    """The command as a correction would leave it, or None if it has nothing of the kind to correct."""
    try:
        return corrected(command, correct)
    except Refusal:
        return None
