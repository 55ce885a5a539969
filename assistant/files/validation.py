"""Fit a file's data to a model: forgive its spelling, and name the first real fault."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from assistant.files.faults import (
    EXPECTED,
    MAX_NUMBER,
    Fault,
    KeyPath,
    fault_of,
    folded,
    hint,
    shown,
)

ModelT = TypeVar("ModelT", bound=BaseModel)

MAX_ENTRIES = 2000  # in one list, or under one key

_WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,10})(?:[.,]00?)?\s*")


def validated(model: type[ModelT], data: Any, at: KeyPath = ()) -> ModelT:
    """The model that `data` describes. `at` is where the data stands in its file."""
    tidy = _tidied(model, data, at)
    try:
        return model.model_validate(tidy)
    except ValidationError as error:
        raise fault_of(error, tidy, at) from None


def known_keys(data: Any, known: Iterable[str], at: KeyPath = ()) -> dict[str, Any]:
    """`data` with each key spelled as in `known`. Any other key is a fault."""
    if not isinstance(data, dict):
        raise Fault(at, f"must be {EXPECTED['dict']}, not {shown(data)}")
    spellings = {folded(key): key for key in known}
    respelled: dict[str, Any] = {}
    for typed, value in data.items():
        if (key := spellings.get(folded(typed))) is None:
            raise Fault((*at, typed), f"unknown key{hint(typed, spellings.values())}")
        if key in respelled:
            raise Fault((*at, typed), "is given twice")
        respelled[key] = value
    return respelled


def chosen(choices: Sequence[str], value: Any, at: KeyPath) -> str:
    """The choice that `value` spells."""
    for choice in choices:
        if isinstance(value, str) and folded(choice) == folded(value):
            return choice
    raise Fault(at, f"{shown(value)} is not known{hint(value if isinstance(value, str) else '', choices)}")


def whole_number(value: Any, at: KeyPath) -> int:
    """3, 3.0 or "3". "3.000" may be three thousand, and `true` is no number."""
    if isinstance(value, int) and abs(value) > MAX_NUMBER:
        raise Fault(at, "is far too large")
    if isinstance(value, int | float | str) and (found := _WHOLE_NUMBER.fullmatch(str(value))):
        return int(found[1])
    raise Fault(at, f"must be {EXPECTED['int']}, not {shown(value)}")


def check_size(value: Any, at: KeyPath) -> None:
    """Raise `Fault` for a list or a table of keys that has too many entries."""
    if isinstance(value, list | dict) and len(value) > MAX_ENTRIES:
        raise Fault(at, f"has more than {MAX_ENTRIES} entries")


def _tidied(kind: Any, value: Any, at: KeyPath) -> Any:
    """`value` as its type spells it. What does not fit is left for pydantic to name."""
    check_size(value, at)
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
    if kind is int or type(value) is int:
        return whole_number(value, at)
    if isinstance(value, str) and _is_model(kind) and _WHOLE_NUMBER.fullmatch(value):
        return whole_number(value, at)  # a model's short form, such as a weapon that is only its damage
    return value.strip() if isinstance(value, str) else value


def _tidied_union(options: tuple[Any, ...], value: Any, at: KeyPath) -> Any:
    word = value.strip().lower() if isinstance(value, str) else value
    if NoneType in options and value is None:
        return None
    faults = []
    for option in (option for option in options if option is not NoneType):
        try:
            return _tidied(option, value, at)
        except Fault as fault:
            faults.append(fault)
    if NoneType in options and word in ("", "none"):  # for a number or a choice: TOML has no null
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
