"""Opposed rolls, and social conflict."""

from dataclasses import replace
from enum import Enum, auto

from models.outcomes import Ask, Refusal
from models.v5.commands.conflict import Contest, Opposed
from models.v5.commands.pools import Pooled
from models.v5.effects import EffectKind
from models.v5.events import Contested
from models.v5.features import Condition
from models.v5.modifiers import Modifier
from models.v5.reasons import About, Reason, Topic
from models.v5.results import Pool
from models.v5.sheet import Sheet
from models.v5.table import V5Table
from models.v5.tracks import Severity, TrackName
from models.v5.traits import Attribute, Skill, Trait
from rules.dice import Dice
from rules.rulebook import rule
from rules.v5.blows import Wound
from rules.v5.damage import hurt
from rules.v5.effects import InForce
from rules.v5.fights import having_acted, opposing
from rules.v5.opponents import actors, as_one, is_general, is_opponents, unrolled
from rules.v5.pools import gather, sheetless_pool
from rules.v5.rouse import paid, roll_cost
from rules.v5.scoring import as_roll, judge, throw
from rules.v5.sheets import Step, actor, target_of, track_of

SWAYING = frozenset({Skill.PERSUASION, Skill.INTIMIDATION, Skill.LEADERSHIP})


class Tie(Enum):
    """Who wins on equal successes."""

    NOBODY = auto()
    ACTOR = auto()
    TARGET = auto()


@rule
def contest(table: V5Table, command: Contest, dice: Dice) -> Step:
    group = actors(table, command)
    foe = table.find(command.target or "")
    sheet, pool = as_one(group, lambda it, teamwork: gather(table, it, command, foe=foe, modifiers=teamwork))
    if not command.for_damage and (opposition := sheetless_opposition(command)):
        surge = roll_cost(sheet, dice, command.surge)
        return paid(oppose(table, (pool, opposition), command, dice)[0], sheet.name, surge)
    target = actor(table, target_of(table, sheet, command.target).name)
    like_for_like = (pool.traits or (Attribute.RESOLVE,)) if target.general_difficulty else ()
    is_swayed = command.for_damage or not SWAYING.isdisjoint(pool.traits)
    pools = pool, target_pool(table, target, command, like_for_like, features=(Condition.SWAYED,) * is_swayed)
    audience = _audience(table, command.audience)
    if command.for_damage:
        for rival in (sheet, target):
            track_of(rival, TrackName.WILLPOWER)  # asked for now, before any die is thrown
        table = opposing(table, sheet, target)
        for rival in (*group, target):
            table = having_acted(table, rival)

    surge = roll_cost(sheet, dice, command.surge)
    step, contested = oppose(table, pools, command, dice, for_damage=command.for_damage)
    if command.for_damage:
        amount = contested.margin + audience
        if contested.winner:
            winner, loser = (sheet, target) if contested.winner == sheet.name else (target, sheet)
            amount += InForce(table, winner).total(EffectKind.MORE_DAMAGE, {Condition.SOCIAL_CONFLICT}, loser)
            wound = Wound(amount, Severity.SUPERFICIAL, TrackName.WILLPOWER)
            step = step.then(hurt(step.table, loser, wound, dice))
        dealt = amount if contested.winner == sheet.name else 0
        step = replace(step, roll=step.roll and step.roll.replace(damage=dealt))
    return paid(step, sheet.name, surge)


def sheetless_opposition(command: Opposed) -> Pool | None:
    """The other side of "against four dice", which is nobody's."""
    if command.target or command.target_dice is None:
        return None
    return sheetless_pool(command.target_dice, _targets_part(command))


def target_pool(
    table: V5Table,
    target: Sheet,
    command: Opposed,
    usual: tuple[Trait, ...] = (),
    *,
    features: tuple[str, ...] = (),
    modifiers: tuple[Modifier, ...] = (),
) -> Pool:
    """The pool with which a target resists. It is asked for if nothing says which."""
    if not (command.names_target_pool or usual or len(set(target.standard_pools.values())) == 1):
        raise Ask(Topic.TARGET_POOL, "target_dice", who=target.name)
    foe = table.find(command.character or "")
    return gather(
        table, target, _targets_part(command), usual, features=features, foe=foe, modifiers=modifiers
    )


def oppose(
    table: V5Table,
    pools: tuple[Pool, Pool],
    command: Opposed,
    dice: Dice,
    *,
    for_damage: bool = False,
    tie: Tie = Tie.NOBODY,
    dodge_penalty: int | None = None,
) -> tuple[Step, Contested]:
    """Roll the actor's pool and then the target's. Each side's successes are the other's difficulty."""
    pools = _without_needless_dice(table, pools, takes_half=command.takes_half)
    if is_general(table, pools[0]) != is_general(table, pools[1]):  # meeting a difficulty is a win
        tie = Tie.TARGET if is_general(table, pools[0]) else Tie.ACTOR
    ours, theirs = throw(pools[0], dice, command), throw(pools[1], dice, _targets_part(command))
    results = (
        judge(ours, theirs.successes + (tie is Tie.TARGET)),
        judge(theirs, ours.successes + (tie is Tie.ACTOR)),
    )
    winners = [pool.who for pool, result in zip(pools, results, strict=True) if result.won]
    winner = winners[0] if len(winners) == 1 else None
    contested = Contested(
        pools=pools,
        tallies=(ours, theirs),
        results=results,
        winner=winner,
        for_damage=for_damage,
        dodge_penalty=dodge_penalty,
    )
    roll = as_roll(pools[0], ours, theirs.successes).replace(outcome=results[0].value, winner=winner)
    return Step(table, (contested,), roll), contested


def _without_needless_dice(
    table: V5Table, pools: tuple[Pool, Pool], *, takes_half: bool
) -> tuple[Pool, Pool]:
    """The one who takes half is the target, unless only the actor is an opponent."""
    ours, theirs = pools
    is_ours = is_opponents(table, ours) and not is_opponents(table, theirs)
    return (
        unrolled(table, ours, takes_half=takes_half and is_ours, against=theirs),
        unrolled(table, theirs, takes_half=takes_half and not is_ours, against=ours),
    )


def _targets_part(command: Opposed) -> Pooled:
    return Pooled(
        traits=command.target_traits,
        dice=command.target_dice,
        successes=command.target_successes,
        bonus=command.target_modifier,
    )


def _audience(table: V5Table, name: str | None) -> int:
    audiences = table.settings.all_audiences
    if name and name not in audiences:
        raise Refusal(Reason.NOT_KNOWN, what=About.AUDIENCE, name=name)
    return audiences[name] if name else 0
