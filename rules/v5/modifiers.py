"""The one list of modifiers: all that is on a character, and which of it a pool gets."""

from collections.abc import Iterable, Iterator

from models.outcomes import Refusal
from models.v5.effects import EffectKind
from models.v5.features import SPARED, Condition, Situation
from models.v5.modifiers import MAX_MODIFIERS, Ending, Modifier, ModifierSource
from models.v5.reasons import Reason
from models.v5.settings import V5Settings
from models.v5.sheet import Injury, Sheet
from models.v5.table import V5Table
from models.v5.tracks import TrackName
from models.v5.traits import CATEGORIES, TRAITS, Attribute, Category, Discipline, Trait
from rules.v5.banes import bane_modifiers, require_placed_bane
from rules.v5.compulsions import compulsion_modifier
from rules.v5.effects import InForce
from rules.v5.potency import potency_of

IMPAIRMENT = 2
INJURY_PENALTIES = {
    Injury.HEAD_TRAUMA: {Category.PHYSICAL: 1, Category.MENTAL: 2},
    Injury.MASSIVE_WOUND: dict.fromkeys(Category, 2),
}
HAMPERING = {Injury.BROKEN_LIMB, Injury.BLINDED, Injury.CRIPPLED}  # these count only where they matter
HAMPERED = 3


def features_of(traits: Iterable[Trait], *more: str) -> frozenset[str]:
    """All that a modifier may know a pool by."""
    features: set[str] = {*traits, *more}
    features |= {CATEGORIES[trait] for trait in features if isinstance(trait, Attribute)}
    if any(isinstance(feature, Discipline) for feature in features):
        features.add(Situation.DISCIPLINE)
    return frozenset(features)


def modifiers_on(
    table: V5Table,
    sheet: Sheet,
    features: frozenset[str],
    *,
    in_force: InForce | None = None,
    foe: Sheet | None = None,
    hampered: bool = False,
    serves: bool = False,
    named: Iterable[Modifier] = (),
) -> tuple[Modifier, ...]:
    """What a character's state does to one pool. The dice that were `named` count whatever the pool."""
    require_placed_bane(sheet, features)
    in_force = in_force or InForce(table, sheet)
    powers = {it.name: it for it in (*in_force.dice(features, foe), *named)}
    for power in powers.values():
        features |= {*power.on, *filter(None, [power.discipline])}
    features |= features_of(
        it.discipline for it in sheet.modifiers if it.dice and it.discipline and it.touches(features)
    )
    others = [
        modifier
        for modifier in _standing(sheet, table.settings, features)
        if modifier.dice and modifier.touches(features)
        if not (modifier.source is ModifierSource.POWER and modifier.name in powers)
        if not (serves and modifier.source is ModifierSource.COMPULSION)
    ]
    hindrances = _worst_hindrance(sheet, in_force, features, hampered=hampered)
    return (
        *(it for it in powers.values() if it.dice),
        *_capped(sheet, in_force, features),
        *others,
        *hindrances,
    )


def all_modifiers(table: V5Table, sheet: Sheet) -> tuple[Modifier, ...]:
    """All that is on a character, whichever pools it touches."""
    in_force = InForce(table, sheet)
    always_on = (it for it in in_force.owners if it.effects and it not in sheet.modifiers)
    hindrances = _hindrances(sheet, in_force, hampered=False)
    return (*_standing(sheet, table.settings, frozenset()), *always_on, *hindrances)


def lasting_dice(sheet: Sheet, check: Situation) -> tuple[Modifier, ...]:
    """The Storyteller's modifiers on a check that nothing else changes: a Rouse, or Remorse."""
    return tuple(it for it in sheet.modifiers if check in it.on)


def total(modifiers: Iterable[Modifier]) -> int:
    """The dice that these modifiers add, less those that they take."""
    return sum(modifier.dice for modifier in modifiers)


def given(*amounts: tuple[ModifierSource, int]) -> tuple[Modifier, ...]:
    """Modifiers for one roll, leaving out any of no dice."""
    return tuple(Modifier(source=source, dice=dice) for source, dice in amounts if dice)


def with_modifier(sheet: Sheet, new: Modifier) -> Sheet:
    """A sheet with one more lasting modifier. Only the Storyteller's pile up: any other replaces its like."""

    def is_replaced(old: Modifier) -> bool:
        return new.source is not ModifierSource.STORYTELLER and (old.source, old.name) == (
            new.source,
            new.name,
        )

    kept = [old for old in sheet.modifiers if not is_replaced(old)]
    if len(kept) >= MAX_MODIFIERS:
        raise Refusal(Reason.TOO_MANY_MODIFIERS, who=sheet.name, limit=MAX_MODIFIERS)
    return sheet.model_copy(update={"modifiers": (*kept, new)}).settled()


def without_modifiers(sheet: Sheet, ended: Iterable[Modifier]) -> Sheet:
    """A sheet once these have ended. Damage then fits a track that one of them had lengthened."""
    gone = list(ended)
    kept = tuple(it for it in sheet.modifiers if it not in gone)
    return sheet.model_copy(update={"modifiers": kept}).settled() if gone else sheet


def timed(table: V5Table, modifier: Modifier) -> Modifier:
    """With no fight to count turns, what lasts a turn lasts for one roll."""
    is_untimed = modifier.until in (Ending.TURN, Ending.NEXT_TURN) and not table.scene.turn
    return modifier.replace(until=Ending.ROLL) if is_untimed else modifier


def _capped(sheet: Sheet, in_force: InForce, features: frozenset[str]) -> Iterator[Modifier]:
    """The dice that a pool loses because one of its traits counts for less."""
    for cap in in_force.all(EffectKind.CAP, features):
        ratings = (sheet.rating(TRAITS[it]) or 0 for it in cap.effect.on if it in features and it in TRAITS)
        if lost := sum(max(0, rating - cap.amount) for rating in ratings):
            yield Modifier(source=cap.owner.source, name=cap.name, dice=-lost)


def _standing(sheet: Sheet, settings: V5Settings, features: frozenset[str]) -> Iterator[Modifier]:
    if sheet.undead and (bonus := potency_of(sheet, settings).power_bonus):
        resisting = (Situation.RESISTING,) if settings.power_bonus_resists else ()
        yield Modifier(source=ModifierSource.BLOOD_POTENCY, dice=bonus, on=(Situation.DISCIPLINE, *resisting))
    if sheet.resonance and sheet.resonance.strong:
        yield Modifier(source=ModifierSource.RESONANCE, dice=1, on=sheet.resonance.disciplines)
    yield from [modifier for modifier in sheet.modifiers if modifier.source is not ModifierSource.BANE]
    if sheet.compulsion and (toll := compulsion_modifier(sheet.compulsion, settings, features)):
        yield toll
    yield from bane_modifiers(sheet, settings)


def _hindrances(sheet: Sheet, in_force: InForce, *, hampered: bool) -> Iterator[Modifier]:
    is_hurt = sheet.impaired(TrackName.HEALTH) and not sheet.frenzy
    impaired = {
        Category.PHYSICAL: is_hurt and not in_force.first(EffectKind.NO_PENALTY, {Condition.HEALTH}),
        Category.SOCIAL: sheet.impaired(TrackName.WILLPOWER),
        Category.MENTAL: sheet.impaired(TrackName.WILLPOWER),
    }
    if on := tuple(category for category in Category if impaired[category] or sheet.degenerating):
        yield Modifier(source=ModifierSource.IMPAIRED, dice=-IMPAIRMENT, on=on)
    for injury in sheet.injuries:
        for category, lost in INJURY_PENALTIES.get(injury, {}).items():
            yield Modifier(source=ModifierSource.INJURED, dice=-lost, on=(category,))
        if injury in HAMPERING:
            yield Modifier(source=ModifierSource.INJURED, dice=-HAMPERED if hampered else 0)


def _worst_hindrance(
    sheet: Sheet, in_force: InForce, features: frozenset[str], *, hampered: bool
) -> list[Modifier]:
    """Of Impairment and injuries, only the worst applies."""
    if features.isdisjoint({*Category, *SPARED}):  # a pool with no Attribute might be of any category
        features |= set(Category)
    touching = (it for it in _hindrances(sheet, in_force, hampered=hampered) if it.touches(features))
    return sorted(touching, key=lambda hindrance: hindrance.dice)[:1]
