"""A tournament's diagram as plain plates, lines and words, so that every screen draws the same picture.

Colours are the names of design tokens. resources/web/drawing.js and ui/lan/drawing.py put it on the screen.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from console.desk.tournaments.diagram import Area, Diagram, Sizes
from console.desk.tournaments.view import MatchView, SideView, Stage, TournamentView
from console.tournament.model import Table

# The size of type, as shares of a side's height and of its width. The smaller holds.
TYPE, SMALL_TYPE = (0.66, 0.095), (0.52, 0.072)
COLUMN_TYPE = 20  # pixels; any larger, and a tie-break's name would break within a word


class Plate(NamedTuple):
    area: Area
    fill: str
    outline: str | None = None


class Words(NamedTuple):
    area: Area
    text: str
    size: int  # the largest; they shrink to fit
    colour: str = "text"
    strong: bool = False
    centred: bool = False


@dataclass
class Drawing:
    width: int
    height: int
    lines: list[tuple[tuple[int, int], ...]] = field(default_factory=list)
    plates: list[Plate] = field(default_factory=list)
    words: list[Words] = field(default_factory=list)
    focus: Area | None = None  # the match to scroll to


def draw(view: TournamentView, diagram: Diagram, sizes: Sizes, own: int | None = None) -> Drawing:
    """The entrant `own` is picked out."""
    pen = _Pen(Drawing(diagram.width, diagram.height, [line.points for line in diagram.lines]), sizes, own)
    for title, area in diagram.bands:
        pen.write(area._replace(width=diagram.width), title, strong=True)
    for each, area in diagram.rounds:
        series = f" · best of {each.round.best_of}" if each.round.best_of > 1 else ""
        pen.write(area, each.round.title + series, "muted", strong=True, small=True)
    for table, area in diagram.tables:
        pen.table(view, table, area)
    for match, area in diagram.boxes.values():
        pen.match(match, area)

    def interest(id: str) -> tuple[bool, bool, int]:
        match = diagram.boxes[id].match
        is_own = any(side.entrant and side.entrant.id == own for side in match.sides)
        return is_own, match.is_open, -match.round.number if match.is_open else match.round.number

    if diagram.boxes:
        pen.drawing.focus = diagram.boxes[max(diagram.boxes, key=interest)].area
    return pen.drawing


def status_of(match: MatchView) -> str:
    if match.battle:
        return f"{'Playing in' if match.battle.running else 'Called to'} {match.battle.name}"
    if match.stage is Stage.BYE:
        return "Bye"
    if match.if_needed or match.walkover:
        return "If needed" if match.if_needed else "Walkover"
    if match.stage is Stage.DONE and all(side.wins is None for side in match.sides):
        return match.score or ("Draw" if match.is_draw else "")
    return ""


def _figure(match: MatchView, side: SideView) -> str:
    return match.figure(side) or ("✓" if side.won and match.is_real else "")


class _Pen:
    def __init__(self, drawing: Drawing, sizes: Sizes, own: int | None) -> None:
        self.drawing, self._sizes, self._own = drawing, sizes, own

    def write(
        self,
        area: Area,
        text: str,
        colour: str = "text",
        *,
        strong: bool = False,
        small: bool = False,
        centred: bool = False,
    ) -> None:
        of_height, of_width = SMALL_TYPE if small else TYPE
        size = 2 * round(min(self._sizes.side * of_height, self._sizes.box * of_width) / 2)
        if text:
            self.drawing.words.append(Words(area, text, size, colour, strong, centred))

    def match(self, match: MatchView, area: Area) -> None:
        sizes, (x, y, width, height) = self._sizes, area
        is_called, is_playing = match.stage is Stage.CALLED, match.stage is Stage.PLAYING
        tone = "accent" if is_called else "good" if is_playing else None
        caption = " · ".join(filter(None, (match.id, status_of(match))))
        self.write(Area(x, y, width, sizes.caption), caption, tone or "muted", strong=bool(tone), small=True)
        body = Area(x, y + sizes.caption, width, height - sizes.caption)
        self.drawing.plates.append(Plate(body, "primary" if is_called else "surface", tone or "border"))
        for number, side in enumerate(match.sides):
            row = Area(x, body.y + number * sizes.side, width, sizes.side)
            if number:
                self.drawing.plates.append(
                    Plate(Area(x + 2, row.y, width - 4, 1), "accent_line" if is_called else "border")
                )
            self._side(match, side, row)

    def _side(self, match: MatchView, side: SideView, row: Area) -> None:
        is_own = side.entrant is not None and side.entrant.id == self._own
        is_behind = side.entrant is None or (match.stage is Stage.DONE and not side.won)
        colour, muted = "muted" if is_behind else "text", "muted"
        if match.stage is Stage.CALLED:
            colour = muted = "on_primary"
        elif is_own:
            self.drawing.plates.append(
                Plate(Area(row.x + 2, row.y + 2, row.width - 4, row.height - 4), "accent_soft")
            )
        figure, seed_width = _figure(match, side), min(row.height, row.width // 8)
        figure_width = seed_width * (4 if len(figure) > 2 else 2) // 3 if figure else 0
        end = row.x + row.width - figure_width - row.height // 8
        if side.entrant:
            self.write(
                row._replace(width=seed_width), str(side.entrant.seed), muted, small=True, centred=True
            )
        name = row._replace(x=row.x + seed_width, width=end - row.x - seed_width)
        self.write(name, side.label, colour, strong=side.won or is_own, small=side.entrant is None)
        place = row._replace(x=end, width=figure_width)
        self.write(place, figure, "good" if side.won else colour, strong=True, centred=True)

    def table(self, view: TournamentView, table: Table, area: Area) -> None:
        sizes, (x, y, width, height) = self._sizes, area
        columns = [x + sizes.names + number * sizes.figure for number in range(len(table.columns))]
        self.write(Area(x, y, sizes.names, sizes.heading), "Standings", "muted", strong=True, small=True)
        for left, title in zip(columns, table.columns, strict=True):
            head = Area(left, y, sizes.figure, sizes.heading)
            self.drawing.words.append(Words(head, title, COLUMN_TYPE, "muted", centred=True))
        y += sizes.heading
        self.drawing.plates.append(Plate(Area(x, y, width, height - sizes.heading), "surface", "border"))
        indent = sizes.names // 7
        for number, standing in enumerate(table.rows):
            row, entrant = (
                Area(x, y + number * sizes.side, indent, sizes.side),
                view.entrants[standing.entrant],
            )
            if number % 2:
                self.drawing.plates.append(Plate(Area(x + 3, row.y, width - 6, sizes.side - 3), "raised"))
            self.write(row, str(standing.place), "muted", centred=True)
            name = f"{entrant.name} (withdrew)" if entrant.withdrawn else entrant.name
            self.write(row._replace(x=x + indent, width=sizes.names - indent), name)
            for left, figure in zip(columns, standing.figures, strict=True):
                cell, leads = row._replace(x=left, width=sizes.figure), left == columns[0]
                self.write(cell, f"{figure:g}", "text" if leads else "muted", strong=leads, centred=True)
