"""The projector's window. It is drawn at 1920 by 1080 and scaled to the display."""

import time
from dataclasses import replace

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from console.desk.floor import messages
from console.desk.lan import ready_check
from console.desk.tournaments.view import billings
from console.ui.kit import paint, theme
from console.ui.kit.dialogs import size_to
from console.ui.kit.widgets import make_action
from console.ui.lan.drawing import paint_drawing
from console.ui.lan.fitted_text import paint_fitted
from console.ui.lan.host import Host
from console.ui.lan.qr import qr_image
from console.views import projector_view, tournament_pages
from console.views.projector_view import GAP, CardRow, Projection, ProjectorCard, TopPlayers
from console.views.recent_waits import RecentWaits
from console.views.standings import Standings
from console.views.tournament_pages import TournamentPage
from console.views.tournaments import CurrentTournaments
from console.web.network import Link

WIDTH, HEIGHT, MARGIN, TOP = 1920, 1080, 36, 104
CARD_WIDTH, NAME_WIDTH, HEAD = 630, 265, 62
SIDE, SIDE_WIDTH, SIDE_ROW = 1344, 540, 52
WHAT_FOR_WIDTH, TITLE_WIDTH, TIER_WIDTH, RATING_WIDTH = 190, 800, 136, 112
REFRESH_MS = 1000


class Projector(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._session = host, host.session
        self._standings = Standings(host.session.desk)
        self._waits = RecentWaits(self._session.desk)
        self._tournaments = CurrentTournaments(self._session.desk)
        self._opened = time.monotonic()
        self.shown: Projection | None = None
        self.link: Link | None = None
        self.turn = 0
        self.setWindowTitle("Projector – Juggler Console  (F11: full screen)")
        self.setAccessibleName("Projector")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        size_to(self, WIDTH // 2, HEIGHT // 2)
        make_action(self, "Full screen", self._switch_size, keys="F11")
        make_action(self, "Close", self.close, keys="Esc")
        make_action(self, "Next page", self._turn_now, keys=["Right", "Space"])
        self._timer = QTimer(self, interval=REFRESH_MS)
        self._timer.timeout.connect(self.refresh)
        self._timer.start()
        theme.events.changed.connect(self.update)
        self._session.changed.connect(self._forget_tournaments)

    def show_beside(self, console: QWidget) -> None:
        """Full screen on a second display. With only one, it is a window that leaves the console in view."""
        others = [screen for screen in QGuiApplication.screens() if screen is not console.screen()]
        if others:
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            self.show()
        self.raise_()
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        desk, floor, server = self._session.desk, self._session.floor, self._host.server
        checks, absentees = ready_check.checks(desk, floor), messages.absentees(desk, floor)
        notices = self._session.scheduler.notices.by_battle
        waits = self._waits.on(floor)
        shown = projector_view.project(
            floor, checks, notices, absentees, waits, self._standings, billings(desk, floor)
        )
        shown = replace(shown, tournaments=self._tournaments.pages)
        turn = int((time.monotonic() - self._opened) / shown.page_seconds)
        fresh = (shown, server.link if server else None, turn)
        if fresh != (self.shown, self.link, self.turn):
            self.shown, self.link, self.turn = fresh
            self.update()

    def dispose(self) -> None:
        self._timer.stop()
        self.close()
        self.deleteLater()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._switch_size()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("window"))
            scale = min(self.width() / WIDTH, self.height() / HEIGHT)
            painter.translate((self.width() - WIDTH * scale) / 2, (self.height() - HEIGHT * scale) / 2)
            painter.scale(scale, scale)
            if shown := self.shown:
                turn = shown.at(self.turn)
                if isinstance(turn, TournamentPage):
                    _paint_tournament(painter, turn)
                    return
                _paint_games(painter, shown, turn % len(shown.pages), self.link)
                _paint_up_next(painter, shown.up_next, turn % len(shown.up_next))
                if shown.boards:
                    _paint_board(painter, shown.boards[turn % len(shown.boards)])
            if self.link:
                _paint_link(painter, self.link)

    def _forget_tournaments(self) -> None:
        self._tournaments = CurrentTournaments(self._session.desk)

    def _switch_size(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _turn_now(self) -> None:
        if self.shown:
            self._opened = time.monotonic() - (self.turn + 1) * self.shown.page_seconds
            self.refresh()


def _paint_tournament(painter: QPainter, page: TournamentPage) -> None:
    header = QRect(MARGIN, 0, tournament_pages.WIDTH, TOP)
    title = QRect(MARGIN, 0, TITLE_WIDTH, TOP)
    paint_fitted(painter, title, page.title, 52, theme.series(page.colour), strong=True)
    paint.text(
        painter,
        header.adjusted(TITLE_WIDTH + 2 * GAP, 0, 0, 0),
        page.note,
        "muted",
        theme.font(34),
        paint.RIGHT,
    )
    paint_drawing(painter, QRect(MARGIN, TOP, header.width(), tournament_pages.HEIGHT), page.drawing)


def _paint_games(painter: QPainter, shown: Projection, page: int, link: Link | None) -> None:
    header = QRect(MARGIN, 0, 2 * CARD_WIDTH + GAP, TOP)
    pages = f"  ·  page {page + 1} of {len(shown.pages)}" if len(shown.pages) > 1 else ""
    paint.text(painter, header, "Who plays where", font=theme.font(52, strong=True))
    tally = f"{shown.playing} playing  ·  {shown.waiting} waiting{pages}"
    paint.text(painter, header, tally, "muted", theme.font(34), paint.RIGHT)
    if not shown.pages[page]:
        advice = f"No game is on. {'Scan the code to join' if link else 'Check in at the desk'}."
        paint.text(painter, header.translated(0, 480), advice, "muted", theme.font(52), paint.CENTRE)
    for number, cards in enumerate(shown.pages[page]):
        y = TOP
        for card in cards:
            _paint_card(
                painter, QRect(MARGIN + number * (CARD_WIDTH + GAP), y, CARD_WIDTH, card.height), card
            )
            y += card.height + GAP


def _paint_card(painter: QPainter, rect: QRect, card: ProjectorCard) -> None:
    plain, muted = ("on_primary", "on_primary") if card.urgent else ("text", "muted")
    fill, line = ("primary", None) if card.urgent else ("surface", "border")
    paint.box(painter, rect, fill, line, 18, weight=2)
    head = QRect(rect.x() + 24, rect.y() + 10, rect.width() - 48, HEAD)
    taken = paint.text(painter, head.translated(0, 4), card.status, muted, theme.font(32, True), paint.RIGHT)
    room = head.adjusted(0, 0, -taken - GAP, 0)
    colour: QColor | str = plain if card.urgent or card.colour is None else theme.series(card.colour)
    paint_fitted(painter, room, card.title, 44, colour, strong=True)
    rest = room.adjusted(paint.width(card.title, theme.font(44, strong=True)) + GAP, 6, 0, 6)
    if paint.width(card.category, theme.font(28)) <= rest.width():  # a stub of it would say nothing
        paint.text(painter, rest, card.category, muted, theme.font(28))
    y = head.y() + HEAD
    for row in card.rows:
        _paint_row(painter, QRect(head.x(), y, head.width(), row.height), row, plain, muted)
        y += row.height


def _paint_row(painter: QPainter, rect: QRect, row: CardRow, plain: str, muted: str) -> None:
    if len(row.cells) == 1:
        paint_fitted(painter, rect, row.cells[0], 36 if row.aside else 42, muted if row.aside else plain)
        return
    for x, name in zip((rect.x(), rect.x() + rect.width() - NAME_WIDTH), row.cells, strict=True):
        paint_fitted(painter, QRect(x, rect.y(), NAME_WIDTH, rect.height()), name, 42, plain)
    if row.versus:
        paint.text(painter, rect, "v", muted, theme.font(30), paint.CENTRE)


def _paint_up_next(painter: QPainter, parts: list[list[tuple[str, str]]], part: int) -> None:
    paint.text(painter, QRect(SIDE, 22, SIDE_WIDTH, HEAD), "Up next", font=theme.font(44, strong=True))
    if not parts[part]:
        line = QRect(SIDE, 86, SIDE_WIDTH, SIDE_ROW)
        paint.text(painter, line, "Nobody is in the pool.", "muted", theme.font(38))
    for number, (name, what_for) in enumerate(parts[part]):
        line = QRect(SIDE, 86 + number * SIDE_ROW, SIDE_WIDTH, SIDE_ROW)
        paint.text(painter, line, str(part * projector_view.SIDE_ROWS + number + 1), "muted", theme.font(38))
        paint_fitted(painter, line.adjusted(56, 0, -WHAT_FOR_WIDTH - GAP, 0), name, 38)
        paint_fitted(painter, line.adjusted(SIDE_WIDTH - WHAT_FOR_WIDTH, 0, 0, 0), what_for, 28, "muted")


def _paint_board(painter: QPainter, board: TopPlayers) -> None:
    title = QRect(SIDE, 372, SIDE_WIDTH, HEAD)
    colour = "text" if board.colour is None else theme.series(board.colour)
    paint_fitted(painter, title, board.heading, 44, colour, strong=True)
    paint.text(painter, QRect(SIDE, 690, SIDE_WIDTH, 30), board.note, "muted", theme.font(24))
    for number, (name, rating, place) in enumerate(board.rows):
        line = QRect(SIDE, 436 + number * SIDE_ROW, SIDE_WIDTH, SIDE_ROW)
        paint.text(painter, line, str(place), "muted", theme.font(38))
        taken = paint.text(painter, line, str(rating), font=theme.font(38, True, True), align=paint.RIGHT)
        if board.tiers and (tier := board.tiers[number]):
            room = QRect(line.right() - RATING_WIDTH - TIER_WIDTH, line.y(), TIER_WIDTH, SIDE_ROW)
            paint.box(painter, QRect(room.x(), room.center().y() - 9, 20, 20), QColor(tier.colour), None, 10)
            paint_fitted(painter, room.adjusted(28, 0, 0, 0), tier.name, 24, "muted")
            taken = RATING_WIDTH + TIER_WIDTH
        paint_fitted(painter, line.adjusted(56, 0, -taken - GAP, 0), name, 38)


def _paint_link(painter: QPainter, link: Link) -> None:
    painter.drawImage(QRect(SIDE, 724, 270, 270), qr_image(link.join))
    words = QRect(SIDE + 294, 806, SIDE_WIDTH - 294 + MARGIN, SIDE_ROW)
    paint.text(painter, words, "Scan to join", "muted", theme.font(34))
    paint.text(painter, words.translated(0, SIDE_ROW), link.code, font=theme.font(48, strong=True))
    paint.text(painter, QRect(SIDE, 1000, SIDE_WIDTH, SIDE_ROW), link.place, font=theme.font(34))
