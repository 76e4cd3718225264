"""The figures along an axis, for the plots that are drawn without Qt."""

import math


def round_figures(low: float, high: float, steps: int) -> range:
    """They take in both ends, in about so many steps of 1, 2 or 5 times a power of ten."""
    least_step = max((high - low) / steps, 1)
    power = 10 ** math.floor(math.log10(least_step))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step)
    first = math.floor(low / step) * step
    return range(first, max(math.ceil(high), first + 1) + step, step)
