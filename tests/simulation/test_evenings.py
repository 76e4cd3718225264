import statistics
from dataclasses import replace
from itertools import pairwise

import pytest

from console.errors import Refusal
from console.juggler import juggle
from console.lobby import Battle, JugglerRules, Player, State
from console.simulation import (
    METRICS,
    Contender,
    Estimate,
    Evening,
    EveningSettings,
    StudyResult,
    Venue,
    play_evening,
    run_study,
    standard_contenders,
    synthetic_venue,
    verdict,
)
from console.simulation.crowd import Crowd
from console.simulation.metrics import percentile
from tests.juggler.lobbies import crowd, player

SHORT = EveningSettings(players=16, hours=1.5, arrival_minutes=20, evenings=2)
AT_ONCE = replace(SHORT, hours=2, arrival_minutes=0)
CLASSIC = JugglerRules(strategy="classic")
METRIC = {metric.key: metric for metric in METRICS}


@pytest.fixture
def lobbies(monkeypatch):
    """Every lobby that the juggler is shown."""
    seen = []
    monkeypatch.setattr("console.simulation.evening.juggle", lambda it: seen.append(it) or juggle(it))
    return seen


def duellists():
    roster = (player("Ana", 900, likes="1v1=best"), player("Bo", 800, likes="1v1=like"))
    return Venue((Battle("Duel", "1v1"),), roster=roster, game_seconds={"1v1": [600.0] * 5})


def test_two_duellists_play_all_evening():
    evening = play_evening(duellists(), AT_ONCE, None, 1)
    games = len(evening.skill_gaps)
    assert 5 <= games <= 11
    assert evening.waits[:2] == [60, 60]
    assert (set(evening.skill_gaps), METRIC["mean_liking"].of(evening), evening.moves) == ({100}, 2.5, 0)
    assert 1200 * (games - 1) < evening.playing_seconds <= 1200 * games


def test_the_waits_told_are_checked_against_the_games_that_follow():
    roster = tuple(Player(f"P{number}", 700) for number in range(4))
    venue = Venue((Battle("Table", "1v1"),), roster=roster, game_seconds={"1v1": [600.0] * 5})
    settings = EveningSettings(players=4, hours=2, arrival_minutes=0)
    errors = play_evening(venue, settings, JugglerRules(strategy="classic"), 1).told_errors
    # Every game lasts as long as usual, so only the countdown and the breaks are not foreseen.
    assert len(errors) > 5
    assert 0 < statistics.median(errors) <= 120


def test_a_wait_that_never_ends_in_a_game_still_counts():
    venue = Venue((Battle("Melee", "ffa"),), roster=tuple(crowd("P", 3)))
    evening = play_evening(venue, AT_ONCE, CLASSIC, 1)
    assert sorted(evening.waits) == sorted(visit.leaves for visit in Crowd(venue, AT_ONCE, 1).visits)
    assert (METRIC["playing_percent"].of(evening), METRIC["mean_liking"].of(evening)) == (0, None)


def test_without_a_juggler_people_hold_out_for_their_favourite():
    roster = (*crowd("F", 2, likes="ffa=best coop=ok"), *crowd("C", 2, likes="coop=best"))
    venue = Venue((Battle("Melee", "ffa"), Battle("Chickens", "coop")), roster=roster)
    assert play_evening(venue, AT_ONCE, None, 1).preferences == []
    assert sorted(play_evening(venue, AT_ONCE, CLASSIC, 1).preferences[:4]) == [1, 1, 3, 3]


def test_a_seed_gives_the_same_evening_and_another_seed_another():
    first, again, other = (play_evening(synthetic_venue(SHORT), SHORT, JugglerRules(), s) for s in (1, 1, 2))
    assert first == again != other


def test_a_juggler_that_manages_nothing_changes_nothing():
    venue = synthetic_venue(SHORT)
    venue = replace(venue, battles=tuple(replace(battle, managed=False) for battle in venue.battles))
    assert play_evening(venue, SHORT, JugglerRules(start_short_minutes=0), 3) == play_evening(
        venue, SHORT, None, 3
    )


def test_the_juggler_is_told_the_typical_end_and_not_the_true_one(lobbies):
    venue = replace(duellists(), game_seconds={"1v1": [60.0, 300.0, 600.0, 2000.0, 3000.0]})
    play_evening(venue, AT_ONCE, CLASSIC, 1)
    battles = [lobby.battles[0] for lobby in lobbies]
    starts = [now for before, now in pairwise(battles) if now.running > before.running]
    assert {battle.ends_in for battle in starts} == {570}


@pytest.mark.parametrize("rules", [CLASSIC, JugglerRules()], ids=["classic", "best"])
def test_stations_are_never_overbooked(lobbies, rules):
    settings = replace(SHORT, stations=6, paired_percent=50)
    evening = play_evening(synthetic_venue(settings), settings, rules, 1)
    playing = [sum(player.state == State.PLAYING for player in lobby.players) for lobby in lobbies]
    assert max(playing) == 6
    assert max(sum(player.battle is not None for player in lobby.players) for lobby in lobbies) == 6
    assert any(player.party for player in lobbies[-1].players + lobbies[len(lobbies) // 2].players)
    assert 30 < METRIC["station_use_percent"].of(evening) <= 100


def test_a_study_pairs_its_evenings_and_reports_progress():
    shares = []
    contenders = [standard_contenders(CLASSIC)["none"], Contender("A", CLASSIC), Contender("B", CLASSIC)]
    none, one, same = run_study(synthetic_venue(SHORT), SHORT, contenders, shares.append)
    wait = METRIC["mean_wait_minutes"]
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert same.change_from(one, wait) == Estimate(0, 0)
    assert one.change_from(none, wait).mean == pytest.approx(
        one.estimate(wait).mean - none.estimate(wait).mean
    )
    assert one.estimate(wait).mean < none.estimate(wait).mean


@pytest.mark.parametrize(("number", "t"), [(2, 12.706), (10, 2.262), (11, 2.228), (31, 2.042), (121, 1.980)])
def test_intervals_follow_students_t(number, t):
    estimate = Estimate.of([number, *[0] * (number - 1)])  # its mean and its standard error are both 1
    assert (estimate.mean, estimate.margin) == pytest.approx((1, t), abs=0.003)


def test_percentiles():
    assert (percentile(range(1, 101), 0.95), percentile([7], 0.95)) == (95, 7)


def test_a_venue_needs_battles_and_players():
    with pytest.raises(Refusal, match="no battles"):
        Venue(())
    with pytest.raises(Refusal, match="two players"):
        Venue((Battle("Duel", "1v1"),), roster=())


def findings(*waits):
    return StudyResult(Contender("Any", None), tuple(Evening(1, 0, waits=[60.0 * wait]) for wait in waits))


def test_a_verdict_claims_only_what_is_clear():
    usual = findings(10, 20, 30)
    assert (
        verdict(findings(8, 18, 28), usual) == "Mean wait down 2.0 min and 95th-percentile wait down 2.0 min."
    )
    assert verdict(findings(2, 25, 27), usual) == "No clear difference in waits, preference or moves."
    assert verdict(findings(1), findings(50)) == "One evening cannot tell a difference from luck."
