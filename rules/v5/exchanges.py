"""Line an attack up: who rolls what against whom. All is asked or refused here, before any die is thrown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from models.outcomes import Ask, Refusal
from models.v5.commands.conflict import STAKE, UNARMED, Attack
from models.v5.effects import EffectKind
from models.v5.events import EffectApplied
from models.v5.features import Condition, Situation
from models.v5.maneuvers import Circumstance, Maneuver
from models.v5.modifiers import Modifier
from models.v5.reasons import About, Reason, Topic
from models.v5.results import Pool
from models.v5.settings import Source, Weapon
from models.v5.sheet import Sheet
from models.v5.table import Stance, V5Table
from models.v5.tracks import TrackName
from models.v5.traits import Attribute, Skill, pool_traits
from rules.roster import sheet_of
from rules.v5.blows import tags_of_attack
from rules.v5.cast import weapon_called
from rules.v5.contests import target_pool
from rules.v5.effects import InForce
from rules.v5.fights import dodging, having_acted, opposing
from rules.v5.maneuvers import (
    circumstance,
    going_all_out,
    in_cover,
    is_wide_open,
    on_the_attack,
    only_defends,
    opening,
    openings_used,
)
from rules.v5.opponents import actors, as_one, unrolled
from rules.v5.pools import gather
from rules.v5.sheets import target_of, track_of, undead, within
from rules.v5.surprise import is_unseen, seen

DODGE = (Attribute.DEXTERITY, Skill.ATHLETICS)
UNAWARE = 1  # the difficulty of hitting someone who puts up no defence
HARDEST_CALLED_SHOT = 4


@dataclass(frozen=True)
class Defence:
    pool: Pool
    weapon: Weapon | None = None  # with which a win hurts the attacker
    earlier_dodges: int | None = None  # None: it is no dodge


@dataclass(frozen=True)
class Exchange:
    """An attack that is ready to be rolled."""

    command: Attack
    attacker: str
    group: tuple[str, ...]  # all who act in it, the attacker among them
    target: str
    weapon: Weapon
    pool: Pool
    against: Defence | int  # or a difficulty
    is_staking: bool
    tags: tuple[str, ...]  # what kind of attack it is
    news: tuple[EffectApplied, ...]  # to be told before the roll


def line_up(table: V5Table, command: Attack, targets: Sequence[str | None]) -> tuple[V5Table, list[Exchange]]:
    """An exchange with each target, and the table once those in them have used their turns."""
    if command.all_out and command.surprise:
        raise Refusal(Reason.ALL_OUT_SURPRISE)
    group, exchanges = actors(table, command), []
    for sheet in group:
        table = on_the_attack(table, sheet)
    for name in targets:
        table, exchange = _exchange(table, command, group, _target(table, command, group, name))
        exchanges.append(exchange)
    foes = tuple(exchange.target for exchange in exchanges)
    for sheet in group:
        table = seen(openings_used(table, sheet.name, *foes), sheet.name)
        table = going_all_out(table, sheet.name, foes) if command.all_out else table
    return table, exchanges


def _exchange(table: V5Table, command: Attack, group: list[Sheet], target: Sheet) -> tuple[V5Table, Exchange]:
    weapons = {sheet.name: _weapon(table, command, sheet) for sheet in group}

    def pool_of(sheet: Sheet, teamwork: tuple[Modifier, ...]) -> Pool:
        weapon = weapons[sheet.name]
        features = Situation.ATTACK, Condition.RANGED if weapon.ranged else Condition.CLOSE
        modifiers = (*teamwork, *opening(table, target))
        return gather(
            table,
            sheet,
            command,
            pool_traits(weapon.pool),
            features=features,
            foe=target,
            modifiers=modifiers,
        )

    attacker, pool = as_one(group, pool_of)
    pool = replace(pool, handicap=_handicap(table, command, attacker, target))
    weapon = weapons[attacker.name]
    track_of(target, TrackName.HEALTH)
    tags = tags_of_attack(weapon, bites=command.maneuver is Maneuver.BITE)
    ours, theirs = InForce(table, attacker, command.waived or ()), InForce(table, target)
    ours.require_dots()
    theirs.require_dots()
    news = [
        EffectApplied(who=target.name, name=it.name, effect=it.effect) for it in theirs.all(EffectKind.REMIND)
    ]
    difficulty: int | None
    if command.difficulty is None and (unopposed := ours.first(EffectKind.NO_ROLL, tags, target)):
        news.append(EffectApplied(who=attacker.name, name=unopposed.name, effect=unopposed.effect))
        difficulty = UNAWARE
    else:
        difficulty = _difficulty(table, command, attacker, target)
    for sheet in group:
        table = having_acted(opposing(table, sheet, target), sheet, _stance(weapon))

    against: Defence | int
    if difficulty is None:
        table, against = _defence(table, command, attacker, target, weapon)
    else:
        against, pool = difficulty, unrolled(table, pool, takes_half=command.takes_half)
    names = tuple(sheet.name for sheet in group)
    is_staking = command.called_shot is not None and _weapon_name(command, attacker) == STAKE
    return table, Exchange(
        command, attacker.name, names, target.name, weapon, pool, against, is_staking, tags, tuple(news)
    )


def _target(table: V5Table, command: Attack, group: list[Sheet], name: str | None) -> Sheet:
    """In a hold the target goes without saying, and one who is held can have no other."""
    who = group[0].name
    holders = table.scene.holders(who)
    if command.maneuver is Maneuver.BREAK_FREE and not holders:
        raise Refusal(Reason.NO_HOLD, who=who)
    name = name or next(iter(holders), None) or table.scene.holds.get(who)
    if holders and name not in holders:
        raise Refusal(Reason.IS_HELD, who=who, holder=holders[0])
    return target_of(table, next((sheet for sheet in group if sheet.name == name), group[0]), name)


def _weapon_name(command: Attack, attacker: Sheet) -> str | None:
    if command.maneuver and (command.weapon or command.shoots):
        raise Refusal(Reason.NEEDS_HANDS)
    is_armed = not (command.maneuver or command.bare_handed)
    return command.weapon or (attacker.weapon if is_armed else None)


def _weapon(table: V5Table, command: Attack, attacker: Sheet) -> Weapon:
    """The attacker's weapon, with all that this attack adds to it."""
    name = _weapon_name(command, attacker)
    weapon = (
        weapon_called(table, name)
        if command.maneuver
        else _in_hand(table, attacker, name, command.waived or ())
    )
    if command.shoots and not weapon.ranged:
        raise Ask(Topic.WEAPON, "weapon", who=attacker.name)
    extra = (command.extra_damage or 0) + command.all_out * table.settings.all_out_damage
    source = Source.POWER if command.aggravated or command.maneuver is Maneuver.BITE else weapon.source
    return weapon.model_copy(update={"damage": weapon.damage + extra, "source": source})


def _in_hand(table: V5Table, sheet: Sheet, name: str | None, waived: tuple[str, ...] = ()) -> Weapon:
    """The weapon of that name or, for a bare hand, any that a power has grown."""
    grown = None if name else InForce(table, sheet, waived).first(EffectKind.WEAPON, {Condition.UNARMED})
    return weapon_called(table, grown.effect.weapon if grown else name)


def _handicap(table: V5Table, command: Attack, attacker: Sheet, target: Sheet) -> int:
    handicap = 0
    if command.called_shot is not None:
        handicap += within(command.called_shot, 1, HARDEST_CALLED_SHOT, what=About.CALLED_SHOT)
    if command.maneuver is Maneuver.BITE and table.scene.holds.get(undead(attacker).name) != target.name:
        has_fangs = InForce(table, attacker).first(EffectKind.NO_PENALTY, {Condition.BITE})
        handicap += 0 if has_fangs else table.settings.bite_penalty
    return handicap


def _difficulty(table: V5Table, command: Attack, attacker: Sheet, target: Sheet) -> int | None:
    """The difficulty of an attack that nobody opposes, or None if the target does."""
    defends = _says_a_defence(command, target)
    if command.difficulty is not None and (target.out_of_action or not defends):
        return command.difficulty
    if command.surprise or is_wide_open(table, target.name, attacker.name):
        if defends:
            raise Refusal(Reason.CANNOT_DEFEND, who=target.name)
        return UNAWARE
    if target.out_of_action:
        raise Ask(Topic.DIFFICULTY, "difficulty")
    is_ambush = is_unseen(table, attacker.name, target.name) and not (defends or command.all_out)
    return UNAWARE if is_ambush else None


def _says_a_defence(command: Attack, target: Sheet) -> bool:
    said = (command.dodges, command.cover, command.target_weapon, command.takes_half and target.npc)
    return any(said) or command.names_target_pool


def _defence(
    table: V5Table, command: Attack, attacker: Sheet, target: Sheet, weapon: Weapon
) -> tuple[V5Table, Defence]:
    holds = table.scene.holds
    is_locked = holds.get(attacker.name) == target.name or holds.get(target.name) == attacker.name
    is_shot = weapon.ranged and not is_locked
    is_decided = target.general_difficulty or only_defends(target) or _says_a_defence(command, target)
    if is_shot and not is_decided:
        raise Ask(Topic.DEFENCE, "difficulty", who=target.name)
    if command.cover and (command.target_weapon or not is_shot):
        raise Refusal(Reason.COVER_NEEDS_SHOT)
    if command.dodges or (
        not command.target_weapon and (is_shot or (only_defends(target) and not is_locked))
    ):
        return _dodge(table, command, attacker, target, is_shot=is_shot)

    is_struggle = not command.target_weapon and (is_locked or command.maneuver is Maneuver.GRAPPLE)
    answer = _in_hand(table, target, UNARMED if is_struggle else command.target_weapon or target.weapon)
    pool = target_pool(
        table,
        target,
        command,
        pool_traits(answer.pool),
        features=(Situation.DEFENSE,),
        modifiers=opening(table, attacker),
    )
    track_of(attacker, TrackName.HEALTH)
    is_harmless = is_struggle or only_defends(target)
    return having_acted(table, target, _stance(answer)), Defence(pool, None if is_harmless else answer)


def _dodge(
    table: V5Table, command: Attack, attacker: Sheet, target: Sheet, *, is_shot: bool
) -> tuple[V5Table, Defence]:
    is_first = target.name not in table.scene.dodged
    table, earlier = dodging(table, target.name, attacker.name)
    dodger = sheet_of(table, target.name)
    if command.cover:
        dodger = in_cover(table, dodger, command.cover)
    is_first = is_first if table.scene.turn else not earlier
    features = (Situation.DEFENSE, *[Situation.UNDER_FIRE] * is_shot, *[Condition.FIRST_DODGE] * is_first)
    again = (circumstance(Circumstance.DODGING_AGAIN, -earlier),) if earlier else ()
    modifiers = (*again, *opening(table, attacker))
    pool = target_pool(table, dodger, command, DODGE, features=features, modifiers=modifiers)
    return table, Defence(pool, earlier_dodges=earlier if pool.traits else 0)


def _stance(weapon: Weapon) -> Stance:
    return Stance.RANGED if weapon.ranged else Stance.CLOSING
