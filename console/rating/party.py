"""The skill of several players who act as one."""

import math
from collections.abc import Iterable


def party_skill(ratings: Iterable[float], exponent: float = 15, solo_from: float = 1200) -> int:
    """The power mean of one or more ratings; the strongest alone once it reaches `solo_from`."""
    floored = [max(1.0, rating) for rating in ratings]
    strongest = max(floored)
    if strongest >= solo_from:
        return round(strongest)
    # Shares of the strongest are at most 1, so no exponent can overflow.
    mean = math.fsum(math.pow(rating / strongest, exponent) for rating in floored) / len(floored)
    return round(strongest * math.pow(mean, 1 / exponent))
