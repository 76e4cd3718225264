"""Paints the cards and chips that cards.py laid out."""

from collections.abc import Collection
from typing import Protocol

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from console.desk.floor import teams
from console.desk.floor.state import BattleInfo, Floor
from console.desk.league.categories import CategoryInfo
from console.lobby import State
from console.lobby.game_words import GameSize
from console.ui.floor import marks
from console.ui.floor.attendee_text import is_overdue
from console.ui.floor.cards import (
    BILLING,
    BUTTON,
    CHIP,
    METER,
    NOTICE,
    PADDING,
    TOP,
    Button,
    Caption,
    Card,
    Chip,
)
from console.ui.kit import paint, theme
from console.ui.kit.tiles import Tiles
from console.ui.session import Session
from console.words import stopwatch


class CardView(Protocol):
    """What the painter reads from the view that shows the cards."""

    session: Session
    hovered: QRect | None
    drop_target: int | None

    @property
    def floor(self) -> Floor: ...

    def odds(self, battle: BattleInfo) -> teams.Odds | None: ...


def status(card: Card, now: float) -> tuple[str, str]:
    """A card's state in a word or two, and its colour."""
    battle = card.battle
    if battle.started_at is not None:
        return f"Playing {stopwatch(now - battle.started_at)}", "good"
    if card.check:
        return f"Asking {stopwatch(card.check.deadline - now)}", "accent"
    if card.arriving:
        return "Proposed", "accent"
    if _lacks_stations(card):
        return "No stations", "warning" if battle.seated else "muted"
    if not battle.seated:
        return "Empty", "muted"
    if battle.lacks:
        return f"Needs {battle.lacks}", "warning"
    if len(battle.seated) > battle.capacity:
        return "Overfull", "bad"
    if card.notice and card.notice.blocks:
        return "Cannot start", "warning"
    is_short = battle.starts_short and len(battle.seated) < battle.category.min_players
    return "Ready, short" if is_short else "Ready", "accent"


def _lacks_stations(card: Card) -> bool:
    group, players = card.battle.stations, len(card.battle.seated) + card.battle.lacks
    return group is not None and card.free_stations is not None and card.free_stations < group.needed(players)


def facts(card: Card) -> str:
    battle = card.battle
    least, most, here = battle.minimum, battle.capacity, len(battle.players)
    # A game goes on when its category's limits change, so it can have more players than seats.
    parts = [f"{here} playing" if battle.running else f"{here} of {least if battle.lacks else most}"]
    if battle.series:
        parts = [f"{battle.series.score} in a best of {battle.series.best_of}"]
    if card.arriving and not battle.running:
        staying = here - card.leaving
        parts = [f"{staying} here and {card.arriving} proposed" if staying else f"{card.arriving} proposed"]
    if card.where:
        parts.append(card.where)
    if battle.mean_rating is not None and not card.arriving:
        parts.append(f"mean rating {battle.mean_rating}")
    if not battle.managed:
        parts.append("unmanaged")
    if battle.reserved:
        parts.append("reserved")
    if battle.stations and not card.where:
        free = "" if card.free_stations is None else f": {max(0, card.free_stations)} free"
        parts.append(battle.stations.name + free)
    return "  ·  ".join(parts)


def heading(painter: QPainter, category: CategoryInfo, rect: QRect) -> None:
    colour = theme.series(category.colour)
    paint.box(painter, QRect(rect.left() + 2, rect.center().y() - 3, 8, 8), colour, radius=4)
    taken = paint.text(
        painter, rect.adjusted(16, 0, 0, 0), category.title, colour, theme.font(12, strong=True)
    )
    limits = [GameSize.of(category.limits).words]
    limits += [f"{category.short_players} players after a wait"] if category.short_players else []
    limits += [f"best of {category.best_of}"] if category.best_of > 1 else []
    limits += [f"ratings within {category.rating_gap}"] if category.rating_gap is not None else []
    limits += [f"level {category.min_level}+"] if category.min_level > 1 else []
    paint.text(painter, rect.adjusted(taken + 24, 0, 0, 0), ", ".join(limits), "muted", theme.font(11))


class CardPainter:
    def __init__(self, board: CardView) -> None:
        self._board = board
        self._tiles = Tiles("window")

    def paint(self, painter: QPainter, card: Card, selected: Collection[object], focused: object) -> None:
        """`selected` and `focused` are the keys of cards and chips."""
        board = self._board
        words, token = status(card, board.session.now())
        font = theme.font(11, strong=True, figures=True)
        pill = QRect(0, card.rect.top() + 10, paint.width(words, font) + 16, 20)
        pill.moveRight(card.rect.right() - PADDING - 22)
        marked = card.key in selected or card.key == focused or card.battle.id == board.drop_target
        chips = [(chip.key in selected, chip.key == focused, self._sign(chip)) for chip in card.chips]
        hovered = board.hovered if board.hovered and card.rect.intersects(board.hovered) else None
        odds = board.odds(card.battle) if any(caption.team is not None for caption in card.captions) else None

        def whole(painter: QPainter) -> None:
            self._card(painter, card, marked, pill, token)
            for chip, state in zip(card.chips, chips, strict=True):
                self._chip(painter, chip, *state)

        look = card.basis, marked, chips, hovered, odds, pill.width(), token
        self._tiles.draw(painter, card.key, card.rect, look, whole)
        paint.text(painter, pill, words, token, font, paint.CENTRE)

    def _card(self, painter: QPainter, card: Card, marked: bool, pill: QRect, token: str) -> None:
        battle, inner = card.battle, card.rect.adjusted(PADDING, 0, -PADDING, 0)
        paint.box(
            painter, card.rect, "surface", "accent" if marked else "border", 10, weight=2 if marked else 1
        )
        paint.box(painter, pill, theme.tint(theme.colour(token), 0.14), radius=10)
        title = QRect(inner.left(), pill.top(), pill.left() - inner.left() - 6, 20)
        paint.text(painter, title, battle.name, font=theme.font(14, strong=True))
        paint.text(
            painter,
            QRect(inner.left(), inner.top() + 31, inner.width() - 20, 18),
            facts(card),
            "muted",
            theme.font(12),
        )
        if not battle.running:
            _meter(painter, QRect(inner.left(), inner.top() + TOP, inner.width(), 5), card)
        if card.billing:
            top = inner.top() + TOP + (-2 if battle.running else METER - 2)
            line = QRect(inner.left() + 18, top, inner.width() - 18, BILLING - 4)
            paint.glyph(painter, inner.left(), line.center().y() + 1, "tournament", "accent")
            font, billing = theme.font(12, strong=True), card.billing
            words = paint.cut(billing.title, font, line.width() - 1, keep=f", {billing.round}")
            paint.text(painter, line, words, "accent", font)
        if not card.chips:
            space = QRect(inner.left(), inner.top() + TOP + METER, inner.width(), CHIP)
            advice = "Too few stations are free" if _lacks_stations(card) else "Drag players here"
            paint.text(painter, space, advice, "faint", theme.font(12), paint.CENTRE)
        if card.notice:
            space = QRect(inner.left(), inner.bottom() - PADDING - BUTTON - NOTICE, inner.width(), NOTICE - 4)
            paint.paragraph(painter, space, card.notice.sentence, "warning", theme.font(12))
        for caption in card.captions:
            self._caption(painter, battle, caption)
        for button in card.buttons:
            self._button(painter, button)

    def _caption(self, painter: QPainter, battle: BattleInfo, caption: Caption) -> None:
        rect, text = caption.rect.adjusted(2, 0, -2, 0), caption.text
        if caption.team is not None and (odds := self._board.odds(battle)):
            percent = round(odds.chance * 100)
            chance = f"{100 - percent if caption.team else percent}%" + ("" if text else " to win")
            align = paint.RIGHT if text else paint.LEFT
            rect.setRight(
                rect.right() - 4 - paint.text(painter, rect, chance, "muted", theme.font(11), align)
            )
            text = text and f"{text} · {odds.strengths[caption.team]}"
        elif caption.team is not None and text:
            text += f" · {sum(player.ratings[battle.category.key] for player in battle.teams[caption.team])}"
        paint.text(painter, rect, text, "muted", theme.font(11, strong=True))

    def _button(self, painter: QPainter, button: Button) -> None:
        hovered = button.enabled and button.rect == self._board.hovered
        if icon := {"menu": "dots-vertical", "redraw": "shuffle-variant", "player_won": "trophy-outline"}.get(
            button.command
        ):
            if hovered:
                paint.box(painter, button.rect, "border")
            paint.glyph(
                painter,
                button.rect.left() + 4,
                button.rect.center().y() + 1,
                icon,
                "text" if hovered else "muted",
                16,
            )
            return
        fill = "primary" if button.primary else "raised" if button.enabled else None
        paint.box(painter, button.rect, fill, "text" if hovered else None if button.primary else "border", 7)
        colour = "on_primary" if button.primary else "text" if button.enabled else "faint"
        space, font = button.rect.adjusted(5, 0, -5, 0), theme.font(12, button.primary)
        words = paint.cut(button.text, font, space.width() - 1, keep=" won")
        paint.text(painter, space, words, colour, font, paint.CENTRE)

    def _chip(
        self, painter: QPainter, chip: Chip, selected: bool, focused: bool, sign: tuple[str, str] | None
    ) -> None:
        attendee, category = chip.attendee, chip.battle.category
        dim = bool(chip.leaving) or attendee.state is State.SPECTATING
        if chip.arriving:
            fill: paint.Colour | None = "accent_soft"
        else:
            fill = None if dim else theme.tint(theme.series(category.colour), 0.14)
        line = "accent" if focused or chip.arriving else "border" if dim else None
        paint.box(
            painter, chip.rect, "selection" if selected else fill, line, dashed=chip.arriving and not focused
        )
        space = chip.rect.adjusted(8, 0, -CHIP if chip.button else -7, 0)
        if chip.button:
            self._button(painter, chip.button)
        if sign:
            paint.glyph(painter, space.left() - 3, space.center().y() + 1, *sign, 13)
            space.setLeft(space.left() + 12)
        rating, font = str(attendee.ratings[category.key]), theme.font(11, figures=True)
        if chip.leaving:
            paint.glyph(painter, space.right() - 12, space.center().y() + 1, "arrow-right", "accent")
            space.setRight(space.right() - 16)
        elif paint.width(attendee.name, theme.font()) + 4 + paint.width(rating, font) <= space.width():
            space.setRight(space.right() - 4 - paint.text(painter, space, rating, "muted", font, paint.RIGHT))
        marks.name_with_marks(painter, space, attendee, "muted" if dim else "text")

    def _sign(self, chip: Chip) -> tuple[str, str] | None:
        if chip.arriving:
            return "plus", "accent"
        if chip.answered:
            return "check", "good"
        overdue = is_overdue(self._board.floor, chip.attendee, self._board.session.now())
        return ("alert", "warning") if overdue else None


def _meter(painter: QPainter, rect: QRect, card: Card) -> None:
    """A block for each player that the battle needs; those whom the proposal brings are paler."""
    battle = card.battle
    blocks, colour = min(battle.category.min_players, 40), theme.series(battle.category.colour)
    scale = blocks / battle.category.min_players
    staying = len(battle.seated) - card.leaving
    step = (rect.width() + 3) / blocks
    for block in range(blocks):
        coming = block < (staying + card.arriving) * scale
        fill = colour if block < staying * scale else theme.tint(colour, 0.4) if coming else "border"
        paint.box(
            painter,
            QRect(rect.left() + round(block * step), rect.top(), round(step) - 3, rect.height()),
            fill,
            radius=2,
        )
