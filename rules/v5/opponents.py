"""Opponents with few dice: groups that act as one, taking half, and general difficulties."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from models.v5.commands.conflict import Concerted
from models.v5.commands.opponents import TakeHalf
from models.v5.modifiers import Modifier, ModifierSource
from models.v5.opponents import FIGHTING_SKILLS, Pursuit, group_of
from models.v5.results import Pool
from models.v5.sheet import Sheet
from models.v5.table import V5Table
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import rule
from rules.v5.cast import opponent
from rules.v5.modifiers import features_of, total
from rules.v5.pools import attempt, gather
from rules.v5.rouse import paid, roll_cost
from rules.v5.sheets import Step, actor


def actors(table: V5Table, command: Concerted) -> list[Sheet]:
    """The one who acts, or those of a group who still can."""
    group = [sheet_of(table, name) for name in (command.character, *(command.others or ()))]
    able = [sheet for sheet in group if not sheet.out_of_action]
    free = [it for it in able if it.name not in table.scene.out and not table.scene.holders(it.name)]
    return free or able[:1] or [actor(table, command.character)]


def as_one(group: list[Sheet], pool_of: Callable[[Sheet, tuple[Modifier, ...]], Pool]) -> tuple[Sheet, Pool]:
    """The member with the largest pool, and that pool with a die for each of the others."""
    teamwork = Modifier(source=ModifierSource.TEAMWORK, name=group_of(group[0].name), dice=len(group) - 1)
    pools = ((sheet, pool_of(sheet, (teamwork,) if teamwork.dice else ())) for sheet in group)
    return max(pools, key=lambda entry: entry[1].size)


def is_opponents(table: V5Table, pool: Pool) -> bool:
    """Whether a pool is the Storyteller's: an opponent's, or nobody's."""
    return pool.who is None or sheet_of(table, pool.who).npc


def is_general(table: V5Table, pool: Pool) -> bool:
    """Whether a general difficulty stands in for this pool. It does unless a number was said."""
    return bool(pool.who and pool.traits and sheet_of(table, pool.who).general_difficulty)


def unrolled(table: V5Table, pool: Pool, *, takes_half: bool = False, against: Pool | None = None) -> Pool:
    """A pool with the successes that it scores without dice, if it is one that does."""
    if pool.who and is_general(table, pool):
        features = features_of((*pool.traits, *(against.traits if against else ())))
        difficulty = _general_difficulty(sheet_of(table, pool.who), features)
        return replace(pool, fixed=max(1, difficulty + int(total(pool.modifiers) / 2)))
    if takes_half or (table.settings.opponents_take_half and against and is_opponents(table, pool)):
        return replace(pool, fixed=pool.size // 2) if pool.size else pool
    return pool


def _general_difficulty(sheet: Sheet, features: Iterable[str]) -> int:
    suits = {*features}
    if not suits.isdisjoint(FIGHTING_SKILLS):
        suits.add(Pursuit.FIGHTING)
    return (
        (None if suits.isdisjoint(sheet.strong_at) else sheet.strong_difficulty)
        or sheet.general_difficulty
        or 0
    )


@rule
def take_half(table: V5Table, command: TakeHalf, dice: Dice) -> Step:
    sheet = opponent(actor(table, command.character))
    pool = unrolled(table, gather(table, sheet, command), takes_half=True)
    surge = roll_cost(sheet, dice, command.surge)
    return paid(attempt(table, pool, command, command.difficulty, dice), sheet.name, surge)
