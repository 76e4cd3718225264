"""Paints the diagram of a tournament, on the screen or on paper."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from console.desk.tournaments.diagram import Area, Box, Diagram, Line, Sizes
from console.desk.tournaments.view import MatchView, RoundView, SideView, Stage, TournamentView
from console.tournament.model import Table
from console.ui.kit import paint, theme
from console.ui.tournaments import wording

SIZES = Sizes(figure=66)
SEED, BEND, RADIUS = 26, 7, 6
_TWO_LINES = {"Head to head": ("Head", "to head"), "Sonneborn-Berger": ("Sonneborn-", "Berger")}


class BracketPainter:
    """It takes its colours from `tokens`, as paper is light in the dark theme too."""

    def __init__(self, shown: TournamentView, diagram: Diagram, tokens: theme.Tokens) -> None:
        self.shown, self.diagram = shown, diagram
        self.selected: str | None = None  # a match
        self.followed: int | None = None  # an entrant, whose way through is marked
        self.with_names = True
        self._ink = {name: QColor(value) for name, value in vars(tokens).items() if isinstance(value, str)}
        self._own = QColor(tokens.series[shown.category.colour % len(tokens.series)])

    def paint(self, painter: QPainter, clip: QRect) -> None:
        diagram = self.diagram
        left, top, right, bottom = clip.left(), clip.top(), clip.right(), clip.bottom()

        def shows(area: Area) -> bool:
            return (
                area.y <= bottom
                and top <= area.y + area.height
                and area.x <= right
                and left <= area.x + area.width
            )

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for line in diagram.lines:
            (x, y), (end_x, end_y) = line.points[0], line.points[-1]
            if shows(Area(x, min(y, end_y), end_x - x, abs(end_y - y))):
                self._line(painter, line)
        for title, area in diagram.bands:
            paint.text(painter, QRect(*area), title, self._ink["text"], theme.font(15, strong=True))
        self.headings(painter, (each for each in diagram.rounds if shows(each[1])))
        for table, area in diagram.tables:
            if shows(area):
                self._table(painter, table, QRect(*area), clip)
        for box in diagram.boxes.values():
            if shows(box.area):
                (self._box if self.with_names else self._block)(painter, box)

    def headings(self, painter: QPainter, rounds: Iterable[tuple[RoundView, Area]]) -> None:
        for each, area in rounds:
            rect = QRect(*area).adjusted(0, 0, 0, -6)
            paint.box(painter, rect, theme.tint(self._own, 0.13), radius=RADIUS)
            rect.adjust(8, 0, -8, 0)
            notes = [f"best of {each.round.best_of}"] if each.round.best_of > 1 else []
            notes += [] if each.matches else ["not paired"]
            taken = paint.text(painter, rect, each.round.title, self._own, theme.font(12, strong=True))
            note = rect.adjusted(taken + 4, 0, 0, 0)
            paint.text(painter, note, ", ".join(notes), self._ink["muted"], theme.font(11), paint.RIGHT)

    def _line(self, painter: QPainter, line: Line) -> None:
        start, _, turn, end = (QPointF(*point) for point in line.points)
        drop = end.y() - start.y()
        bend = max(-BEND, min(BEND, drop / 2))
        path = QPainterPath(start)
        path.lineTo(turn.x() - abs(bend), start.y())
        path.quadTo(turn.x(), start.y(), turn.x(), start.y() + bend)
        path.lineTo(turn.x(), end.y() - bend)
        path.quadTo(turn.x(), end.y(), turn.x() + abs(bend), end.y())
        path.lineTo(end)
        won = any(side.won and self._is_followed(side) for side in self.shown.matches[line.source].sides)
        weight = 0 if not self.with_names else 2.2 if won else 1.4  # 0 is one pixel at any zoom
        painter.strokePath(path, QPen(self._ink["accent" if won else "handle"], weight))

    def _box(self, painter: QPainter, box: Box) -> None:
        match, ink = box.match, self._ink
        body = QRect(*box.area).adjusted(0, SIZES.caption, 0, 0)
        words, token = wording.state(match, self.shown.now)
        if match.id == self.selected:
            halo = QRect(*box.area).adjusted(-5, -2, 5, 5)
            paint.box(painter, halo, ink["accent_soft"], ink["accent"], RADIUS + 4, weight=2)
        paint.box(painter, body, ink["surface"], radius=RADIUS)
        caption = QRect(body.left() + 2, box.area.y, body.width() - 4, SIZES.caption)
        taken = paint.text(painter, caption, match.id, ink["muted"], theme.font(10))
        font = theme.font(11, strong=token != "muted")
        paint.text(painter, caption.adjusted(taken + 8, 0, 0, 0), words, ink[token], font, paint.RIGHT)
        for number, side in enumerate(match.sides):
            line = QRect(body.left(), body.top() + number * SIZES.side, body.width(), SIZES.side)
            if self._is_followed(side):
                paint.box(painter, line, ink["selection"], radius=RADIUS)
            if number:
                painter.fillRect(line.left(), line.top(), line.width(), 1, ink["border"])
            self._side(painter, line, match, side)
        is_plain, is_tentative = token == "muted", match.if_needed or match.stage is Stage.BYE
        edge = ink["handle" if is_plain else token]
        paint.box(painter, body, None, edge, RADIUS, dashed=is_tentative, weight=1 if is_plain else 1.5)

    def _block(self, painter: QPainter, box: Box) -> None:
        """From too far to read: only whether it is decided, on the floor or to come."""
        match, ink = box.match, self._ink
        if match.id == self.selected or any(map(self._is_followed, match.sides)):
            colour = ink["text"]
        elif match.battle:
            colour = ink["good"]
        else:
            colour = ink["handle"] if match.is_open else theme.tint(self._own, 0.6)
        painter.fillRect(QRect(*box.area).adjusted(0, SIZES.caption, 0, 0), colour)

    def _side(self, painter: QPainter, line: QRect, match: MatchView, side: SideView) -> None:
        ink, name = self._ink, line.adjusted(SEED + 6, 0, -8, 0)
        if side.entrant is None:
            paint.text(painter, name, side.label, ink["faint"], theme.font(12))
            return
        seed = QRect(line.left(), line.top(), SEED, line.height())
        small = theme.font(10, figures=True)
        paint.text(painter, seed, str(side.entrant.seed), ink["muted"], small, paint.RIGHT)
        won = side.won and match.stage is Stage.DONE
        if mark := _mark(match, side):
            font = theme.font(12, strong=won, figures=True)
            colour = self._own if won else ink["text" if match.is_open else "muted"]
            name.setRight(name.right() - 6 - paint.text(painter, name, mark, colour, font, paint.RIGHT))
        is_beaten = side.absent or (match.stage is Stage.DONE and side.rank != 1)
        paint.text(painter, name, side.label, ink["muted" if is_beaten else "text"], theme.font(13, won))

    def _table(self, painter: QPainter, table: Table, rect: QRect, clip: QRect) -> None:
        ink, small = self._ink, theme.font(10, strong=True)
        paint.box(painter, rect, ink["surface"], ink["handle"], RADIUS)
        head = QRect(rect.left(), rect.top(), rect.width(), SIZES.heading)
        through = self.shown.setup.plan.advance if self.shown.groups else 0
        title = (
            f"The first {through} go on" if through > 1 else "The first goes on" if through else "Standings"
        )
        paint.text(painter, head.adjusted(10, 0, 0, 0), title, ink["muted"], theme.font(11, strong=True))
        for number, column in enumerate(table.columns):
            cell, words = figure_cell(head, number), _TWO_LINES.get(column, (column,))
            for at, word in enumerate(words):
                shift = 11 * at - 5 * (len(words) - 1)
                paint.text(painter, cell.translated(0, shift), word, ink["muted"], small, paint.RIGHT)
        for number, row in enumerate(table.rows):
            line = QRect(rect.left(), head.bottom() + 1 + number * SIZES.side, rect.width(), SIZES.side)
            if not line.intersects(clip) or not self.with_names:
                continue
            entrant = self.shown.entrants[row.entrant]
            if entrant.id == self.followed:
                paint.box(painter, line.adjusted(1, 0, -1, -1), ink["selection"], radius=RADIUS)
            is_cut = through and number == through
            painter.fillRect(
                line.left() + 1, line.top(), line.width() - 2, 1, self._own if is_cut else ink["border"]
            )
            place = QRect(line.left(), line.top(), SEED + 2, line.height())
            paint.text(
                painter, place, str(row.place), ink["muted"], theme.font(11, figures=True), paint.RIGHT
            )
            name = QRect(place.right() + 9, line.top(), SIZES.names - place.width() - 9, line.height())
            if entrant.withdrawn:
                name.setRight(
                    name.right()
                    - 4
                    - paint.text(painter, name, "withdrew", ink["muted"], theme.font(11), paint.RIGHT)
                )
            paint.text(painter, name, entrant.name, ink["muted" if entrant.withdrawn else "text"])
            for at, figure in enumerate(row.figures):
                font, colour = theme.font(12, strong=not at, figures=True), ink["muted" if at else "text"]
                paint.text(painter, figure_cell(line, at), f"{figure:g}", colour, font, paint.RIGHT)

    def _is_followed(self, side: SideView) -> bool:
        return side.entrant is not None and side.entrant.id == self.followed


def figure_cell(line: QRect, column: int) -> QRect:
    return QRect(
        line.left() + SIZES.names + column * SIZES.figure - 8, line.top(), SIZES.figure, line.height()
    )


def _mark(match: MatchView, side: SideView) -> str:
    if side.absent:
        return "withdrew" if side.entrant and side.entrant.withdrawn else "absent"
    if side.rank is None or match.figure(side):
        return match.figure(side)
    return "draw" if match.is_draw else "won" if side.won else ""
