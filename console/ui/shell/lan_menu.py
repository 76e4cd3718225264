"""Adds the LAN night to a window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from console.desk.core import stored_settings
from console.desk.ladder import tonight
from console.desk.lan.ready_check import ReadySettings
from console.ui.kit.widgets import icon_button, make_action
from console.ui.lan.host import Host
from console.ui.lan.strip import Strip
from console.ui.shell.frame import Frame

if TYPE_CHECKING:
    from console.ui.lan.dialog import LanDialog
    from console.ui.lan.projector import Projector

AWAKE_PERIOD_MS = 10_000  # no system goes to sleep in less than a minute


class LanMenu(QObject):
    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.host = Host(window.session)
        self.dialog: LanDialog | None = None
        self.projector: Projector | None = None
        self.open = make_action(
            window, "Open to players…", lambda: self.show("Players"), "qrcode", "Ctrl+Shift+L"
        )
        self.close = make_action(window, "Close to players", self.host.close, "wifi-off")
        self.project = make_action(
            window, "Show the projector", self._project, "projector-screen-outline", "Ctrl+Shift+P"
        )
        self.ask = make_action(window, "Ready checks", self._switch_checks, checkable=True)
        phones = make_action(window, "Phones…", lambda: self.show("Phones"), "cellphone")
        staff = make_action(window, "Staff keys…", lambda: self.show("Staff"), "account-key-outline")
        keys = make_action(window, "Bots' keys…", lambda: self.show("Bots"), "key-outline")
        self.strip = Strip(self.host)
        self.waiting = make_action(window, "Waiting for you…", self.strip.more.showMenu, keys="Ctrl+Shift+W")

        menu = self.menu = window.menuBar().addMenu("&Connect")
        menu.addActions([self.open, self.close, self.project])
        menu.addSeparator()
        menu.addActions([self.waiting, self.ask, phones, staff, keys])
        window.statusBar().addPermanentWidget(icon_button(self.open))
        window.add_strip(self.strip)
        window.closing.connect(self._shut)
        self.host.switched.connect(self._refresh)
        self._session.changed.connect(self._refresh)
        self._awake_timer = QTimer(self, interval=AWAKE_PERIOD_MS)
        self._awake_timer.timeout.connect(self.keep_awake)
        self._awake_timer.start()
        self.host.switched.connect(self.keep_awake)
        self._refresh()

    def show(self, tab: str) -> None:
        from console.ui.lan.dialog import LanDialog

        self.dialog = self.dialog or LanDialog(self._window, self.host, self.project)
        page = self.dialog.tabs.open(tab)
        self.dialog.show()
        page.setFocus()
        self.dialog.activateWindow()

    def keep_awake(self) -> None:
        """For as long as anybody relies on this computer. A forgotten window lets it sleep in the end."""
        projecting = self.projector is not None and self.projector.isVisible()
        has_event = bool(self._session.floor.attendees) and tonight.is_under_way(self._session.desk)
        self.host.sleep_blocker.hold(self.host.server is not None or projecting or has_event)

    def _project(self) -> None:
        from console.ui.lan.projector import Projector

        self.projector = self.projector or Projector(self.host)
        self.projector.show_beside(self._window)

    def _switch_checks(self) -> None:
        self._session.do(stored_settings.change, ReadySettings, {"enabled": self.ask.isChecked()})

    def _refresh(self) -> None:
        checks_on = stored_settings.load(self._session.desk, ReadySettings).enabled
        self.close.setEnabled(self.host.server is not None)
        self.ask.setChecked(checks_on)
        self.strip.refresh(checks_on)
        self.waiting.setEnabled(bool(self.strip.pending))

    def _shut(self) -> None:
        self.host.close()
        self._awake_timer.stop()
        self.host.sleep_blocker.hold(False)
        if self.projector:
            self.projector.dispose()
