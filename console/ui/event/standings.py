"""An event's standings, and the parts of each total."""

from console.desk.events import standings
from console.desk.events.standings import EventStandings, Line
from console.desk.league.categories import CategoryInfo
from console.ui.event.dialogs import PointsDialog
from console.ui.event.page import EventPage
from console.ui.event_box import EventBox
from console.ui.kit import paint, theme
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    WrappingList,
    column,
    holder,
    label,
    make_action,
    row,
    splitter,
    swatch,
)
from console.ui.session import Session
from console.words import count, ordinal

MOST_CATEGORY_COLUMNS = 5
CATEGORIES_WIDTH = 540  # of their columns together, at most
_TOTALS: list[Column[Line]] = [
    Column("Place", lambda line: line.place, 64, numeric=True),
    Column("Player", lambda line: line.name),
    Column("Points", lambda line: line.points, 76, numeric=True),
]


class StandingsPage(EventPage):
    def __init__(self, session: Session, box: EventBox) -> None:
        super().__init__(session, box)
        self.shown: EventStandings | None = None
        self._columns_for: list[CategoryInfo] = []
        self.change_points = make_action(self, "Change the points…", self._change_points, "tune-variant")
        self.table = TableView("Standings", _TOTALS, lambda line: line.player)
        self.table.picked.connect(self._show_parts)
        self.whose, self.parts = ElidedLabel(role="heading"), WrappingList("Parts of the total")
        self.parts.setSpacing(3)
        self.rule = label(role="muted", wrap=True)
        panes = splitter("standings", (self.table, 7), (holder(column(self.whose, (self.parts, 1))), 3))
        footer = row((self.rule, 1), ActionButton(self.change_points), spacing=16)
        advice = "Standings across all games appear with the event's first result."
        empty = EmptyState("podium", "No games yet", advice, self.change_points)
        self.content = OrEmpty(holder(column((panes, 1), footer)), empty)
        self.setLayout(column(self.content))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        event = self.box.chosen
        self.shown = shown = standings.of_event(self.session.desk, event) if event else None
        self.change_points.setEnabled(event is not None)
        self.content.show_content(bool(shown and shown.lines))
        if shown:
            played = list(shown.categories.values()) if len(shown.categories) <= MOST_CATEGORY_COLUMNS else []
            if played != self._columns_for:
                self._columns_for = played
                columns = map(_category_column, played, _widths(played))
                self.table.source.set_columns([*_TOTALS, *columns])
            self.table.set_rows(shown.lines)
            self.rule.setText(str(shown.event.scoring))
            if shown.lines and not self.table.current():
                self.table.select(shown.lines[0].player)
            self._show_parts()

    def _show_parts(self) -> None:
        line, shown = self.table.current(), self.shown
        self.parts.clear()
        self.whose.setText(
            f"{line.name}: {ordinal(line.place)}, {count(line.points, 'point')}" if line else ""
        )
        if line and shown and line in shown.lines:
            for number, part in enumerate(line.parts):
                category = shown.categories[part.category]
                self.parts.addItem(f"{category.title}: {count(part.points, 'point')}\n{shown.explain(part)}")
                self.parts.item(number).setIcon(swatch(category.colour))

    def _change_points(self) -> None:
        if event := self.box.chosen:
            PointsDialog(self, self.session, event).open()


def _widths(categories: list[CategoryInfo]) -> list[int]:
    """Room for each whole heading, unless together they would crowd out the players' names."""
    wanted = [max(76, paint.width(category.title, theme.font()) + 28) for category in categories]
    return [min(width, width * CATEGORIES_WIDTH // sum(wanted)) for width in wanted]


def _category_column(category: CategoryInfo, width: int) -> Column[Line]:
    def points(line: Line) -> str:
        part = next((part for part in line.parts if part.category == category.id), None)
        return "" if part is None else str(part.points) if part.counts else f"({part.points})"

    meaning = f"Points from {category.title}. Those in brackets do not count."
    return Column(category.title, points, width, numeric=True, colour=lambda line: "muted", help=meaning)
