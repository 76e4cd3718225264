import random

import pytest
from openskill.models import BradleyTerryFull

from console.rating.classic import Classic
from console.rating.replay import Game, Replay, shown_rating
from tests.rating.games import ADAPTIVE, CLASSIC, duel, random_games, replayed, skills_after
from tests.support import case

PUBLISHED = case("ratings/weng-lin.json")


def flat(teams):
    return [number for team in teams for player in team for number in player]


def test_thirty_straight_wins_give_the_published_career():
    replay = Replay(CLASSIC)
    for row in PUBLISHED["career"]:
        form = replay.form_of("Ana")
        assert (shown_rating(CLASSIC, form), round(form.sigma, 3)) == (row["rating"], row["sigma"])
        replay.play(duel("Ana", row["match"]))


@pytest.mark.parametrize("update", PUBLISHED["updates"])
def test_published_updates(update):
    after = skills_after(CLASSIC, update["teams"], update["ranks"])
    assert flat(after) == pytest.approx(flat(update["after"]), abs=1e-8)


def test_it_equals_openskill_on_random_games():
    rng = random.Random(1)
    peer = BradleyTerryFull(beta=25 / 3, tau=0)
    for _ in range(300):
        teams = [
            [(rng.uniform(0, 60), rng.uniform(1, 9)) for _ in range(rng.randint(1, 3))]
            for _ in range(rng.randint(2, 5))
        ]
        ranks = [rng.randint(1, len(teams)) for _ in teams]
        theirs = peer.rate([[peer.rating(*player) for player in team] for team in teams], ranks=ranks)
        expected = [[(player.mu, max(2.5, player.sigma)) for player in team] for team in theirs]
        assert flat(skills_after(CLASSIC, teams, ranks)) == pytest.approx(flat(expected), abs=1e-11)


def test_damping_narrows_what_one_race_does():
    race = Game(0.0, [[place] for place in range(20)], range(1, 21))

    def ends(settings):
        forms = replayed(settings, [race]).forms
        return shown_rating(settings, forms[0]), shown_rating(settings, forms[19])

    assert ends(CLASSIC) == (1392, -192)
    assert ends(CLASSIC.changed({"damping": 1})) == (642, 558)


@pytest.mark.parametrize("decay", ["idle", "weekly", "off"])
def test_the_duel_in_one_piece_equals_the_general_update_and_ladder(decay):
    changes = {"decay": decay, "decay_rate": 0.4, "points_span": 1.5, "beta": 3, "sigma_floor": 4}
    settings = CLASSIC.changed(changes)
    replay, ladder = Replay(settings), Replay(ADAPTIVE.changed(changes))  # adaptive duels call `exchange`
    duels = [game for game in random_games(6, 1500) if len(game.levels) == 2]
    for game in duels + [game._replace(levels=()) for game in duels]:
        before = [[replay.form_of(player)] for (player,) in game.teams]
        expected, _ = Classic(settings).rate(before, game.ranks, game.at, ())
        replay.play(game)
        ladder.play(game)
        for (player,), (skill,) in zip(game.teams, expected, strict=True):
            assert replay.forms[player][:2] == pytest.approx(skill[:2], abs=1e-12)
            assert replay.forms[player][2:-1] == ladder.forms[player][2:-1]
