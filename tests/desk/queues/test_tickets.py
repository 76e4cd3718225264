import pytest

from console.desk import undo
from console.desk.background import queues
from console.desk.floor import presence
from console.desk.floor.state import read_floor
from console.desk.queues import search as queue_search
from console.desk.queues import settings as queue_settings
from console.desk.queues import state as queue_state
from console.desk.queues import tickets as queue_tickets
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.flexmatch.queue import TicketStatus
from console.workers import WorkerLost
from tests.desk.queueing import (
    LEVELS,
    accepting,
    enqueue,
    keeper_of,
    queued,
    set_levels,
    statuses,
    tick,
    ticket_rows,
)
from tests.evening import add_battle, arrive, category, ids, like, offer_to, seating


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
    with pytest.raises(Refusal, match="Bo has set Teams to never"):
        enqueue(desk, "teams", "Ana")
    category_setup.change(desk, category(desk, "coop"), min_level=5)
    with pytest.raises(Refusal, match="needs level 5"):
        enqueue(desk, "coop", "Ana")
    with pytest.raises(Refusal, match="can never be matched"):
        enqueue(desk, "1v1", "Ana")
    assert ticket_rows(desk) == []


def test_a_later_never_ends_the_ticket_even_in_a_match(desk):
    enqueue(desk, "1v1", "Ana", "Bo")
    tick(desk)
    like(desk, "Bo", duel="never")
    add_battle(desk, "Duel", "1v1")
    tick(desk)
    assert seating(desk) == {}
    assert statuses(desk) == {"Ana": TicketStatus.SEARCHING}


def test_a_party_has_one_ticket_and_one_team(desk):
    add_battle(desk, "Table", "teams")
    presence.form_party(desk, arrive(desk, "Ana", "Bo", "Cy"))
    enqueue(desk, "teams", "Ana", "Di", "Ed", "Flo")
    assert len(ticket_rows(desk)) == 4
    tick(desk)
    [battle] = read_floor(desk).battles.values()
    assert ["Ana", "Bo", "Cy"] in [[player.name for player in team] for team in battle.teams]


def test_it_searches_only_for_a_change_or_an_expansion(desk, clock, monkeypatch):
    turns, work_out = [], queue_search.work_out
    monkeypatch.setattr(queue_search, "work_out", lambda *given: turns.append(1) or work_out(*given))
    add_battle(desk, "Duel", "1v1")
    category_setup.publish_rule_set(desk, category(desk, "1v1"), LEVELS)
    enqueue(desk, "1v1", "Ana", "Bo")
    set_levels(desk, Ana=10, Bo=25)
    keeper = keeper_of(desk)
    keeper.tick(read_floor(desk))
    arrive(desk, "Cy")
    clock.advance(59)
    floor = read_floor(desk)
    keeper.tick(floor)
    assert len(turns) == 1
    assert seating(desk) == {}
    clock.advance(1)
    keeper.tick(floor)
    assert seating(desk) == {"Duel": ["Ana", "Bo"]}


def test_a_ticket_that_times_out_says_what_blocked_it_under_present_names(desk, clock):
    category_setup.publish_rule_set(desk, category(desk, "1v1"), LEVELS)
    enqueue(desk, "1v1", "Ana", "Bo")
    set_levels(desk, Ana=10, Bo=90)
    tick(desk)
    clock.advance(1800)
    tick(desk)
    assert queued(desk) == []
    first = ticket_rows(desk)[0]
    assert first.status == TicketStatus.TIMED_OUT
    assert "Close fails" in first.message
    assert "Bo" not in first.message


def test_a_match_goes_ahead_once_all_accept(desk, clock):
    accepting(desk)
    add_battle(desk, "Duel", "1v1")
    ana, bo = enqueue(desk, "1v1", "Ana", "Bo")
    tick(desk)
    queue_tickets.answer(desk, [ana])
    tick(desk)
    offer = offer_to(desk, ana)
    assert (offer.awaited, offer.deadline, seating(desk)) == ({bo}, clock() + 60, {})
    queue_tickets.answer(desk, [bo])
    tick(desk)
    assert seating(desk) == {"Duel": ["Ana", "Bo"]}
    assert offer_to(desk, ana) is None


@pytest.mark.parametrize("refuses", [True, False])
def test_whoever_accepted_a_dropped_match_keeps_their_age(desk, clock, refuses):
    accepting(desk)
    ana, bo = enqueue(desk, "1v1", "Ana", "Bo")
    began = clock()
    tick(desk)
    queue_tickets.answer(desk, [ana])
    if refuses:
        queue_tickets.answer(desk, [bo], accept=False)
    else:
        clock.advance(60)
        with pytest.raises(Refusal, match="time to accept"):
            queue_tickets.answer(desk, [bo])
    tick(desk)
    assert statuses(desk) == {"Ana": TicketStatus.SEARCHING}
    assert [(row.created_at, row.status) for row in ticket_rows(desk)] == [
        (began, "SEARCHING"),
        (began, "CANCELLED"),
    ]


def test_calling_off_a_match_frees_its_players(desk):
    enqueue(desk, "1v1", "Ana", "Bo")
    tick(desk)
    queue_tickets.call_off(desk, ticket_rows(desk)[0].id)
    assert queued(desk) == []
    assert {row.status for row in ticket_rows(desk)} == {"FAILED"}


def test_a_finding_is_dropped_if_one_of_its_tickets_has_gone(desk, clock):
    duel = category(desk, "1v1")
    enqueue(desk, "1v1", "Ana", "Bo")
    with desk.reading():
        turn, _ = queue_search.plan(desk, queue_state.load(desk, read_floor(desk), duel), clock())
    finding = queue_search.work_out(turn, clock())
    queue_tickets.leave(desk, ids(desk, "Bo"))
    assert not queue_search.conclude(desk, duel, turn, finding)
    undo.undo(desk)
    enqueue(desk, "1v1", "Cy")
    assert queue_search.conclude(desk, duel, turn, finding)


def test_a_lost_search_rests_its_queue_and_is_tried_again(desk, clock):
    class Flaky:
        lost = False

        def call(self, function, *arguments, timeout):
            if not self.lost:
                self.lost = True
                raise WorkerLost("Gone.")
            return function(*arguments)

    enqueue(desk, "1v1", *"ABCD")
    keeper, floor = queues.QueueScheduler(desk, Flaky()), read_floor(desk)
    with pytest.raises(WorkerLost):
        keeper.tick(floor)
    keeper.tick(floor)
    assert set(statuses(desk).values()) == {TicketStatus.SEARCHING}
    clock.advance(queues.REST)
    keeper.tick(floor)
    assert set(statuses(desk).values()) == {TicketStatus.PLACING}


def test_each_category_has_its_own_queue_settings(desk, clock):
    queue_settings.change(desk, category(desk, "1v1"), {"request_timeout": 60})
    enqueue(desk, "1v1", "Ana")
    enqueue(desk, "teams", "Bo")
    clock.advance(61)
    tick(desk)
    assert queued(desk) == ["Bo"]
    queue_settings.change(desk, category(desk, "ffa"), {"request_timeout": 30}, everywhere=True)
    assert queue_settings.of(desk, category(desk, "1v1")).request_timeout == 30
    tick(desk)
    assert queued(desk) == []
