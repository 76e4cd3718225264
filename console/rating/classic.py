"""Weng and Lin's Bradley-Terry update with full pairing.

Sums use `fsum`, so that the order in which teams and players are listed changes no bit of the answer.
"""

from collections.abc import Sequence
from math import fsum, sqrt

from console.rating.odds import Surprise, chances, surprise
from console.rating.settings import RatingSettings
from console.rating.state import Outlook, RatingState, Shared, Skill, Team

LEAST_VARIANCE_KEPT = 0.0001


class Classic:
    def __init__(self, settings: RatingSettings) -> None:
        self._settings = settings
        self._noise = 2 * settings.beta**2
        self._floor = float(settings.sigma_floor)
        self._newcomer = RatingState(float(settings.mu), float(settings.sigma), float(settings.points_start))

    def newcomer(self, shared: Shared) -> RatingState:
        return self._newcomer

    def outlook(self, team: Team, at: float, shared: Shared) -> Outlook:
        mu, variance = _totals(team)
        return mu, variance + self._noise / 2

    def rate(
        self,
        teams: Sequence[Team],
        ranks: Sequence[int],
        at: float,
        shared: Shared,
        judge: Surprise = surprise,
    ) -> tuple[list[list[Skill]], Shared]:
        totals = [_totals(team) for team in teams]
        weight = (len(teams) - 1) ** -self._settings.damping
        skills = []
        for index, (mu, variance) in enumerate(totals):
            pulls, lessons = [], []
            for other, (rival_mu, rival_variance) in enumerate(totals):
                if other != index:
                    spread = sqrt(variance + rival_variance + self._noise)
                    win, loss = chances((mu - rival_mu) / spread)
                    pulls.append(judge(ranks[index], ranks[other], win, loss) / spread)
                    lessons.append(win * loss / spread**3)
            pull, lesson = weight * fsum(pulls), weight * sqrt(variance) * fsum(lessons)
            skills.append([self._moved(state, pull, lesson) for state in teams[index]])
        return skills, shared

    def _moved(self, state: RatingState, pull: float, lesson: float) -> Skill:
        """`pull` and `lesson` are the paper's Omega and Delta, per unit of variance."""
        sigma = state.sigma
        variance = sigma * sigma
        sigma *= sqrt(max(1 - variance * lesson, LEAST_VARIANCE_KEPT))
        return state.mu + variance * pull, max(sigma, self._floor), 0.0


def _totals(team: Team) -> tuple[float, float]:
    return fsum([state.mu for state in team]), fsum([state.sigma * state.sigma for state in team])
