"""Nobody gains rating by not finishing."""

import random

import pytest

from console.rating.replay import Game, Replay
from tests.rating.games import ADAPTIVE, CLASSIC, random_games, regular

both_models = pytest.mark.parametrize("settings", [CLASSIC, ADAPTIVE], ids=["classic", "adaptive"])


def after(settings, ranks, quitters=(), **skills):
    replay = Replay(settings, {name: regular(mu) for name, mu in skills.items()})
    replay.play(Game(0.0, [[name] for name in skills], ranks, (), quitters))
    return replay.states


@both_models
def test_a_forfeit_costs_rating_and_is_a_loss_whatever_the_places_say(settings):
    rng, replay = random.Random(1), Replay(settings)
    for game in random_games(1, 400):
        players = [player for team in game.teams for player in team]
        before = {p: replay.state_of(p) for p in rng.sample(players, rng.randrange(len(players)))}
        replay.play(game._replace(quitters=before))
        for player, state in before.items():
            assert replay.states[player].mu < state.mu
            assert replay.states[player].losses == state.losses + 1


@both_models
def test_sharing_last_place_with_better_players_gains_only_for_one_who_finished(settings):
    field = {"winner": 25, "weak": 5, "strong": 40, "stronger": 45}
    assert after(settings, (1, 2, 2, 2), **field)["weak"].mu > 5
    gone = after(settings, (1, 2, 2, 2), ["weak", "strong", "stronger"], **field)
    assert gone["weak"] == after(settings, (1, 3, 2, 2), **field)["weak"]


@both_models
def test_a_race_that_is_broken_off_costs_those_who_stayed_nothing(settings):
    states = after(settings, (1, 1, 1, 2), ["gone"], strong=45, weak=5, weaker=3, gone=25)
    assert states["strong"].mu > 45


@both_models
def test_a_forfeited_duel_is_an_ordinary_loss_with_its_points(settings):
    for marked in (["Bo"], ["Ana", "Bo"]):
        assert after(settings, (1, 2), marked, Ana=20, Bo=30) == after(settings, (1, 2), Ana=20, Bo=30)
