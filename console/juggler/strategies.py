"""Runs the strategy that a lobby's rules name."""

import contextlib

from console.juggler import refereeing
from console.juggler.best import load_solver, run_best
from console.juggler.classic import run_classic
from console.juggler.outcome import Outcome
from console.juggler.setup import Setup
from console.lobby import Lobby


def warm_up(lobby: Lobby) -> None:
    """Imports what the lobby's strategy needs, for a caller who is about to time a pass."""
    if lobby.rules.strategy == "best":
        with contextlib.suppress(ImportError):  # the pass will tell the operator
            load_solver()


def juggle(lobby: Lobby) -> Outcome:
    if lobby.rules.strategy == "best":
        warm_up(lobby)  # or a process's first pass would spend its time limit on the import
        return run_best(lobby)
    revision = refereeing.lawful_classic(run_classic(Setup(lobby)))
    refereeing.start_short(revision, revision.setup.classic_bins)
    return revision.outcome()
