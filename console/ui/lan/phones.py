"""The phones that may act for players."""

from collections.abc import Callable

from PySide6.QtGui import QAction

from console.desk.lan import access
from console.desk.lan.access import Phone, PhoneStatus
from console.names import search_key
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import ActionButton, column, make_action, row, search_box
from console.ui.lan.host import Host
from console.ui.screen import Page


class PhonesPage(Page):
    def __init__(self, host: Host) -> None:
        super().__init__(host.session)
        self._host = host
        self._connected: set[int] = set()
        columns = [
            Column[Phone]("Player", lambda phone: phone.name),
            Column[Phone]("Phone", self._status, 260, colour=self._shade),
        ]
        self.table = TableView("Phones", columns, lambda phone: phone.id, sortable=True)
        self.table.placeholder = "No phones. Open to players, and let them scan the code."
        self.search = search_box("Find a player")
        self.approve = self._action("Approve", access.approve)
        self.refuse = self._action("Refuse", access.refuse)
        self.sign_out = self._action("Sign out", access.sign_out)
        buttons = [ActionButton(action) for action in (self.approve, self.refuse, self.sign_out)]
        self.setLayout(column(row((self.search, 1), *buttons), self.table))
        self.table.picked.connect(self._follow_selection)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self.refresh)

    def refresh(self) -> None:
        desk, wanted = self.session.desk, search_key(self.search.text())
        self._connected = self._host.server.connected if self._host.server else set()
        approved = sorted(access.phones(desk, PhoneStatus.APPROVED), key=lambda phone: phone.name.casefold())
        phones = [*access.phones(desk, PhoneStatus.PENDING), *approved]
        self.table.set_rows([phone for phone in phones if wanted in search_key(phone.name)])
        self._follow_selection()

    def tick(self) -> None:
        if self._connected != (self._host.server.connected if self._host.server else set()):
            self.refresh()

    def _status(self, phone: Phone) -> str:
        if phone.status == PhoneStatus.PENDING:
            return f"Number {phone.number} awaits approval"
        return "Connected" if phone.id in self._connected else "Not connected"

    def _shade(self, phone: Phone) -> str:
        if phone.status == PhoneStatus.PENDING:
            return "warning"
        return "good" if phone.id in self._connected else "muted"

    def _action(self, text: str, act: Callable[..., object]) -> QAction:
        return make_action(
            self, text, lambda: (phone := self.table.current()) and self.session.do(act, phone.id)
        )

    def _follow_selection(self) -> None:
        phone = self.table.current()
        status = phone.status if phone else None
        self.approve.setEnabled(status == PhoneStatus.PENDING)
        self.refuse.setEnabled(status == PhoneStatus.PENDING)
        self.sign_out.setEnabled(status == PhoneStatus.APPROVED)
