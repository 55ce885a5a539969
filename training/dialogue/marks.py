"""Examples for the scorers of punctuation. A written line's own marks are their labels."""

from functools import cache
from itertools import cycle

from assistant.dialogue.punctuation import Mark, gap_features, sentence_features, written_marks
from assistant.dialogue.word_classes import word_classes
from assistant.games import GAME_NAMES, load_game
from assistant.language.parsing.parser import parser_for
from tests.table_talk import sample
from training.dialogue.turns import LINES, lines_of, scene_lines


@cache
def sample_parser(game):
    return parser_for(load_game(game), sample(game))


def written_lines():
    """Every scene's lines and every lone one, as one of the sample tables reads it."""
    yield from (sample_parser(game).line(it["says"]) for game, it in scene_lines())
    for name in sorted(it.stem for it in LINES.iterdir()):
        games = cycle([name] if name in GAME_NAMES else GAME_NAMES)
        yield from (
            sample_parser(next(games)).line(said) for _, said, _ in lines_of(name) if said[:1].isupper()
        )


def mark_examples(line):
    """Each of a line's gaps and sentences, as a scorer's name, features and a label."""
    words, marks = word_classes(line), written_marks(line)
    for at, mark in enumerate(marks[1:], 1):
        if at < len(line):
            yield "pauses", (gap := gap_features(words, marks[:at])), mark > Mark.NONE
            if mark:
                yield "stops", gap, mark > Mark.CLAUSE
        if mark > Mark.CLAUSE:
            yield "questions", sentence_features(words, marks[:at]), mark == Mark.QUESTION
