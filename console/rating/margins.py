"""The margin of a score, as evidence of skill."""

import functools
import re
from collections.abc import Sequence
from math import log2

from console.rating.odds import Surprise, surprise
from console.rating.settings import RatingSettings

_PAIR = re.compile(r"(?<![\d.])(\d{1,9}(?:\.\d{1,3})?)\s*[-–:]\s*(\d{1,9}(?:\.\d{1,3})?)")
_TIE_BREAK = re.compile(r"\([^)]*\)")
NARROWEST, WIDEST = 0.25, 2.5  # in usual wins, so that no score makes a win worthless, or decides a season


def score_pairs(score: str) -> list[tuple[float, float]]:
    """One for 2:1, and three for 6-4 3-6 7-6(5)."""
    return [(float(one), float(other)) for one, other in _PAIR.findall(_TIE_BREAK.sub("", score))]


def turned_round(score: str) -> str:
    """As the other side would say it: 4-6 6-3 for 6-4 3-6."""
    return _PAIR.sub(lambda pair: pair[2] + score[pair.end(1) : pair.start(2)] + pair[1], score)


def sets_ahead(pairs: Sequence[tuple[float, float]]) -> int:
    """How many more of them the first side won than the second."""
    return sum((one > other) - (one < other) for one, other in pairs)


@functools.lru_cache(maxsize=4096)
def margin(score: str) -> float | None:
    """The lead in points of whoever won more sets, whichever side is written first."""
    pairs = score_pairs(score)
    if not pairs:
        return None
    lead, ahead = sum(one - other for one, other in pairs), sets_ahead(pairs)
    return max(0.0, lead if ahead > 0 else -lead) if ahead else 0.0


def surprise_by_margin(settings: RatingSettings, margin: float) -> Surprise:
    """A win by the usual margin counts once, and each further point adds less than the one before."""
    width = log2(1 + margin / settings.usual_margin)
    worth = min(max(1 + settings.margin_weight * (width - 1), NARROWEST), WIDEST)

    def judge(rank: int, rival_rank: int, win: float, loss: float) -> float:
        plain = surprise(rank, rival_rank, win, loss)
        return plain if rank == rival_rank else worth * plain

    return judge
