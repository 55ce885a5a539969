"""A V5 command's dice on the page: all of a group's, both sides of a contest, and the boxes marked."""

from collections.abc import Iterator

from assistant.games.v5.replies.wording import title, words
from models.display import RollPanel, ShownRoll
from models.outcomes import Outcome
from models.rolls import Roll
from models.v5 import events
from models.v5.results import Result
from models.v5.table import V5Table
from models.v5.tracks import TrackName
from rules.v5.scoring import as_roll

FAILURES = {result.value for result in Result if not result.won}
PLAIN = (Result.SUCCESS, Result.FAILURE)  # in a contest, the note on who won says as much


def roll_panel(outcome: Outcome[V5Table]) -> RollPanel:
    """Every roll of an outcome, as the page draws it."""
    contests = [it for it in outcome.events if isinstance(it, events.Contested)]
    rolls = [side for it in contests for side in _sides(it)] or list(map(_shown, outcome.rolls))
    wounds = (it for it in outcome.events if isinstance(it, events.Damaged))
    return RollPanel(rolls=tuple(rolls), notes=(*map(_winner, contests), *map(_taken, wounds)))


def _shown(roll: Roll) -> ShownRoll:
    is_pool = len(roll.dice + roll.hunger_dice) != 1 or roll.difficulty is not None
    facts = []
    if is_pool and roll.successes is not None:
        facts.append(f"{roll.successes} success{'es' * (roll.successes != 1)}")
    if roll.difficulty is not None:
        facts.append(f"difficulty {roll.difficulty}")
    return ShownRoll(
        who=roll.who,
        sides=roll.sides,
        dice=roll.dice,
        hunger_dice=roll.hunger_dice,
        verdict=words(roll.outcome or "").capitalize(),
        detail=", ".join(facts),
        failed=roll.outcome in FAILURES,
    )


def _sides(contest: events.Contested) -> Iterator[ShownRoll]:
    for pool, tally, result in zip(contest.pools, contest.tallies, contest.results, strict=True):
        roll = as_roll(pool, tally, None)
        yield _shown(
            roll.replace(who=pool.who or "Opposition", outcome=None if result in PLAIN else result.value)
        )


def _winner(contest: events.Contested) -> str:
    if not contest.margin:
        return f"A tie, which goes to {contest.winner}" if contest.winner else "A tie"
    return f"{contest.winner or 'The opposition'} wins by {contest.margin}"


def _taken(wound: events.Damaged) -> str:
    boxes = {"Superficial": wound.superficial, "Aggravated": wound.aggravated}
    marked = " and ".join(f"{count} {severity}" for severity, count in boxes.items() if count)
    track = f" {title(wound.track)}" if marked and wound.track is TrackName.WILLPOWER else ""
    return f"{wound.who} takes {marked or 'no damage'}{track}"
