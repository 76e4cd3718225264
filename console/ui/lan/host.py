"""Opens the server and closes it again."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from console.ui.session import Session, preferences

if TYPE_CHECKING:
    from console.web.server import Server


class Host(QObject):
    switched = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.server: Server | None = None

    def open(self, address: str, port: int) -> None:
        """The choice is remembered, since phones find a restarted console only where it was."""
        from console.web.server import Server  # brings Starlette, which most evenings can do without

        self.close()
        self.server = Server(self.session.desk, self.session.workers, address, port)
        preferences().setValue("lan/address", address)
        preferences().setValue("lan/port", port)
        self.switched.emit()

    def close(self) -> None:
        if self.server:
            self.server.stop()
            self.server = None
            self.switched.emit()
