"""A table of plain Python rows, described by its columns."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from console.ui.kit import paint, theme
from console.ui.kit.text import tip
from console.ui.kit.window_settings import window_settings

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole
ROW_HEIGHT = 30

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    text: Callable[[T], object]
    width: int = 0  # 0 shares the spare room
    numeric: bool = False
    order: Callable[[T], Any] | None = None  # what to sort by, if not the text
    colour: Callable[[T], QColor | str | None] | None = None  # or a token's name
    icon: Callable[[T], QIcon | None] | None = None
    tip: Callable[[T], str] | None = None
    help: str = ""


class RowsModel(QAbstractTableModel, Generic[T]):
    """Sorts its own list, which is hundreds of times as fast as a proxy model."""

    def __init__(self, columns: Sequence[Column[T]], key: Callable[[T], Hashable], parent: QObject) -> None:
        super().__init__(parent)
        self.columns = columns
        self.key = key
        self.rows: list[T] = []
        self._given: Sequence[T] = ()
        self._sorting = (-1, False)

    def set_rows(self, rows: Sequence[T]) -> None:
        """Rows are matched by key, so the selection, the scroll position and an open editor all stay."""
        self._given = rows
        number, descending = self._sorting
        new = list(rows)
        if 0 <= number < len(self.columns):
            column = self.columns[number]
            new.sort(key=column.order or (lambda row: _natural(column.text(row))), reverse=descending)
        # Grow or shrink at the end, and then tell Qt where each row has gone.
        if len(new) > len(self.rows):
            self.beginInsertRows(ROOT, len(self.rows), len(new) - 1)
            self.rows = self.rows + new[len(self.rows) :]
            self.endInsertRows()
        self.layoutAboutToBeChanged.emit()
        if held := self.persistentIndexList():
            places = {self.key(row): place for place, row in enumerate(new)}
            moved = [(places.get(self.key(self.rows[index.row()])), index.column()) for index in held]
            self.changePersistentIndexList(
                held, [ROOT if r is None else self.createIndex(r, c) for r, c in moved]
            )
        self.rows = new + self.rows[len(new) :]
        self.layoutChanged.emit()
        if len(new) < len(self.rows):
            self.beginRemoveRows(ROOT, len(new), len(self.rows) - 1)
            self.rows = new
            self.endRemoveRows()

    def set_columns(self, columns: Sequence[Column[T]]) -> None:
        self.beginResetModel()
        self.columns = columns
        self.endResetModel()

    def place_of(self, key: Hashable) -> int | None:
        return next((place for place, row in enumerate(self.rows) if self.key(row) == key), None)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order == Qt.SortOrder.DescendingOrder)
        self.set_rows(self._given)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _READ_ONLY if index.isValid() else Qt.ItemFlag.NoItemFlags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.DisplayRole:
            return column.title
        if role == Role.ToolTipRole:
            return tip(column.help or column.title)
        return (_RIGHT if column.numeric else _LEFT) if role == Role.TextAlignmentRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        answer = _ANSWERS.get(role)
        if answer is None or not index.isValid():
            return None
        return answer(self.columns[index.column()], self.rows[index.row()])


def _colour(column: Column[T], row: T) -> QColor | None:
    colour = column.colour(row) if column.colour else None
    return theme.colour(colour) if isinstance(colour, str) else colour


_ANSWERS: dict[int, Callable[[Column[Any], Any], Any]] = {
    Role.DisplayRole: lambda column, row: str(column.text(row)),
    Role.TextAlignmentRole: lambda column, row: _RIGHT if column.numeric else _LEFT,
    Role.FontRole: lambda column, row: theme.font(figures=True) if column.numeric else None,
    Role.ForegroundRole: _colour,
    Role.DecorationRole: lambda column, row: column.icon(row) if column.icon else None,
    Role.ToolTipRole: lambda column, row: tip(str((column.tip or column.text)(row))),
}


def _natural(value: object) -> tuple[int, Any]:
    return (0, value) if isinstance(value, int | float) else (1, str(value).casefold())


def arrived_by_key(event: QFocusEvent) -> bool:
    """Whether Tab brought the focus. Qt then marks a row without selecting it, so keys act on nothing."""
    return event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class TableView(QTableView, Generic[T]):
    picked = Signal()  # the selection changed
    opened = Signal(object)  # a row was double-clicked, or Enter was pressed on it

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[T]],
        key: Callable[[T], Hashable],
        *,
        sortable: bool = False,
        many: bool = False,
        model: type[RowsModel[T]] = RowsModel,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.placeholder = ""  # shown while there are no rows
        self.source = model(columns, key, self)
        self.setModel(self.source)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        modes = QAbstractItemView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if many else modes.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(20)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(sortable)
        self._size_columns()
        header.sectionResized.connect(self._remember_width)
        self.source.modelReset.connect(self._size_columns)
        self.selectionModel().selectionChanged.connect(self.picked)
        self.doubleClicked.connect(self._open)

    @property
    def rows(self) -> list[T]:
        return self.source.rows

    def set_rows(self, rows: Sequence[T]) -> None:
        self.source.set_rows(rows)
        if self.isVisible():
            self.executeDelayedItemsLayout()  # left to its timer, it would have the table painted twice

    def height_for(self, rows: int) -> int:
        """The height at which exactly that many rows show."""
        self.ensurePolished()
        header = self.horizontalHeader().sizeHint().height()
        return header + rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth() + 2

    def selected(self) -> list[T]:
        spans = self.selectionModel().selection()
        places = {place for span in spans.toList() for place in range(span.top(), span.bottom() + 1)}
        return [self.rows[place] for place in sorted(places)]

    def current(self) -> T | None:
        chosen = self.selected()
        return chosen[0] if chosen else None

    def select(self, key: Hashable, column: int = 0) -> bool:
        place = self.source.place_of(key)
        if place is not None:
            index = self.source.index(place, column)
            flags = self.selectionModel().SelectionFlag
            whole = self.selectionBehavior() == QAbstractItemView.SelectionBehavior.SelectRows
            self.selectionModel().setCurrentIndex(
                index, flags.ClearAndSelect | (flags.Rows if whole else flags.NoUpdate)
            )
            self.scrollTo(index)
        return place is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and self.currentIndex().isValid() and self.state() != QAbstractItemView.State.EditingState:
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if arrived_by_key(event) and self.rows and not self.selectionModel().hasSelection():
            here = self.currentIndex()
            self.select(self.source.key(self.rows[max(0, here.row())]), max(0, here.column()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows and self.placeholder:
            with QPainter(self.viewport()) as painter:
                line = QRect(
                    8, min(30, (self.viewport().height() - 20) // 2), self.viewport().width() - 16, 20
                )
                paint.text(painter, line, self.placeholder, "muted", align=paint.CENTRE)

    def _open(self, index: QModelIndex) -> None:
        self.opened.emit(self.rows[index.row()])

    def fit_column(self, number: int, width: int) -> None:
        """Unlike a width that the user drags, this one is not written to the settings file."""
        self._sizing = True
        self.setColumnWidth(number, width)
        self._sizing = False

    def _size_columns(self) -> None:
        header, stored = self.horizontalHeader(), window_settings()
        self._sizing = True
        for number, column in enumerate(self.source.columns):
            modes = QHeaderView.ResizeMode
            header.setSectionResizeMode(number, modes.Interactive if column.width else modes.Stretch)
            if column.width:
                dragged = str(stored.value(self._width_key(number)))
                header.resizeSection(number, int(dragged) if dragged.isdecimal() else column.width)
        self._sizing = False

    def _remember_width(self, number: int, old: int, new: int) -> None:
        if not self._sizing and old and new and self.source.columns[number].width:
            window_settings().setValue(self._width_key(number), new)

    def _width_key(self, number: int) -> str:
        return f"columns/{self.accessibleName()}/{self.source.columns[number].title}"
