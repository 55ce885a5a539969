"""The lists that the phrase files leave to code: the game's own words, and each table's powers and gear."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from assistant.game import TableLists
from assistant.language.phrases.groups import groups, narrowed, plural
from models.character import name_key
from models.v5.catalogue import MERITS, POWERS, Catalogue
from models.v5.chronicle import BACKGROUNDS, PREDATORS
from models.v5.commands.conflict import UNARMED
from models.v5.sheet import Kind
from models.v5.table import V5Table
from models.v5.traits import CLAN_COMPULSIONS, TRAITS, Attribute, Discipline, Skill
from rules.v5.frenzy import ALL_COMPULSIONS

NO_ARTICLE = (UNARMED, "claws", "improvised")
# Typed only. A table's own weapon of one of these names comes first.
WEAPON_SYNONYMS = {
    UNARMED: ("fist", "fists", "bare hands"),
    "knuckles": ("brass knuckles",),
    "club": ("bat", "baseball bat", "baton", "crowbar"),
    "knife": ("dagger", "switchblade"),
    "axe": ("ax",),
    "pistol": ("handgun", "revolver"),
}


def lists(table: V5Table) -> TableLists:
    """Each list's values at this table, with the words that say them."""
    settings, sheets = table.settings, table.characters
    crowds = groups(table)
    weapons = _spoken(settings.all_weapons)
    entries = [power for sheet in sheets for power in sheet.powers]
    held = list(map(table.rows.power, entries))
    powers = _rows(POWERS, (power.name for power in entries))
    merits = _rows(MERITS, (it.name for sheet in sheets for it in (*sheet.merits, *sheet.flaws)))
    rows = (*entries, *settings.powers.values())
    own_disciplines = {
        *(it for sheet in sheets for it in sheet.own_disciplines),
        *(it.own_discipline for it in rows),
    }
    specialties = {
        name_key(it): it for sheet in sheets for names in sheet.specialties.values() for it in names
    }
    return {
        "attribute": _spoken(Attribute),
        "skill": _spoken(Skill),
        "discipline": _spoken(Discipline),
        "ability": _spoken((*Skill, *Discipline)),
        "trait": _spoken(TRAITS),
        "clan": _spoken(clan for clan in CLAN_COMPULSIONS if clan != "Thin-blood"),
        "power": powers,  # only those that someone has, so that the rest are never overheard
        "other_power": _others(POWERS, tuple(settings.powers), tuple(powers)),
        "power_as_verb": {name: [f"{name}s"] for name in powers},
        "weapon_power": {it.name: [fx.weapon for fx in it.effects or () if fx.weapon] for it in held},
        "own_discipline": _spoken(sorted(filter(None, own_disciplines))),
        "merit": merits,
        "other_merit": _others(MERITS, tuple(settings.merits), tuple(merits)),
        "specialty": _spoken(specialties.values()),
        "compulsion": _spoken(ALL_COMPULSIONS),
        "group": crowds,
        "the_group": narrowed(crowds, "the "),
        "each_of_group": narrowed(crowds, "each ", "every "),
        "armed_name": {sheet.name: () for sheet in sheets if sheet.weapon},
        "opponent_name": {sheet.name: () for sheet in sheets if sheet.npc},
        "weapon": {name: words for name, words in weapons.items() if name not in NO_ARTICLE},
        "weapons": {
            name: [plural(it) for it in words] for name, words in weapons.items() if name not in NO_ARTICLE
        },
        "any_weapon": {
            name: [*words, *(other for other in WEAPON_SYNONYMS.get(name, ()) if other not in weapons)]
            for name, words in weapons.items()
        },
        "vampire": {sheet.name: () for sheet in sheets if sheet.undead},
        "living": {sheet.name: () for sheet in sheets if not sheet.undead},
        "thin_blood": {sheet.name: () for sheet in sheets if sheet.kind is Kind.THIN_BLOOD},
        "known_rite": _spoken(it.name for it in held if it.rite),
        "touchstone": _spoken(it.name for sheet in sheets for it in sheet.living_touchstones),
        "background": _spoken(
            (*BACKGROUNDS, *table.coterie.backgrounds, *(name for it in sheets for name in it.backgrounds))
        ),
        "predator": _spoken((*PREDATORS, *settings.predators)) | {"alleycat": ["alleycat", "alley cat"]},
        "grounds": _spoken(settings.all_grounds),
        "own_grounds": _spoken(settings.grounds),
        "armor": _spoken(settings.all_armor),
        "audience": _spoken(settings.all_audiences),
    }


def _spoken(values: Iterable[str]) -> dict[str, tuple[str, ...]]:
    return {str(value): _in_words(value) for value in values}


@lru_cache(maxsize=4096)
def _in_words(key: str) -> tuple[str, ...]:
    """A key has lost its apostrophe: "hunter_s_axe"."""
    return tuple(sorted({key.replace("_s_", it).replace("_", " ") for it in (" s ", "'s ", "s ")}))


def _rows(catalogue: Catalogue[Any], names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Each of these rows once, with all that it is called."""
    return {name: _called(catalogue, name) for name in {catalogue.key(it): it for it in names}.values()}


@lru_cache(maxsize=1024)
def _called(catalogue: Catalogue[Any], name: str) -> tuple[str, ...]:
    names = (name, *catalogue.names_of(name))
    return tuple(dict.fromkeys(it for whole in names for it in (whole, whole.removeprefix("The "))))


@lru_cache(maxsize=8)
def _others(
    catalogue: Catalogue[Any], own: tuple[str, ...], held: tuple[str, ...]
) -> dict[str, tuple[str, ...]]:
    """The shipped rows and the table's own, but for those that someone has."""
    taken = set(map(catalogue.key, held))
    return _rows(
        catalogue, (name for name in (*catalogue.spellings, *own) if catalogue.key(name) not in taken)
    )
