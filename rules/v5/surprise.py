"""An ambush, and the first attack after it."""

from dataclasses import replace

from models.v5.commands.maneuvers import Ambush
from models.v5.events import Ambushed
from models.v5.sheet import Sheet
from models.v5.table import V5Table
from models.v5.traits import Attribute, Skill
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import rule
from rules.v5.contests import oppose, target_pool
from rules.v5.opponents import actors, as_one
from rules.v5.pools import gather
from rules.v5.rouse import paid, roll_cost
from rules.v5.sheets import Step, actor, target_of

SNEAK = (Attribute.DEXTERITY, Skill.STEALTH)
NOTICE = (Attribute.WITS, Skill.AWARENESS)


@rule
def ambush(table: V5Table, command: Ambush, dice: Dice) -> Step:
    group = actors(table, command)
    sheet, pool = as_one(group, lambda it, teamwork: gather(table, it, command, SNEAK, modifiers=teamwork))
    targets = _targets(table, sheet, command)
    best = max((target_pool(table, it, command, NOTICE) for it in targets), key=lambda pool: pool.size)
    surge = roll_cost(sheet, dice, command.surge)
    step, contested = oppose(table, (pool, best), command, dice)
    won = contested.winner == sheet.name
    for member in group:
        table = _unseen_by(table, member.name, tuple(target.name for target in targets if won))
    step = replace(step, table=table, events=(contested, Ambushed(who=sheet.name, won=won)))
    return paid(step, sheet.name, surge)


def is_unseen(table: V5Table, attacker: str, target: str) -> bool:
    """Whether the target has failed to notice this attacker."""
    return target in table.scene.unseen.get(attacker, ())


def seen(table: V5Table, name: str) -> V5Table:
    """The table once someone has given themselves away."""
    return _unseen_by(table, name, ())


def _unseen_by(table: V5Table, name: str, targets: tuple[str, ...]) -> V5Table:
    unseen = {who: by for who, by in (table.scene.unseen | {name: targets}).items() if by}
    return table.replace(scene=table.scene.replace(unseen=unseen))


def _targets(table: V5Table, sheet: Sheet, command: Ambush) -> list[Sheet]:
    players = [it.name for it in table.players if sheet.npc and not command.target]
    named = [sheet_of(table, name) for name in command.targets or players if name != sheet.name]
    alert = [target for target in named if not target.out_of_action]
    return alert or [actor(table, target_of(table, sheet, named[0].name if named else command.target).name)]
