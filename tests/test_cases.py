"""Every rule case in tests/cases, typed into a real session.

A case lays `given` and `settings` over the game's sample table, types `say` with `dice` as the faces, and
compares `expect` with the last record. `status` defaults to "done", `says` lists words of the reply, and
"none" stands for null.
"""

import tomllib
from pathlib import Path

import pytest

from tests.table_talk import sample, talking

FILES = [
    (path, tomllib.loads(path.read_text())) for path in sorted(Path(__file__).parent.glob("cases/*.toml"))
]
CASES = [
    pytest.param(document["game"], case, id=f"{path.stem}: {case['name']}")
    for path, document in FILES
    for case in document["case"]
]


@pytest.mark.parametrize(("game", "case"), CASES)
def test_case(game, case, tmp_path):
    table = sample(game, given=case.get("given"), settings=case.get("settings"))
    with talking(tmp_path / "table.db", table, dice=case.get("dice", [])) as talk:
        records = [talk.say(line) for line in case["say"]]
    last, expect = records[-1], dict(case["expect"])

    for line, record in zip(case["say"][:-1], records, strict=False):
        assert record["status"] != "ignored" or " " not in line, line  # one word may be a late answer
    assert last["status"] == expect.pop("status", "done"), last["reply"]
    for word in expect.pop("says", []):
        assert word.lower() in last["reply"].lower()
    for owner, fields in expect.items():
        actual = last["roll"] if owner == "roll" else last["characters"][owner]
        wanted = {key: None if value == "none" else value for key, value in fields.items()}
        assert {key: actual[key] for key in fields} == wanted, last["reply"]
