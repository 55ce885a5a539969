"""Segmentation: where a line's sentences and clauses start and end. Marks help, but speech may have none."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from assistant.dialogue.punctuation import Mark, restored, written_marks
from assistant.dialogue.scoring import Scorer, scorer
from assistant.dialogue.word_classes import word_classes
from assistant.language.parsing.matching import Line
from assistant.language.parsing.parser import Parser
from assistant.language.phrases.lexicon import NAMES

REACH = 14  # words. Nothing looks further than a few times this, which keeps the work linear
UNSURE = 4  # words before an act, among which a full stop that was only guessed ends no "if"

_QUOTATION = re.compile(r'["\u201c][^"\u201c\u201d]+["\u201d]')


class _Wordings(NamedTuple):
    """Where those of one key stand."""

    ends: dict[int, int]  # of the longest, by its start
    starts: dict[int, int]  # of the longest, by its end
    covered: set[int]


class Passage:
    """A line without its hesitations and asides. A `key` is one of `[words]` in the phrase files."""

    def __init__(self, parser: Parser, line: Line, scorers: Callable[[str], Scorer] = scorer) -> None:
        marks = written_marks(line)
        kept = _fluent(line, marks)
        self.line = (
            parser.line(line.text, [line.tokens[at] for at in kept]) if len(kept) < len(line) else line
        )
        self.words, self.book, self.is_punctuated = self.line.words, parser.book, any(marks[1:])
        self.wake_word = parser.wake_word
        self.written = written = [Mark.SENTENCE]
        for before, after in pairwise([*kept, len(line)]):
            is_mended = before + 1 < after < len(line) and line.ends("unfinished", before)
            mark = max(marks[before + 1 : after + 1])
            is_set_off = any(marks[end] or end == len(line) for end in line.ends("set_off", after))
            written.append(Mark.NONE if is_mended or (is_set_off and mark == Mark.CLAUSE) else mark)
        self.classes = word_classes(self.line)
        self.marks = restored(self.classes, written, scorers)  # before each word, and after the last
        self._stops = {at for at, mark in enumerate(self.marks) if mark >= Mark.SENTENCE}
        self._wordings: dict[str, _Wordings] = {}

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        """The word there, or "" beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def text_of(self, span: range) -> str:
        return self.line.text[self.line.tokens[span[0]].start : self.line.tokens[span[-1]].end]

    def is_number(self, at: int) -> bool:
        return self.line.tokens[at].is_number

    def end_of(self, key: str, at: int) -> int | None:
        """The end of the longest wording that starts here."""
        return self._found(key).ends.get(at)

    def start_of(self, key: str, at: int) -> int | None:
        """The start of the longest that ends here."""
        return self._found(key).starts.get(at)

    def covered(self, key: str) -> set[int]:
        return self._found(key).covered

    def starts(self, at: int, *keys: str) -> bool:
        """Whether a wording of any of these starts here."""
        return any(at in self._found(key).ends for key in keys)

    def follows(self, at: int, *keys: str) -> bool:
        """Whether one ends here."""
        return any(at in self._found(key).starts for key in keys)

    def has(self, where: range | int, *keys: str, unless: str | None = None) -> bool:
        """Whether a word there is part of one, and not of a wording under `unless`."""
        words = where if isinstance(where, range) else (where,)
        kept = set(words) - self.covered(unless) if unless else words
        return any(not self.covered(key).isdisjoint(kept) for key in keys)

    def is_break(self, at: int) -> bool:
        """Whether a clause may end, and another start, before this word."""
        return bool(self.marks[at]) or self.starts(at, "conjunctions", "clause_starts")

    def opens_clause(self, at: int) -> bool:
        """Whether a clause starts at this word, but for any "well, okay" before it."""
        while not (self.marks[at] or self.follows(at, "conjunctions")):
            if (start := self.start_of("interjections", at)) is None:
                return False
            at = start
        return True

    def clause(self, at: int) -> range:
        """The words around this one, as far as a mark or a conjunction."""
        start = next(filter(self.opens_clause, _back(at, REACH)), at - REACH)
        return range(start, next(filter(self.is_break, self._on(at, REACH)), at + REACH))

    def sentence(self, at: int) -> range:
        """The words around this one, as far as a full stop."""
        stops, reach = self._stops.__contains__, 3 * REACH
        return range(
            next(filter(stops, _back(at, reach)), at - reach),
            next(filter(stops, self._on(at, reach)), at + reach),
        )

    def ends_sentence(self, *where: int) -> bool:
        """Whether one ends before any of these words."""
        return not self._stops.isdisjoint(where)

    def governors(self, lead: int, at: int) -> set[int]:
        """The words, such as "if" or "she said", that govern the one `at`, to which `lead` leads up."""
        first = max(self.sentence(min(at, len(self) - 1)).start, lead - 2 * REACH)
        first = first if self.is_punctuated else max(min(first, lead - UNSURE), 0)
        turn = next((n for n in range(lead, first, -1) if self.follows(n, "turns")), first)
        found = self.covered("conditions").intersection(range(turn, at)) - self.covered("harmless")
        goes_on = next((n for n in range(lead, turn, -1) if self.follows(n, "conjunctions")), turn)
        found |= self.covered("reports").intersection(range(goes_on, lead)) - self.covered("harmless")
        return {n for n in found if not self._is_since(n)}

    def is_asked(self, at: int) -> bool:
        """Whether this word's sentence is a question."""
        return self.marks[min(self.sentence(at).stop, len(self))] == Mark.QUESTION

    def is_quoted(self, at: int) -> bool:
        return any(start < self.line.tokens[at].start < end for start, end in self._quotations)

    def _is_since(self, at: int) -> bool:
        """Whether an "if" only restates what is going on, as in "if you're haggling"."""
        word, who, *rest = (*self.words[at : at + 4], "")
        return word == "if" and who.endswith(("'s", "'re")) and any(it.endswith("ing") for it in rest)

    @cached_property
    def _quotations(self) -> list[tuple[int, int]]:
        return [it.span() for it in _QUOTATION.finditer(self.line.text) if it[0] != self.line.text.strip()]

    def _on(self, at: int, reach: int) -> range:
        return range(at + 1, min(at + reach, len(self)) + 1)

    def _found(self, key: str) -> _Wordings:
        if key not in self._wordings:
            spans = [
                (start, end) for start, end in self.line.spans(key) if not any(self.marks[start + 1 : end])
            ]
            covered = {at for start, end in spans for at in range(start, end)}
            self._wordings[key] = _Wordings(
                dict(spans), {end: start for start, end in reversed(spans)}, covered
            )
        return self._wordings[key]


def is_third_person(word: str) -> bool:
    """Whether a word looks like "takes" or "is"."""
    return (
        word.endswith("s")
        and not word.endswith(("ss", "'s", "us"))
        and word not in ("as", "his", "this", "its")
    )


def _fluent(line: Line, marks: list[Mark]) -> list[int]:
    """The positions left without "um", and without the aside of "Dexterity and, what is it, Larceny"."""
    dropped = line.covered("hesitations") | {at for at, it in enumerate(line.tokens) if it.is_dash}
    for start in (
        at for at, mark in enumerate(marks) if mark == Mark.CLAUSE and line.ends("unfinished", at - 1)
    ):
        ahead = range(start, min(start + REACH, len(line)))
        end = next((at for at in ahead if at in line.terms or line.tokens[at].is_number), start)
        if marks[end] and line.listed(NAMES).isdisjoint(range(start, end)):
            dropped.update(range(start, end))
    return [at for at in range(len(line)) if at not in dropped]


def _back(at: int, reach: int) -> range:
    return range(at, max(at - reach, 0) - 1, -1)
