"""Labels, actions, buttons and layouts, made the same way everywhere."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QColor, QIcon, QKeySequence, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListWidget,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QSplitter,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from console.ui.kit import paint, theme
from console.ui.kit.text import caption, tip
from console.ui.kit.window_settings import window_settings

W = TypeVar("W", bound=QWidget)
# A widget or layout; one with its stretch factor; a gap in pixels; or None, which takes up the spare room.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
PAGE = (18, 14, 18, 14)  # a screen's margins
NARROWEST_CHOICE = 200  # what a combo box with a long text may be squeezed to


def styled(widget: W, role: str) -> W:
    """Gives the widget a role of resources/theme/widgets.qss."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
    return widget


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Always plain text."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    return styled(made, role)


class ElidedLabel(QLabel):
    """One line of plain text that gives way, ending in an ellipsis, rather than widen the window."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        styled(self, role)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        QPainter(self).drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


def make_action(
    owner: QObject,
    text: str,
    run: Callable[[], object],
    icon: str = "",
    keys: str | Sequence[str] = (),
    help: str = "",
    checkable: bool = False,
) -> QAction:
    """If `owner` is a widget, the keys work whenever that widget is showing."""
    action = QAction(text, owner)
    action.setCheckable(checkable)
    action.setShortcuts([QKeySequence(key) for key in ([keys] if isinstance(keys, str) else keys)])
    shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(tip((help or action.iconText()) + (f"  ({shortcut})" if shortcut else "")))
    if icon:
        action.setIcon(theme.icon(icon))
        action.setProperty("icon_name", icon)
    action.triggered.connect(lambda: run())
    if isinstance(owner, QWidget):
        owner.addAction(action)
    return action


def local(action: QAction) -> QAction:
    """Confines an action's keys to when its owner has the focus."""
    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    return action


def add_item(menu: QMenu, text: str, run: Callable[[], object], enabled: bool = True) -> QAction:
    """A menu item whose text may hold names."""
    action = menu.addAction(caption(text))
    action.setEnabled(enabled)
    action.triggered.connect(lambda: run())
    return action


class ActionButton(QPushButton):
    """A push button that shows and triggers an action."""

    def __init__(self, action: QAction, role: str = "") -> None:
        super().__init__()
        self.action = action
        self.setAutoDefault(False)
        styled(self, role)
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        action, name = self.action, self.action.property("icon_name")
        without_mnemonic = "&&".join(part.replace("&", "") for part in action.text().split("&&"))
        self.setText(without_mnemonic)
        self.setIcon(
            theme.icon(name, "on_primary") if name and self.property("role") == "primary" else action.icon()
        )
        self.setToolTip(action.toolTip())
        self.setEnabled(action.isEnabled())
        self.setCheckable(action.isCheckable())
        self.setChecked(action.isChecked())


def icon_button(action: QAction, role: str = "quiet") -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setIconSize(QSize(18, 18))
    return named(styled(button, role), action.iconText())


class Steady(QWidget):
    """Holds a widget without a layout, so that new text does not have its row laid out and painted again."""

    def __init__(self, widget: QWidget, fixed: bool = False) -> None:
        super().__init__()
        self._widget = widget
        widget.setParent(self)
        if fixed:
            self.setFixedSize(widget.sizeHint())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._widget.resize(event.size())


def menu_button(text: str, fill: Callable[[QMenu], object], icon: str = "") -> QPushButton:
    """Its menu is filled afresh each time it opens."""
    button = QPushButton(text)
    button.setProperty("menu", True)
    button.setAutoDefault(False)
    if icon:
        button.setIcon(theme.icon(icon))
    button.setMenu(live_menu(button, text, fill))
    return button


def live_menu(owner: QWidget, title: str, fill: Callable[[QMenu], object]) -> QMenu:
    menu = QMenu(title, owner)
    menu.setProperty("live", True)  # its items are out of date until it is opened

    def refill() -> None:
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    def let_go() -> None:
        """An action's keys work for as long as a menu bar's menu holds it, even if its screen is hidden."""
        for action in () if menu.isVisible() else menu.actions():
            if action.parent() is not menu:
                menu.removeAction(action)

    menu.aboutToShow.connect(refill)
    menu.aboutToHide.connect(lambda: QTimer.singleShot(0, menu, let_go))  # the chosen item has yet to fire
    return menu


def fill_menu(menu: QMenu, *actions: QAction | None) -> QMenu:
    """None is a separator."""
    for action in actions:
        if action is None:
            menu.addSeparator()
        else:
            menu.addAction(action)
    return menu


def context_menu(owner: QWidget, actions: Iterable[QAction | None], point: QPoint) -> QMenu:
    """Pops up those of the actions that are enabled; None is a separator."""
    menu = QMenu(owner)
    menu.aboutToHide.connect(menu.deleteLater)
    fill_menu(menu, *(action for action in actions if action is None or action.isEnabled()))
    menu.popup(point)
    return menu


def offer_menu(view: QAbstractScrollArea, actions: Callable[[], Iterable[QAction | None]]) -> None:
    """Gives a table or list a context menu. `actions` is asked each time it opens."""
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(
        lambda point: context_menu(view, actions(), view.viewport().mapToGlobal(point))
    )


def search_box(placeholder: str) -> QLineEdit:
    box = named(QLineEdit(placeholderText=placeholder, clearButtonEnabled=True), placeholder)
    box.addAction(theme.icon("magnify"), QLineEdit.ActionPosition.LeadingPosition)
    return box


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


def calm(widget: W) -> W:
    """Keeps the mouse wheel from changing a value while the page is scrolled past it."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))
    return widget


def spin_box(name: str, low: int, high: int, value: int = 0, lowest_means: str = "") -> QSpinBox:
    box = QSpinBox(minimum=low, maximum=high)
    box.setSpecialValueText(lowest_means)
    box.setKeyboardTracking(False)
    box.setValue(value)
    return calm(named(box, name))


def check_box(text: str, checked: bool = False) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    return box


class ComboBox(QComboBox):
    """As wide as its choices, up to a limit. Past that its text ends in an ellipsis, which Qt leaves out."""

    def __init__(self, name: str, widest: int = 320) -> None:
        super().__init__()
        calm(named(self, name))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(widest)

    def minimumSizeHint(self) -> QSize:
        wanted = super().minimumSizeHint()
        return QSize(min(wanted.width(), NARROWEST_CHOICE), wanted.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option: Any = QStyleOptionComboBox()
        self.initStyleOption(option)
        box = QStyle.ComplexControl.CC_ComboBox
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        room -= 0 if option.currentIcon.isNull() else option.iconSize.width() + 4
        option.currentText = paint.cut(self.currentText(), self.font(), room)
        painter = QStylePainter(self)
        painter.drawComplexControl(box, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()


def combo_box(name: str, choices: Iterable[tuple[Any, str]] = (), chosen: Any = None) -> QComboBox:
    box = ComboBox(name)
    set_choices(box, choices, chosen)
    return box


def set_choices(box: QComboBox, choices: Iterable[tuple[Any, str]], chosen: Any = None) -> None:
    """Refills it with (value, text) pairs, without signals, keeping the choice if none is given."""
    wanted = list(choices)
    chosen = box.currentData() if chosen is None else chosen
    with QSignalBlocker(box):
        if wanted != [(box.itemData(i), box.itemText(i)) for i in range(box.count())]:
            box.clear()
            for value, text in wanted:
                box.addItem(text, value)
        box.setCurrentIndex(max(0, box.findData(chosen)))


def swatch(number: int) -> QIcon:
    """A dot in a category's colour."""
    return dot(theme.series(number).name())


@functools.cache  # Qt keeps a scaled copy of every icon that it has drawn
def dot(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(7, 7, 18, 18)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def row(*parts: Part, spacing: int = 8, margins: Sequence[int] = (0, 0, 0, 0)) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Sequence[int] = (0, 0, 0, 0)) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, spacing, margins)


def holder(layout: QLayout, role: str = "") -> QFrame:
    """A widget around a layout; with the role "panel" or "notice", a visible one."""
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def panel(*parts: Part, spacing: int = 8) -> QFrame:
    return holder(column(*parts, spacing=spacing, margins=(14, 12, 14, 12)), "panel")


def fit_to_lines(popup: QAbstractItemView) -> None:
    """For a completer's list. Qt's own size cuts long lines, and leaves out the theme's padding."""
    popup.ensurePolished()
    frame = 2 * popup.frameWidth()
    width = min(popup.sizeHintForColumn(0) + frame, popup.screen().availableSize().width())
    popup.setMinimumSize(width, popup.model().rowCount() * popup.sizeHintForRow(0) + frame)


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(layout))
    return area


def splitter(name: str, *panes: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    """Each pane with its share of the room. The window remembers the split under `name`."""
    made = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    made.setObjectName(name)
    made.setChildrenCollapsible(False)
    made.setHandleWidth(12)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    for pane, _ in panes:
        made.addWidget(pane)
    made.setSizes([share * 1000 for _, share in panes])
    if isinstance(state := window_settings().value(f"splitters/{name}"), QByteArray):
        made.restoreState(state)
    return made


def _fill(layout: QBoxLayout, parts: Iterable[Part], spacing: int, margins: Sequence[int]) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


class WrappingList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setIconSize(QSize(16, 16))
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
