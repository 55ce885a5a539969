"""Unrevealed secrets in a table file, whose `[[characters]]` show the truth.

`[[secrets]]` has what `reveal` would say, and `[[known]]` the hidden sheets as the players know them.
"""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import Field

from assistant.files.contents import Contents
from assistant.files.faults import Fault, KeyPath
from assistant.files.validation import validated
from models.character import Name
from models.frozen import Frozen
from models.secrets import Difference, Secret
from models.table import AnyTable
from rules.secrets import about, as_players_see, seen_as


class StatedSecret(Frozen):
    reply: Annotated[str, Field(min_length=1)]
    about: tuple[Name, ...] = ()
    gone: tuple[Name, ...] = ()  # those whom it removed or renamed, so that only the players know them
    told_to: tuple[Name, ...] = ()


class StatedSecrets(Frozen):
    secrets: tuple[StatedSecret, ...] = ()


def exported_secrets(table: AnyTable) -> dict[str, Any]:
    """The table file's keys `secrets` and `known`."""
    present, hidden = (
        {it.name for it in table.characters},
        {name for it in table.secrets for name in about(it)},
    )
    secrets = [
        StatedSecret(
            reply=it.reply,
            about=sorted(about(it) & present),
            gone=sorted(about(it) - present),
            told_to=it.told_to,
        )
        for it in table.secrets
    ]
    known = [sheet for sheet in as_players_see(table).characters if sheet.name in hidden]
    return {
        "secrets": [it.model_dump(mode="json", exclude_defaults=True) for it in secrets],
        "known": [it.model_dump(mode="json", exclude_none=True) for it in known],
    }


def with_secrets(before: AnyTable, after: AnyTable, file: Contents, changed: Collection[str]) -> AnyTable:
    """`after`, which a file made of `before`, with that file's secrets hidden from the players again.

    Only those about the `changed` sheets are taken, so an old file does not bring back what was revealed.
    """
    standing = {it.reply for it in before.secrets}
    listed = validated(StatedSecrets, {"secrets": file.secrets}).secrets
    secrets = [_secret(it, after, ("secrets", index)) for index, it in enumerate(listed)]
    taken = [
        it
        for it in secrets
        if it.reply not in standing and (not before.characters or about(it) & set(changed))
    ]
    if not taken:
        return after
    hidden = {name for secret in taken for name in about(secret)}
    stated = (validated(after.sheet_model(), data, ("known", index)) for index, data in enumerate(file.known))
    known = [sheet for sheet in stated if not before.find(sheet.name)]
    sheets = [
        *(it for it in as_players_see(after).characters if it.name not in hidden),
        *(it for it in (*as_players_see(before).characters, *known) if it.name in hidden),
    ]
    seen = as_players_see(after).model_copy(
        update={"characters": tuple({it.name: it for it in sheets}.values())}
    )
    return seen_as(after.replace(secrets=(*after.secrets, *taken)), seen)


def _secret(stated: StatedSecret, table: AnyTable, at: KeyPath) -> Secret:
    """What it changed is not in the file, so a sheet shows the truth once its last secret is revealed."""
    if stranger := next((name for name in stated.about if not table.find(name)), None):
        raise Fault((*at, "about"), f"nobody is called {stranger}; change it here and under [[known]] too")
    spelled = [sheet.name for name in stated.about if (sheet := table.find(name))]
    names = tuple({"name": name} for name in (*spelled, *stated.gone))
    trace = Difference(before=names, after=names, scene_before={}, scene_after={})
    return Secret(reply=stated.reply, trace=trace, told_to=stated.told_to)
