"""What powers do to a blow: first the attacker's, and then the victim's."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from models.v5.effects import Effect, EffectKind
from models.v5.events import Softening
from models.v5.features import Condition
from models.v5.modifiers import Modifier
from models.v5.settings import Source, Weapon
from models.v5.sheet import Injury, Kind, Sheet
from models.v5.table import V5Table
from models.v5.tracks import Severity, TrackName
from models.v5.traits import pool_traits
from rules.v5.effects import InForce
from rules.v5.modifiers import with_modifier

SUPERFICIAL_TO = {
    Kind.VAMPIRE: {Source.BLUNT, Source.FALL, Source.BLADE, Source.CLAWS, Source.BULLET},
    Kind.THIN_BLOOD: {Source.BLUNT, Source.FALL, Source.SUNLIGHT},
    Kind.GHOUL: {Source.BLUNT, Source.FALL},
    Kind.MORTAL: {Source.BLUNT, Source.FALL},
}
SOURCE_TAGS: dict[Source | None, Condition] = {
    Source.FIRE: Condition.FIRE,
    Source.SUNLIGHT: Condition.SUNLIGHT,
    Source.FALL: Condition.FALL,
}


@dataclass(frozen=True)
class Wound:
    """Damage before armor and halving."""

    amount: int
    severity: Severity
    track: TrackName = TrackName.HEALTH
    source: Source | None = None
    halved: bool = False  # already, or not to be
    pierce: int = 0  # the points of armor that it ignores
    tags: tuple[str, ...] = ()  # beside its source, what the victim's powers may depend on
    powers: tuple[str, ...] = ()  # the attacker's, that shaped it
    is_a_price: bool = False  # so that no power stops it

    def dealt_to(self, victim: Sheet) -> int:
        worsened = (
            self.amount > 0 and self.track is TrackName.HEALTH and Injury.MASSIVE_WOUND in victim.injuries
        )
        return self.amount + worsened


@dataclass(frozen=True)
class Landing:
    """What is left of a wound to mark, with each step that lessened it."""

    table: V5Table  # with any budget spent
    superficial: int
    aggravated: int
    steps: tuple[Softening, ...] = ()


def flesh_of(table: V5Table, victim: Sheet) -> Kind:
    """As what someone takes damage."""
    is_thin = victim.kind is Kind.THIN_BLOOD
    is_tough = is_thin and InForce(table, victim).first(EffectKind.FULL_BLOODED, {Condition.DAMAGE})
    return Kind.VAMPIRE if is_tough else victim.kind


def severity_of(table: V5Table, source: Source, victim: Sheet) -> Severity:
    """Whether damage from this source is Superficial or Aggravated to this victim."""
    return Severity.SUPERFICIAL if source in SUPERFICIAL_TO[flesh_of(table, victim)] else Severity.AGGRAVATED


def tags_of_attack(weapon: Weapon, *, bites: bool = False) -> tuple[str, ...]:
    """What an effect can know of an attack with this weapon."""
    reach = Condition.RANGED if weapon.ranged else Condition.CLOSE
    body = (Condition.BITE,) if bites else (Condition.UNARMED,) if weapon.unarmed else ()
    return reach, *body, *pool_traits(weapon.pool)


def blow(
    table: V5Table, powers: InForce, weapon: Weapon, margin: int, victim: Sheet, tags: Collection[str]
) -> Wound:
    """A hit's amount and type, with the attacker's `powers`. One that is made Aggravated is a blade's."""
    more, worse, piercing, unhalved = (
        powers.all(kind, tags, victim)
        for kind in (EffectKind.MORE_DAMAGE, EffectKind.AGGRAVATE, EffectKind.PIERCE, EffectKind.UNHALVED)
    )
    source, severity = weapon.source, severity_of(table, weapon.source, victim)
    if worse and severity is Severity.SUPERFICIAL:
        source, severity = Source.CLAWS if source is Source.CLAWS else Source.BLADE, Severity.AGGRAVATED
    shaping = (*more, *worse, *(piercing if victim.armor else ()), *unhalved)
    return Wound(
        max(0, margin + weapon.damage + sum(it.amount for it in more)),
        severity,
        source=source,
        halved=bool(unhalved),
        pierce=sum(it.amount for it in piercing),
        tags=tuple(tags),
        powers=tuple(dict.fromkeys(it.name for it in shaping)),
    )


def land(table: V5Table, victim: Sheet, wound: Wound) -> Landing:
    """A wound's way to the track, in order: immunity, armor, conversion, reduction and halving."""
    dealt = wound.dealt_to(victim)
    aggravated = dealt if wound.severity is Severity.AGGRAVATED else 0
    now = Landing(table, dealt - aggravated, aggravated)
    if wound.track is TrackName.WILLPOWER:
        return _halved(now) if table.settings.halve_willpower and not wound.halved else now
    if not dealt or wound.is_a_price:
        return now
    powers, tags = InForce(table, victim), {*wound.tags, *filter(None, [SOURCE_TAGS.get(wound.source)])}
    if victim.name not in table.scene.shrugged:
        tags.add(Condition.FIRST_BLOW)
    if immunities := powers.all(EffectKind.IMMUNE, tags):
        immunity = min(immunities, key=lambda it: _is_once_a_turn(it.effect))
        if table.scene.turn and _is_once_a_turn(immunity.effect):
            table = table.replace(scene=table.scene.replace(shrugged=(*table.scene.shrugged, victim.name)))
        return Landing(table, 0, 0, (Softening(how="ignores", by=immunity.name, amount=dealt),))

    now = _turned(now, max(0, _armor_against(wound.source, victim) - wound.pierce), None)
    converters = []
    for power in powers.all(EffectKind.CONVERT, tags):
        converters.append((power, min(power.amount, now.aggravated)))
        now = _turned(now, power.amount, power.name)
    for power in powers.all(EffectKind.REDUCE, tags):
        if (less := min(power.amount, now.superficial - 1)) > 0:
            step = Softening(how="reduces", by=power.name, amount=less)
            now = replace(now, superficial=now.superficial - less, steps=(*now.steps, step))
    if not (wound.halved or wound.source is Source.CLAWS) and _halves(table, victim):
        now = _halved(now)
    for power, turned in converters:
        if turned and power.owner in victim.modifiers:
            victim = with_modifier(
                victim, _spent(power.owner, power.effect, power.amount - turned, min(turned, now.superficial))
            )
            now = replace(now, table=table.with_sheets(victim))
    return now


def _is_once_a_turn(effect: Effect) -> bool:
    return Condition.FIRST_BLOW in (*effect.on, *effect.when)


def _turned(now: Landing, most: int, by: str | None) -> Landing:
    if (turned := min(most, now.aggravated)) <= 0:
        return now
    step = Softening(how="turns", by=by, amount=turned)
    return Landing(now.table, now.superficial + turned, now.aggravated - turned, (*now.steps, step))


def _halved(now: Landing) -> Landing:
    if (half := (now.superficial + 1) // 2) == now.superficial:
        return now
    return replace(now, superficial=half, steps=(*now.steps, Softening(how="halves", amount=half)))


def _spent(power: Modifier, effect: Effect, left: int, boxes: int) -> Modifier:
    """An active power with less left to convert. The `boxes` it turned cannot be mended meanwhile."""
    scars = [it for it in power.effects if it.kind is EffectKind.FORBID and it.amount]
    kept = [it.replace(amount=left) if it is effect else it for it in power.effects if it not in scars]
    scar = Effect(
        kind=EffectKind.FORBID, amount=boxes + sum(it.size(0) for it in scars), on=[Condition.MENDING]
    )
    return power.replace(effects=(*kept, scar))


def _armor_against(source: Source | None, wearer: Sheet) -> int:
    if source is Source.BULLET and wearer.armor_against_bullets is not None:
        return wearer.armor_against_bullets
    return wearer.armor if source in (Source.BLADE, Source.CLAWS, Source.BULLET) else 0


def _halves(table: V5Table, victim: Sheet) -> bool:
    if flesh_of(table, victim) is Kind.THIN_BLOOD:
        return table.settings.thin_bloods_halve
    return victim.undead or table.settings.mortals_halve
