"""Hunger going up and down, and the frenzies that this starts and ends."""

from models.outcomes import Event
from models.v5.commands.beast import GainHunger
from models.v5.events import Fed, FrenzyBegan, FrenzyEnded, HungerTold
from models.v5.sheet import MAX_HUNGER, Frenzy, Sheet
from models.v5.table import V5Table
from models.v5.terms import Vessel
from rules.dice import Dice
from rules.rulebook import rule
from rules.v5.potency import potency_of
from rules.v5.sheets import Step, changed, survivor, undead

SATED = 1  # a Hunger frenzy ends here


def with_hunger(vampire: Sheet, hunger: int) -> tuple[Sheet, tuple[Event, ...]]:
    """A vampire at another Hunger. Going past five stops there, and starts a frenzy with no test."""
    after = vampire.replace(hunger=min(hunger, MAX_HUNGER))
    if hunger > MAX_HUNGER and not vampire.out_of_action:
        return after.replace(frenzy=Frenzy.HUNGER), (FrenzyBegan(who=vampire.name, frenzy=Frenzy.HUNGER),)
    if hunger <= SATED and vampire.frenzy is Frenzy.HUNGER:
        return after.replace(frenzy=None), (FrenzyEnded(who=vampire.name),)
    return after, ()


def set_hunger(table: V5Table, vampire: Sheet, hunger: int) -> Step:
    """The step that gives a vampire this Hunger and tells it."""
    vampire, frenzy = with_hunger(vampire, hunger)
    return changed(table, vampire, HungerTold(who=vampire.name, hunger=vampire.hunger), *frenzy)


@rule
def gain_hunger(table: V5Table, command: GainHunger, dice: Dice) -> Step:
    vampire = undead(survivor(table, command.character))
    return set_hunger(table, vampire, vampire.hunger + command.amount)


def slake(table: V5Table, vampire: Sheet, worth: int, vessel: Vessel | None = None, least: int = 0) -> Step:
    """Lower Hunger by what some blood is worth. Only a kill passes the floor, and nothing `least`."""
    floor = max(least, 0 if vessel is Vessel.KILL else potency_of(vampire, table.settings).floor)
    slaked = max(0, min(worth, vampire.hunger - floor))
    vampire, frenzy = with_hunger(vampire, vampire.hunger - slaked)
    fed = Fed(who=vampire.name, vessel=vessel, offered=worth, slaked=slaked, hunger=vampire.hunger)
    return changed(table, vampire, fed, *frenzy)
