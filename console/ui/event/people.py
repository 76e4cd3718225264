"""An event's sign-ups, and who came."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from console.desk.events import sign_ups
from console.desk.events.sign_ups import Guest
from console.desk.floor import presence
from console.ui.event.page import EventPage
from console.ui.event_box import EventBox
from console.ui.kit.dialogs import FormDialog
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import ActionButton, column, holder, label, make_action, named, offer_menu, row
from console.ui.session import Session


class PeoplePage(EventPage):
    def __init__(self, session: Session, box: EventBox) -> None:
        super().__init__(session, box)
        self.sign_up = make_action(self, "Sign up…", lambda: SignUpDialog(self, session).open(), "plus")
        sheet = make_action(self, "Import sign-ups", lambda: session.import_requested.emit(""), "import")
        self.check_in = make_action(self, "Check in", self._check_in, "login")
        self.withdraw = make_action(self, "Withdraw the sign-up", self._withdraw, "minus")
        columns: list[Column[Guest]] = [
            Column("Player", lambda guest: guest.name, 380),
            Column("Signed up", lambda guest: "Yes" if guest.signed_up else "No", 120),
            Column("Came", self._came, colour=lambda guest: None if guest.came else "muted"),
        ]
        self.table = TableView("Sign-ups", columns, lambda guest: guest.id, sortable=True, many=True)
        self.table.picked.connect(self._enable)
        self.table.opened.connect(self.check_in.trigger)
        offer_menu(self.table, lambda: [self.check_in, self.withdraw])
        self.tally = label(role="muted")
        advice = "Import the sheet from your form, or type the names. Whoever checks in is listed here too."
        empty = EmptyState("clipboard-list-outline", "Nobody has signed up", advice, sheet, self.sign_up)
        buttons = map(ActionButton, (self.sign_up, sheet, self.check_in, self.withdraw))
        self.content = OrEmpty(holder(column(row(*buttons, None, self.tally), (self.table, 1))), empty)
        self.setLayout(column(self.content))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        event = self.box.chosen
        guests = sign_ups.guests(self.session.desk, event) if event else []
        self.table.set_rows(guests)
        self.content.show_content(bool(guests))
        signed_up, came = sum(guest.signed_up for guest in guests), sum(guest.came for guest in guests)
        self.tally.setText(f"{signed_up:,} signed up, {came:,} came")
        self._enable()

    @property
    def _is_open(self) -> bool:
        return self.box.chosen is not None and self.box.chosen.is_open

    def _came(self, guest: Guest) -> str:
        if not self._is_open:
            return "Yes" if guest.came else "No"
        return "Here now" if guest.here else "Yes, not checked in now" if guest.came else "Not yet"

    def _enable(self) -> None:
        chosen = self.table.selected()
        self.sign_up.setEnabled(self._is_open or self.box.currentIndex() <= 0)
        self.check_in.setEnabled(self._is_open and any(not guest.here for guest in chosen))
        self.withdraw.setEnabled(any(guest.signed_up for guest in chosen))

    def _check_in(self) -> None:
        self.session.do(presence.check_in, [guest.id for guest in self.table.selected()])

    def _withdraw(self) -> None:
        if event := self.box.chosen:
            chosen = [guest.id for guest in self.table.selected() if guest.signed_up]
            self.session.do(sign_ups.withdraw, event.id, chosen)


class SignUpDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Sign up", "Sign up")
        self._session = session
        self.names = named(
            QPlainTextEdit(placeholderText="One name on each line", tabChangesFocus=True), "Names"
        )
        self.build(
            label("Check-in offers these people first. New names join the roster.", "muted"), self.names
        )
        self.names.setFocus()

    def submit(self) -> None:
        names = [line for line in self.names.toPlainText().splitlines() if line.strip()]
        self._session.attempt(sign_ups.add_names, names)
