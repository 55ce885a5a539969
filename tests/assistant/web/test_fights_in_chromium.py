"""A fight, run by touch on a phone with a TV beside it."""

import pytest
from playwright.sync_api import expect

from tests.assistant.web.browsing import pick, press
from tests.assistant.web.served import playing, serving
from tests.table_talk import sample


def fighter(page, name):
    return page.locator("#fight li").filter(has=page.get_by_text(name, exact=True))


def act_for(page, name):
    fighter(page, name).locator(".who").click()


def add_three_thugs(page, last_row, last):
    press(page, "Fight and more")
    press(page, "Opponents")
    pick(page, "How many", "3")
    pick(page, last_row, last)
    expect(page.get_by_role("status")).to_contain_text("Thug")


def start_fight(page, *toggled):
    press(page, "Fight and more")
    for name in toggled:
        pick(page, " in it", name)
    press(page, "Start the fight")
    expect(page.locator("#fight")).to_be_visible()  # or a line typed next could overtake the tap


@pytest.mark.parametrize(
    ("game", "row", "title"), [("v5", "this many dice", "Turn 1"), ("bloodstarved", "this level", "Moment 1")]
)
def test_eight_fighters_fit_a_phone_and_a_tv(visit, game, row, title):
    with playing(sample(game)) as session, serving(session) as served:
        phone, tv = visit(served.link), visit(f"{served.page.address}/players", 1920, 1080)
        add_three_thugs(phone, row, "3")
        start_fight(phone, "Thug 1", "Thug 2", "Thug 3")
        served.say("debs attacks thug 1" if game == "v5" else "debs attacks thug 1 for 2 damage")
        for page in (phone, tv):
            expect(page.get_by_role("heading", name=title)).to_be_visible()
            expect(fighter(page, "Debs")).to_contain_text("Has acted")
            expect(page.locator("#fight li")).to_have_count(8)
            for health in page.locator("#fight .health").all():
                expect(health).to_be_in_viewport(ratio=0.99)
        last = phone.locator("#fight li").last.bounding_box()
        assert last["y"] + last["height"] <= phone.locator(".dock").bounding_box()["y"]


def test_a_v5_turn_is_played_without_a_word(visit):
    with playing(sample("v5"), dice=[7] * 6 + [3] * 99) as session, serving(session) as served:
        page = visit(served.link)
        start_fight(page, "Rayne", "Marcus", "Elena", "Guard")
        expect(page.locator("#fight li")).to_have_count(3)
        act_for(page, "Debs")
        pick(page, "Target", "Guard")
        press(page, "Dodges")
        expect(page.get_by_role("region", name="Last roll")).to_contain_text("Guard takes")
        marked = served.sheet("Guard").health_superficial + served.sheet("Guard").health_aggravated
        assert marked
        expect(fighter(page, "Guard").locator(".slash, .cross")).to_have_count(marked)

        press(page, "End Jordan's turn")
        expect(fighter(page, "Jordan")).to_contain_text("Has acted")
        press(page, "Next turn")
        expect(page.get_by_role("heading", name="Turn 2")).to_be_visible()
        act_for(page, "Jordan")
        press(page, "Turn")
        press(page, "Concede")
        expect(fighter(page, "Jordan")).to_contain_text("conceded")
        press(page, "More for the fight")
        press(page, "End the fight")
        expect(page.locator("#fight")).to_be_hidden()


def test_a_bloodstarved_fight_is_ordered_by_initiative(visit):
    with playing(sample("bloodstarved"), dice=[19, 2]) as session, serving(session) as served:
        page = visit(served.link)
        start_fight(page, "Rayne", "Marcus", "Elena")
        press(page, "Initiative")
        expect(page.locator("#fight li b")).to_have_text(["Jordan", "Opponents", "Debs"])
        press(page, "End Jordan's turn")
        expect(fighter(page, "Debs")).to_contain_text("Next")
        press(page, "Next Moment")
        expect(fighter(page, "Jordan")).to_contain_text("Next")


def test_a_track_is_tapped_to_mark_and_to_heal(served, visit):
    page = visit(served.link)
    press(page, "Debs: Health")
    pick(page, "Aggravated damage", "2")
    expect(page.get_by_role("status")).to_contain_text("two Aggravated")
    press(page, "Debs: Health")
    pick(page, "Heal Aggravated", "1")
    expect(page.locator("#players article").first.locator(".cross")).to_have_count(1)
    assert served.sheet("Debs").health_aggravated == 1


def test_a_pool_and_a_difficulty_are_picked_as_they_would_be_said(served, visit):
    page = visit(served.link)
    press(page, "Act for Debs")
    pick(page, "Attribute", "Strength 3")
    pick(page, "Skill or Discipline", "Brawl 3")
    pick(page, "With", "+1")
    pick(page, "Roll at difficulty", "2")
    expect(page.get_by_role("status")).to_contain_text("seven dice")
    tapped = served.session.state.table.rolls["Debs"].command
    served.say("debs rolls strength plus brawl plus one difficulty two")
    assert served.session.state.table.rolls["Debs"].command == tapped


def test_the_tv_shows_of_a_fight_only_what_the_players_know(served, visit):
    served.say("add three opponents called Thug with four dice", "start a fight with thug 1 and thug 2")
    phone, tv = visit(served.link), visit(f"{served.page.address}/players", 1920, 1080)
    fighter(phone, "Thug 1").locator(".health").click()
    phone.get_by_role("dialog").get_by_label("In secret").check()
    pick(phone, "Aggravated damage", "2")
    expect(fighter(phone, "Thug 1").locator(".cross")).to_have_count(2)
    served.say("thug 2 takes one aggravated")
    expect(fighter(tv, "Thug 2")).to_contain_text("1 marked")
    expect(fighter(tv, "Thug 1")).to_contain_text("unhurt")
    rows = served.view("players")["fight"]["rows"]
    assert [it["gauge"]["boxes"] for it in rows if it["is_opponent"]] in ([[], ["cross"]], [["cross"], []])


def test_a_grapple_shows_on_both_fighters_and_long_names_keep_their_numbers(visit):
    long = "Second Inquisition Field Operative"
    table = sample("v5", given={f"{long} {it}": {"npc": True} for it in (3, 4)})
    with playing(table, dice=[7] * 6 + [3] * 99) as session, serving(session) as served:
        served.act("command", intent="start_fight", fields={"fighters": [f"{long} 3", f"{long} 4"]})
        served.say("debs grapples guard")
        page = visit(served.link)
        expect(fighter(page, "Debs")).to_contain_text("holds Guard")
        expect(fighter(page, "Guard")).to_contain_text("held by Debs")
        name = page.locator("#fight .name", has_text=f"{long} 4")
        assert name.evaluate("(it) => it.firstChild.scrollWidth > it.firstChild.clientWidth")
        assert name.evaluate("(it) => it.scrollWidth <= it.clientWidth && it.lastChild.data") == " 4"
