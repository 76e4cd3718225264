"""An event's stored passes, run again with What if's edits."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from console import workers
from console.desk.database import DeskAddress
from console.desk.lab.replay import Changed, Replay, replay_at
from console.juggler.debug.what_if import Edits, in_words
from console.ui.event_box import EventBox
from console.ui.kit.jobs import JobBar
from console.ui.kit.table import Column, TableView
from console.ui.kit.text import when
from console.ui.kit.widgets import ActionButton, column, label, make_action, row
from console.ui.session import Session

EACH_ALONE = (
    "Each pass is run on the floor that it saw then, so one difference does not lead to the next. "
    "To follow the consequences, play the event in the Lab."
)
OUTDATED = "The edits have changed since. Replay again to see their effect."


class ReplayPane(QWidget):
    pass_wanted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._edits: Edits = {}
        self._replayed: Edits | None = None
        self.events = EventBox(session, "Every stored pass")
        self.run = make_action(self, "Replay", self._start, "replay", "F5", "Run these passes again")
        self.job, self.outdated = JobBar(), label(OUTDATED, "warning", wrap=True)
        self.verdict, self.caveats = label(role="heading", wrap=True), label(role="muted", wrap=True)
        columns: list[Column[Changed]] = [
            Column("Pass", lambda it: when(it.stored.at, session.now()), 110, order=lambda it: it.stored.at),
            Column("Seated", lambda it: it.seated_before, 76, numeric=True),
            Column("Would seat", lambda it: it.seated, 104, numeric=True, colour=_tone),
            Column(
                "What differs",
                lambda it: in_words(it.differences),
                tip=lambda it: in_words(it.differences, 20),
            ),
        ]
        self.table = TableView("Passes that would differ", columns, lambda it: it.stored.id, sortable=True)
        self.table.opened.connect(lambda changed: self.pass_wanted.emit(changed.stored.id))
        self.events.currentIndexChanged.connect(self._forget)
        tools = row(self.events, ActionButton(self.run), None)
        self.setLayout(column(tools, self.job, self.outdated, self.verdict, self.caveats, (self.table, 1)))
        self._forget()

    def try_edits(self, edits: Edits) -> None:
        self._edits = dict(edits)
        self.outdated.setVisible(self._replayed not in (None, self._edits))

    def _forget(self) -> None:
        self.job.cancel()
        self._replayed = None
        self.outdated.hide()
        self.verdict.hide()
        self.caveats.setText(EACH_ALONE)
        self.table.placeholder = "Press Replay to list the passes that would differ."
        self.table.set_rows([])

    def _start(self) -> None:
        if typing := self.window().focusWidget():
            typing.clearFocus()  # a number that is only typed so far is taken as it loses the focus
            typing.setFocus()
        address, edits = DeskAddress.of(self._session.desk), self._edits
        job = self._session.run(replay_at, address, self.events.chosen, edits, workers.report)
        self.job.follow(job, "Replaying").succeeded.connect(partial(self._show, edits))

    def _show(self, edits: Edits, found: Replay) -> None:
        self._replayed = edits
        self.try_edits(self._edits)
        self.verdict.setText(found.sentence)
        self.verdict.show()
        advice = "Open a row to see that pass beside what it would have been." if found.changed else ""
        self.caveats.setText("\n".join([*found.caveats, f"{advice} {EACH_ALONE}".strip()]))
        self.table.placeholder = ""
        self.table.set_rows(found.changed)


def _tone(changed: Changed) -> str | None:
    if changed.seated == changed.seated_before:
        return None
    return "good" if changed.seated > changed.seated_before else "bad"
