import pytest

from console.desk.ladder import rating_series, result_log, results, scores
from console.desk.ladder.results import NewResult
from console.desk.league import categories
from console.desk.publishing import site
from console.store.models.results import ResultRow
from tests.desk.publishing.reading import words
from tests.evening import arrive, category


@pytest.mark.parametrize(
    ("score", "ranks", "told"),
    [
        ("1-3", [2, 1], "3-1"),
        ("4-6 6 : 3 6–7(5)", [2, 1], "6-4 3 : 6 7–6(5)"),
        ("3-1", [2, 1], "3-1"),  # typed winner first
        ("68-70", [1, 2], "68-70"),  # the fewest strokes win
        ("1-3", [1, 1], "1-3"),
        ("1-3-2", [3, 1, 2], "1-3-2"),
        ("mate in 12", [2, 1], "mate in 12"),
    ],
)
def test_a_score_is_turned_only_where_the_second_side_won_by_it(score, ranks, told):
    assert scores.winner_first(score, ranks) == told


def test_the_log_a_profile_and_the_site_tell_it_winner_first_and_it_is_kept_by_side(desk, tmp_path):
    ana, bo = arrive(desk, "Ana", "Bo")
    duels = category(desk, "1v1")
    [result] = results.record(desk, duels, NewResult([[ana], [bo]], [2, 1], score="1-3")).created(ResultRow)
    logged = result_log.get(desk, result)
    assert (logged.headline, logged.headline_score, logged.score) == ("Bo beat Ana", "3-1", "1-3")
    assert rating_series.outing(desk, categories.get(desk, duels), bo, result).score == "3-1"
    site.publish(desk, tmp_path / "site", "Club")
    assert "· 3-1" in words(tmp_path / "site/results.html")
