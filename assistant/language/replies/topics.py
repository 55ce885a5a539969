"""Help with one topic, found in the phrase files, so that every command has some."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.language.parsing.parser import Parser
from assistant.language.phrases.lexicon import NAMES, Lexicon
from assistant.language.phrases.phrasebook import Phrases
from assistant.language.phrases.slots import ListEntry, kind_of
from assistant.language.phrases.templates import Chain, Choice, Pattern, Slot, words_in
from assistant.language.replies.help import example
from assistant.language.replies.messages import notice
from assistant.language.replies.prose import listed
from assistant.language.tokens import words_of
from models.conversation import Help

MOST_SPOKEN_WORDS = 13  # of examples
MOST_SPOKEN, MOST_WRITTEN = 2, 8  # commands
_ENDINGS = ("ing", "ies", "es", "ed", "s", "e", "y")


class Tip(NamedTuple):
    fit: tuple[int, ...]  # the higher, the more it is about the topic
    sentence: str
    phrases: Phrases


def help_with(parser: Parser, topic: str) -> tuple[str, str]:
    """What to write and what to say: sentences to try, with this table's names."""
    stems = {_stem(word) for word in words_of(topic) if (word,) not in parser.book.words("fillers")}
    if _stem("secret") in stems:  # it goes before any command, and so is in no template
        return (notice("help_with_secrets"),) * 2
    if not (tips := _tips(parser, stems)):
        return (notice("no_help"),) * 2
    as_apt = (it for it in tips if all(map(bool, it.fit[1:-1])))
    spoken = [f'"{it.sentence}"' for it in list(as_apt)[:MOST_SPOKEN] or tips[:1]]
    if len(" ".join(spoken).split()) > MOST_SPOKEN_WORDS:
        del spoken[1:]
    written = (f'{it.phrases.help}: "{it.sentence}"' for it in tips[:MOST_WRITTEN])
    return "\n".join(written), notice("try", examples=listed(spoken, "or"))


def _tips(parser: Parser, stems: set[str]) -> list[Tip]:
    """The best sentence of each command that has to do with the topic, best first."""
    commands = (it for it in parser.book.commands if it.help and it.kind is not Help)
    best = (max(_tips_of(it, parser.lexicon, stems), key=_fit, default=None) for it in commands)
    tips = sorted(filter(None, best), key=_fit, reverse=True)
    return [it for it in tips if it.fit[0] == tips[0].fit[0]]


def _tips_of(phrases: Phrases, lexicon: Lexicon, stems: set[str]) -> Iterator[Tip]:
    named, described = (stems & _stems(it) for it in (phrases.kind.intent.replace("_", " "), phrases.help))
    loose = stems & {_stem(word) for it in (*phrases.cues, *phrases.parts) for word in words_in(it)}
    for pattern in (*phrases.open, *phrases.addressed):
        for narrowed in (pattern, *filter(None, (_narrowed(pattern, it, lexicon) for it in sorted(stems)))):
            if (sentence := example(narrowed, lexicon, None)) is None:
                continue
            said = stems & _stems(sentence)
            if len(found := named | described | said | loose) > len(stems) / 2:
                is_plain = pattern in phrases.open
                fit = len(found), bool(named | described), is_plain, len(said), len(named)
                yield Tip(fit, sentence, phrases)


def _narrowed(pattern: Pattern, stem: str, lexicon: Lexicon) -> Pattern | None:
    """The pattern with its choices made so that it has a word of this stem, if it can."""
    match pattern:
        case str():
            return pattern if _stem(pattern) == stem else None
        case Choice(items):
            return next(filter(None, (_narrowed(it, stem, lexicon) for it in items)), None)
        case Chain(items):
            for at, item in enumerate(items):
                if found := _narrowed(item, stem, lexicon):
                    return Chain((*items[:at], found, *items[at + 1 :]))
        case Slot() if isinstance(kind_of(pattern), ListEntry) and pattern.list != NAMES:
            return next((Chain(it) for it in lexicon.entries(pattern.list) if stem in map(_stem, it)), None)
    return None


def _fit(tip: Tip) -> tuple[int, ...]:
    return tip.fit


def _stems(text: str) -> set[str]:
    return set(map(_stem, words_of(text)))


def _stem(word: str) -> str:
    """What "rouse", "rouses" and "rousing" share."""
    ending = next((it for it in _ENDINGS if word.endswith(it) and len(word) - len(it) > 2), "")
    return word.removesuffix(ending).removesuffix("e")
