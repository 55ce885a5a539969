"""Fit a file's data to a model: forgive its spelling, and name the first real fault."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from assistant.files.text import excerpt
from assistant.language.prose import listed
from models.errors import RenfieldError

KeyPath = tuple[str | int, ...]
ModelT = TypeVar("ModelT", bound=BaseModel)

MAX_NUMBER = 10**9
MAX_CHOICES_SHOWN = 12

_EXPECTED = {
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


def squashed(key: str) -> str:
    """What all spellings of a key or a choice share: its letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", key.casefold())


def validated(model: type[ModelT], data: Any, at: KeyPath = ()) -> ModelT:
    """The model that `data` describes. `at` is where the data stands in its file."""
    tidy = _tidied(model, data, at)
    try:
        return model.model_validate(tidy)
    except ValidationError as error:
        raise fault_of(error, tidy, at) from None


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


def known_keys(data: Any, known: Iterable[str], at: KeyPath = ()) -> dict[str, Any]:
    """`data` with each key spelled as in `known`. Any other key is a fault."""
    if not isinstance(data, dict):
        raise Fault(at, f"must be {_EXPECTED['dict']}, not {shown(data)}")
    spellings = {squashed(key): key for key in known}
    respelled: dict[str, Any] = {}
    for typed, value in data.items():
        if (key := spellings.get(squashed(typed))) is None:
            raise Fault((*at, typed), f"unknown key{hint(typed, spellings.values())}")
        if key in respelled:
            raise Fault((*at, typed), "is given twice")
        respelled[key] = value
    return respelled


def chosen(choices: Sequence[str], value: Any, at: KeyPath) -> str:
    """The choice that `value` spells."""
    for choice in choices:
        if isinstance(value, str) and squashed(choice) == squashed(value):
            return choice
    raise Fault(at, f"{shown(value)} is not known{hint(value if isinstance(value, str) else '', choices)}")


def hint(typed: str, choices: Iterable[str]) -> str:
    """The end of a message about a word that is not among the choices."""
    spellings = {squashed(choice): choice for choice in choices}
    if close := difflib.get_close_matches(squashed(typed[:100]), spellings, n=1, cutoff=0.7):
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
            return _EXPECTED["dict"]
    return "nothing" if value is None else str(value)


def field_at(data: Any, path: KeyPath) -> str:
    """A path in words. A list's item goes by its name if it has one, and else by its number."""
    parts, keys = list[str](), list[str]()
    for step in path:
        data = _child(data, step)
        if isinstance(step, str):
            keys.append(excerpt(step.strip()))
            continue
        name = _child(data, "name")
        named = isinstance(name, str) and name.strip()
        parts.append(excerpt(name.strip()) if named else f"{'.'.join(keys)} #{step + 1}".strip())
        keys = []
    return ", ".join(filter(None, (*parts, ".".join(keys))))


def _child(data: Any, step: str | int) -> Any:
    if isinstance(step, int):
        return data[step] if isinstance(data, list) and step < len(data) else None
    items = data.items() if isinstance(data, dict) else ()
    return next((value for key, value in items if squashed(key) == squashed(step)), None)


def _tidied(kind: Any, value: Any, at: KeyPath) -> Any:
    """`value` as its type spells it. What does not fit is left for pydantic to name."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _tidied(arguments[0], value, at)
    if origin in (Union, UnionType):
        return _tidied_union(arguments, value, at)
    if choices := _choices(kind):
        return _tidied_choice(choices, value, at)
    if isinstance(value, dict):
        return _tidied_keys(kind, value, at)
    if origin in (tuple, list, set, frozenset) and isinstance(value, list | str):
        items = value if isinstance(value, list) else [value] if value.strip() else []
        return [_tidied(arguments[0], item, (*at, index)) for index, item in enumerate(items)]
    if kind is int and isinstance(value, bool):
        raise Fault(at, f"must be {_EXPECTED['int']}, not {shown(value)}")
    if isinstance(value, int) and abs(value) > MAX_NUMBER:
        raise Fault(at, "is far too large")
    if isinstance(value, str) and _is_model(kind) and re.fullmatch(r"[0-9]{1,9}", value.strip()):
        return int(value)  # a model's short form, such as a weapon that is only its damage
    return value.strip() if isinstance(value, str) else value


def _tidied_union(options: tuple[Any, ...], value: Any, at: KeyPath) -> Any:
    word = value.strip().lower() if isinstance(value, str) else value
    if NoneType in options and word in (None, ""):
        return None
    faults = []
    for option in (option for option in options if option is not NoneType):
        try:
            return _tidied(option, value, at)
        except Fault as fault:
            faults.append(fault)
    if NoneType in options and word == "none":  # TOML has no word for it
        return None
    raise faults[0]


def _tidied_keys(kind: Any, data: dict[str, Any], at: KeyPath) -> dict[str, Any]:
    if get_origin(kind) in (dict, Mapping):
        key_kind, value_kind = get_args(kind)
        words = [key for key in _choices(key_kind) if isinstance(key, str)]
        data = known_keys(data, words or data, at)  # free keys may be anything but twins
        return {key: _tidied(value_kind, value, (*at, key)) for key, value in data.items()}
    if _is_model(kind):
        kinds = {field.alias or name: field.annotation for name, field in kind.model_fields.items()}
        return {key: _tidied(kinds[key], it, (*at, key)) for key, it in known_keys(data, kinds, at).items()}
    return data


def _is_model(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseModel)


def _choices(kind: Any) -> list[Any]:
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [member.value for member in kind] if isinstance(kind, type) and issubclass(kind, Enum) else []


def _tidied_choice(choices: list[Any], value: Any, at: KeyPath) -> Any:
    if not isinstance(value, str):
        return value
    if all(isinstance(choice, str) for choice in choices):
        return chosen(choices, value, at)
    return next((choice for choice in choices if str(choice).lower() == value.strip().lower()), value)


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
        case "too_long":
            return f"has more than {limits['max_length']} entries"
        case "literal_error" | "enum":
            return f"must be {limits['expected']}, not {given}"
    if expected := _EXPECTED.get(kind.partition("_")[0]):
        return f"must be {expected}, not {given}"
    return f"{details['msg'].replace('Input should', 'must')}, not {given}"
