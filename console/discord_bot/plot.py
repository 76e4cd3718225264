"""A rating over a player's games, as a picture. It is drawn without Qt, which `serve` never loads."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from console.desk.ladder.rating_series import PlotPoint
from console.files.export.ticks import round_figures

WIDTH, HEIGHT = 800, 400
LEFT, TOP, RIGHT, BOTTOM = 64, 24, 28, 64
FINENESS = 2  # it is drawn this much larger and then reduced, which smooths the line
PAPER, GRID, INK, LINE = "#1e2129", "#343946", "#b4bccd", "#62adff"
MOST_DOTS = 60
STEPS = 6  # along an axis


def png(points: Sequence[PlotPoint]) -> bytes:
    games = round_figures(0, points[-1].match, STEPS)
    ratings = round_figures(min(p.upper for p in points) - 1, max(p.upper for p in points) + 1, STEPS)

    def at(game: float, rating: float) -> tuple[float, float]:
        across = LEFT + (WIDTH - LEFT - RIGHT) * game / games[-1]
        down = TOP + (HEIGHT - TOP - BOTTOM) * (ratings[-1] - rating) / (ratings[-1] - ratings[0])
        return across * FINENESS, down * FINENESS

    image = Image.new("RGB", (WIDTH * FINENESS, HEIGHT * FINENESS), PAPER)
    draw, font, gap = ImageDraw.Draw(image), ImageFont.load_default(17 * FINENESS), 10 * FINENESS
    for rating in ratings:
        x, y = at(0, rating)
        draw.line([(x, y), at(games[-1], rating)], GRID, FINENESS)
        draw.text((x - gap, y), str(rating), INK, font, "rm")
    for game in games:
        x, y = at(game, ratings[0])
        draw.text((x, y + gap), str(game), INK, font, "mt")
    draw.text((image.width / 2, image.height - gap), "Games played", INK, font, "mb")
    line = [at(point.match, point.upper) for point in points]
    draw.line(line, LINE, 3 * FINENESS, joint="curve")
    for centre in line if len(line) <= MOST_DOTS else line[-1:]:
        draw.circle(centre, 4 * FINENESS, LINE)
    picture = io.BytesIO()
    image.reduce(FINENESS).save(picture, "PNG")
    return picture.getvalue()
