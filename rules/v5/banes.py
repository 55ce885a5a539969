"""The dice that a clan's Bane takes from a pool."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

from models.outcomes import Ask
from models.v5.banes import Clan
from models.v5.commands.modifiers import PlaceBane
from models.v5.features import SPARED, Feature, Situation
from models.v5.modifiers import Modifier, ModifierSource
from models.v5.reasons import Topic
from models.v5.settings import V5Settings
from models.v5.sheet import Kind, Sheet
from rules.v5.potency import potency_of

WEAKNESSES: dict[Clan, tuple[Feature, ...]] = {  # a pool with all of these loses the Bane in dice
    Clan.BRUJAH: (Situation.FURY_FRENZY,),
    Clan.LASOMBRA: (Situation.DETECTORS,),
    Clan.MINISTRY: (Situation.DIRECT_LIGHT,),
    Clan.NOSFERATU: (Situation.DISGUISE,),
    Clan.TOREADOR: (Situation.UGLY_PLACE, Situation.DISCIPLINE),
}
PLACED = {Clan.GANGREL: Topic.ANIMAL_FEATURES, Clan.MALKAVIAN: Topic.AFFLICTION}  # where its player chooses


def bane_of(sheet: Sheet, settings: V5Settings, clan: Clan) -> int:
    """The severity of one clan's Bane, which is 0 for anyone of another."""
    return potency_of(sheet, settings).bane if has_bane(sheet, clan) else 0


def has_bane(sheet: Sheet, clan: Clan) -> bool:
    """Whether a character is a full vampire of this clan."""
    return sheet.kind is Kind.VAMPIRE and sheet.clan == clan


def bane_modifiers(sheet: Sheet, settings: V5Settings) -> Iterator[Modifier]:
    """A Bane that has struck and still lasts, or else the weakness that is always there."""
    if struck := lasting_bane(sheet):
        yield from _placed(struck, sheet)
        return
    for clan, features in WEAKNESSES.items():
        if bane := bane_of(sheet, settings, clan):
            yield Modifier(source=ModifierSource.BANE, dice=-bane, on=features, together=len(features) > 1)


def lasting_bane(sheet: Sheet) -> Modifier | None:
    """The modifier that a Bane has left on a sheet, if there is one."""
    return next((it for it in sheet.modifiers if it.source is ModifierSource.BANE), None)


def require_placed_bane(sheet: Sheet, features: frozenset[str]) -> None:
    """Ask where a Bane falls, the first time that a roll depends on it."""
    if lasting_bane(sheet) and not sheet.bane_on and features.isdisjoint(SPARED):
        for clan, topic in PLACED.items():
            if has_bane(sheet, clan):
                raise Ask(topic, "on", first=PlaceBane(character=sheet.name), who=sheet.name)


def _placed(struck: Modifier, sheet: Sheet) -> list[Modifier]:
    if has_bane(sheet, Clan.GANGREL) and sheet.bane_on:  # a die for each feature, doubling up if need be
        features = Counter(islice(cycle(sheet.bane_on), abs(struck.dice)))
        return [struck.replace(dice=-count, on=(on,)) for on, count in features.items()]
    return [struck.replace(on=sheet.bane_on) if has_bane(sheet, Clan.MALKAVIAN) else struck]
