"""A player's form in one category: their last games, streaks and peak."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from console.desk.ladder.profiles import Run
from console.rating.tiers import Tier, Tiers
from console.ui.kit import paint, theme
from console.ui.kit.text import when
from console.ui.kit.widgets import ElidedLabel, column, dot, label, row, styled
from console.words import count

INKS = {"Won": "good", "Lost": "bad", "Drew": "muted"}
_NOUNS = {"Won": ("win",), "Lost": ("loss", "losses"), "Drew": ("draw",)}


class FormStrip(QWidget):
    """W, L or D for each of the last games, the latest on the right."""

    GAMES = 10
    SIDE = 24

    def __init__(self) -> None:
        super().__init__()
        self.outcomes: Sequence[str] = ()
        self.setFixedHeight(self.SIDE)
        self.setAccessibleName("Last games, oldest first")

    def show_outcomes(self, newest_first: Sequence[str]) -> None:
        self.outcomes = newest_first[: self.GAMES][::-1]
        self.setAccessibleDescription(", ".join(self.outcomes))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = min(self.SIDE + 8, (self.width() + 4) // self.GAMES)
        with QPainter(self) as painter:
            for number, outcome in enumerate(self.outcomes):
                rect, ink = QRect(number * pitch, 0, pitch - 4, self.SIDE), theme.colour(INKS[outcome])
                paint.box(painter, rect, theme.tint(ink, 0.16))
                paint.text(painter, rect, outcome[0], ink, theme.font(12, strong=True), paint.CENTRE)


class TierPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._dot, self.name, self.rule = label(), ElidedLabel(role="heading"), label(role="muted")
        self.setLayout(row(self._dot, (self.name, 1), self.rule, spacing=4, margins=(8, 6, 14, 6)))
        styled(self, "panel")

    def show_tier(self, tier: Tier | None, tiers: Tiers) -> None:
        self.setVisible(tier is not None)
        if tier:
            self._dot.setPixmap(dot(tier.colour).pixmap(24))
            self.name.setText(tier.name)
            self.rule.setText("" if tier.limit is None else tiers.rule(tier))


class FormPanel(QFrame):
    FACTS = ("On the board", "Streak", "Longest winning run", "Longest losing run", "Peak")

    def __init__(self) -> None:
        super().__init__()
        self.strip = FormStrip()
        self.facts = {title: ElidedLabel() for title in self.FACTS}
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(7)
        grid.setColumnStretch(1, 1)
        for line, (title, value) in enumerate(self.facts.items()):
            value.setAlignment(paint.RIGHT)
            grid.addWidget(label(title, "muted"), line, 0)
            grid.addWidget(value, line, 1)
        self.setLayout(column(self.strip, grid, spacing=12, margins=(14, 14, 14, 14)))
        styled(self, "panel")

    def show_run(self, run: Run, place: str, rated: bool, now: float) -> None:
        self.strip.show_outcomes([outing.outcome for outing in run.recent])
        values = (
            place,
            count(run.streak.length, *_NOUNS[run.streak.outcome]),
            count(run.most_wins, "game"),
            count(run.most_losses, "game"),
            f"{run.peak}  ·  {when(run.peak_at, now)}" if rated else "not rated",
        )
        for fact, value in zip(self.facts.values(), values, strict=True):
            fact.setText(value)
