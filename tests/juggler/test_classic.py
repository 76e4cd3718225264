import pickle

import pytest

from console.juggler import Improvement, Outcome, juggle
from tests.juggler.literal import literal_pass
from tests.juggler.lobbies import example, from_case, random_lobby
from tests.support import case

PASSES = case("lobbies/passes.json")


@pytest.mark.parametrize(("surplus", "expected"), [(2, "classic"), (1, "classic_with_surplus_1")])
@pytest.mark.parametrize("sample", PASSES, ids=lambda sample: sample["name"])
def test_sample_lobbies(sample, surplus, expected):
    outcome = juggle(from_case(sample["lobby"], donor_surplus=surplus))
    assert outcome.to_json()["bins"] == sample[expected]


def test_the_literal_reading_agrees_with_the_samples():
    for sample in PASSES[:30]:
        bins, _ = literal_pass(from_case(sample["lobby"]))
        assert {name: list(players) for name, players in bins.items()} == sample["classic"]


def test_the_engine_agrees_with_the_literal_reading():
    for seed in range(400):
        lobby = random_lobby(seed)
        outcome = juggle(lobby)
        bins, sent_away = literal_pass(lobby)
        assert list(outcome.bins.items()) == list(bins.items()), seed
        assert {move.player for move in outcome.moves if move.target is None} == sent_away, seed


def test_the_worked_example():
    outcome = juggle(example())
    assert outcome.bins == {"Duel": ("Ana", "Bo"), "Melee": ("Cy", "Di", "Ed", "Flo")}
    assert [(move.player, move.target, move.reason, move.because) for move in outcome.moves] == [
        ("Bo", "Duel", "preferred", "Bo likes 1v1 better than FFA"),
        ("Ed", "Melee", "own_game_short", "Chickens is short of players"),
        ("Flo", "Melee", "own_game_short", "Chickens is short of players"),
    ]


def test_an_outcome_survives_json_and_pickle():
    classic = juggle(example())
    step = Improvement("Open Duel 2.", (("Ana", "Duel 2"), ("Bo", None)), ("Duel 2",), ("Duel",))
    outcome = Outcome(classic.bins, classic.moves, "best", proven=True, note="Slow.", improvements=(step,))
    assert Outcome.from_json(outcome.to_json()) == outcome == pickle.loads(pickle.dumps(outcome))
