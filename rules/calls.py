"""Calls for a player's own dice: who gets one, and what an answer to one means.

A call stops its rule. The answer becomes a kept throw, with which the command is played again.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from models.commands import Amend, ChooseRoller, Command, Personal
from models.conversation import Correct, DiceAnswer
from models.events import Reason, RollerChosen, Topic
from models.outcomes import Outcome, Question, Refusal
from models.rolls import STORYTELLER_NAME, Faces, Handful, Report, Throw
from models.table import AnyTable
from rules.dice import NOBODY, Dice
from rules.play import play
from rules.roster import sheet_of
from rules.rulebook import Rulebook, rule, rules_in_modules
from rules.secret_play import Answer, amends_a_secret, names_the_unseen


@rule
def choose_roller(table: AnyTable, command: ChooseRoller, dice: Dice) -> Outcome[Any]:
    sheet = sheet_of(table, command.character)
    if sheet.npc:
        raise Refusal(Reason.OPPONENTS_DICE, who=sheet.name)
    chosen = RollerChosen(who=sheet.name, own_dice=command.own_dice)
    return Outcome(table.with_sheets(sheet.replace(own_dice=command.own_dice)), (chosen,))


def own_rollers(table: AnyTable, command: Command) -> set[str]:
    """Those whose dice are called for in this command, as `Dice` takes them. Secret dice are Renfield's."""
    if command.secret or command.leaves_dice_to_renfield or amends_a_secret(table, command):
        return set()
    rollers = {sheet.name for sheet in table.characters if table.rolls_own_dice(sheet)}
    if table.settings.storyteller_dice:
        rollers |= {NOBODY, STORYTELLER_NAME}
    elif table.settings.dice == "players":
        rollers.add(STORYTELLER_NAME)  # for a rule that names the Storyteller outright
    return set() if rollers and names_the_unseen(table, command) else rollers


def for_the_others(command: Command, trial: Answer) -> Command | None:
    """A command for several, narrowed to those of them who were not called and so need not wait."""
    if not (isinstance(command, Personal) and isinstance(trial, Outcome)):
        return None
    called = {call.command.names[0] for call in trial.calls}
    names = (
        [name for name, _ in trial.each] if command.everyone else (command.character, *(command.others or ()))
    )
    others = [name for name in names if name not in called]
    return command.replace(character=None, others=others, everyone=False) if others else None


def next_call(
    rulebook: Rulebook, table: AnyTable, command: Command, throws: Iterable[Throw], who: str
) -> Handful | None:
    """The dice that someone would be called for next, if theirs were the only real ones."""
    players = {who, NOBODY} if who == STORYTELLER_NAME else {who}
    played = play(rulebook, table, command, Dice.trial(throws, players))
    return played.call if isinstance(played, Question) else None


def calls_for_anyone(rulebook: Rulebook, table: AnyTable, command: Command) -> list[Question]:
    """For a command that names nobody: the call that it would be to each seated player."""
    if "character" not in type(command).model_fields or getattr(command, "everyone", False):
        return []
    calls = []
    for name in (sheet.name for sheet in table.players):
        own = command.replace(character=name)
        if handful := next_call(rulebook, table, own, (), name):
            calls.append(Question(topic=Topic.CALL, command=own, call=handful))
    return calls


def answered(rulebook: Rulebook, table: AnyTable, call: Question, answer: DiceAnswer) -> tuple[Throw, ...]:
    """A call's throws with the answer's. Spare faces go on to the same player's next dice: "two, twelve"."""
    if answer.roll_it or answer.is_claim:
        return call.throws
    handful, faces = call.call, answer.faces or ()
    assert handful and handful.who
    has_spares = not handful.total and len(faces) > handful.count
    throw = as_throw(handful, answer.replace(faces=faces[: handful.count]) if has_spares else answer)
    throws = (*call.throws, throw.replace(order=len(answers_in(call.throws))))
    if not has_spares:
        return throws
    if (later := next_call(rulebook, table, call.command, throws, handful.who)) is None:
        raise _faces_wanted(handful)
    rest = Question(topic=call.topic, command=call.command, throws=throws, call=later)
    return answered(rulebook, table, rest, answer.replace(faces=faces[handful.count :]))


def as_throw(handful: Handful, answer: DiceAnswer) -> Throw:
    """What an answer says of these dice. One that cannot be true of them is refused."""
    faces, total = _faces_and_total(handful, answer)
    throw = Throw(who=handful.who, purpose=handful.purpose, sides=handful.sides, faces=faces, called=handful)
    if faces:
        _check_faces(handful, faces, answer.hunger_faces)
        return throw
    passed = None if total is not None else _verdict(answer)
    if total in (0, 1) and handful.total is None:  # "one success", of a check
        total, passed = None, bool(total)
    report = Report(
        total=total, passed=passed, critical=answer.critical, messy=answer.messy, bestial=answer.bestial
    )
    if handful.takes(report) and (total, passed) != (None, None):
        return throw.replace(report=report)
    if handful.total is None:
        raise _faces_wanted(handful)
    least, most = handful.totals
    reason = Reason.TOTAL_WANTED if total is None else Reason.IMPOSSIBLE_TOTAL
    raise Refusal(reason, who=handful.who, least=least, most=most)


def answers_in(throws: Sequence[Throw]) -> list[int]:
    """The positions of the players' answers, the latest first."""
    positions = (at for at, throw in enumerate(throws) if throw.called)
    return sorted(positions, key=lambda at: (throws[at].order, at), reverse=True)


def with_answer_corrected(throws: Sequence[Throw], correct: Correct) -> tuple[Throw, ...] | None:
    """For "no, seven": the throws with a player's last answer changed, or None if no answer is meant."""
    for at in answers_in(throws):
        throw, report = throws[at], throws[at].report or Report()
        if throw.called and (correct.wrong is None or correct.wrong in (*throw.faces, report.total)):
            right = as_throw(throw.called, retold(correct, throw)).replace(who=throw.who, order=throw.order)
            if right == throw:
                raise Refusal(Reason.ALREADY_SO)
            return (*throws[:at], right, *throws[at + 1 :])
    return None


def retold(correct: Correct, first: Throw | None = None) -> DiceAnswer:
    """The answer that a correction gives. What it leaves unsaid stays as it was `first` told."""
    report, faces = (first.report or Report(), first.faces) if first else (Report(), ())
    answer = DiceAnswer(**(correct.result or report.model_dump(include={"critical", "messy", "bestial"})))
    if correct.number is None:
        return answer.replace(total=report.total) if correct.passed is None else answer
    if correct.field:
        return answer.replace(total=correct.number)
    if first and isinstance(correct.wrong, int) and correct.wrong in faces:
        return answer.replace(faces=first.with_faces({faces.index(correct.wrong): correct.number}).faces)
    return answer.replace(faces=(correct.number,))


def check_answered(rulebook: Rulebook, table: AnyTable, throw: Throw) -> tuple[Command, Throw] | None:
    """The Rouse or Hunger check that a player's answer was to, if any, as a command alone with its throw."""
    if not ((called := throw.called) and throw.who):
        return None
    for check in (it.replace(character=throw.who) for it in rulebook.checks):
        handful = next_call(rulebook, table, check, (), throw.who)
        if handful and (handful.purpose, handful.takes_verdict) == (throw.purpose, called.takes_verdict):
            kept = sorted(throw.faces, reverse=not called.keeps_lowest)[:1]
            return check, throw.replace(faces=kept, called=handful)
    return None


def amended(call: Command, amend: Amend) -> Command | None:
    """A called command with a difficulty or dice that were said late, or None if it takes no such thing."""
    changes = amend.changes_to(call.as_data())
    return call.replace(**changes) if changes else None


def handed_over(throws: Sequence[Throw], old: Command, new: Command) -> tuple[Throw, ...]:
    """For "no, that was Jordan": players' answers go with their part in the command."""
    heirs = {getattr(old, field, None): getattr(new, field, None) for field in old.name_fields}
    is_swap = any(heir != who and heirs.get(heir) == who for who, heir in heirs.items() if who and heir)
    if is_swap and len({bool(it.called) for it in throws}) > 1:
        return ()  # or the player would be handed the dice that Renfield threw for the opponent
    return tuple(it.replace(who=heirs.get(it.who, it.who)) if it.called else it for it in throws)


def as_answer(throw: Throw) -> DiceAnswer:
    """The answer that would give a throw."""
    return DiceAnswer(**throw.report.model_dump()) if throw.report else DiceAnswer(faces=throw.faces)


def _faces_and_total(handful: Handful, answer: DiceAnswer) -> tuple[Faces, int | None]:
    """One bare number is the face of one die, and the total of several."""
    faces = (answer.faces or ()) + (answer.hunger_faces or ())
    named = handful.critical_face if answer.critical else handful.fumble_face if answer.fumble else None
    if named and not faces:
        return (named,), None
    if handful.total is None or len(faces) != 1 or answer.is_face or answer.hunger_faces:
        return faces, answer.total
    if handful.count > 1 or not handful.takes_faces or faces == (0,):
        return (), faces[0]
    if faces == (1,) and handful.total == "successes":
        raise Refusal(Reason.FACE_OR_SUCCESS)
    return faces, None


def _verdict(answer: DiceAnswer) -> bool | None:
    if answer.passed is not None:
        return answer.passed
    return True if answer.critical or answer.messy else False if answer.bestial or answer.fumble else None


def _check_faces(handful: Handful, faces: Faces, hunger_faces: Faces | None) -> None:
    if impossible := [face for face in faces if not 1 <= face <= handful.sides]:
        raise Refusal(Reason.IMPOSSIBLE_FACE, face=impossible[0], sides=handful.sides)
    if not handful.takes_faces:
        raise Refusal(Reason.TOTAL_WANTED, who=handful.who)
    if len(faces) != handful.count and not (handful.keeps_one and len(faces) == 1):
        raise _faces_wanted(handful)
    if hunger_faces and len(hunger_faces) != handful.hunger_dice:
        raise Refusal(Reason.OTHER_HUNGER_DICE, who=handful.who, count=handful.hunger_dice)


def _faces_wanted(handful: Handful) -> Refusal:
    several = Reason.FACES_OR_TOTAL if handful.total else Reason.FACES_WANTED
    return Refusal(several if handful.count > 1 else Reason.FACE_WANTED, who=handful.who, count=handful.count)


CALL_RULES = rules_in_modules(__name__)
