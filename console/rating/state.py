"""What a rating model reads and writes."""

from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

DAY = 86_400.0
WEEK = 7 * DAY


class Game(NamedTuple):
    """One played result. Walkovers and voided results are not games."""

    at: float  # epoch seconds
    teams: Sequence[Sequence[Hashable]]
    ranks: Sequence[int]  # one per team; the lowest is first, and equal ranks draw
    levels: Sequence[int] = ()  # one per player in team order; only duels use them
    quitters: Collection[Hashable] = ()  # the players who forfeited
    margin: float | None = None  # by how much the winner of two sides won, if the score says


class RatingState(NamedTuple):
    """A player's whole state after a game. It holds only scalars, so that it is stored as one row."""

    mu: float
    sigma: float
    raw: float  # ladder points, before any decay since `played_at`
    wins: int = 0
    losses: int = 0
    draws: int = 0
    played_at: float = 0.0  # like `first_at`, meaningless before the first game
    first_at: float = 0.0
    momentum: float = 0.0  # the adaptive model's short-lived part of skill

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws


Skill = tuple[float, float, float]  # mu, sigma, momentum
Shared = tuple[float, ...]  # a model's league-wide state; empty before the first game
Team = Sequence[RatingState]
Outlook = tuple[float, float]  # how well a team is expected to play, and the variance of that
