"""Runs the strategy that a lobby's rules name."""

from console.errors import Refusal
from console.juggler.classic import run_classic
from console.juggler.outcome import Outcome
from console.juggler.table import Table
from console.lobby import Lobby


def juggle(lobby: Lobby) -> Outcome:
    if lobby.rules.strategy != "classic":
        raise Refusal("The Best strategy is not available. Choose Classic.")
    return run_classic(Table(lobby)).outcome
