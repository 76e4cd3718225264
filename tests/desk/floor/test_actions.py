"""The desk's everyday actions, and the bad input that each refuses."""

import pytest

from console import lobby
from console.desk import undo
from console.desk.core import stored_settings
from console.desk.floor import games, presence, teams
from console.desk.floor.state import read_floor
from console.desk.ladder import boards, levels, results
from console.desk.ladder.results import NewResult
from console.desk.league import categories, roster
from console.desk.setup import battles
from console.desk.setup import categories as category_setup
from console.desk.setup.battles import BattlePlan
from console.errors import Refusal
from console.lobby import JugglerRules, State
from console.store.models.floor import StationsRow
from tests.desk.dumps import dump
from tests.evening import add_battle, arrive, category, duel, ids, seating, six_players

EIGHT = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def pool(desk):
    return [attendee.name for attendee in read_floor(desk).pool]


def test_a_result_rates_the_players_and_sends_them_to_the_back_of_the_pool(desk, clock):
    arrive(desk, "Ana", "Bo", "Cy")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    games.start(desk, battle)
    clock.advance(300)
    assert games.finish(desk, battle, [2, 1]).label == "Duel: Bo beat Ana"
    assert pool(desk) == ["Cy", "Ana", "Bo"]
    board = boards.leaderboard(desk, category(desk, "1v1"))
    assert [(s.name, s.skill, round(s.state.sigma, 3)) for s in board] == [
        ("Bo", 642, 8.202),
        ("Ana", 558, 8.202),
    ]
    assert read_floor(desk).pool[2].ratings == {
        "1v1": 642,
        "ffa": 600,
        "planetwars": 600,
        "teams": 600,
        "coop": 600,
    }


def test_coop_is_recorded_and_not_rated(desk):
    arrive(desk, *EIGHT[:4])
    battle = add_battle(desk, "Chickens", "coop", *EIGHT[:4])
    games.start(desk, battle)
    games.finish(desk, battle, [1])
    assert {(s.skill, s.state.wins) for s in boards.leaderboard(desk, category(desk, "coop"))} == {(600, 1)}


def test_teams_are_balanced_and_a_swap_moves_the_win_chance(desk):
    arrive(desk, *EIGHT[:6])
    for _ in range(4):
        duel(desk, "Ana", "Ed", key="teams")
        duel(desk, "Bo", "Flo", key="teams")
    battle = add_battle(desk, "Big table", "teams", *EIGHT[:6])
    games.start(desk, battle)
    info = read_floor(desk).battles[battle]
    side = {player.name: player.team for player in info.playing}
    assert side["Ana"] != side["Bo"]
    assert teams.odds(desk, info).chance == pytest.approx(0.5)
    teams.swap(desk, *ids(desk, "Bo", next(name for name in ("Ed", "Flo") if side[name] == side["Ana"])))
    assert abs(teams.odds(desk, read_floor(desk).battles[battle]).chance - 0.5) > 0.1


def test_a_forfeit_is_a_rated_loss(desk):
    arrive(desk, "Ana", "Bo")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    games.start(desk, battle)
    assert games.forfeit(desk, battle, 0).label == "Duel: Bo beat Ana by forfeit"
    assert boards.leaderboard(desk, category(desk, "1v1"))[0].skill == 642


def test_stopping_keeps_seats_and_waiting_time(desk, clock):
    arrive(desk, "Ana", "Bo", "Cy")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    games.start(desk, battle)
    presence.move(desk, ids(desk, "Cy"), battle)
    clock.advance(60)
    games.stop(desk, battle)
    assert seating(desk) == {"Duel": ["Ana", "Bo"]}
    assert {clock() - attendee.waiting_since for attendee in read_floor(desk).waiting} == {60}


def test_time_away_is_not_time_waited(desk, clock):
    arrive(desk, "Ana", "Bo")
    presence.set_state(desk, ids(desk, "Ana"), State.AWAY)
    clock.advance(600)
    presence.set_state(desk, ids(desk, "Ana"), State.READY)
    assert pool(desk) == ["Bo", "Ana"]


def test_a_spectator_gives_up_the_seat_and_stays_to_watch(desk):
    arrive(desk, "Ana", "Bo")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    presence.set_state(desk, ids(desk, "Bo"), State.SPECTATING)
    info = read_floor(desk).battles[battle]
    assert ([p.name for p in info.spectators], info.lacks) == (["Bo"], 1)


def test_a_party_moves_whole_and_ends_when_one_is_left(desk):
    arrive(desk, "Ana", "Bo", "Cy")
    presence.form_party(desk, ids(desk, "Ana", "Bo"))
    add_battle(desk, "Melee", "ffa", "Ana")
    assert seating(desk) == {"Melee": ["Ana", "Bo"]}
    presence.check_out(desk, ids(desk, "Bo"))
    assert {attendee.party for attendee in read_floor(desk).attendees.values()} == {None}


def test_shared_stations_are_never_double_booked(desk):
    arrive(desk, *EIGHT)
    [pcs] = battles.save_stations(desk, "PCs", 5).created(StationsRow)
    games.start(desk, add_battle(desk, "Melee", "ffa", *EIGHT[:4], stations=pcs))
    with pytest.raises(Refusal, match="4 of the 5 PCs are taken"):
        add_battle(desk, "Duel", "1v1", "Ed", "Flo", stations=pcs)


def test_fewer_seats_send_back_those_who_waited_least(desk):
    arrive(desk, *EIGHT[:6])
    battle = add_battle(desk, "Melee", "ffa", *reversed(EIGHT[:6]))
    battles.change(desk, battle, BattlePlan("Melee", category(desk, "ffa"), seats=4))
    assert pool(desk) == ["Ed", "Flo"]


def test_a_renamed_player_is_still_found_by_the_old_name(desk):
    [ana] = arrive(desk, "Ana")
    roster.rename(desk, ana, "Anastasia")
    assert ids(desk, " ANA ", "anastasia") == [ana, ana]


def test_categories_are_added_renamed_and_reordered_without_losing_their_key(desk):
    category_setup.add(desk, "Mario Kart!", lobby.Shape.FREE_FOR_ALL, 2, 4)
    kart = category(desk, "mario kart!")
    category_setup.change(desk, kart, title="Karts")
    category_setup.shift(desk, kart, -9)
    first = categories.listed(desk)[0]
    assert (first.key, first.title, first.rating.damping) == ("mario-kart", "Karts", 0.7)


def start_duel(desk):
    presence.move(desk, ids(desk, "Bo"), 1)
    games.start(desk, 1)


def result(desk, *sides, **more):
    return results.record(desk, 1, NewResult([ids(desk, *side) for side in sides], [1, 2], **more))


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda d: roster.add(d, ["Gus", " ana "]), "already a player called Ana"),
        (lambda d: roster.add(d, ["Gus", "GUS"]), "GUS is in the list twice"),
        (lambda d: roster.add(d, ["Gus", "  "]), "name cannot be empty"),
        (lambda d: roster.add(d, []), "name cannot be empty"),
        (lambda d: roster.add(d, ["x" * 65]), "64 characters at most"),
        (lambda d: roster.add(d, ["Gus\x00"]), "control characters"),
        (lambda d: roster.rename(d, 1, "bo"), "already a player called Bo"),
        (lambda d: levels.set_level(d, [1], 116), "Levels run from 1 to 115"),
        (lambda d: presence.arrive(d, ["Ana"]), "Ana is already checked in"),
        (lambda d: presence.move(d, ids(d, "Cy", "Di"), 1), "Duel has only 1 free seat"),
        (lambda d: presence.move(d, ids(d, "Cy"), 99), "battle no longer exists"),
        (lambda d: games.start(d, 1), "Duel needs 1 more player"),
        (lambda d: games.finish(d, 1, [1, 2]), "Duel is not running"),
        (lambda d: add_battle(d, "duel", "1v1"), "already a battle called Duel"),
        (lambda d: add_battle(d, "", "1v1"), "name cannot be empty"),
        (lambda d: add_battle(d, "Nook", "teams", seats=4), "could never start with 4 seats"),
        (
            lambda d: category_setup.change(d, 2, min_players=40),
            "minimum of FFA, 40, cannot be above its maximum, 32",
        ),
        (lambda d: category_setup.add(d, "teams"), "already a category called teams"),
        (lambda d: category_setup.remove(d, 1), "played in Duel"),
        (lambda d: categories.find(d, "team"), "Did you mean 'teams'"),
        (lambda d: stored_settings.change(d, JugglerRules, {"donor_surplus": 0}), "must be from 1 to 32"),
        (lambda d: result(d, ["Ana"], ["ana"]), "cannot play against themselves"),
        (lambda d: result(d, ["Ana"], []), "team cannot be empty"),
        (lambda d: result(d, ["Ana"], ["Bo"], played_at=d.clock() + 9999), "in the future"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(desk, attempt, cause):
    six_players(desk)
    before = dump(desk), undo.activity(desk)
    with pytest.raises(Refusal, match=cause):
        attempt(desk)
    assert (dump(desk), undo.activity(desk)) == before


@pytest.mark.parametrize(
    "attempt",
    [
        lambda d: presence.check_out(d, ids(d, "Ana")),
        lambda d: presence.move(d, ids(d, "Ana"), None),
        lambda d: presence.set_state(d, ids(d, "Ana"), State.AWAY),
        lambda d: battles.remove(d, 1),
    ],
)
def test_a_running_game_is_not_disturbed(desk, attempt):
    six_players(desk)
    start_duel(desk)
    with pytest.raises(Refusal, match="Record its result, or stop it, first"):
        attempt(desk)


def test_those_who_waited_least_leave_a_battle_whose_category_shrinks(desk):
    arrive(desk, *"ABCDEFGHIJ")
    add_battle(desk, "Waiting", "ffa", *"ABCDE")
    running = add_battle(desk, "Running", "ffa", *"FGHIJ")
    games.start(desk, running)
    category_setup.change(desk, category(desk, "ffa"), max_players=4)
    assert seating(desk) == {"Waiting": list("ABCD"), "Running": list("FGHIJ")}
    games.stop(desk, running)
    assert seating(desk)["Running"] == list("FGHI")
