"""A line that is all one command: a whole sentence, then typos and corrections, then pieces in any order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from assistant.game import Game
from assistant.language.parsing import loose, rewrites
from assistant.language.parsing.house_phrases import HousePhrase
from assistant.language.parsing.matching import Line, Match
from assistant.language.parsing.readings import Reading, choose, reading
from assistant.language.parsing.skippable_words import Skips
from assistant.language.parsing.spellings import SpellChecker
from assistant.language.phrases.lexicon import Lexicon, Roster, roster_of
from assistant.language.phrases.loading import read_phrase_files
from assistant.language.phrases.phrasebook import Phrasebook, Phrases, collecting_fields
from assistant.language.phrases.templates import Owned, Pattern
from assistant.language.phrases.validation import validate
from assistant.language.tokens import Token, tokenize, words_of
from models import conversation
from models.commands import Command
from models.table import AnyTable

WAKE_WORD = "renfield"
LONGEST_LOOSE = 40  # words. A longer line is a whole sentence or it is talk
MOST_REWRITES = 10  # guesses at what a mid-sentence correction meant


class Parser:
    """Understands one table's language. It holds no state, so any thread may use it."""

    def __init__(self, lexicon: Lexicon, house: Sequence[HousePhrase], wake_word: str) -> None:
        self.lexicon, self.book, self.house = lexicon, lexicon.book, house
        self.spell_checker = SpellChecker(lexicon)
        self.wake_word = words_of(wake_word)

    def read(self, text: str, *, addressed: bool, spoken: bool = False) -> Reading | None:
        """The command that a line means, if any. Only `addressed` lines may be loose.

        A `spoken` line has no typos: "Jordan feels" is not "Jordan feeds".
        """
        line = self.line(text)
        found = self._read_line(line, addressed=addressed, typos=not spoken) if line.tokens else None
        if found and not addressed and is_question(line) and not found.command.query:
            return None
        if found and spoken and addressed and line.ends("dangling", len(line) - 1):
            return replace(found, is_sure=False, is_cut_short=True)
        # Hearing knows few words beyond the table's own, so it may have misspelt a new name.
        return replace(found, is_sure=False) if found and spoken and found.has_text else found

    def _read_line(self, line: Line, *, addressed: bool, typos: bool) -> Reading | None:
        """A house phrase wins over a command of the same words, which may be younger than the table."""
        plain = self.sentence(line, addressed=False)
        for tokens, is_whole in filter(None, (phrase.applied(line) for phrase in self.house)):
            written_out = self.line(line.text, tokens)
            found = self.sentence(written_out, addressed=False)
            if not found and (is_whole or not plain):
                found = self._read_words(written_out, addressed=addressed or is_whole, typos=typos)
            if found:
                return replace(found, heard=" ".join(words_of(line.text)))
        return plain or self._read_words(line, addressed=addressed, typos=typos)

    def answers(
        self, text: str, patterns: Sequence[Pattern], *, addressed: bool, spoken: bool = False
    ) -> list[Match]:
        """The ways in which a line is one of these answers, best first. Free text is never overheard."""
        line = self.line(text)
        found = [
            match for pattern in patterns for match in line.whole(pattern) if addressed or not match.has_text
        ]
        if not found and addressed and 0 < len(line) <= LONGEST_LOOSE:
            line = self._forgiving(line, homophones=len(line) == 1, typos=not spoken)
            cues, skips = loose.pieces(line, patterns), Skips(line, self.wake_word)
            covers = loose.covers(cues, [[] for _ in cues], skips, ())
            found = [cover.match for cover in covers if not cover.asides and not cover.strays]
        return sorted(found, key=lambda match: match.cost)

    def line(self, text: str, tokens: Sequence[Token] | None = None) -> Line:
        tokens = tokenize(text) if tokens is None else tokens
        return Line(text, tokens, self.spell_checker.plain(tokens), self.lexicon)

    def _forgiving(self, line: Line, *, homophones: bool, typos: bool = True) -> Line:
        spellings = self.spell_checker.forgiving(line.tokens, homophones=homophones, typos=typos)
        return Line(line.text, line.tokens, spellings, self.lexicon)

    def _read_words(self, line: Line, *, addressed: bool, typos: bool) -> Reading | None:
        """A line that is no open sentence."""
        found = self.sentence(line, addressed=True) if addressed else None
        if found or not addressed or len(line) > LONGEST_LOOSE:
            return found
        return next(filter(None, (self._forgivingly(meant, typos) for meant in self._meant(line))), None)

    def _meant(self, line: Line, depth: int = 2) -> Iterator[Line]:
        """The line with its corrections applied, in each likely way, and then as it stands."""
        if depth:
            for tokens in islice(rewrites.corrected(line), MOST_REWRITES):
                yield from self._meant(self.line(line.text, tokens), depth - 1)
        yield line

    def _forgivingly(self, line: Line, typos: bool) -> Reading | None:
        # Homophones are kept out of loose readings, where "to damage" would become "two damage".
        whole = self.sentence(self._forgiving(line, homophones=True, typos=typos), addressed=True)
        if whole and not whole.cost:
            return whole
        pieces = self._pieces(self._forgiving(line, homophones=False, typos=typos))
        return choose([whole, pieces], first_wins=True)

    def sentence(self, line: Line, *, addressed: bool) -> Reading | None:
        """The command of which the line is a whole sentence, word for word."""
        start = self.past_wake_word(line) if addressed else 0
        sentences = _sentences(self.book, addressed)
        owners = sentences.owners
        readings = (
            (owners[number], reading(owners[number].kind, line, head.then(match)))
            for head in (Match(start), *line.matches(self.book.rule("secret"), start))
            for number, match in line.matches_among(sentences.choice, head.end)
            if match.end == len(line) and (owners[number].can_be_secret or not head.fills)
        )
        in_order = sorted(readings, key=lambda it: self.book.commands.index(it[0]))
        return choose((it for _, it in in_order), first_wins=True)

    def past_wake_word(self, line: Line) -> int:
        length = len(self.wake_word)
        return length if tuple(token.word for token in line.tokens[:length]) == self.wake_word else 0

    def _pieces(self, line: Line) -> Reading | None:
        skips = Skips(line, self.wake_word)
        return choose(
            (self._covered(phrases, line, skips) for phrases in self.book.commands), first_wins=False
        )

    def _covered(self, phrases: Phrases, line: Line, skips: Skips) -> Reading | None:
        cues = loose.pieces(line, phrases.cues + phrases.open)
        if not any(cues):
            return None
        covers = loose.covers(cues, loose.pieces(line, phrases.parts), skips, collecting_fields(phrases.kind))
        readings = ((reading(phrases.kind, line, cover.match), cover) for cover in covers)
        return choose((it for it, cover in readings if it and cover.convinces(it.command)), first_wins=True)


@cache
def _sentences(book: Phrasebook, addressed: bool) -> Owned[Phrases]:
    """Those that may be overheard, or else all of them."""
    return Owned.of(book.commands, lambda it: it.open + it.addressed * addressed)


def is_question(line: Line) -> bool:
    """ "Strength check?" is one, and "can you make a Strength check?" is not."""
    return line.text.rstrip('"\r\n ').endswith("?") and not line.covered("asking_for")


def parser_for(game: Game | None, table: AnyTable | None, wake_word: str = WAKE_WORD) -> Parser:
    """The parser for a table: the same object until the table's words change."""
    if game is None or table is None:
        return _parser(phrasebook(None), (), (), (), wake_word)
    lists = tuple(
        (name, tuple((value, tuple(texts)) for value, texts in entries.items()))
        for name, entries in game.lists(table).items()
    )
    return _parser(phrasebook(game), roster_of(table), lists, tuple(table.phrases.items()), wake_word)


@lru_cache(maxsize=16)
def _parser(
    book: Phrasebook, roster: Roster, lists: Iterable[Any], house: Iterable[tuple[str, str]], wake_word: str
) -> Parser:
    lexicon = Lexicon(book, roster, {name: dict(entries) for name, entries in lists})
    return Parser(lexicon, [HousePhrase(said, means) for said, means in house], wake_word)


@cache
def phrasebook(game: Game | None) -> Phrasebook:
    if game is None:
        return Phrasebook(read_phrase_files(), conversation.COMMANDS)
    files = read_phrase_files(*game.phrases)
    kinds: list[type[Command]] = [*game.rulebook.rules, *conversation.COMMANDS]
    validate(files, kinds, game.lists(game.rulebook.table.model_validate({})))
    return Phrasebook(files, kinds)
