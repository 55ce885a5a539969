"""What "no, that was Jordan" and "no, four" are about, and how they are obeyed inside a transaction."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.journal.entry import Entry, SavedPending
from assistant.language.replies.messages import notice
from assistant.language.replies.summaries import summary
from assistant.session import call_steps
from assistant.session.pending import call_of
from assistant.session.record import Origin, Response
from assistant.session.steps import Steps
from models import conversation
from models.commands import Command
from models.conversation import Correct
from models.events import Reason, Topic
from models.outcomes import Question, Refusal
from models.rolls import Throw
from rules.calls import answered, answers_in, as_answer, handed_over, retold, with_answer_corrected
from rules.corrections import corrected
from rules.secret_play import Withheld


def left_unfinished(response: Response, command: Command | None, earlier: Question | None) -> Question | None:
    """What a correction would be about after this result, if that is nothing in the journal."""
    if response.status == "asked":
        if (question := response.question) is None:  # a call, which the journal has
            return None
        if isinstance(question.command, Correct):
            return earlier
        is_correction = response.origin and response.origin.corrects  # whose original still stands
        return None if is_correction or isinstance(question.command, conversation.COMMANDS) else question
    if response.status == "refused" and command and not isinstance(command, conversation.COMMANDS):
        return Question(topic=Topic.CONFIRM, command=command)
    return None if response.status == "done" and not (command and command.query) else earlier


def correct_last(steps: Steps, correct: Correct, origin: Origin) -> Response:
    """Correct the calls that were just made, or else the journal's last entry."""
    calls, last = call_steps.fresh_calls(steps), steps.journal.last_standing()
    if calls and not (calls[0].is_part_of_it and last and last.roll):
        return _correct_calls(steps, calls, correct, origin)
    if last is None or last.command is None:
        return Response.saying("refused", notice("nothing_to_correct"))
    is_retold = correct.character and correct.may_be_an_answer  # "no, Debs got seven", after others answered
    answered_together = call_steps.last_check(steps) if is_retold else []
    if own := next((it for it in answered_together if it.answerer == correct.character), None):
        last, correct = own, correct.replace(character=None)
    assert last.command is not None
    command = steps.journal.command_in(last.command)
    theirs = next((it for it in steps.calls if correct.character and it.who == correct.character), None)
    try:
        if theirs and last.answerer not in (None, theirs.who):
            return _move_answer(steps, last, theirs, origin)
        new, throws = corrected_roll(command, last.throws, correct)
    except Refusal as refusal:
        return cannot_correct(steps, command, refusal)
    response = steps.play(new, replace(origin, corrects=last.id, summary=summary(steps.game, [new])), throws)
    if response.status != "refused":
        steps.drop(*calls)
    return response


def corrected_roll(
    command: Command, throws: Sequence[Throw], correct: Correct
) -> tuple[Command, Sequence[Throw]]:
    """A bare number corrects a player's answer, if there was one, before any number in the command."""
    if correct.secret:
        new, throws = corrected_roll(command, throws, correct.replace(secret=False))
        return new.replace(secret=True), throws
    if correct.may_be_an_answer and (right := with_answer_corrected(throws, correct)):
        if correct.character is None:
            return command, right
        throws, correct = right, Correct(character=correct.character)
    new = corrected(command, correct)
    return new, handed_over(throws, command, new)


def cannot_correct(steps: Steps, command: Command, refusal: Refusal) -> Response:
    """Why a correction is refused. That is not said aloud if the command was secret."""
    why = call_steps.refused(steps, refusal)
    return replace(why, spoken=notice(Withheld.SECRET_REFUSED), secret=True) if command.secret else why


def _correct_calls(steps: Steps, calls: Sequence[SavedPending], correct: Correct, origin: Origin) -> Response:
    """Of calls to several, a name picks one, and a number is for them all."""
    picked = next((it for it in calls if it.who == correct.character), calls[0])
    response, said = None, Response.saying("done", notice("corrected"))
    for saved in [picked] if correct.character else calls:
        call = call_of(steps.game, saved)
        try:
            new, throws = corrected_roll(call.command, call.throws, correct)
        except Refusal as refusal:
            is_answer = refusal.refused.reason == Reason.NO_NUMBER_TO_CORRECT and correct.may_be_an_answer
            if is_answer and len(calls) == 1 and call.call:  # "eleven", refused, and "no, seven"
                whole = Origin.of(saved).answered(origin)
                return call_steps.answer(steps, call, saved, retold(correct), whole)
            if refusal.refused.reason != Reason.ALREADY_SO or len(calls) == 1:
                return call_steps.refused(steps, refusal)
            new, throws = call.command, call.throws
        if new.secret and not correct.character:
            response = call_steps.amend_in_secret(steps, [(saved, new)], origin)
            continue
        steps.drop(saved)
        own = replace(origin, summary=summary(steps.game, [new]), later=saved.later)
        played = steps.play(new, own, throws)
        if played.status == "refused":
            steps.keep(saved)
            return played
        response = played.after(response or said)
    steps.drop(*(it for it in calls if it is not picked and correct.character))
    return response or said


def _move_answer(steps: Steps, last: Entry, theirs: SavedPending, origin: Origin) -> Response:
    """An answer went to the wrong call. It goes to the right one, and the wrong one is open again."""
    answer, call = last.throws[answers_in(last.throws)[0]], call_of(steps.game, theirs)
    throws = answered(steps.game.rulebook, steps.journal.table, call, as_answer(answer))
    steps.drop(theirs)
    moved = steps.play(call.command, replace(origin, corrects=last.id, later=theirs.later), throws)
    if moved.status == "refused":
        steps.keep(theirs)
    if moved.status == "refused" or moved.question:
        return moved
    again = steps.reopen(last)
    if again:  # so that "that" still means the answer
        steps.swap(steps.calls[-1], steps.calls[-1].replace(after=last.id, is_reopened=False))
    return replace(again.after(moved), status=moved.status) if again else moved
