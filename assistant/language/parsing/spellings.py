"""What each token may stand for: itself at no cost, a typo or a homophone at a price."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache

from anyascii import anyascii

from assistant.language.numbers import NUMBER_WORDS, spell
from assistant.language.phrases.lexicon import Lexicon
from assistant.language.tokens import Token, owner_of

Spellings = Mapping[str, float]

SLIP = 0.7  # the cost of a typo or a homophone: less than passing over a word, more than a filler
SHORTEST_TYPO = 4  # letters. Lower, and everyday short words turn into commands
_CONTRACTIONS = ("whats", "whos", "hows", "thats", "hes", "shes", "theyre", "dont", "cant", "everyones", "im")
_SAME_WORDS = (
    ("his", "her", "their", "your", "my"),
    ("is", "are", "am", "be"),
    ("has", "have"),
    ("goes", "go"),
)
_NO_INFLECTIONS = frozenset({*NUMBER_WORDS, "wits", "dies", "news", "will"})
_HOMOPHONES = (
    *(("to", "too", "two"), ("for", "four", "fore"), ("one", "won"), ("eight", "ate")),
    *(("roll", "role"), ("rolls", "roles"), ("rouse", "rows"), ("heal", "heel"), ("claws", "clause")),
)


@cache
def exactly(word: str) -> Spellings:
    """A word, a digit's word too, with or without its apostrophes."""
    same = {word} if word.endswith("'s") else {word, word.replace("'", "")}
    if word.isdecimal():
        same.add(spell(int(word)))
    elif word in _CONTRACTIONS:
        same |= {f"{word[:-1]}'{word[-1:]}", f"{word[:-2]}'{word[-2:]}"}
    return dict.fromkeys(same, 0.0)


@lru_cache(maxsize=4096)
def inflections(word: str) -> Spellings:
    """The other forms that a word may stand for: "you take" and "I'm taking" are both "takes"."""
    stems = {word.removesuffix("'s")}
    if word.endswith("ing") and len(word) > 4:
        stems |= {word[:-3], f"{word[:-3]}e", word[:-4] if word[-4] == word[-5] else word}
    elif word.endswith("s") and len(word) > 3 and not word.endswith(("'s", "ss")):
        stems |= {word[:-1], word.removesuffix("es")}
    forms = stems | {stem + ending for stem in stems if len(stem) > 2 for ending in ("s", "es")}
    forms = forms.union(*(group for group in _SAME_WORDS if forms.intersection(group)))
    return dict.fromkeys(forms - _NO_INFLECTIONS, 0.0)


def number_homophones(word: str) -> Spellings:
    """The number that a word sounds like, if any."""
    return {it: SLIP for group in _HOMOPHONES if word in group for it in group if it in NUMBER_WORDS}


def _ascii(word: str) -> str:
    """A word as a plain keyboard types it."""
    return anyascii(word).lower().replace("'", "")


class SpellChecker:
    """Finds the known words that an unknown one is a slip away from."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def plain(self, tokens: Sequence[Token]) -> list[Spellings]:
        return [self._same(token.word) for token in tokens]

    def forgiving(self, tokens: Sequence[Token], *, homophones: bool, typos: bool = True) -> list[Spellings]:
        counts = {at - 1 for at, it in enumerate(tokens) if it.word == "dice"}  # "to dice" can only be two
        return [self._forgiven(it.word, homophones or at in counts, typos) for at, it in enumerate(tokens)]

    def _same(self, word: str) -> Spellings:
        """A word, and the known word that differs from it only by apostrophes or letters such as "ø"."""
        if word in self._known or owner_of(word) in self._lexicon.name_words:
            return exactly(word)
        for stem in (word, owner_of(word)):
            if known := self._by_ascii.get(_ascii(stem)):
                return {**exactly(word), known + word[len(stem) :]: 0.0}
        return exactly(word)

    def _forgiven(self, word: str, homophones: bool, typos: bool) -> Spellings:
        same = self._same(word)
        slips = self._typos(word) if typos and not self.knows(word) else []
        if homophones:
            slips += [other for group in _HOMOPHONES if not same.keys().isdisjoint(group) for other in group]
        return {**dict.fromkeys(slips, SLIP), **same}

    def knows(self, word: str) -> bool:
        names = self._lexicon.name_words
        return not word[0].isalpha() or any(
            it in self._known or owner_of(it) in names for it in self._same(word)
        )

    def _typos(self, word: str) -> list[str]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        # People rarely miss the first letter, and "house" must not become "rouse".
        stem = word.removesuffix("'s")
        near = process.extract(stem, self._by_letter.get(word[0], ()), scorer=OSA.distance, score_cutoff=1)
        typos = (known for known, *_ in near if max(len(stem), len(known)) >= SHORTEST_TYPO)
        return [meant for known in typos for meant in self._same(known)]

    @cached_property
    def _by_ascii(self) -> dict[str, str]:
        lexicon = self._lexicon
        own = (word for name in lexicon.table_lists for words in lexicon.entries(name) for word in words)
        words = (*(word for word in own if not word.isascii()), *sorted(lexicon.name_words))
        return {_ascii(word): word for word in words if _ascii(word)}

    @cached_property
    def _known(self) -> frozenset[str]:
        book = self._lexicon.book
        everyday = (
            word for key in ("fillers", "asides", "talk") for words in book.words(key) for word in words
        )
        return frozenset((*self._lexicon.vocabulary, *NUMBER_WORDS, *everyday))

    @cached_property
    def _by_letter(self) -> dict[str, list[str]]:
        by_letter: dict[str, list[str]] = {}
        for word in sorted({*self._lexicon.vocabulary, *self._by_ascii, *NUMBER_WORDS}):
            by_letter.setdefault(word[0], []).append(word)
        return by_letter
