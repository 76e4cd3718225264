"""Why not this instead? The real seating, beside the best one that contains the operator's choice."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from console.juggler.debug import Alternative, Question, why_not
from console.ui.kit import theme
from console.ui.kit.jobs import JobBar
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    add_item,
    column,
    holder,
    label,
    live_menu,
    make_action,
    row,
)
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.ui.passes.subjects.subject import StepCard
from console.ui.passes.views.aims import AimStrip, Standings
from console.ui.passes.views.board import CardField, Emphasis
from console.ui.passes.views.dragging import ChipDrag
from console.ui.session import Session

REAL = "The real seating"


def offer_places(menu: QMenu, subject: PassSubject, player: str, ask: Callable[[Question], object]) -> None:
    """Every place to which a player could be dragged. A game of teams has its players in a menu."""
    trace = subject.trace
    own = trace.outcome.seats().get(player)

    def offer_sides(battle: str, partners: Sequence[str], sides: QMenu) -> None:
        if battle != own:
            add_item(sides, "On any side", partial(ask, Question(player, battle)))
        for partner in partners:
            add_item(sides, f"On {partner}'s side", partial(ask, Question(player, battle, partner)))

    for battle in trace.free_battles:
        game = trace.games.of(battle, trace.outcome.bins.get(battle, ()))
        if game and game.has_teams:
            partners = [name for side in game.sides if player not in side for name in side]
            title = f"In {battle}".replace("&", "&&")
            menu.addMenu(live_menu(menu, title, partial(offer_sides, battle, partners)))
        elif battle != own:
            add_item(menu, f"In {battle}", partial(ask, Question(player, battle)))
    add_item(menu, "Left out", partial(ask, Question(player, None)), enabled=own is not None)


class WhyNot(QWidget):
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._subject: PassSubject | None = None
        self._emphasis = Emphasis()
        self.sentence, self.aims, self._job = label(wrap=True), AimStrip(), JobBar(cancellable=False)
        self.sentence.setFont(theme.font(15))
        self.real, self.other = CardField(REAL, self._emphasis), CardField("Instead", self._emphasis)
        for one, other in ((self.real, self.other), (self.other, self.real)):
            one.verticalScrollBar().valueChanged.connect(other.verticalScrollBar().setValue)
        self._title = ElidedLabel(role="heading")
        self.back = make_action(self, "Back to the steps", self.leave, "arrow-left", "Esc")
        self.back.setEnabled(False)
        self._drag = ChipDrag(self, self.real, self.other)
        self._drag.allow(True)
        self._drag.asked.connect(self._search)
        back = ActionButton(self.back, "quiet")
        verdict = row((self.sentence, 1), (self._job, 1), back, margins=(14, 8, 6, 8))
        panes = row(
            (column(label(REAL, "heading"), (self.real, 1)), 1), (column(self._title, (self.other, 1)), 1)
        )
        self.setLayout(column(holder(verdict, "notice"), self.aims, (panes, 1)))
        self.setFocusProxy(back)

    def ask(self, subject: PassSubject, question: Question) -> None:
        self._subject = subject
        self.real.describe = self.other.describe = subject.about
        self.back.setEnabled(True)
        self._search(question)

    def leave(self) -> None:
        if self._subject:
            self._job.cancel()
            self._subject = None
            self.back.setEnabled(False)
            self.left.emit()

    def _search(self, question: Question) -> None:
        assert self._subject is not None
        trace = self._subject.trace
        self._tell(Alternative(question, f"Why not {question}?"))
        work = self._session.run(why_not, trace.lobby, trace.outcome, question, quiet=True)
        job = self._job.follow(work, "Looking for the best such seating")
        job.succeeded.connect(self._tell)
        job.failed.connect(self.sentence.setText)

    def _tell(self, answer: Alternative) -> None:
        if (subject := self._subject) is None:
            return
        trace, question, bins = subject.trace, answer.question, answer.bins
        real = trace.outcome.seats()
        other = real if bins is None else {name: battle for battle in bins for name in bins[battle]}
        changed = frozenset(name for name in trace.unit_of if real.get(name) != other.get(name))
        concerned = {question.battle, real.get(question.player)}
        differing = {seats.get(name) for seats in (real, other) for name in changed} | answer.games.keys()

        def in_order(cards: Sequence[StepCard]) -> list[StepCard]:
            """The same on both sides: first what was asked about, then whatever else differs."""
            places = {card.name: None if card.is_pool else card.name for card in cards}
            return sorted(
                cards, key=lambda c: (places[c.name] not in concerned, places[c.name] not in differing)
            )

        self._emphasis.players, self._emphasis.followed = changed, question.player
        self.sentence.setText(answer.sentence)
        self._title.setText("" if bins is None else f"With {question}")
        standings = Standings(trace.scores(trace.last), answer.scores, (REAL, f"With {question}"))
        self.aims.show_standings(standings if answer.scores else None)
        left = in_order(subject.seating_cards(trace.outcome.bins, {}))
        right = left if bins is None else in_order(subject.seating_cards(bins, answer.games))
        self.real.show_cards(list(map(_as_large, left, right)))
        self.other.show_cards(() if bins is None else list(map(_as_large, right, left)))
        self.real.verticalScrollBar().setValue(0)


def _as_large(card: StepCard, twin: StepCard) -> StepCard:
    """So that the two stand abreast."""
    return card._replace(room=len(twin.chips), quality=card.quality or (twin.quality and ()))
