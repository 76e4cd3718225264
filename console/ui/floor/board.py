"""The view of all battles. Its items are cards and their chips, so a thousand players cost no widgets."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView

from console.desk.floor import teams
from console.desk.floor.state import Attendee, BattleInfo, Floor
from console.ui.floor import card_painter, dragging
from console.ui.floor.attendee_text import description
from console.ui.floor.cards import Button, Card, CardLayout, Chip, FloorScene, lay_out
from console.ui.kit import theme
from console.ui.kit.table import ROOT, Column, Index, RowsModel, arrived_by_key
from console.ui.kit.widgets import named, styled
from console.ui.session import Session

Item = Card | Chip
Cursor = QAbstractItemView.CursorAction
Selecting = QItemSelectionModel.SelectionFlag
SCROLL_MARGIN = 30  # a drag this close to an edge scrolls


class _Model(RowsModel[Item]):
    def flags(self, index: Index) -> Qt.ItemFlag:
        chip = index.isValid() and isinstance(self.rows[index.row()], Chip)
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled if chip else super().flags(index)


class BattleBoard(QAbstractItemView):
    picked = Signal()
    commanded = Signal(str, QPoint)  # a button's command, for the current item, and where on the screen it is
    dropped = Signal(object, object)  # player ids, and the item that they were dropped on

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.scene = FloorScene(session.floor)
        self.hovered: QRect | None = None
        self.drop_target: int | None = None
        self._layout, self._arranged_for = CardLayout(), 0
        self._odds: dict[int, teams.Odds | None] = {}
        self._pressed: tuple[object, str] | None = None
        self.source = _Model([Column[Item]("Battle", self._describe)], lambda item: item.key, self)
        self.setModel(self.source)
        self._painter = card_painter.CardPainter(self)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setDragEnabled(True)
        self.setAcceptDrops(True)
        self.setMouseTracking(True)
        self.viewport().setAttribute(
            Qt.WidgetAttribute.WA_OpaquePaintEvent
        )  # so nothing behind it is painted
        self.selectionModel().selectionChanged.connect(self.picked)
        named(styled(self, "bare"), "Battles")

    @property
    def floor(self) -> Floor:
        return self.scene.floor

    def show_scene(self, scene: FloorScene) -> None:
        battle, before = self.selected_battle(), self.floor.battles
        self.scene = scene
        self._odds = {b: c for b, c in self._odds.items() if self.floor.battles.get(b) is before.get(b)}
        self._arrange()
        if battle and not self.selectedIndexes():  # its players have left; the keyboard keeps its place
            scrolled = self.verticalOffset()
            self.select(("battle", battle.id))
            self.verticalScrollBar().setValue(scrolled)

    def odds(self, battle: BattleInfo) -> teams.Odds | None:
        if battle.id not in self._odds:
            self._odds[battle.id] = teams.odds(self.session.desk, battle)
        return self._odds[battle.id]

    def select(self, key: tuple[str, int]) -> None:
        if (place := self.source.place_of(key)) is not None:
            self.selectionModel().setCurrentIndex(self.source.index(place, 0), Selecting.ClearAndSelect)
            self.scrollTo(self.currentIndex())

    def selected(self) -> list[Attendee]:
        return [item.attendee for item in self._selected_items() if isinstance(item, Chip)]

    def selected_battle(self) -> BattleInfo | None:
        """The battle that everything selected belongs to, if there is just one."""
        battles = {item.battle.id: item.battle for item in self._selected_items()}
        return battles.popitem()[1] if len(battles) == 1 else None

    def on_screen(self, rect: QRect) -> QRect:
        return rect.translated(0, -self.verticalOffset())

    # What Qt asks of every item view.

    def visualRect(self, index: Index) -> QRect:
        return self.on_screen(self.source.rows[index.row()].rect) if index.isValid() else QRect()

    def indexAt(self, point: QPoint) -> QModelIndex:
        point = point + QPoint(0, self.verticalOffset())
        hits = [place for place, item in enumerate(self.source.rows) if item.rect.contains(point)]
        return self.source.index(hits[-1], 0) if hits else ROOT

    def scrollTo(self, index: Index, hint: QAbstractItemView.ScrollHint | None = None) -> None:
        rect, bar = self.visualRect(index).adjusted(0, -28, 0, 4), self.verticalScrollBar()
        if index.isValid() and self._pressed is None:
            bar.setValue(bar.value() + min(rect.top(), max(0, rect.bottom() - self.viewport().height())))

    def moveCursor(self, action: Cursor, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Left and Right walk through cards and chips alike; Up and Down jump from card to card."""
        items, here = self.source.rows, self.currentIndex().row()
        if here < 0 or action == Cursor.MoveHome:
            return self.source.index(0, 0)
        backward = action in (Cursor.MoveLeft, Cursor.MovePrevious, Cursor.MoveUp, Cursor.MovePageUp)
        ahead = list(range(here - 1, -1, -1) if backward else range(here + 1, len(items)))
        if action not in (Cursor.MoveLeft, Cursor.MoveRight, Cursor.MovePrevious, Cursor.MoveNext):
            ahead = [place for place in ahead if isinstance(items[place], Card)]
        return self.source.index(ahead[-1 if action == Cursor.MoveEnd else 0] if ahead else here, 0)

    def horizontalOffset(self) -> int:
        return 0

    def verticalOffset(self) -> int:
        return self.verticalScrollBar().value()

    def isIndexHidden(self, index: Index) -> bool:
        return False

    def setSelection(self, rect: QRect, command: Selecting) -> None:
        area = rect.normalized().translated(0, self.verticalOffset())
        hits = [(place, item) for place, item in enumerate(self.source.rows) if item.rect.intersects(area)]
        selection = QItemSelection()
        for place, _ in [hit for hit in hits if isinstance(hit[1], Chip)] or hits[:1]:
            selection.select(self.source.index(place, 0), self.source.index(place, 0))
        self.selectionModel().select(selection, command)

    def selectAll(self) -> None:
        self.setSelection(
            self.on_screen(QRect(0, 0, self.width(), self._layout.height)), Selecting.ClearAndSelect
        )

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        return QRegion(self.viewport().rect())

    def doItemsLayout(self) -> None:
        """Qt would paint everything again. `_arrange` knows which rows have changed."""

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def paintEvent(self, event: QPaintEvent) -> None:
        visible = event.rect().translated(0, self.verticalOffset())
        selected = {item.key for item in self._selected_items()}
        current = self.currentIndex().row() if self.hasFocus() and selected else -1
        focused = self.source.rows[current].key if current >= 0 else None
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour("window"))
            painter.translate(0, -self.verticalOffset())
            for category, rect in self._layout.headings:
                if rect.intersects(visible):
                    card_painter.heading(painter, category, rect)
            for card in self._layout.cards:
                if card.rect.intersects(visible):
                    self._painter.paint(painter, card, selected, focused)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if arrived_by_key(event) and self.source.rows and not self.selectedIndexes():
            self.select(self.source.rows[max(0, self.currentIndex().row())].key)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._room() == self._arranged_for:
            self._fit_scroll_bar()
        else:
            self._arrange()

    # Buttons and dragging.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        item, button = self._under(event.position().toPoint())
        if item and button and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = (item.key, button.command)
            self.select(item.key)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The second click on Start must not land on the "won" button that has taken its place.
        if self._under(event.position().toPoint())[1] is None:
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        item, button = self._under(event.position().toPoint())
        pressed, self._pressed = self._pressed, None
        if pressed is None:
            super().mouseReleaseEvent(event)
        elif item and button and button.enabled and pressed == (item.key, button.command):
            self.commanded.emit(
                button.command, self.viewport().mapToGlobal(self.on_screen(button.rect).bottomLeft())
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        button = self._under(event.position().toPoint())[1]
        self._hover(button.rect if button else None)
        if self._pressed is None:
            super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)
        self._arrange()

    def startDrag(self, actions: Qt.DropAction) -> None:
        dragging.start(self, self.selected())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dragging.dragged(self, event)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        point, bar = event.position().toPoint(), self.verticalScrollBar()
        if point.y() < SCROLL_MARGIN:
            bar.setValue(bar.value() - bar.singleStep())
        elif point.y() > self.viewport().height() - SCROLL_MARGIN:
            bar.setValue(bar.value() + bar.singleStep())
        item = self._under(point)[0]
        self._aim(item)
        event.setAccepted(item is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._aim(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._aim(None)
        if item := self._under(event.position().toPoint())[0]:
            event.accept()
            self.dropped.emit(dragging.dragged(self, event), item)

    def _room(self) -> int:
        """The width for cards. It always leaves out the scroll bar's, so they stay put as that appears."""
        return self.width() - self.verticalScrollBar().sizeHint().width() - 1

    def _arrange(self) -> None:
        steady = self.underMouse() and self._arranged_for == self._room()
        self._arranged_for = self._room()
        earlier = {row: row.top for row in self._layout.rows}
        self._layout = lay_out(self.scene, self._arranged_for, self._layout, steady)
        now = {row: row.top for row in self._layout.rows}
        if now == earlier:
            return
        for row, top in earlier.items() ^ now.items():
            self.viewport().update(self.on_screen(QRect(0, top, self.viewport().width(), row.height)))
        items: list[Item] = []
        for card in self._layout.cards:
            items += [card, *card.chips]
        self.source.set_rows(items)
        self._fit_scroll_bar()

    def _fit_scroll_bar(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, self._layout.height - height))
        bar.setPageStep(height)
        bar.setSingleStep(24)

    def _selected_items(self) -> list[Item]:
        return [self.source.rows[place] for place in sorted(index.row() for index in self.selectedIndexes())]

    def _under(self, point: QPoint) -> tuple[Item | None, Button | None]:
        index = self.indexAt(point)
        if not index.isValid():
            return None, None
        item = self.source.rows[index.row()]
        buttons = item.buttons if isinstance(item, Card) else [item.button] if item.button else []
        return item, next((button for button in buttons if self.on_screen(button.rect).contains(point)), None)

    def _hover(self, rect: QRect | None) -> None:
        if rect != self.hovered:
            self.hovered = rect
            self.viewport().update()

    def _aim(self, item: Item | None) -> None:
        self.drop_target = item.battle.id if item else None
        self.viewport().update()

    def _describe(self, item: Item) -> str:
        now = self.session.now()
        if isinstance(item, Chip):
            advice = "\nThe trophy records them as the winner." if item.button else ""
            return description(self.floor, item.attendee, now) + advice
        battle = item.battle
        state = (
            item.notice.sentence
            if item.notice
            else (f"It {item.obstacle}." if item.obstacle and not battle.running else "")
        )
        if len(battle.teams) > 1 and len(battle.teams) < len(battle.players):
            state += "\nBeside each team is its players' ratings added up, which is what the odds come from."
        title = f"{battle.name}, {battle.category.title}: {card_painter.status(item, now)[0]}"
        if item.billing:
            title += f"\n{item.billing.title}"
        return f"{title}\n{card_painter.facts(item)}\n{state}".strip()
