"""Fits the adaptive model to a league's history.

The fit minimises the log-loss of predicting each game from those before it, plus a normal prior
around the fair setting. It takes Gauss-Newton steps, and gets its slopes by running the very replay
that rates the league, with one parameter nudged at a time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, fsum
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from console.rating.replay import Game, Replay
from console.rating.scoring import Score, check_scorable, decided_pairs, losses_by_game, score
from console.rating.settings import RatingSettings

Progress = Callable[[float], object]  # told the fraction done; raises to cancel
Vector = NDArray[np.float64]

FAIR = RatingSettings()
MOST_ROUNDS = 8
NUDGE = 1e-3
LONGEST_STEP = 2.0  # in prior widths
STEP_SIZES = (1.0, 0.4, 0.1)
SETTLED = 5e-5  # a round that gains less log-loss than this is the last
FLAT = 1e-8  # a parameter whose slopes are all smaller than this changes no prediction
USUAL_REPLAYS = 30  # paces the progress that is reported
EVIDENCE = 0.7  # a game weighs less than one, because a league's future is not quite its past
MOST_WORK = 80_000  # for one replay, in players rated: 32,000 duels
FEWEST_MARGINS = 100  # among the games that they are tuned on
TUNED_ON = 2 / 3  # the share of the games; the rest decide whether margins are kept
TRIAL_SHARE = 0.6  # of the progress that is reported


class Prior(NamedTuple):
    name: str
    width: float  # a standard deviation: of the value, or of its logarithm if `by_ratio`
    by_ratio: bool = False
    in_skill_units: bool = True
    fair: float | None = None  # if it is not the setting's default


PRIORS: tuple[Prior, ...] = (
    Prior("luck", 0.5, by_ratio=True),
    Prior("tau", 1.2, by_ratio=True),
    Prior("drift", 1.2, by_ratio=True),
    Prior("gap", 3),
    Prior("inexperience", 3),
    Prior("streak", 0.5, by_ratio=True),
    Prior("streak_days", 1.5, by_ratio=True, in_skill_units=False),
    Prior("field_damping", 0.2, in_skill_units=False),
    Prior("head", 8),
    Prior("caution", 0.4, by_ratio=True, in_skill_units=False),
    Prior("boldness", 0.15, by_ratio=True, in_skill_units=False),
)
WITH_MARGIN = (*PRIORS, Prior("margin_weight", 0.4, in_skill_units=False, fair=0.6))
FITTED = (*(prior.name for prior in WITH_MARGIN), "usual_margin")


@dataclass(frozen=True)
class ModelComparison:
    classic: Score
    adaptive: Score
    fitted: RatingSettings  # the settings that earned the adaptive score


def compare(
    games: Sequence[Game], settings: RatingSettings, progress: Progress | None = None
) -> ModelComparison:
    """Score classic as it is set now against adaptive fitted to the first half of the games."""
    tell = progress or _ignore
    fitted = fit_first_half(games, settings, lambda done: tell(0.95 * done))
    comparison = ModelComparison(
        score(games, settings.changed({"model": "classic"})), score(games, fitted), fitted
    )
    tell(1.0)
    return comparison


def fit_first_half(
    games: Sequence[Game], settings: RatingSettings, progress: Progress | None = None
) -> RatingSettings:
    """A fit that has seen none of the games on which `score` will judge it."""
    check_scorable(games)
    return fit(games[: len(games) // 2], settings, progress)


def fit(games: Sequence[Game], settings: RatingSettings, progress: Progress | None = None) -> RatingSettings:
    """`settings` with the adaptive model chosen and fitted to `games`, or to the latest of very many."""
    tell = progress or _ignore
    games, settings = _latest(games), settings.changed({"model": "adaptive", "margin_weight": 0.0})
    priors, start, before = PRIORS, np.zeros(len(PRIORS)), 0.0
    if usual := _usual_margin(games[: int(TUNED_ON * len(games))]):
        with_margins, before = settings.changed({"usual_margin": usual}), TRIAL_SHARE
        start = _try_margins(games, with_margins, lambda done: tell(TRIAL_SHARE * done))
        if len(start) > len(PRIORS):
            priors, settings = WITH_MARGIN, with_margins
    history = _History(games, settings, priors, lambda done: tell(before + (1 - before) * done))
    place = _search(history, start) if history.weights.size else start
    tell(1.0)
    specs = settings.specs()
    values = _values(place, priors, settings)
    return settings.changed({name: round(value, specs[name].decimals) for name, value in values.items()})


def _usual_margin(games: Sequence[Game]) -> float | None:
    """None unless there are enough scores, and they differ."""
    margins = [game.margin for game in games if game.margin and len(set(game.ranks)) == 2 == len(game.ranks)]
    if len(margins) < FEWEST_MARGINS or len(set(margins)) == 1:
        return None
    spec = FAIR.specs()["usual_margin"]
    return min(max(round(geometric_mean(margins), spec.decimals), spec.low), spec.high)


def _try_margins(games: Sequence[Game], settings: RatingSettings, progress: Progress) -> Vector:
    """Tunes with and without margins on the earlier games. Returns the place that best predicts the rest."""
    cut = int(TUNED_ON * len(games))
    plain = _search(
        _History(games[:cut], settings, PRIORS, lambda done: progress(done / 2)), np.zeros(len(PRIORS))
    )
    wide = _search(
        _History(games[:cut], settings, WITH_MARGIN, lambda done: progress((1 + done) / 2)),
        np.append(plain, 0),
    )
    without, with_them = (
        fsum(losses_by_game(games, settings.changed(_values(place, priors, settings)), cut))
        for place, priors in ((plain, PRIORS), (wide, WITH_MARGIN))
    )
    return wide if with_them < without else plain


class _History:
    """The games to fit to. A place is a vector of distances from the fair setting, in prior widths."""

    def __init__(
        self, games: Sequence[Game], settings: RatingSettings, priors: Sequence[Prior], progress: Progress
    ) -> None:
        self._games, self._priors = games, priors
        self._settings = settings.changed({"rated": True, "decay": "off"})
        self._progress = progress
        self._replays = 0
        pairs, weights, teams_before = [], [], 0
        for index, game in enumerate(games):
            # Late games say most about the next ones; the pairs of one race are not independent.
            recency = 2 * (index + 0.5) / len(games)
            for ahead, behind in decided_pairs(game.ranks):
                pairs.append((teams_before + ahead, teams_before + behind))
                weights.append(EVIDENCE * recency * 2 / len(game.teams))
            teams_before += len(game.teams)
        self._ahead, self._behind = np.array(pairs, dtype=int).reshape(-1, 2).T
        self.weights = np.array(weights)

    def leads(self, place: Vector) -> Vector:
        """For each decided pair, the log-odds given to the team that finished ahead."""
        self._progress(
            1 - exp(-self._replays / USUAL_REPLAYS)
        )  # the number of replays is not known beforehand
        self._replays += 1
        replay = Replay(self._settings.changed(_values(place, self._priors, self._settings)))
        outlooks: list[float] = []
        for game in self._games:
            for team in game.teams:
                outlooks += replay.outlook(team, game.at)
            replay.play(game)
        strength, noise = np.array(outlooks).reshape(-1, 2).T
        ahead, behind = self._ahead, self._behind
        return np.asarray((strength[ahead] - strength[behind]) / np.sqrt(noise[ahead] + noise[behind]))

    def cost(self, place: Vector, leads: Vector) -> float:
        return float(self.weights @ np.logaddexp(0, -leads) + place @ place / 2)


def _search(history: _History, place: Vector) -> Vector:
    leads = history.leads(place)
    axes = np.eye(len(place))
    for _ in range(MOST_ROUNDS):
        slopes = np.array([(history.leads(place + NUDGE * axis) - leads) / NUDGE for axis in axes])
        step = _newton_step(slopes, leads, history.weights, axes @ place) @ axes
        cost = history.cost(place, leads)
        for size in STEP_SIZES:
            tried = place + size * step
            tried_leads = history.leads(tried)
            if history.cost(tried, tried_leads) < cost:
                place, leads = tried, tried_leads
                break
        if cost - history.cost(place, leads) < SETTLED * history.weights.sum():
            break
        # What these games cannot show, such as damping in a league of duels, needs no more replays.
        axes = axes[np.abs(slopes).max(axis=1) > FLAT]
    return place


def _newton_step(slopes: Vector, leads: Vector, weights: Vector, place: Vector) -> Vector:
    missed = np.exp(-np.logaddexp(0, leads))
    curvature = (slopes * (weights * missed * (1 - missed))) @ slopes.T + np.eye(len(place))
    step = np.linalg.solve(curvature, slopes @ (weights * missed) - place)
    return np.asarray(step / max(1.0, np.abs(step).max(initial=0) / LONGEST_STEP))


def _values(place: Vector, priors: Sequence[Prior], settings: RatingSettings) -> dict[str, float]:
    specs, values = settings.specs(), {}
    for prior, distance in zip(priors, place.tolist(), strict=True):
        fair = getattr(FAIR, prior.name) if prior.fair is None else prior.fair
        shift = distance * prior.width
        value = fair * exp(shift) if prior.by_ratio else fair + shift
        if prior.in_skill_units:
            value *= settings.sigma / FAIR.sigma
        values[prior.name] = min(max(value, specs[prior.name].low), specs[prior.name].high)
    return values


def _latest(games: Sequence[Game]) -> Sequence[Game]:
    work = 0.0
    for index in reversed(range(len(games))):
        teams = games[index].teams
        work += sum(map(len, teams)) + len(teams) ** 2 / 8
        if work > MOST_WORK:
            return games[index + 1 :]
    return games


def _ignore(done: float) -> None:
    """Progress that nobody is watching."""
