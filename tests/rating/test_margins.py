import random

import pytest

from console.rating import fitting, scoring
from console.rating.margins import margin
from console.rating.replay import Game
from console.rating.state import DAY
from tests.rating.games import ADAPTIVE, CLASSIC, duel, replayed

COUNTING = ADAPTIVE.changed({"margin_weight": 1, "usual_margin": 3})


@pytest.mark.parametrize(
    ("score", "lead"),
    [
        ("3-1", 2),
        ("19:21", 2),
        ("6-4 3-6 7-6(9-7)", 0),
        ("4-6, 1-6", 7),
        ("0-6 7-5 7-5", 0),
        ("1-1 (4-3)", 0),
        ("2.5–0.5", 2),
        ("resigned", None),
    ],
)
def test_the_margin_of_a_score(score, lead):
    assert margin(score) == lead


def gain(settings, won_by, **details):
    game = duel("Ana", "Bo")._replace(margin=won_by, **details)
    return replayed(settings, [game]).states["Ana"].mu - replayed(settings, []).state_of("Ana").mu


def test_a_wider_win_counts_more_within_limits():
    plain = gain(COUNTING, None)
    worth = [gain(COUNTING, won_by) / plain for won_by in (0, 3, 9, 10**9)]
    assert worth == pytest.approx([0.25, 1, 2, 2.5])
    assert gain(COUNTING, 9, quitters=["Bo"]) == plain


@pytest.mark.parametrize("settings", [ADAPTIVE, COUNTING.changed({"model": "classic"})])
def test_scores_move_nothing_unless_the_adaptive_model_is_set_to_weigh_them(settings):
    assert gain(settings, 9) == gain(settings, None)


def scored_league(margin_of):
    rng = random.Random(1)
    skills, games = [rng.gauss(0, 1) for _ in range(60)], []
    for day in range(600):
        one, other = rng.sample(range(60), 2)
        lead = skills[one] - skills[other] + rng.gauss(0, 1)
        games.append(
            Game(day * DAY, [[one], [other]], (1, 2) if lead > 0 else (2, 1), margin=margin_of(lead))
        )
    return games


def test_a_fit_keeps_margins_that_tell_of_skill():
    games = scored_league(lambda lead: 1 + int(5 * abs(lead)))
    fitted = fitting.fit_first_half(games, CLASSIC)
    without = fitting.fit_first_half([game._replace(margin=None) for game in games], CLASSIC)
    assert fitted.margin_weight > 0 == without.margin_weight
    assert scoring.score(games, fitted).log_loss < scoring.score(games, without).log_loss


def test_a_fit_drops_margins_that_mislead():
    games = scored_league(lambda lead: max(1, 20 - int(8 * abs(lead))))
    assert fitting.fit(games, COUNTING).margin_weight == 0
