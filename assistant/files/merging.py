"""Lay one file's contents over a table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from assistant.files.contents import Contents
from assistant.files.faults import Fault, KeyPath, fault_of, folded, hint, shown
from assistant.files.sheet_updates import SheetUpdate
from assistant.files.table_file import MAX_PHRASES, part_keys, phrase_fault
from assistant.files.validation import known_keys, validated
from assistant.game import Game
from assistant.language.replies.prose import listed
from assistant.voice import catalog
from models.character import MAX_CHARACTERS, Character, name_key
from models.table import AnyTable


@dataclass
class ImportReport:
    """What an import has done so far."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    unseated: list[str] = field(default_factory=list)  # newcomers who wait for a free seat
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return self.added + self.updated + self.unchanged


def with_settings(table: AnyTable, contents: Contents) -> AnyTable:
    """The table with the settings that the file states. The others stay."""
    given = validated(type(table.settings), contents.settings, ("settings",))
    stated = {key: getattr(given, key) for key in given.model_fields_set}
    for key, entries in stated.items():
        if isinstance(entries, dict):  # such as the table's own weapons, to which each file adds
            replaced = {folded(name) for name in entries}
            known = getattr(table.settings, key).items()
            stated[key] = {name: it for name, it in known if folded(name) not in replaced} | entries
    if stated.get("speech_voice") == "en-gb":  # how the exports of formats 1 and 2 give the default
        stated["speech_voice"] = catalog.DEFAULT
    elif "speech_voice" in stated:
        check_voice(table, given.speech_voice, ("settings", "speech_voice"))
    try:
        return table.replace(settings=table.settings.replace(**stated))
    except ValidationError as error:
        raise fault_of(error, stated, ("settings",)) from None


def check_voice(table: AnyTable, voice: str, path: KeyPath) -> None:
    """The voice that a table already has may stay, since earlier releases took any name."""
    if voice != table.settings.speech_voice and not catalog.exists(voice):
        names = [it.name for it in catalog.choices()]
        raise Fault(path, f"there is no voice called {shown(voice)}{hint(voice, names)}")


def with_parts(game: Game, table: AnyTable, contents: Contents) -> AnyTable:
    """The table with the file's coterie, notes and the like laid over its own, as a sheet would be."""
    if not contents.parts:
        return table
    given = validated(game.rulebook.table, known_keys(contents.parts, part_keys(game)))
    keys = set(contents.parts)
    data = SheetUpdate().merged(
        table.model_dump(include=keys), given.model_dump(include=keys, exclude_unset=True)
    )
    try:
        return table.replace(**data)
    except ValidationError as error:
        raise fault_of(error, data) from None


def with_characters(
    game: Game, table: AnyTable, contents: Contents, report: ImportReport, *, npc: bool = False
) -> AnyTable:
    """The table with the file's new characters added and its known ones updated: with `npc`, as opponents."""
    earlier = {name_key(name) for name in report.names}
    names, seats = set[str](), dict[int, str]()
    for index, data in enumerate(contents.characters):
        at = ("characters", index)
        sheet = validated(table.sheet_model(), data, at)
        if npc:
            sheet, data = sheet.model_copy(update={"npc": True, "seat": 0}), data | {"npc": True}
        if (key := name_key(sheet.name)) in names:
            raise Fault((*at, "name"), "two characters have this name")
        if key in earlier:
            raise Fault((*at, "name"), "an earlier file has this character too; import one at a time")
        if sheet.seat and seats.setdefault(sheet.seat, sheet.name) != sheet.name:
            raise Fault((*at, "seat"), f"{seats[sheet.seat]} has seat {sheet.seat} too")
        names.add(key)
        if old := table.find(sheet.name):
            # A model may set more fields than it was given.
            keys = {folded(key) for key in data if key not in contents.guesses}
            stated = {k: v for k, v in sheet.model_dump(exclude_unset=True).items() if folded(k) in keys}
            table = _updated(game, table, old, stated, at, report)
            if sheet.npc and not old.npc and not sheet.seat:  # a new opponent gives up the seat
                table = table.with_sheets(
                    *(it.replace(seat=0) for it in table.characters if it.name == old.name)
                )
        else:
            table = _added(table, sheet, at, report)
            if assumed := [words for words in contents.guesses.values() if words]:
                report.notes.append(f"Assumed for {sheet.name}: {listed(assumed)}.")
    return table


def with_newcomers_seated(table: AnyTable, report: ImportReport) -> AnyTable:
    """Seats are given out last, so that nobody takes one that a later sheet asks for."""
    for sheet in table.characters:
        if sheet.name in report.unseated:
            table = table.with_sheets(sheet.replace(seat=table.free_seat))
    return table


def with_phrases(game: Game, table: AnyTable, contents: Contents) -> AnyTable:
    """The table with the file's house phrases. One that means nothing is removed."""
    for said, means in contents.phrases.items():
        if means and (cause := phrase_fault(game, table, said, means)):
            raise Fault(("phrases", said), cause)
    merged = {said.lower(): means for said, means in table.phrases.items()} | contents.phrases
    phrases = {said: means for said, means in merged.items() if means}
    if len(phrases) > max(MAX_PHRASES, len(table.phrases)):
        raise Fault(("phrases",), f"the table would have {len(phrases)}, and the limit is {MAX_PHRASES}")
    return table.replace(phrases=phrases) if contents.phrases else table


def _added(table: AnyTable, sheet: Character, at: KeyPath, report: ImportReport) -> AnyTable:
    if len(table.characters) >= MAX_CHARACTERS:
        raise Fault(at, f"a table holds {MAX_CHARACTERS} characters at most")
    report.added.append(sheet.name)
    if sheet.seat and (holder := next((it for it in table.characters if it.seat == sheet.seat), None)):
        report.notes.append(f"{holder.name} has seat {sheet.seat}, so {sheet.name} takes a free one.")
        report.unseated.append(sheet.name)
        sheet = sheet.replace(seat=0)
    elif "seat" not in sheet.model_fields_set and not sheet.npc:
        report.unseated.append(sheet.name)
    return table.with_sheets(sheet)


def _updated(
    game: Game, table: AnyTable, old: Character, stated: dict[str, Any], at: KeyPath, report: ImportReport
) -> AnyTable:
    """The sheet takes what the file states, except for its seat and tonight's trackers."""
    kept, known, update = ("seat", *game.trackers), old.model_dump(), SheetUpdate()
    taken = old.without_setbacks(stated)
    data = update.merged(
        {key: value for key, value in known.items() if key not in kept},
        {key: value for key, value in taken.items() if key not in (*kept, "name")},
    )
    try:
        sheet = old.model_validate(data)
        sheet = sheet.model_copy(update={key: getattr(old, key) for key in kept}).settled()
    except ValidationError as error:
        raise fault_of(error, data, at) from None

    report.notes += [*update.notes(old.name), *_tracker_notes(kept, known, stated, sheet)]
    if earned := [key.replace("_", " ") for key in stated if key not in taken and stated[key] != known[key]]:
        report.notes.append(f"{old.name} keeps the table's {listed(earned)}, which play has moved on.")
    if sheet == old:
        report.unchanged.append(old.name)
        return table
    report.updated.append(old.name)
    # Amending a kept roll would play it again on the sheet as it was before the import.
    rolls = {who: roll for who, roll in table.rolls.items() if old.name not in roll.trace.names}
    return table.with_sheets(sheet).replace(rolls=rolls)


def _tracker_notes(
    kept: tuple[str, ...], before: dict[str, Any], stated: dict[str, Any], sheet: Character
) -> Iterator[str]:
    after = sheet.model_dump()
    if unused := [key for key in kept if stated.get(key, after[key]) != after[key]]:
        yield f"{sheet.name} keeps tonight's {listed(unused)}, not the file's."
    if squeezed := [key for key in kept if before[key] not in (None, after[key])]:
        yield f"To fit the new sheet, {sheet.name}'s {listed(squeezed)} changed."
