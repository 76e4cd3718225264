"""Why? for anyone on the floor: one sentence, the way to the deciding step, and what would seat them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QLayout, QPushButton, QWidget

from console.desk.juggling import passes, snapshot, why
from console.desk.juggling.why import Answer, Decided
from console.juggler.debug import Remedy, Trace, trace
from console.ui.kit import theme
from console.ui.kit.jobs import JobBar
from console.ui.kit.text import when
from console.ui.kit.widgets import ActionButton, column, label, make_action, row
from console.ui.passes.pass_list import Spot, is_small
from console.ui.passes.questions.remedy import RemedyLine
from console.ui.session import Session

TEXT_WIDTH = 500


def show_why(parent: QWidget, session: Session, player_id: int) -> None:
    if player_id in session.floor.attendees:
        WhyDialog(parent, session, player_id).show()
    else:
        session.refused.emit("That player is not checked in.")


class WhyDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, player_id: int) -> None:
        super().__init__(parent)
        self._session = session
        self._attendee = session.floor.attendees[player_id]
        self._spot: Spot | None = None
        self._earlier_spot: Spot | None = None
        self.setWindowTitle("Why?")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.sentence, self.source = label(wrap=True), label(role="hint", wrap=True)
        self.sentence.setFont(theme.font(16))
        self.sentence.setFixedWidth(TEXT_WIDTH)
        self.earlier, self.wait = label(wrap=True), label(wrap=True)
        self.earlier.hide()
        self.wait.hide()
        self.remedy, self._job = RemedyLine(session), JobBar(cancellable=False)
        self.remedy.wanted.connect(self._go)
        self._link = make_action(self, "Show the deciding step", lambda: self._go(None), "debug-step-over")
        self._copy = make_action(self, "Copy", self._copy_words, "content-copy", "Ctrl+C")
        link, close = ActionButton(self._link, "primary"), QPushButton("Close", autoDefault=False)
        close.clicked.connect(self.reject)
        buttons = row(ActionButton(self._copy, "quiet"), None, close, link)
        heading = label(self._attendee.name, "heading", wrap=True)
        parts = (
            heading,
            self.sentence,
            self.wait,
            self.earlier,
            self._job,
            self.remedy,
            self.source,
            buttons,
        )
        layout = column(*parts, spacing=12, margins=(20, 18, 20, 16))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        link.setDefault(True)
        self.finished.connect(self._job.cancel)
        self.finished.connect(self.remedy.clear)
        self._link_button = link
        self.setFocusProxy(link)
        self._ask()
        self.setFocus()

    def _ask(self) -> None:
        session = self._session
        if answer := why.on_record(session.desk, session.floor, self._attendee):
            self._tell_from_record(answer)
            return
        lobby = snapshot.take(session.desk, session.floor).lobby
        self.source.setText(
            f"From a trial pass at {when(session.now(), session.now())}. The floor is untouched."
        )
        if lobby.rules.strategy == "classic" and is_small(lobby):
            self._tell_from_trial(trace(lobby))
            return
        self._link.setEnabled(False)
        self._copy.setEnabled(False)
        job = self._job.follow(session.run(trace, lobby, quiet=True), "Running a trial pass")
        job.succeeded.connect(self._tell_from_trial)
        job.failed.connect(self.sentence.setText)

    def _tell_from_record(self, answer: Answer) -> None:
        self.sentence.setText(answer.sentence)
        if found := answer.decided:
            self._spot = Spot(found.pass_id, found.name)
            self.source.setText(f"From the pass of {when(found.at, self._session.now())}.")
        elif self._attendee.ticket is not None:
            self._link.setText("Show the queue")
        else:
            self._link_button.hide()
        self.source.setVisible(found is not None)

    def _tell_from_trial(self, trial: Trace) -> None:
        name = self._attendee.name
        self._spot = Spot(trial, name)
        self.sentence.setText(
            why.after_next_match(self._session.desk, self._attendee, why.from_trial(trial, name))
        )
        self._link.setEnabled(True)
        self._copy.setEnabled(True)
        self.setFocus()
        if trial.why(name).battle is None:
            if wait := snapshot.waits(self._session.desk, self._session.floor).get(self._attendee.id):
                self.wait.setText(wait.sentence)
                self.wait.show()
            self.remedy.look_for(trial.lobby, name)
            self._look_back()

    def _look_back(self) -> None:
        session = self._session
        if found := why.passed_over_by(session.desk, self._attendee):
            job = session.run(
                why.left_out_because, passes.packed(session.desk, found.pass_id), found.name, quiet=True
            )
            self._job.follow(job, "Reading the last pass").succeeded.connect(
                partial(self._tell_earlier, found)
            )

    def _tell_earlier(self, found: Decided, sentence: str) -> None:
        if sentence:
            self._earlier_spot = Spot(found.pass_id, found.name)
            at = when(found.at, self._session.now())
            self.earlier.setText(f"When the seats were last given out, at {at}: “{sentence}”")
            self.earlier.show()

    def _copy_words(self) -> None:
        shown = (self.sentence, self.wait, self.earlier, self.remedy.sentence)
        QGuiApplication.clipboard().setText(" ".join(part.text() for part in shown if part.text()))

    def _go(self, remedy: Remedy | None) -> None:
        self.accept()
        if spot := (self._spot if remedy else self._earlier_spot or self._spot):
            self._session.go("passes", Spot(spot.source, spot.player, remedy))
        else:
            self._session.go("queue", self._attendee.id)
