"""A wound's way onto a sheet, and what follows from it."""

from models.events import Topic as SharedTopic
from models.outcomes import Ask, Event, Refusal
from models.rolls import Faces
from models.v5.banes import Clan
from models.v5.commands.health import AddInjury, Collapse, SpendWillpower, TakeDamage
from models.v5.events import BecameImpaired, Collapsed, Damaged, Injured, WillpowerSpent
from models.v5.reasons import Reason, Topic
from models.v5.results import Purpose
from models.v5.settings import Source
from models.v5.sheet import Injury, Kind, Sheet
from models.v5.table import V5Table
from models.v5.tracks import TrackName
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import rule
from rules.v5.banes import bane_of
from rules.v5.blows import Wound, flesh_of, land, severity_of
from rules.v5.effects import InForce
from rules.v5.fights import drop_out
from rules.v5.scoring import one_die
from rules.v5.sheets import Step, actor, changed, survivor, track_of, undead

# By the highest total that gives each. Any more is torpor or death.
INJURIES = {
    6: Injury.STUNNED,
    8: Injury.HEAD_TRAUMA,
    10: Injury.BROKEN_LIMB,
    11: Injury.MASSIVE_WOUND,
    12: Injury.CRIPPLED,
}
THIN_BLOOD_SUNBURN = 1  # a turn


@rule
def take_damage(table: V5Table, command: TakeDamage, dice: Dice) -> Step:
    victim = survivor(table, command.character)
    is_dim = command.turns and flesh_of(table, victim) is Kind.THIN_BLOOD and command.amount is None
    if (amount := THIN_BLOOD_SUNBURN if is_dim else command.amount) is None:
        raise Ask(SharedTopic.HOW_MUCH, "amount")
    track = TrackName.WILLPOWER if command.willpower else TrackName.HEALTH
    source = None if command.willpower else command.source
    if source is Source.SUNLIGHT and not victim.undead:
        raise Refusal(Reason.ONLY_VAMPIRES_BURN, who=victim.name, kind=victim.kind)
    severity = command.severity or (severity_of(table, source, victim) if source else None)
    if severity is None:
        raise Ask(Topic.SEVERITY, "severity")
    if source is Source.SUNLIGHT and amount:
        amount += bane_of(victim, table.settings, Clan.MINISTRY)
    wound = Wound(amount * (command.turns or 1), severity, track, source, command.halved or bool(is_dim))
    return hurt(table, victim, wound, dice, injury_die=command.faces)


def hurt(table: V5Table, victim: Sheet, wound: Wound, dice: Dice, *, injury_die: Faces | None = None) -> Step:
    """Mark a wound, and apply what follows: Impairment, a Crippling Injury, torpor or death."""
    before, dealt = track_of(victim, wound.track), wound.dealt_to(victim)
    if wound.track is TrackName.HEALTH:
        InForce(table, victim).require_dots()
    landing = land(table.with_sheets(victim), victim, wound)
    table, superficial, aggravated = landing.table, landing.superficial, landing.aggravated
    victim = sheet_of(table, victim.name)
    boxes = before.marked(superficial=superficial, aggravated=aggravated)
    after = victim.with_track(wound.track, boxes)
    if wound.source is Source.FIRE and victim.kind is Kind.GHOUL:
        after = after.replace(burns=min(victim.burns + superficial, boxes.superficial))
    damaged = Damaged(
        who=victim.name,
        track=wound.track,
        dealt=dealt,
        severity=wound.severity,
        powers=wound.powers,
        steps=landing.steps,
        superficial=superficial,
        aggravated=aggravated,
        boxes=boxes,
    )
    step = changed(table, after, damaged, *impairment_news(victim, after))
    if wound.track is TrackName.WILLPOWER or victim.torpor or not (superficial or aggravated):
        return step
    if boxes.all_aggravated:
        return step.then(put_down(step.table, after))
    if boxes.full and table.settings.impaired_mortals_fall and not (victim.undead or victim.down):
        return step.then(knock_out(step.table, after))
    if before.full and table.settings.crippling_injuries:
        return step.then(_crippling_injury(step.table, after, dice, injury_die))
    return step


@rule
def spend_willpower(table: V5Table, command: SpendWillpower, dice: Dice) -> Step:
    sheet = actor(table, command.character)
    after = spent(sheet, command.amount)
    event = WillpowerSpent(who=sheet.name, amount=command.amount, boxes=track_of(after, TrackName.WILLPOWER))
    return changed(table, after, event, *impairment_news(sheet, after))


def spent(sheet: Sheet, points: int) -> Sheet:
    """A sheet after spending Willpower, which is never halved."""
    willpower = track_of(sheet, TrackName.WILLPOWER)
    if points > 2 * willpower.unmarked + willpower.superficial:  # a box can be marked, and then turned
        raise Refusal(Reason.NO_WILLPOWER, who=sheet.name)
    return sheet.with_track(TrackName.WILLPOWER, willpower.marked(superficial=points))


def impairment_news(before: Sheet, after: Sheet) -> list[Event]:
    """The tracks that have just filled, and Willpower that has just run out."""
    news: list[Event] = []
    for name in TrackName:
        old, new = before.track(name), after.track(name)
        if old and new and new.all_aggravated:
            if name is TrackName.WILLPOWER and not old.all_aggravated:
                news.append(BecameImpaired(who=after.name, track=name, exhausted=True))
        elif old and new and new.full and not old.full:
            news.append(BecameImpaired(who=after.name, track=name, exhausted=False))
    return news


@rule
def collapse(table: V5Table, command: Collapse, dice: Dice) -> Step:
    sheet = survivor(table, command.character)
    if command.dead:
        return put_down(table, sheet.replace(dead=True))
    if sheet.torpor:
        raise Refusal(Reason.IN_TORPOR, who=sheet.name)
    return knock_out(table, sheet) if command.down else put_down(table, undead(sheet))


def knock_out(table: V5Table, sheet: Sheet) -> Step:
    """The step that puts a character down, and out of any fight."""
    step = changed(table, sheet.replace(down=True), Collapsed(who=sheet.name, dead=False, down=True))
    return step.then(drop_out(step.table, sheet.name))


def put_down(table: V5Table, sheet: Sheet) -> Step:
    """Torpor or death, and so an end to fighting."""
    sheet = sheet.collapsed()
    step = changed(table, sheet, Collapsed(who=sheet.name, dead=sheet.dead))
    return step.then(drop_out(step.table, sheet.name))


@rule
def add_injury(table: V5Table, command: AddInjury, dice: Dice) -> Step:
    sheet = survivor(table, command.character)
    return changed(table, _injured(sheet, command.injury), Injured(who=sheet.name, injury=command.injury))


def _crippling_injury(table: V5Table, victim: Sheet, dice: Dice, said: Faces | None) -> Step:
    roll = one_die(dice, Purpose.INJURY, victim.name, said)
    total = roll.dice[0] + victim.health_aggravated
    injury = next((injury for highest, injury in INJURIES.items() if total <= highest), None)
    step = Step(table, (Injured(who=victim.name, injury=injury, total=total),), roll)
    return step.then(changed(table, _injured(victim, injury)) if injury else put_down(table, victim))


def _injured(sheet: Sheet, injury: Injury) -> Sheet:
    return sheet if injury in sheet.injuries else sheet.replace(injuries=(*sheet.injuries, injury))
