"""What the rules answered, in words: from the whole table for the Storyteller, from the public one aloud."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from assistant.game import Game
from assistant.language.replies.dice_calls import called, called_unnamed
from assistant.language.replies.groups import together
from assistant.language.replies.messages import narrate, notice, prompt
from assistant.session.phrase_upkeep import with_phrases_kept_up
from assistant.session.public import PublicTable, public_table
from assistant.session.record import Response
from assistant.session.trials import replayed
from models.commands import Command, Reveal
from models.events import PassedOver
from models.outcomes import Outcome, Question, Refused
from models.table import AnyTable
from rules.calls import calls_for_anyone
from rules.dice import Dice
from rules.roster import SHARED_RULES
from rules.secret_play import Answer, Played, Withheld, play_keeping_secrets


def played_on(game: Game, table: AnyTable, command: Command, dice: Dice) -> Played:
    """A command's result on the whole table and on the players', with the house phrases kept up."""
    played = play_keeping_secrets(game.rulebook, table, command, dice, partial(_aloud, game))
    truth, public = played.truth, played.public
    if not (isinstance(truth, Outcome) and played.table and played.table.phrases):
        return played
    upkeep = with_phrases_kept_up(game, table, replace(truth, table=played.table))
    if isinstance(public, Outcome):
        public = replace(public, events=public.events + upkeep.events)
    return Played(replace(truth, events=truth.events + upkeep.events), public, upkeep.table)


def _aloud(game: Game, outcome: Outcome[Any]) -> str:
    table = outcome.table
    opponents = {sheet.name for sheet in table.characters if sheet.npc}
    return _narrated(game, outcome, set() if table.settings.open_tracks else opponents)


def _narrated(game: Game, outcome: Outcome[Any], veiled: set[str]) -> str:
    say = partial(narrate, game, full=outcome.table.settings.replies == "full", veiled=veiled)
    own = [id(event) for _, each in outcome.each for event in each.events]
    if not own or any(event.told_together for event in outcome.events):
        return say(outcome.events)
    texts = {name: say(each.events) for name, each in outcome.each}
    group = together(texts, is_everyone=_is_everyone(outcome.table, texts))
    return f"{group} {say(it for it in outcome.events if id(it) not in own)}".strip()


def _is_everyone(table: AnyTable, names: Iterable[str | None]) -> bool:
    """Two are named sooner than summed up."""
    return len(table.players) > 2 and set(names) == {sheet.name for sheet in table.players}


def told(game: Game, played: Played) -> Response:
    """The truth for the Storyteller, and what the table hears."""
    truth = worded(game, played.truth)
    if played.public is None or isinstance(played.public, Withheld):
        return replace(truth, spoken=played.public and notice(played.public), secret=True)
    public = truth if played.public is played.truth else worded(game, played.public)
    spoken = _aloud(game, played.public) if isinstance(played.public, Outcome) else public.reply
    if (
        truth.panel
        and public.panel
        and public.roll
        and (truth.roll, truth.panel) != (public.roll, public.panel)
    ):
        truth = replace(truth, panel=truth.panel.replace(as_seen=(public.roll, public.panel)))
    if played.table and public.reply != truth.reply:  # the step may even be refused on one of the two tables
        reply = f"{truth.reply} {notice('table_heard', spoken=spoken)}"
        return replace(truth, status="done", reply=reply, spoken=spoken, secret=True)
    return replace(truth, spoken=spoken, secret=public.reply != truth.reply)


def withheld(response: Response) -> Response:
    """A result for the Storyteller alone, of a secret command that no rule has played."""
    if response.secret:
        return response
    instead = {"refused": Withheld.SECRET_REFUSED, "asked": Withheld.SECRET_ASKED}
    return replace(response, spoken=notice(instead.get(response.status, Withheld.SECRET)), secret=True)


def worded(game: Game, answer: Answer) -> Response:
    """An answer in words, with nothing to be spoken yet."""
    if isinstance(answer, Question):
        return Response("asked", prompt(game, answer), question=answer)
    if isinstance(answer, Refused):
        return Response("refused", narrate(game, [answer]))
    reply = _narrated(game, answer, set())
    return Response("done", reply, roll=answer.roll, panel=game.roll_panel(answer) if answer.roll else None)


def for_players(game: Game, table: PublicTable, query: Command) -> Response:
    """The answer to a query, from only what the players know."""
    return told(game, played_on(game, table, query, Dice.trial()))


def stays_on_the_page(before: AnyTable, command: Command, played: Played) -> bool:
    """Whether a command from the page changes the Storyteller's cast, or is a form's fault or question."""
    is_form = type(command) in SHARED_RULES and not isinstance(command, Reveal)
    if command.secret or command.private:
        return False
    if (after := played.table) is None:
        return is_form
    cast, new_cast = ({sheet.name for sheet in it.characters if sheet.npc} for it in (before, after))
    return cast != new_cast or (is_form and not cast.isdisjoint(command.names))


def with_thrown_dice(game: Game, table: AnyTable, asked: Response, question: Question) -> Response:
    """A question about dice that are thrown shows their roll."""
    if question.default is None:
        return asked
    trial = replayed(game, table, question.answered(question.default), question.throws)
    if not isinstance(trial, Outcome):
        return asked
    return replace(asked, roll=trial.roll and trial.roll.replace(damage=None))


def call_wording(game: Game, table: AnyTable, calls: Sequence[Question]) -> str:
    """What one command's calls say to pick up."""
    if handfuls := [it.call for it in calls if it.call]:
        return called(game, handfuls, is_everyone=_is_everyone(table, (it.who for it in handfuls)))
    anyones = calls_for_anyone(game.rulebook, public_table(table), calls[0].command)
    return called_unnamed(game, (it.call for it in anyones if it.call))


def passed_over(game: Game, table: AnyTable, command: Command, trial: Answer) -> Response | None:
    """Whom a call to everyone leaves out. The table hears of those whom it expects."""

    def left_out(answer: Answer) -> str:
        events = answer.events if isinstance(answer, Outcome) else ()
        return narrate(game, (it for it in events if isinstance(it, PassedOver)))

    expected = replayed(game, public_table(table), command) if table.secrets else trial
    reply, spoken = left_out(trial), left_out(expected)
    return Response("asked", reply, spoken) if reply or spoken else None


def with_offer(game: Game, response: Response, played: Played) -> Response:
    """A result with the offer that follows it. The table hears the one that it expects."""
    true, expected = (it.offer if isinstance(it, Outcome) else None for it in (played.truth, played.public))
    if (offer := true or expected) is None:
        return response
    offer, asked = replace(offer, command=offer.command.replace(secret=not expected)), prompt(game, offer)
    return Response("done", asked, prompt(game, expected) if expected else None, question=offer).after(
        response
    )
