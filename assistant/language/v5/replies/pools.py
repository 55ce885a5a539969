"""Replies about pools: rolled, rerolled, opposed or only weighed up."""

from fractions import Fraction

from assistant.language.numbers import spell
from assistant.language.prose import sentence
from assistant.language.v5.replies.wording import RESULTS, dice, faces, pool_name, say, successes, title
from models.v5 import events
from models.v5.results import Hindrance, Pool, Result, Tally


@say.register
def _rolled(event: events.PoolRolled, full: bool) -> str:
    pool, tally = event.pool, event.tally
    size = len(tally.dice + tally.hunger_dice)
    heading = (
        pool.who,
        title(event.tracker) if event.tracker else pool_name(pool.traits) if full else None,
        dice(size) if size else None,
        None if event.difficulty is None else f"difficulty {spell(event.difficulty)}",
    )
    if event.result is None:
        verdict = _prospects(tally)
    elif event.result.won and (margin := tally.successes - (event.difficulty or 0)):
        verdict = [f"{RESULTS[event.result]} by {spell(margin)}"]
    else:
        verdict = [RESULTS[event.result]]
    told = f"{', '.join(filter(None, heading))}: {', '.join([successes(tally, full), *verdict])}"
    return " ".join([sentence(told), *_hindrance(pool)])


@say.register
def _rerolled(event: events.Rerolled, full: bool) -> str:
    if full:
        return f"One Willpower rerolls {faces(event.old)} into {faces(event.new)}."
    return f"Willpower rerolls {spell(len(event.new))}."


@say.register
def _contested(event: events.Contested, full: bool) -> str:
    (ours, theirs), (our_tally, their_tally) = event.pools, event.tallies
    sides = (
        f"{ours.who}, {successes(our_tally, full)}{_flourish(event.results[0])}.",
        f"{theirs.who}, {successes(their_tally, full) if full else spell(their_tally.successes)}"
        f"{_flourish(event.results[1])}.",
    )
    notes = [f"{pool.who}: {note}" for pool in event.pools if full for note in _hindrance(pool)]
    if event.dodge_penalty:
        notes.append(f"The dodge lost {dice(event.dodge_penalty)} to earlier attackers.")
    return " ".join([*sides, *notes, _verdict(event)])


@say.register
def _odds(event: events.OddsTold, full: bool) -> str:
    pool = event.pool
    heading = ", ".join(filter(None, (pool.who, dice(pool.size), f"difficulty {spell(event.difficulty)}")))
    told = sentence(f"{heading}: wins {_percent(event.win, full)} percent")
    if not pool.hunger_dice:
        return told
    return f"{told} Messy {_percent(event.messy, full)}, bestial {_percent(event.bestial, full)}."


def _prospects(tally: Tally) -> list[str]:
    """What a roll with no difficulty yet would be."""
    if_won = ["messy if that wins"] if tally.messy else ["critical if that wins"] if tally.critical else []
    return if_won + (["bestial if that fails"] if tally.bestial else [])


def _hindrance(pool: Pool) -> list[str]:
    if pool.hindrance is None:
        return []
    if pool.dice_lost:
        return [f"{title(pool.hindrance)}, minus {spell(pool.dice_lost)}."]
    return ["Mind the injury." if pool.hindrance is Hindrance.INJURED else "Mind the Impairment."]


def _flourish(result: Result) -> str:
    notable = {
        Result.MESSY_CRITICAL: ", messy",
        Result.CRITICAL: ", critical",
        Result.BESTIAL_FAILURE: ", bestial",
    }
    return notable.get(result, "")


def _verdict(event: events.Contested) -> str:
    if event.dodge_penalty is not None:
        return "A hit." if event.winner == event.pools[0].who else "A miss."
    if event.winner:
        return f"{event.winner} by {spell(event.margin)}."
    return "A tie." if event.tallies[0].successes else "Nobody wins."


def _percent(chance: Fraction, full: bool) -> str:
    """Rounded, but never to a certainty that it is not."""
    steps = 1000 if full else 100
    rounded = round(chance * steps)
    lead = "under " if rounded == 0 < chance else "over " if rounded == steps and chance < 1 else ""
    whole, tenths = divmod((min(max(rounded, 1), steps - 1) if lead else rounded) * 1000 // steps, 10)
    return f"{lead}{spell(whole)} point {spell(tenths)}" if tenths else f"{lead}{spell(whole)}"
