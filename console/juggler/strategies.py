"""Runs the strategy that a lobby's rules name."""

from console.juggler.best import run_best
from console.juggler.classic import run_classic
from console.juggler.outcome import Outcome
from console.juggler.table import Table
from console.lobby import Lobby


def juggle(lobby: Lobby) -> Outcome:
    if lobby.rules.strategy == "best":
        return run_best(lobby)
    return run_classic(Table(lobby)).outcome
