"""What can be said at a table, as whole sentences with its own names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from assistant.game_page import ExampleWords
from assistant.language.parsing.parser import Parser
from assistant.language.phrases.lexicon import NAMES, Lexicon
from assistant.language.phrases.phrasebook import Phrases
from assistant.language.phrases.slots import Constant, ListEntry, Number, Several, kind_of
from assistant.language.phrases.templates import NOTHING, Chain, Choice, Pattern, Slot, slots_in, words_in
from models.table import AnyTable

BLANK = "\u2026"  # where the user's own words go
MOST_SHOWN = 3  # of one command's sentences, until a search finds others
MOST_ENTRIES = 16  # of one list
STAND_INS = ("Nadia", "Otto")  # at a table that has nobody yet
SHARED_SLOTS = {
    "name": "Nadia",
    "difficulty": "3",
    "faces": "7",
    "new_table.name": "Saturday",
    "switch_table.name": "Saturday",
    "remove_table.name": "Saturday",
    "restore_table.name": "Saturday",
}


def names_for_examples(table: AnyTable | None) -> tuple[str, str]:
    """Who acts, and whom they act on: a player and, if there is one, an opponent."""
    sheets = table.characters if table else ()
    players = [it.name for it in sheets if not it.npc]
    first, second, *_ = (*players[:1], *(it.name for it in sheets if it.npc), *players[1:], *STAND_INS)
    return first, second


def phrases_data(parser: Parser, names: tuple[str, str], words: ExampleWords | None) -> list[dict[str, Any]]:
    """For each command: its plainest sentences, those that only a search shows, and words to find it by."""
    slots = SHARED_SLOTS | dict(words.slots if words else {})
    written = _shared_sentences(names[0]) | dict(words.sentences if words else {})
    found = []
    for phrases in (it for it in parser.book.commands if it.help):
        if every := list(written.get(phrases.kind.intent, ())):
            shown = every[:MOST_SHOWN]
            typed = [text for text in every if not parser.read(text, addressed=False)]
        else:
            writer = _SentenceWriter(parser.lexicon, phrases.kind.intent, names, slots)
            overheard, addressed = writer.sentences(phrases.open), writer.sentences(phrases.addressed)
            shown = list(dict.fromkeys(wordings[0] for wordings in overheard or addressed))[:MOST_SHOWN]
            typed = [text for wordings in addressed for text in wordings]
            every = [text for wordings in overheard for text in wordings] + typed
        if shown:
            more = [text for text in dict.fromkeys(every) if text not in shown]
            entry = {"help": phrases.help, "sentences": shown, "more": more, "typed": typed}
            found.append(entry | {"words": _words(phrases)})
    return found


def _shared_sentences(who: str) -> dict[str, Sequence[str]]:
    """By intent, where filled slots would read badly."""
    return {
        "learn_voice": ["Learn my voice", f"Learn {who}'s voice"],
        "tell": [f"Whisper to {who} you are being followed"],
        "rename_character": [f"Rename {who} to Nadia"],
        "change_setting": ["Set speech volume to 80", "Set replies to full"],
        "try_voice": ["What voices are there", "Try voice en-gb-scotland"],
        "choose_roller": [f"{who} rolls their own dice", f"Roll for {who} from now on"],
    }


def _words(phrases: Phrases) -> str:
    return " ".join(sorted({word for it in (*phrases.cues, *phrases.parts) for word in words_in(it)}))


@dataclass(frozen=True)
class _SentenceWriter:
    lexicon: Lexicon
    intent: str
    names: tuple[str, str]
    slots: Mapping[str, str]

    def sentences(self, patterns: Iterable[Pattern]) -> list[list[str]]:
        """The wordings of each pattern that this table can say."""
        written = ([_tidy(text) for text in self._wordings(pattern)] for pattern in patterns)
        return [wordings for wordings in written if wordings]

    def _wordings(self, pattern: Pattern) -> list[str]:
        """The plainest, and then one for each other thing that the pattern can mean."""
        match pattern:
            case str():
                return [pattern]
            case Slot():
                return list(self._fillings(pattern))
            case Choice(items):
                ordered = sorted(items, key=lambda item: item != NOTHING)
                meant = [item for item in ordered[1:] if any(slots_in(item))]  # the rest are synonyms
                return [text for item in (ordered[0], *meant) for text in self._wordings(item)]
            case Chain(items):
                parts = [self._wordings(item) for item in items]
                if not all(parts):
                    return []
                plain = [part[0] for part in parts]
                varied = (
                    [*plain[:at], it, *plain[at + 1 :]] for at, part in enumerate(parts) for it in part[1:]
                )
                return [" ".join(words) for words in (plain, *varied)]

    def _fillings(self, slot: Slot) -> Iterator[str]:
        keys = (f"{self.intent}.{slot.field}", f"{slot.list}:{slot.field}", slot.field, slot.list)
        given = next((self.slots[key] for key in keys if key in self.slots), None)
        match kind_of(slot):
            case Constant():
                yield ""
            case Several(each):
                yield from self._fillings(each)
            case ListEntry(list=name) if name == NAMES:
                yield self.names[slot.field != "character"]
            case _ if given:
                yield given
            case Number(audible=numbers):
                yield str(2 if 2 in numbers else numbers[0])
            case ListEntry(list=name):
                first_wordings: dict[object, str] = {}
                for words, value in self.lexicon.entries(name).items():
                    is_own_name = str(value).casefold() == " ".join(words)
                    first_wordings.setdefault(value, str(value) if is_own_name else " ".join(words))
                yield from list(first_wordings.values())[:MOST_ENTRIES]
            case _:
                yield BLANK


def _tidy(text: str) -> str:
    text = re.sub(r"\ba (?=[aeio])", "an ", " ".join(text.split()), flags=re.IGNORECASE)
    return text[:1].upper() + text[1:]
