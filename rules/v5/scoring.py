"""The one scorer: throw a pool, or take a player's own dice, and count it."""

from dataclasses import replace

from models.events import Reason as SharedReason
from models.outcomes import Refusal
from models.rolls import Faces, Handful, Report, Roll
from models.v5.commands.pools import Rolled
from models.v5.modifiers import Modifier, ModifierSource
from models.v5.reasons import Reason
from models.v5.results import SIDES, SUCCESS, Pool, Purpose, Result, Tally
from models.v5.sheet import MAX_POOL
from rules.dice import Dice
from rules.v5.modifiers import given, total

CRITICAL_BONUS = 2  # for each pair of tens
LEAST_CRITICAL = 2 + CRITICAL_BONUS


def count(dice: Faces, hunger_dice: Faces = ()) -> Tally:
    """The successes that these faces show, and whether they are critical, messy or bestial."""
    faces = dice + hunger_dice
    pairs = faces.count(SIDES) // 2
    return Tally(
        successes=sum(face >= SUCCESS for face in faces) + CRITICAL_BONUS * pairs,
        critical=pairs > 0,
        messy=pairs > 0 and SIDES in hunger_dice,
        bestial=1 in hunger_dice,
        dice=dice,
        hunger_dice=hunger_dice,
    )


def judge(tally: Tally, difficulty: int) -> Result:
    """The result of a tally against a difficulty. A win always takes at least one success."""
    if tally.successes >= max(1, difficulty):
        return Result.MESSY_CRITICAL if tally.messy else Result.CRITICAL if tally.critical else Result.SUCCESS
    if tally.bestial:
        return Result.BESTIAL_FAILURE
    return Result.FAILURE if tally.successes else Result.TOTAL_FAILURE


def as_roll(pool: Pool, tally: Tally, difficulty: int | None) -> Roll:
    """A counted pool as it is announced. With no difficulty, only a roll of no successes is settled."""
    settled = difficulty is not None or not tally.successes
    is_counted = tally.verdict is None
    return Roll(
        who=pool.who,
        sides=SIDES,
        dice=tally.dice,
        hunger_dice=tally.hunger_dice,
        successes=tally.successes if is_counted else None,
        difficulty=difficulty,
        outcome=judge(tally, difficulty or 0).value if settled else None,
        margin=tally.successes - difficulty if is_counted and difficulty is not None else None,
    )


def sized(size: int) -> int:
    """A pool's number of dice: one at least."""
    if size > MAX_POOL:
        raise Refusal(Reason.POOL_TOO_LARGE, limit=MAX_POOL)
    return max(1, size)


def check_own_dice(said: Rolled, who: str | None, *, hunger: int) -> None:
    """Refuse physical dice that someone with `hunger` Hunger dice cannot have rolled."""
    if faces := said.all_faces:
        if impossible := [face for face in faces if not 1 <= face <= SIDES]:
            raise Refusal(SharedReason.IMPOSSIBLE_FACE, face=impossible[0], sides=SIDES)
        if (red := len(said.hunger_faces or ())) != (expected := min(hunger, sized(len(faces)))):
            raise Refusal(Reason.WRONG_HUNGER_DICE, who=who, expected=expected, said=red)
    elif said.successes is not None:
        if (said.messy or said.bestial) and not hunger:
            raise Refusal(Reason.NO_HUNGER_DICE, who=who)
        if (said.messy or said.critical) and said.successes < LEAST_CRITICAL:
            raise Refusal(Reason.TOO_FEW_FOR_CRITICAL, least=LEAST_CRITICAL)


def throw(pool: Pool, dice: Dice, said: Rolled, *, needs: int | None = None) -> Tally:
    """Count a pool: the physical dice that were `said`, or else a throw of it, Hunger dice last.

    Where only winning matters, give the successes that it `needs`: a player may then just say "passed".
    """
    spoken, told = said.all_faces, None
    if said.successes is not None and not spoken:
        told = Report(total=said.successes, critical=said.critical, messy=said.messy, bestial=said.bestial)
    elif pool.fixed is not None:
        told = Report(total=pool.fixed)
    thrown = dice.throw(replace(handful_of(pool), takes_verdict=needs is not None), spoken or told)
    if thrown.report:
        tally = _reported(thrown.report, thrown.called, needs)
    else:
        regular = len(thrown.faces) - (len(said.hunger_faces or ()) if spoken else pool.hunger_dice)
        tally = count(thrown.faces[:regular], thrown.faces[regular:])
    return replace(
        tally, successes=max(0, tally.successes - pool.handicap), messy=tally.messy and not pool.never_messy
    )


def handful_of(pool: Pool) -> Handful:
    """The dice to pick up for a pool."""
    return Handful(
        who=pool.who,
        count=pool.size,
        sides=SIDES,
        purpose=pool.purpose,
        label=" + ".join(pool.traits) or None,
        hunger_dice=pool.hunger_dice,
        total="successes",
        totals=(0, count((SIDES,) * pool.size).successes),
    )


def _reported(report: Report, called: Handful | None, needs: int | None) -> Tally:
    critical, successes = report.critical or report.messy, report.total
    if called:
        told = Rolled(**report.model_dump(include={"critical", "messy", "bestial"}))
        least = LEAST_CRITICAL if successes is None else successes
        check_own_dice(told.replace(successes=least), called.who, hunger=called.hunger_dice)
        critical = critical or (successes or 0) > called.count  # only a pair of tens gives more than the dice
    if successes is None:
        successes = max(needs or 0, 1) - (not report.passed)
    return Tally(
        successes=successes,
        critical=critical,
        messy=report.messy,
        bestial=report.bestial,
        verdict=report.passed,
    )


def plain_pool(
    who: str, size: int, purpose: Purpose, said: Rolled, modifiers: tuple[Modifier, ...] = ()
) -> Pool:
    """A tracker or frenzy pool, which has no Hunger dice and no Surge."""
    if said.surge:
        raise Refusal(Reason.NO_SURGE)
    check_own_dice(said, who, hunger=0)
    modifiers += given((ModifierSource.STORYTELLER, said.modifier))
    return Pool(who=who, size=sized(size + total(modifiers)), purpose=purpose, base=size, modifiers=modifiers)


def one_die(dice: Dice, purpose: Purpose, who: str, said: Faces | None) -> Roll:
    """A single die that is read off a table."""
    if said and len(said) != 1:
        raise Refusal(Reason.WRONG_FACE_COUNT, expected=1, said=len(said))
    return Roll(who=who, sides=SIDES, dice=dice.roll(1, sides=SIDES, purpose=purpose, who=who, said=said))
