"""A fault in a file's data: where it is, and what it is in a user's words."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from assistant.files.text import excerpt
from assistant.language.replies.prose import listed
from models.errors import RenfieldError

KeyPath = tuple[str | int, ...]

MAX_NUMBER = 10**9
MAX_CHOICES_SHOWN = 12

EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in [ ]",
    "list": "a list in [ ]",
    "dict": "keys with values",
    "model": "keys with values",
}


class Fault(RenfieldError):
    """What is wrong at one place in a file's data. Whoever knows the file adds its name and line."""

    def __init__(self, path: KeyPath, cause: str) -> None:
        super().__init__(cause)
        self.path, self.cause = path, cause


@lru_cache(maxsize=4096)
def folded(key: str) -> str:
    """What all spellings of a key or a choice share: its letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", key).casefold())


def fault_of(error: ValidationError, data: Any, at: KeyPath = ()) -> Fault:
    """The first of pydantic's complaints about `data`, in a user's words."""
    details = error.errors()[0]
    path = at
    for step in details["loc"]:  # it also holds the names of union members, which are not in the file
        in_list = isinstance(data, list | tuple) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            path, data = (*path, step), data[step]
    if details["type"] == "missing":
        return Fault((*path, details["loc"][-1]), "is missing")
    return Fault(path, _cause(details))


def hint(typed: str, choices: Iterable[str]) -> str:
    """The end of a message about a word that is not among the choices."""
    spellings = {folded(choice): choice for choice in choices}
    if close := difflib.get_close_matches(folded(typed[:100]), spellings, n=1, cutoff=0.7):
        return f"; did you mean {spellings[close[0]]}?"
    return f"; choose {listed(spellings.values(), 'or')}" if len(spellings) <= MAX_CHOICES_SHOWN else ""


def shown(value: Any) -> str:
    """A value from a file, short enough for a message."""
    match value:
        case bool():
            return str(value).lower()
        case int() if abs(value) > MAX_NUMBER:
            return "a huge number"
        case str():
            return f'"{excerpt(value)}"'
        case list() | tuple():
            return "a list"
        case dict():
            return EXPECTED["dict"]
    return "nothing" if value is None else str(value)


def field_at(data: Any, path: KeyPath) -> str:
    """A path in words. A list's item goes by its name if it has one, and else by its number."""
    parts, keys = list[str](), list[str]()
    for step in path:
        data = child_of(data, step)
        if isinstance(step, str):
            keys.append(excerpt(step.strip()))
            continue
        name = child_of(data, "name")
        named = isinstance(name, str) and name.strip()
        parts.append(excerpt(name.strip()) if named else f"{'.'.join(keys)} #{step + 1}".strip())
        keys = []
    return ", ".join(filter(None, (*parts, ".".join(keys))))


def child_of(data: Any, step: str | int) -> Any:
    """The value at one step of a path, or None. A key may be spelled in any way."""
    if isinstance(step, int):
        return data[step] if isinstance(data, list) and step < len(data) else None
    items = data.items() if isinstance(data, dict) else ()
    return next((value for key, value in items if folded(key) == folded(step)), None)


def _cause(details: ErrorDetails) -> str:
    kind, limits, given = details["type"], details.get("ctx", {}), shown(details["input"])
    match kind:
        case "value_error" | "assertion_error":
            return excerpt(str(limits["error"]), 200)
        case "extra_forbidden":
            return "unknown key"
        case "greater_than_equal":
            return f"must be {limits['ge']} or more, not {given}"
        case "less_than_equal":
            return f"must be {limits['le']} or less, not {given}"
        case "string_too_long":
            return f"is longer than {limits['max_length']} letters"
        case "string_too_short":
            return "is empty; leave it out"
        case "too_long":
            return f"has more than {limits['max_length']} entries"
        case "literal_error" | "enum":
            return f"must be {limits['expected']}, not {given}"
    if expected := EXPECTED.get(kind.partition("_")[0]):
        return f"must be {expected}, not {given}"
    return f"{details['msg'].replace('Input should', 'must')}, not {given}"
