"""pyqtgraph in the theme's colours. It is slow to import, so only screens that plot import this."""

import html
from pathlib import Path
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QFrame, QGraphicsView

from console.errors import Refusal
from console.ui.kit import theme
from console.ui.kit.widgets import column, styled

pg.setConfigOptions(antialias=True)


class Plots(QFrame):
    """A panel of plots. Axes follow the theme; what is drawn on them is redrawn by its screen's `refresh`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.canvas = pg.GraphicsLayoutWidget()
        self.canvas.ci.setContentsMargins(0, 4, 6, 0)
        self.items: list[Any] = []
        self.setLayout(column(self.canvas, margins=(6, 6, 6, 6)))
        styled(self, "panel")
        self._recolour()
        theme.events.changed.connect(self._recolour)

    def add(self, left: str, bottom: str = "", row: int | None = None, col: int = 0, stretch: int = 1) -> Any:
        """Adds a `PlotItem` with those axis titles, by default beneath the others."""
        row = len(self.items) if row is None else row
        item = self.canvas.addPlot(row=row, col=col, enableMenu=False)
        item.hideButtons()
        item.showGrid(x=False, y=True, alpha=0.25)
        item.getAxis("left").setWidth(56)
        for side, title in (("left", left), ("bottom", bottom)):
            item.getAxis(side).enableAutoSIPrefix(False)
            if title:
                item.setLabel(side, html.escape(title))
        self.canvas.ci.layout.setRowStretchFactor(row, stretch)
        self.items.append(item)
        self._recolour()
        return item

    def use_dates(self, item: Any, dates: bool) -> None:
        """Switches an item's bottom axis between dates and plain numbers."""
        if isinstance(item.getAxis("bottom"), pg.DateAxisItem) != dates:
            axis = pg.DateAxisItem() if dates else pg.AxisItem("bottom")
            axis.enableAutoSIPrefix(False)
            item.setAxisItems({"bottom": axis})
            self._recolour()

    def save(self, path: Path) -> None:
        """As SVG if the name ends in .svg, and otherwise as PNG."""
        if not (
            self._save_svg(path)
            if path.suffix.lower() == ".svg"
            else self.canvas.grab().save(str(path), "PNG")
        ):
            raise Refusal(f"{path} cannot be written. Check the folder and its free space.")

    def _save_svg(self, path: Path) -> bool:
        # pyqtgraph's own SVG exporter cannot read the paths of this Qt.
        generator = QSvgGenerator()
        generator.setFileName(str(path))
        generator.setSize(self.canvas.size())
        generator.setViewBox(QRect(0, 0, self.canvas.width(), self.canvas.height()))
        generator.setResolution(self.canvas.logicalDpiX())
        try:
            path.touch()
        except OSError:
            return False
        with QPainter(generator) as painter:
            QGraphicsView.render(self.canvas, painter)
        return True

    def _recolour(self) -> None:
        self.canvas.setBackground(theme.colour("surface"))
        for item in self.items:
            for side in ("left", "bottom"):
                axis = item.getAxis(side)
                axis.setPen(theme.colour("handle"))
                axis.setTickPen(theme.colour("faint"))
                axis.setTextPen(theme.colour("muted"))
                axis.setStyle(tickFont=theme.font(11), maxTickLevel=1)
                axis.label.setFont(theme.font(12))
