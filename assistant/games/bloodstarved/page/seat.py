"""What a Bloodstarved player reads and does on their own phone. Damage and awards are the Storyteller's."""

from collections.abc import Iterator

from assistant.game_page import PaperSection, SeatRights
from models.bloodstarved import commands, edits
from models.bloodstarved.classes import powers_of
from models.bloodstarved.sheet import Sheet
from models.bloodstarved.table import BloodstarvedTable
from models.bloodstarved.terms import Stat
from models.commands import ChooseRoller

RIGHTS = SeatRights(
    commands={
        *(commands.StatTest, commands.HungerCheck, commands.Track, commands.SpendFangPoint, ChooseRoller),
        *(commands.Attack, commands.Dodge, commands.Initiative, commands.Pass),
        *(commands.UsePower, commands.EndPower, commands.Feed, commands.Heal, commands.EatFood),
        *(edits.AddItem, edits.DropItem),
    },
    fields={
        *("stat", "level", "advantage", "disadvantage", "die", "own_dice", "target", "amount", "item"),
        *("weapon", "damage", "dice", "sides", "ranged", "unarmed", "price", "power", "mode", "choice"),
    },
)


def paper(table: BloodstarvedTable, sheet: Sheet) -> Iterator[PaperSection]:
    """The sections of a sheet, as its player's phone lists them."""
    yield PaperSection("Stats", [(it.label, str(value)) for it in Stat if (value := sheet.value(it))])
    powers = powers_of(sheet.vampire_class) if sheet.vampire_class else []
    yield PaperSection("Powers", [(it.label, "") for it in powers])
    yield PaperSection("Items", [(it, "") for it in sheet.items])
    yield PaperSection("Backstory", [(sheet.backstory, "")] if sheet.backstory else [])
