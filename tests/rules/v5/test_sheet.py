import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from models.v5.settings import V5Settings
from models.v5.sheet import Sheet
from models.v5.tracks import Track
from rules.v5.potency import potency_of


def debs(**keys):
    return Sheet(name="Debs", **{"attributes": {"stamina": 2}} | keys)


def test_words_are_accepted_in_any_case_and_stored_one_way():
    sheet = debs(
        kind="Thin Blood",
        clan="the ministry",
        skills={"Animal Ken": 2},
        powers=[{"name": "Awe", "roll": "Presence+Charisma"}, {"name": "Daunt", "roll": "No roll"}],
    )
    data = sheet.model_dump(mode="json")
    assert (data["kind"], data["clan"], data["skills"]) == ("thin-blood", "Ministry", {"animal_ken": 2})
    assert [power["roll"] for power in data["powers"]] == ["charisma + presence", "none"]
    assert Sheet(**data) == sheet


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"health_superficial": 3, "health_aggravated": 3}, "Health has only 5 boxes"),
        ({"stains": 4}, "room for only 3 Stains"),
        ({"kind": "mortal", "frenzy": "fury"}, "a mortal cannot be in frenzy"),
        ({"powers": [{"name": "Awe"}, {"name": "awe"}]}, "two powers are called awe"),
        ({"powers": [{"name": "Awe", "roll": "charm + presence"}]}, "is not a pool"),
    ],
)
def test_a_sheet_that_cannot_be_says_why(keys, cause):
    with pytest.raises(ValidationError, match=cause):
        debs(**keys)


@given(st.integers(1, 10), st.lists(st.sampled_from(["superficial", "aggravated"]), max_size=25))
def test_a_blow_marks_as_its_points_would_one_by_one(size, points):
    boxes = [""] * size
    for point in sorted(points, reverse=True):
        if "" in boxes:
            boxes[boxes.index("")] = point
        elif "superficial" in boxes:
            boxes[boxes.index("superficial")] = "aggravated"

    track = Track(size).marked(superficial=points.count("superficial"), aggravated=points.count("aggravated"))
    assert track == Track(size, boxes.count("superficial"), boxes.count("aggravated"))


def test_later_damage_stops_overflowing_when_an_earlier_blow_is_taken_back():
    now = debs(health_superficial=4, health_aggravated=1)
    assert now.rebased(debs(health_superficial=5), debs()).settled() == debs(health_superficial=1)


def test_later_damage_overflows_when_an_earlier_blow_grows():
    now = debs(health_superficial=4)
    grown = now.rebased(debs(health_superficial=1), debs(health_superficial=3)).settled()
    assert grown == debs(health_superficial=4, health_aggravated=1)


@pytest.mark.parametrize("level", range(11))
def test_the_first_printing_is_one_lower_in_surge_and_bane(level):
    vampire = debs(blood_potency=level)
    current = potency_of(vampire, V5Settings())
    first = potency_of(vampire, V5Settings(blood_potency_table="first_printing"))
    assert first == current._replace(surge=current.surge - 1, bane=max(0, current.bane - 1))


def test_an_override_keeps_the_rest_of_its_entry_and_the_other_entries():
    weapons = V5Settings(weapons={"Knife": 1}).all_weapons
    assert (weapons["knife"].damage, weapons["knife"].source, weapons["sword"].damage) == (1, "blade", 3)
