"""Read a line as one command's pieces in any order, passing over fillers and asides."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from assistant.language.lexicon import NAMES
from assistant.language.matching import Line, Match
from assistant.language.numbers import NUMBER_WORDS
from assistant.language.templates import Pattern, Slot, Words

# What a reading pays. The cheapest wins, so each is set against the next.
PIECE = 0.1  # one long piece beats two short ones
IDLE_PIECE = 0.12  # one that fills no field, so that a character called Will is not read as a verb
FILLER = 0.3  # a word: less than a typo, so that a real word is never "corrected"
ASIDE = 1.0  # a word of "from the sunlight"
STRAY = 2.0  # a word that is none of these
LONGEST_ASIDE = 6  # words. Longer lets whole sentences of narration hang off a command
BEAM = 24  # readings kept at each word


class Cover(NamedTuple):
    """A reading of a line so far, and how much of the line it explains."""

    match: Match
    cued: bool = False
    explained: int = 0  # words in pieces
    asides: int = 0
    strays: int = 0


class Skips:
    """The runs of words, at each position of a line, that a reading may pass over."""

    def __init__(self, line: Line, wake_word: Words) -> None:
        book, self._line = line.lexicon.book, line
        self._words = tuple(token.word for token in line.tokens)
        self._fillers = book.words("fillers") | {wake_word}
        self._openers = book.words("asides")
        self._talk = {at + n for at, end in self._runs(book.words("talk")) for n in range(end - at)}
        self._names = {
            at + n
            for at in range(len(line))
            for name in line.matches(Slot(NAMES, NAMES), at)
            for n in range(name.end - at)
            if not name.slips
        }
        self.at = [list(self._from(at)) for at in range(len(line))]

    def _runs(self, wordings: Collection[Words]) -> list[tuple[int, int]]:
        return [(at, end) for at in range(len(self._words)) for end in self._ends(wordings, at)]

    def _ends(self, wordings: Collection[Words], at: int) -> list[int]:
        ends = range(at + 1, min(at + 5, len(self._words)) + 1)
        return [end for end in ends if self._words[at:end] in wordings]

    def _is_idle(self, at: int) -> bool:
        """A word is never passed over if it marks talk, names someone or is a number."""
        word = self._words[at]
        is_number = word in NUMBER_WORDS or word[0].isdecimal()
        return not (at in self._talk or at in self._names or is_number)

    def _from(self, at: int) -> Iterator[Cover]:
        for end in self._ends(self._fillers, at):
            if end - at > 1 or at not in self._talk:
                yield Cover(Match(end, cost=FILLER * (end - at)))
        if not self._is_idle(at):
            return
        yield Cover(Match(at + 1, cost=STRAY), strays=1)
        for start in self._ends(self._openers, at):
            for end in range(start + 1, min(at + LONGEST_ASIDE, len(self._words)) + 1):
                if not self._is_idle(end - 1):
                    break
                yield Cover(Match(end, cost=ASIDE * (end - at)), asides=end - at)


def pieces(line: Line, patterns: Sequence[Pattern]) -> list[list[Match]]:
    """For each position, the matches of these patterns that start there and take a word or more."""
    return [
        [match for pattern in patterns for match in line.matches(pattern, at) if match.end > at]
        for at in range(len(line))
    ]


def covers(
    cues: list[list[Match]], parts: list[list[Match]], skips: Skips, collecting: Collection[str]
) -> list[Cover]:
    """The readings of a whole line that have a cue and give no field two values, cheapest first."""
    reaching: list[list[Cover]] = [[Cover(Match(0))], *([] for _ in cues)]
    for at, covers_here in enumerate(reaching[:-1]):
        steps = [
            *(Cover(_priced(cue), cued=True, explained=cue.end - at) for cue in cues[at]),
            *(Cover(_priced(part), explained=part.end - at) for part in parts[at]),
            *skips.at[at],
        ]
        for cover in _best(covers_here):
            taken = {field: value for field, value in cover.match.fills if field not in collecting}
            for step in steps:
                if all(taken.get(field, value) == value for field, value in step.match.fills):
                    reaching[step.match.end].append(_joined(cover, step))
    return [cover for cover in _best(reaching[-1]) if cover.cued]


def _priced(piece: Match) -> Match:
    return piece._replace(cost=piece.cost + (PIECE if piece.fills else IDLE_PIECE))


def _joined(head: Cover, step: Cover) -> Cover:
    return Cover(
        head.match.then(step.match),
        head.cued or step.cued,
        head.explained + step.explained,
        head.asides + step.asides,
        head.strays + step.strays,
    )


def _best(found: list[Cover]) -> list[Cover]:
    distinct: dict[object, Cover] = {}
    for cover in sorted(found, key=lambda cover: cover.match.cost):
        distinct.setdefault((cover.cued, cover.match.fills), cover)
    return list(distinct.values())[:BEAM]
