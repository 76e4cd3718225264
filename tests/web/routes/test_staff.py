"""Two desks act on what they were both shown."""

import pytest

from console.desk import undo
from console.desk.discord import members
from console.desk.floor import games
from console.desk.ladder import result_log
from console.desk.league import aparts
from console.desk.setup import categories as category_setup
from tests.desk.cups import Cup
from tests.evening import add_battle, arrive, category, duel, seating
from tests.web.client import staff_key


@pytest.fixture
def kim(desk, guest):
    return guest.using(staff_key(desk, "Kim"))


@pytest.fixture
def race(desk, guest, kim):
    """Kim is quicker. Returns what Lee is told, having checked that Lee changed nothing."""
    lee = guest.using(staff_key(desk, "Lee"))

    def run(path, first, second=None):
        assert kim.post(f"/staff/{path}", **first).json["changed"]
        logged = undo.activity(desk)
        slower = lee.post(f"/staff/{path}", **(second or first))
        assert (slower.status, undo.activity(desk), logged[0].actor) == (409, logged, "staff: Kim")
        assert f"“{logged[0].label}”, by staff: Kim. Nothing more was done." in slower.error
        return slower.error.partition(". ")[0]

    return run


def shown(client):
    with client.events() as stream:
        return stream.until("desk")


def test_on_the_floor(desk, kim, race):
    one, two = add_battle(desk, "One", "1v1"), add_battle(desk, "Two", "1v1")
    assert race("check-in", {"name": "Ana"}) == "Ana is already checked in"
    [ana] = [each["id"] for each in shown(kim)["players"]]
    assert race(f"players/{ana}/state", {"state": "away"}) == "Ana is already away"
    assert race(f"players/{ana}/seat", {"battle": one}, {"battle": two}) == "Ana is in One by now"
    kim.post(f"/staff/players/{arrive(desk, 'Bo')[0]}/seat", battle=one)
    seen = shown(kim)["battles"][0]["seen"]
    assert race(f"battles/{one}/start", {"seen": seen}) == "One has changed in the meantime"
    seen = shown(kim)["battles"][0]["seen"]
    race(f"battles/{one}/result", {"ranks": [1, 2], "seen": seen}, {"ranks": [2, 1], "seen": seen})
    assert race(f"players/{ana}/state", {"state": "out"}) == "Ana is not checked in"


def test_one_game_of_a_series_counts_once(desk, kim, race):
    category_setup.change(desk, category(desk, "1v1"), best_of=3)
    arrive(desk, "Ana", "Bo")
    games.start(desk, battle := add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    race(f"battles/{battle}/result", {"ranks": [1, 2], "seen": shown(kim)["battles"][0]["seen"]})
    assert shown(kim)["battles"][0]["series"]["wins"] == [1, 0]


def test_in_the_log_of_results_whose_history_names_them(desk, kim, race):
    def latest():
        return kim.get("/staff/results?search=ana").json["results"][0]

    game = {"category": "1v1", "teams": [[player] for player in arrive(desk, "Ana", "Bo")], "ranks": [1, 2]}
    assert race("results", game) == "A game between these players was recorded a moment ago"
    result = kim.post("/staff/results", **game, again=True).json["result"]
    race(f"results/{result}/correct", {"ranks": [2, 1], "score": "3-1", "seen": latest()["seen"]})
    race(f"results/{result}/void", {"seen": latest()["seen"]})
    stored = result_log.get(desk, result)
    assert (stored.headline, stored.score, stored.voided) == ("Bo beat Ana", "3-1", True)
    assert [each["actor"] for each in latest()["history"]] == ["staff: Kim"] * 3


def test_on_the_claim_of_a_phone_or_a_discord_account(desk, guest, kim, race):
    arrive(desk, "Ana", "Bo")
    duel(desk, "Ana", "Bo")
    phone = guest.join("Ana")
    members.claim(desk, 42, "bo", "Bo")
    claims = shown(kim)["claims"]
    assert [claim["title"] for claim in claims] == [f"Phone {phone.me['number']}", "On Discord"]
    for claim in claims:
        race(claim["path"], {"approve": True}, {"approve": False})
    assert (phone.me["state"], members.with_account(desk, 42).status) == ("ready", "approved")


def test_in_a_tournament_where_only_the_host_may_undo_later_matches(desk, kim, race):
    def decide(match, ranks):
        [found] = [m for m in kim.get(f"/staff/tournaments/{cup.id}").json["matches"] if m["title"] == match]
        entrants = [side["entrant"] for side in found["sides"]]
        return {"match": found["id"], "entrants": entrants, "ranks": ranks, "seen": found["seen"]}

    cup = Cup(desk, ["Ana", "Bo", "Cy"], at_once=False)
    assert race(f"tournaments/{cup.id}/begin", {}) == "Cup has already begun"
    race(f"tournaments/{cup.id}/decide", decide("Bo v Cy", [1, 2]), decide("Bo v Cy", [2, 1]))
    kim.post(f"/staff/tournaments/{cup.id}/decide", **decide("Ana v Bo", [2, 1]))
    refused = kim.post(f"/staff/tournaments/{cup.id}/decide", **decide("Bo v Cy", [2, 1]))
    assert refused.error == "Later matches rest on Bo v Cy, so only the host can change it."
    assert cup.places == {"Bo": 1, "Ana": 2, "Cy": 3}


def test_staff_neither_overrule_the_referee_nor_learn_who_is_kept_apart(desk, kim):
    pair = arrive(desk, "Ana", "Bo")
    aparts.keep(desk, pair, aparts.Apart.GAME)
    refused = kim.post(f"/staff/players/{pair[1]}/seat", battle=add_battle(desk, "Duel", "1v1", "Ana"))
    assert (refused.status, "Ana" in refused.error, seating(desk)) == (409, False, {"Duel": ["Ana"]})
    assert "apart" not in kim.post("/staff/check-in", name="Ana").error


def test_a_key_may_be_typed_carelessly(desk, guest):
    typed = staff_key(desk).lower().replace("-", "")
    assert guest.using(typed).get("/staff/me").json == {"name": "Kim"}
