"""The points ladder: an exchange after World Rugby's ranking, scaled by level, with weekly decay."""

from collections.abc import Sequence

from console.rating.form import WEEK, Form
from console.rating.settings import RatingSettings

RANGE = 10  # in raw points at the lower of the two levels


def raw_points(settings: RatingSettings, form: Form, now: float) -> float:
    """The player's raw points at `now`, after decay."""
    if settings.decay == "idle":
        weeks = (now - form.played_at) // WEEK
    elif settings.decay == "weekly":
        weeks = (now - form.first_at) // WEEK - (form.played_at - form.first_at) // WEEK
    else:
        return form.raw
    if weeks <= 0:
        return form.raw
    start, step = settings.points_start, weeks * settings.decay_rate
    lead = form.raw - start
    if lead > step:
        return form.raw - step
    return form.raw + step if lead < -step else float(start)


def scaled_points(settings: RatingSettings, raw: float, level: int) -> float:
    return raw * level / settings.top_level


def exchange(
    settings: RatingSettings, raw: float, rival_raw: float, ranks: Sequence[int], levels: Sequence[int]
) -> float:
    """The raw points that the first player of a duel takes from the second. No levels means equal levels."""
    level, rival_level = levels or (1, 1)
    # Both the scaled points and the range are divided by the top level, so it cancels.
    lowest = level if level < rival_level else rival_level
    edge = (raw * level - rival_raw * rival_level) / (settings.points_span * RANGE * lowest)
    edge = 1.0 if edge > 1 else -1.0 if edge < -1 else edge
    rank, rival_rank = ranks
    return (rank < rival_rank) - (rank > rival_rank) - edge
