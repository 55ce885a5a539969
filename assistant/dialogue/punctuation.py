"""A line's punctuation: the marks that it has, and those that a recognizer or a typist left out."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import pairwise

from assistant.dialogue.scoring import Features, Scorer, bucket, scorer
from assistant.dialogue.word_classes import WordClasses
from assistant.language.parsing.matching import Line
from assistant.language.tokens import Token

SURE = 2.0  # the log odds from which a mark is added to a line that has some of its own
LOOK_BACK = 16  # words

_SENTENCE_END = re.compile(r"[!;]|(?<![.])\.(?![.])")
_CLAUSE_END = re.compile(r"[,:()\u2026\u2013\u2014]|\.\.|\s-|-\s")


class Mark(IntEnum):
    NONE = 0
    CLAUSE = 1
    SENTENCE = 2
    QUESTION = 3


def written_marks(line: Line) -> list[Mark]:
    """The mark before each word, and after the last."""
    marks = [Mark.SENTENCE]
    for at, (before, after) in enumerate(pairwise((*line.tokens, Token("", len(line.text))))):
        gap = line.text[before.end : after.start] if before.end else ""
        is_end = _SENTENCE_END.search(gap) and not line.ends("abbreviations", at)
        is_pause = _CLAUSE_END.search(gap) or after.is_dash
        marks.append(Mark.QUESTION if "?" in gap else Mark.SENTENCE if is_end else Mark(bool(is_pause)))
    return marks


def restored(
    words: WordClasses, written: Sequence[Mark], scorers: Callable[[str], Scorer] = scorer
) -> list[Mark]:
    """The written marks, and the likely ones. The fewer a line has, the more readily one is added."""
    marks, is_bare = [Mark.SENTENCE], not any(written[1:])
    for at, mark in enumerate(written[1:], 1):
        if at == len(written) - 1:
            mark = max(mark, Mark.SENTENCE)
        elif not mark and scorers("pauses")(gap := gap_features(words, marks)) > SURE * (not is_bare):
            mark = Mark.SENTENCE if is_bare and scorers("stops")(gap) > 0 else Mark.CLAUSE
        if mark == Mark.SENTENCE and is_bare and scorers("questions")(sentence_features(words, marks)) > 0:
            mark = Mark.QUESTION
        marks.append(mark)
    return marks


def gap_features(words: WordClasses, marks: Sequence[Mark]) -> Features:
    """Of the gap before the next word, after those whose marks are known."""
    at, clause, sentence = len(marks), _last(marks, Mark.CLAUSE), _last(marks, Mark.SENTENCE)
    (z, a, b, c, d, e), (u, v, w, x, y, t) = ([it[n] for n in range(at - 3, at + 3)] for it in words)
    length, first = bucket(at - clause, 1, 2, 3, 5, 8), words.fine[clause]
    has_verb = not {"verbs", "auxiliaries", "past_verbs", "-s"}.isdisjoint(words.coarse[clause:at])
    grams = (
        *(f"{a} _ |", f"{b} |", f"| {c}", f"| _ {d}", f"{a} {b} |", f"{b} | {c}", f"| {c} {d}"),
        *(f"{z} {a} {b} |", f"{a} {b} | {c}", f"{b} | {c} {d}", f"| {c} {d} {e}"),
        *(f"{w} / {x}", f"{v} {w} /", f"/ {x} {y}", f"{v} {w} / {x}", f"{w} / {x} {y}", f"/ {x} {y} {t}"),
        *(f"{u} {v} {w} /", f"{v} {w} / {x} {y}", f"{b} |/ {x}", f"{w} /| {c}", f"{b} |/ {x} {y}"),
        *(f"{w} /| {c} {d}", f"{v} {b} |/", f"{a} {w} |/", f"/| {c} {y}", f"/| {x} {d}", f"{w} /| {c} {y}"),
    )
    return [
        *("bias", *grams, f"length {length} {marks[clause]:d}", f"length {length} {b} |"),
        *(f"length {length} | {c}", f"length {length} {w} / {x}", f"verb {has_verb} | {c}"),
        *(f"verb {has_verb} / {x} {y}", f"first {first} / {x}", f"first {first} {length}"),
        *(f"opening {words.fine[sentence]}", f"sentence {bucket(at - sentence, 1, 2, 4, 8, 12)} {w} /"),
    ]


def sentence_features(words: WordClasses, marks: Sequence[Mark]) -> Features:
    """Of the sentence that ends with the last word whose mark is known."""
    end, start, fine = len(marks), _last(marks, Mark.SENTENCE), words.fine
    openings = (fine[at : min(at + n, end)] for at in range(start, end) if marks[at] for n in (1, 2, 3))
    return [
        *("bias", f"first {fine[start]}", f"last {fine[end - 1]} {marks[-1]:d}", f"next {fine[end]}"),
        *(f"last {fine[end - 2]} {fine[end - 1]}", f"shape {words.coarse[start]} {words.coarse[start + 1]}"),
        *(f"opens {' '.join(it)}" for it in openings),
        *(f"has {fine[at]} {fine[at + 1]}" for at in range(start, end - 1)),
    ]


def _last(marks: Sequence[Mark], least: Mark) -> int:
    reach = range(len(marks) - 1, max(len(marks) - LOOK_BACK, -1), -1)
    return next((at for at in reach if marks[at] >= least), reach[-1])
