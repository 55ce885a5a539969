"""How words sound, in the phones of the CMU dictionary that PocketSphinx carries."""

import re
import subprocess
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from pocketsphinx import get_model_path
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

Phones: TypeAlias = str
"""Phones with spaces between them: "D EH B Z"."""

Respellings: TypeAlias = Mapping[str, tuple[str, ...]]
"""Other ways to write a word, so that it is said right: "siobhan" is "shiv awn"."""

_INVENTORY = (
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH"
)
PHONES = tuple(_INVENTORY.split())

ALIKE_PHONES = ("P B", "T D", "K G", "F V TH DH", "S Z", "SH ZH CH JH", "M N NG", "AH IH", "AA AO", "EH AE")
"""Groups that a noisy room hardly tells apart."""
_KIND = {phone: group for group in ALIKE_PHONES for phone in group.split()}
_MANNERS = ("P B T D K G", "F V TH DH S Z SH ZH CH JH HH", "M N NG", "L R W Y")
_MANNER = {phone: group for group in _MANNERS for phone in group.split()}
_CODES = {
    phone: "".join(
        chr(64 + 40 * level + PHONES.index(group.split()[0]))
        for level, group in enumerate((_MANNER.get(phone, "AA"), _KIND.get(phone, phone), phone))
    )
    for phone in PHONES
}
"""Three letters for each phone: its manner, its kind, and itself. So alike phones differ by a third."""


def _pairs(text: str) -> dict[str, Phones]:
    return {key: phones.replace("+", " ") for key, phones in (pair.split("=") for pair in text.split())}


_IPA = _pairs(
    "aɪ=AY aʊ=AW eɪ=EY oʊ=OW ɔɪ=OY tʃ=CH dʒ=JH ɑ=AA a=AA æ=AE ʌ=AH ə=AH ɐ=AH ɔ=AO o=AO ɛ=EH e=EH "  # noqa: RUF001
    "ɚ=ER ɜ=ER ɪ=IH ᵻ=IH i=IY ʊ=UH u=UW b=B d=D ð=DH f=F ɡ=G h=HH k=K x=K l=L ɬ=L m=M n=N ŋ=NG "  # noqa: RUF001
    "p=P ɹ=R r=R s=S ʃ=SH t=T ɾ=T ʔ=T θ=TH v=V w=W j=Y z=Z ʒ=ZH"  # noqa: RUF001
)
_LETTERS = _pairs(
    "ch=CH sh=SH th=TH ph=F ng=NG ck=K qu=K+W ee=IY ea=IY ie=IY oo=UW ou=AW ai=EY ay=EY oa=OW oi=OY oy=OY "
    "au=AO aw=AO er=ER a=AA b=B c=K d=D e=EH f=F g=G h=HH i=IH j=JH k=K l=L m=M n=N o=OW p=P q=K r=R s=S "
    "t=T u=UW v=V w=W x=K+S y=IY z=Z"
)


@cache
def dictionary() -> Mapping[str, str]:
    """Each English word with its pronunciations, joined by commas to save memory."""
    entries: dict[str, str] = {}
    with Path(get_model_path("en-us/cmudict-en-us.dict")).open(encoding="utf-8") as lines:
        for line in lines:
            variant, _, phones = line.strip().partition(" ")
            word = variant.partition("(")[0]
            entries[word] = f"{entries[word]},{phones}" if word in entries else phones
    return entries


def pronunciations(word: str, respellings: Respellings | None = None) -> tuple[Phones, ...]:
    """Every way to say a word, the usual one first. Empty only if it has nothing to pronounce."""
    own = dictionary()[word].split(",") if word in dictionary() else [_guess(word)]
    if word in (respellings or {}):  # a name, which people say in more ways than the dictionary knows
        own.append(_guess(word))
    respelled = [say(text.lower().replace("-", " ").split()) for text in (respellings or {}).get(word, ())]
    return tuple(phones for phones in dict.fromkeys([*respelled, *own]) if phones)


def say(words: Iterable[str], respellings: Respellings | None = None) -> Phones:
    """The usual pronunciation of a sentence."""
    return " ".join(phones for word in words for phones in pronunciations(word, respellings)[:1])


def homophones(words: Iterable[str], respellings: Respellings) -> list[tuple[str, str]]:
    """Each of these with each English word that is said just as it is."""
    wanted = {
        phones: word for word in words if "'" not in word for phones in pronunciations(word, respellings)
    }
    return [(wanted[phones], other) for other, phones in dictionary().items() if phones in wanted]


class SoundIndex:
    """Each way to say each of some words. `words` has them in rows, and `owners` their places as given."""

    def __init__(self, words: Iterable[str], names: Respellings) -> None:
        named = {word for name in names for word in name.split()}

        def ways(word: str) -> Iterable[Phones]:
            if (owner := word.removesuffix("'s")) not in named:
                return _quick_pronunciations(word)
            return [f"{phones} Z" if owner != word else phones for phones in pronunciations(owner, names)]

        rows = [
            (number, word, "".join(_CODES[phone] for phone in phones.split()))
            for number, word in enumerate(words)
            for phones in ways(word)
            if re.search("[AEIOU]", phones)  # "dg" is only typed
        ]
        owners, self.words, self._codes = zip(*rows, strict=True)
        self.owners = np.array(owners)
        self.lengths = np.array([len(code) / 3 for code in self._codes], np.float32)
        self.distances = lru_cache(maxsize=32)(self._distances)

    def _distances(self, sounds: tuple[str, ...]) -> NDArray[np.float32]:
        """By how many sounds each row differs from the first of these, the first two, and so on."""
        edits = cdist(list(accumulate(sounds)), self._codes, scorer=Levenshtein.distance)
        return np.asarray(edits / np.float32(3), np.float32)


def sounds_of(word: str) -> list[str]:
    """A word's usual phones as `SoundIndex` takes them. One that has none is like no other."""
    return [_CODES[phone] for phone in _quick_pronunciations(word)[0].split()] or ["?" * 30]


def _quick_pronunciations(word: str) -> list[Phones]:
    return dictionary()[word].split(",") if word in dictionary() else [by_letters(word)]


def likeness(one: Phones, other: Phones) -> float:
    """The share of their sounds that two pronunciations have in common, alike phones counting as one."""
    kinds = ([_KIND.get(phone, phone) for phone in phones.split()] for phones in (one, other))
    return Levenshtein.normalized_similarity(*kinds)


def by_letters(word: str) -> Phones:
    """A rough reading that needs neither the dictionary nor eSpeak."""
    plain = re.sub(r"([^aeiou])\1", r"\1", unicodedata.normalize("NFKD", word))
    return _transcribe(re.sub(r"(?<=..[^aeiou])e$", "", plain), _LETTERS)


@lru_cache(maxsize=4096)
def _guess(word: str) -> Phones:
    command = ["espeak-ng", "-q", "--ipa", "-v", "en-us", "--stdin"]
    try:
        ipa = subprocess.run(command, input=word.encode(), capture_output=True, timeout=10, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return by_letters(word)
    without_language_marks = re.sub(r"\(.*?\)", "", ipa.decode(errors="ignore"))
    return _transcribe(without_language_marks, _IPA).replace("ER R", "ER") or by_letters(word)


def _transcribe(text: str, table: Mapping[str, Phones]) -> Phones:
    """Each table lists its longer symbols first. What it lacks, such as stress marks, is passed over."""
    return " ".join(table[symbol] for symbol in re.findall("|".join(table), text))
