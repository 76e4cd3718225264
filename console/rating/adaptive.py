"""A skill model whose parameters are fitted to each league."""

from collections.abc import Sequence
from math import fsum, pi, sqrt

from console.rating.form import DAY, Form, Shared, Skill, Team
from console.rating.odds import chances, surprise
from console.rating.settings import RatingSettings

POOL_STEP = 1 / 200


class Adaptive:
    def __init__(self, settings: RatingSettings) -> None:
        self._settings = settings

    def newcomer(self, shared: Shared) -> Form:
        settings = self._settings
        return Form(self._pool(shared) - settings.gap, float(settings.sigma), float(settings.points_start))

    def win_chance(self, team: Team, rival: Team, at: float, shared: Shared) -> float:
        side, other = self._side(team, at, shared), self._side(rival, at, shared)
        return chances((side[0] - other[0]) / sqrt(side[2] + other[2]))[0]

    def rate(
        self, teams: Sequence[Team], ranks: Sequence[int], at: float, shared: Shared
    ) -> tuple[list[list[Skill]], Shared]:
        sides = [self._side(team, at, shared) for team in teams]
        weight = (len(teams) - 1) ** -self._settings.field_damping
        skills = []
        for index, (mu, variance, noise) in enumerate(sides):
            pulls, lessons = [], []
            for other, (rival_mu, _, rival_noise) in enumerate(sides):
                if other != index:
                    spread = sqrt(noise + rival_noise)
                    win, loss = chances((mu - rival_mu) / spread)
                    slope = win * loss / spread**2
                    rest = 1 - variance * slope
                    pulls.append(surprise(ranks[index], ranks[other], win, loss) / spread / rest)
                    lessons.append(slope / rest)
            pull, lesson = weight * fsum(pulls), weight * fsum(lessons)
            share = 1 / (1 + variance * lesson)
            doubts = [(form.mu, self._variance(form, at)) for form in teams[index]]
            skills.append([(m + v * pull * share, sqrt(v - v * v * lesson * share), 0.0) for m, v in doubts])
        mus = [skill[0] for team in skills for skill in team]
        pool = self._pool(shared)
        return skills, (pool + (1 - (1 - POOL_STEP) ** len(mus)) * (fsum(mus) / len(mus) - pool),)

    def rate_duel(
        self, one: Form, other: Form, ranks: Sequence[int], at: float, shared: Shared
    ) -> tuple[Skill, Skill, Shared]:
        skills, shared = self.rate([[one], [other]], ranks, at, shared)
        return skills[0][0], skills[1][0], shared

    def _pool(self, shared: Shared) -> float:
        return shared[0] if shared else float(self._settings.mu)

    def _variance(self, form: Form, at: float) -> float:
        settings = self._settings
        idle_days = max(0.0, at - form.played_at) / DAY
        return min(settings.sigma**2, form.sigma**2 + settings.tau**2 + settings.drift**2 * idle_days)

    def _side(self, team: Team, at: float, shared: Shared) -> tuple[float, float, float]:
        settings = self._settings
        variance = fsum([self._variance(form, at) for form in team])
        mu = fsum([form.mu - self._pool(shared) + settings.head for form in team])
        return mu, variance, len(team) * settings.luck**2 + pi / 8 * variance
