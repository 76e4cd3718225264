from collections import Counter

import pytest

from console.desk import undo
from console.desk.ladder import adjustments, boards, seasons, tiers
from console.desk.league import roster
from console.errors import Refusal
from console.rating.seasons import Carry
from console.rating.state import DAY
from console.rating.tiers import USUAL, Basis, Tier, Tiers
from tests.evening import category, duel, ids

RED = "#e04a55"
BY_RATING = Tiers(Basis.RATING, (Tier("Master", RED, 800), Tier("Adept", RED, 600)))


def test_shares_divide_a_board():
    names = Counter(tier.name for tier in USUAL.by_rating(range(100)).values())
    assert names == {"Diamond": 5, "Platinum": 15, "Gold": 25, "Silver": 30, "Bronze": 25}


def test_a_sole_leader_is_at_the_top_and_a_board_of_equals_in_the_middle():
    assert USUAL.by_rating([700, 600, 500])[700].name == "Diamond"
    assert USUAL.by_rating([600] * 40)[600].name == "Silver"


@pytest.mark.parametrize(
    ("basis", "bands", "cause"),
    [
        (Basis.SHARE, [("A", RED, 20), ("B", RED, 20)], "must reach past the top 20%"),
        (Basis.RATING, [("A", RED, 700), ("B", RED, 800)], "must start under 700"),
        (Basis.RATING, [("A", RED, None), ("B", RED, 1)], "B would be empty"),
        (Basis.SHARE, [("Gold", RED, 5), ("gold", RED, 9)], "Two tiers are called"),
        (Basis.SHARE, [(" ", RED, 5)], "cannot be empty"),
        (Basis.SHARE, [("A" * 21, RED, 5)], "20 characters"),
        (Basis.SHARE, [("A", 'red" onload="', 5)], "must be written like"),
        (Basis.SHARE, [("A", RED, 100)], "from 1 to 99"),
    ],
)
def test_refusals(basis, bands, cause):
    with pytest.raises(Refusal, match=cause):
        Tiers(basis, tuple(Tier(*band) for band in bands))


def test_every_board_shows_the_tier_of_the_skill_rating_until_it_is_undone(desk, juggler):
    roster.add(desk, ["Ana", "Bo", "Cy"])
    starts = dict(zip(ids(desk, "Ana", "Bo", "Cy"), (800, 799, 599), strict=True))
    adjustments.set_starting_ratings(desk, starts)
    tiers.change(desk, [category(desk, "1v1")], BY_RATING)
    command = ("leaderboard", "--db", desk.store.path)
    for board in ("skill", "raw"):
        rows = juggler(*command, "--board", board, "--json").json
        assert {row["name"]: row["tier"] for row in rows} == {"Ana": "Master", "Bo": "Adept", "Cy": None}
    assert "Master" in juggler(*command).out
    undo.undo(desk)
    assert "Tier" not in juggler(*command).out


def test_after_a_reset_a_player_has_one_tier_on_both_boards(desk, clock):
    duels = category(desk, "1v1")
    roster.add(desk, list("ABCDEF"))
    for winner, loser in ("AB", "CD", "EF"):
        duel(desk, winner, loser)
    clock.advance(DAY)
    tiers.change(desk, [duels], USUAL)
    seasons.start(desk, "Spring", Carry.RESET)
    duel(desk, "A", "B")
    spring = boards.leaderboard(desk, duels, season=seasons.find(desk, duels, "Spring"))
    assert [(line.name, line.tier.name) for line in spring] == [("A", "Diamond"), ("B", "Bronze")]
