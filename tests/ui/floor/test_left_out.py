import pytest
from PySide6.QtCore import Qt

from console.desk import undo
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.juggling import proposals, snapshot, ways_out
from console.errors import Refusal
from console.ui.passes.questions.why import WhyDialog
from tests.evening import add_battle, arrive, ids, like, propose, seating
from tests.support import case
from tests.ui.driving import click, dialog
from tests.ui.floor.driving import pick


def test_a_pass_without_moves_offers_a_way_out_that_one_undo_takes_back(window, desk, session, qtbot):
    floor = window.open_screen("floor")
    arrive(desk, "Ana", "Bo", "Cy", "Di")
    games.start(desk, add_battle(desk, "Table 1", "1v1", "Ana", "Bo"))
    assert not propose(desk).moves
    session.refresh()
    qtbot.waitUntil(floor.ways_out.isVisible, timeout=60_000)
    click(floor.ways_out, "Seat 2")
    assert seating(desk) == {"Table 1": ["Ana", "Bo"], "Table 2": ["Cy", "Di"]}
    assert not floor.ways_out.isVisible()
    undo.undo(desk)
    assert [battle.name for battle in read_floor(desk).battles.values()] == ["Table 1"]


def test_apply_stays_where_it_is_when_the_ways_out_arrive(window, desk, session, qtbot):
    floor = window.open_screen("floor")
    arrive(desk, "Ana", "Bo", "Cy", "Di")
    add_battle(desk, "Table 1", "1v1")
    assert propose(desk).moves
    session.refresh()
    floor.proposal.parentWidget().layout().activate()
    before = floor.proposal.geometry()
    assert not floor.ways_out.isVisible()
    qtbot.waitUntil(floor.ways_out.isVisible, timeout=60_000)
    floor.proposal.parentWidget().layout().activate()
    assert floor.proposal.geometry() == before


@pytest.mark.parametrize("words", ["stayed in", "could start with"])
def test_a_way_out_seats_as_many_as_it_said_and_the_next_pass_agrees(desk, words):
    lobby = case("lobbies/costly-guarantee.json")[0]["lobby"]
    for each in lobby["players"]:
        arrive(desk, each["name"])
        like(desk, each["name"], **each["preferences"])
    for each in lobby["battles"]:
        sitters = [player["name"] for player in lobby["players"] if player.get("battle") == each["name"]]
        add_battle(desk, each["name"], each["category"], *sitters)
    seen = snapshot.take(desk)
    [offer] = [offer for offer in ways_out.find(seen.lobby) if words in offer.way.sentence]
    ways_out.take(desk, seen, offer)
    floor = read_floor(desk)
    assert sum(len(b.seated) for b in floor.battles.values() if not floor.obstacle(b)) == offer.way.seated
    assert sum(map(len, propose(desk).bins.values())) >= offer.way.seated
    with pytest.raises(Refusal, match="The floor has changed"):
        ways_out.take(desk, seen, offer)


def test_the_pool_and_why_tell_what_somebody_waits_for(window, desk, session, clock, qtbot):
    floor = window.open_screen("floor")
    arrive(desk, "Ana", "Bo", "Cy", "Di", "Ed")
    table = add_battle(desk, "Table", "1v1", "Ana", "Bo")
    games.start(desk, table)
    clock.advance(600)
    games.finish(desk, table, [1, 2])
    session.do(presence.move, ids(desk, "Cy", "Di"), table)
    games.start(desk, table)
    clock.advance(240)
    session.refresh()
    told = "Waiting for Table to end, to play 1v1: about 6 min"
    assert told in floor.pool.source.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    pick(floor, "Ed")
    floor.players.why.trigger()
    qtbot.waitUntil(lambda: dialog(floor, WhyDialog).wait.text() == f"{told}.", timeout=60_000)


def test_why_recalls_the_pass_that_gave_the_seats_away(window, desk, session, clock, qtbot):
    floor = window.open_screen("floor")
    arrive(desk, "Ana", "Bo")
    clock.advance(60)
    arrive(desk, "Cy")
    table = add_battle(desk, "Table", "1v1")
    proposal = propose(desk)
    proposals.apply(desk)
    games.start(desk, table)
    clock.advance(120)
    session.refresh()
    pick(floor, "Cy")
    floor.players.why.trigger()
    why = dialog(floor, WhyDialog)
    qtbot.waitUntil(why.earlier.isVisible, timeout=60_000)
    assert "Bo has waited longer (1:00 against 0:00)" in why.earlier.text()
    went = []
    session.navigated.connect(lambda screen, target: went.append((screen, target[0].source)))
    click(why, "Show the deciding step")
    assert went == [("passes", proposal.pass_id)]
