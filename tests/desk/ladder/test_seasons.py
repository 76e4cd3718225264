import pytest

from console.desk import undo
from console.desk.ladder import boards, levels, rating_series, seasons, tiers
from console.desk.ladder.boards import Board
from console.desk.league import categories, roster
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.rating.seasons import Carry
from console.rating.state import DAY, WEEK
from console.rating.tiers import USUAL
from console.store.models.seasons import SeasonRow
from tests.desk.dumps import dump
from tests.evening import EVENING, category, duel, ids


@pytest.fixture
def duels(desk, clock):
    """Ana has beaten Bo, a day ago."""
    roster.add(desk, ["Ana", "Bo", "Cy"])
    duel(desk, "Ana", "Bo")
    clock.advance(DAY)
    return category(desk, "1v1")


def board(desk, name=None, kind=Board.SKILL):
    duels = category(desk, "1v1")
    season = seasons.find(desk, duels, name) if name else seasons.ALL_TIME
    return [
        (s.name, s.score, s.state.wins, s.state.losses)
        for s in boards.leaderboard(desk, duels, kind, True, season)
    ]


@pytest.mark.parametrize(
    ("carry", "rating", "sigma", "raw"),
    [(Carry.KEEP, 642, 8.202, 41), (Carry.SOFTEN, 621, 8.267, 40.5), (Carry.RESET, 600, 8.333, 40)],
)
def test_a_season_carries_softens_or_resets(desk, duels, carry, rating, sigma, raw):
    seasons.start(desk, "Spring", carry)
    ana = boards.leaderboard(desk, duels, Board.RAW)[0]
    assert (ana.name, ana.skill, ana.state.sigma, ana.score) == (
        "Ana",
        rating,
        pytest.approx(sigma, abs=1e-3),
        raw,
    )
    assert boards.skill(desk, categories.get(desk, duels), ana.player) == rating


def test_a_softening_has_a_strength_and_its_board_starts_with_everybody(desk, clock, duels):
    for strength in (0, 100):
        with pytest.raises(Refusal, match="1% to 99%"):
            seasons.start(desk, "Spring", Carry.SOFTEN, strength=strength)
    seasons.start(desk, "Spring", Carry.SOFTEN, strength=20)
    assert board(desk, "Spring") == [("Ana", 633, 0, 0), ("Bo", 567, 0, 0)]
    duel(desk, "Cy", "Bo")
    clock.advance(DAY)
    seasons.start(desk, "Summer", Carry.KEEP)
    assert [line[0] for line in board(desk, "Spring")] == ["Cy", "Bo"], "a final place takes a game"


def test_each_season_has_its_own_players_and_records(desk, duels):
    seasons.start(desk, "Spring", Carry.RESET)
    assert board(desk, "spring") == []
    duel(desk, "Cy", "Ana")
    assert board(desk, "current") == [("Cy", 642, 1, 0), ("Ana", 558, 0, 1)]
    assert board(desk, "Before Spring") == [("Ana", 642, 1, 0), ("Bo", 558, 0, 1)]
    assert board(desk) == [("Cy", 642, 1, 0), ("Bo", 600, 0, 1), ("Ana", 558, 1, 1)]


def test_a_final_board_neither_decays_nor_follows_later_levels(desk, clock, duels):
    seasons.start(desk, "Spring", Carry.KEEP)
    final = board(desk, "Before Spring", Board.SCALED)
    clock.advance(9 * WEEK)
    levels.set_level(desk, ids(desk, "Bo"), 100)
    assert (
        board(desk, "Before Spring", Board.SCALED)
        == final
        == [("Ana", 41 / 115, 1, 0), ("Bo", 39 / 115, 0, 1)]
    )


def test_decay_before_a_softening_is_not_taken_twice(desk, clock, duels):
    category_setup.change_rating(desk, duels, {"decay_rate": 0.25})
    clock.advance(2 * WEEK)
    seasons.start(desk, "Spring", Carry.SOFTEN)
    assert board(desk, kind=Board.RAW)[0][1] == 40.25


def test_a_season_of_one_category_leaves_the_others_alone(desk, duels):
    seasons.start(desk, "Cup", Carry.RESET, category=category(desk, "teams"))
    assert board(desk)[0] == ("Ana", 642, 1, 0)
    assert seasons.listed(desk, duels) == []


def test_starting_renaming_and_removing_are_undone(desk, duels):
    states = [dump(desk)]
    [season] = seasons.start(desk, "Spring", Carry.SOFTEN).created(SeasonRow)
    states.append(dump(desk))
    seasons.rename(desk, season, "spring")
    states.append(dump(desk))
    seasons.remove(desk, season)
    assert dump(desk) == states[0]
    for state in reversed(states):
        undo.undo(desk)
        assert dump(desk) == state


@pytest.mark.parametrize(
    ("name", "starts_at", "cause"),
    [
        (" ", None, "cannot be empty"),
        ("SPRING", None, "already a season called"),
        ("Summer", EVENING + 9 * DAY, "in the future"),
        ("Summer", EVENING, "Spring already starts at that moment"),
    ],
)
def test_refusals(desk, duels, name, starts_at, cause):
    seasons.start(desk, "Spring", Carry.KEEP, EVENING)
    with pytest.raises(Refusal, match=cause):
        seasons.start(desk, name, Carry.KEEP, starts_at)


def test_a_track_shows_the_turn_apart_from_the_game_after_it(desk, clock, duels):
    seasons.start(desk, "Spring", Carry.RESET)
    clock.advance(DAY)
    result = duel(desk, "Cy", "Ana")
    info, [ana] = categories.get(desk, duels), ids(desk, "Ana")
    samples = rating_series.track(desk, info, ana).skill(info.rating)
    assert [(s.upper, s.cause) for s in samples] == [
        (600, "Start"),
        (642, ""),
        (600, "New season"),
        (558, ""),
    ]
    assert rating_series.outing(desk, info, ana, result).rating_change == -42
    spring = rating_series.track(desk, info, ana, seasons.find(desk, duels, "Spring"))
    assert [(s.match, s.upper) for s in spring.skill(info.rating)] == [(0, 600), (1, 558)]


def test_the_command_takes_a_season(desk, duels, juggler):
    command = ("leaderboard", "--db", desk.store.path)
    assert "1v1 has no seasons" in juggler(*command, "--season", "Spring").err
    seasons.start(desk, "Spring", Carry.KEEP)
    duel(desk, "Ana", "Cy")
    wins = {row["name"]: row["wins"] for row in juggler(*command, "--json").json}
    assert wins == {"Ana": 2, "Bo": 0, "Cy": 0}
    wins = {row["name"]: row["wins"] for row in juggler(*command, "--season", "spring", "--json").json}
    assert wins == {"Ana": 1, "Bo": 0, "Cy": 0}
    assert "Did you mean 'Spring'?" in juggler(*command, "--season", "Sprung").err


@pytest.mark.parametrize("carry", list(Carry))
def test_a_players_place_is_their_line_on_the_board(desk, duels, clock, carry):
    roster.add(desk, ["Di", "Ed", "Flo", "Gus"])
    clock.advance(1000 * DAY)
    for winner, loser in [("Ed", "Cy"), ("Di", "Flo"), ("Bo", "Ed")]:
        duel(desk, winner, loser, clock())
    clock.advance(DAY)
    seasons.start(desk, "Spring", carry)
    tiers.change(desk, [duels], USUAL)
    lines = boards.leaderboard(desk, duels)
    places = [1 + sum(other.skill > s.skill for other in lines) for s in lines]
    assert [s.place for s in lines] == places
    expected = {s.player: (s.place, len(lines), s.provisional, s.tier) for s in lines}
    info = categories.get(desk, duels)
    for player in ids(desk, "Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"):
        assert boards.place(desk, info, player) == expected.get(player)
