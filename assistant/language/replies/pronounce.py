"""A reply respelled so that the voice says the game's words, and the table's names, properly."""

import re

from assistant.game import Game
from assistant.language.numbers import spell
from assistant.language.parsing.parser import phrasebook
from models.table import AnyTable

_DIE = re.compile(r"\b(\d{0,2})d(\d{1,3})\b", re.IGNORECASE)


def for_the_voice(text: str, game: Game | None, table: AnyTable | None) -> str:
    """The text with game words, `sounds_like` names and dice such as "2d6" spelled as they are said."""
    sheets = table.characters if table else ()
    names = {it.name: _as_words(it.sounds_like[0], it.name) for it in sheets if it.sounds_like}
    respellings = {word.lower(): said for word, said in {**phrasebook(game).pronunciations, **names}.items()}
    words = "|".join(map(re.escape, sorted(respellings, key=len, reverse=True)))
    text = re.sub(
        rf"(?<!\w)(?:{words})(?!\w)", lambda it: respellings.get(it[0].lower(), it[0]), text, flags=re.I
    )
    return _DIE.sub(lambda die: f"{spell(int(die[1])) + ' ' if die[1] else ''}dee {spell(int(die[2]))}", text)


def _as_words(respelling: str, name: str) -> str:
    """Syllables are run together, or each is stressed. The "h" of "eh" or "ih" only marks a short vowel."""
    if len(parts := re.split(r"[\s-]+", respelling.lower())) <= len(name.split()):
        return respelling
    *first, last = parts
    return "".join(re.sub(r"(?<=[ei])h$", "", part) for part in first) + last
