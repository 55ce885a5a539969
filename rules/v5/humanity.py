"""Stains, Remorse and the loss of Humanity."""

from models.outcomes import Event, Refusal
from models.v5.commands.beast import AddStains, ChangeHumanity, Remorse
from models.v5.events import (
    ConvictionServed,
    DegenerationEnded,
    LostToTheBeast,
    RemorseRolled,
    Stained,
    TraitTold,
)
from models.v5.features import Situation
from models.v5.reasons import Reason
from models.v5.results import Purpose
from models.v5.sheet import MAX_HUMANITY, Sheet
from models.v5.table import V5Table
from models.v5.terms import Stat
from models.v5.tracks import TrackName
from rules.dice import Dice
from rules.rulebook import rule
from rules.v5.modifiers import lasting_dice
from rules.v5.scoring import as_roll, plain_pool, throw
from rules.v5.sheets import Step, changed, survivor, track_of


@rule
def add_stains(table: V5Table, command: AddStains, dice: Dice) -> Step:
    return stain(
        table, survivor(table, command.character), command.amount, for_conviction=command.for_conviction
    )


def stain(table: V5Table, sheet: Sheet, amount: int, *, for_conviction: bool = False) -> Step:
    """Mark Stains. Each one that finds no room deals Aggravated Willpower damage in its place."""
    spared = min(amount, table.settings.conviction_spares) if for_conviction else 0
    served = [ConvictionServed(spared=spared)] if spared else []
    amount -= spared
    overflow = max(0, sheet.stains + amount - sheet.room_for_stains)
    sheet = sheet.replace(stains=sheet.stains + amount - overflow)
    if overflow:
        willpower = track_of(sheet, TrackName.WILLPOWER).marked(aggravated=overflow)
        sheet = sheet.with_track(TrackName.WILLPOWER, willpower).replace(degenerating=True)
    stained = Stained(who=sheet.name, amount=amount, stains=sheet.stains, overflow=overflow)
    return changed(table, sheet, *served, stained)


@rule
def remorse(table: V5Table, command: Remorse, dice: Dice) -> Step:
    sheet = survivor(table, command.character)
    absolved = sheet.replace(stains=0, degenerating=False)
    if not sheet.stains:
        if sheet.degenerating:  # at Humanity 10 no Stain is ever marked
            return changed(table, absolved, DegenerationEnded(who=sheet.name))
        raise Refusal(Reason.NO_STAINS, who=sheet.name)
    pool = plain_pool(
        sheet.name,
        sheet.room_for_stains - sheet.stains,
        Purpose.TRACKER,
        command,
        lasting_dice(sheet, Situation.REMORSE),
    )
    tally = throw(pool, dice, command, needs=1)
    after = absolved if tally.successes else absolved.replace(humanity=max(0, sheet.humanity - 1))
    rolled = RemorseRolled(who=sheet.name, tally=tally, humanity=after.humanity)
    return changed(table, after, rolled, *_if_lost(after), roll=as_roll(pool, tally, 1))


@rule
def change_humanity(table: V5Table, command: ChangeHumanity, dice: Dice) -> Step:
    sheet = survivor(table, command.character)
    humanity = sheet.humanity + (-command.amount if command.lost else command.amount)
    return set_humanity(table, sheet, max(0, min(humanity, MAX_HUMANITY)))


def set_humanity(table: V5Table, sheet: Sheet, humanity: int) -> Step:
    """The step that gives a character this Humanity, and drops any Stains that no longer fit."""
    sheet = sheet.replace(humanity=humanity, stains=min(sheet.stains, MAX_HUMANITY - humanity))
    told = TraitTold(who=sheet.name, trait=Stat.HUMANITY, value=humanity)
    return changed(table, sheet, told, *_if_lost(sheet))


def _if_lost(sheet: Sheet) -> list[Event]:
    return [] if sheet.humanity else [LostToTheBeast(who=sheet.name)]
