"""How a card and a chip are drawn."""

import functools

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from console.ui.kit import paint, theme
from console.ui.passes.subjects.subject import Look, StepCard, StepChip

CHIP_HEIGHT, HEAD, PAD = 24, 50, 9
SIGN = 14
SIDE_TAB = 14
ONE_LINE_FROM = 350  # a card so wide has all the parts of its quality on one line
QUALITY_LINE = 15


def blank(width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def draw_chip(painter: QPainter, rect: QRect, chip: StepChip, colour: int | None) -> None:
    """`colour` is its card's; the pool has none."""
    ratio = painter.device().devicePixelRatioF()
    painter.drawPixmap(rect.topLeft(), _chip(chip, colour, rect.width(), ratio, theme.is_dark()))


@functools.lru_cache(maxsize=1500)
def _chip(chip: StepChip, colour: int | None, width: int, ratio: float, dark: bool) -> QPixmap:
    """Kept as a picture, since most chips look the same from one step to the next."""
    pixmap = blank(width, CHIP_HEIGHT, ratio)
    rect, ghost = QRect(0, 0, width, CHIP_HEIGHT), chip.look is Look.GHOST
    with QPainter(pixmap) as painter:
        if ghost:
            paint.box(painter, rect, None, "faint", dashed=True)
        elif chip.look is Look.REFUSED:
            paint.box(painter, rect, "bad_soft", "bad", dashed=True)
        else:
            paint.box(painter, rect, "raised" if colour is None else theme.tint(theme.series(colour), 0.2))
        inner = rect.adjusted(8, 0, -7, 0)
        if chip.side:
            tab = QRect(0, 0, SIDE_TAB, CHIP_HEIGHT)
            is_first = chip.side == "A"
            paint.box(painter, tab, "muted" if is_first else "surface", "muted", radius=4)
            letter = theme.font(10, strong=True)
            paint.text(painter, tab, chip.side, "surface" if is_first else "text", letter, paint.CENTRE)
            inner.adjust(SIDE_TAB - 5, 0, 3, 0)
        small = theme.font(11, figures=True)
        both = paint.width(chip.player, theme.font()) + 3 + paint.width(chip.figure, small)
        if not ghost or both <= inner.width():  # a ghost's remark gives way to its name
            figure = paint.text(painter, inner, chip.figure, "muted", small, paint.RIGHT)
            inner.setRight(inner.right() - figure - 3)
        room = max(min(inner.width(), 36), inner.width() - SIGN * len(chip.signs))
        name = QRect(inner.left(), 0, room, CHIP_HEIGHT)
        x = inner.left() + 2 + paint.text(painter, name, chip.player, "muted" if ghost else "text")
        for icon, token in chip.signs:
            if x + SIGN <= inner.right() + 4:
                paint.glyph(painter, x, CHIP_HEIGHT // 2, icon, token, SIGN - 1)
                x += SIGN
    return pixmap


def forget_pictures() -> None:
    """Those of an earlier pass are of no more use, and would pile up all evening."""
    _chip.cache_clear()
    _card.cache_clear()


def draw_empty_seat(painter: QPainter, rect: QRect) -> None:
    painter.drawPixmap(
        rect.topLeft(), _empty_seat(rect.width(), painter.device().devicePixelRatioF(), theme.is_dark())
    )


@functools.lru_cache(maxsize=8)
def _empty_seat(width: int, ratio: float, dark: bool) -> QPixmap:
    pixmap = blank(width, CHIP_HEIGHT, ratio)
    with QPainter(pixmap) as painter:
        paint.box(painter, QRect(0, 0, width, CHIP_HEIGHT), "window")
    return pixmap


def draw_breakpoint(painter: QPainter, centre: QPoint) -> None:
    paint.box(painter, QRect(centre.x() - 5, centre.y() - 5, 10, 10), "bad", "surface", radius=5)


def draw_card(painter: QPainter, rect: QRect, card: StepCard, active: bool) -> None:
    """Without its chips."""
    size, ratio = (rect.width(), rect.height()), painter.device().devicePixelRatioF()
    painter.drawPixmap(rect.topLeft(), _card(card._replace(chips=()), size, active, ratio, theme.is_dark()))


@functools.lru_cache(maxsize=60)
def _card(card: StepCard, size: tuple[int, int], active: bool, ratio: float, dark: bool) -> QPixmap:
    pixmap = blank(*size, ratio)
    with QPainter(pixmap) as painter:
        _paint_card(painter, QRect(0, 0, *size), card, active)
    return pixmap


def _paint_card(painter: QPainter, rect: QRect, card: StepCard, active: bool) -> None:
    faded = card.struck or card.dormant
    line = ("bad" if card.struck else "accent") if active else "border"
    paint.box(painter, rect, None if faded else "surface", line, 10, faded and not active, 2 if active else 1)
    head = QRect(rect.left() + PAD + 2, rect.top() + 8, rect.width() - 2 * PAD - 2, 20)
    badge = paint.width(card.badge, theme.font(11, strong=True)) + 16 if card.badge else 0
    if badge:
        pill = QRect(head.right() - badge + 1, head.top(), badge, head.height())
        paint.box(painter, pill, theme.tint(theme.colour(card.tone), 0.15), radius=10)
        paint.text(painter, pill, card.badge, card.tone, theme.font(11, strong=True), paint.CENTRE)
    dot = QRect(head.left(), head.center().y() - 3, 8, 8)
    colour = theme.colour("faint") if card.colour is None else theme.series(card.colour)
    paint.box(painter, dot, theme.tint(colour, 0.45 if faded else 1), radius=4)
    title = head.adjusted(14, 0, -badge - 4, 0)
    width = paint.text(painter, title, card.name, "muted" if faded else "text", theme.font(13, strong=True))
    if card.struck:
        painter.setPen(QPen(theme.colour(card.tone), 1.5))
        painter.drawLine(
            title.left() - 2, title.center().y() + 2, title.left() + width, title.center().y() + 2
        )
    facts = QRect(head.left(), head.bottom() + 2, head.width(), 16)
    paint.text(painter, facts, card.facts, "faint" if faded else "muted", theme.font(11))
    if parts := card.quality:
        lines = [parts[:2], parts[2:]] if quality_lines(card, rect.width()) > 1 else [parts]
        top = rect.bottom() - PAD + 3 - QUALITY_LINE * len(lines)
        for at, words in enumerate(lines):
            place = QRect(head.left(), top + at * QUALITY_LINE, head.width(), QUALITY_LINE)
            paint.text(painter, place, "  ·  ".join(words), "text", theme.font(11))


def quality_lines(card: StepCard, width: int) -> int:
    if card.quality is None:
        return 0
    return 1 if width >= ONE_LINE_FROM else 2
