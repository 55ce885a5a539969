"""Our own file: a table as TOML."""

import re
from typing import Any

from assistant.files.contents import Contents, check_sheet_count
from assistant.files.faults import Fault, shown
from assistant.files.secret_sheets import exported_secrets
from assistant.files.text import excerpt, is_control
from assistant.files.toml_file import TomlFile, parse_toml
from assistant.files.validation import chosen, known_keys
from assistant.game import Game, Games
from models.errors import RenfieldError
from models.table import AnyTable, Table

KEYS = ("game", "settings", "characters", "phrases")
SECRET_KEYS = ("secrets", "known")
MAX_PHRASES = 200

_SHEET_HEADING = re.compile(r"^[ \t]*+\[\[[ \t]*+characters[ \t]*+]]", re.MULTILINE | re.IGNORECASE)


def read_table_file(name: str, text: str, games: Games) -> Contents:
    """The contents of the table file called `name`. A fault raises `RenfieldError`, with its line."""
    check_sheet_count(name, len(_SHEET_HEADING.findall(text)))  # parsing a huge file takes seconds
    file = parse_toml(name, text)
    try:
        return _contents(file, games)
    except Fault as fault:
        raise file.error(fault.path, fault.cause) from None


def part_keys(game: Game) -> list[str]:
    """The keys that a game's table file has beside every game's."""
    return [*(key for key in game.rulebook.table.model_fields if key not in Table.model_fields), "whispers"]


def export_table(game: Game, table: AnyTable) -> str:
    """The table as a table file. Fights, kept rolls and history stay behind."""
    import tomli_w

    data = table.model_dump(mode="json", include=set(KEYS), exclude_none=True)
    data |= table.model_dump(mode="json", include=set(part_keys(game)), exclude_defaults=True)
    data |= exported_secrets(table)
    stale = {said: data["phrases"].pop(said) for said in _stale_phrases(game, table)}
    text = tomli_w.dumps(
        {key: data[key] for key in (*KEYS, *part_keys(game), *SECRET_KEYS) if data.get(key)}, indent=2
    )
    if stale:
        text += "\n# These phrases no longer work at this table:\n"
        text += "".join(f"# {tomli_w.dumps({said: means})}" for said, means in stale.items())
    return "".join(f"\\u{ord(letter):04x}" if _needs_escape(letter) else letter for letter in text)


def phrase_fault(game: Game, table: AnyTable, said: str, means: str) -> str | None:
    """Why a house phrase cannot be used at this table, if it cannot."""
    from assistant.language.parsing.house_phrase_check import check_house_phrase  # the parser is slow to load

    try:
        check_house_phrase(game, table, said, means)
    except RenfieldError as error:
        return excerpt(str(error), 200)
    return None


def _stale_phrases(game: Game, table: AnyTable) -> list[str]:
    """Such as one for a character who has left. Importing it would fail, and so would the whole file."""
    return [
        said
        for number, (said, means) in enumerate(table.phrases.items())
        if number >= MAX_PHRASES or phrase_fault(game, table, said, means)
    ]


def _needs_escape(letter: str) -> bool:
    return letter == "\ufeff" or (letter != "\n" and is_control(letter))


def _contents(file: TomlFile, games: Games) -> Contents:
    if not file.data:
        raise Fault((), "there is nothing in the file but comments")
    keys = [*KEYS, *SECRET_KEYS]
    if not set(file.data) <= set(keys):  # loading every game takes a moment
        keys += [key for name in games.names for key in part_keys(games.load(name))]
    data = known_keys(file.data, keys)
    for key in ("characters", "known"):
        if not isinstance(data.setdefault(key, []), list):
            raise Fault((key,), f"start each character with [[{key}]], in double brackets")
        check_sheet_count(file.name, len(data[key]))
    return Contents(
        error=file.error,
        game=chosen(games.names, data["game"], ("game",)) if "game" in data else None,
        characters=data["characters"],
        settings=data.get("settings", {}),
        phrases=_phrases(data.get("phrases", {})),
        parts={key: value for key, value in data.items() if key not in (*KEYS, *SECRET_KEYS)},
        secrets=data.get("secrets", []),
        known=data["known"],
    )


def _phrases(data: Any) -> dict[str, str]:
    if not isinstance(data, dict):
        raise Fault(("phrases",), 'put "what is said" = "what it means" under the heading [phrases]')
    if len(data) > MAX_PHRASES:
        raise Fault(("phrases",), f"there are {len(data)}, and the limit is {MAX_PHRASES}")
    phrases: dict[str, str] = {}
    for typed, means in data.items():
        said = " ".join(typed.lower().split())
        if not isinstance(means, str):
            raise Fault(("phrases", typed), f"must be a command in quotes, not {shown(means)}")
        if said in phrases:
            raise Fault(("phrases", typed), "is given twice")
        phrases[said] = " ".join(means.split())
    return phrases
