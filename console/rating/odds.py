"""From a lead in skill to a chance of winning."""

from collections.abc import Callable
from math import exp, sqrt

from console.rating.state import Outlook

Surprise = Callable[[int, int, float, float], float]  # from two ranks, and the chances to win and to lose


def chance_ahead(team: Outlook, rival: Outlook) -> float:
    return chances((team[0] - rival[0]) / sqrt(team[1] + rival[1]))[0]


def chances(lead: float) -> tuple[float, float]:
    """The logistic of `lead` and of `-lead`. It cannot overflow, and swapping sides swaps the two exactly."""
    if lead >= 0.0:
        odds = exp(-lead)
        favourite = 1.0 / (1.0 + odds)
        return favourite, odds * favourite
    odds = exp(lead)
    favourite = 1.0 / (1.0 + odds)
    return odds * favourite, favourite


def surprise(rank: int, rival_rank: int, win: float, loss: float) -> float:
    """The score (1, a half or 0) less the chance of winning."""
    if rank == rival_rank:
        return (loss - win) / 2
    return loss if rank < rival_rank else -win


def surprise_of_quitting(rank: int, rival_rank: int, win: float, loss: float) -> float:
    """A loss, whatever the places say."""
    return -win


def surprise_without_draws(rank: int, rival_rank: int, win: float, loss: float) -> float:
    """For a game that was broken off, where equal places only say that nothing was decided."""
    return 0.0 if rank == rival_rank else surprise(rank, rival_rank, win, loss)
