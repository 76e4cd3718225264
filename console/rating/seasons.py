"""What a new season does to the ratings."""

from enum import StrEnum
from typing import NamedTuple

from console.rating.points import raw_points
from console.rating.settings import RatingSettings
from console.rating.state import RatingState, Shared


class Carry(StrEnum):
    KEEP = "keep"
    SOFTEN = "soften"
    RESET = "reset"


HALFWAY = 50


class SeasonStart(NamedTuple):
    """The start of a season. A game at that very moment belongs to the new season."""

    at: float
    carry: Carry
    strength: int = HALFWAY  # of a softening: how many percent of the way to a newcomer's it moves everyone

    @property
    def share_kept(self) -> float:
        return {Carry.KEEP: 1.0, Carry.SOFTEN: 1 - self.strength / 100, Carry.RESET: 0.0}[self.carry]


def after_season_start(settings: RatingSettings, state: RatingState, season: SeasonStart) -> RatingState:
    """Moves skill, uncertainty and points part or all of the way to a newcomer's. Wins and losses stay."""
    if season.carry is Carry.KEEP or season.at <= state.played_at:
        return state
    kept = season.share_kept
    newcomer_mu = settings.mu - (settings.gap if settings.model == "adaptive" else 0)
    return state._replace(
        mu=_toward(newcomer_mu, state.mu, kept),
        sigma=_toward(settings.sigma, state.sigma, kept),
        raw=_toward(settings.points_start, raw_points(settings, state, season.at), kept),
        played_at=season.at,  # the decay up to here is now in `raw`, and must not be taken again
        momentum=0.0,
    )


def shared_after_season_start(settings: RatingSettings, shared: Shared, season: SeasonStart) -> Shared:
    """The league's mean skill moves as its players do."""
    if season.carry is Carry.KEEP:
        return shared
    return tuple(_toward(settings.mu, mean, season.share_kept) for mean in shared)


def _toward(start: float, value: float, kept: float) -> float:
    return start + kept * (value - start)
