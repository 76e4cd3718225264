"""The debugger's frame: the sentence, the stage, the step's detail and the transport."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QStackedWidget, QWidget

from console.juggler.debug import Kind, Question
from console.ui.kit import paint, theme
from console.ui.kit.widgets import add_item, column, holder, live_menu, row, styled
from console.ui.passes.controls.outline import path_to
from console.ui.passes.controls.transport import Transport, add_breakpoint_item
from console.ui.passes.playhead import Playhead
from console.ui.passes.questions.player_panel import PlayerPanel
from console.ui.passes.questions.why_not import WhyNot, offer_places
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.ui.passes.subjects.subject import Subject
from console.ui.passes.views.aims import AimStrip, Standings
from console.ui.passes.views.caption import StepCaption
from console.ui.passes.views.dragging import ChipDrag
from console.ui.passes.views.matrix import HeatMap
from console.ui.passes.views.notes import NoteList
from console.ui.passes.views.stage import FLIGHT_MS, StageView
from console.ui.session import Session

NARROWEST_DETAIL, WIDEST_DETAIL = 280, 400
SMALLEST = QSize(560, 300)
DETAIL_FROM = 760  # a narrower debugger keeps its width for the stage
AIMS_FROM = 400
FULL_TRANSPORT_FROM = QSize(880, 480)


class Banner(QFrame):
    """The step in one sentence."""

    def __init__(self) -> None:
        super().__init__()
        self.place = StepCaption(theme.font(11, strong=True), "muted")
        self.sentence = StepCaption(theme.font(), lines=2, larger=theme.font(17))
        self._icon = ("circle-small", "muted")
        self.setLayout(column(self.place, self.sentence, spacing=0, margins=(54, 8, 12, 4)))
        styled(self, "notice")

    def tell(self, place: str, sentence: str, icon: tuple[str, str]) -> None:
        self.place.setText(place)
        self.sentence.setText(sentence)
        if icon != self._icon:
            self._icon = icon
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            paint.glyph(painter, 14, self.height() // 2, *self._icon, size=28)


class Debugger(QWidget):
    def __init__(self, session: Session, playhead: Playhead) -> None:
        super().__init__()
        self._playhead = playhead
        self._title, self._is_open = "", False
        self.banner, self.stage, self.heat_map = Banner(), StageView(), HeatMap(playhead)
        self.notes, self.transport = NoteList(), Transport(playhead)
        self.player = PlayerPanel(session, playhead)
        self.heading, self._hint = (
            StepCaption(theme.font(14, strong=True)),
            StepCaption(theme.font(12), "muted", 2),
        )
        self._views = QStackedWidget()
        self._views.addWidget(self.stage)
        self._views.addWidget(self.heat_map)
        self._views.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        words = column(self.heading, self._hint, spacing=2, margins=(6, 0, 6, 0))
        self.detail = holder(column(words, (self.notes, 1), spacing=4, margins=(6, 10, 4, 6)), "panel")
        middle = row((column((self._views, 1), self.player), 1), self.detail)
        self.aims, self.why_not = AimStrip(), WhyNot(session)
        self._steps = holder(column(self.banner, self.aims, (middle, 1), self.transport))
        self.setLayout(column((self._steps, 1), (self.why_not, 1)))
        self.why_not.hide()
        self._drag = ChipDrag(self, self.stage.pool, self.stage.board)
        self.setMinimumSize(SMALLEST)
        self.setFocusProxy(self.transport.timeline)
        for field in (self.stage.pool, self.stage.board):
            field.chosen.connect(playhead.follow)
            field.chosen.connect(lambda: self.setFocus())
            field.menu_wanted.connect(self._offer_menu)
        self.notes.chosen.connect(playhead.follow)
        self.player.done_typing.connect(self.setFocus)
        self._drag.asked.connect(self.ask_why_not)
        self.player.asked_why_not.connect(self.ask_why_not)
        self.why_not.left.connect(self._return_to_steps)
        playhead.opened.connect(self._open)
        playhead.moved.connect(self._show_step)
        playhead.marked.connect(self._show_marks)

    def show_priorities(self, wanted: bool) -> None:
        self._views.setCurrentWidget(self.heat_map if wanted else self.stage)
        self.why_not.leave()

    def ask_why_not(self, question: Question) -> None:
        if isinstance(subject := self._playhead.subject, PassSubject):
            self._playhead.pause()
            self._steps.hide()
            self.why_not.show()
            self.why_not.ask(subject, question)
            self.why_not.setFocus()

    def show_title(self, title: str) -> None:
        """For when no list says which pass this is."""
        if title != self._title:
            self._title = title
            self._show_banner()

    def resizeEvent(self, event: QResizeEvent) -> None:
        full = FULL_TRANSPORT_FROM
        self.transport.fold(self.width() < full.width() or self.height() < full.height())
        self._show_aims()
        self.detail.setVisible(self.width() >= DETAIL_FROM)
        self.detail.setFixedWidth(max(NARROWEST_DETAIL, min(WIDEST_DETAIL, self.width() // 4)))

    def _open(self) -> None:
        subject, self._is_open = self._playhead.subject, True
        self.stage.open(subject)
        self._drag.allow(isinstance(subject, PassSubject))

    def _return_to_steps(self) -> None:
        had_focus = self.why_not.hasFocus()
        self.why_not.hide()
        self._steps.show()
        if had_focus:
            self.setFocus()

    def _show_step(self) -> None:
        playhead = self._playhead
        subject, number = playhead.subject, playhead.number
        self.why_not.leave()
        self._show_banner()
        self._show_aims()
        scene, detail = subject.scene(number), subject.detail(number)
        flight = min(FLIGHT_MS, playhead.timer.interval()) if playhead.playing else FLIGHT_MS
        still = self.transport.timeline.isSliderDown() or not self.stage.isVisible()
        self.stage.show_scene(scene, 0 if still else flight)
        self.heat_map.light(scene.players, scene.bins)
        self.heading.setText(detail.heading)
        self._hint.setText(detail.hint)
        self.notes.show_notes(detail.notes)

    def _show_aims(self) -> None:
        """In a low window the seating needs their room."""
        playhead = self._playhead
        has_room = self.height() >= AIMS_FROM and self._is_open
        self.aims.show_standings(_standings(playhead.subject, playhead.number) if has_room else None)

    def _show_banner(self) -> None:
        playhead = self._playhead
        subject, number = playhead.subject, playhead.number
        branches = [branch.title for _, branch in path_to(subject.outline, number) if not branch.is_leaf]
        parts = [self._title, f"Step {number + 1:,} of {subject.last + 1:,}", "  ›  ".join(branches)]
        if playhead.at_breakpoint:
            parts.append("At a breakpoint")
        place = "   ·   ".join(filter(None, parts))
        self.banner.tell(place, subject.sentence(number), subject.icons[subject.kind(number)])

    def _show_marks(self) -> None:
        playhead, emphasis = self._playhead, self.stage.emphasis
        if playhead.followed and playhead.followed != emphasis.followed:
            self.why_not.leave()
            self.stage.look_at_player(playhead.followed)
        emphasis.followed = playhead.followed
        emphasis.stop_players, emphasis.stop_bins = playhead.breakpoints.players, playhead.breakpoints.bins
        self._show_banner()
        self.stage.update()
        self.notes.light(playhead.followed)

    def _offer_menu(self, player: str, card: str, at: QPoint) -> None:
        playhead, menu = self._playhead, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if player:
            add_item(menu, f"Follow {player}, and ask why", partial(playhead.follow, player))
            add_breakpoint_item(menu, playhead, "players", player, f"Breakpoint on {player}")
        if player and isinstance(subject := playhead.subject, PassSubject):
            fill = partial(offer_places, subject=subject, player=player, ask=self.ask_why_not)
            menu.addMenu(live_menu(menu, "Why not…", fill))
        if card in playhead.subject.bins:
            add_breakpoint_item(menu, playhead, "bins", card, f"Breakpoint on {card}")
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(at)


def _standings(subject: Subject, number: int) -> Standings | None:
    """Those of one change while it is shown, and otherwise those of the whole of Best's work."""
    if not (isinstance(subject, PassSubject) and subject.trace.is_best):
        return None
    scores = subject.trace.scores
    if subject.kind(number) == Kind.IMPROVEMENT:
        return Standings(scores(number - 1), scores(number), ("Before this change", "After it"))
    return Standings(scores(subject.opening), scores(subject.last), ("Classic", "Best"))
