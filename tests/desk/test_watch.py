from console.desk import derived, erasure, presence, roster, undo
from console.desk.watch import LadderWatch
from tests.evening import duel, ids


def test_only_what_can_change_a_board_is_news(desk):
    roster.add(desk, ["Ana", "Bo"])
    watch = LadderWatch(desk)
    steps = [
        (lambda: None, True),
        (lambda: None, False),
        (lambda: presence.arrive(desk, ["Ana"]), False),
        (lambda: (duel(desk.acting_as("phone"), "Ana", "Bo"), presence.arrive(desk, ["Bo"])), True),
        (lambda: roster.set_level(desk, ids(desk, "Bo"), 9), True),
        (lambda: undo.undo(desk), True),
        (lambda: undo.redo(desk), True),
        (lambda: erasure.erase(desk, *ids(desk, "Bo")), True),
    ]
    for number, (step, is_news) in enumerate(steps):
        step()
        assert watch.has_news() == is_news, number


def test_the_end_of_a_long_replay_is_news(desk, monkeypatch):
    roster.add(desk, ["Ana", "Bo"])
    monkeypatch.setattr(derived, "SLICE_IN_ACTION", 0)
    duel(desk, "Ana", "Bo")
    watch = LadderWatch(desk)
    watch.has_news()
    derived.catch_up(desk.store)
    assert [watch.has_news(), watch.has_news()] == [True, False]
