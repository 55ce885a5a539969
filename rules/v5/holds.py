"""Who holds whom, and who has a stake in their heart."""

from models.outcomes import Refusal
from models.v5.commands.maneuvers import EndHold, SetStaked
from models.v5.events import HoldTold, Staked
from models.v5.features import Condition
from models.v5.reasons import Reason
from models.v5.settings import V5Settings
from models.v5.sheet import Kind, Sheet
from models.v5.table import V5Table
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import rule
from rules.v5.fights import drop_out
from rules.v5.instants import set_off
from rules.v5.sheets import Step, changed, survivor


def take_hold(table: V5Table, holder: str, held: str, *, bites: bool) -> Step:
    """A win's hold, if there is still anyone to struggle with."""
    scene = table.scene
    if held not in scene.sides:
        return Step(table)
    is_kept = scene.holds.get(holder) == held
    biting = tuple(dict.fromkeys((*scene.biting, holder))) if bites else scene.biting
    told = HoldTold(who=holder, target=held, state="bites" if bites else "keeps" if is_kept else "holds")
    table = table.replace(scene=scene.replace(holds=scene.holds | {holder: held}, biting=biting))
    return Step(table, () if bites and is_kept else (told,))


def release(table: V5Table, holder: str) -> Step:
    """The end of someone's hold, if they have one."""
    scene = table.scene
    if holder not in scene.holds:
        return Step(table)
    holds = {who: held for who, held in scene.holds.items() if who != holder}
    table = table.replace(scene=scene.replace(holds=holds, biting=[it for it in scene.biting if it in holds]))
    return Step(table, (HoldTold(who=holder, target=scene.holds[holder], state="ends"),))


@rule
def end_hold(table: V5Table, command: EndHold, dice: Dice) -> Step:
    who = sheet_of(table, command.character).name
    step = Step(table)
    for holder, held in table.scene.holds.items():
        own, other = (held, holder) if command.held else (holder, held)
        if own == who and command.target in (None, other):
            step = step.then(release(step.table, holder))
    if not step.events:
        raise Refusal(Reason.NO_HOLD, who=who)
    return step


def can_be_staked(sheet: Sheet, settings: V5Settings) -> bool:
    """Whether a stake through the heart would paralyse this character."""
    is_thin = sheet.kind is Kind.THIN_BLOOD
    return sheet.undead and not sheet.dead and (settings.stakes_paralyse_thin_bloods or not is_thin)


def paralyse(table: V5Table, sheet: Sheet, dice: Dice) -> Step:
    """The step that stakes a character, which ends their frenzy and their part in a fight."""
    step = changed(table, sheet.replace(staked=True, frenzy=None), Staked(who=sheet.name, staked=True))
    step = step.then(drop_out(step.table, sheet.name))
    return step.then(set_off(step.table, sheet, {Condition.STAKE}, dice))


@rule
def set_staked(table: V5Table, command: SetStaked, dice: Dice) -> Step:
    sheet = survivor(table, command.character)
    if command.staked == sheet.staked:
        raise Refusal(Reason.IS_STAKED if sheet.staked else Reason.NOT_STAKED, who=sheet.name)
    if sheet.staked:
        return changed(table, sheet.replace(staked=False), Staked(who=sheet.name, staked=False))
    if not can_be_staked(sheet, table.settings):
        raise Refusal(Reason.STAKE_DOES_NOT_PARALYSE, who=sheet.name, kind=sheet.kind)
    return paralyse(table, sheet, dice)
