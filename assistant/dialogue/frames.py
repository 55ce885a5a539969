"""Frames: the places in a line where a game act is named, each with the slots that stand next to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from assistant.dialogue.clauses import REACH, Passage
from assistant.dialogue.door import Utterance
from assistant.dialogue.frame_kinds import Again, FrameKind, kinds_of
from assistant.language.parsing.matching import Line, Match
from assistant.language.parsing.spellings import inflections, number_homophones
from assistant.language.phrases.lexicon import NAMES
from assistant.language.phrases.phrasebook import Fill, collecting_fields
from assistant.language.phrases.slots import ADDING, NO_FIELD
from assistant.language.references import EVERYONE, Addressee, Listed, Mention, Named, Speaker

LONGEST_GAP, LONGEST_PART = 4, 8  # words: small ones between a frame and a piece, and those of a piece
TERM, SMALL_WORD, PIECE = 2.0, 0.2, 0.1  # what each counts for in a frame, against 1 for another word
DEAREST_PART = 3.0  # a piece's cost, which is mostly that of its unknown nouns

Fills = tuple[tuple[str, Fill], ...]


@dataclass(frozen=True)
class Piece:
    """Words that fill some slots."""

    start: int
    end: int
    fills: Fills
    stands_apart: bool = False  # it is one of the frame's `details`, which may be said in another clause

    @property
    def span(self) -> range:
        return range(self.start, self.end)


@dataclass(frozen=True)
class ActFrame:
    """A command's cue, and the pieces on both sides of it."""

    kind: FrameKind
    cue: Piece
    start: int
    end: int
    fills: Fills
    cost: float = 0.0
    absorbed: tuple[range, ...] = ()  # the words of other frames that told of the same act

    @classmethod
    def of(cls, kind: FrameKind, cue: Piece, cost: float = 0.0) -> Self:
        return cls(kind, cue, cue.start, cue.end, cue.fills, cost)

    @property
    def span(self) -> range:
        return range(self.start, self.end)

    @cached_property
    def fields(self) -> dict[str, Fill]:
        return dict(self.fills)

    @property
    def people(self) -> list[Mention]:
        return [it for _, it in self.fills if isinstance(it, Mention)]

    @property
    def has_number(self) -> bool:
        return any(type(it) is int for _, it in self.fills)

    @property
    def is_report(self) -> bool:
        """Whether it tells of dice that a player has thrown."""
        return not self.fields.keys().isdisjoint(self.kind.command.face_fields)

    def agrees_with(self, fills: Fills) -> bool:
        """Whether these give no field a second value."""
        collecting = collecting_fields(self.kind.command)
        again = (it for it in fills if it[0] in self.fields and not it[0].startswith((ADDING, NO_FIELD)))
        return all(
            field not in collecting and _value(self.fields[field]) == _value(it) for field, it in again
        )

    def with_piece(self, piece: Piece) -> Self:
        fills = self.fills + piece.fills if piece.start >= self.end else piece.fills + self.fills
        start, end = min(self.start, piece.start), max(self.end, piece.end)
        return replace(self, start=start, end=end, fills=fills, cost=self.cost + PIECE)

    def absorbing(self, other: "ActFrame", fills: Fills) -> Self:
        return replace(self, fills=self.fills + fills, absorbed=(*self.absorbed, other.span, *other.absorbed))


class Chart:
    """One line with its mentions, and the frames and pieces in it, each found at most once."""

    def __init__(self, passage: Passage, mentions: Sequence[Mention], utterance: Utterance) -> None:
        line = passage.line
        self.passage, self.utterance, self.terms = passage, utterance, line.terms
        self.is_narrated = utterance.sender.role == "storyteller" and not utterance.addressed
        self.mention_at = {it.start: it for it in mentions}
        self.mention_before = {it.end: it for it in mentions}
        self.called = [it for it in mentions if it.role == "called"]
        self._kinds = kinds_of(passage.book, utterance.addressed)
        self.kinds = self._kinds.by_intent
        spellings = [
            {**inflections(word), **own} for word, own in zip(line.words, line.spellings, strict=True)
        ]
        for at in passage.covered("before_homophones") if utterance.spoken else ():
            if passage.starts(at + 2, "after_homophones"):  # "you take to points"
                spellings[at + 1] |= number_homophones(line.words[at + 1])
        elided = {at + 1 for at, word in enumerate(line.words) if word.endswith(("'s", "'re", "'m"))}
        self._line = Line(line.text, line.tokens, spellings, line.lexicon, self.mention_at, elided)
        self._pieces: dict[tuple[FrameKind, int], list[Piece]] = {}

    @cached_property
    def frames(self) -> list[ActFrame]:
        """Every frame, however many overlap, with those that account for most of the line first."""
        cues: dict[object, ActFrame] = {}
        for at in range(len(self.passage)):
            for number, it in sorted(
                self._line.matches_among(self._kinds.cues.choice, at), key=lambda it: it[1].cost
            ):
                frame = ActFrame.of(self._kinds.cues.owners[number], Piece(at, it.end, it.fills), it.cost)
                if self._holds_together(frame.cue):
                    cues.setdefault((frame.kind, frame.span, len(frame.people)), frame)
        frames = [*map(self._grown, cues.values()), *self._enquiries()]
        return sorted(frames, key=lambda it: (-self._weight(it), -len(it.cue.span), -len(it.fills)))

    def pieces(self, kind: FrameKind, at: int) -> list[Piece]:
        """The parts of a command that start here, longest first."""
        if (kind, at) not in self._pieces:
            found = sorted(self._line.matches_among(kind.parts, at), key=lambda it: _rank(it[1]))
            cheap = ((number, it) for number, it in found if it.cost < DEAREST_PART)
            pieces = (Piece(at, it.end, it.fills, number < len(kind.entry.details)) for number, it in cheap)
            self._pieces[kind, at] = list(filter(self._holds_together, pieces))
        return self._pieces[kind, at]

    def pieces_of_rule(self, name: str, at: int) -> list[Piece]:
        """The matches of one of the phrase files' rules that start here and stay in one sentence."""
        rule = self.passage.book.rule(name)
        matches = self._line.matches(rule, at) if self._line.may_match(rule, at) else []
        pieces = (Piece(at, it.end, it.fills) for it in matches)
        return [it for it in pieces if not self.passage.ends_sentence(*it.span[1:])]

    def has_term(self, span: range) -> bool:
        return not self.terms.isdisjoint(span)

    def is_strong(self, frame: ActFrame) -> bool:
        """Whether it has a word that only the game has."""
        return self.has_term(frame.span) and frame.kind.command is not Again

    def has_stakes(self, fills: Fills) -> bool:
        """Whether these are of a roll for which "if it hits" is no condition, but what is at stake."""
        return not self.passage.book.names("staked_fields").isdisjoint(dict(fills))

    def mentions_near(self, at: int) -> list[Mention]:
        return [it for n in range(at - 3 * REACH, at + 1) if (it := self.mention_at.get(n))]

    def says_i(self, span: range) -> bool:
        return any(it.is_a(Speaker) for at in span if (it := self.mention_at.get(at)))

    def is_named(self, names: tuple[str, ...], within: range | None = None) -> bool:
        mentions = (it for at, it in self.mention_at.items() if within is None or at in within)
        return any(it.is_a(Named, Listed) and it.names == names for it in mentions)

    def _weight(self, frame: ActFrame) -> float:
        slight = self.passage.covered("small_words")
        return (
            sum(TERM if at in self.terms else SMALL_WORD if at in slight else 1 for at in frame.span)
            - frame.cost
        )

    def _holds_together(self, piece: Piece) -> bool:
        """Not across a full stop or into another's clause, nor if its number counts something else."""
        passage, start, end, marks = self.passage, piece.start, piece.end, self.passage.marks
        if passage.ends_sentence(*range(start + 1, end)) or passage.has(
            piece.span, "idioms", unless="the_rest"
        ):
            return False
        for it in filter(None, map(self.mention_at.get, piece.span)):
            is_cut_off = it.start == start and it.role != "called" and it.end < end and marks[it.end]
            is_joined = it.start - 1 > start and passage.word(it.start - 1) == "and" and marks[it.start - 1]
            is_governed = passage.has(it.start, "subjects") and passage.has(it.start - 1, "prepositions")
            is_preceded = marks[it.start] or is_joined or is_governed
            if is_cut_off or (
                it.start > start and it.role == "subject" and is_preceded
            ):  # "Debs shoves, Jordan helps"
                return False
        if passage.word(start) == "one" and passage.has(start - 1, "definites") and not marks[start]:
            return False
        is_over = passage.is_break(end) or end in self.mention_at or end in self.terms
        is_over = is_over or (
            end - 2 >= start and passage.has(end - 2, "of_rolls")
        )  # "a difficulty three jump"
        return is_over or not passage.is_number(end - 1) or passage.starts(end, "after_numbers")

    def _grown(self, frame: ActFrame) -> ActFrame:
        while piece := next(self._pieces_after(frame), None) or next(self._pieces_before(frame), None):
            frame = frame.with_piece(piece)
        return frame

    def _pieces_after(self, frame: ActFrame) -> Iterator[Piece]:
        passage = self.passage
        for at in range(frame.end, frame.end + LONGEST_GAP + 1):
            if passage.ends_sentence(at):
                return
            is_new_clause = any(passage.marks[frame.end : at + 1]) or "and" in passage.words[frame.end : at]
            yield from (it for it in self.pieces(frame.kind, at) if self._joins(frame, it, is_new_clause))
            if not passage.has(at, "small_words"):
                return

    def _pieces_before(self, frame: ActFrame) -> Iterator[Piece]:
        for end in range(frame.start, frame.start - LONGEST_GAP, -1):
            reach = range(max(end - LONGEST_PART, 0), end)
            if self.passage.opens_clause(end) or not self.has_term(reach):
                return
            pieces = (it for at in reach for it in self.pieces(frame.kind, at) if it.end == end)
            yield from (it for it in pieces if self.has_term(it.span) and self._joins(frame, it, False))
            if not self.passage.has(end - 1, "joiners"):
                return

    def _joins(self, frame: ActFrame, piece: Piece, is_new_clause: bool) -> bool:
        """A piece must end a phrase: the "messy" of "a messy kitchen" is none."""
        passage, end, has_term = self.passage, piece.end, self.has_term(piece.span)
        if not piece.fills:
            return not is_new_clause and (has_term or piece.start == frame.end)
        is_whole = (
            passage.is_break(end)
            or passage.has(end, "small_words")
            or end in self.terms
            or end in self.mention_at
        )
        return (is_whole or has_term) and frame.agrees_with(piece.fills)

    def _enquiries(self) -> Iterator[ActFrame]:
        """A topic and one person in a sentence that asks, in any order: "What am I on for Hunger?"."""
        passage = self.passage
        for at in range(len(passage)):
            for kind, match in self._topics(at):
                sentence = passage.sentence(at)
                near = range(
                    max(sentence.start, at - LONGEST_PART), min(sentence.stop, match.end + LONGEST_PART)
                )
                is_asking = passage.is_asked(at) or passage.has(near, "enquiries")
                if is_asking and (person := self._asked_about(near)):
                    first = next((n for n in near if passage.starts(n, "enquiries")), at)
                    span = range(min(at, first, person.start), max(match.end, person.end))
                    own = (*range(at, match.end), *range(person.start, person.end))
                    if self.terms.isdisjoint(
                        idle := set(span).difference(own, passage.covered("asking_words"))
                    ):
                        cue = Piece(span.start, span.stop, ((NAMES, person), *match.fills))
                        yield ActFrame.of(kind, cue, cost=len(idle))

    def _asked_about(self, span: range) -> Mention | None:
        """The one person there. The "I" of "can I get Debs's Hunger?" gives way to a name."""
        people = [
            it for it in map(self.mention_at.get, span) if it and (it.names or it.reference == EVERYONE)
        ]
        others = [it for it in people if not it.is_a(Speaker, Addressee)]
        people = [it for it in others if it.is_a(Named)] or others or people
        return people[0] if len({it.names for it in people}) == 1 else None

    def _topics(self, at: int) -> list[tuple[FrameKind, Match]]:
        """The longest that starts here, unless it only names a roll, as in "a Hunger check"."""
        found = self._line.matches_among(self._kinds.topics.choice, at)
        longest = sorted(found, key=lambda it: -it[1].end)[:1]
        longest = [
            it for it in longest if self.passage.marks[it[1].end] or not self.passage.has(it[1].end, "checks")
        ]
        return [(self._kinds.topics.owners[number], match) for number, match in longest]


def _value(fill: Fill) -> object:
    return fill.names if isinstance(fill, Mention) else fill


def _rank(match: Match) -> tuple[int, bool, float, int]:
    """The longest first; then one that keeps a number, the cheapest, and one that says who is meant."""
    values = [value for _, value in match.fills]
    lacks_number = not any(type(it) is int for it in values)
    return -match.end, lacks_number, match.cost, -sum(isinstance(it, Mention) for it in values)
