"""What answers the open question."""

from functools import partial
from typing import Any

from pydantic import ValidationError

from assistant.dialogue.clauses import Passage
from assistant.dialogue.door import Act, Utterance
from assistant.dialogue.state import DialogueState
from assistant.language.parsing.matching import Match
from assistant.language.parsing.parser import Parser
from assistant.language.parsing.readings import Shared, fields_of, with_stand_ins
from assistant.language.phrases.phrasebook import collecting_fields
from assistant.language.phrases.templates import Pattern
from models.commands import Command, with_name_swapped
from models.conversation import Cancel
from models.events import Topic
from models.outcomes import Question

ASKING_WHO = (Topic.WHO, Topic.CONFIRM_WHO, Topic.WHOSE, Topic.WHOSE_VOICE)
LONGEST_ANSWER, LONGEST_YES = 16, 5  # words, of a line that holds an answer among others


def answer_patterns(parser: Parser, question: Question) -> tuple[Pattern, ...]:
    """Everything that can be said to a question."""
    book = parser.book
    yes = (book.rule("yes"),) if question.missing is None else ()
    me = (book.rule("me_answer"),) if question.topic in ASKING_WHO else ()
    return (*book.asking(question.topic).answers, *yes, *me, book.rule("no"), book.rule("cancel"))


def answer_to(
    question: Question, utterance: Utterance, state: DialogueState, parser: Parser, *, is_command: bool
) -> Act | None:
    """The question's command, finished; or `Cancel`; or nothing.

    A line that `is_command` is not taken for free text.
    """
    book, speaker = parser.book, utterance.sender.character
    matches = partial(_matches, parser, utterance)
    proposed = state.proposed if state.proposed and state.proposed.command == question.command else None

    def finished(command: Command | None, shared: Shared = ()) -> Act | None:
        return Act(command, answers=True, shared=shared) if command else None

    if question.missing is None and matches([book.rule("yes")]):
        return finished(question.command)
    if speaker and question.topic in ASKING_WHO and matches([book.rule("me_answer")]):
        return finished(filled_in(question, {str(question.missing): speaker}))
    is_no = matches([book.rule("no"), book.rule("cancel")])
    for match in matches(list(book.asking(question.topic).answers)):
        if match.has_text and (is_no or is_command):
            continue
        match, shared = with_stand_ins(match)
        fills = tuple((str(question.missing) if it == "answer" else it, value) for it, value in match.fills)
        fields = fields_of(match._replace(fills=fills), collecting_fields(type(question.command)))
        if question.topic == Topic.WHICH_NAME and proposed:
            return None if shared else finished(_with_one_chosen(proposed, fields), proposed.shared[1:])
        if answer := filled_in(question, fields):
            return finished(answer, shared)
    return Act(Cancel()) if is_no else None


def _matches(parser: Parser, utterance: Utterance, patterns: list[Pattern]) -> list[Match]:
    """Of the whole line; or, overheard, of its first or last clause, without exclamations at the ends."""
    answers = partial(
        parser.answers, patterns=patterns, addressed=utterance.addressed, spoken=utterance.spoken
    )
    if (found := answers(utterance.text)) or utterance.addressed:
        return found
    passage = Passage(parser, parser.line(utterance.text))
    if not 0 < len(passage) <= LONGEST_ANSWER or passage.is_asked(len(passage) - 1):
        return []
    idle = passage.covered("exclamations") - passage.covered("yes_or_no") | passage.covered("answer_padding")
    last = passage.clause(len(passage) - 1)
    is_new_call = not passage.line.terms.isdisjoint(range(last.start))  # "Marcus, dodge, it's three damage"
    clauses = [range(len(passage))] + [last] * (not (passage.covered("yes_or_no") or is_new_call))
    if (
        len(passage) <= LONGEST_YES
        and passage.marks[1]
        and not (passage.has(range(1, len(passage)), "apologies") or passage.line.terms - {0})
    ):
        clauses.append(range(1))  # "Yes, go on."
    for clause in clauses:
        kept = [at for at in clause if at not in idle]
        if kept and (found := answers(passage.text_of(range(kept[0], kept[-1] + 1)))):
            return found
    return []


def filled_in(question: Question, fields: dict[str, Any]) -> Command | None:
    """The question's command with these fields, unless it cannot have them."""
    try:
        return question.answered(fields)
    except ValidationError:
        return None


def _with_one_chosen(act: Act, fields: dict[str, Any]) -> Command | None:
    """The command for one of those who share a name. Nobody else will do."""
    owners, name = act.shared[0], fields.get("character")
    if name not in owners:
        return None
    return act.command.model_validate(with_name_swapped(act.command.model_dump(), owners[0], name))
