"""Questions that tell the truth, and taps that act once."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.assistant.web.browsing import press, settled, type_in
from tests.assistant.web.served import playing, serving
from tests.table_talk import sample


class StoppedClock:
    """Stands still until it is moved."""

    def __init__(self):
        self.now = time.monotonic()

    def __call__(self):
        return self.now


def answers(page):
    return page.locator("#answers button")


def double_tap(page, button):
    expect(button).to_be_visible()  # or it may appear, and start to settle, after the next line
    settled(page)
    box = button.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)
    settled(page)


def steps(served):
    return [it["asked"] for it in served.view("storyteller")["log"] if it["asked"]]


def test_a_lapsed_question_says_so_on_both_views(visit):
    clock = StoppedClock()
    with playing(sample("v5"), clock=clock) as session, serving(session) as served:
        phone, tv = visit(served.link), visit(f"{served.page.address}/players", 1920, 1080)
        served.say("debs rolls charisma plus dominate")
        for page in (phone, tv):
            expect(page.get_by_role("status")).to_contain_text("Dominate?")
        expect(phone.get_by_role("timer")).to_contain_text(":")  # minutes, for a missing trait
        clock.now += 121
        for page in (phone, tv):
            expect(page.get_by_role("status")).to_contain_text("The question lapsed")
        expect(phone.get_by_role("timer")).to_be_hidden()


def test_a_finger_on_a_question_starts_its_time_again(visit):
    clock = StoppedClock()
    with playing(sample("v5"), clock=clock) as session, serving(session) as served:
        page = visit(served.link)
        served.say("debs rolls charisma plus dominate")
        answers(page).first.hover()
        clock.now += 100
        with page.expect_response("**/api/act"):
            page.mouse.down()
        served.session.call(lambda _: None).result()
        clock.now += 100
        page.mouse.up()
        expect(page.get_by_role("status")).to_contain_text("dice")


def test_buttons_offer_only_answers_that_are_taken(served, visit):
    page = visit(served.link)
    served.say("add character Nadia", "nadia rolls dexterity plus stealth")
    expect(answers(page)).to_have_text(["1", "2", "3", "4", "5"])
    served.say("cancel", "rouse")
    expect(answers(page).first).to_have_text("Debs", ignore_case=True)
    assert "guard" not in [it.lower() for it in answers(page).all_inner_texts()]


def test_every_answer_and_cancel_are_above_the_fold(served, visit):
    page = visit(served.link)
    served.say("add six opponents called Thug with four dice", "hunger check for everyone", "debs attacks")
    expect(answers(page)).to_have_count(11)
    for button in (*answers(page).all(), page.locator("#cancel")):
        expect(button).to_be_in_viewport(ratio=0.99)


def test_cancel_on_a_fumbled_dodge_says_that_it_deals_double(bloodstarved, visit):
    page = visit(bloodstarved.link)
    type_in(page, "debs dodges 2 damage rolled twenty")
    expect(page.get_by_role("button", name="Cancel")).to_have_accessible_description(re.compile("double"))
    expect(answers(page)).to_have_count(3)  # Debs has no armor to lose


def test_a_double_tap_on_check_everyone_rolls_the_table_once(served, visit):
    page = visit(served.link)
    double_tap(page, page.get_by_role("button", name="Check everyone", exact=True))
    expect(page.get_by_role("status")).to_contain_text("Elena")
    assert len(steps(served)) == 1


@pytest.mark.parametrize("name", ["debs", "elena"])
def test_a_double_tap_on_an_answer_presses_nothing_beneath_it(served, visit, name):
    page = visit(served.link)
    served.say("rouse")
    double_tap(page, page.locator("#answers").get_by_role("button", name=name))
    expect(page.get_by_role("status")).to_contain_text("fails")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert len(steps(served)) == 1


def test_nothing_moves_while_a_finger_is_down(served, visit):
    page = visit(served.link)
    button = page.get_by_role("button", name="Check Debs", exact=True)
    button.hover()
    page.mouse.down()
    served.say("start a fight")
    served.view("storyteller")
    page.mouse.up()
    expect(page.get_by_role("status")).to_contain_text("Debs, three, fails")


def test_a_warning_stays_until_it_is_dismissed(served, visit):
    served.page.warn("Rayne and Kane sound alike.")
    page = visit(served.link)
    expect(page.get_by_role("list", name="Warnings")).to_contain_text("sound alike")
    assert "alike" not in str(served.view("players"))
    press(page, "Dismiss the warning")
    expect(page.get_by_text("sound alike")).to_be_hidden()


def test_two_quick_taps_on_different_buttons_both_count(served, visit):
    page = visit(served.link, 1366, 768)
    boxes = [page.get_by_label(f"Check {it}", exact=True).bounding_box() for it in ("Debs", "Jordan")]
    for box in boxes:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#log .told", has_text="fails")).to_have_count(2)
