"""The lists that depend on the table: its opponents, and its own weapons, armor, hazards and victims.

An open sentence takes a short list, to keep hearing sharp, and loose phrasing its longer twin.
"""

from collections.abc import Iterable

from assistant.game import TableLists
from assistant.language.phrases.groups import groups
from models.bloodstarved.settings import look_up, spoken
from models.bloodstarved.sheet import Sheet
from models.bloodstarved.table import BloodstarvedTable
from models.bloodstarved.terms import HARMLESS, RANGED_WEAPONS, Hazard, VampireClass

VICTIMS = ("human", "guard", "hunter", "animal", "vampire")
FOES = (
    *("victim", "man", "woman", "mortal", "stranger", "cop", "priest", "thug", "bouncer", "driver"),
    *("cultist", "soldier", "witness", "ghoul", "werewolf", "monster", "boss", "dog", "rat", "deer"),
    *("barman", "bartender", "doorman", "waiter", "waitress", "clerk", "nurse", "doctor", "officer"),
    *("detective", "sentry", "watchman", "jogger", "tourist", "guy", "girl", "boy", "prisoner"),
)
MELEE_WEAPONS = ("knife", "dagger", "sword", "axe", "club", "hammer", "crowbar", "machete", "spear")
ALSO_CALLED = {
    "sunlight": ("sun", "daylight", "sunshine"),
    "fire": ("flames", "flame"),
    "holy symbol": ("holy symbols", "holy water", "crucifix", "cross", "holy"),
}


def lists(table: BloodstarvedTable) -> TableLists:
    """Each list's values at this table, with the words that say them."""
    own = table.settings
    hazards = _said([*Hazard, *own.hazards])
    any_hazard = {
        name: (name, *(other for other in ALSO_CALLED.get(name, ()) if other not in hazards))
        for name in hazards
    }
    wounding = {name: words for name, words in any_hazard.items() if _wounds(table, name)}
    names = {spoken(sheet.name) for sheet in table.characters}
    return {
        "npc": _named(sheet for sheet in table.characters if sheet.npc),
        "player": _named(sheet for sheet in table.characters if not sheet.npc),
        "group": groups(table),
        # "Elena drains the guard" is a power for an Adze, and a meal for anyone else.
        "adze": _named(sheet for sheet in table.players if sheet.vampire_class is VampireClass.ADZE),
        "drinker": _named(sheet for sheet in table.players if sheet.vampire_class is not VampireClass.ADZE),
        "victim": _said([*VICTIMS, *own.victims], but=names),
        "foe": _said([*VICTIMS, *FOES, *own.victims], but=names),
        "named_foe": _said(table.scene.foe_levels, but=names),
        "own_weapon": _said(own.weapons, but=["unarmed"]),
        "weapon": _said([*MELEE_WEAPONS, *RANGED_WEAPONS, *own.weapons], but=["unarmed"]),
        "own_armor": _said(own.armor),
        "hazard": hazards,
        "any_hazard": any_hazard,
        "wounding": wounding,
        "other_hazard": {name: words for name, words in any_hazard.items() if name not in wounding},
    }


def _named(sheets: Iterable[Sheet]) -> dict[str, tuple[str, ...]]:
    return {sheet.name: () for sheet in sheets}


def _said(names: Iterable[str], *, but: Iterable[str] = ()) -> dict[str, tuple[str, ...]]:
    left_out = set(but)
    return {name: (name,) for name in map(spoken, names) if name not in left_out}


def _wounds(table: BloodstarvedTable, hazard: str) -> bool:
    own = look_up(table.settings.hazards, hazard)
    return own.damage is None if own else hazard not in HARMLESS
