"""One result in full, with the record of who changed it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from console.desk.ladder import result_log
from console.desk.ladder.result_log import Logged, Participant
from console.desk.ladder.typed_dates import written
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import ActionButton, ElidedLabel, column, label, named, row, styled
from console.ui.ladder.results.figures import signed, tone
from console.ui.session import Session
from console.words import ordinal, stopwatch


def marked_headline(result: Logged) -> str:
    return f"Void: {result.headline}" if result.voided else result.headline


class ResultDetail(QFrame):
    def __init__(self, session: Session, *actions: QAction) -> None:
        super().__init__()
        self._session = session
        self._changes: dict[int, tuple[int, int]] = {}
        self.title, self.facts = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        columns = [
            Column[Participant]("Place", lambda part: ordinal(part.rank), 52, colour=lambda part: "muted"),
            Column[Participant](
                "Player", lambda part: f"{part.name} (forfeit)" if part.forfeit else part.name
            ),
            Column[Participant]("After", self._after, 54, numeric=True),
            Column[Participant](
                "Change", self._change, 68, numeric=True, colour=lambda p: tone(self._gain(p))
            ),
        ]
        self.players = styled(TableView("Players of the result", columns, lambda part: part.player), "bare")
        self.players.opened.connect(lambda part: session.go("players", part.player))
        self.history = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "History of the result")
        self.history.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.history.setMinimumHeight(48)
        buttons = row(*map(ActionButton, actions), None)
        parts = (
            self.title,
            self.facts,
            buttons,
            (self.players, 100),
            label("HISTORY", "caption"),
            (self.history, 1),
        )
        self.setLayout(column(*parts, margins=(14, 12, 14, 12)))
        styled(self, "panel")

    def show_result(self, result: Logged | None, category: str = "") -> None:
        desk = self._session.desk
        self._changes = (result and result_log.rating_changes(desk, result)) or {}
        self.players.set_rows(result.parts if result else [])
        lines = max(2, len(self.players.rows))
        self.players.setMinimumHeight(self.players.height_for(2))
        self.players.setMaximumHeight(self.players.height_for(lines))
        if result is None:
            self.title.setText("No result is chosen")
            self.facts.setText("Choose one to correct it, or to see its history.")
            self.history.clear()
            return
        self.title.setText(marked_headline(result))
        length = f"lasted {stopwatch(result.seconds)}" if result.seconds else ""
        facts = (category, written(result.played_at), result.headline_score, result.battle, length)
        self.facts.setText("  ·  ".join(filter(None, facts)))
        if (text := self._history_text(result)) != self.history.toPlainText():
            self.history.setPlainText(text)

    def _history_text(self, result: Logged) -> str:
        """Latest first."""
        events = [
            f"{written(change.at)}, by {change.actor}\n{change.action}\n"
            + "\n".join(f"  • {line}" for line in change.details.splitlines())
            for change in reversed(result_log.amendments(self._session.desk, result.id))
        ]
        recorded = f"{written(result.recorded_at)}, by {result.recorded_by}\nRecorded"
        note = [f"Note: {result.note}"] if result.note else []
        return "\n\n".join([*note, *events, recorded])

    def _gain(self, part: Participant) -> int:
        before, after = self._changes.get(part.player, (0, 0))
        return after - before

    def _after(self, part: Participant) -> object:
        return self._changes[part.player][1] if part.player in self._changes else ""

    def _change(self, part: Participant) -> str:
        return signed(self._gain(part)) if part.player in self._changes else ""
