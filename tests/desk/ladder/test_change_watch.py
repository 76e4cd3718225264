from console.desk import undo
from console.desk.core import rating_backlog
from console.desk.floor import presence
from console.desk.identity import erasure
from console.desk.ladder import corrections, levels
from console.desk.ladder.change_watch import ANYTHING, LadderWatch
from console.desk.league import roster
from tests.evening import EVENING, duel, ids


def test_only_what_can_change_a_board_is_news(desk):
    roster.add(desk, ["Ana", "Bo"])
    watch = LadderWatch(desk)
    steps = [
        (lambda: None, True),
        (lambda: None, False),
        (lambda: presence.arrive(desk, ["Ana"]), False),
        (lambda: (duel(desk.acting_as("phone"), "Ana", "Bo"), presence.arrive(desk, ["Bo"])), True),
        (lambda: levels.set_level(desk, ids(desk, "Bo"), 9), True),
        (lambda: undo.undo(desk), True),
        (lambda: undo.redo(desk), True),
        (lambda: erasure.erase(desk, *ids(desk, "Bo")), True),
    ]
    for number, (step, is_news) in enumerate(steps):
        step()
        assert bool(watch.news()) == is_news, number


def test_the_end_of_a_long_replay_is_news(desk, monkeypatch):
    roster.add(desk, ["Ana", "Bo"])
    monkeypatch.setattr(rating_backlog, "SLICE_IN_ACTION", 0)
    duel(desk, "Ana", "Bo")
    watch = LadderWatch(desk)
    watch.news()
    rating_backlog.catch_up(desk.store)
    assert [watch.news(), watch.news()] == [ANYTHING, None]


def test_only_a_result_that_follows_all_others_leaves_other_histories_alone(desk):
    roster.add(desk, ["Ana", "Bo", "Cy"])
    watch = LadderWatch(desk)
    watch.news()
    latest = duel(desk, "Ana", "Bo", EVENING - 10)
    assert watch.news().players == set(ids(desk, "Ana", "Bo"))
    duel(desk, "Ana", "Cy", EVENING - 20)
    assert watch.news() == ANYTHING
    corrections.set_voided(desk, [latest], True)
    assert watch.news() == ANYTHING
