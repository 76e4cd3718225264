"""The staff page in a real browser, with two desks at once."""

from playwright.sync_api import expect

from console.desk.floor import games
from console.desk.ladder import result_log
from console.desk.ladder.result_log import ResultFilter
from console.desk.lan import access, reported_results
from console.desk.league import roster
from tests.desk.cups import Cup
from tests.evening import add_battle, arrive
from tests.web.browsing import tap, visit
from tests.web.client import staff_key

LAPTOP = {"viewport": {"width": 1366, "height": 700}, "has_touch": True}
ODD_NAME = "<b>Bo</b>"


def results(desk):
    return [
        (r.headline, r.recorded_by, bool(r.voided)) for r in result_log.page(desk, ResultFilter()).results
    ]


def row(page, text):
    return page.locator("button.total", has_text=text).first


def test_two_desks_run_a_game_and_the_slower_is_told_who_was_quicker(desk, browser, faults, link):
    roster.add(desk, ["Ana"])
    add_battle(desk, "Duel", "1v1")
    kim = visit(browser, f"{link.staff}#key={staff_key(desk, 'Kim')}", faults, **LAPTOP)
    lee = visit(browser, link.staff, faults)
    lee.get_by_label("Staff key").fill(staff_key(desk, "Lee").lower())
    tap(lee, "Sign in")
    for page, typed, button in (
        (kim, "an", "Check in"),
        (lee, ODD_NAME, f"Add “{ODD_NAME}” as a new player"),
    ):
        page.get_by_label("Find or check in a player").fill(typed)
        tap(page, button)
    for name in ("Ana", ODD_NAME):
        tap(kim, row(kim, name))
        tap(kim, "Seat in Duel")
        expect(row(kim, name)).to_contain_text("Duel")
    assert "key" not in kim.url
    tap(lee, "Start")

    held = []  # Lee's click is on its way while Kim's lands
    lee.route("**/api/staff/battles/*/result", lambda route: held.append(route))
    with lee.expect_request("**/result"):
        tap(lee, f"{ODD_NAME} won")
    tap(kim, "Ana won")
    expect(lee.get_by_text("0 of 2")).to_be_visible()
    held[0].continue_()
    expect(lee.get_by_role("alert")).to_contain_text(f"“Duel: Ana beat {ODD_NAME}”, by staff: Kim")
    assert results(desk) == [(f"Ana beat {ODD_NAME}", "staff: Kim", False)]

    tap(lee, "Results")
    tap(lee, row(lee, "Ana beat"))
    tap(lee, f"{ODD_NAME} won")
    tap(kim, "Results")
    tap(kim, row(kim, "beat Ana"))
    expect(kim.get_by_text("by staff: Lee")).to_be_visible()
    tap(kim, "Void")
    tap(kim, "Yes, void it")
    expect(row(lee, "beat Ana")).to_contain_text("Void")

    access.revoke_key(desk, access.key_called(desk, "Lee").id)
    expect(lee.get_by_role("alert")).to_contain_text("may have been revoked")
    expect(lee.get_by_label("Staff key")).to_be_visible()


def test_a_score_that_is_typed_is_kept_by_confirm_and_told_winner_first(desk, browser, faults, link):
    ana, _ = arrive(desk, "Ana", "Bo")
    games.start(desk, add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    reported_results.report(desk, ana, [2, 1])
    kim = visit(browser, f"{link.staff}#key={staff_key(desk)}", faults, **LAPTOP)
    kim.get_by_label("Score").fill("2-5")
    tap(kim, "Confirm")
    tap(kim, "Results")
    expect(row(kim, "Bo beat Ana, 5-2")).to_be_visible()


def test_a_desk_settles_what_waits_records_a_game_and_runs_a_match(desk, browser, faults, link):
    ana, bo = arrive(desk, "Ana", "Bo")
    games.start(desk, add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    reported_results.report(desk, ana, [1, 2])
    reported_results.dispute(desk, bo)
    kim = visit(browser, f"{link.staff}#key={staff_key(desk)}", faults, **LAPTOP)
    expect(kim.get_by_text("(disputed by Bo)")).to_be_visible()
    tap(kim, "Bo won")
    expect(kim.get_by_text("0 of 2")).to_be_visible()
    access.join(desk, "Ana", token := access.new_token())
    tap(kim, "Approve")
    expect(kim.get_by_role("button", name="Approve")).to_be_hidden()
    assert access.phone_with(desk, token).status == "approved"

    arrive(desk, "Cy")
    tap(kim, "Results")
    for name, side in (("Ana", "Side 1"), ("Cy", "Side 2")):
        kim.get_by_label("Find who played").fill(name)
        tap(kim, kim.get_by_label(name, exact=True).get_by_role("button", name=side))
    tap(kim, "Cy won")
    expect(row(kim, "Cy beat Ana")).to_be_visible()
    assert [headline for headline, *_ in results(desk)] == ["Cy beat Ana", "Bo beat Ana"]

    cup = Cup(desk, ["Ana", "Bo", "Cy"], at_once=False)
    for button in (
        "Tournaments",
        "Begin",
        "Yes, begin",
        row(kim, "Bo v Cy"),
        "Cy is absent",
        "Yes, walkover",
    ):
        tap(kim, button)
    tap(kim, row(kim, "Ana v Bo"))
    tap(kim, "Bo won")
    expect(kim.get_by_text("Won by Bo.")).to_be_visible()
    assert cup.places == {"Bo": 1, "Ana": 2, "Cy": 3}
