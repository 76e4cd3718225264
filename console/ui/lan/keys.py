"""The keys of the staff, and those of bots."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QWidget

from console.desk.lan import access
from console.desk.lan.access import Key
from console.ui.kit.dialogs import FormDialog, Message, form
from console.ui.kit.table import Column, TableView
from console.ui.kit.text import when
from console.ui.kit.widgets import ActionButton, column, label, make_action, named, row
from console.ui.lan.host import Host
from console.ui.lan.qr import QrView
from console.ui.screen import Page

QR_SIDE = 200
_FOR_STAFF = (
    "A key opens the staff page in any browser on the network: check-in, battles, results and matches."
)
_FOR_BOTS = "A key can check anyone in, act for any player and record results."


class KeysPage(Page):
    def __init__(self, host: Host, staff: bool) -> None:
        super().__init__(host.session)
        self._staff = staff
        columns = [
            Column[Key]("Staff member" if staff else "Bot", lambda key: key.name),
            Column[Key]("Key made", lambda key: when(key.made_at, self.session.now()), 160),
        ]
        self.table = TableView("Keys", columns, lambda key: key.id)
        holder = "person who helps at a desk" if staff else "bot or game server"
        self.table.placeholder = f"No keys. Make one for each {holder}."
        make = make_action(self, "Make a key…", lambda: KeyDialog(self, host, staff).open(), "plus")
        self.revoke = make_action(self, "Revoke", self._revoke)
        advice = label(_FOR_STAFF if staff else _FOR_BOTS, "muted", wrap=True)
        maker = ActionButton(make)
        self.setLayout(column(row((advice, 1), maker, ActionButton(self.revoke)), self.table))
        self.setFocusProxy(maker)
        self.table.picked.connect(self._follow_selection)

    def refresh(self) -> None:
        self.table.set_rows([key for key in access.keys(self.session.desk) if key.staff == self._staff])
        self._follow_selection()

    def _follow_selection(self) -> None:
        self.revoke.setEnabled(self.table.current() is not None)

    def _revoke(self) -> None:
        if key := self.table.current():
            self.session.do(access.revoke_key, key.id)


class KeyDialog(FormDialog):
    def __init__(self, parent: QWidget, host: Host, staff: bool) -> None:
        super().__init__(parent, "Make a staff key" if staff else "Make a bot's key", "Make")
        self._host, self._staff = host, staff
        self.name = QLineEdit(placeholderText="" if staff else "Lobby bot")
        advice = label("The activity log and each result's history show this name.", "hint")
        self.build(form(("Their name" if staff else "Bot's name", self.name)), advice)

    def submit(self) -> None:
        key = access.new_staff_key() if self._staff else access.new_key()
        self._host.session.attempt(access.add_key, self.name.text(), key)
        NewKey(self.parentWidget(), key, self._host if self._staff else None).open()


class NewKey(Message):
    """With a `host`, it is a staff key, and says where to use it."""

    def __init__(self, parent: QWidget | None, key: str, host: Host | None) -> None:
        page = host.server.link.staff if host and host.server else ""
        advice = "It cannot be shown again."
        if page:
            advice = f"They scan this, or open {page} and type the key. {advice}"
        elif host:
            advice = f"Once you open to players, they add /staff to the address and type the key. {advice}"
        super().__init__(parent, "Pass the key on now" if host else "Copy the key now", advice)
        self.key = named(QLineEdit(key, readOnly=True), "Key")
        self.setMinimumWidth(640)
        self.buttons.insertWidget(0, self.key, 100)
        self.offer("Copy", lambda: QGuiApplication.clipboard().setText(key), closes=False)
        if page:
            self.qr = named(QrView(QR_SIDE), "QR code for the staff page")
            self.qr.show_text(f"{page}#key={key}")
            self.body.insertLayout(2, row(None, self.qr, None))
