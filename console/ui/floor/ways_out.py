"""The changes that would seat more than a pass did, each with its price and a button."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QPushButton

from console.desk.floor.state import Floor
from console.desk.juggling import passes, proposals, snapshot, ways_out
from console.desk.juggling.proposals import Proposal
from console.desk.juggling.snapshot import Snapshot
from console.desk.juggling.ways_out import Offer
from console.juggler.ways_out import MOST_PLAYERS, MOST_WAYS
from console.ui.kit.jobs import Job
from console.ui.kit.widgets import ElidedLabel, column, holder, icon_button, label, make_action, row, styled
from console.ui.session import Session

PAUSE_MS = 60  # in which the pass itself is shown


class WaysOutPanel(QFrame):
    """It looks after each pass, and shows what it found for as long as the floor stays the same."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._looked_at = (self._latest_pass(), False)  # a pass, and whether it was being proposed
        self._seen: Snapshot | None = None
        self._is_wanted = True
        self.job: Job | None = None
        self._soon = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._soon.timeout.connect(self._look)
        self.offers: list[Offer] = []
        self.sentences = [ElidedLabel() for _ in range(MOST_WAYS)]
        self.prices = [ElidedLabel(role="muted") for _ in range(MOST_WAYS)]
        self.buttons = [QPushButton(autoDefault=False) for _ in range(MOST_WAYS)]
        self._rows = [
            holder(row(8, (holder(column(sentence, price, spacing=0)), 1), button))
            for sentence, price, button in zip(self.sentences, self.prices, self.buttons, strict=True)
        ]
        for number, button in enumerate(self.buttons):
            button.clicked.connect(partial(self._take, number))
        self.dismiss = make_action(self, "Hide these until I press Juggle", self._dismiss, "close")
        head = row(6, (label("Ways to seat more", "heading"), 1), icon_button(self.dismiss))
        self.setLayout(column(head, *self._rows, spacing=6, margins=(8, 4, 8, 8)))
        styled(self, "notice").hide()

    def follow(self, floor: Floor, proposal: Proposal | None) -> None:
        if self._seen and self._seen.floor != floor:
            self._show(None, [])
        pass_id = self._latest_pass()
        latest = (pass_id, proposal is not None)
        if self.job or self._soon.isActive() or latest == self._looked_at:
            return
        self._is_wanted |= proposal is not None and proposal.pass_id == pass_id
        was_dismissed = pass_id == self._looked_at[0] and not proposal and self._seen is not None
        self._looked_at = latest
        if was_dismissed:
            self._show(None, [])
        elif self._is_wanted and len(floor.waiting) <= MOST_PLAYERS and passes.left_out(self._session.desk):
            self._soon.start()

    def _look(self) -> None:
        seen = snapshot.take(self._session.desk, self._session.floor)
        self.job = self._session.run(ways_out.find, seen.lobby, quiet=True)
        self.job.ended.connect(self._ended)
        self.job.succeeded.connect(partial(self._found, seen))

    def _latest_pass(self) -> int | None:
        latest = passes.latest(self._session.desk)
        return latest[0] if latest else None

    def _ended(self) -> None:
        self.job = None

    def _found(self, seen: Snapshot, offers: list[Offer]) -> None:
        self._show(seen, offers if self._is_wanted else [])
        floor = self._session.floor
        self.follow(floor, proposals.current(self._session.desk, floor))

    def _show(self, seen: Snapshot | None, offers: list[Offer]) -> None:
        self._seen, self.offers = seen, offers
        for number, line in enumerate(self._rows):
            line.setVisible(number < len(offers))
        for number, (way, _) in enumerate(offers):
            self.sentences[number].setText(way.sentence)
            self.prices[number].setText(way.price)
            self.buttons[number].setText(f"Seat {way.seated:,}")
            self.buttons[number].setAccessibleDescription(f"{way.sentence} {way.price}")
        self.setVisible(bool(offers))

    def _take(self, number: int) -> None:
        if self._seen:
            self._session.do(ways_out.take, self._seen, self.offers[number])

    def _dismiss(self) -> None:
        self._is_wanted = False
        self._show(None, [])
