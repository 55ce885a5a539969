"""The phrases and stock wordings of one game, by command. See docs/phrase-files.md."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from types import UnionType
from typing import Any, Union, get_args, get_origin

from assistant.language.phrases.loading import PhraseFiles
from assistant.language.phrases.templates import Pattern, Words, expansions, words_in
from assistant.language.references import Mention, Named
from models.commands import AddCharacter, Command

Value = str | int | bool
Entry = Value | tuple[str, ...]  # of a list. Several names are a group's members, or those who share a name
Fill = Value | Named | Mention  # of a slot


def literal(text: str) -> Value:
    """What a list's key, or the right side of `{field=value}`, stands for."""
    if text.removeprefix("-").isdecimal():
        return int(text)
    return {"true": True, "false": False}.get(text, text)


@cache
def collecting_fields(kind: type[Command]) -> frozenset[str]:
    """The fields that collect every match, because they hold tuples."""

    def holds_tuple(annotation: Any) -> bool:
        origin = get_origin(annotation)
        return origin is tuple or (
            origin in (Union, UnionType) and any(map(holds_tuple, get_args(annotation)))
        )

    return frozenset(name for name, field in kind.model_fields.items() if holds_tuple(field.annotation))


@dataclass(frozen=True, eq=False)
class Phrases:
    """The ways to say one command."""

    kind: type[Command]
    entry: Mapping[str, Any]
    book: "Phrasebook"

    @property
    def help(self) -> str:
        return str(self.entry.get("help", ""))

    @property
    def can_be_secret(self) -> bool:
        return self.kind.intent in self.book.game_intents or self.kind is AddCharacter

    @cached_property
    def open(self) -> tuple[Pattern, ...]:
        return self.templates("open")

    @cached_property
    def addressed(self) -> tuple[Pattern, ...]:
        return self.templates("addressed")

    @cached_property
    def cues(self) -> tuple[Pattern, ...]:
        return self.templates("cues")

    def templates(self, key: str) -> tuple[Pattern, ...]:
        """What its own entry has under one key."""
        return self.book.parse(self.entry.get(key, ()))

    @cached_property
    def parts(self) -> tuple[Pattern, ...]:
        """Its own parts, and the shared ones for each field that it has."""
        fields = set(self.kind.model_fields) - (set() if self.can_be_secret else {"secret"})
        shared = [
            part for field, parts in self.book.shared_parts.items() if field in fields for part in parts
        ]
        return self.book.parse([*self.entry.get("parts", ()), *shared])


@dataclass(frozen=True)
class Asking:
    """How one question is put and answered."""

    asks: str
    answers: tuple[Pattern, ...]
    patient: bool
    otherwise: str  # what happens with no answer, where that is more than nothing


class Phrasebook:
    """Every phrase and stock wording of one game, or (with no game) only the shared ones."""

    def __init__(self, files: PhraseFiles, kinds: Iterable[type[Command]]) -> None:
        self._sections, self.game_intents, self._patterns, slots = files
        self.slot_lists = {slot.list for its in slots.values() for slot in its}
        self._entries: dict[str, dict[Words, Value]] = {}
        self._words: dict[str, frozenset[Words]] = {}
        self._lengths: dict[str, dict[str, list[int]]] = {}
        self.frames: Mapping[str, Mapping[str, Any]] = self._sections["frames"]
        self.shared_parts: Mapping[str, list[str]] = self._sections["parts"]
        self.refusals: Mapping[str, str] = self._sections["refusals"]
        self.notices: Mapping[str, str] = self._sections["notices"]
        self.pronunciations: Mapping[str, str] = self._sections["pronounce"]
        by_intent = {kind.intent: kind for kind in kinds}
        entries = self._sections["commands"]
        intents = dict.fromkeys((*self.game_intents, *entries))  # the game's come first in help
        self.commands = tuple(Phrases(by_intent[it], entries[it], self) for it in intents if it in by_intent)
        self.by_intent = {phrases.kind.intent: phrases for phrases in self.commands}

    def parse(self, templates: Iterable[str]) -> tuple[Pattern, ...]:
        return tuple(self._patterns[template] for template in templates)

    def rule(self, name: str) -> Pattern:
        return self._patterns[f"<{name}>"]

    def asking(self, topic: str) -> Asking:
        entry = self._sections["questions"][topic]
        answers = self.parse(entry.get("answers", ()))
        return Asking(entry["asks"], answers, entry.get("patient", False), entry.get("otherwise", ""))

    def words(self, name: str) -> frozenset[Words]:
        """Every wording under one key of `[words]`."""
        if name not in self._words:
            patterns = self.parse(self._sections["words"][name])
            self._words[name] = frozenset(words for it in patterns for words in expansions(it) if words)
        return self._words[name]

    def names(self, name: str) -> set[str]:
        """The same, of a key that lists fields or lists by name."""
        return {word for (word,) in self.words(name)}

    def lengths(self, name: str) -> Mapping[str, list[int]]:
        """The lengths of those wordings by their first word, shortest first."""
        if name not in self._lengths:
            self._lengths[name] = {}
            for length, first in sorted({(len(words), words[0]) for words in self.words(name)}):
                self._lengths[name].setdefault(first, []).append(length)
        return self._lengths[name]

    def entries(self, name: str) -> Mapping[Words, Value]:
        """The wordings of one of the files' lists, each with its value. A key of `[words]` is one too."""
        if name not in self._entries:
            templates = self._sections["lists"].get(name, {})
            listed = {
                words: literal(it) for it in templates for words in expansions(self._patterns[templates[it]])
            }
            self._entries[name] = (
                dict.fromkeys(self.words(name), name) if name in self._sections["words"] else listed
            )
        return self._entries[name]

    @cached_property
    def vocabulary(self) -> set[str]:
        """Every word that a command's templates spell out."""
        patterns = (one for it in self.commands for one in (*it.open, *it.addressed, *it.cues, *it.parts))
        return {word for pattern in patterns for word in words_in(pattern)}

    @property
    def list_names(self) -> Iterable[str]:
        names: Iterable[str] = self._sections["lists"]
        return names

    @property
    def topics(self) -> Iterable[str]:
        topics: Iterable[str] = self._sections["questions"]
        return topics
