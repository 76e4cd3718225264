"""A skill model whose parameters are fitted to each league.

Each player has a normal belief about their skill, which widens with games and idle days. Two things
count toward a win chance without entering the rating shown, so that only results move that rating:
a newcomer's inexperience, and the momentum of a recent run. The league-wide state is the pool, a
running mean of the skill of those who play, which newcomers start from.
"""

from collections.abc import Sequence
from math import exp, fsum, pi, sqrt

from console.rating.odds import Surprise, chances, surprise
from console.rating.settings import RatingSettings
from console.rating.state import DAY, Outlook, RatingState, Shared, Skill, Team

POOL_KEPT = 1 - 1 / 200  # for each participant
MOMENTUM_KEPT = 0.95  # for each game
GAMES_TO_HALVE_INEXPERIENCE = 10
BLUR = pi / 8  # how much a normal doubt about skill flattens the logistic curve

Entry = tuple[float, float, float]  # a player as a game begins: strength, variance, momentum


class Adaptive:
    def __init__(self, settings: RatingSettings) -> None:
        self._settings = settings
        self._luck = settings.luck**2
        self._widest = settings.sigma**2
        self._per_game = settings.tau**2
        self._per_second = settings.drift**2 / DAY
        self._streak = settings.streak**2
        self._fade = -1 / (settings.streak_days * DAY)
        self._handicap = settings.inexperience * GAMES_TO_HALVE_INEXPERIENCE

    def newcomer(self, shared: Shared) -> RatingState:
        settings = self._settings
        return RatingState(
            self._pool(shared) - settings.gap, float(settings.sigma), float(settings.points_start)
        )

    def outlook(self, team: Team, at: float, shared: Shared) -> Outlook:
        settings = self._settings
        if len(team) == 1:
            strength, variance, _ = self._entry(team[0], at)
        else:
            strength, variance = _totals([self._entry(state, at) for state in team])
        return (
            settings.boldness * (strength + len(team) * (settings.head - self._pool(shared))),
            len(team) * self._luck + settings.caution * BLUR * variance,
        )

    def rate(
        self,
        teams: Sequence[Team],
        ranks: Sequence[int],
        at: float,
        shared: Shared,
        judge: Surprise = surprise,
    ) -> tuple[list[list[Skill]], Shared]:
        entries = [[self._entry(state, at) for state in team] for team in teams]
        per_head = self._settings.head - self._pool(shared)
        sides = [
            (strength + len(team) * per_head, variance, len(team) * self._luck + BLUR * variance)
            for team, (strength, variance) in zip(teams, map(_totals, entries), strict=True)
        ]
        weight = (len(teams) - 1) ** -self._settings.field_damping
        skills = []
        for index, (strength, variance, noise) in enumerate(sides):
            pulls, lessons = [], []
            for other, (rival_strength, _, rival_noise) in enumerate(sides):
                if other != index:
                    spread = sqrt(noise + rival_noise)
                    win, loss = chances((strength - rival_strength) / spread)
                    slope = win * loss / (noise + rival_noise)
                    rest = 1 - variance * slope  # over a third, since the spread includes the variance
                    pulls.append(judge(ranks[index], ranks[other], win, loss) / spread / rest)
                    lessons.append(slope / rest)
            pull, lesson = weight * fsum(pulls), weight * fsum(lessons)
            share = 1 / (1 + variance * lesson)
            players = zip(teams[index], entries[index], strict=True)
            skills.append(
                [self._moved(state, entry, pull * share, lesson * share) for state, entry in players]
            )
        mus = [skill[0] for team in skills for skill in team]
        return skills, self._pool_after(shared, fsum(mus), len(mus))

    def rate_duel(
        self,
        one: RatingState,
        other: RatingState,
        ranks: Sequence[int],
        at: float,
        shared: Shared,
        judge: Surprise = surprise,
    ) -> tuple[Skill, Skill, Shared]:
        """`rate` for two players, where its `rest` and `share` cancel."""
        entry, rival_entry = self._entry(one, at), self._entry(other, at)
        noise = 2 * self._luck + BLUR * (entry[1] + rival_entry[1])
        spread = sqrt(noise)
        win, loss = chances((entry[0] - rival_entry[0]) / spread)
        pull, lesson = judge(ranks[0], ranks[1], win, loss) / spread, win * loss / noise
        skill = self._moved(one, entry, pull, lesson)
        rival_skill = self._moved(other, rival_entry, -pull, lesson)
        return skill, rival_skill, self._pool_after(shared, skill[0] + rival_skill[0], 2)

    def _entry(self, state: RatingState, at: float) -> Entry:
        mu, sigma, _, wins, losses, draws, played_at, _, momentum = state
        games = wins + losses + draws
        idle = at - played_at if games and at > played_at else 0.0
        variance = sigma * sigma + self._per_game + self._per_second * idle
        momentum *= exp(self._fade * idle)
        handicap = self._handicap / (GAMES_TO_HALVE_INEXPERIENCE + games)
        return mu + momentum - handicap, variance if variance < self._widest else self._widest, momentum

    def _moved(self, state: RatingState, entry: Entry, pull: float, lesson: float) -> Skill:
        _, variance, momentum = entry
        return (
            state.mu + variance * pull,
            sqrt(variance * (1 - variance * lesson)),
            MOMENTUM_KEPT * (momentum + self._streak * pull),
        )

    def _pool(self, shared: Shared) -> float:
        return shared[0] if shared else float(self._settings.mu)

    def _pool_after(self, shared: Shared, total_mu: float, players: int) -> Shared:
        """Moving toward the players' mean, rather than to each in turn, keeps their order out of it."""
        mean = total_mu / players
        return (mean + (self._pool(shared) - mean) * POOL_KEPT**players,)


def _totals(entries: Sequence[Entry]) -> tuple[float, float]:
    return fsum([entry[0] for entry in entries]), fsum([entry[1] for entry in entries])
