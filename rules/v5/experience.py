"""Experience: awarded, and spent a dot at a time."""

from models.character import name_key
from models.outcomes import Ask, Refusal
from models.v5.chronicle import MAX_BACKGROUND, MAX_XP
from models.v5.commands.experience import Buyable, BuyDots, BuyRite, BuySpecialty, ChangeExperience, Transfer
from models.v5.commands.powers import RecordPower
from models.v5.commands.sheets import AddSpecialty, SetClan, SetTrait
from models.v5.events import Bought, ExperienceAwarded, ExperienceChanged
from models.v5.powers import Rite
from models.v5.reasons import About, Reason, Topic
from models.v5.sheet import MAX_DOTS, MAX_HUMANITY, Kind, Sheet
from models.v5.table import V5Table
from models.v5.terms import Stat
from models.v5.traits import Attribute, Discipline, Skill
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import rule
from rules.v5.edits import add_specialty, set_trait
from rules.v5.lineage import CLAN_DISCIPLINES, potency_range
from rules.v5.power_entries import known_power
from rules.v5.power_records import record_power
from rules.v5.rites import within_reach
from rules.v5.sheets import Step, changed, rating_of, survivor, undead, with_text, within

# What a dot costs, times its new rating.
ATTRIBUTE_RATE = 5
SKILL_RATE = 3
CLAN_RATE, CAITIFF_RATE, OUT_OF_CLAN_RATE = 5, 6, 7
POTENCY_RATE = HUMANITY_RATE = 10
RITE_RATE = 3
# Flat costs.
SPECIALTY = ADVANTAGE_DOT = 3


@rule
def change_experience(table: V5Table, command: ChangeExperience, dice: Dice) -> Step:
    sheet = survivor(table, command.character)
    amount = within(command.amount, 0, MAX_XP, what=About.EXPERIENCE)
    match command.transfer:
        case Transfer.AWARD:
            return changed(table, awarded(sheet, amount), ExperienceAwarded(who=sheet.name, amount=amount))
        case Transfer.SPEND:
            sheet = poorer(sheet, amount)
        case Transfer.TAKE_BACK:
            sheet = poorer(sheet, amount).replace(xp_total=max(0, sheet.xp_total - amount))
        case Transfer.SET:
            sheet = sheet.replace(xp=amount, xp_total=max(sheet.xp_total, amount), diablerie_xp=0)
    told = ExperienceChanged(who=sheet.name, transfer=command.transfer, amount=amount, xp=sheet.xp)
    return changed(table, sheet, told)


def awarded(sheet: Sheet, amount: int) -> Sheet:
    """A sheet with more experience, both unspent and in total."""
    total = within(max(sheet.xp_total, sheet.xp) + amount, 0, MAX_XP, what=About.EXPERIENCE)
    return sheet.replace(xp=sheet.xp + amount, xp_total=total)


@rule
def buy_dots(table: V5Table, command: BuyDots, dice: Dice) -> Step:
    before = survivor(table, command.character)
    trait = command.trait
    if (what := trait.value if trait else command.own_discipline or command.background) is None:
        raise Ask(Topic.PURCHASE, "trait", who=before.name)
    if trait:
        new, costs = price(table, before, trait, dots=command.dots, rating=command.rating)
    else:
        group = "own_disciplines" if command.own_discipline else "backgrounds"
        old, most = getattr(before, group).get(what, 0), MAX_BACKGROUND if what == "allies" else MAX_DOTS
        new = _new_rating(before, what, old, most, command.dots, command.rating)
        ratings = range(old + 1, new + 1)
        costs = {
            it: it * _discipline_rate(before, what) if command.own_discipline else ADVANTAGE_DOT
            for it in ratings
        }
    stolen = sum(cost for rating, cost in costs.items() if rating <= before.diablerie_buys.get(what, 0))
    sheet = poorer(before, sum(costs.values()), may_be_stolen=stolen)
    sheet = sheet.replace(bought=sheet.bought | {what: new})
    if trait:
        raised = SetTrait(character=sheet.name, trait=trait, value=new)
        table = set_trait(table.with_sheets(sheet), raised, dice).table
    else:
        table = table.with_sheets(with_text(sheet, **{group: getattr(sheet, group) | {what: new}}))
    return receipt(table, before, what, new)


def price(
    table: V5Table, sheet: Sheet, trait: Buyable, *, dots: int = 1, rating: int | None = None
) -> tuple[int, dict[int, int]]:
    """The rating that buying a trait reaches, and the cost of each dot on the way."""
    old, most = _rating_and_limit(table, sheet, trait)
    new = _new_rating(sheet, trait, old, most, dots, rating)
    return new, {it: it * rate_of(sheet, trait) for it in range(old + 1, new + 1)}


def _new_rating(sheet: Sheet, what: str, old: int, most: int, dots: int, said: int | None) -> int:
    new = old + dots if said is None else said
    if new <= old:
        raise Refusal(Reason.ALREADY_RATED, who=sheet.name, what=what, rating=old)
    if new > most:
        raise Refusal(Reason.RATING_LIMIT, who=sheet.name, what=what, most=most)
    return new


def rite_rate(table: V5Table, rite: Rite) -> int:
    """The experience that each level of such a rite costs."""
    return table.settings.formula_rate if rite is Rite.FORMULA else RITE_RATE


@rule
def buy_specialty(table: V5Table, command: BuySpecialty, dice: Dice) -> Step:
    sheet = survivor(table, command.character)
    after = poorer(sheet, SPECIALTY)
    if command.skill is None:
        raise Ask(Topic.SPECIALTY_SKILL, "skill")
    if command.name is None:
        raise Ask(Topic.SPECIALTY_NAME, "name", skill=command.skill)
    if name_key(command.name) in map(name_key, sheet.specialties.get(command.skill, ())):
        raise Refusal(Reason.ALREADY_KNOWS, who=sheet.name, name=command.name)
    added = AddSpecialty(character=sheet.name, skill=command.skill, name=command.name)
    return receipt(add_specialty(table.with_sheets(after), added, dice).table, sheet, command.name)


@rule
def buy_rite(table: V5Table, command: BuyRite, dice: Dice) -> Step:
    sheet, rite = survivor(table, command.character), command.rite
    if command.name and sheet.power(command.name):
        raise Refusal(Reason.ALREADY_KNOWS, who=sheet.name, name=command.name)
    known = known_power(table, command.name) if command.name else None
    if (said := known.level if known and command.level is None else command.level) is None:
        raise Ask(Topic.RITE_LEVEL, "level", rite=rite)
    level = within_reach(sheet, rite, said)
    table = table.with_sheets(poorer(sheet, 0 if command.free else level * rite_rate(table, rite)))
    if command.name is None:
        return receipt(table, sheet, rite, level)
    learnt = RecordPower(
        character=sheet.name, power=command.name, rite=rite, discipline=rite.discipline, level=level
    )
    return receipt(record_power(table, learnt, dice).table, sheet, command.name)


def _rating_and_limit(table: V5Table, sheet: Sheet, trait: Buyable) -> tuple[int, int]:
    """A Discipline that the sheet does not list has no dots, and borrowed ones are not its own."""
    match trait:
        case Stat.BLOOD_POTENCY:
            return sheet.blood_potency, potency_range(undead(sheet))[-1]
        case Stat.HUMANITY:
            if not table.settings.buy_humanity:
                raise Refusal(Reason.HUMANITY_NOT_FOR_SALE)
            return sheet.humanity, MAX_HUMANITY
        case Discipline():
            if sheet.kind is Kind.MORTAL:
                undead(sheet)
            if trait is Discipline.THIN_BLOOD_ALCHEMY and sheet.kind is not Kind.THIN_BLOOD:
                raise Refusal(Reason.ONLY_THIN_BLOODS, who=sheet.name)
            return sheet.dots(trait) or 0, MAX_DOTS
    return rating_of(sheet, trait), MAX_DOTS


def rate_of(sheet: Sheet | None, trait: Buyable) -> int:
    """The experience by which a trait's new rating is multiplied."""
    match trait:
        case Attribute():
            return ATTRIBUTE_RATE
        case Skill():
            return SKILL_RATE
        case Stat.BLOOD_POTENCY:
            return POTENCY_RATE
        case Stat.HUMANITY:
            return HUMANITY_RATE
        case Discipline.THIN_BLOOD_ALCHEMY:
            return CLAN_RATE
    return _discipline_rate(sheet, trait) if sheet else OUT_OF_CLAN_RATE


def _discipline_rate(sheet: Sheet, trait: str) -> int:
    if sheet.kind is not Kind.VAMPIRE:
        return OUT_OF_CLAN_RATE
    if sheet.clan is None:
        raise Ask(Topic.CLAN, "clan", first=SetClan(character=sheet.name, clan=""), who=sheet.name)
    if sheet.clan == "Caitiff":
        return CAITIFF_RATE
    return CLAN_RATE if trait in CLAN_DISCIPLINES.get(sheet.clan, ()) else OUT_OF_CLAN_RATE


def poorer(sheet: Sheet, cost: int, *, may_be_stolen: int = 0) -> Sheet:
    """A sheet that has paid. What a diablerie gave goes first, towards the part that it may buy."""
    earmarked = min(sheet.diablerie_xp, sheet.xp)
    stolen = min(earmarked, may_be_stolen)
    if cost > (spendable := sheet.xp - earmarked + stolen):
        reason = Reason.TOO_LITTLE_XP if spendable == sheet.xp else Reason.XP_OF_DIABLERIE
        raise Refusal(reason, who=sheet.name, cost=cost, xp=spendable)
    return sheet.replace(xp=sheet.xp - cost, diablerie_xp=earmarked - stolen)


def receipt(table: V5Table, before: Sheet, what: str, rating: int | None = None) -> Step:
    """The step that tells of a purchase, which has already been taken from the sheet as it was `before`."""
    left = sheet_of(table, before.name).xp
    return Step(table, (Bought(who=before.name, what=what, rating=rating, cost=before.xp - left, xp=left),))
