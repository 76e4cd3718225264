import pytest

from console.desk import undo
from console.desk.events import events
from console.desk.floor import games, presence
from console.desk.identity import erasure, merging
from console.desk.lab import timeline
from console.desk.league import roster
from console.desk.queues import tickets as queue_tickets
from console.lobby import State
from tests.evening import EVENING, add_battle, arrive, category, ids, propose


def drawn(desk):
    """By row, each stint with its minutes."""
    found = timeline.of_event(desk, events.find(desk))
    return {
        lane.name: [
            (str(s.doing), round((s.start - EVENING) / 60), round((s.end - EVENING) / 60))
            for s in lane.stints
        ]
        for lane in (*found.battles, *found.players)
    }


@pytest.fixture
def duel(desk, clock):
    """Ana and Bo have played from minute 5 to minute 20, while Cy waited."""
    arrive(desk, "Ana", "Bo", "Cy")
    table = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    clock.advance(300)
    games.start(desk, table)
    clock.advance(900)
    games.finish(desk, table, [1, 2])
    return table


def test_it_shows_who_waited_played_queued_and_was_away(desk, clock, duel):
    ana, bo, cy = ids(desk, "Ana", "Bo", "Cy")
    presence.set_state(desk, [ana], State.AWAY)
    queue_tickets.join(desk, [cy], category(desk, "1v1"))
    clock.advance(120)
    presence.check_out(desk, [bo])
    clock.advance(180)
    arrive(desk, "Bo")
    clock.advance(60)
    assert list(drawn(desk).items()) == [
        ("Duel", [("playing", 5, 20)]),
        ("Cy", [("waiting", 0, 20), ("queued", 20, 26)]),
        ("Ana", [("waiting", 0, 5), ("playing", 5, 20), ("away", 20, 26)]),
        ("Bo", [("waiting", 0, 5), ("playing", 5, 20), ("waiting", 20, 22), ("waiting", 25, 26)]),
    ]


def test_an_undone_result_leaves_the_game_running(desk, clock, duel):
    clock.advance(60)
    undo.undo(desk)
    assert drawn(desk)["Ana"] == [("waiting", 0, 5), ("playing", 5, 21)]


def test_an_event_takes_up_those_who_were_already_here(desk, clock, duel):
    presence.set_state(desk, ids(desk, "Ana"), State.AWAY)
    clock.advance(60)
    events.start(desk, "Late night")
    clock.advance(600)
    events.end(desk)
    clock.advance(600)
    assert drawn(desk) == {
        "Bo": [("waiting", 21, 31)],
        "Cy": [("waiting", 21, 31)],
        "Ana": [("away", 21, 31)],
    }


def test_a_merge_makes_one_row_and_erasing_or_removing_leaves_none(desk, clock, duel):
    ana, bo, cy = ids(desk, "Ana", "Bo", "Cy")
    merging.merge(desk, ana, [cy])
    clock.advance(60)
    presence.set_state(desk, [ana], State.AWAY)
    [di] = arrive(desk, "Di")
    clock.advance(60)
    presence.check_out(desk, [di])
    roster.remove(desk, [di])
    erasure.erase(desk, bo)
    assert drawn(desk) == {
        "Duel": [("playing", 5, 20)],
        "Ana": [("waiting", 0, 5), ("playing", 5, 20), ("waiting", 20, 21), ("away", 21, 22)],
    }


def test_the_passes_that_left_somebody_out_are_found_under_their_old_name(desk):
    ana, _, cy = arrive(desk, "Ana", "Bo", "Cy")
    add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    made = [propose(desk).pass_id for _ in range(2)]
    roster.rename(desk, cy, "Cyrus")
    assert timeline.leaving_out(desk, cy, made) == dict.fromkeys(made, "Cy")
    assert timeline.leaving_out(desk, ana, made) == {}
