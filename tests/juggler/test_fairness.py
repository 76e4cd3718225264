import itertools
import random

import pytest

from console.juggler import juggle
from console.juggler.best.strategy import run_best
from console.juggler.evenness import allows_even_teams
from console.lobby import Battle, State
from console.rating.party import party_skill
from tests.juggler.claims.evenings import evening
from tests.juggler.lobbies import crowd, lobby_of, player, with_rules

RIVALS = {"party": "A", "rivals": True}
DUEL = Battle("Duel", "1v1")
MELEE = Battle("Melee", "ffa")


@pytest.mark.parametrize(
    ("ratings", "options", "skill"),
    [
        ([600, 700], {}, 673),
        ([300, 400], {"exponent": 2}, 354),
        ([1200, 100], {}, 1200),
        ([-50, 0], {}, 1),
        ([10**8, 10**8], {"exponent": 100, "solo_from": 10**9}, 10**8),
    ],
)
def test_party_skill(ratings, options, skill):
    assert party_skill(ratings, **options) == skill


@pytest.mark.parametrize(
    ("waited", "rating", "plays"), [(299, 1000, False), (300, 1000, True), (9999, 1201, False)]
)
def test_the_gap_widens_with_the_longer_wait_up_to_the_cap(waited, rating, plays):
    lobby = lobby_of([DUEL], [player("Ana", 700, waited=waited), player("Bo", rating)])
    assert bool(juggle(lobby).bins) == plays


def test_the_overdue_outrank_a_better_preference():
    players = [player("Mo", likes="1v1=ok", waited=900), *crowd("Keen", 2, likes="1v1=best")]
    assert juggle(lobby_of([DUEL], players)).bins == {"Duel": ("Mo", "Keen1")}
    assert juggle(lobby_of([DUEL], players, overdue_minutes=16)).bins == {"Duel": ("Keen1", "Keen2")}


def test_an_overdue_player_whom_nobody_can_play_does_not_block_the_rest():
    players = [player("Ace", 2000, waited=900), *crowd("P", 2)]
    assert juggle(lobby_of([DUEL], players)).bins == {"Duel": ("P1", "P2")}


@pytest.mark.parametrize(("since_move", "moves"), [(119, []), (120, ["Bo"])])
def test_the_cooldown_holds_a_player_where_they_were_put(since_move, moves):
    bo = player("Bo", battle="Melee", likes="1v1=best ffa=ok", since_move=since_move)
    outcome = juggle(lobby_of([DUEL, MELEE], [player("Ana", battle="Duel"), bo]))
    assert [move.player for move in outcome.moves] == moves


def test_a_party_likes_what_its_least_keen_member_likes():
    pair = [player("Ana", likes="1v1=best ffa=ok", **RIVALS), player("Bo", likes="ffa=like", **RIVALS)]
    lobby = lobby_of([DUEL, MELEE], [*pair, *crowd("F", 3, likes="ffa=ok"), player("Cy", likes="1v1=ok")])
    assert juggle(lobby).bins == {"Melee": ("Ana", "Bo", "F1", "F2", "F3")}
    assert juggle(with_rules(lobby, keep_parties=False)).bins["Duel"] == ("Ana", "Cy")


def test_a_party_gathers_round_a_pinned_member():
    pair = [player("Ana", battle="Melee", movable=False, **RIVALS), player("Bo", **RIVALS)]
    others = [player("Cy", battle="Duel", likes="1v1=best"), *crowd("F", 2, likes="ffa=ok")]
    assert juggle(lobby_of([DUEL, MELEE], pair + others)).bins == {"Melee": ("Ana", "Bo", "F1", "F2")}


@pytest.mark.parametrize(("state", "plays"), [(State.PLAYING, False), (State.AWAY, True)])
def test_a_party_waits_for_a_member_who_plays_but_not_for_one_who_left(state, plays):
    players = [player("Ana", state=state, party="A"), player("Bo", party="A"), player("Cy")]
    assert bool(juggle(lobby_of([DUEL], players)).bins) == plays


def test_even_teams_are_found_whenever_trying_every_way_finds_them():
    rng = random.Random(1)
    for _ in range(300):
        certain, possible = (rng.choices([1, 1, 2, 3, 4], k=rng.randint(0, most)) for most in (2, 4))
        fewest = rng.randint(4, 7)
        most = fewest + rng.randint(0, 3)
        ways = itertools.product(*[(1, -1)] * len(certain), *[(1, -1, 0)] * len(possible))
        lineups = ([side * size for side, size in zip(way, certain + possible, strict=True)] for way in ways)
        exists = any(abs(sum(each)) <= 1 and fewest <= sum(map(abs, each)) <= most for each in lineups)
        assert allows_even_teams(certain, possible, fewest, most) == exists, (certain, possible, fewest, most)


def test_eight_stations_are_one_team_game_or_four_duels():
    duels = [Battle(f"Duel {n}", "1v1", stations="PCs") for n in range(5)]
    battles = [*duels, Battle("Big", "teams", stations="PCs")]
    duellists = [p for duel in duels for p in crowd(duel.name, 2, duel.name, "1v1=best")]
    assert len(juggle(lobby_of(battles, duellists, {"PCs": 8})).bins) == 4
    outcome = juggle(lobby_of(battles, crowd("T", 10, "Big", "teams=best"), {"PCs": 8}))
    assert len(outcome.bins["Big"]) == 8
    assert [(move.player, move.target) for move in outcome.moves] == [("T10", None), ("T9", None)]


def test_an_outsider_does_not_take_a_sitters_station():
    battles = [Battle("Duel", "1v1", stations="PCs"), Battle("Big", "teams", stations="PCs")]
    players = [*crowd("D", 2, likes="1v1=best"), *crowd("T", 8, "Big", "teams=like")]
    outcome = juggle(lobby_of(battles, players, {"PCs": 8}))
    assert (list(outcome.bins), outcome.moves) == (["Big"], ())


def test_a_battle_that_can_start_is_split_only_if_the_rules_allow():
    lobby = lobby_of([MELEE, Battle("Side", "ffa")], [*crowd("M", 8, "Melee"), player("Solo", battle="Side")])
    assert [len(players) for players in juggle(lobby).bins.values()] == [5, 4]
    kept = juggle(with_rules(lobby, split_battles=False))
    assert [(move.player, move.target) for move in kept.moves] == [("Solo", "Melee")]


def test_those_too_many_for_a_battle_may_still_leave_it():
    battles = [Battle("Melee", "ffa", seats=4), Battle("Side", "ffa")]
    lobby = lobby_of(battles, [*crowd("M", 7, "Melee"), player("Solo", battle="Side")], split_battles=False)
    assert juggle(lobby).bins == {"Melee": ("M1", "M2", "M3", "M4"), "Side": ("Solo", "M5", "M6", "M7")}


def test_whoever_gives_up_a_seat_for_turns_is_not_left_beside_a_free_one():
    """P02 takes P09's seat at Table 0, which has room for both."""
    assert {"P02", "P09"} <= set(run_best(evening(1592)).bins["Table 0"])
