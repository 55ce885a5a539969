"""Match a template's tree against a line of tokens."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from assistant.language.numbers import NUMBER_WORDS, read_numbers
from assistant.language.parsing.spellings import Spellings
from assistant.language.phrases.lexicon import CALLED, GROUPS, NAMES, Lexicon
from assistant.language.phrases.phrasebook import Entry, Fill
from assistant.language.phrases.prefilter import (
    ANYTHING,
    NO_WORD,
    NUMBER,
    first_signs,
    needed_signs,
    options,
    sign_of,
)
from assistant.language.phrases.slots import Constant, ListEntry, Number, Several, Text, kind_of
from assistant.language.phrases.templates import Chain, Choice, Pattern, Slot, Words
from assistant.language.references import Mention, Named
from assistant.language.tokens import Token, owner_of, spelled

POSSESSIVE = 0.05  # so that "Debs" is never Deb's when Debs is at the table
ANY_WORD = 0.9  # the cost of each word of free text, so that known words are read as such
ELIDED = ("is", "are", "has")
MANY = 3  # items, from which a choice is quicker to look up than to try one by one
LONGEST_NOUN = 3  # words
QUOTES = "\"'\u201c\u201d\u2018\u2019"


class Match(NamedTuple):
    """A way to read a line up to `end`."""

    end: int
    fills: tuple[tuple[str, Fill], ...] = ()
    cost: float = 0.0
    slips: tuple[tuple[int, str], ...] = ()  # the positions of forgiven words, and what each was read as
    has_text: bool = False

    def then(self, later: "Match") -> "Match":
        return Match(
            later.end,
            self.fills + later.fills,
            self.cost + later.cost,
            self.slips + later.slips,
            self.has_text or later.has_text,
        )


@dataclass(frozen=True)
class Line:
    """A line, with what each of its tokens may stand for."""

    text: str
    tokens: Sequence[Token]
    spellings: Sequence[Spellings]
    lexicon: Lexicon
    mentions: Mapping[int, Mention] | None = None  # by first word. If given, only these fill a name's slot
    elided: Collection[int] = ()  # the positions before which "is" or "has" was said, as in "Debs's down"

    def __len__(self) -> int:
        return len(self.tokens)

    def whole(self, pattern: Pattern, start: int = 0) -> list[Match]:
        """The matches that reach the end of the line."""
        if not self.may_match(pattern, start):
            return []
        return [match for match in self.matches(pattern, start) if match.end == len(self)]

    def may_match(self, pattern: Pattern, start: int) -> bool:
        """A quick test of the first word, for a pattern that is tried again and again."""
        return not first_signs(pattern).isdisjoint(self._starts[start])

    def matches_among(self, choice: Choice, start: int) -> Iterator[tuple[int, Match]]:
        """Each match of some words from here, with the number of the item that it is of."""
        for number in options(choice, self._starts[start]):
            if self.may_hold(item := choice.items[number]):
                yield from ((number, it) for it in self.matches(item, start) if it.end > start)

    def may_hold(self, pattern: Pattern) -> bool:
        """A quick test of whether the line has the words that a pattern needs, wherever they stand."""
        return not any(map(self._all_starts.isdisjoint, needed_signs(pattern)))

    def matches(self, pattern: Pattern, start: int) -> list[Match]:
        """Every way in which the pattern matches from `start`."""
        return self._extend(pattern, Match(start))

    def listed(self, name: str) -> set[int]:
        """The positions of every word that is part of a rightly spelled entry of a list."""
        slot, sign = ListEntry(name, name), sign_of(name)
        starts = (at for at, signs in enumerate(self._starts) if sign in signs)
        return {
            n for at in starts for it in self._entries(slot, at) if not it.slips for n in range(at, it.end)
        }

    def covered(self, key: str) -> set[int]:
        """The positions of every word that is part of a wording under a key of `[words]`."""
        return {n for at, end in self.spans(key) for n in range(at, end)}

    def spans(self, key: str) -> list[tuple[int, int]]:
        """The start and end of each of those wordings."""
        if key not in self._spans:
            index = self.lexicon.book.lengths(key)
            starts = (at for at, it in enumerate(self.words) if it in index)
            self._spans[key] = [(at, end) for at in starts for end in self.ends(key, at)]
        return self._spans[key]

    def ends(self, key: str, at: int) -> list[int]:
        """The end of each wording under a key of `[words]` that starts here."""
        book, words = self.lexicon.book, self.words
        lengths = book.lengths(key).get(words[at], ()) if 0 <= at < len(words) else ()
        return [at + n for n in lengths if at + n <= len(words) and words[at : at + n] in book.words(key)]

    @cached_property
    def terms(self) -> set[int]:
        """The positions of the words that only the game has."""
        return self.covered("terms").union(*map(self.listed, self.lexicon.book.names("term_lists")))

    @cached_property
    def words(self) -> Words:
        return tuple(token.word for token in self.tokens)

    @cached_property
    def _starts(self) -> list[set[str]]:
        """The signs at each position, and at the end of the line."""
        starts, lexicon = [], self.lexicon
        for at, (token, spellings) in enumerate(zip(self.tokens, self.spellings, strict=True)):
            words = {*spellings, *self._owners(at), *ELIDED * (at in self.elided)}
            signs = words.union((ANYTHING, NO_WORD), *(lexicon.list_signs.get(it, ()) for it in words))
            if token.is_number or token.is_dash or not NUMBER_WORDS.keys().isdisjoint(spellings):
                signs.add(NUMBER)
            starts.append(signs.union(lexicon.person_signs) if at in (self.mentions or ()) else signs)
        return [*starts, {NO_WORD}]

    @cached_property
    def _spans(self) -> dict[str, list[tuple[int, int]]]:
        return {}

    @cached_property
    def _all_starts(self) -> set[str]:
        return set().union(*self._starts)

    def _extend(self, pattern: Pattern, so_far: Match) -> list[Match]:
        if isinstance(pattern, str):
            return self._word(pattern, so_far)
        if isinstance(pattern, Choice):
            items = pattern.items
            tried = range(len(items)) if len(items) < MANY else options(pattern, self._starts[so_far.end])
            return [match for number in tried for match in self._extend(items[number], so_far)]
        if isinstance(pattern, Chain):
            found = [so_far]
            for item in pattern.items:
                if not (found := [match for head in found for match in self._extend(item, head)]):
                    break
            return found
        return list(self._slot(pattern, so_far))

    def _word(self, word: str, so_far: Match) -> list[Match]:
        at = so_far.end
        if at == len(self.tokens) or (cost := self.spellings[at].get(word)) is None:
            return [so_far] if at in self.elided and word in ELIDED else []
        return [so_far.then(Match(at + 1, (), cost, ((at, word),) if cost else ()))]

    def _slot(self, slot: Slot, so_far: Match) -> Iterator[Match]:
        kind, at = kind_of(slot), so_far.end
        if isinstance(kind, Constant):
            yield so_far.then(Match(at, ((kind.field, kind.value),)))
        elif at < len(self.tokens):
            match kind:
                case ListEntry():
                    yield from map(so_far.then, self._entries(kind, at))
                case Number():
                    yield from map(so_far.then, self._numbers(kind, at))
                case Text(is_noun=True):
                    yield from map(so_far.then, self._nouns(kind, at))
                case Text():
                    yield from map(so_far.then, self._texts(kind, at))
                case Several(each):
                    found = [so_far]
                    while found := _cheapest_by_end([it for head in found for it in self._slot(each, head)]):
                        yield from found

    def _entries(self, slot: ListEntry, at: int) -> Iterator[Match]:
        if self.mentions is not None and (slot.list in (NAMES, CALLED) or self.lexicon.members(slot.list)):
            yield from self._mentioned(slot, self.mentions.get(at))
            return
        index = self.lexicon.starting(slot.list)
        spellings = dict(self.spellings[at])
        if slot.list == NAMES:
            spellings = dict.fromkeys(self._owners(at), POSSESSIVE) | spellings
        for first in spellings:
            for words, value in index.get(first, ()):
                for match in self._wording(words, at, possessive=slot.list == NAMES):
                    yield match._replace(fills=_fills(slot, value))

    def _mentioned(self, slot: ListEntry, mention: Mention | None) -> Iterator[Match]:
        members = self.lexicon.members(slot.list)
        if mention and (
            slot.list == NAMES
            or (slot.list == CALLED and mention.role == "called")
            or members.intersection(mention.fits or mention.names)
        ):
            yield Match(mention.end, ((slot.field, mention),))

    def _wording(self, words: Words, at: int, *, possessive: bool) -> Iterator[Match]:
        if len(words) > 2:  # "Thug 21"
            heads = (it for it in self.matches(Chain(words[:-2]), at) if it.end < len(self))
            yield from (
                it.then(Match(it.end + 1)) for it in heads if spelled([self.words[it.end]]) == words[-2:]
            )
        for head in self.matches(Chain(words[:-1]), at):
            if at < head.end < len(self) and self._is_hyphen(head.end):  # "Thug-1"
                head = head._replace(end=head.end + 1)
            if exact := self._word(words[-1], head):
                yield from exact
            elif possessive and head.end < len(self) and words[-1] in self._owners(head.end):
                yield head.then(Match(head.end + 1, cost=POSSESSIVE))

    def _is_hyphen(self, at: int) -> bool:
        return self.words[at] == "minus" and 0 < self.tokens[at - 1].end == self.tokens[at].start

    def _is_separator(self, at: int) -> bool:
        """Whether a dash may only set the next number apart: "rolled 7 - 3", "difficulty - 3"."""
        if not (0 < at < len(self) - 1 and self.tokens[at].is_dash):
            return False
        return self.tokens[at - 1].is_number or bool(self.ends("number_labels", at - 1))

    def _owners(self, at: int) -> list[str]:
        """Whose a word may be, if it is a possessive. "Guards" is not Guard's while there are several."""
        if (self.words[at],) in self.lexicon.entries(GROUPS):
            return []
        return [owner_of(word) for word, cost in self.spellings[at].items() if not cost]

    def _numbers(self, slot: Number, at: int) -> Iterator[Match]:
        at += self._is_separator(at)
        for value, length in read_numbers(self.words[at : at + 6]):
            yield Match(at + length, ((slot.field, slot.sign * value),))
        for word, cost in self.spellings[at].items():
            if cost and word in NUMBER_WORDS:
                yield Match(at + 1, ((slot.field, slot.sign * NUMBER_WORDS[word]),), cost, ((at, word),))

    def _nouns(self, slot: Text, at: int) -> Iterator[Match]:
        for end in range(at + 1, min(at + LONGEST_NOUN, len(self)) + 1):
            if self.tokens[end - 1].is_number or self.words[end - 1] in self.lexicon.non_nouns:
                return
            yield Match(end, ((slot.field, " ".join(self.words[at:end])),), ANY_WORD * (end - at))

    def _texts(self, slot: Text, at: int) -> Iterator[Match]:
        """Each run of words from here, with the punctuation that was typed among and around them."""
        start = self.tokens[at - 1].end if at else 0
        for end in range(at + 1, len(self) + 1):
            stop = self.tokens[end].start if end < len(self) else len(self.text)
            if text := self.text[start:stop].lstrip(" \t:,=").rstrip(" \t\r\n.,!?").strip(QUOTES):
                yield Match(end, ((slot.field, text),), ANY_WORD * (end - at), has_text=True)


def _fills(slot: ListEntry, value: Entry) -> tuple[tuple[str, Fill], ...]:
    """A group's first member takes `character`, so that no other name can. Other fields collect them all."""
    if not isinstance(value, tuple):
        return ((slot.field, value),)
    if not slot.list.endswith(GROUPS):
        return ((slot.field, Named(value)),)
    first, *others = value
    rest = "others" if slot.field == NAMES else slot.field
    return ((slot.field, first), *((rest, name) for name in others))


def _cheapest_by_end(matches: list[Match]) -> list[Match]:
    """One match for each length, or "twenty one twenty one ..." would be read in countless ways."""
    return list({match.end: match for match in sorted(matches, key=lambda it: -it.cost)}.values())
