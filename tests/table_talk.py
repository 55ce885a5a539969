"""A real session on a scratch table, for tests to talk to."""

import copy
import json
import re
import tomllib
from contextlib import contextmanager
from functools import cache

import tomli_w

from assistant.files.importing import Upload, empty_table, read_import
from assistant.games import GAMES, load_game
from assistant.journal.journal import Journal
from assistant.session.dice_source import given_dice, random_dice
from assistant.session.requests import Typed
from assistant.session.session import Session
from assistant.session.tables import Tables


def sample(game, *, given=None, settings=None, phrases=None):
    """The game's sample table, with `given` keys laid over (or added as) characters by name."""
    return _sample(game, json.dumps([given, settings, phrases]))


@cache
def _sample(game, changes):
    game, (given, settings, phrases) = load_game(game), json.loads(changes)
    document = copy.deepcopy(_document(game))
    document["settings"] = document.get("settings", {}) | (settings or {})
    document["phrases"] = document.get("phrases", {}) | (phrases or {})
    sheets = {sheet["name"]: sheet for sheet in document["characters"]}
    for name, keys in (given or {}).items():
        sheets[name] = sheets.get(name, {"name": name}) | keys
    document["characters"] = list(sheets.values())
    upload = Upload("sample.toml", tomli_w.dumps(document).encode())
    return read_import([upload], GAMES).change(empty_table(game))[0]


@cache
def _document(game):
    return tomllib.loads(game.sample.read_text())


def raw_keys(record):
    """The code's own words in a JSON record's replies, such as "willpower_superficial" or "None"."""
    replies = f"{record['reply'] or ''} {record['spoken'] or ''}"
    without_names = re.sub(r"\{brace\}", "", replies, flags=re.I)  # random play gives such a name
    return re.findall(r"\w+_\w+|\b(?:None(?=\W*$)|True|False)\b|[{}]", without_names)


class Talk:
    def __init__(self, session):
        self.session = session

    def say(self, *lines):
        """Type each line, and give the last one's JSON record."""
        return [self.send(Typed(line)) for line in lines][-1]

    def send(self, request):
        return self.session.handle(request).as_data()

    def sheet(self, name):
        return self.session.table.find(name)


@contextmanager
def talking(path, table=None, *, dice=None, **options):
    """A session on the table at `path`, made first if `table` is given. With no `dice`, they are seeded."""
    journal = Journal.create(path, table, GAMES) if table else Journal(path, GAMES)
    faces = random_dice(0) if dice is None else dice if callable(dice) else given_dice(dice)
    with Session(Tables(GAMES, path, journal), faces, **options) as session:
        yield Talk(session)
