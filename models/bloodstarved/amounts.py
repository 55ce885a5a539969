"""A number that a table's file gives outright or as dice: 3, "d6", "2d4+1"."""

import re
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

MAX_DICE = 20
MAX_SIDES = 100
MAX_BONUS = 99

_DICE = re.compile(r"([0-9]{0,4})d([0-9]{1,4})([+-][0-9]{1,4})?")
_NUMBER = re.compile(r"[0-9]{1,4}")


class Formula(NamedTuple):
    """Some dice and a bonus. A plain number has no dice."""

    dice: int
    sides: int
    bonus: int

    @property
    def maximum(self) -> int:
        return max(0, self.dice * self.sides + self.bonus)


def formula(amount: int | str) -> Formula:
    """The dice and bonus that a number or a text such as "2d6+1" means. Any other raises `ValueError`."""
    text = str(amount)
    if _NUMBER.fullmatch(text) and int(text) <= MAX_BONUS:
        return Formula(0, 0, int(text))
    if not (match := _DICE.fullmatch(text)):
        raise ValueError(f'must be a number from 0 to {MAX_BONUS}, or dice such as "d6" or "2d4+1"')
    dice, sides, bonus = int(match[1] or 1), int(match[2]), int(match[3] or 0)
    if not (1 <= dice <= MAX_DICE and 2 <= sides <= MAX_SIDES and abs(bonus) <= MAX_BONUS):
        raise ValueError(f"must be 1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides, plus or minus {MAX_BONUS}")
    return Formula(dice, sides, bonus)


def _tidy(amount: object) -> int | str:
    text = "".join(str(amount).lower().split())
    return text if formula(text).dice else int(text)


Amount = Annotated[int | str, PlainValidator(_tidy, json_schema_input_type=int | str)]
