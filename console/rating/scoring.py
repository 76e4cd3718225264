"""How well a model predicts: each game of the later half is predicted from the games before it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import comb, fsum, log, sqrt
from statistics import fmean, stdev

from console.errors import Refusal
from console.rating.odds import chance_ahead
from console.rating.replay import Game, Replay
from console.rating.settings import RatingSettings

CLIP = 1e-6
BINS = 10
MOST_PAIRS = 5_000_000
FEWEST_DECIDED, LEAST_GAIN, STANDARD_ERRORS = 50, 0.005, 2.5  # what makes a gain in log-loss clear


@dataclass(frozen=True)
class CalibrationPoint:
    """A point of a calibration plot. A model is well calibrated where `predicted` equals `observed`."""

    predicted: float  # the mean chance given to the favourites in this bin
    observed: float  # the share of them who finished ahead
    pairs: int


@dataclass(frozen=True)
class Score:
    log_loss: float
    accuracy: float
    pairs: int
    calibration: tuple[CalibrationPoint, ...]  # from even chances to certainty, without the empty bins


def score(games: Sequence[Game], settings: RatingSettings) -> Score:
    check_scorable(games)
    chances = [
        chance for game in _chances_given_to_winners(games, settings, len(games) // 2) for chance in game
    ]
    return Score(
        log_loss=fsum(map(_loss, chances)) / len(chances),
        accuracy=sum(map(_credit, chances)) / len(chances),
        pairs=len(chances),
        calibration=_calibration(chances),
    )


def losses_by_game(games: Sequence[Game], settings: RatingSettings, start: int) -> list[float]:
    """The mean log-loss of each decided game from that one on."""
    given = _chances_given_to_winners(games, settings, start)
    return [fmean(map(_loss, chances)) for chances in given if chances]


def clear_gain(games: Sequence[Game], settings: RatingSettings, other: RatingSettings) -> bool:
    """Whether `other` predicts the later half better, by enough to matter and by more than luck explains.

    It goes by games, because the pairs of one race are not independent.
    """
    own, theirs = (losses_by_game(games, each, len(games) // 2) for each in (settings, other))
    gains = [one - another for one, another in zip(own, theirs, strict=True)]
    if len(gains) < FEWEST_DECIDED:
        return False
    return fmean(gains) > max(LEAST_GAIN, STANDARD_ERRORS * stdev(gains) / sqrt(len(gains)))


def check_scorable(games: Sequence[Game]) -> None:
    if not any(len(set(game.ranks)) > 1 for game in games[len(games) // 2 :]):
        raise Refusal("There is nothing to score: no game in the later half of the results has a winner.")
    pairs = sum(comb(len(game.teams), 2) for game in games)
    if pairs > MOST_PAIRS:
        raise Refusal(
            f"The results hold {pairs:,} pairs of rivals, and at most {MOST_PAIRS:,} can be scored."
        )


def decided_pairs(ranks: Sequence[int]) -> list[tuple[int, int]]:
    """The index of the team ahead and of the team behind, for every two teams with different ranks."""
    return [(i, j) for i, j in permutations(range(len(ranks)), 2) if ranks[i] < ranks[j]]


def _chances_given_to_winners(
    games: Sequence[Game], settings: RatingSettings, start: int
) -> Iterator[list[float]]:
    """For each game from that one on."""
    replay = Replay(settings)
    for index, game in enumerate(games):
        if index >= start:
            outlooks = [replay.outlook(team, game.at) for team in game.teams]
            yield [
                chance_ahead(outlooks[ahead], outlooks[behind]) for ahead, behind in decided_pairs(game.ranks)
            ]
        replay.play(game)


def _loss(chance: float) -> float:
    return -log(min(max(chance, CLIP), 1 - CLIP))


def _credit(chance: float) -> float:
    return 0.5 if chance == 0.5 else float(chance > 0.5)


def _calibration(chances: Sequence[float]) -> tuple[CalibrationPoint, ...]:
    bins: list[list[float]] = [[] for _ in range(BINS)]
    for chance in chances:
        bins[min(int(abs(2 * chance - 1) * BINS), BINS - 1)].append(chance)
    return tuple(
        CalibrationPoint(
            fsum(max(p, 1 - p) for p in held) / len(held), sum(map(_credit, held)) / len(held), len(held)
        )
        for held in bins
        if held
    )
