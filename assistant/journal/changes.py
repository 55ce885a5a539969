"""The difference between two states of a table, small enough to keep for every command."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

Change = dict[str, Any]  # "at": a path of keys; "was" and "now": the values, each absent where the key was
_ABSENT: Any = object()


def differences(was: Any, now: Any, at: tuple[str | int, ...] = ()) -> Iterator[Change]:
    """The changes from one JSON value to another."""
    if was == now:
        return
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            yield from differences(was.get(key, _ABSENT), now.get(key, _ABSENT), (*at, key))
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from differences(*pair, at=(*at, index))
    else:
        yield {"at": at} | {
            side: value for side, value in (("was", was), ("now", now)) if value is not _ABSENT
        }


def apply(document: dict[str, Any], changes: Sequence[Change], side: Literal["was", "now"]) -> None:
    """Put a document, in place, into the state on one side of these changes."""
    for change in changes:
        *path, key = change["at"]
        parent: Any = document
        for step in path:
            parent = parent[step]
        if side in change:
            parent[key] = change[side]
        else:
            del parent[key]
