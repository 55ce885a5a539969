"""A line that is one command, or one answer to a call, from end to end."""

import re
from dataclasses import replace

from assistant.dialogue.clauses import Passage
from assistant.dialogue.dice_answers import FLAVOURS, is_echo
from assistant.dialogue.door import Act, Context, Understanding, Utterance
from assistant.dialogue.state import DialogueState
from assistant.language.parsing.dice_answers import cancelled_call, dice_answers
from assistant.language.parsing.parser import Parser
from assistant.language.parsing.readings import Reading
from assistant.language.parsing.unused_words import Unused
from assistant.language.references import Mention, Named
from assistant.language.tokens import tokenize
from models.commands import AddCharacter, Command
from models.conversation import DiceAnswer, Repeat
from models.outcomes import Question

_DESCRIBED = re.compile(r"(.+?),? (?:who is|who's|she's|he's) (.+)", re.IGNORECASE)


def of_reading(
    reading: Reading, utterance: Utterance, state: DialogueState, context: Context
) -> Understanding:
    """A reading's act. One that names nobody is for a known speaker or, overheard, the one addressed."""
    command, own = reading.command, utterance.sender.character
    if context.question and _comes_too_soon(command, context.question):
        return Understanding((Act(Repeat()),))
    if isinstance(command, AddCharacter) and (described := _DESCRIBED.fullmatch(command.name or "")):
        return _newcomer(command.replace(name=described[1]), described[2], context.parser, reading.is_sure)
    act, names = Act(command, reading.is_sure, reading.doubt, reading.shared), tuple[str, ...]()
    if reading.names_nobody and not reading.doubt and not getattr(command, "dice", None):
        names = (own,) if own else () if utterance.addressed else state.whom_to_ask
    presumed = replace(act, is_own=bool(own), is_presumed=True)
    acts = tuple(replace(presumed, command=command.replace(character=it)) for it in names)
    return Understanding(
        acts or (act,),
        reading.heard,
        cost=reading.cost,
        has_text=reading.has_text,
        is_cut_short=reading.is_cut_short,
    )


def _comes_too_soon(command: Command, question: Question) -> bool:
    """Whether it only tells the dice of a roll whose question is still open, and must be put again."""
    said = command.model_dump(exclude_defaults=True, exclude={"character"})
    is_result = bool(said) and said.keys() <= {*command.face_fields, *FLAVOURS}
    return is_result and command.names == question.command.names[:1] and question.missing is not None


def _newcomer(added: AddCharacter, what: str, parser: Parser, is_sure: bool) -> Understanding:
    """For "... called Nadia who is a Ventrue": she is added, and then "Nadia is a Ventrue"."""
    name = str(added.name)
    mention = Mention(0, len(tokenize(name)), Named((name,)), names=(name,))
    line = replace(parser.line(f"{name} is {what}"), mentions={0: mention})
    if (more := parser.sentence(line, addressed=True)) is None:
        return Understanding(unused=Unused([what], added))
    return Understanding((Act(added, is_sure), Act(more.command.replace(secret=added.secret), is_sure)))


def whole_answer(
    utterance: Utterance, passage: Passage, state: DialogueState, context: Context, *, loosely: bool = False
) -> Act | None:
    """What a line says to the open calls. One that no dice could show is an answer only if addressed."""
    if not (context.calls or context.has_unnamed_call):
        return None
    if cancel := cancelled_call(context.parser, utterance.text):
        return None if utterance.is_doubtful else Act(cancel)
    waiting, theirs = {None, *(it.who for it in context.calls)}, list[tuple[DiceAnswer, Act]]()
    for answer, shared in dice_answers(
        context.parser, utterance.text, addressed=utterance.addressed, loosely=loosely
    ):
        owners = tuple(it for names in shared for it in names if it in waiting or answer.is_claim)
        told = answer.replace(character=owners[0]) if owners else answer
        is_own = not (told.character or told.everyone or told.roll_it)
        if context.has_unnamed_call if told.is_claim else loosely or told.character in waiting:
            theirs.append((told, Act(told, shared=(owners,) if owners[1:] else (), is_own=is_own)))
    possible = [it for it in theirs if context.takes(it[0])]
    if utterance.addressed:
        return next((act for _, act in (*possible, *theirs)), None)
    is_bare = not passage.covered("tellings")
    return next(
        (act for it, act in possible[:1] if not is_echo(it, utterance.sender, state, is_bare=is_bare)), None
    )
