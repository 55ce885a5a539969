"""Outcomes, refusals and questions in words. A game's own events are worded in its own folder."""

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import groupby
from string import Formatter
from typing import Any

from assistant.game import Game
from assistant.language.numbers import spell
from assistant.language.parsing.parser import phrasebook
from assistant.language.replies.prose import listed, sentence
from models import events
from models.outcomes import Event, Fact, Question, Refused


class _Facts(Formatter):
    """Spells numbers out, and knows `{fact:words}`, `{fact:title}` and the game's own `{fact:term}`."""

    def __init__(self, game: Game | None) -> None:
        self._terms = game.terms if game else {}

    def format_field(self, value: Any, format_spec: str) -> str:
        text = spell(value) if isinstance(value, int) else str(value)
        words = text.replace("_", " ")
        forms = {"words": words, "title": words.title(), "term": self._terms.get(text, words)}
        return forms.get(format_spec, text)


def filled(wording: str, facts: Mapping[str, Fact], game: Game | None = None) -> str:
    """A stock wording as a sentence, with its `{fields}` taken from `facts`."""
    return sentence(_Facts(game).vformat(wording, (), facts))


def notice(reason: str, **facts: Fact) -> str:
    """One of the shared file's `[notices]`: what the session says for itself."""
    return filled(phrasebook(None).notices[reason], facts)


def prompt(game: Game | None, question: Question) -> str:
    """A question in words."""
    return filled(phrasebook(game).asking(question.topic).asks, question.facts, game)


def if_unanswered(game: Game | None, question: Question) -> str:
    """What Cancel or silence will do."""
    if otherwise := phrasebook(game).asking(question.topic).otherwise:
        return filled(otherwise, question.facts, game)
    return notice("unanswered" if question.default is None else "unanswered_dice")


def narrate(
    game: Game, happened: Iterable[Event], *, full: bool = False, veiled: Set[str] = frozenset()
) -> str:
    """Events as sentences, briefly or in `full`, which keep back the tracks of the `veiled` characters."""
    return " ".join(filter(None, (_say(game, event, full, veiled) for event in _together(happened))))


def _subjects(event: Event) -> set[str]:
    fields = dict(event)
    sheets = (*fields.get("sheets", ()), *filter(None, [fields.get("sheet")]))
    return {fields.get("who", ""), *(sheet.name for sheet in sheets)}


def _together(happened: Iterable[Event]) -> Iterator[Event]:
    def likeness(event: Event) -> object:
        return event.replace(who="") if event.told_together else object()

    for _, run in groupby(happened, likeness):
        first, *others = run
        yield first.replace(who=listed(dict(it)["who"] for it in (first, *others))) if others else first


def _say(game: Game, event: Event, full: bool, veiled: Set[str]) -> str:
    match event:
        case Refused(reason=reason, facts=facts, everyone=everyone):
            facts = facts | {"who": "everyone"} if everyone else facts
            return filled(phrasebook(game).refusals[reason], facts, game)
        case events.PassedOver(names=names):
            return notice("passed_over", who=listed(names))
        case events.Added(who=who, seat=seat):
            return f"{who} joins, in seat {spell(seat)}." if seat else f"{who} joins the Storyteller's cast."
        case events.Seated(who=who, seat=seat):
            return f"{who} takes seat {spell(seat)}." if seat else f"{who} is benched."
        case events.Renamed(old=old, new=new):
            return f"{old} is now called {new}."
        case events.Nicknamed(who=who, name=name):
            return f"{who} also answers to {name}."
        case events.Removed(who=who):
            return f"{who} is removed."
        case events.RollerChosen(who=who, own_dice=own_dice):
            return f"{who} rolls real dice." if own_dice else f"I roll for {who}."
        case events.SettingChanged(setting="dice", value=value):
            return "The players roll their own dice." if value == "players" else "I roll the dice."
        case events.SettingChanged(setting="storyteller_dice", value=value):
            return "The Storyteller rolls for the opponents." if value else "I roll for the opponents."
        case events.PhrasesChanged(reworded=reworded, dropped=dropped):
            changes = [f'"{old}" is now "{new}"' for old, new in reworded.items()]
            changes += [f'"{said}" is removed' for said in dropped]
            return f"Of the house phrases, {listed(changes)}." if changes else ""
        case events.SettingChanged(setting=setting, value=value):
            shown = ("on" if value else "off") if isinstance(value, bool) else value
            return filled("{setting:words}: {value:words}", {"setting": setting, "value": shown})
        case events.Revealed(replies=replies):
            return " ".join(("Revealed.", *replies))
        case events.Told(who=who, text=text):
            return notice("told", who=who, text=text)
    if isinstance(total := getattr(event, "total", None), Event) and _subjects(total) & veiled:
        return ""  # a recount, which only gives what is left
    return game.say(events.Veiled(event=event) if _subjects(event) & veiled else event, full)
