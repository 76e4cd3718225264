import json

import pytest

from console.desk import challenges, undo
from console.desk.core.action import STAFF
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.identity import erasure, merging
from console.desk.juggling import proposals, snapshot
from console.desk.lan import access, self_service
from console.desk.league import bans, roster
from console.desk.queues import tickets
from console.errors import Refusal
from console.lobby import State
from console.lobby.codec import lobby_from_json, lobby_to_json
from console.names import likeness
from tests.desk.cups import Cup
from tests.evening import add_battle, arrive, category, duel, ids, like, propose, seating

DAY = 24 * 3600


def here(desk):
    return sorted(each.name for each in read_floor(desk).attendees.values())


def test_a_ban_checks_the_player_out_and_keeps_them_out_until_it_ends(desk, clock):
    ana, _ = arrive(desk, "Ana", "Bo")
    add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    bans.ban(desk, ana, 2, reason="Threw a chair")
    assert (here(desk), seating(desk)) == (["Bo"], {"Duel": ["Bo"]})
    for attempt in (
        lambda: presence.check_in(desk, [ana]),
        lambda: presence.arrive(desk, ["ANA"]),
        lambda: self_service.be(desk, ana, State.SPECTATING),
        lambda: access.join(desk, "Ana", access.new_token()),
        lambda: Cup(desk, ["Ana", "Bo"]),
    ):
        with pytest.raises(Refusal, match=r"^Ana is banned from all games until \d+ \w+ \d{4}, \d\d:\d\d\.$"):
            attempt()
    assert "chair" not in str(undo.activity(desk))
    clock.advance(2 * DAY)
    presence.check_in(desk, [ana])
    assert here(desk) == ["Ana", "Bo"]


def test_one_banned_name_does_not_hold_up_a_list(desk):
    bans.ban(desk, arrive(desk, "Ana")[0])
    assert presence.arrive(desk, ["Ana", "Bo"]).label == "Check in Bo, leaving out Ana (banned)"


def test_a_running_game_is_played_out(desk):
    ana, _ = arrive(desk, "Ana", "Bo")
    games.start(desk, battle := add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    bans.ban(desk, ana)
    assert here(desk) == ["Ana", "Bo"]
    games.finish(desk, battle, [1, 2])
    assert here(desk) == ["Bo"]


def test_a_ban_from_one_game_holds_on_every_way_to_a_seat(desk, clock):
    ana, bo = arrive(desk, "Ana", "Bo")
    duels, battle = category(desk, "1v1"), add_battle(desk, "Duel", "1v1", "Ana")
    duel(desk, "Bo", "Ana")
    presence.set_pinned(desk, [ana], True)
    bans.ban(desk, ana, 1, duels)
    presence.set_pinned(desk, [ana], False)
    assert (here(desk), seating(desk)) == (["Ana", "Bo"], {})
    like(desk, "Ana", duel="best")
    assert not propose(desk).moves
    for attempt in (
        lambda: presence.move(desk, [ana], battle),
        lambda: self_service.take_seat(desk, ana, battle),
        lambda: tickets.join(desk, [ana], duels),
        lambda: challenges.issue(desk, duels, ana, bo),
        lambda: Cup(desk, ["Ana", "Bo"]),
    ):
        with pytest.raises(Refusal, match="Ana is banned from 1v1"):
            attempt()
    stored = lobby_from_json(json.loads(json.dumps(lobby_to_json(snapshot.take(desk).lobby))))
    assert {player.name: player.banned_from for player in stored.players} == {"Ana": ("1v1",), "Bo": ()}
    add_battle(desk, "Melee", "ffa", "Ana")
    presence.move(desk, [ana], None)
    clock.advance(DAY)  # nothing is written when it ends
    propose(desk)
    proposals.apply(desk)
    assert seating(desk) == {"Duel": ["Ana", "Bo"]}


def test_a_tournament_waits_for_the_host_when_an_entrant_is_banned(desk):
    ana, _ = arrive(desk, "Ana", "Bo")
    add_battle(desk, "Duel", "1v1")
    cup = Cup(desk, ["Ana", "Bo"])
    bans.ban(desk, ana, category=category(desk, "1v1"))
    assert cup.shown.waiting_for == "Matches wait because Ana may not play 1v1 now."


@pytest.mark.parametrize(
    "name", ["Mal lory", "M4ll0ry", "Mallory2", "_mallory_", "Маllоrу", "Mállory", "Malory!"]
)
def test_a_new_spelling_is_turned_away_unless_the_desk_adds_it(desk, name):
    bans.ban(desk, arrive(desk, "Mallory")[0])
    with pytest.raises(Refusal, match="too like that of a player who is banned from all games for good"):
        access.join(desk.acting_as(access.PHONE + name), name, access.new_token())
    assert [member.name for member in roster.members(desk)] == ["Mallory"]
    presence.arrive(desk.acting_as("operator 2" if name.isascii() else STAFF + "Kim"), [name])
    assert here(desk) == [name]


def test_different_names_are_not_alike():
    names = ["Mallory", "Mal", "Valery", "Ana", "Ann", "007", "42", "李娜", "李伟", "🙂", "🙃"]
    assert len(set(map(likeness, names))) == len(names)


def test_a_ban_follows_a_rename_and_a_merge_and_outlasts_removal(desk):
    ana, smurf = arrive(desk, "Ana", "Smurf")
    bans.ban(desk, smurf)
    with pytest.raises(Refusal, match="Lift the ban first"):
        roster.remove(desk, [smurf])
    merging.merge(desk, ana, [smurf])
    assert here(desk) == []
    with pytest.raises(Refusal, match="too like"):
        presence.arrive(desk.acting_as(access.BOT + "Lobby"), ["5murf"])


def test_undo_takes_a_ban_back_but_cannot_bring_a_banned_player_in(desk):
    [ana] = arrive(desk, "Ana")
    leaving = presence.check_out(desk, [ana])
    bans.ban(desk, ana)
    with pytest.raises(Refusal, match="Ana is banned"):
        undo.revert(desk, leaving.logged_as)
    undo.undo(desk)
    undo.undo(desk)
    assert here(desk) == ["Ana"]


def test_lifted_bans_stay_on_record_until_the_name_is_erased(desk, clock):
    [ana] = arrive(desk, "Ana")
    bans.ban(desk, ana, reason="First")
    bans.ban(desk, ana, 3, reason="Second")
    assert [ban.until for ban in bans.in_force(desk)] == [clock() + 3 * DAY]
    bans.lift(desk, ana)
    assert (bans.in_force(desk), [each.reason for each in bans.record_of(desk, ana)]) == (
        [],
        ["Second", "First"],
    )
    with pytest.raises(Refusal, match="Ana is not banned"):
        bans.lift(desk, ana)
    erasure.erase(desk, *ids(desk, "Ana"))
    assert bans.record_of(desk, ana) == []


@pytest.mark.parametrize("days", [0, -1, float("nan"), float("inf"), 1e9])
def test_a_length_that_is_none_is_refused(desk, days):
    with pytest.raises(Refusal, match="A ban lasts"):
        bans.ban(desk, arrive(desk, "Ana")[0], days)
