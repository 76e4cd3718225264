"""What must hold of any database."""

from console.desk import boards, categories, derived, undo
from console.desk.floor import read_floor
from console.lobby import State
from console.rating.replay import Replay


def assert_lawful(desk):
    floor = read_floor(desk)
    assert undo.floor_faults(floor) == []
    for attendee in floor.attendees.values():
        assert attendee.state is not State.PLAYING or None not in (attendee.battle, attendee.team)
        assert attendee.state is not State.AWAY or (attendee.battle, attendee.ticket) == (None, None)


def assert_ratings_equal_a_replay(desk):
    derived.catch_up(desk.store)
    for category in categories.listed(desk):
        replay = Replay(category.rating)
        with desk.reading():
            for _, game in derived.games(category.id):
                replay.play(game)
        board = boards.leaderboard(desk, category.id, everyone=True)
        assert {standing.player: standing.form for standing in board} == replay.forms
