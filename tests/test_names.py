"""No two classes have one name, so that a search or a traceback leads to one place."""

import re
from collections import defaultdict
from pathlib import Path

from assistant.games import GAME_NAMES

ROOT = Path(__file__).parents[1]
FOLDERS = ("assistant", "hardware", "models", "rules", "benchmarks", "training", "tests")


def homes_of_classes():
    homes = defaultdict(list)
    for path in (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")):
        for name in re.findall(r"^ *class (\w+)[(:]", path.read_text(encoding="utf-8"), re.MULTILINE):
            homes[name].append(path.relative_to(ROOT))
    return homes


def is_one_for_each_game(name, paths):
    """Both games have an Attack and a Sheet. Those are the games' words, and no module imports both games."""
    if name in ("Reason", "Topic"):  # each game adds its own to the shared ones
        paths = [path for path in paths if path != Path("models/events.py")]
    games = [path.parts[1] for path in paths if path.parts[0] == "models" and path.parts[1] in GAME_NAMES]
    return len(set(games)) == len(paths)


def test_no_two_classes_have_one_name():
    twice = {name: paths for name, paths in homes_of_classes().items() if len(paths) > 1}
    assert [name for name, paths in twice.items() if not is_one_for_each_game(name, paths)] == []
