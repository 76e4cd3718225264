"""Which databases are open in which windows, and what is remembered between runs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

from console import paths
from console.desk.core.action import Desk
from console.desk.database import is_absent, open_desk
from console.errors import Refusal
from console.store import backups, faults, restoring
from console.ui.kit import theme
from console.ui.kit.dialogs import Message, choose_file, choose_target
from console.ui.kit.window_settings import window_settings
from console.ui.session import Session
from console.ui.shell.garbage_collection import GarbageCollector
from console.ui.shell.window import MainWindow

RECENT_KEPT = 8
FILTERS = ("Juggler leagues (*.juggler *.db *.sqlite)", "All files (*)")


@contextmanager
def _between_windows() -> Iterator[None]:
    QGuiApplication.setQuitOnLastWindowClosed(False)
    try:
        yield
    finally:
        QGuiApplication.setQuitOnLastWindowClosed(True)


class Application(QObject):
    window_opened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.window: MainWindow | None = None
        self.demo_window: MainWindow | None = None
        self.has_opened = False
        self.refusal: Message | None = None
        self._collector = GarbageCollector(self)
        # A repaint gives up the interpreter at each call into Qt, and waits this long for a busy scheduler.
        sys.setswitchinterval(0.0005)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._apply_theme()

    def start(self, path: Path | None) -> None:
        self.open(path or paths.default_database(), create=True)

    def open(self, path: Path, create: bool = False) -> MainWindow | None:
        """Takes the place of the database that is open. If the file is refused, that one stays."""
        path = path.expanduser().absolute()
        if self.window and (store := self.window.session.desk.store).is_at(path):
            if not store.is_lost():
                return self.window
            with _between_windows():
                # First, or SQLite would pair the new name's log with the old name's index.
                self.window.close()
                return self.open(path)
        try:
            window = self._window_on(open_desk(path, create=create))
        except faults.Unrecognised as refusal:
            self._offer_backup(path, str(refusal))
            return None
        except Refusal as refusal:
            self._refuse(refusal)
            return None
        previous, self.window = self.window, self._show(window)
        self.window.session.damaged.connect(partial(self._offer_backup, path))
        if previous:
            previous.close()
        window_settings().setValue(
            "recent", [str(p) for p in dict.fromkeys([path, *self.recent()])][:RECENT_KEPT]
        )
        return self.window

    def restore(self, path: Path, backup: Path) -> None:
        """The window on that database is closed first, since a damaged file is moved aside."""
        with _between_windows():
            if self.window and self.window.session.desk.store.path == path:
                self.window.close()
            self._restore(path, backup)

    def _restore(self, path: Path, backup: Path) -> None:
        try:
            kept, access_was_reset = restoring.restore(path, backup)
        except Refusal as refusal:
            if window := self.open(path):
                window.session.refused.emit(str(refusal))
            elif self.refusal:  # the reason why it cannot be opened would hide this one
                self.refusal.text.setText(
                    f"The backup was not restored. {refusal}\n\n{self.refusal.text.text()}"
                )
        else:
            if window := self.open(path):
                replaced = f" What it replaced is kept as {kept.name}" if kept else ""
                window.session.told.emit(f"Restored the backup.{replaced}")
                if access_was_reset:
                    Message(window, "The backup is restored", restoring.ACCESS_WAS_RESET).open()

    def open_demo(self) -> MainWindow:
        """In a window of its own, so that a real evening goes on beside it."""
        from console.ui.shell.demo import open_demo_window  # brings numpy, which start-up can do without

        if self.demo_window is None:
            self.demo_window = self._show(open_demo_window(self))
        self.demo_window.raise_()
        self.demo_window.activateWindow()
        return self.demo_window

    def ask_new(self, parent: QWidget) -> None:
        choose_target(parent, "New league", FILTERS[:1], "league.juggler", self._create, may_replace=False)

    def ask_open(self, parent: QWidget) -> None:
        choose_file(parent, "Open a league", FILTERS, self.open)

    def recent(self) -> list[Path]:
        stored = window_settings().value("recent") or []
        return [Path(path) for path in ([stored] if isinstance(stored, str) else stored)]

    @property
    def theme(self) -> str:
        return str(window_settings().value("theme", "system"))

    def set_theme(self, name: str) -> None:
        window_settings().setValue("theme", name)
        self._apply_theme()

    def forget(self, window: QWidget) -> None:
        if window is self.window:
            self.window = None
        if window is self.demo_window:
            self.demo_window = None

    def quit(self) -> None:
        self.close()
        QApplication.exit()

    def close(self) -> None:
        for window in (self.demo_window, self.window):
            if window:
                window.close()
        self._collector.stop()

    def _window_on(self, desk: Desk) -> MainWindow:
        if self.window:
            self.window.save_layout()
        session = Session(desk)
        try:
            return MainWindow(self, session, desk.store.path.stem)
        except BaseException:  # such as damage in a large file, which is opened unchecked
            session.close()
            raise

    def _create(self, path: Path) -> None:
        if is_absent(path):
            self.open(path, create=True)
        else:
            self._refuse(
                Refusal(f"{path} already exists, and was left untouched. Open it, or choose another name.")
            )

    def _show(self, window: MainWindow) -> MainWindow:
        self.has_opened = True
        window.show()
        self.window_opened.emit(window)
        return window

    def _offer_backup(self, path: Path, damage: str) -> None:
        backup = backups.to_offer(path)
        if backup is None:
            self._refuse(Refusal(damage))
            return
        offer = f"There is a sound backup of {backup.at.astimezone():%d %B %Y, %H:%M}."
        message = self._refuse(Refusal(f"{damage}\n\n{offer} If you restore it, the damaged file is kept."))
        message.offer("Restore the backup", partial(self.restore, path, backup.path))

    def _refuse(self, refusal: Refusal) -> Message:
        parent = self.window or self.demo_window
        self.refusal = message = Message(parent, "Juggler cannot open this league", str(refusal))
        if parent is None:
            print(f"juggler: {refusal}", file=sys.stderr)
            message.offer("Open another…", lambda: self.ask_open(message), closes=False)
            message.offer("New league…", lambda: self.ask_new(message), closes=False)
            self.window_opened.connect(message.accept, Qt.ConnectionType.QueuedConnection)
        message.open()
        return message

    def _apply_theme(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme.apply(dark=system_is_dark if self.theme == "system" else self.theme == "dark")
