"""A window's frame: the rail, the screens and the status bar."""

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QToolButton, QWidget

from console.ui.kit.jobs import JobBar
from console.ui.kit.widgets import ElidedLabel, Steady, column, holder, make_action, row, styled
from console.ui.kit.window_settings import window_settings
from console.ui.screen import Screen
from console.ui.session import Session
from console.ui.shell.screens import DESTINATIONS
from console.ui.shell.toast import Toast

FIRST_SIZE = QSize(1440, 860)


class Frame(QMainWindow):
    screen_opened = Signal(str)  # its title
    closing = Signal()  # while the session is still open
    closed = Signal()

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.session = session
        self.screen_key = DESTINATIONS[0].key
        self._screens: dict[str, Screen] = {}
        self._is_closed = False
        session.setParent(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{name} – Juggler Console")

        self._stack = QStackedWidget()
        self._content = column((self._stack, 1), spacing=0)
        self.destinations = self._destination_actions()
        self.setCentralWidget(holder(row(self._rail(), (self._content, 1), spacing=0)))
        self.toast = Toast(self._stack)
        self.status = ElidedLabel(role="muted")
        self._work = JobBar(cancellable=False)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(10, 0, 8, 0)
        self.statusBar().addWidget(Steady(self.status), 1)
        self.statusBar().addPermanentWidget(self._work)

        session.told.connect(self.status.setText)
        session.refused.connect(self.toast.tell)
        session.acted.connect(self.toast.hide)
        session.navigated.connect(self._navigate)
        session.busy.connect(self._work.watch)
        geometry = window_settings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize()))
            if self.size() != FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)  # leaves room for the title bar

    def screen_for(self, key: str) -> Screen:
        if key not in self._screens:
            screen = self._screens[key] = next(d for d in DESTINATIONS if d.key == key).build(self.session)
            self._stack.addWidget(screen)
            self.addActions(screen.shared_commands())
        return self._screens[key]

    def open_screen(self, key: str) -> Screen:
        screen = self.screen_for(key)
        self.screen_key = key
        self._stack.setCurrentWidget(screen)
        self.destinations[key].setChecked(True)
        self.screen_opened.emit(self.destinations[key].text())
        self.toast.raise_()
        if screen.focusProxy():
            screen.setFocus()
        return screen

    def add_strip(self, strip: QWidget) -> None:
        """A bar above every screen."""
        self._content.insertWidget(0, strip)

    def save_layout(self) -> None:
        stored = window_settings()
        stored.setValue("geometry", self.saveGeometry())
        for split in self.findChildren(QSplitter):
            if split.objectName() and all(split.sizes()):
                stored.setValue(f"splitters/{split.objectName()}", split.saveState())

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Qt would stop at a page with a focus proxy, and so jump over all that comes before the proxy."""
        step = QWidget.nextInFocusChain if forwards else QWidget.previousInFocusChain
        widget = start = self.focusWidget() or self
        while (widget := step(widget) or start) is not start:
            usable = widget.isVisible() and widget.isEnabled() and widget.window() is self
            if usable and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                widget.setFocus(
                    Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
                )
                return True
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._is_closed:
            self._is_closed = True
            self.save_layout()
            self.setFocus()  # an editor that is open stores its value as it loses the focus
            self.closing.emit()
            self.session.close()
            self.closed.emit()
        super().closeEvent(event)

    def _destination_actions(self) -> dict[str, QAction]:
        group = QActionGroup(self)

        def leading_to(number: int, key: str, title: str, icon: str) -> QAction:
            action = make_action(
                self, title, lambda: self.open_screen(key), icon, f"Ctrl+{number}", checkable=True
            )
            return group.addAction(action)

        return {place.key: leading_to(number, *place) for number, place in enumerate(DESTINATIONS, 1)}

    def _rail(self) -> QWidget:
        buttons = []
        for action in self.destinations.values():
            button = styled(QToolButton(), "rail")
            button.setDefaultAction(action)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setIconSize(QSize(22, 22))
            button.setFixedWidth(62)
            buttons.append(button)
        return holder(column(*buttons, None, spacing=4, margins=(7, 12, 8, 12)), "rail")

    def _navigate(self, key: str, wrapped: list[object]) -> None:
        screen = self.open_screen(key)
        if wrapped[0] is not None:
            screen.reveal(wrapped[0])
