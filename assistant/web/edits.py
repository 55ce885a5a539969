"""A form's changes, laid over the table as it is now, which may not be as the form showed it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from assistant.files.faults import Fault
from assistant.files.merging import check_voice
from assistant.files.table_file import MAX_PHRASES, phrase_fault
from assistant.files.validation import validated
from assistant.game_page import FieldLook, GamePage, Understand
from assistant.games import load_game
from assistant.language.replies.prose import listed, sentence
from assistant.session.context import MAX_LINE
from assistant.session.trials import replayed
from assistant.web.forms import label_of, settings_form, settings_layout, sheet_layout, table_keys
from models.errors import RenfieldError
from models.frozen import Frozen
from models.outcomes import Outcome
from models.table import AnyTable
from rules.roster import sheet_of

UNCHANGED = "Nothing changed."


class Change(Frozen):
    """One field: what the form showed, and what was made of it."""

    was: Any = None
    now: Any = None


Changes = Mapping[str, Change]
Looks = Mapping[str, FieldLook]


def with_sheet_edited(table: AnyTable, name: str, changes: Changes) -> tuple[AnyTable, str]:
    """The game's own commands go first, for all that follows from a value. What was written then stands."""
    if (old := table.find(name)) is None:
        raise RenfieldError(f"Nobody here is called {name}.")
    game = load_game(table.game)
    written = _written(old.model_dump(mode="json"), changes)
    edited = table
    for command in game.page().commands_for_edit(old.name, written):
        if isinstance(outcome := replayed(game, edited, command), Outcome):
            edited = outcome.table
    data, looks = sheet_of(edited, name).model_dump(mode="json") | written, sheet_layout(game).looks
    with _naming_the_field(data, looks):
        sheet = validated(type(old), data)
    if sheet == old:
        return table, UNCHANGED
    # Amending a kept roll would play it again on the sheet as it was before the edit.
    rolls = {who: roll for who, roll in table.rolls.items() if old.name not in roll.trace.names}
    return edited.with_sheets(sheet).replace(
        rolls=rolls
    ), f"Changed for {old.name}: {_fields(changes, looks)}."


def with_settings_edited(table: AnyTable, changes: Changes) -> tuple[AnyTable, str]:
    """The settings form also holds a few keys of the table itself, such as the house phrases."""
    form, looks = settings_form(table), settings_layout(load_game(table.game)).looks
    data = form | _written(form, changes)
    with _naming_the_field(data, looks):
        settings = validated(
            type(table.settings), {key: data[key] for key in data.keys() - table_keys(table)}
        )
        check_voice(table, settings.speech_voice, ("speech_voice",))
        others = {key: data[key] for key in table_keys(table) - {"phrases"}}
        edited = _with_phrases(
            validated(type(table), dict(table) | others | {"settings": settings}), data["phrases"]
        )
    if edited == table:
        return table, UNCHANGED
    return edited, f"Changed for the table: {_fields(changes, looks)}."


def as_typed(changes: Changes, page: GamePage, understand: Understand) -> dict[str, Change]:
    """The changes, with such text as the command line knows, a pool say, read as it would be there."""

    def read(key: str, value: Any) -> Any:
        match value:
            case dict():
                return {inner: read(inner, it) for inner, it in value.items()}
            case list():
                return [read(key, it) for it in value]
            case str() if key in page.readers and len(value) <= MAX_LINE:
                return page.readers[key](value, understand)
        return value

    return {key: change.replace(now=read(key, change.now)) for key, change in changes.items()}


def _with_phrases(table: AnyTable, given: Any) -> AnyTable:
    if not (isinstance(given, dict) and all(isinstance(means, str) for means in given.values())):
        raise Fault(("phrases",), "each needs the command that it means")
    if len(given) > MAX_PHRASES:
        raise Fault(("phrases",), f"the limit is {MAX_PHRASES}")
    phrases = {" ".join(said.lower().split()): " ".join(means.split()) for said, means in given.items()}
    for said, means in phrases.items() - table.phrases.items():
        if cause := phrase_fault(load_game(table.game), table, said, means):
            raise Fault(("phrases", said), cause)
    return table.replace(phrases=phrases)


def _written(data: dict[str, Any], changes: Changes) -> dict[str, Any]:
    return {key: _merged(data.get(key), it.was, it.now) for key, it in changes.items()}


def _merged(present: Any, was: Any, now: Any) -> Any:
    """`now`, except that an entry which the form left alone stays as play has made it since."""
    if was == now:
        return present
    if present == was:
        return now
    if all(isinstance(it, dict) for it in (present, was, now)):
        merged = {key: _merged(present.get(key), was.get(key), now.get(key)) for key in present | now}
        return {key: value for key, value in merged.items() if value is not None}
    keyed = [_by_name(it) for it in (present, was, now)]
    return now if None in keyed else list(_merged(*keyed).values())


def _by_name(items: Any) -> dict[str, Any] | None:
    """A list of words, or of things with names, as a dictionary. None for anything else."""
    if not isinstance(items, list):
        return None
    names = [item.get("name") if isinstance(item, dict) else item for item in items]
    are_keys = all(isinstance(name, str) for name in names) and len(set(names)) == len(names)
    return dict(zip(map(str, names), items, strict=True)) if are_keys else None


def _fields(changes: Changes, looks: Looks) -> str:
    return listed([label_of(looks, key) for key in changes])


def _place(data: Any, path: Sequence[str | int], looks: Looks) -> str:
    """A field deep in a form, such as "Powers, Awe, Rouses"."""
    words = [label_of(looks, str(path[0]))]
    for outer, step in pairwise(path):
        data = data[outer]
        if isinstance(step, str):
            words.append(label_of(looks, f"{path[0]}.{step}"))
        else:
            words.append(str(data[step].get("name") or "") if isinstance(data[step], dict) else "")
            words[-1] = words[-1] or f"row {step + 1}"
    return ", ".join(words)


@contextmanager
def _naming_the_field(data: dict[str, Any], looks: Looks) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        if not fault.path:  # two fields disagree, and the cause has their keys in it
            told = re.sub(
                r"\w+", lambda word: label_of(looks, word[0]) if word[0] in data else word[0], fault.cause
            )
        elif len(fault.path) == 1:
            told = f"{label_of(looks, str(fault.path[0]))}: {fault.cause}"
        else:
            told = f"{_place(data, fault.path, looks)}: {fault.cause}"
        raise RenfieldError(sentence(told)) from None
