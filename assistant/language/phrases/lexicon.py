"""The words that one table knows: its phrasebook's, its names, and its own powers and gear."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from assistant.game import TableLists
from assistant.language.numbers import NUMBER_WORDS
from assistant.language.phrases.phrasebook import Entry, Phrasebook
from assistant.language.phrases.prefilter import sign_of
from assistant.language.phrases.templates import Words
from assistant.language.tokens import words_of
from models.table import AnyTable

NAMES = "character"  # the list of names
CALLED = "called"  # the same names, for a frame, where they are spoken to
GROUPS = "group"  # the list of groups of opponents. A value is its members' names
Roster = tuple[tuple[str, Words, tuple[str, ...]], ...]  # a character, one way to call them, its respellings
_TITLED = re.compile(r"(.*\w.*?)(?:\s*[(\[]|,\s| [-\u2013\u2014] )(.+)")  # "Hugo Brandt (Sheriff)"
_SLIGHT = frozenset({"the", "van", "von", "der", "del", "old", "big", "mrs", "sir"})


@lru_cache(maxsize=4096)
def _words(name: str) -> Words:
    """A hyphen in a name is never a minus: "Unit-7"."""
    return words_of(name.replace("-", " "))


def roster_of(table: AnyTable) -> Roster:
    """Every way to name each character. A full name beats a nickname, and that beats half of a name.

    A nickname or a player that several share is listed for each of them.
    """
    sheets = table.characters
    nicknames = [(sheet, name) for sheet in sheets for name in (*sheet.nicknames, sheet.player) if name]
    callings = (
        [(sheet, sheet.name) for sheet in sheets],
        nicknames,
        [(sheet, half) for sheet in sheets for half in _halves(sheet.name)],
    )
    roster: dict[Words, Roster] = {}
    for rank, calling in enumerate(callings):
        owners: dict[Words, dict[str, tuple[str, ...]]] = defaultdict(dict)
        for sheet, name in calling:
            owners[_words(name)][sheet.name] = () if rank else sheet.sounds_like
        for words, claims in owners.items():
            rows = tuple((owner, words, respellings) for owner, respellings in claims.items())
            if words and (len(rows) == 1 or not rank or calling is nicknames):
                roster.setdefault(words, rows if rank else rows[:1])
    return tuple(row for rows in roster.values() for row in rows)


def _halves(name: str) -> tuple[str, ...]:
    """The ends of a long name, whole ("Anne-Sophie") or not ("Anne"), unless as slight as "the" or "van"."""
    if titled := _TITLED.fullmatch(name):
        plain, title = (" ".join(_words(part)) for part in titled.groups())
        return (
            plain,
            *_halves(titled[1]),
            *([title] if len(title) > 2 and title not in NUMBER_WORDS else []),
        )
    words, parts = _words(name), name.split()
    if len(words) < 2:
        return ()
    hyphenated = (" ".join(_words(part)) for part in parts if len(_words(part)) > 1)
    return tuple(
        half
        for half in (words[0], words[-1], *hyphenated)
        if len(half) > 2 and half not in _SLIGHT and half not in NUMBER_WORDS
    )


def _called(rows: Iterable[tuple[str, Words, object]]) -> dict[Words, Entry]:
    owners: dict[Words, tuple[str, ...]] = {}
    for name, words, _ in rows:
        owners[words] = (*owners.get(words, ()), name)
    return {words: names if len(names) > 1 else names[0] for words, names in owners.items()}


class Lexicon:
    """Each list's entries, indexed for matching."""

    def __init__(self, book: Phrasebook, roster: Roster, table_lists: TableLists) -> None:
        self.book, self.roster = book, roster
        self.table_lists = table_lists
        self._entries: dict[str, dict[Words, Entry]] = {NAMES: _called(roster)}
        self._indexes: dict[str, dict[str, list[tuple[Words, Entry]]]] = {}

    def entries(self, name: str) -> Mapping[Words, Entry]:
        if name not in self._entries:
            own = self.table_lists.get(name, {})
            said = {words: value for value, texts in own.items() for text in texts if (words := _words(text))}
            members = self.members(name)
            called = _called(row for row in self.roster if row[0] in members)
            self._entries[name] = {**self.book.entries(name), **said, **called}
        return self._entries[name]

    def members(self, name: str) -> set[str]:
        """The characters whom a list names, as the list of opponents does."""
        return {who for who, texts in self.table_lists.get(name, {}).items() if texts == ()}

    def starting(self, name: str) -> Mapping[str, list[tuple[Words, Entry]]]:
        """A list's entries by their first word."""
        if name not in self._indexes:
            index = defaultdict(list)
            for words, value in self.entries(name).items():
                index[words[0]].append((words, value))
            self._indexes[name] = dict(index)
        return self._indexes[name]

    @cached_property
    def list_signs(self) -> Mapping[str, list[str]]:
        """For a word, the sign of each list that has an entry which starts with it."""
        signs = defaultdict(list)
        for name in {*self.book.slot_lists, *self.list_names}:
            for word in self.starting(name):
                signs[word].append(sign_of(name))
        return dict(signs)

    @cached_property
    def person_signs(self) -> list[str]:
        """The sign of each list that a mention such as "her" may fill."""
        return [sign_of(it) for it in (NAMES, CALLED, *filter(self.members, self.table_lists))]

    @property
    def list_names(self) -> list[str]:
        return [NAMES, *sorted({*self.book.list_names, *self.table_lists})]

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset(word for words in self.entries(NAMES) for word in words)

    @cached_property
    def non_nouns(self) -> frozenset[str]:
        """The words that `{noun}` never takes."""
        keys = ("fillers", "asides", "talk", "weighty", "me")
        listed = (words[0] for key in keys for words in self.book.words(key) if len(words) == 1)
        return frozenset((*listed, *(words[0] for words in self.entries(NAMES) if len(words) == 1)))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every word of every template and list."""
        listed = (word for name in self.list_names for words in self.entries(name) for word in words)
        return frozenset((*listed, *self.book.vocabulary))
