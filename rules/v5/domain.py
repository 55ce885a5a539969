"""What the coterie's domain does to a pool or a hunt."""

from models.outcomes import Ask
from models.v5.commands.coterie import SetCoterie
from models.v5.coterie import DomainTrait
from models.v5.features import Situation
from models.v5.modifiers import Modifier, ModifierSource
from models.v5.reasons import Topic
from models.v5.sheet import Sheet
from models.v5.table import V5Table
from models.v5.traits import Skill

HUNT_WITH_NO_CHASSE = 7
NEVER = frozenset({Situation.HUNTING, Situation.ATTACK, Situation.DEFENSE, Situation.RESISTING})
# For someone who is in the domain all scene. A roll that is said to be in it may have any Skill.
TOUCHED = {
    DomainTrait.LIEN: {Skill.ETIQUETTE, Skill.PERSUASION, Skill.STREETWISE, Skill.INVESTIGATION},
    DomainTrait.PORTILLON: {Skill.STEALTH, Skill.LARCENY, Skill.INVESTIGATION, Skill.AWARENESS},
}


def is_in_the_domain(sheet: Sheet) -> bool:
    """Whether a character has the dice of the coterie's domain on them."""
    return any(it.source is ModifierSource.DOMAIN for it in sheet.modifiers)


def domain_modifiers(table: V5Table, sheet: Sheet, features: frozenset[str]) -> tuple[Modifier, ...]:
    """Lien's dice for one of the coterie, or Portillon's penalty for an opponent."""
    trait = DomainTrait.PORTILLON if sheet.npc else DomainTrait.LIEN
    if not features.isdisjoint(NEVER):
        return ()
    if Situation.DOMAIN in features:
        dots = domain_dots(table, trait)
    else:
        is_touched = not features.isdisjoint(TOUCHED[trait]) and is_in_the_domain(sheet)
        dots = is_touched and (getattr(table.coterie, trait) or 0)
    dice = -dots if sheet.npc else dots
    return (Modifier(source=ModifierSource.DOMAIN, name=trait.title(), dice=dice),) if dice else ()


def domain_dots(table: V5Table, trait: DomainTrait) -> int:
    """The coterie's dots, which are asked for if they are unknown."""
    if (dots := getattr(table.coterie, trait)) is None:
        raise Ask(Topic.DOMAIN_DOTS, "dots", first=SetCoterie(trait=trait), trait=trait)
    return int(dots)
