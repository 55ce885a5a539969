import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.gestures import LOCKOUT, Contact


def actions(button, *edges, until=100, is_down=False):
    """What a contact makes of edges at these times, each the opposite of the last."""
    contact, gestures = Contact(button, is_down=is_down), []
    for at in edges:
        is_down = not is_down
        gestures += contact.edge(is_down, at)
    return [gesture.action for gesture in gestures + contact.advance(until)]


@pytest.mark.parametrize(
    ("button", "seconds", "meant"),
    [
        ("seat", 0, ["press"]),
        ("seat", 0.7, ["press"]),
        ("seat", 0.9, ["hold"]),
        ("seat", 60, ["hold"]),
        ("everyone", 0.1, ["press"]),
        ("everyone", 0.9, ["hold"]),
        ("everyone", 4.9, ["hold"]),
        ("everyone", 5.1, ["long_hold"]),
        ("undo", 0.1, ["press"]),
        ("undo", 3, ["press"]),
        ("talk", 0.1, ["down", "up", "press"]),
        ("talk", 2, ["down", "up"]),
        ("talk", 60, ["down", "up"]),
    ],
)
def test_one_push_has_one_meaning(button, seconds, meant):
    assert actions(button, 1, 1 + seconds) == meant


def test_a_press_counts_at_its_release_with_no_wait():
    assert actions("seat", 1, 1.1, until=1.1) == ["press"]


@pytest.mark.parametrize(
    ("button", "meant"), [("seat", ["hold"]), ("everyone", ["long_hold"]), ("talk", ["down", "up"])]
)
def test_a_button_that_stays_down_acts_once(button, meant):
    assert actions(button, 1) == meant


@pytest.mark.parametrize("button", ["seat", "everyone", "undo", "talk"])
def test_a_button_that_is_down_at_the_start_means_nothing(button):
    assert actions(button, is_down=True) == []
    assert actions(button, 50, is_down=True) == []


def test_a_button_that_came_unstuck_works_again():
    assert actions("seat", 10, 11, 11.1, is_down=True) == ["press"]


def test_a_quick_double_press_is_two():
    assert actions("undo", 1, 1.05, 1.1, 1.15) == ["press", "press"]


bounces = st.lists(st.tuples(*[st.floats(0, LOCKOUT * 0.9)] * 2), max_size=8)


@given(bounces, bounces, st.floats(0, 0.3))
def test_a_bouncing_contact_is_one_press(closing, opening, steady):
    edges = [1.0]
    for gap in (*sum(closing, ()), steady, *sum(opening, ())):
        edges.append(edges[-1] + gap)
    assert actions("seat", *edges) == ["press"]
