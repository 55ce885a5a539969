"""The word graphs for an expectation: what can be overheard, addressed, woken and answered."""

from dataclasses import dataclass

from assistant.hearing.graph import WordGraph, build_graph
from assistant.language.grammar import Grammar
from assistant.language.templates import NOTHING, Chain, Choice, Words


@dataclass(frozen=True)
class Repertoire:
    """One set of sentences, in each of the ways that it can be said."""

    overheard: WordGraph
    addressed: WordGraph
    woken: WordGraph
    """After the wake word, which may also stand alone."""


def build_repertoire(wake_word: Words, safe: Grammar, *looser: Grammar) -> Repertoire:
    """The looser grammars need the wake word or the talk button."""
    woken = (
        Grammar((Chain((*wake_word, Choice((*grammar.sentences, NOTHING)))),), grammar.lists)
        for grammar in (safe, *looser)
    )
    return Repertoire(build_graph([safe]), build_graph([safe, *looser]), build_graph(woken))
