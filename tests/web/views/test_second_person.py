"""A phone speaks to its player, in plain words."""

import re

import pytest

from console.juggler.debug import trace
from console.juggler.strategies import juggle
from console.lobby import State
from console.views.second_person import reason_for_seat, to_player
from tests.juggler.claims.evenings import evening

OPERATORS_WORDS = (
    r"pass\b|juggler|managed|\bbin\b|priority|immovable|pinned|cooldown|seating|Best|limit \d|kept|avoid"
)
BAD_GRAMMAR = (
    r"\b[Yy]ou (is|was|has|likes|stays|leaves)\b|, and (likes|is ok)|You have no game, and leaves|"
    r"you's|party of (\w+ and )?you"
)


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("Ana has set FFA to never.", "You have set FFA to never."),
        ("Wars needs level 2 and Ana is level 1.", "Wars needs level 2 and you are level 1."),
        (
            "Ana is playing in Duel. Record its result, or stop it, first.",
            "You are playing in Duel. That game has to end first.",
        ),
        ("Bo's challenge to Ana is over.", "Bo's challenge to you is over."),
        ("Ana's challenge to Bo lapsed", "Your challenge to Bo lapsed"),
        ("Ana and Bo are already in the 1v1 queue.", "You and Bo are already in the 1v1 queue."),
        ("Ana's table is full, with Big Ana and Ana Lee.", "Ana's table is full, with Big Ana and Ana Lee."),
    ],
)
def test_the_player_becomes_you(said, heard):
    assert to_player(said, "Ana") == heard


def test_the_reason_for_a_seat_is_still_true_once_the_battle_is_full():
    heard = reason_for_seat("it is two short, and A.* likes it", "A.*")
    assert heard == "Because it needed more players, and you like it."


def said_in_passes():
    for seed in range(60):
        lobby = evening(seed, size=16)
        outcome = juggle(lobby)
        for move in outcome.moves:
            yield move.player, reason_for_seat(move.because, move.player)
        traced, seats = trace(lobby, outcome), outcome.seats()
        for player in lobby.players:
            if player.state is State.READY and player.name not in seats:
                yield player.name, to_player(traced.why(player.name).public, player.name)


def test_nothing_that_a_pass_says_reaches_a_player_in_the_operators_words():
    heard = list(said_in_passes())
    assert len(heard) > 400
    assert [text for name, text in heard if re.search(f"{name}|{OPERATORS_WORDS}|{BAD_GRAMMAR}", text)] == []
