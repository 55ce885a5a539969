"""The acts among a line's other words: new opponents, answers to calls and commands, in the order said."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from assistant.dialogue import evidence
from assistant.dialogue.actors import Candidate
from assistant.dialogue.acts import Reader
from assistant.dialogue.clauses import Passage
from assistant.dialogue.dice_answers import answers_among, corrected_answer
from assistant.dialogue.door import Act, Context, Utterance
from assistant.dialogue.frames import Chart
from assistant.dialogue.mentions import mentions_in
from assistant.dialogue.mood import is_unreal
from assistant.dialogue.opponents import newcomers_in
from assistant.dialogue.questions import filled_in
from assistant.dialogue.riders import is_qualified
from assistant.dialogue.scoring import Features, scorer
from assistant.dialogue.state import DialogueState
from assistant.dialogue.told_rolls import ToldRoll, results_in
from assistant.language.references import Mention, Named
from models.commands import Amend
from models.conversation import Cancel, Correct, Undo

CALL_REACH = 12  # lines, for which a roll's name is that of its open call
OVERLAP = 3  # words by which an answer may run on into a frame: "seven on the Rouse"
# Log odds. A real table has more talk to each command than the lines that were learnt from have.
LEAST_ODDS = {"frames": 0.5, "results": 0.0}

Finding: TypeAlias = Candidate | ToldRoll
Judge: TypeAlias = Callable[[Finding, Features], bool]


def is_meant(finding: Finding, features: Features) -> bool:
    """Whether a frame or a result is for the rules-keeper, by its scorer."""
    name = "frames" if isinstance(finding, Candidate) else "results"
    return scorer(name)(features) > LEAST_ODDS[name]


class LineSearch:
    """One line at one table. Its `mentions` include any opponents whom it brings into being."""

    def __init__(
        self,
        utterance: Utterance,
        passage: Passage,
        mentions: list[Mention],
        state: DialogueState,
        context: Context,
    ) -> None:
        assert context.table
        may_narrate = utterance.addressed or not utterance.sender.character
        self._newcomers = list(newcomers_in(passage, mentions, state, context.table)) if may_narrate else []
        if new := {it.noun: it.names for it in self._newcomers}:
            mentions = mentions_in(passage, utterance.sender, state, context.table, new)
            context = replace(context, allows=lambda _: True)  # the rules do not know of them yet
        self.mentions, self._utterance, self._passage = mentions, utterance, passage
        self._state, self._context, self._chart = state, context, Chart(passage, mentions, utterance)
        self._reader = Reader(self._chart, state, context)
        self._taken = {at for it in self._newcomers for at in it.span}

    def findings(self, judge: Judge = is_meant) -> list[Finding]:
        """The frames and the results that a judge accepts. No two of one kind overlap."""
        return [*self._candidates(judge), *self._results(judge)]

    def acts(self, findings: Sequence[Finding]) -> tuple[Act, ...]:
        """What the line does, if just these are meant."""
        passage, sender, state, context = self._passage, self._utterance.sender, self._state, self._context
        found = sorted((it for it in findings if isinstance(it, Candidate)), key=lambda it: it.frame.start)
        fresh, taken = [it for it in found if not self._is_about_a_call(it)], set(self._taken)
        told = sorted((it for it in findings if isinstance(it, ToldRoll)), key=lambda it: it.own.start)
        results = _before(fresh, told)
        if answers := answers_among(passage, self.mentions, results, sender, state, context):
            taken.update(at for it in answers for at in it.span)
            found = [it for it in fresh if taken.isdisjoint(it.frame.span)]
        acts = [(0, Act(it.command)) for it in self._newcomers]
        acts += [(it.span.start, Act(it.answer, is_own=not it.answer.character)) for it in answers]
        acts += [(at, _as_answer(act, passage, context)) for at, act in self._reader.acts(found, taken)]
        if not answers and (correction := corrected_answer(passage, results, sender, state)):
            acts = [(0, Act(correction)), *(it for it in acts if not isinstance(it[1].command, Correct))]
        return tuple(act for _, act in sorted(acts, key=lambda it: it[0]))

    def _candidates(self, judge: Judge) -> Iterator[Candidate]:
        """The fullest first. What is plainly talk keeps its words from lesser frames."""
        chart, taken, passed = self._chart, set(self._taken), list[Candidate]()
        frames = (it for it in chart.frames if taken.isdisjoint(it.span))
        for it in filter(None, map(self._reader.candidate, frames)):
            fuller = [one for one in passed if not set(one.frame.span).isdisjoint(it.frame.span)]
            if is_unreal(chart, it.frame, it.lead):
                taken.update(it.frame.span if chart.is_strong(it.frame) else ())
            elif judge(
                it, evidence.of_candidate(it, chart, self._state, self._context, is_part=bool(fuller))
            ) or is_qualified(chart, it):
                yield (accepted := _fullest(it, fuller, taken))
                taken.update(accepted.frame.span)
            else:
                passed.append(it)

    def _results(self, judge: Judge) -> Iterator[ToldRoll]:
        """Only while a call is open, or its answer may yet be corrected."""
        passage, context, taken = self._passage, self._context, set(self._taken)
        is_awaited = context.calls or self._state.answer()
        results = results_in(passage, self.mentions, context.calls) if is_awaited else []
        tallied = _tallied(results)
        for it in results:
            if not taken.isdisjoint(it.own):
                continue
            if judge(it, evidence.of_result(it, passage, self._utterance, context)) or it.own in tallied:
                yield it
                taken.update(it.own)

    def _is_about_a_call(self, found: Candidate) -> bool:
        """Whether a frame may only name a roll that is awaited, or report it."""
        frame, kind = found.frame, found.frame.kind.command
        if kind is Correct or frame.is_report:
            return True
        done = self._state.commands(CALL_REACH)
        is_named = any(it.intent == kind.intent for it in done) or self._passage.has(frame.span, "checks")
        is_ordered = found.lead.is_request and found.actor.is_said and not self._utterance.sender.character
        return (
            is_named and not is_ordered and {it.who for it in self._context.calls} >= set(found.actor.names)
        )


def _tallied(results: Sequence[ToldRoll]) -> set[range]:
    """The own words of each result in a tally, such as "Debs three, Jordan two, Rayne one"."""
    named = (it for it in results if it.is_over and it.teller and it.teller.is_a(Named))
    return {it.own for a, b in pairwise(named) if b.span.start - a.span.stop in (0, 1) for it in (a, b)}


def _fullest(it: Candidate, fuller: Sequence[Candidate], taken: set[int]) -> Candidate:
    """If "Stains for Debs" is meant, so is "two Stains for Debs", though its own score fell short."""
    alike = (one for one in fuller if one.frame.kind is it.frame.kind and one.actor.names == it.actor.names)
    return next((one for one in alike if one.frame.has_number and taken.isdisjoint(one.frame.span)), it)


def _before(fresh: Sequence[Candidate], results: Sequence[ToldRoll]) -> list[ToldRoll]:
    """The results before any new command: the "three" of "Wits and Stealth, three" is a difficulty."""
    first = min((it.frame.start for it in fresh), default=None)
    return [
        it for it in results if first is None or (it.span.start <= first and it.span.stop <= first + OVERLAP)
    ]


def _as_answer(act: Act, passage: Passage, context: Context) -> Act:
    """A late slot, or a pool with it, answers the question that lacks it. "Cancel that" is about a call."""
    question, command = context.question, act.command
    if isinstance(command, Undo) and context.calls and "cancel" in passage.words:
        return Act(Cancel())
    if not question or question.missing in (None, "character"):
        return act
    is_its_pool = bool(getattr(command, "traits", None)) and command.names == question.command.names[:1]
    if not (isinstance(command, Amend) or (is_its_pool and command.intent != question.command.intent)):
        return act
    value = getattr(command, str(question.missing), None)
    answer = filled_in(question, {str(question.missing): value}) if value else None
    return replace(act, command=answer, answers=True) if answer else act
