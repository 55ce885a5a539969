"""What a Compulsion takes from a pool, and what a roll does to a Compulsion."""

from models.outcomes import Refusal
from models.v5.commands.modifiers import EndCompulsion
from models.v5.compulsions import TOLLS, Compulsion, Urge
from models.v5.events import CompulsionEnded
from models.v5.modifiers import Modifier, ModifierSource
from models.v5.reasons import Reason
from models.v5.results import Pool, Purpose, Result
from models.v5.settings import V5Settings
from models.v5.table import V5Table
from models.v5.traits import TRAITS, Skill, word_key
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import rule
from rules.v5.sheets import Step, changed


@rule
def end_compulsion(table: V5Table, command: EndCompulsion, dice: Dice) -> Step:
    sheet = sheet_of(table, command.character)
    if sheet.compulsion is None:
        raise Refusal(Reason.NO_COMPULSION, who=sheet.name)
    ended = CompulsionEnded(who=sheet.name, compulsion=sheet.compulsion.name)
    return changed(table, sheet.replace(compulsion=None), ended)


def compulsion_modifier(
    compulsion: Compulsion, settings: V5Settings, features: frozenset[str] = frozenset()
) -> Modifier | None:
    """The dice that a Compulsion takes from a pool with these features, if any."""
    name, toll = compulsion.name, TOLLS[compulsion.name]
    lost = settings.compulsion_dice.get(word_key(name), toll.dice)
    if name is Urge.RUTHLESSNESS and not compulsion.tries:  # it waits for a failure
        return None
    if (
        name is Urge.PERFECTIONISM
        and compulsion.action
        and set(compulsion.action) == features & TRAITS.keys()
    ):
        lost -= compulsion.tries
    if lost <= 0:
        return None
    return Modifier(source=ModifierSource.COMPULSION, name=name, dice=-lost, on=toll.on, until=toll.until)


def compulsion_after(compulsion: Compulsion, pool: Pool, result: Result | None) -> Compulsion | None:
    """A Compulsion once its sufferer has rolled. Most take no notice."""
    if pool.purpose is not Purpose.POOL:
        return compulsion
    repeats = compulsion.tries > 0 and pool.traits == compulsion.action
    if compulsion.name is Urge.RUTHLESSNESS and result:
        if result.won and repeats:
            return None
        if not result.won and not compulsion.tries:
            return compulsion.replace(action=pool.traits, tries=1)
    if compulsion.name is Urge.PERFECTIONISM:
        uses_skill = any(isinstance(trait, Skill) for trait in pool.traits)
        if uses_skill and result in (Result.CRITICAL, Result.MESSY_CRITICAL):
            return None
        return compulsion.replace(action=pool.traits, tries=compulsion.tries + 1 if repeats else 1)
    return compulsion
