import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.journal import changes
from tests.table_talk import sample, talking

KEYS = st.sampled_from("abc")
JSON = st.recursive(st.none() | st.integers(2, 5) | KEYS, lambda it: st.lists(it) | st.dictionaries(KEYS, it))
LISTS = st.lists(st.lists(KEYS, max_size=2)).map(lambda items: {"a": items})
DOCUMENTS = st.dictionaries(KEYS, JSON) | LISTS


@given(DOCUMENTS, DOCUMENTS)
def test_changes_lead_both_ways(was, now):
    made, document = copy.deepcopy(list(changes.between(was, now))), copy.deepcopy(was)
    changes.apply(document, made, "now")
    assert document == now
    changes.apply(document, made, "was")
    assert document == was


def test_applying_changes_leaves_them_as_they_were():
    made = [*changes.between({}, {"a": [1]}), *changes.between({"a": [1]}, {"a": [2]})]
    kept = copy.deepcopy(made)
    changes.apply({}, made, "now")
    assert made == kept


def test_only_the_changed_items_of_a_list_are_kept():
    assert list(changes.between([*range(100)], [*range(1, 50), *range(51, 101)])) == [
        {"at": (), "from": 0, "was": [0], "now": []},
        {"at": (), "from": 49, "was": [50], "now": []},
        {"at": (), "from": 98, "was": [], "now": [100]},
    ]


def test_a_secret_costs_no_more_for_those_before_it(tmp_path):
    with talking(tmp_path / "table.db", sample("v5"), dice=[8] * 20) as talk:
        talk.say(*["secret rouse for debs"] * 20)
        sizes = [len(entry.model_dump_json()) for entry in talk.session.journal.entries()]
        assert len(talk.session.table.secrets) == 20
    assert sizes[-1] < 1.1 * sizes[1]


@pytest.mark.parametrize(
    ("game", "sheets", "lines"),
    [
        (
            "v5",
            {"Debs": {"powers": ["Prowess"], "disciplines": {"potence": 2}}},
            [
                "debs uses prowess",
                "debs attacks jordan",
                "debs attacks guard",
                "debs feeds on a small animal",
            ],
        ),
        ("v5", {}, ["secret rouse for everyone", "rename debs to Zoe", "reveal", "set zoe wits to five"]),
        ("bloodstarved", {"Zoe": {}}, ["zoe is a vrou", "initiative for debs", "debs uses claws"]),
    ],
)
def test_the_changes_between_two_tables_lead_from_the_json_of_one_to_the_other(tmp_path, game, sheets, lines):
    with talking(tmp_path / "table.db", sample(game, given=sheets)) as talk:
        for line in lines:
            was = talk.session.table
            assert talk.say(line)["status"] == "done", line
            document, made = was.model_dump(mode="json"), talk.session.journal.last_standing().changes
            changes.apply(document, made, "now")
            assert document == talk.session.table.model_dump(mode="json")
            changes.apply(document, made, "was")
            assert document == was.model_dump(mode="json")
