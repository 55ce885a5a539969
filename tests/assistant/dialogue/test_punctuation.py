import pytest

from assistant.dialogue.punctuation import Mark, restored, written_marks
from assistant.dialogue.word_classes import word_classes
from training.dialogue.marks import sample_parser


def marked(text):
    """The words of a line, with a slash for each mark inside it and a question mark if it asks."""
    line = sample_parser("v5").line(text)
    marks = restored(word_classes(line), written_marks(line))
    words = ("/ " * bool(at and marks[at]) + word for at, word in enumerate(line.words))
    return " ".join(words) + "?" * (marks[-1] == Mark.QUESTION)


@pytest.mark.parametrize(
    ("said", "restored_line"),
    [
        ("rayne give me a rouse check", "rayne / give me a rouse check"),
        (
            "the floor gives way jordan take two superficial",
            "the floor gives way / jordan / take two superficial",
        ),
        ("do i need a rouse check for that", "do i need a rouse check for that?"),
        ("Debs takes two Superficial from the fall.", "debs takes two superficial from the fall"),
        ("Debs, takes two?", "debs / takes two?"),
    ],
)
def test_missing_marks_are_restored_and_written_ones_kept(said, restored_line):
    assert marked(said) == restored_line
