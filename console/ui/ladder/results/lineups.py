"""The part of the editor that says who played and how it ended, for each shape of game."""

from collections.abc import Sequence
from statistics import fmean

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from console.desk.ladder.result_entry import Forecast, Side
from console.desk.league.categories import MAX_PLAYERS, CategoryInfo
from console.errors import Refusal
from console.rating.preview import RatingChange
from console.ui.identity.name_edit import KnownNames, NameEdit
from console.ui.kit import paint
from console.ui.kit.text import caption, tip
from console.ui.kit.widgets import (
    ElidedLabel,
    check_box,
    column,
    label,
    panel,
    row,
    scrolling,
    spin_box,
    styled,
)
from console.ui.ladder.results.figures import signed, tone
from console.words import listing

CHOICE_WIDTH = 140
LINES_SHOWN = 12


class LineupEditor(QWidget):
    changed = Signal()
    finished = Signal()  # Enter was pressed in the last field

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[NameEdit] = []

    def sides(self) -> list[Side]:
        raise NotImplementedError

    def load(self, sides: Sequence[Side]) -> None:
        """Without sides, it is ready for the next result."""
        raise NotImplementedError

    def suit(self, category: CategoryInfo) -> None:
        """Follows the category that was chosen."""

    def check(self) -> None:
        """Refuses choices that contradict each other."""

    def show_forecast(self, forecast: Forecast | None) -> None:
        """Says what the result would do."""


class _Choices(QButtonGroup):
    """Outcomes, of which one is chosen: by Alt and its number, or by the arrow keys."""

    def __init__(self, parent: LineupEditor, *titles: str) -> None:
        super().__init__(parent)
        self.all = [QPushButton(title, autoDefault=False) for title in titles]
        for number, button in enumerate(self.all):
            button.setCheckable(True)
            button.setMinimumWidth(CHOICE_WIDTH)
            button.setToolTip(tip(f"Alt+{number + 1}"))
            self.addButton(button, number)
            self.retitle(number, titles[number])
        self.all[0].setChecked(True)
        self.idToggled.connect(parent.changed)

    def retitle(self, number: int, title: str) -> None:
        self.all[number].setText(caption(title))
        self.all[number].setShortcut(f"Alt+{number + 1}")  # setting the text takes it away


class TwoSides(LineupEditor):
    RANKS = ((1, 2), (1, 1), (2, 1))

    def __init__(self, known: KnownNames) -> None:
        super().__init__()
        self.fields = [NameEdit(title, known) for title in ("First side", "Second side")]
        self.outcome = _Choices(self, "", "Draw", "")
        self.forfeit = check_box("By forfeit: the loser abandoned the game")
        self._titles = [ElidedLabel(role="strong") for _ in self.fields]
        self._chances = [label(role="muted") for _ in self.fields]
        self._cells = [[label() for _ in range(3)] for _ in self.RANKS]
        self._points = label("Ladder points", "muted")
        grid = QGridLayout()
        grid.setSpacing(8)
        grid.setColumnStretch(0, 1)
        for number, (title, chance) in enumerate(zip(self._titles, self._chances, strict=True), 1):
            title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            grid.addLayout(row((title, 1), chance), number, 0)
        grid.addWidget(self._points, 3, 0)
        for number, (button, cells) in enumerate(zip(self.outcome.all, self._cells, strict=True), 1):
            button.setFixedWidth(CHOICE_WIDTH)
            grid.addWidget(button, 0, number)
            for line, cell in enumerate(cells, 1):
                grid.addWidget(cell, line, number, Qt.AlignmentFlag.AlignHCenter)
        first, second = self.fields
        self.setLayout(column(row(first, label("v", "muted"), second), panel(grid), self.forfeit, spacing=10))
        for field in self.fields:
            field.textChanged.connect(self.changed)
        first.entered.connect(second.setFocus)
        first.chosen.connect(lambda: first.many or second.setFocus())
        second.entered.connect(self.finished)

    def sides(self) -> list[Side]:
        ranks = self.RANKS[self.outcome.checkedId()]
        return [
            Side(field.names(), rank, self.forfeit.isChecked() and rank == 2)
            for field, rank in zip(self.fields, ranks, strict=True)
        ]

    def load(self, sides: Sequence[Side]) -> None:
        first = sides[0] if sides else Side([], 1)
        second = sides[1] if len(sides) > 1 else Side([], 2)
        for field, side in zip(self.fields, (first, second), strict=True):
            field.many = field.many or len(side.names) > 1
            field.setText(", ".join(side.names))
        first_won, draw, second_won = self.outcome.all
        winner = first_won if first.rank < second.rank else second_won
        (draw if first.rank == second.rank else winner).setChecked(True)
        self.forfeit.setChecked(first.forfeit or second.forfeit)

    def suit(self, category: CategoryInfo) -> None:
        self.outcome.all[1].setEnabled(category.draws)
        for field, role in zip(self.fields, ("A player", "Their opponent"), strict=True):
            field.many = category.max_players > 2 or len(field.names()) > 1
            field.setPlaceholderText("Names, with commas between" if field.many else role)

    def check(self) -> None:
        if self.forfeit.isChecked() and self.outcome.checkedId() == 1:
            raise Refusal("A forfeit is a loss, so it cannot be a draw.")

    def show_forecast(self, forecast: Forecast | None) -> None:
        teams = [field.names() for field in self.fields]
        for number, names in enumerate(teams):
            self._titles[number].setText(listing(names) or f"Side {number + 1}")
            short = names[0] if len(names) == 1 else f"Side {number + 1}"
            fitted = paint.cut(short, self.font(), CHOICE_WIDTH - 64)
            self.outcome.retitle(2 * number, f"{fitted} won")
        duel = all(len(names) <= 1 for names in teams)
        self._points.setText("Ladder points" if duel else "Ratings are each side's mean")
        if forecast is None:
            for blank in (*self._chances, *(cell for cells in self._cells for cell in cells)):
                blank.clear()
            return
        for ranks, cells in zip(self.RANKS, self._cells, strict=True):
            changes = forecast.changes(ranks)
            for cell, names, team in zip(cells, teams, changes, strict=False):
                show_change(cell, names, team)
            points = [signed(team[0].raw_after - team[0].raw_before, 2) for team in changes]
            styled(cells[2], "muted").setText(" / ".join(points) if duel else "")
        chance = round(100 * forecast.win_chance)
        for shown, percent, team in zip(self._chances, (chance, 100 - chance), changes, strict=True):
            shown.setText(f"{fmean(c.rating_before for c in team):.0f}  ·  {percent}% to win")


class FreeForAll(LineupEditor):
    """A line for each side. There is always an empty one at the end."""

    def __init__(self, known: KnownNames) -> None:
        super().__init__()
        self._known = known
        self.lines: list[_Line] = []
        self._list = column(spacing=6, margins=(0, 0, 4, 0))
        self._area = scrolling(column(self._list, None))
        self._area.setMinimumHeight(170)
        advice = "In order of finish. Equal places tie. Press Enter on the empty line to finish."
        self.setLayout(column(label(advice, "hint"), (self._area, 1)))
        self.load(())

    def sides(self) -> list[Side]:
        return [line.side() for line in self._filled()]

    def load(self, sides: Sequence[Side]) -> None:
        ordered = sorted(sides, key=lambda side: side.rank)
        self.blockSignals(True)
        while len(self.lines) < max(4, len(ordered) + 1):
            self._add_line()
        for number, line in enumerate(list(self.lines)):
            line.load(ordered[number] if number < len(ordered) else Side([], number + 1))
        self.blockSignals(False)
        self._rows_wanted = min(LINES_SHOWN, len(self.lines))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        height = self._rows_wanted * (self.lines[0].sizeHint().height() + self._list.spacing())
        return QSize(super().sizeHint().width(), height + 30)  # with the line of advice

    def show_forecast(self, forecast: Forecast | None) -> None:
        for line in self.lines:
            line.change.clear()
        if forecast:
            for line, team in zip(self._filled(), forecast.changes(forecast.game.ranks), strict=True):
                show_change(line.change, line.names.names(), team)

    def _filled(self) -> list["_Line"]:
        return [line for line in self.lines if line.names.names()]

    def _add_line(self) -> None:
        line = _Line(len(self.lines) + 1, self._known)
        before: QWidget = self.lines[-1].forfeit if self.lines else self._area
        self._list.addWidget(line)
        for widget in (line.place, line.names, line.forfeit):
            QWidget.setTabOrder(before, widget)
            before = widget
        self.lines.append(line)
        self.fields.append(line.names)
        line.names.textChanged.connect(self._grow)
        line.place.valueChanged.connect(self.changed)
        line.names.entered.connect(lambda: self._advance(line))
        line.names.chosen.connect(lambda: self._advance(line))

    def _grow(self) -> None:
        if self.lines[-1].names.text() and len(self.lines) < MAX_PLAYERS:
            self._add_line()
        self.changed.emit()

    def _advance(self, line: "_Line") -> None:
        if not line.names.names() or line is self.lines[-1]:
            self.finished.emit()
            return
        following = self.lines[self.lines.index(line) + 1]
        following.names.setFocus()
        self._area.ensureWidgetVisible(following)


class _Line(QWidget):
    def __init__(self, number: int, known: KnownNames) -> None:
        super().__init__()
        self.place = spin_box(f"Place of side {number}", 1, 1_000_000, number)
        self.place.setFixedWidth(68)
        self.names = NameEdit(f"Side {number}", known, many=True)
        self.forfeit = check_box("Forfeit")
        self.forfeit.setAccessibleName(f"Side {number} forfeited")
        self.change = label()
        self.change.setFixedWidth(100)
        self.setLayout(row(self.place, (self.names, 1), self.change, self.forfeit))

    def side(self) -> Side:
        return Side(self.names.names(), self.place.value(), self.forfeit.isChecked())

    def load(self, side: Side) -> None:
        self.names.setText(", ".join(side.names))
        self.place.setValue(side.rank)
        self.forfeit.setChecked(side.forfeit)


class Coop(LineupEditor):
    def __init__(self, known: KnownNames) -> None:
        super().__init__()
        team = NameEdit("The team", known, many=True)
        team.setPlaceholderText("Names, with commas between")
        self.fields = [team]
        self.outcome = _Choices(self, "They won", "They lost")
        self._forfeit = False
        self.setLayout(column(team, row(*self.outcome.all, None), spacing=10))
        team.textChanged.connect(self.changed)
        team.entered.connect(self.finished)

    def sides(self) -> list[Side]:
        lost = self.outcome.checkedId() == 1
        return [Side(self.fields[0].names(), 2 if lost else 1, lost and self._forfeit)]

    def load(self, sides: Sequence[Side]) -> None:
        self.fields[0].setText(", ".join(name for side in sides for name in side.names))
        lost = len(sides) == 1 and sides[0].rank > 1
        self.outcome.all[1 if lost else 0].setChecked(True)
        self._forfeit = len(sides) == 1 and sides[0].forfeit


def show_change(cell: QLabel, names: Sequence[str], team: Sequence[RatingChange]) -> None:
    """The side's mean, with each player in the tooltip."""
    before, after = fmean(c.rating_before for c in team), fmean(c.rating_after for c in team)
    styled(cell, tone(after - before)).setText(f"{after:.0f}  ({signed(after - before)})")
    lines = (f"{name}: {c.rating_before} → {c.rating_after}" for name, c in zip(names, team, strict=True))
    cell.setToolTip(tip("\n".join(lines)))
