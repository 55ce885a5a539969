"""From a line's frames to its commands."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from assistant.dialogue import merging
from assistant.dialogue.actors import Candidate, Casting
from assistant.dialogue.door import Act, Context
from assistant.dialogue.doubts import is_sure, runs_on
from assistant.dialogue.frames import ActFrame, Chart
from assistant.dialogue.mood import lead_of
from assistant.dialogue.policy import is_possible
from assistant.dialogue.repeats import with_what_it_repeats
from assistant.dialogue.restatements import is_news, options_of
from assistant.dialogue.riders import Rider, riders_in, with_rider
from assistant.dialogue.secrecy import is_secret_at, least_doubt
from assistant.dialogue.state import JUST_NOW, DialogueState, as_corrected
from assistant.language.parsing.matching import Match
from assistant.language.parsing.readings import fields_of
from assistant.language.phrases.lexicon import NAMES
from assistant.language.phrases.phrasebook import collecting_fields
from assistant.language.references import Group, Named, Speaker
from models.commands import Command, Personal
from models.conversation import Correct


class Reader:
    """Reads one line's acts."""

    def __init__(self, chart: Chart, state: DialogueState, context: Context) -> None:
        assert context.game
        assert context.table
        self._chart, self._state, self._context = chart, state, context
        self._game, self._table, self._utterance = context.game, context.table, chart.utterance
        self._casting = Casting(chart, state, context.table)

    def candidate(self, frame: ActFrame) -> Candidate | None:
        """A frame with its lead and its actor, unless it cannot be anyone's act."""
        lead = lead_of(self._chart, frame)
        it = Candidate(frame, lead, self._casting.actor(frame, lead))
        knows_players = self._context.knows_players
        if self._casting.lacks_target(
            frame, it.actor, may_ask_for_me=knows_players or self._utterance.addressed
        ):
            return None
        return it if is_possible(self._chart, it, knows_players=knows_players) else None

    def acts(self, candidates: Sequence[Candidate], taken: set[int]) -> list[tuple[int, Act]]:
        """Their commands, each with where it was said. The `taken` words are spoken for."""
        chart, acts = self._chart, list[tuple[int, Act]]()
        riders = riders_in(chart, candidates, taken)
        ridden = {at for it in riders for at in it.span}
        candidates = merging.merged(chart, [it for it in candidates if ridden.isdisjoint(it.frame.cue.span)])
        frames = (it.frame for it in candidates if not it.frame.kind.entry.afterthought)
        used = taken.union(ridden, *(span for it in frames for span in (it.span, *it.absorbed)))
        for at, candidate in enumerate(candidates):
            if candidate.frame.kind.entry.afterthought:
                used.update(candidate.frame.span, *candidate.frame.absorbed)
            earlier = [act.command for _, act in acts]
            if candidate.frame.kind.command is Correct and earlier and not isinstance(earlier[-1], Correct):
                acts[-1] = acts[-1][0], self._put_right(acts[-1][1], candidate)
            elif repeated := with_what_it_repeats(candidate, earlier, chart, self._state):
                it, kept = repeated
                zone = merging.zone_of(candidates, at, len(chart.passage))
                it = replace(it, frame=merging.with_details(chart, it.frame, zone, used))
                own = self._acts_of(it, kept, earlier, used)
                if acts and runs_on(chart, candidates[at - 1], candidate):
                    own = [replace(act, is_sure=False) for act in own]
                for rider in _riders_of(candidates, at, riders):
                    own = with_rider(own, rider, tuple(sheet.name for sheet in self._table.players))
                acts = [one for one in acts if not any(self._pays_for(one[1], act) for act in own)]
                acts += ((it.lead.start, act) for act in own)
        return acts

    def _pays_for(self, first: Act, later: Act) -> bool:
        """In "Rouse to Surge, and then roll it", the Surge makes that Rouse check by itself."""
        kind = self._chart.kinds.get(first.command.intent)
        is_same_actor = first.command.names == later.command.names[:1]
        return bool(kind and is_same_actor and not options_of(later.command).isdisjoint(kind.entry.restates))

    def _put_right(self, act: Act, it: Candidate) -> Act:
        """For "take three Superficial, no, make that two": the act is corrected before it is played."""
        correct = Correct.model_validate(self._fields(it))
        return replace(act, command=as_corrected(act.command, correct) or act.command)

    def _acts_of(
        self, it: Candidate, kept: dict[str, Any], earlier: list[Command], used: set[int]
    ) -> list[Act]:
        fields = kept | self._fields(it)
        if it.frame.kind.entry.afterthought:
            it = replace(it, actor=self._casting.of_afterthought(it.actor))
        try:
            commands = [it.frame.kind.command.model_validate(fields | who) for who in self._casts(it, fields)]
        except ValidationError:
            return []
        commands = [self._as_correction(self._game.as_meant(one, self._table), earlier) for one in commands]
        if not (
            self._utterance.addressed
            or is_news(it, commands[-1], earlier, self._chart, self._state, self._context)
        ):
            return []
        actor, people = it.actor, filter(None, (it.actor.mention, *it.frame.people))
        named = dict.fromkeys(one.reference.owners for one in people if isinstance(one.reference, Named))
        act = Act(
            commands[0],
            is_sure(self._chart, it, used),
            shared=tuple(owners for owners in named if len(owners) > 1),
            is_own=actor.is_a(Speaker) or (bool(self._utterance.sender.character) and not actor.is_said),
            is_presumed=not self._chart.is_named(actor.names, self._chart.passage.sentence(it.frame.start)),
            lacks_speaker=actor.is_a(Speaker) and not actor.is_known,
        )
        return [replace(act, command=one) for one in commands]

    def _as_correction(self, command: Command, earlier: Sequence[Command]) -> Command:
        """ "Two instead" or "you're right, two", straight after three, changes the three."""
        passage, last = self._chart.passage, self._state.commands(JUST_NOW)[-1:]
        is_more = passage.covered("further") or passage.covered("likewise")
        is_conceded = passage.line.covered("concessions") and not (
            is_more or self._utterance.sender.character
        )
        is_revised = passage.covered("replacements") or is_conceded
        if earlier or not is_revised or "amount" not in type(command).model_fields:
            return command
        amount = getattr(command, "amount", None)
        is_same = any(
            it.intent == command.intent and it != command == it.replace(amount=amount) for it in last
        )
        return Correct(number=amount or 1) if is_same else command

    def _fields(self, it: Candidate) -> dict[str, Any]:
        fills = tuple(self._casting.with_names(it.frame, it.actor))
        fields = fields_of(Match(0, fills), collecting_fields(it.frame.kind.command))
        doubt = least_doubt(self._utterance, only_listed=NAMES not in it.frame.kind.command.model_fields)
        return fields | ({"secret": True} if is_secret_at(self._chart.passage, it.frame.start, doubt) else {})

    def _casts(self, it: Candidate, fields: dict[str, Any]) -> list[dict[str, Any]]:
        """Who does it: one command for each who is named, in the order said. A group shares one."""
        kind, actor = it.frame.kind.command, it.actor
        if NAMES not in kind.model_fields or fields.get(NAMES) or fields.get("everyone"):
            return [{}]
        if actor.is_everyone:
            return [{"everyone": True} if "everyone" in kind.model_fields else {}]
        is_dealt_round = it.frame.kind.entry.dealt and actor.is_a(Group)
        is_group = is_dealt_round or self._casting.are_opponents(actor.names)
        if len(actor.names) > 1 and issubclass(kind, Personal) and is_group:
            return [{NAMES: actor.names[0], "others": actor.names[1:]}]
        each: list[dict[str, Any]] = [{NAMES: name} for name in actor.names]
        is_for_latest = it.frame.kind.entry.afterthought and not actor.is_said  # whose roll needs no name
        return [*each[:-1], {}] if is_for_latest else each or [{}]


def _riders_of(candidates: Sequence[Candidate], at: int, riders: Sequence[Rider]) -> list[Rider]:
    """Those that come after one candidate, and before the next."""
    after = [it for it in riders if it.span.start > candidates[at].frame.start]
    return [it for it in after if all(it.span.start < one.frame.start for one in candidates[at + 1 : at + 2])]
