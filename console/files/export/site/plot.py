"""A player's rating, game by game. The line stretches to any width, while the lettering keeps its size."""

import math
from collections.abc import Sequence

from console.files.export.site.content import Curve
from console.files.export.site.markup import day
from console.files.export.ticks import round_figures
from console.words import count

MOST_POINTS = 400
STEPS = 4  # of the ratings' axis


def plot(curve: Curve, colour: int) -> str:
    ratings, games = [rating for _, rating in curve.points], curve.points[-1][0]
    ticks = round_figures(min(ratings), max(ratings), STEPS)
    top, span = ticks[-1], ticks[-1] - ticks[0]
    parts = []
    for tick in ticks:
        y = f"{(top - tick) / span:.1%}"
        parts.append(f'<line x2="100%" y1="{y}" y2="{y}"/><text x="-8" y="{y}">{tick}</text>')
    for game in curve.seasons:
        x = f"{game / games:.1%}"
        parts.append(f'<line class="season" x1="{x}" x2="{x}" y2="100%"/>')
    points = " ".join([f"{game},{-rating}" for game, rating in _thinned(curve.points)])  # SVG's y runs down
    view = f'viewBox="0 {-top} {games} {span}" preserveAspectRatio="none"'
    parts.append(f'<svg {view}><polyline points="{points}"/></svg>')
    for game, rating in curve.set_by_hand:
        parts.append(f'<circle r="5" cx="{game / games:.1%}" cy="{(top - rating) / span:.1%}"/>')

    played = count(games, "game")
    summary = f"The rating went from {ratings[0]} to {ratings[-1]} in {played}"
    axis = f"<span>{day(curve.first_at)}</span><span>{played}</span><span>{day(curve.last_at)}</span>"
    key = "A dashed line is a new season. " if curve.seasons else ""
    key += "A ring is a rating set by hand." if curve.set_by_hand else ""
    return (
        f'<figure class="plot c{colour % 8}"><svg role="img" aria-label="{summary}">{"".join(parts)}</svg>'
        f'<figcaption><div class="axis">{axis}</div>{key}</figcaption></figure>'
    )


def _thinned(points: Sequence[tuple[int, int]]) -> Sequence[tuple[int, int]]:
    """A long career keeps the highest and lowest point of each stretch, so that its peak is still there."""
    if len(points) <= MOST_POINTS:
        return points
    length = math.ceil(2 * len(points) / MOST_POINTS)
    kept = {0, len(points) - 1}
    for start in range(0, len(points), length):
        stretch = sorted(range(start, min(start + length, len(points))), key=lambda at: points[at][1])
        kept |= {stretch[0], stretch[-1]}
    return [points[at] for at in sorted(kept)]
