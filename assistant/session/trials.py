"""What a command would come to, found without throwing a real die or changing anything."""

from collections.abc import Iterable

from assistant.game import Game
from models.commands import Command
from models.outcomes import Question, Refused
from models.rolls import Throw
from models.table import AnyTable
from rules.dice import Dice
from rules.play import play
from rules.secret_play import Answer


def replayed(game: Game, table: AnyTable, command: Command, throws: Iterable[Throw] = ()) -> Answer:
    """What the rules would answer. Any dice that `throws` lacks show their highest face."""
    return play(game.rulebook, table, command, Dice.trial(throws))


def is_refused(game: Game, table: AnyTable, command: Command) -> bool:
    """Whether the rules would refuse a command. They refuse none of the session's own."""
    return type(command) in game.rulebook.rules and isinstance(replayed(game, table, command), Refused)


def settles(game: Game, table: AnyTable, answer: Command, question: Question) -> bool:
    """Whether an answer is neither refused nor met with the same question."""
    if type(answer) not in game.rulebook.rules:
        return True
    result = replayed(game, table, answer, question.throws)
    if isinstance(result, Question) and question.missing:
        return (result.topic, result.missing, result.facts) != (
            question.topic,
            question.missing,
            question.facts,
        )
    return not isinstance(result, Refused)
