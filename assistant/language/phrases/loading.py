"""Read the phrase files and parse their templates. That is slow, so the result is cached."""

import os
import pickle
import tomllib
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs
from pydantic import ValidationError

from assistant.language.phrases.errors import PhraseFileError, Place
from assistant.language.phrases.schema import PhraseFileSchema
from assistant.language.phrases.templates import Pattern, Slot, slots_in
from models.errors import RenfieldError

SHARED = Path(__file__).with_name("shared.toml")
SHARED_FILES = tuple(sorted(SHARED.parent.glob("*.toml")))
_NAMES = ("needs", "restates", "settled_by")  # the lists that hold no templates
_CODE = tuple(SHARED.with_name(f"{it}.py") for it in ("loading", "schema", "templates", "from_hassil"))


class PhraseFiles(NamedTuple):
    sections: dict[str, dict[str, Any]]  # the shared files', with the game's laid over them
    game_intents: tuple[str, ...]
    patterns: dict[str, Pattern]  # by template
    slots: dict[Place, tuple[Slot, ...]]  # of each entry, and of the rules that it uses


def read_phrase_files(*game_files: Path) -> PhraseFiles:
    sources = (*_CODE, *SHARED_FILES, *game_files)
    checksum = zlib.crc32(b"".join(bytes(path) + path.read_bytes() for path in sources))
    cache = platformdirs.user_cache_path("renfield") / f"{sources[-1].parents[1].name}.phrases"
    with suppress(Exception):  # whatever is wrong with the cache, the files can be parsed again
        cached_checksum, cached = pickle.loads(cache.read_bytes())
        if cached_checksum == checksum:
            return PhraseFiles(*cached)
    files = _parsed(game_files)
    with suppress(OSError):
        cache.parent.mkdir(parents=True, exist_ok=True)
        draft = cache.with_suffix(f".{os.getpid()}")
        draft.write_bytes(pickle.dumps((checksum, files)))
        draft.replace(cache)
    return files


def _parsed(game_files: tuple[Path, ...]) -> PhraseFiles:
    from assistant.language.phrases.from_hassil import parse_template  # slow, and seldom needed

    documents = {path: _document(path) for path in (*SHARED_FILES, *game_files)}
    _check_apart({path: documents[path] for path in game_files})
    sections = {
        name: {key: entry for it in documents.values() for key, entry in it.get(name, {}).items()}
        for name in PhraseFileSchema.model_fields
    }
    patterns: dict[str, Pattern] = {}
    slots: dict[Place, tuple[Slot, ...]] = {}
    for path, document in documents.items():
        for keys, templates in _templates(document):
            place = Place(path, keys)
            for template in templates:
                try:
                    patterns[template] = parse_template(template, sections["rules"])
                except RenfieldError as error:
                    raise PhraseFileError(place, str(error), at=template) from None
            slots[place] = tuple(dict.fromkeys(slot for it in templates for slot in slots_in(patterns[it])))
    game_intents = tuple(intent for path in game_files for intent in documents[path].get("commands", ()))
    return PhraseFiles(sections, game_intents, patterns, slots)


def _document(path: Path) -> dict[str, Any]:
    try:
        document = tomllib.loads(path.read_text("utf-8"))
        PhraseFileSchema.model_validate(document)
    except tomllib.TOMLDecodeError as error:
        raise RenfieldError(f"{path}: {error}") from None
    except ValidationError as error:
        fault = error.errors()[-1]  # a misspelt key comes after the missing one that it was meant to be
        keys = tuple(key for key in fault["loc"] if isinstance(key, str))
        cause = {"extra_forbidden": "there is no such key", "tuple_type": "must be a list"}.get(fault["type"])
        raise PhraseFileError(
            Place(path, keys), f"{'.'.join(keys)}: {cause or fault['msg'].lower()}"
        ) from None
    return document


def _check_apart(documents: dict[Path, dict[str, Any]]) -> None:
    """A game's entry may replace a shared one, but two of its own under one key are a slip."""
    first: dict[tuple[str, str], Path] = {}
    for path, document in documents.items():
        for keys in ((section, key) for section, entries in document.items() for key in entries):
            if (other := first.setdefault(keys, path)) != path:
                raise PhraseFileError(Place(path, keys), f"{'.'.join(keys)} is already in {other.name}")


def _templates(document: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """The templates under each key. Rules come first, so that a fault in one is not laid on its users."""
    yield from ((("rules", name), [f"<{name}>"]) for name in document.get("rules", ()))
    for section in ("parts", "words"):
        yield from (((section, name), templates) for name, templates in document.get(section, {}).items())
    for name, entries in document.get("lists", {}).items():
        yield ("lists", name), list(entries.values())
    for section in ("commands", "frames", "questions"):
        for name, entry in document.get(section, {}).items():
            lists = (value for key, value in entry.items() if isinstance(value, list) and key not in _NAMES)
            yield (section, name), [it for templates in lists for it in templates]
