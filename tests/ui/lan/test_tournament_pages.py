"""A tournament as its players meet it, in Chromium."""

from playwright.sync_api import expect

from console.desk.core import stored_settings
from console.desk.floor import games
from console.desk.lan import ready_check, reported_results
from console.desk.tournaments import calling, hosting
from console.tournament.model import Format, Plan
from tests.desk.cups import Cup
from tests.evening import add_battle, arrive, ids
from tests.web.browsing import SMALL_PHONE, heading, join, tap, visit

MARKUP = "<img src=x> Christopher Johansson of the North"


def phone(browser, faults, link, name):
    page = visit(browser, link.join, faults, **SMALL_PHONE)
    join(page, name)
    heading(page, "Waiting for a game")
    return page


def says(page, text):
    expect(page.get_by_text(text)).to_be_visible()


def test_from_entering_through_a_series_to_withdrawing(browser, faults, desk, link):
    arrive(desk, "Bo", "Cy", MARKUP)
    cup = Cup(desk, ["Bo", MARKUP, "Cy"], Plan(Format.SINGLE, best_of=3), at_once=False, open_entry=True)
    ana, bo = (phone(browser, faults, link, name) for name in ("Ana", "Bo"))
    tap(ana, "Enter")
    says(ana, "You have entered.")
    hosting.begin(desk, cup.id)
    heading(ana, "Your next match: against Bo")
    says(ana, "Semi-finals · best of 3")
    says(ana, "It waits because there is no 1v1 battle.")

    stored_settings.change(desk, ready_check.ReadySettings, {"enabled": True})
    duel = add_battle(desk, "Duel", "1v1")
    calling.tick(desk)
    ready_check.begin(desk, duel)
    says(ana, "your match has to wait")
    for page in (ana, bo):
        tap(page, "I'm here")
    for score in ("Level at 0–0", "You lead 1–0"):
        says(ana, f"{score} in a best of 3")
        tap(ana, "I won")
        tap(bo, "Agree")
    heading(ana, f"Your next match: against the winner of {MARKUP} v Cy")
    assert [side.wins for side in cup.shown.matches["R1.1"].sides] == [0, 2]

    tap(ana, "See the tournament")
    expect(ana.get_by_role("group", name="Bracket").get_by_text("Ana")).to_have_count(2)
    assert ana.evaluate("document.documentElement.scrollWidth") == 360
    tap(ana, "Withdraw")
    says(ana, "You lose your remaining matches by walkover")
    assert not any(entrant.withdrawn for entrant in cup.shown.entrants.values())
    tap(ana, "Yes, withdraw")
    says(ana, "You have withdrawn.")


def test_a_bye_is_on_the_first_tab(browser, faults, desk, link):
    page = phone(browser, faults, link, "Cy")
    arrive(desk, "Ana", "Bo")
    Cup(desk, ["Ana", "Bo", "Cy"], Plan(Format.SWISS, rounds=2))
    says(page, "You have a bye")


def test_a_heat_is_reported_in_its_whole_order(browser, faults, desk, link):
    page = phone(browser, faults, link, "Ana")
    arrive(desk, "Bo", "Cy")
    add_battle(desk, "Track", "ffa")
    cup = Cup(desk, ["Ana", "Bo", "Cy"], Plan(Format.HEATS, rounds=1), "ffa")
    battle = cup.start("Ana")
    for words in ("Cy", "Ana", "Bo", "Report this order", "Yes, report it"):
        tap(page, words)
    heading(page, "Result reported")
    places = {"Cy": 1, "Ana": 2, "Bo": 3}
    reported_results.report(desk, *ids(desk, "Bo"), [places[team[0].name] for team in battle.teams])
    assert cup.places == places
    heading(page, "You took 2nd place of 3")
    tap(page, "Tournament")
    expect(page.get_by_role("rowheader")).to_have_text(["Cy", "Ana", "Bo"])


def test_the_projector_page_turns_to_the_bracket_and_back(browser, faults, desk, link):
    arrive(desk, "Ana", MARKUP)
    duel = add_battle(desk, "Duel", "1v1")
    Cup(desk, ["Ana", MARKUP])
    calling.tick(desk)
    page = visit(browser, link.projector, faults, viewport={"width": 1280, "height": 720})
    page.clock.set_fixed_time(1000)
    page.reload()
    heading(page, "Who plays where")
    page.clock.set_fixed_time(1008)
    says(page, "F · Called to Duel")
    expect(page.get_by_text(MARKUP)).to_be_in_viewport(ratio=1)
    games.start(desk, duel)
    says(page, "F · Playing in Duel")
    page.clock.set_fixed_time(1016)
    heading(page, "Who plays where")
