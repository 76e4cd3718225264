"""Opens the server and closes it again."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from console.errors import Refusal
from console.system.sleep import SleepBlocker
from console.ui.kit.window_settings import window_settings
from console.ui.session import Session

if TYPE_CHECKING:
    from console.web.process import ServerProcess

LOST = "The web server stopped unexpectedly. Nobody has lost their place. Open to players again."
RESTARTED = "The web server had stopped answering, and was started again. Phones reconnect by themselves."


class Host(QObject):
    switched = Signal()
    _lost = Signal()
    _health_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.server: ServerProcess | None = None
        self.sleep_blocker = SleepBlocker(displays=True)
        self._lost.connect(self._on_lost)
        self._health_changed.connect(self._on_health_changed)

    @property
    def trouble(self) -> str:
        """Why phones cannot reach the open server. Empty if they can, as far as this computer knows."""
        complaint = self.server.watchdog.complaint if self.server else ""
        return complaint and f"{complaint} Check the network, or close to players and open again."

    def open(self, address: str, port: int) -> None:
        """The choice is remembered, since phones find a restarted console only where it was."""
        from console.web.process import ServerProcess

        self.close()
        self.server = ServerProcess(
            self.session.desk,
            address,
            port,
            self._lost.emit,
            self.session.scheduler.note_failed_request,
            self._health_changed.emit,
        )
        window_settings().setValue("lan/address", address)
        window_settings().setValue("lan/port", port)
        self.switched.emit()

    def close(self) -> None:
        if self.server:
            self.server.stop()
            self.server = None
            self.switched.emit()

    def _on_health_changed(self) -> None:
        from console.web.watchdog import Health

        server = self.server
        # One that has never answered would fare no better at a second try.
        if server and server.watchdog.health is Health.SILENT and server.watchdog.has_answered:
            try:
                self.open(server.host, server.link.port)
                self.session.refused.emit(RESTARTED)
            except Refusal as refusal:
                self.session.refused.emit(f"{LOST} {refusal}")
        else:
            self.switched.emit()
            if self.trouble:
                self.session.refused.emit(self.trouble)

    def _on_lost(self) -> None:
        self.close()
        self.session.refused.emit(LOST)
