"""Two outcomes beside each other, card for card."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from console.juggler.debug import Comparison
from console.ui.kit.widgets import ActionButton, ElidedLabel, column, holder, label, make_action, row, styled
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.ui.passes.subjects.subject import StepCard
from console.ui.passes.views.board import CardField, Emphasis
from console.words import count

NO_GAME = "No game"


class OutcomePane(QWidget):
    """One outcome, and the step at which it parts from the other."""

    step_wanted = Signal(PassSubject, int)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.emphasis = Emphasis()
        self._subject: PassSubject | None = None
        self._parts_at: int | None = None
        self.board = CardField(title, self.emphasis)
        self.title, self.totals = ElidedLabel(title, "heading"), ElidedLabel(role="muted")
        self.parting, self._place = label(wrap=True), label(role="caption")
        go = ActionButton(make_action(self, "Go there", self._go, "debug-step-over"), "quiet")
        go.setAccessibleName(f"{title}: go to that step")
        self._fork = holder(
            column(row(self._place, None, go), self.parting, None, spacing=0, margins=(12, 4, 4, 8)), "panel"
        )
        self._fork.setFixedHeight(92)
        head = row(self.title, (self.totals, 1))
        self.setLayout(column(head, row(self._fork, 11, spacing=0), (self.board, 1)))

    def show_pass(self, subject: PassSubject, parts_at: int | None, cards: Sequence[StepCard]) -> None:
        self._subject, self._parts_at = subject, parts_at
        outcome, player = subject.trace.outcome, self.emphasis.followed
        seats = outcome.seats()
        if player is None:
            styled(self.totals, "muted").setText(
                f"{len(seats):,} seated, {count(len(outcome.moves), 'move')}"
            )
        else:
            fate = f"{player}: {seats.get(player, 'no game')}"
            styled(self.totals, "good" if player in seats else "warning").setText(fate)
        self._fork.setVisible(parts_at is not None)
        if parts_at is not None:
            self._place.setText(f"THEY PART AT STEP {parts_at + 1:,}")
            self.parting.setText(subject.sentence(parts_at))
        self.board.describe = subject.about
        self.board.show_cards(cards)

    def _go(self) -> None:
        self.step_wanted.emit(self._subject, self._parts_at)


class SideBySide(QWidget):
    step_wanted = Signal(PassSubject, int)

    def __init__(self, left: str, right: str) -> None:
        super().__init__()
        self.before, self.after = OutcomePane(left), OutcomePane(right)
        for side, other in ((self.before, self.after), (self.after, self.before)):
            side.step_wanted.connect(self.step_wanted)
            side.board.verticalScrollBar().valueChanged.connect(other.board.verticalScrollBar().setValue)
        self.setLayout(row((self.before, 1), (self.after, 1), spacing=4))

    def show_passes(
        self, before: PassSubject, after: PassSubject, found: Comparison, player: str | None = None
    ) -> None:
        """`player` is the one whom the operator asked about."""
        differing = frozenset(each.player for each in found.differences)
        panes = zip(
            (self.before, self.after),
            (before, after),
            found.parts_at or (None, None),
            _aligned(before, after),
            strict=True,
        )
        for pane, subject, parts_at, cards in panes:
            pane.emphasis.players, pane.emphasis.followed = differing, player
            pane.show_pass(subject, parts_at, cards)
        seats = self.after.board.seats()
        if looked_at := [seats[name] for name in ([player] if player else differing) if name in seats]:
            self.after.board.bring_into_view(min((seat.rect for seat in looked_at), key=lambda it: it.top()))


def _aligned(*subjects: PassSubject) -> list[list[StepCard]]:
    """The same cards for each, in the order of the floor and of one size, so that they stand abreast."""
    own = [_cards(subject) for subject in subjects]
    order = [battle.name for subject in subjects for battle in subject.trace.lobby.battles]
    aligned: list[list[StepCard]] = [[] for _ in subjects]
    for name in (*dict.fromkeys(order), None):
        if versions := [cards[name] for cards in own if name in cards]:
            room = max(len(card.chips) for card in versions)
            missing = versions[0]._replace(
                chips=(), facts="", badge="Not open", tone="muted", dormant=True, quality=None
            )
            foot = None if all(card.quality is None for card in versions) else ()
            for cards, side in zip(own, aligned, strict=True):
                card = cards.get(name, missing)
                side.append(card._replace(room=room, minimum=0, quality=card.quality or foot))
    return aligned


def _cards(subject: PassSubject) -> dict[str | None, StepCard]:
    scene = subject.scene(subject.last)
    tone = "warning" if scene.pool else "muted"
    left_out = StepCard(NO_GAME, None, "Left in the pool", f"{len(scene.pool):,}", tone, scene.pool, 0, 0)
    return {None: left_out, **{card.name: card for card in scene.cards}}
