"""Best's aims in their order, each with the scores of two seatings."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from console.juggler.debug import Aim, Scores, deciding
from console.ui.kit import paint, theme
from console.ui.kit.text import tip

HEIGHT, GAP, PAD = 42, 4, 7


class Standings(NamedTuple):
    before: Scores
    after: Scores
    titles: tuple[str, str]  # of the two seatings

    def figures(self, aim: Aim) -> str:
        before, after = aim.figure(self.before[aim]), aim.figure(self.after[aim])
        return after if before == after else f"{before} → {after}"


class AimStrip(QWidget):
    """The first aim on which the two differ stands out, since it alone decides between them."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Best's aims, the most important first")
        self.setFixedHeight(HEIGHT)
        self.standings: Standings | None = None

    def show_standings(self, standings: Standings | None) -> None:
        if standings != self.standings:
            self.standings = standings
            spoken = [f"{aim}: {standings.figures(aim)}" for aim in standings.after] if standings else []
            self.setAccessibleDescription("; ".join(spoken))
            self.update()
        self.setVisible(standings is not None)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QHelpEvent)
            and event.type() == QEvent.Type.ToolTip
            and (shown := self.standings)
        ):
            for aim, tile in self._tiles(shown).items():
                if tile.contains(event.pos()):
                    scores = zip(shown.titles, (shown.before, shown.after), strict=True)
                    lines = [aim.meaning, *(f"{title}: {aim.figure(each[aim])}" for title, each in scores)]
                    QToolTip.showText(event.globalPos(), tip("\n".join(lines)))
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (shown := self.standings) is None:
            return
        decisive = deciding(shown.before, shown.after)
        with QPainter(self) as painter:
            for (aim, tile), title in zip(self._tiles(shown).items(), _titles(shown), strict=True):
                inner, tone = tile.adjusted(PAD, 3, -2, -3), "text"
                if aim is decisive:
                    is_better = aim.gain(shown.before, shown.after) > 0
                    tone = "good" if is_better else "bad"
                    paint.box(painter, tile, theme.tint(theme.colour(tone), 0.12), tone)
                    icon = "thumb-up-outline" if is_better else "thumb-down-outline"
                    paint.glyph(painter, tile.right() - 18, tile.bottom() - 12, icon, tone)
                else:
                    paint.box(painter, tile, "surface", "border")
                paint.text(painter, inner.adjusted(0, 0, 0, -19), title, "muted", theme.font(11))
                figures = inner.adjusted(0, 16, -18 if aim is decisive else 0, 0)
                paint.text(painter, figures, shown.figures(aim), tone, theme.font(12, strong=True))

    def _tiles(self, shown: Standings) -> dict[Aim, QRect]:
        """Each has a share of the width in proportion to what its words need."""
        decisive, strong = deciding(shown.before, shown.after), theme.font(12, strong=True)
        needs = [
            max(
                paint.width(title, theme.font(11)),
                paint.width(shown.figures(aim), strong) + 18 * (aim is decisive),
            )
            + PAD
            + 2 * GAP
            for aim, title in zip(shown.after, _titles(shown), strict=True)
        ]
        scale, left, tiles = (self.width() + GAP) / sum(needs), 0.0, {}
        for aim, need in zip(shown.after, needs, strict=True):
            tiles[aim] = QRect(round(left), 0, round(need * scale) - GAP, HEIGHT)
            left += need * scale
        return tiles


def _titles(shown: Standings) -> list[str]:
    return [f"{place}. {aim.capitalize()}" for place, aim in enumerate(shown.after, 1)]
