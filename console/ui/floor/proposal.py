"""The juggler's proposal: each move with its reason, to apply, drop or dismiss."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QFrame

from console.desk.floor.state import Floor
from console.desk.juggling import proposals
from console.desk.juggling.proposals import Proposal
from console.desk.juggling.stale_moves import PlannedMove
from console.ui.kit import paint, theme
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    column,
    icon_button,
    label,
    local,
    make_action,
    row,
    styled,
)
from console.ui.session import Session
from console.words import count

ROW_HEIGHT = 26
SHARE = 0.18  # of the window's height that the moves may take
DROP_COLUMN = 3
WIDEST_NAME, CELL_MARGINS = 300, 36


class ProposalPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._floor = session.floor
        self.proposal: Proposal | None = None
        self.apply = make_action(
            self, "Apply", lambda: session.do(proposals.apply), "check", "Ctrl+Return", "Make these moves"
        )
        self.step = make_action(
            self, "Step through", self._step, "debug-step-over", "Ctrl+D", "See how the juggler decided"
        )
        self.dismiss = make_action(self, "Dismiss", lambda: session.do(proposals.dismiss), "close", "Esc")
        self.summary = ElidedLabel(role="muted")
        self.note = label(role="warning", wrap=True)
        columns: list[Column[Any]] = [
            Column[PlannedMove]("Player", lambda move: move.name, 130, colour=self._shade),
            Column[PlannedMove](
                "To", self._destination, 140, colour=lambda move: self._shade(move, "accent")
            ),
            Column[PlannedMove]("Why", self._reason, colour=lambda move: self._shade(move, "muted")),
            Column[PlannedMove](
                "Drop",
                lambda move: "",
                34,
                icon=lambda move: theme.icon("undo" if move.dropped else "close"),
                tip=lambda move: "Put this move back (Del)" if move.dropped else "Drop this move (Del)",
            ),
        ]
        self.table: TableView[PlannedMove] = styled(
            TableView("Proposed moves", columns, lambda move: move.player), "bare"
        )
        self.table.horizontalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.table.clicked.connect(self._clicked)
        local(make_action(self.table, "Drop the move", self._toggle, keys=["Del", "Space"]))
        buttons = (ActionButton(self.step), ActionButton(self.apply, "primary"), icon_button(self.dismiss))
        head = row(6, label("Proposal", "heading"), (self.summary, 1), *buttons)
        self.setLayout(column(head, self.note, self.table, spacing=4, margins=(8, 8, 8, 8)))
        styled(self, "notice").hide()

    def show_proposal(self, floor: Floor, proposal: Proposal | None) -> None:
        self._floor, self.proposal = floor, proposal
        moves = proposal.moves if proposal else ()
        self.table.set_rows(moves)
        self._fit_columns(moves)
        rows = max(3, round(self.window().height() * SHARE / ROW_HEIGHT))
        # Half a row shows that there are more.
        self.table.setFixedHeight(round(ROW_HEIGHT * (len(moves) if len(moves) <= rows else rows - 0.5)))
        self.apply.setEnabled(bool(proposal and proposal.standing))
        self.step.setEnabled(proposal is not None)
        self.dismiss.setEnabled(proposal is not None)
        self.note.setText(proposal.note if proposal else "")
        self.note.setVisible(bool(self.note.text()))
        self.summary.setText(_summary(proposal) if proposal else "")
        self.setVisible(proposal is not None)

    def _fit_columns(self, moves: Sequence[PlannedMove]) -> None:
        """Names are shown whole, and the reasons get the rest."""
        for number, texts in enumerate(({move.name for move in moves}, set(map(self._destination, moves)))):
            widest = max((paint.width(text, theme.font()) for text in texts), default=0)
            self.table.fit_column(number, min(WIDEST_NAME, widest + CELL_MARGINS))

    def _why_stale(self, move: PlannedMove) -> str:
        return self.proposal.stale.get(move.player, "") if self.proposal else ""

    def _shade(self, move: PlannedMove, usual: str = "text") -> str:
        return "faint" if move.dropped or self._why_stale(move) else usual

    def _destination(self, move: PlannedMove) -> str:
        battle = self._floor.battles.get(move.target or 0)
        return f"→ {battle.name if battle else 'the pool' if move.target is None else 'a removed battle'}"

    def _reason(self, move: PlannedMove) -> str:
        if move.dropped:
            return "dropped"
        return f"no longer holds: {why}" if (why := self._why_stale(move)) else move.because

    def _step(self) -> None:
        if self.proposal:
            self._session.go("passes", self.proposal.pass_id)

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == DROP_COLUMN:
            self._toggle()

    def _toggle(self) -> None:
        if move := self.table.current():
            self._session.do(proposals.set_dropped, move.player, not move.dropped)


def _summary(proposal: Proposal) -> str:
    if not proposal.moves:
        return "The juggler has no move to propose. Select a player and press W to see why."
    standing, total = len(proposal.standing), len(proposal.moves)
    if standing < total:
        advice = ". The floor has changed, so juggle again to seat the rest" if proposal.stale else ""
        return f"{standing} of {count(total, 'move')} left{advice}"
    return f"{count(total, 'move')}, after which {count(len(proposal.bins), 'battle')} can start"
