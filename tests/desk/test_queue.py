import json
import random
from contextlib import suppress

import pytest

from console.desk import (
    battles,
    categories,
    games,
    options,
    presence,
    queue,
    queue_keeper,
    queue_notes,
    queue_search,
    queue_state,
    roster,
    rulesets,
    snapshot,
    undo,
)
from console.desk.core import AUTOMATIC, editing
from console.desk.database import open_desk
from console.desk.floor import present, read_floor
from console.desk.queue_names import Masker
from console.errors import Refusal
from console.flexmatch.queue import QueueSettings, Status
from console.lobby import State
from console.store import bulk
from console.store.models.floor import StationsRow
from console.store.models.queue import TicketRow
from tests.desk.queueing import LEVELS, enqueue, keeper_of, queued, set_levels, statuses, tend, ticket_rows
from tests.evening import add_battle, arrive, category, ids, like, seating


def accepting(desk):
    options.change(desk, QueueSettings, {"acceptance_required": True})


def test_a_match_takes_a_free_battle_with_its_teams_fixed(desk):
    add_battle(desk, "Duel", "1v1")
    enqueue(desk, "1v1", "Ana", "Bo", "Cy")
    tend(desk)
    [battle] = read_floor(desk).battles.values()
    assert [[player.name for player in team] for team in battle.teams] == [["Ana"], ["Bo"]]
    assert battle.reserved
    assert battle.seated[0].because == "matched by the 1v1 queue"
    assert queued(desk) == ["Cy"]
    assert "Cy" not in [player.name for player in snapshot.take(desk).lobby.players]


def test_a_match_waits_for_a_battle_across_a_restart(desk, clock):
    arrive(desk, "Di", "Ed")
    duel = add_battle(desk, "Duel", "1v1", "Di", "Ed")
    add_battle(desk, "Private", "1v1", managed=False)
    games.start(desk, duel)
    enqueue(desk, "1v1", "Ana", "Bo")
    tend(desk)
    assert statuses(desk) == {"Ana": Status.PLACING, "Bo": Status.PLACING}
    reopened = open_desk(desk.store.path, clock=clock)
    games.finish(reopened, duel, [1, 2])
    tend(reopened)
    reopened.close()
    assert seating(desk) == {"Duel": ["Ana", "Bo"]}


@pytest.mark.parametrize(("match_first", "winners"), [(True, ["Ana", "Bo"]), (False, ["Di", "Ed"])])
def test_a_match_goes_ahead_of_those_whom_the_juggler_seated_later(desk, clock, match_first, winners):
    def juggle():
        with editing(desk) as edit:
            floor = read_floor(desk)
            presence.place(edit, floor, present(desk, floor, ids(desk, "Di", "Ed")), duel, manual=False)

    def match():
        enqueue(desk, "1v1", "Ana", "Bo")
        tend(desk)

    arrive(desk, "Di", "Ed", "Flo", "Gus")
    duel = add_battle(desk, "Duel", "1v1", "Flo", "Gus")
    games.start(desk, duel)
    for step in (match, juggle) if match_first else (juggle, match):
        step()
        clock.advance(5)
    games.finish(desk, duel, [1, 2])
    tend(desk)
    assert seating(desk) == {"Duel": winners}


def test_matches_that_are_seated_together_share_out_battles_and_stations(desk):
    [pcs] = battles.save_stations(desk, "PCs", 5).created(StationsRow)
    for name in ("One", "Two", "Three"):
        add_battle(desk, name, "1v1", stations=pcs)
    enqueue(desk, "1v1", *"ABCDEF")
    tend(desk)
    assert seating(desk) == {"One": ["A", "B"], "Two": ["C", "D"]}


def test_a_match_leaves_the_stations_of_those_who_are_seated(desk):
    [pcs] = battles.save_stations(desk, "PCs", 3).created(StationsRow)
    arrive(desk, "Di", "Ed")
    add_battle(desk, "One", "1v1", "Di", "Ed", stations=pcs)
    add_battle(desk, "Two", "1v1", stations=pcs)
    enqueue(desk, "1v1", "Ana", "Bo")
    tend(desk)
    assert queued(desk) == ["Ana", "Bo"]


@pytest.mark.parametrize(("key", "seats", "seated"), [("teams", 8, 8), ("teams", 7, 7), ("ffa", 4, 4)])
def test_a_match_is_no_larger_than_the_largest_battle(desk, key, seats, seated):
    add_battle(desk, "Table", key, seats=seats)
    enqueue(desk, key, *"ABCDEFGHIJ")
    tend(desk)
    assert len(seating(desk)["Table"]) == seated


def test_an_expansion_cannot_outgrow_the_battle(desk, clock):
    growing = {
        "ruleLanguageVersion": "1.0",
        "teams": [{"name": "crew", "minPlayers": 2, "maxPlayers": 3}],
        "expansions": [{"target": "teams[crew].maxPlayers", "steps": [{"waitTimeSeconds": 5, "value": 9}]}],
    }
    rulesets.publish(desk, category(desk, "coop"), json.dumps(growing))
    add_battle(desk, "Table", "coop", seats=3)
    enqueue(desk, "coop", *"ABCDEF")
    clock.advance(5)
    tend(desk)
    assert seating(desk) == {"Table": ["A", "B", "C"]}


def test_only_whole_names_are_masked_and_the_longest_wins():
    masker = Masker({"Bo": 1, "Bo Jo": 2, "***": 3, "Jo": 4})
    assert masker.sentence("Bo's Bob, Bo Jo and ***.").replace("\x1f", "#") == "#1#'s Bob, #2# and #3#."


def test_a_player_is_in_one_place_at_a_time(desk):
    arrive(desk, "Ana")
    duel = add_battle(desk, "Duel", "1v1", "Ana")
    enqueue(desk, "ffa", "Ana")
    assert seating(desk) == {}
    enqueue(desk, "1v1", "Ana")
    assert [row.status for row in ticket_rows(desk)] == ["CANCELLED", "SEARCHING"]
    with pytest.raises(Refusal, match="Ana is already in the 1v1 queue"):
        enqueue(desk, "1v1", "Ana")
    presence.move(desk, ids(desk, "Ana"), duel)
    assert queued(desk) == []


def test_never_and_levels_count_for_a_whole_party(desk):
    presence.form_party(desk, arrive(desk, "Ana", "Bo"))
    like(desk, "Bo", teams="never")
    with pytest.raises(Refusal, match="Bo never plays Teams"):
        enqueue(desk, "teams", "Ana")
    categories.change(desk, category(desk, "coop"), min_level=5)
    with pytest.raises(Refusal, match="needs level 5"):
        enqueue(desk, "coop", "Ana")
    with pytest.raises(Refusal, match="can never be matched"):
        enqueue(desk, "1v1", "Ana")
    assert ticket_rows(desk) == []


def test_a_later_never_ends_the_ticket_even_in_a_match(desk):
    enqueue(desk, "1v1", "Ana", "Bo")
    tend(desk)
    like(desk, "Bo", duel="never")
    add_battle(desk, "Duel", "1v1")
    tend(desk)
    assert seating(desk) == {}
    assert statuses(desk) == {"Ana": Status.SEARCHING}


def test_a_party_has_one_ticket_and_one_team(desk):
    add_battle(desk, "Table", "teams")
    presence.form_party(desk, arrive(desk, "Ana", "Bo", "Cy"))
    enqueue(desk, "teams", "Ana", "Di", "Ed", "Flo")
    assert len(ticket_rows(desk)) == 4
    tend(desk)
    [battle] = read_floor(desk).battles.values()
    assert ["Ana", "Bo", "Cy"] in [[player.name for player in team] for team in battle.teams]


def test_it_searches_only_for_a_change_or_an_expansion(desk, clock, monkeypatch):
    turns, work_out = [], queue_search.work_out
    monkeypatch.setattr(queue_search, "work_out", lambda *given: turns.append(1) or work_out(*given))
    add_battle(desk, "Duel", "1v1")
    rulesets.publish(desk, category(desk, "1v1"), LEVELS)
    enqueue(desk, "1v1", "Ana", "Bo")
    set_levels(desk, Ana=10, Bo=25)
    keeper = keeper_of(desk)
    keeper.tend(read_floor(desk))
    arrive(desk, "Cy")
    clock.advance(59)
    floor = read_floor(desk)
    keeper.tend(floor)
    assert len(turns) == 1
    assert seating(desk) == {}
    clock.advance(1)
    keeper.tend(floor)
    assert seating(desk) == {"Duel": ["Ana", "Bo"]}


def test_a_ticket_that_times_out_says_what_blocked_it_under_present_names(desk, clock):
    rulesets.publish(desk, category(desk, "1v1"), LEVELS)
    enqueue(desk, "1v1", "Ana", "Bo")
    set_levels(desk, Ana=10, Bo=90)
    tend(desk)
    clock.advance(1800)
    tend(desk)
    assert queued(desk) == []
    first = ticket_rows(desk)[0]
    assert first.status == Status.TIMED_OUT
    assert "Close fails" in first.message
    assert "Bo" not in first.message


def test_searching_does_not_stand_in_the_way_of_undo(desk):
    enqueue(desk, "1v1", "Ana")
    tend(desk)
    undo.undo(desk)
    assert queued(desk) == []
    assert ticket_rows(desk) == []
    undo.redo(desk)
    assert queued(desk) == ["Ana"]


def test_a_reverted_match_is_not_made_again_at_once(desk, clock):
    add_battle(desk, "Duel", "1v1")
    enqueue(desk, "1v1", "Ana", "Bo")
    keeper = keeper_of(desk)
    desk.listeners.append(keeper.hear)
    keeper.tend(read_floor(desk))
    [latest, *_] = undo.activity(desk)
    assert (latest.actor, latest.label) == (AUTOMATIC, "1v1 queue: 1 match found; Ana and Bo to Duel")
    undo.revert(desk, latest.id)
    floor = read_floor(desk)
    keeper.tend(floor)
    assert queued(desk) == ["Ana", "Bo"]
    clock.advance(queue_keeper.REST)
    keeper.tend(floor)
    assert queued(desk) == []


def test_leaving_breaks_a_match_and_undo_mends_it(desk):
    enqueue(desk, "1v1", "Ana", "Bo")
    tend(desk)
    for leave in (queue.leave, presence.check_out):
        leave(desk, ids(desk, "Bo"))
        tend(desk)
        assert statuses(desk) == {"Ana": Status.SEARCHING}
        undo.undo(desk)
        assert statuses(desk) == {"Ana": Status.PLACING, "Bo": Status.PLACING}


def test_a_match_goes_ahead_once_all_accept(desk, clock):
    accepting(desk)
    add_battle(desk, "Duel", "1v1")
    ana, bo = enqueue(desk, "1v1", "Ana", "Bo")
    tend(desk)
    queue.answer(desk, [ana])
    tend(desk)
    offer = queue.offer_to(desk, ana)
    assert (offer.awaited, offer.deadline, seating(desk)) == ({bo}, clock() + 60, {})
    queue.answer(desk, [bo])
    tend(desk)
    assert seating(desk) == {"Duel": ["Ana", "Bo"]}
    assert queue.offer_to(desk, ana) is None


@pytest.mark.parametrize("refuses", [True, False])
def test_whoever_accepted_a_dropped_match_keeps_their_age(desk, clock, refuses):
    accepting(desk)
    ana, bo = enqueue(desk, "1v1", "Ana", "Bo")
    began = clock()
    tend(desk)
    queue.answer(desk, [ana])
    if refuses:
        queue.answer(desk, [bo], accept=False)
    else:
        clock.advance(60)
        with pytest.raises(Refusal, match="time to accept"):
            queue.answer(desk, [bo])
    tend(desk)
    assert statuses(desk) == {"Ana": Status.SEARCHING}
    assert [(row.created_at, row.status) for row in ticket_rows(desk)] == [
        (began, "SEARCHING"),
        (began, "CANCELLED"),
    ]


def test_calling_off_a_match_frees_its_players(desk):
    enqueue(desk, "1v1", "Ana", "Bo")
    tend(desk)
    queue.call_off(desk, ticket_rows(desk)[0].id)
    assert queued(desk) == []
    assert {row.status for row in ticket_rows(desk)} == {"FAILED"}


def running_coop(desk, **plan):
    categories.change(desk, category(desk, "coop"), min_players=2)
    arrive(desk, "Ana", "Bo")
    battle = add_battle(desk, "Chickens", "coop", "Ana", "Bo", **plan)
    games.start(desk, battle)
    return battle


def test_backfill_fills_only_the_seats_that_the_battle_has(desk):
    battle = running_coop(desk, seats=3)
    arrive(desk, "Zed")
    add_battle(desk, "Hall", "coop", "Zed")
    queue.request_backfill(desk, battle)
    enqueue(desk, "coop", "Cy", "Di")
    tend(desk)
    assert [player.name for player in read_floor(desk).battles[battle].playing] == ["Ana", "Bo", "Cy"]
    with pytest.raises(Refusal, match="no free place"):
        queue.request_backfill(desk, battle)
    games.finish(desk, battle, [1])


def test_automatic_backfill_asks_by_itself(desk):
    options.change(desk, QueueSettings, {"backfill_mode": "AUTOMATIC"})
    running_coop(desk)
    enqueue(desk, "coop", "Cy")
    tend(desk)
    assert seating(desk) == {"Chickens": ["Ana", "Bo", "Cy"]}


def test_a_request_for_backfill_ends_with_its_game(desk):
    battle = running_coop(desk)
    queue.request_backfill(desk, battle)
    games.finish(desk, battle, [1])
    battles.remove(desk, battle)
    tend(desk)
    assert [(row.status, row.message) for row in ticket_rows(desk)] == [("CANCELLED", "The battle is over.")]


def test_a_finding_is_dropped_if_one_of_its_tickets_has_gone(desk, clock):
    duel = category(desk, "1v1")
    enqueue(desk, "1v1", "Ana", "Bo")
    with desk.reading():
        turn, _ = queue_search.plan(desk, queue_state.load(desk, read_floor(desk), duel), clock())
    finding = queue_search.work_out(turn, clock())
    queue.leave(desk, ids(desk, "Bo"))
    assert not queue_search.conclude(desk, duel, turn, finding)
    undo.undo(desk)
    enqueue(desk, "1v1", "Cy")
    assert queue_search.conclude(desk, duel, turn, finding)


def test_no_name_is_stored_and_a_kept_search_outlives_its_players(desk):
    add_battle(desk, "Duel", "1v1")
    ana, bo, _ = enqueue(desk, "1v1", "Anastasia", "Bodhi", "Cyrus")
    tend(desk)
    with desk.reading():
        stored = json.dumps(
            [list(bulk.execute(f"SELECT * FROM {t}")) for t in ("ticket", "ticket_note", "search")]
        )
    assert not any(name in stored for name in ("Anastasia", "Bodhi", "Cyrus"))
    roster.rename(desk, ana, "Ana")
    presence.check_out(desk, [bo])
    roster.remove(desk, [bo])
    record, _ = queue_notes.kept_search(desk, ticket_rows(desk)[0].search)
    assert sorted(record.outcome.matches[0].teams.values()) == [("Ana",), (f"Removed player {bo}",)]
    assert record.trace()


def test_only_the_latest_ended_tickets_are_kept(desk, clock, monkeypatch):
    monkeypatch.setattr(queue_notes, "ENDED_KEPT", 2)
    enqueue(desk, "ffa", "Ana", "Bo")
    enqueue(desk, "teams", "Ana", "Bo")
    clock.advance(1800)
    tend(desk)
    assert [row.status for row in ticket_rows(desk)] == ["TIMED_OUT"] * 2


@pytest.mark.parametrize("seed", range(3))
def test_tickets_and_players_agree_whatever_is_done_and_undone(desk, clock, seed):
    rng = random.Random(seed)
    players = arrive(desk, *"ABCDEFG")
    categories.change(desk, category(desk, "coop"), min_players=2)
    tables = [add_battle(desk, "Duel", "1v1"), add_battle(desk, "Chickens", "coop", seats=3)]
    keys = [category(desk, key) for key in ("1v1", "coop")]
    options.change(desk, QueueSettings, {"acceptance_required": seed == 1, "backfill_mode": "AUTOMATIC"})
    setup, keeper = undo.activity(desk)[0].id, keeper_of(desk)

    def turn_one():
        if recent := [each for each in undo.activity(desk, 6) if each.id > setup]:
            undo.turn(desk, rng.choice(recent))

    deeds = [
        *[lambda: queue.join(desk, rng.sample(players, 2), rng.choice(keys))] * 2,
        *[lambda: keeper.tend(read_floor(desk)), turn_one] * 3,
        lambda: queue.leave(desk, [rng.choice(players)]),
        lambda: queue.answer(desk, [rng.choice(players)], rng.random() < 0.8),
        lambda: presence.set_state(desk, [rng.choice(players)], rng.choice([State.AWAY, State.READY])),
        lambda: presence.form_party(desk, rng.sample(players, 2)),
        lambda: presence.leave_party(desk, [rng.choice(players)]),
        lambda: games.start(desk, rng.choice(tables)),
        lambda: games.forfeit(desk, rng.choice(tables), 0),
        lambda: clock.advance(rng.choice([10, 70, 900])),
    ]
    for _ in range(70):
        with suppress(Refusal):
            rng.choice(deeds)()
        floor = read_floor(desk)
        with desk.reading():
            rows = TicketRow.select().where(TicketRow.ended_at.is_null())
            listed = {(player, row.id) for row in rows for player in row.players}
        waiting = [attendee for attendee in floor.attendees.values() if attendee.ticket]
        assert listed == {(attendee.id, attendee.ticket) for attendee in waiting}
        assert all(attendee.battle is None and attendee.state is State.READY for attendee in waiting)
        assert not undo.floor_faults(floor)
