"""The coterie's sheet, boons and gear. What is on a character's sheet can be a secret; the rest cannot."""

from collections.abc import Iterable
from typing import TypeVar

from models.character import name_key
from models.commands import Command
from models.events import Topic as SharedTopic
from models.outcomes import Ask, Refusal
from models.v5.chronicle import MAX_BACKGROUND
from models.v5.commands.coterie import (
    AboutBoon,
    AskCoterie,
    ChangeGear,
    ChangeTenets,
    CoteriePart,
    EnterDomain,
    ListBoons,
    ListGear,
    RecordBoon,
    SetCoterie,
    SettleBoon,
)
from models.v5.coterie import COTERIE, MAX_DOMAIN_DOTS, Boon, party_key, titled
from models.v5.events import BoonSettled, BoonsTold, CoterieTold, DomainEntered, GearChanged, GearTold
from models.v5.modifiers import Ending, Modifier, ModifierSource
from models.v5.reasons import About, Reason, Topic
from models.v5.table import V5Table
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import rule
from rules.v5.modifiers import with_modifier, without_modifiers
from rules.v5.sheets import Step, changed, from_text, survivor, with_text, within

ItemT = TypeVar("ItemT")

IN_THE_DOMAIN = Modifier(source=ModifierSource.DOMAIN, dice=0, until=Ending.SCENE)
THE_COTERIE = ("coterie", "we", "us")


@rule
def set_coterie(table: V5Table, command: SetCoterie, dice: Dice) -> Step:
    fields: dict[str, object] = {"name": titled(command.name)} if command.name else {}
    if what := command.trait or command.background:
        if command.dots is None:
            raise Ask(Topic.DOMAIN_DOTS, "dots", trait=what)
        dots = within(command.dots, 0, MAX_DOMAIN_DOTS if command.trait else MAX_BACKGROUND, what=what)
        fields |= {what: dots} if command.trait else {"backgrounds": table.coterie.backgrounds | {what: dots}}
    table = _with_coterie(table, command, **fields)
    about = CoteriePart.BACKGROUNDS if command.background else CoteriePart.DOMAIN
    return Step(table, (CoterieTold(coterie=table.coterie, about=about),))


@rule
def ask_coterie(table: V5Table, command: AskCoterie, dice: Dice) -> Step:
    return Step(table, (CoterieTold(coterie=table.coterie, about=command.about),))


@rule
def change_tenets(table: V5Table, command: ChangeTenets, dice: Dice) -> Step:
    tenets = table.coterie.tenets
    if command.drops:
        gone = _meant(tenets, command.tenet, About.TENET)
        tenets = tuple(it for it in tenets if it != gone)
    elif name_key(command.tenet) not in map(name_key, tenets):
        tenets += (command.tenet,)
    table = _with_coterie(table, command, tenets=tenets)
    return Step(table, (CoterieTold(coterie=table.coterie, about=CoteriePart.TENETS),))


@rule
def enter_domain(table: V5Table, command: EnterDomain, dice: Dice) -> Step:
    sheet = survivor(table, command.character)
    after = (
        without_modifiers(sheet, [IN_THE_DOMAIN]) if command.leaves else with_modifier(sheet, IN_THE_DOMAIN)
    )
    return changed(table, after, DomainEntered(who=sheet.name, leaves=command.leaves))


@rule
def record_boon(table: V5Table, command: RecordBoon, dice: Dice) -> Step:
    """It goes on the debtor's sheet, else on the creditor's, else on the coterie's."""
    debtor, creditor = _parties(table, command)
    if debtor is None:
        raise Ask(SharedTopic.WHO, "character")
    if creditor is None:
        raise Ask(SharedTopic.WHOM, "target")
    if party_key(debtor) == party_key(creditor):
        raise Refusal(Reason.ONESELF, who=debtor)
    if command.size is None:
        raise Ask(Topic.BOON_SIZE, "size")
    boon = from_text(Boon, size=command.size, debtor=debtor, creditor=creditor, reason=command.reason)
    if keeper := table.find(boon.debtor) or table.find(boon.creditor):
        table = table.with_sheets(with_text(keeper, boons=(*keeper.boons, boon)))
    else:
        table = _with_coterie(table, command, boons=(*table.coterie.boons, boon))
    return Step(table, (BoonsTold(boons=(boon,)),))


@rule
def settle_boon(table: V5Table, command: SettleBoon, dice: Dice) -> Step:
    if not (boons := _boons(table, command)):
        raise Refusal(Reason.NO_SUCH_BOON)
    if len({it.debtor for it in boons}) > 1 or len({it.creditor for it in boons}) > 1:
        raise Refusal(Reason.WHICH_BOON)
    if len({it.size for it in boons}) > 1:
        raise Ask(Topic.BOON_SIZE, "size")
    boon = boons[0]
    if keeper := next((sheet for sheet in table.characters if boon in sheet.boons), None):
        table = table.with_sheets(keeper.replace(boons=_less_one(keeper.boons, boon)))
    else:
        table = _with_coterie(table, command, boons=_less_one(table.coterie.boons, boon))
    return Step(table, (BoonSettled(boon=boon),))


@rule
def list_boons(table: V5Table, command: ListBoons, dice: Dice) -> Step:
    boons = _boons(table, command)
    if command.either_way:
        reverse = ListBoons(target=command.character, creditor=command.debtor, size=command.size)
        boons += _boons(table, reverse) if command.character or command.debtor else []
    return Step(table, (BoonsTold(boons=tuple(boons)),))


@rule
def change_gear(table: V5Table, command: ChangeGear, dice: Dice) -> Step:
    sheet = None if command.shared else sheet_of(table, command.character)
    gear, item, has = (sheet or table.coterie).gear, command.item, not (command.drops or command.target)
    gear = (*gear, item) if has else _less_one(gear, item := _meant(gear, item, About.GEAR))
    table = (
        table.with_sheets(with_text(sheet, gear=gear)) if sheet else _with_coterie(table, command, gear=gear)
    )
    step = Step(table, (GearChanged(who=sheet and sheet.name, item=item, has=has),))
    if command.target:
        return step.then(change_gear(table, ChangeGear(character=command.target, item=item), dice))
    return step


@rule
def list_gear(table: V5Table, command: ListGear, dice: Dice) -> Step:
    sheet = sheet_of(table, command.character)
    return Step(table, (GearTold(who=sheet.name, gear=(*filter(None, [sheet.weapon]), *sheet.gear)),))


def _with_coterie(table: V5Table, command: Command, **fields: object) -> V5Table:
    if command.secret:
        raise Refusal(Reason.COTERIE_IS_OPEN)
    return table.replace(coterie=with_text(table.coterie, **fields))


def _parties(table: V5Table, command: AboutBoon) -> tuple[str | None, str | None]:
    def party(character: str | None, other: str | None) -> str | None:
        if character:
            return sheet_of(table, character).name
        if other and (sheet := table.find(other) or table.find(party_key(other))):
            return sheet.name
        return other and (COTERIE if party_key(other) in THE_COTERIE else titled(other))

    return party(command.character, command.debtor), party(command.target, command.creditor)


def _boons(table: V5Table, command: AboutBoon) -> list[Boon]:
    debtor, creditor = _parties(table, command)
    return [
        boon
        for boon in (*table.coterie.boons, *(it for sheet in table.characters for it in sheet.boons))
        if party_key(debtor or boon.debtor) == party_key(boon.debtor)
        if party_key(creditor or boon.creditor) == party_key(boon.creditor)
        if command.size in (None, boon.size)
    ]


def _meant(lines: Iterable[str], said: str, what: About) -> str:
    """The line that was said, or else the first that has all of its words."""
    words = set(party_key(said).split())
    fitting = (line for line in lines if words and words <= set(name_key(line).split()))
    if (line := min(fitting, key=len, default=None)) is None:
        raise Refusal(Reason.NOT_LISTED, what=what, name=party_key(said) or said)
    return line


def _less_one(items: tuple[ItemT, ...], item: ItemT) -> tuple[ItemT, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]
