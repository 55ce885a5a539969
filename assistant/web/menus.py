"""Play by touch. Each button is tried on the side, so that a menu offers only what the rules would accept."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from assistant.game import Game
from assistant.game_page import ButtonRow, ChoiceRow, Fields, Row, TextRow, TouchMenu
from assistant.language.parsing.parser import parser_for
from assistant.session import permissions
from assistant.session.wording import worded
from assistant.web.command_menus import bare_command, menu_of, topics
from models import commands, conversation
from models.character import Character
from models.commands import Amend, Command, Personal
from models.errors import RenfieldError
from models.outcomes import Outcome, Refused
from models.table import AnyTable
from rules.calls import own_rollers
from rules.dice import Dice
from rules.play import play
from rules.secret_play import Answer

Picks = Mapping[str, Sequence[str]]  # by the label of a row: its chosen options, or its one text
MORE = "More"
MOST_SECRETS = 12  # that can be picked to tell: the latest
GONE = "That is no longer on offer."
ABOUT_PLAY = (
    conversation.Correct,
    conversation.Repeat,
    conversation.Recap,
    conversation.TellAddress,
    conversation.TurnVolume,
)
ELSEWHERE = (
    commands.AddCharacter,
    commands.RenameCharacter,
    commands.RemoveCharacter,
    commands.ChangeSetting,
    commands.Tell,
)


@dataclass(frozen=True)
class Menus:
    """One character's menus, or with no `sheet` the table's. A seat's `table` is the one that it knows."""

    game: Game
    table: AnyTable
    sheet: Character | None
    is_seat: bool = False

    def shown(self, key: str | None, picks: Picks | None) -> dict[str, Any]:
        """A menu as the page draws it: a tab by its label, a command's by its intent, or else the first tab.

        The tabs and the links to other menus are given only before anything is picked.
        """
        if picks is not None:
            return self._choosing(self._find(key), picks)
        tabs = [it for it in self._tabs if self._is_of_use(it)]
        if not tabs:
            raise RenfieldError("There is nothing to do just now.")
        if key not in {it.label for it in tabs} | self._kinds.keys():
            key = tabs[0].label
        menu, links = self._find(key), dict[str, list[dict[str, str]]]()
        for kind in filter(self._is_open, menu.related):
            heading = topics(self.game).get(kind.intent, "The table") if key == MORE else ""
            links.setdefault(heading, []).append({"key": kind.intent, "label": self._help(kind)})
        head = {"key": key, "label": menu.label, "tabs": [it.label for it in tabs], "links": [*links.items()]}
        return head | self._choosing(menu, {})

    def command(self, key: str, picks: Picks, row: str, button: str) -> Command:
        """What a button of a menu sends, with those picks."""
        menu = self._find(key)
        plain = next((it.commands.get(button) for it in menu.buttons if it.label == row), None)
        if (command := plain and _filled(plain, menu, picks)) is None:
            raise RenfieldError(GONE)
        return command

    def _choosing(self, menu: TouchMenu, picks: Picks) -> dict[str, Any]:
        """Which options and buttons can be tapped now. Once all are refused, any option may be the cure."""
        tried = {
            (row.label, label): self._tried(_filled(command, menu, picks))
            for row in menu.buttons
            for label, command in row.commands.items()
        }
        is_stuck = all(isinstance(answer, Refused) for answer, _ in tried.values())

        def choice(row: Row) -> dict[str, Any]:
            data = {"label": row.label, "folded": row.folded, "chosen": _picked(row, picks)}
            if isinstance(row, TextRow):
                return data
            options = [
                (it, is_stuck or it in _picked(row, picks) or not self._refuses(menu, _also(row, it, picks)))
                for it in row.options
            ]
            return data | {"most": row.most, "options": options}

        def buttons(row: ButtonRow) -> list[tuple[str, bool]]:
            every = [(it, _goes_ahead(tried[row.label, it][0])) for it in row.commands]
            return every if menu.choices else [it for it in every if it[1]]

        answer, threw = next(iter(tried.values()), (None, False))
        is_foreseen = (
            len(tried) == 1 and isinstance(answer, Outcome) and answer.table != self.table and not threw
        )
        return {
            "choices": list(map(choice, menu.choices)),
            "rows": [{"label": it.label, "buttons": found} for it in menu.buttons if (found := buttons(it))],
            "note": worded(self.game, answer).reply if answer and (is_stuck or is_foreseen) else None,
        }

    def _tried(self, command: Command | None) -> tuple[Answer | None, bool]:
        """What the rules would answer, or None for an unfinished command, and whether dice had a part."""
        table = self.table
        if command is None:
            return None, False
        # A seat must not learn of an opponent's sheet, or of a secret roll, from what it is offered.
        is_blind = any(it.npc for name in command.names if (it := table.find(name)))
        is_blind |= isinstance(command, Amend) and not table.rolls
        if type(command) not in self.game.rulebook.rules or (self.is_seat and is_blind):
            return Outcome(table), False
        dice = Dice.trial(players=own_rollers(table, command))
        return play(self.game.rulebook, table, command, dice), bool(dice.throws)

    def _answers(self, menu: TouchMenu, picks: Picks) -> Iterator[Answer | None]:
        plain = (command for row in menu.buttons for command in row.commands.values())
        return (self._tried(_filled(command, menu, picks))[0] for command in plain)

    def _refuses(self, menu: TouchMenu, picks: Picks) -> bool:
        return all(isinstance(answer, Refused) for answer in self._answers(menu, picks))

    def _is_of_use(self, menu: TouchMenu) -> bool:
        """Whether it has a button that one pick makes acceptable, or one that it takes more picks to try."""
        rows = [row for row in menu.choices if isinstance(row, ChoiceRow) and not row.folded]
        refused = False
        for picks in ({}, *(_also(row, option, {}) for row in rows for option in row.options)):
            for answer in self._answers(menu, picks):
                if _goes_ahead(answer):
                    return True
                refused |= isinstance(answer, Refused)
        can_be_typed = any(isinstance(row, TextRow) and not row.folded for row in menu.choices)
        is_untried = bool(menu.buttons) and (can_be_typed or (bool(rows) and not refused))
        return is_untried or any(map(self._is_open, menu.related))

    def _is_open(self, kind: type[Command]) -> bool:
        if kind.intent not in self._kinds:
            return False
        bare = _filled(bare_command(kind, self.sheet), TouchMenu(""), {})  # quicker than making its menu
        return (bare and self._may_send(bare) and _goes_ahead(self._tried(bare)[0])) or self._is_of_use(
            self._find(kind.intent)
        )

    def _find(self, key: str | None) -> TouchMenu:
        if kind := self._kinds.get(key or ""):
            return self._permitted(menu_of(kind, self._help(kind), self.game, self._cast, self.sheet))
        if (menu := next((it for it in self._tabs if it.label == key), None)) is None:
            raise RenfieldError(GONE)
        return menu

    def _help(self, kind: type[Command]) -> str:
        phrases = parser_for(self.game, self.table).book.by_intent.get(kind.intent)
        return (phrases and phrases.help) or kind.intent.replace("_", " ").capitalize()

    @cached_property
    def _tabs(self) -> list[TouchMenu]:
        page = self.game.page()
        own = page.sheet_menus(self._cast, self.sheet) if self.sheet else page.table_menus(self._cast)
        telling = [_telling(self.table, self.sheet)] if self.sheet and not self.sheet.npc else []
        return [*map(self._permitted, (*own, *telling)), TouchMenu(MORE, related=list(self._kinds.values()))]

    @cached_property
    def _kinds(self) -> dict[str, type[Command]]:
        """By intent and in the order of help: the commands for a character, or else those for nobody."""
        rules, order = self.game.rulebook.rules, list(topics(self.game))
        every: Iterable[type[Command]] = self.game.page().seat_rights.commands if self.is_seat else rules
        kinds = [it for it in every if ("character" in it.model_fields if self.sheet else _needs_nobody(it))]
        kinds = [it for it in kinds if it not in ELSEWHERE] + ([] if self.sheet else [*ABOUT_PLAY])
        kinds.sort(key=lambda it: (order.index(it.intent) if it.intent in order else len(order), it.intent))
        return {kind.intent: kind for kind in kinds}

    @cached_property
    def _cast(self) -> AnyTable:
        """The table with only those who may be offered by name."""
        if not self.is_seat:
            return self.table
        known = permissions.names_in_view(self.game, self.table)
        return self.table.model_copy(
            update={"characters": tuple(it for it in self.table.characters if it.name in known)}
        )

    def _may_send(self, command: Command) -> bool:
        seat = self.sheet.name if self.sheet and self.is_seat else None
        return seat is None or permissions.may_play(seat, command, self.game, self.table)

    def _permitted(self, menu: TouchMenu) -> TouchMenu:
        """The menu without its empty rows and, for a seat, without what the session would not let it send."""
        fields = set(self.game.page().seat_rights.fields)

        def may_set(keys: Iterable[str]) -> bool:
            return not self.is_seat or fields.issuperset(keys)

        choices: list[Row] = []
        for row in menu.choices:
            if isinstance(row, TextRow):
                choices += [row] if may_set([row.field]) else []
            elif options := {label: it for label, it in row.options.items() if may_set(it)}:
                choices.append(replace(row, options=options))
            elif row.required:
                return TouchMenu(menu.label, related=menu.related)
        buttons = [
            ButtonRow(row.label, permitted)
            for row in menu.buttons
            if (permitted := {label: it for label, it in row.commands.items() if self._may_send(it)})
        ]
        return replace(menu, buttons=buttons, choices=choices if buttons else ())


def _telling(table: AnyTable, sheet: Character) -> TouchMenu:
    secrets = {it.reply: {"reply": it.reply} for it in table.secrets[-MOST_SECRETS:]}
    choices: list[Row] = [TextRow("A note", "text"), ChoiceRow("Or a secret", secrets)]
    return TouchMenu(
        "Tell", [ButtonRow("", {"Show it on their phone": commands.Tell(character=sheet.name)})], choices
    )


def _needs_nobody(kind: type[Command]) -> bool:
    return not issubclass(kind, Personal) or kind.everyone_by_default


def _goes_ahead(answer: Answer | None) -> bool:
    return answer is not None and not isinstance(answer, Refused)


def _picked(row: Row, picks: Picks) -> Sequence[str]:
    return picks.get(row.label, row.chosen)


def _also(row: ChoiceRow, option: str, picks: Picks) -> Picks:
    return {**picks, row.label: [*_picked(row, picks), option][-row.most :]}


def _filled(command: Command, menu: TouchMenu, picks: Picks) -> Command | None:
    """A button's command with the picks laid over it, or None while it lacks something."""
    fields: dict[str, Any] = {}
    for row in menu.choices:
        picked = [it.strip() for it in _picked(row, picks) if it.strip()]
        if row.required and not picked:
            return None
        if isinstance(row, TextRow):
            fields |= {row.field: picked[0]} if picked else {}
        elif not row.options.keys() >= set(picked):
            raise RenfieldError(GONE)
        else:
            unpicked = (it for label, it in row.unpicked.items() if label not in picked)
            for more in (*(row.options[label] for label in picked), *unpicked):
                fields |= _added(fields, more)
    try:
        return command.replace(**fields)
    except ValidationError:
        return None


def _added(fields: Fields, more: Fields) -> Fields:
    """Lists and numbers add up, so that two picks can make one pool."""
    return {key: fields[key] + it if type(fields.get(key)) in (list, int) else it for key, it in more.items()}
