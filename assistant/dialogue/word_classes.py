"""Words as the scorers see them, so that what is learnt of one name, trait or verb holds for its like."""

from typing import NamedTuple

from assistant.language.parsing.matching import Line
from assistant.language.phrases.lexicon import GROUPS, NAMES

PADDING = 3  # words
# Keys of `[words]`. A word's class is the first that has it.
_CLASSES = (
    *("subjects", "you", "possessives", "determiners", "prepositions", "unreal", "auxiliaries", "checks"),
    *("verbs", "past_verbs", "terms", "interjections", "conjunctions", "clause_starts", "exclamations"),
    *("people", "he", "she", "they", "me", "small_words"),
)
_ENDINGS = ("'s", "ing", "ed", "ly", "ss", "s", "er", "y")


class WordClasses(NamedTuple):
    """Both have room after the last word, which an index below zero reaches too."""

    fine: list[str]  # the word itself, or its list if it is a name, a number or one of the game's
    coarse: list[str]  # roughly its part of speech


def word_classes(line: Line) -> WordClasses:
    """The classes of a line's words: "Debs takes two" is `<character> takes <number>`."""
    listed = {at: "<number>" for at, token in enumerate(line.tokens) if token.is_number}
    for name in (*sorted(line.lexicon.book.names("term_lists")), GROUPS, NAMES):
        listed |= {at: f"<{name}>" + "'s" * line.words[at].endswith("'s") for at in line.listed(name)}
    keyed = {at: key for key in reversed(_CLASSES) for at in line.covered(key)} | listed
    fine = [word if word == "one" else listed.get(at, word) for at, word in enumerate(line.words)]
    coarse = [keyed.get(at) or _ending(word) for at, word in enumerate(line.words)]
    return WordClasses(fine + ["$"] * PADDING, coarse + ["$"] * PADDING)


def _ending(word: str) -> str:
    return "-" + next(filter(word.endswith, _ENDINGS), "")
