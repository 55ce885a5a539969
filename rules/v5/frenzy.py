"""The Beast: frenzies and Compulsions."""

from models.outcomes import Ask, Refusal
from models.rolls import Roll
from models.v5.commands.beast import EndFrenzy, GiveIn, ResistFrenzy, RollCompulsion
from models.v5.effects import EffectKind
from models.v5.events import Compelled, FrenzyBegan, FrenzyEnded, FrenzyTested, Unprovoked
from models.v5.features import Condition, Situation
from models.v5.reasons import About, Reason, Topic
from models.v5.results import Purpose
from models.v5.settings import V5Settings
from models.v5.sheet import Frenzy, Kind, Sheet
from models.v5.table import V5Table
from models.v5.terms import PROVOKES
from models.v5.tracks import TrackName
from models.v5.traits import CLAN_COMPULSIONS, Attribute
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import rule
from rules.v5.effects import InForce
from rules.v5.modifiers import modifiers_on
from rules.v5.scoring import as_roll, judge, one_die, plain_pool, throw
from rules.v5.sheets import Step, actor, changed, rating_of, track_of, undead

BLOOD_PROVOKES_AT = 4
COMPULSIONS = {3: "Hunger", 5: "Dominance", 7: "Harm", 9: "Paranoia"}  # by the highest face that gives each
ALL_COMPULSIONS = (*COMPULSIONS.values(), *filter(None, CLAN_COMPULSIONS.values()))
TESTS = {
    Frenzy.HUNGER: Situation.HUNGER_FRENZY,
    Frenzy.FURY: Situation.FURY_FRENZY,
    Frenzy.TERROR: Situation.TERROR_FRENZY,
}


@rule
def resist_frenzy(table: V5Table, command: ResistFrenzy, dice: Dice) -> Step:
    vampire = undead(actor(table, command.character))
    frenzy, difficulty = command.frenzy, command.difficulty
    if command.provocation:
        if difficulty is None and _is_placid(table, vampire):
            return Step(table, (Unprovoked(who=vampire.name, hunger=vampire.hunger, thin_blooded=True),))
        if frenzy is Frenzy.HUNGER and vampire.hunger < BLOOD_PROVOKES_AT:
            return Step(table, (Unprovoked(who=vampire.name, hunger=vampire.hunger),))
        if difficulty is None:
            _, difficulty = PROVOKES[command.provocation]
    if frenzy is None:
        raise Ask(Topic.FRENZY, "frenzy", who=vampire.name)
    if difficulty is None:
        raise Ask(Topic.PROVOCATION, "difficulty", who=vampire.name, frenzy=frenzy)

    size = 0 if command.physical else frenzy_dice(vampire, table.settings)
    modifiers = modifiers_on(table, vampire, frozenset({TESTS[frenzy]}))
    pool = plain_pool(vampire.name, size, Purpose.FRENZY, command, modifiers)
    tally = throw(pool, dice, command, needs=difficulty)
    result = judge(tally, difficulty)
    tested = FrenzyTested(
        who=vampire.name, frenzy=frenzy, pool=pool, tally=tally, difficulty=difficulty, result=result
    )
    after = vampire if result.won else vampire.replace(frenzy=frenzy)
    return changed(table, after, tested, roll=as_roll(pool, tally, difficulty))


@rule
def give_in(table: V5Table, command: GiveIn, dice: Dice) -> Step:
    vampire = undead(actor(table, command.character))
    if command.frenzy is None:
        raise Ask(Topic.FRENZY, "frenzy", who=vampire.name)
    began = FrenzyBegan(who=vampire.name, frenzy=command.frenzy)
    return changed(table, vampire.replace(frenzy=command.frenzy), began)


@rule
def end_frenzy(table: V5Table, command: EndFrenzy, dice: Dice) -> Step:
    sheet = sheet_of(table, command.character)
    if sheet.frenzy is None:
        raise Refusal(Reason.NOT_IN_FRENZY, who=sheet.name)
    return changed(table, sheet.replace(frenzy=None), FrenzyEnded(who=sheet.name))


@rule
def roll_compulsion(table: V5Table, command: RollCompulsion, dice: Dice) -> Step:
    vampire = undead(actor(table, command.character))
    clans_own = CLAN_COMPULSIONS.get(vampire.clan or "") if vampire.kind is Kind.VAMPIRE else None
    if command.compulsion not in (None, *ALL_COMPULSIONS):
        raise Refusal(Reason.NOT_KNOWN, what=About.COMPULSION, name=command.compulsion)
    if command.compulsion or command.clans_own:
        if command.faces:
            raise Refusal(Reason.WRONG_FACE_COUNT, expected=0, said=len(command.faces))
        return _compel(table, vampire, command.compulsion or clans_own)
    roll = one_die(dice, Purpose.COMPULSION, vampire.name, command.faces)
    compulsion = next((name for highest, name in COMPULSIONS.items() if roll.dice[0] <= highest), clans_own)
    return _compel(table, vampire, compulsion, roll)


def _is_placid(table: V5Table, vampire: Sheet) -> bool:
    """No everyday cause provokes a thin-blood."""
    is_thin = vampire.kind is Kind.THIN_BLOOD
    return is_thin and not InForce(table, vampire).first(EffectKind.FULL_BLOODED, {Condition.FRENZY})


def _compel(table: V5Table, vampire: Sheet, name: str | None, roll: Roll | None = None) -> Step:
    """A new Compulsion takes the place of any other."""
    compelled = Compelled(who=vampire.name, face=roll.dice[0] if roll else None, compulsion=name)
    return changed(table, vampire.replace(compulsion=name) if name else vampire, compelled, roll=roll)


def frenzy_dice(vampire: Sheet, settings: V5Settings) -> int:
    """The dice with which a vampire resists frenzy, before modifiers."""
    if settings.frenzy_pool == "willpower":
        will = track_of(vampire, TrackName.WILLPOWER).unmarked
    else:
        will = rating_of(vampire, Attribute.RESOLVE) + rating_of(vampire, Attribute.COMPOSURE)
    return will + vampire.humanity // 3
