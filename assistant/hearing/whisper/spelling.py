"""The ways in which Whisper may write a grammar's words."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from tokenizers import Tokenizer

from assistant.hearing.pronounce import Respellings, dictionary, pronunciations, words_that_sound

Tokens: TypeAlias = tuple[int, ...]

_SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
SYMBOLS = {word: str(value) for value, word in enumerate(_SMALL_NUMBERS.split())} | {"plus": "+"}

LONGEST_HOMOPHONE = 2
"""In tokens. Longer ones are the dictionary's rare surnames, which only crowd the search."""


class Speller:
    """Whisper's tokenizer, and what it knows of English spelling."""

    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    def tokens(self, text: str) -> Tokens:
        """The text exactly as written."""
        return tuple(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def spellings(self, words: Iterable[str], respellings: Respellings) -> dict[str, list[Tokens]]:
        """Each word with or without a capital, as a digit, in two halves, and as its homophones."""
        sounds = {word: pronunciations(word, respellings) for word in words}
        homophones = words_that_sound(phones for variants in sounds.values() for phones in variants)
        found = {}
        for word, variants in sounds.items():
            own = self._cased([word, *_halves(word), *respellings.get(word, ())])
            alike = [other for phones in variants for other in homophones[phones]]
            own |= self._cased(SYMBOLS[other] for other in [word, *alike] if other in SYMBOLS)
            found[word] = sorted(own | {t for t in self._cased(alike) if len(t) <= LONGEST_HOMOPHONE})
        return found

    def _cased(self, texts: Iterable[str]) -> set[Tokens]:
        return {self.tokens(f" {cased}") for text in texts for cased in (text, text.capitalize())}


def _halves(word: str) -> list[str]:
    """Whisper may write "will power" and "re-roll"."""
    cuts = [(word[:cut], word[cut:]) for cut in range(4, len(word) - 3)]
    halves = [f"{head} {tail}" for head, tail in cuts if head in dictionary() and tail in dictionary()]
    if word.startswith("re") and word not in dictionary():
        halves.append(f"re-{word[2:]}")
    return halves
