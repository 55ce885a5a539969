"""The difference between two states of a table, small enough to keep for every command."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import to_json, to_jsonable_python

Change = dict[str, Any]
"""`at` is a path of keys. `was` and `now` are the values there, each absent where the key was.

With `from`, they are instead two runs of the list there, which both start at that index.
"""

FEW = 2  # changed items of a list, among which it is not worth looking for one that has only moved
_ABSENT: Any = object()


def between(was: Any, now: Any, at: tuple[str | int, ...] = ()) -> Iterator[Change]:
    """The changes from one value's JSON to another's, in the order in which to make them.

    The values may hold models and tuples. What is equal is not serialised at all.
    """
    if was is now or was == now:
        return
    if isinstance(was, BaseModel) and type(now) is type(was):
        yield from between(_fields_apart(was, now), _fields_apart(now, was), at)
    elif isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            yield from between(was.get(key, _ABSENT), now.get(key, _ABSENT), (*at, str(key)))
    elif isinstance(was, list | tuple) and isinstance(now, list | tuple):
        yield from _between_lists(was, now, at)
    else:
        sides = {"was": was, "now": now}
        yield {"at": at} | {side: to_jsonable_python(it) for side, it in sides.items() if it is not _ABSENT}


def _fields_apart(model: BaseModel, other: BaseModel) -> dict[str, Any]:
    """The fields in which a model differs from another, under the keys of its JSON."""
    ours, theirs = vars(model), vars(other)
    return {
        field.alias or name: ours[name]
        for name, field in type(model).model_fields.items()
        if ours[name] is not theirs[name] and not (field.exclude_if and field.exclude_if(ours[name]))
    }


def _between_lists(was: Sequence[Any], now: Sequence[Any], at: tuple[str | int, ...]) -> Iterator[Change]:
    start = _shared(was, now)  # hundreds of secrets may stand before the one that is new
    end = _shared(was[start:][::-1], now[start:][::-1])
    was, now = was[start : len(was) - end], now[start : len(now) - end]
    runs = [(0, len(was), 0, len(now))]
    if min(len(was), len(now)) > FEW:
        matcher = SequenceMatcher(a=list(map(to_json, was)), b=list(map(to_json, now)), autojunk=False)
        runs = [it[1:] for it in matcher.get_opcodes()]
    for old_start, old_end, new_start, new_end in runs:
        old, new = was[old_start:old_end], now[new_start:new_end]
        if len(old) == len(new):
            for index, pair in enumerate(zip(old, new, strict=True), start + new_start):
                yield from between(*pair, at=(*at, index))
        else:
            yield {"at": at, "from": start + new_start} | to_jsonable_python({"was": old, "now": new})


def _shared(one: Sequence[Any], other: Sequence[Any]) -> int:
    """How many items two lists have alike at their start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a is not b and a != b), min(len(one), len(other)))


def _opened(parent: Any, key: str | int) -> Any:
    """A part of a document, put back in a form that can be changed without harm to a model."""
    if isinstance(part := parent[key], BaseModel):
        parent[key] = part.model_dump(mode="json")
    elif isinstance(part, tuple | dict):
        parent[key] = list(part) if isinstance(part, tuple) else dict(part)
    return parent[key]


def apply(document: dict[str, Any], changes: Sequence[Change], side: Literal["was", "now"]) -> None:
    """Put a document, in place, into the state on one side of these changes, which stay as they are.

    The document may hold models and tuples. Only those on a change's path are turned into JSON.
    """
    for change in changes if side == "now" else reversed(changes):
        *path, key = change["at"]
        parent: Any = document
        for step in path:
            parent = _opened(parent, step)
        if (start := change.get("from")) is not None:
            replaced = change["was" if side == "now" else "now"]
            _opened(parent, key)[start : start + len(replaced)] = deepcopy(change[side])
        elif side in change:
            parent[key] = deepcopy(change[side])
        else:
            del parent[key]
