"""The record of passes, and the answer to "why?" for anyone on the floor."""

import pytest

from console.desk.core import stored_settings
from console.desk.core.action import AUTOMATIC
from console.desk.core.stored_settings import FloorSettings
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.juggling import passes, proposals, snapshot, why
from console.desk.league import roster
from console.desk.tournaments import calling
from console.juggler import juggle
from console.juggler.debug import trace
from console.lobby import Battle, JugglerRules, State
from console.rating.state import DAY
from tests import evening
from tests.desk.cups import Cup
from tests.desk.queueing import enqueue, tick
from tests.juggler.lobbies import crowd, example, lobby_of, random_lobby, with_rules
from tests.stored_passes import store_pass

IDLE = lobby_of([Battle("Duel", "1v1")], crowd("P", 1))


@pytest.fixture
def battles(desk):
    stored_settings.change(desk, JugglerRules, {"strategy": "classic"})
    return evening.six_players(desk)


def on_record(desk, name):
    floor = read_floor(desk)
    return why.on_record(desk, floor, floor.attendees[evening.ids(desk, name)[0]])


def from_trial(desk, name):
    assert on_record(desk, name) is None
    return why.from_trial(trace(snapshot.take(desk).lobby), name)


def test_a_stored_pass_comes_back_whole(desk):
    for seed in range(10):
        lobby = random_lobby(seed, fairness=True)
        stored = passes.retrace(passes.packed(desk, store_pass(desk, lobby)))
        assert stored.outcome == juggle(lobby)
        assert stored.steps == trace(lobby).steps
        assert not stored.differs


def test_a_stored_search_is_never_run_again(desk, monkeypatch):
    pass_id = store_pass(
        desk, with_rules(lobby_of([Battle("A", "1v1"), Battle("B", "1v1")], crowd("P", 4)), strategy="best")
    )
    monkeypatch.setattr("console.juggler.strategies.run_best", lambda lobby: pytest.fail("searched again"))
    assert len(passes.retrace(passes.packed(desk, pass_id)).outcome.seats()) == 4


def test_idle_automatic_passes_fold_into_one(desk):
    automatic = desk.acting_as(AUTOMATIC)
    for actor, lobby in [*[(automatic, IDLE)] * 3, (automatic, example()), (desk, IDLE), (automatic, IDLE)]:
        store_pass(actor, lobby)
    assert [(each.moves, each.repeats) for each in passes.listed(desk)] == [(0, 1), (0, 1), (3, 1), (0, 3)]


@pytest.mark.parametrize(("days", "kept"), [(7, 2), (0, 3)])
def test_retention(desk, clock, days, kept):
    stored_settings.change(desk, FloorSettings, {"keep_passes": days})
    for _ in range(3):
        store_pass(desk, example())
        clock.advance(5 * DAY)
    assert len(passes.listed(desk)) == kept


def test_the_answer_follows_a_player_from_proposal_to_game(desk, clock, battles):
    assert from_trial(desk, "Bo").startswith("A pass now would move Bo to Duel: ")
    pass_id = evening.propose(desk).pass_id
    assert on_record(desk, "Bo").sentence.startswith("The proposal moves Bo to Duel: ")
    proposals.apply(desk)
    clock.advance(10)
    evening.propose(desk)
    roster.rename(desk, evening.ids(desk, "Bo")[0], "Beau")
    moved = on_record(desk, "Beau")
    assert moved.sentence.startswith("Beau was moved to Duel: ")
    assert moved.decided == (pass_id, evening.EVENING, "Bo")
    assert from_trial(desk, "Ana").startswith("Ana stays in Duel")
    games.start(desk, battles[0])
    assert on_record(desk, "Beau").sentence.startswith("Beau is playing in Duel, and was moved there: ")
    assert on_record(desk, "Ana") == ("Ana is playing in Duel, and nobody is moved during a game.", None)


def test_a_move_is_no_longer_the_answer_once_its_battle_is_short(desk, battles):
    evening.propose(desk)
    proposals.apply(desk)
    presence.set_state(desk, evening.ids(desk, "Ana"), State.AWAY)
    assert from_trial(desk, "Bo").startswith("Bo has no game: Bo is in the cooldown")
    assert from_trial(desk, "Ana") == "Ana is away, and so takes no part in the pass."


def test_a_dropped_move_is_not_the_answer(desk, battles):
    evening.propose(desk)
    proposals.set_dropped(desk, evening.ids(desk, "Bo")[0])
    assert on_record(desk, "Bo") is None


def test_someone_in_a_queue_and_then_in_its_match(desk):
    evening.add_battle(desk, "Duel", "1v1")
    enqueue(desk, "1v1", "Ana")
    assert on_record(desk, "Ana").sentence.startswith("Ana is in the 1v1 queue")
    enqueue(desk, "1v1", "Bo")
    tick(desk)
    assert on_record(desk, "Ana").sentence.startswith("Ana has a seat reserved in Duel")


def test_a_battle_that_a_tournament_has_taken_is_not_called_unmanaged(desk):
    evening.arrive(desk, "Ana", "Bo", "Cy")
    evening.add_battle(desk, "Duel", "1v1")
    Cup(desk, ["Ana", "Bo"])
    calling.tick(desk)
    assert "every managed 1v1 battle is running or reserved for a match" in from_trial(desk, "Cy")
