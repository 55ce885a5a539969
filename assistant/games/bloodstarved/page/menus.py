"""Bloodstarved by touch."""

from collections.abc import Iterator, Sequence

from assistant.game_page import ButtonRow, ChoiceRow, Row, TextRow, TouchMenu
from models.bloodstarved import commands, edits
from models.bloodstarved.classes import POWER_OF, powers_of
from models.bloodstarved.sheet import HUNGER_DICE, Sheet
from models.bloodstarved.table import BloodstarvedTable
from models.bloodstarved.terms import Stat, Tally
from models.commands import Command
from rules.bloodstarved.fighters import fighters_of

DAMAGE = range(1, 15)
FEW = range(1, 5)
LEVELS = range(1, 8)
OPPONENTS_HP = (4, 6, 8, 10, 12, 16, 20)
EDGE = ChoiceRow("With", {"Advantage": {"advantage": True}, "Disadvantage": {"disadvantage": True}})
LEVEL = ChoiceRow.counting("Against level", "level", LEVELS)
LABELS = {
    "foe": "Someone with no sheet",
    "target_stat": "The target's stat",
    "on": "On these rolls",
    "until": "It lasts until",
    "dice": "Or this many dice",
    "feed.amount": "Dice of blood",
    "feed.target": "From a character",
    "dry": "Drain them dry",
    "wounds": "It deals Blood Wounds",
    "die": "Which die",
    "mode": "Kind of Ferocity",
    "choice": "The sense, or the shape",
}


def for_table(table: BloodstarvedTable) -> Iterator[TouchMenu]:
    """The menus of commands that are for no one character, in the order of their tabs."""
    yield from (_fight(table), _opponents())
    times = {
        "Minute": commands.PassMinutes(),
        "Scene": commands.NewScene(),
        "Night": commands.NewNight(),
        "Session": commands.NewSession(),
    }
    rest = ButtonRow("For everyone", {"Rest": commands.Rest(everyone=True)})
    yield TouchMenu("Time", [rest, ButtonRow("Start a new", times)])


def for_sheet(table: BloodstarvedTable, sheet: Sheet) -> Iterator[TouchMenu]:
    """Only players roll, so an opponent has just its tracks."""
    if not sheet.npc:
        blows = [_attack(table, sheet), _dodge(table, sheet)]
        yield from [*blows, _test(sheet)] if table.scene.in_fight else [_test(sheet), *blows]
    if table.scene.in_fight:
        turn: dict[str, Command] = (
            {} if sheet.name in table.scene.acted else {"End the turn": commands.Pass(character=sheet.name)}
        )
        turn |= (
            {}
            if sheet.name in table.scene.acts_first
            else {"Initiative": commands.Initiative(character=sheet.name)}
        )
        yield TouchMenu("Turn", [ButtonRow("", turn)])
    yield from (_hp(sheet), _wounds(sheet))
    if not sheet.npc:
        yield from (_hunger(sheet), _fang_points(sheet), _powers(table, sheet))
        favoring = {it.label: edits.LevelUp(character=sheet.name, favoring=it) for it in Stat}
        yield TouchMenu("Level", [ButtonRow("Level up, favoring", favoring)])
        lasting = (commands.GiveEdge, commands.LiftEdge, commands.BindInSilver, commands.FreeFromSilver)
        yield TouchMenu("Effects", related=lasting)


def field_rows(table: BloodstarvedTable, sheet: Sheet | None) -> dict[str, Sequence[Row]]:
    """The rows of a command's own menu, where a field's type would give poor ones."""
    rows: dict[str, Sequence[Row]] = dict.fromkeys(
        ("next_faces", "roll_next", "chosen", "scores", "unmeasured", "unknown"), ()
    )
    return rows | {
        "sides": [ChoiceRow("Of this size", {f"d{it}": {"sides": it} for it in (4, 6, 8, 10, 12, 20)})],
        "damage": [ChoiceRow.counting("Damage", "damage", DAMAGE)],
        "value": [ChoiceRow.counting("To", "value", range(21))],
        "by": [ChoiceRow.counting("By", "by", (-3, -2, -1, 1, 2, 3))],
        "drop_item.item": [ChoiceRow("Item", {it: {"item": it} for it in (sheet.items if sheet else ())})],
    }


def _fight(table: BloodstarvedTable) -> TouchMenu:
    able = [it for it in table.characters if not it.dead and (it.seat or it.npc)]
    if not table.scene.in_fight:
        start = ButtonRow("", {"Start the fight": commands.StartFight()})
        players = ChoiceRow.of_fighters("Players in it", [it for it in able if not it.npc], required=True)
        return TouchMenu(
            "Fight",
            [start],
            [players, ChoiceRow.of_fighters("Opponents in it", [it for it in able if it.npc])],
        )
    joins = {it.name: commands.JoinFight(character=it.name) for it in able if it not in fighters_of(table)}
    return TouchMenu(
        "Fight",
        [ButtonRow("Bring in", joins), ButtonRow("", {"End the fight": commands.EndFight()})],
        related=[commands.SetOpponentLevel],
    )


def _opponents() -> TouchMenu:
    return TouchMenu(
        "Opponents",
        [ButtonRow.counting("Add them, at this level", LEVELS, commands.AddOpponent(), "level")],
        [
            TextRow("Called", "name", ["Thug"], required=True),
            ChoiceRow.of_copies(),
            ChoiceRow("HP", {str(it): {"max_hp": it} for it in OPPONENTS_HP}, chosen=["6"]),
            ChoiceRow("Armor", {str(it): {"armor": it} for it in FEW}),
        ],
    )


def _test(sheet: Sheet) -> TouchMenu:
    tests = {
        f"{stat.label} {sheet.value(stat) or ''}".strip(): commands.StatTest(character=sheet.name, stat=stat)
        for stat in Stat
    }
    return TouchMenu("Test", [ButtonRow("Test", tests)], [LEVEL, EDGE], [commands.StatTest, commands.Track])


def _others(table: BloodstarvedTable, sheet: Sheet, label: str) -> ChoiceRow:
    others = [it for it in table.characters if it is not sheet and not it.dead and (it.seat or it.npc)]
    others.sort(key=lambda it: (it.knocked_out, it.name not in table.scene.fighters, not it.npc))
    return ChoiceRow(label, {it.name: {"target": it.name} for it in others})


def _blows(table: BloodstarvedTable, blow: commands.Attack | commands.Dodge, verb: str) -> list[ButtonRow]:
    weapons = {name.capitalize(): blow.replace(weapon=name) for name in table.settings.weapons}
    return [
        ButtonRow("By weapon", weapons),
        ButtonRow.counting(f"{verb} this much damage", DAMAGE, blow, "damage"),
    ]


def _attack(table: BloodstarvedTable, sheet: Sheet) -> TouchMenu:
    ways = ChoiceRow(
        "How", {"Melee": {}, "Unarmed": {"unarmed": True}, "Ranged": {"ranged": True}}, chosen=["Melee"]
    )
    buttons = _blows(table, commands.Attack(character=sheet.name), "Attack for")
    return TouchMenu(
        "Attack", buttons, [_others(table, sheet, "Target"), ways, LEVEL, EDGE], [commands.Attack]
    )


def _dodge(table: BloodstarvedTable, sheet: Sheet) -> TouchMenu:
    buttons = _blows(table, commands.Dodge(character=sheet.name), "Dodge")
    return TouchMenu("Dodge", buttons, [_others(table, sheet, "Attacker"), LEVEL, EDGE], [commands.Dodge])


def _hp(sheet: Sheet) -> TouchMenu:
    who, lost = sheet.name, (sheet.max_hp or 0) - (sheet.hp or 0)
    regain = edits.ChangeTrait(character=who, trait=Tally.HP, by=1)
    healing = {"Heal": commands.Heal(character=who), "Rest": commands.Rest(character=who)}
    return TouchMenu(
        Tally.HP.label,
        [
            ButtonRow.counting("Damage, before armor", DAMAGE, commands.TakeDamage(character=who)),
            ButtonRow.counting("Regain", DAMAGE[:lost], regain, "by"),
            ButtonRow("Roll to", {} if sheet.npc else healing),
            ButtonRow("", {"Get up": commands.Revive(character=who)}),
        ],
        related=[commands.Expose],
    )


def _wounds(sheet: Sheet) -> TouchMenu:
    clear = edits.ChangeTrait(character=sheet.name, trait=Tally.BLOOD_WOUNDS, by=-1)
    return TouchMenu(
        Tally.BLOOD_WOUNDS.label,
        [
            ButtonRow.counting("Take", FEW, commands.TakeWounds(character=sheet.name)),
            ButtonRow("Clear", {str(it): clear.replace(by=-it) for it in FEW[: sheet.blood_wounds]}),
        ],
    )


def _hunger(sheet: Sheet) -> TouchMenu:
    who = sheet.name
    check, die = commands.HungerCheck(character=who), edits.SetTrait(character=who, trait=Tally.HUNGER_DIE)
    checks = {
        "Plain": check,
        "Advantage": check.replace(advantage=True),
        "Disadvantage": check.replace(disadvantage=True),
    }
    return TouchMenu(
        Tally.HUNGER_DIE.label,
        [
            ButtonRow("Hunger check", checks),
            ButtonRow.counting("Feed, in dice of blood", FEW, commands.Feed(character=who)),
            ButtonRow("Set it to", {f"d{it}": die.replace(value=it) for it in reversed(HUNGER_DICE) if it}),
        ],
        related=[commands.Feed, commands.EatFood],
    )


def _fang_points(sheet: Sheet) -> TouchMenu:
    spend = {"Spend one to reroll": commands.SpendFangPoint(character=sheet.name)}
    award = ButtonRow.counting("Award", FEW, commands.AwardFangPoints(character=sheet.name))
    return TouchMenu(Tally.FANG_POINTS.label, [award, ButtonRow("", spend if sheet.fang_points else {})])


def _powers(table: BloodstarvedTable, sheet: Sheet) -> TouchMenu:
    who, own = sheet.name, powers_of(sheet.vampire_class) if sheet.vampire_class else []
    running = [POWER_OF[effect] for effect in sheet.effects if effect in POWER_OF]
    return TouchMenu(
        "Powers",
        [
            ButtonRow("Use", {it.label: commands.UsePower(character=who, power=it) for it in own}),
            ButtonRow("End", {it.label: commands.EndPower(character=who, power=it) for it in running}),
        ],
        [_others(table, sheet, "Target"), LEVEL],
    )
