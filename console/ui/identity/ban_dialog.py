"""Bans a player, and shows and lifts their earlier bans."""

from PySide6.QtWidgets import QLineEdit, QWidget

from console.desk.league import bans, roster
from console.desk.league.bans import OnRecord
from console.files.values.dates import local_time
from console.ui.kit.dialogs import FormDialog, form
from console.ui.kit.table import Column, TableView
from console.ui.kit.text import when
from console.ui.kit.widgets import ActionButton, combo_box, label, make_action, spin_box
from console.ui.session import Session

USUAL_DAYS, MOST_ROWS = 7, 4
_ADVICE = "They are told until when, and never the reason. A game that they are playing is played out."


class BanDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, player: int) -> None:
        super().__init__(parent, f"Ban {roster.who(session.desk, [player])}", "Ban")
        self._session, self._player = session, player
        games = [(category.id, f"Only {category.title}") for category in session.floor.categories]
        self.scope = combo_box("From", [(0, "All games"), *games])
        self.length = combo_box("How long", [(True, "For a time"), (False, "For good")])
        self.days = spin_box("Days", 1, bans.MAX_DAYS, USUAL_DAYS)
        self.reason = QLineEdit(maxLength=bans.MAX_REASON)
        columns = [
            Column[OnRecord]("Banned", lambda each: when(each.ban.at, session.now()), 130),
            Column[OnRecord]("From", lambda each: each.ban.game or "All games", 110),
            Column[OnRecord](
                "Until", self._end, 150, colour=lambda each: "bad" if self._holds(each) else "muted"
            ),
            Column[OnRecord](
                "Reason", lambda each: each.reason, tip=lambda each: f"By {each.actor}: {each.reason}"
            ),
        ]
        self.record = TableView("Earlier bans", columns, lambda each: each.ban.id)
        self.lift = make_action(self, "Lift the selected ban", self._lift)
        lifter = ActionButton(self.lift)
        fields = form(
            ("From", self.scope), ("How long", self.length), ("Days", self.days), ("Reason", self.reason)
        )
        self.build(self.record, fields, label(_ADVICE, "hint", wrap=True), extra=[lifter])
        rows = bans.record_of(session.desk, player)
        self.record.set_rows(rows)
        self.record.setFixedHeight(self.record.height_for(min(MOST_ROWS, len(rows))))
        self.record.setVisible(bool(rows))
        lifter.setVisible(any(map(self._holds, rows)))
        self.setMinimumWidth(680 if rows else 460)
        self.length.currentIndexChanged.connect(lambda: self.days.setEnabled(self.length.currentData()))
        self.record.picked.connect(lambda: self.lift.setEnabled(self._holds(self.record.current())))
        for each in [each for each in rows if self._holds(each)][:1]:
            self.record.select(each.ban.id)
        self.reason.setFocus()

    def submit(self) -> None:
        days = self.days.value() if self.length.currentData() else None
        self._session.attempt(
            bans.ban, self._player, days, self.scope.currentData() or None, self.reason.text()
        )

    def _holds(self, each: OnRecord | None) -> bool:
        return each is not None and each.ban.ends_at > self._session.now()

    def _end(self, each: OnRecord) -> str:
        if each.ban.until is None:
            return "For good"
        return f"{local_time(each.ban.until):%Y-%m-%d %H:%M}" if self._holds(each) else "Over"

    def _lift(self) -> None:
        if chosen := self.record.current():
            self._session.do(bans.lift, self._player, chosen.ban.id)
            self.reject()
