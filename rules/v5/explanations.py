"""How a pool was made. Nothing is stored for it: the roll is played again, with dice that do not count."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from models.outcomes import Ask, Outcome, Refusal
from models.rolls import Throw
from models.v5.commands.modifiers import ExplainPool
from models.v5.events import PoolExplained
from models.v5.reasons import Reason
from models.v5.results import Pool
from models.v5.table import V5Table
from rules.dice import Dice
from rules.play import with_earlier
from rules.rulebook import Rulebook
from rules.v5.aftermath import rolls_in
from rules.v5.sheets import Step


def explain_pool(rulebook: Rulebook, table: V5Table, command: ExplainPool) -> Step:
    """The latest pool of the size that was said, or else simply the latest."""
    pools = [it for it in _pools(rulebook, table, command) if it.size and command.character in (None, it.who)]
    if not pools:
        raise Refusal(Reason.NO_POOL_TO_EXPLAIN)
    fits = next((it for it in pools if it.size == command.dice), pools[0])
    return Step(table, (PoolExplained(pool=fits),))


def _pools(rulebook: Rulebook, table: V5Table, command: ExplainPool) -> Iterator[Pool]:
    """Those that players have yet to roll, and then those that were rolled, latest first."""
    for called in command.awaited:
        yield from _rolled(rulebook, table, called, ())
    for roll in sorted(table.rolls.values(), key=lambda it: it.serial, reverse=True):
        then = with_earlier(table, roll.trace.before).replace(scene=roll.trace.scene_before)
        yield from _rolled(rulebook, then, roll.command, roll.throws)


def _rolled(
    rulebook: Rulebook, table: V5Table, data: Mapping[str, Any], throws: tuple[Throw, ...]
) -> list[Pool]:
    command = rulebook.command(data)
    with suppress(Ask, Refusal):
        step = rulebook.rule_for(command)(table, command, Dice.trial(throws))
        if isinstance(step, Outcome):
            return [pool for pool, _ in rolls_in(step.events)]
    return []
