"""The plots of some players' ratings through time, with their controls."""

import importlib
import sys
import threading
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from console.desk.ladder import rating_series, seasons
from console.desk.ladder.change_watch import News
from console.desk.ladder.rating_series import PlotPoint, Track
from console.desk.ladder.seasons import ALL_TIME, PRESEASON, Season
from console.desk.league.categories import CategoryInfo
from console.rating.points import raw_points
from console.rating.settings import RatingSettings
from console.ui.kit import theme
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.text import when
from console.ui.kit.widgets import ElidedLabel, column, combo_box, holder, icon_button, make_action, row
from console.ui.ladder.results.figures import signed
from console.ui.session import Session
from console.words import listing

if TYPE_CHECKING:
    from console.ui.ladder.curves import Curve
    from console.ui.ladder.interactive_plots import PointablePlots

PLOTS_MODULE = "console.ui.ladder.interactive_plots"  # imported once the rest of the page is on the screen
PAUSE_MS = 30  # in which the page is painted
MOST_PLAYERS = 8  # each has a symbol of its own
MOST_SEASON_NAMES = 8  # more would run into each other


@cache
def _loading_pyqtgraph() -> threading.Thread:
    """It takes a quarter of a second, and makes no Qt object, so the window need not wait for it."""
    thread = threading.Thread(target=importlib.import_module, args=["pyqtgraph"], name="loading pyqtgraph")
    thread.start()
    return thread


class HistoryPlot(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.tracks: list[Track] = []
        self._category: CategoryInfo | None = None
        self._season = ALL_TIME
        self._seasons: list[Season] = []
        self._samples: list[list[PlotPoint]] = []
        self._numbers: dict[int, int] = {}
        self._drawn: object = None
        self._subject: object = None
        self._asked: tuple[CategoryInfo, Sequence[int], Season] | None = None
        self._kept: dict[tuple[int, int, Season], Track | None] = {}  # by player, category and season
        self._rereading = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._rereading.timeout.connect(self._read)

        self.measure = combo_box("What to plot", [("rating", "Rating and sigma"), ("points", "Points")])
        self.axis = combo_box("Plot by", [("date", "By date"), ("match", "By match")])
        self.note = ElidedLabel(role="hint")
        self.note.setMinimumWidth(1)
        self._frame = column()
        self._awaits_import = False
        self._importing = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._importing.timeout.connect(self._import_more)
        self._empty = EmptyState("chart-line", "", "")
        self._body = OrEmpty(holder(self._frame), self._empty)
        self.whole = make_action(
            self, "Show the whole plot", lambda: self.plots.fit(), "arrow-expand-horizontal"
        )
        self.save = make_action(self, "Save the plot…", self._save, "tray-arrow-down", "Ctrl+S")
        whole, self._last_tool = icon_button(self.whole), icon_button(self.save)
        tools = row(self.measure, self.axis, (self.note, 1), whole, self._last_tool)
        self.setLayout(column(tools, (self._body, 1)))
        self.measure.currentIndexChanged.connect(self._draw)
        self.axis.currentIndexChanged.connect(self._draw)

    @cached_property
    def plots(self) -> "PointablePlots":
        from console.ui.ladder.interactive_plots import PointablePlots

        plots = PointablePlots("Rating history", self._describe)
        plots.opened.connect(self._open)
        self._frame.addWidget(plots)
        QWidget.setTabOrder(self._last_tool, plots)
        plots.show()
        return plots

    def forget(self, news: News) -> None:
        self._kept = {key: track for key, track in self._kept.items() if not news.concerns(key[0])}

    def show_players(self, category: CategoryInfo, players: Sequence[int], season: Season = ALL_TIME) -> None:
        """If these are on show already, their new games follow in a moment, so as not to hold up the page."""
        asked, self._asked = self._asked, (category, players, season)
        if asked == self._asked and len(self._kept) < len(players[:MOST_PLAYERS]):
            self._rereading.start()
        else:
            self._read()

    def _read(self) -> None:
        assert self._asked is not None
        self._rereading.stop()
        desk, kept, (category, players, season) = self.session.desk, self._kept, self._asked
        wanted = players[:MOST_PLAYERS] if category.rating.rated else ()
        with desk.reading():
            self._kept = {
                key: kept[key] if key in kept else rating_series.track(desk, category, key[0], season)
                for key in ((player, category.id, season) for player in wanted)
            }
            self._seasons = seasons.listed(desk, category.id) if season == ALL_TIME else []
        self._category, self._season = category, season
        self.tracks = [track for track in self._kept.values() if track]
        too_many = len(players) > MOST_PLAYERS
        note = f"The first {MOST_PLAYERS} of {len(players):,} are plotted." if too_many else ""
        self.note.setText(note)
        # A player keeps their colour while others come and go.
        self._numbers = {player: n for player, n in self._numbers.items() if player in wanted}
        for player in wanted:
            if player not in self._numbers:
                self._numbers[player] = min(set(range(MOST_PLAYERS)) - set(self._numbers.values()))
        self._draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._awaits_import:
            self._awaits_import = False
            self._importing.start()

    @property
    def _points(self) -> bool:
        return bool(self.measure.currentData() == "points")

    def _draw(self) -> None:
        if self._category is None:
            return
        settings = self._category.rating
        self._show_emptiness(self._category)
        if PLOTS_MODULE not in sys.modules:
            self._awaits_import = bool(self.tracks)
            self.update()
            return
        until = min(self.session.now(), self._season.ends_at)
        subject = (
            self._category.id,
            self._season.id,
            dict(self._numbers),
            self._points,
            self.axis.currentData(),
        )
        decayed = [
            raw_points(settings, track.steps[-1].state, until) for track in self.tracks if self._points
        ]
        drawn = (subject, self.tracks, decayed, settings, self._seasons, theme.is_dark())
        if drawn == self._drawn:
            return
        same, spot = subject == self._subject, self.plots.spot
        samples = [t.points(settings, until) if self._points else t.skill(settings) for t in self.tracks]
        self._drawn, self._subject, self._samples = drawn, subject, samples
        dated = len({sample.at for series in samples for sample in (series[0], series[-1])}) > 1
        by_date = dated and self.axis.currentData() == "date"
        self.axis.setEnabled(dated)
        titles = ("Raw points", "Scaled points") if self._points else ("Rating ± sigma", "Sigma")
        self.plots.name_axes(*titles, "" if by_date else "Match", even=self._points)
        curves = [
            self._curve(*pair, settings.scale, by_date) for pair in zip(self.tracks, samples, strict=True)
        ]
        self.plots.draw(curves, steps=by_date)
        self._mark(settings, by_date)
        self.plots.fit(keep_zoom=same)
        self.plots.point_at(spot if same else None)

    def _import_more(self) -> None:
        if _loading_pyqtgraph().is_alive():
            self._importing.start()
        else:
            importlib.import_module(PLOTS_MODULE)
            self._draw()

    def _mark(self, settings: RatingSettings, by_date: bool) -> None:
        if not self._points and settings.model == "classic":
            self.plots.mark_floor(settings.sigma_floor, f"Floor {settings.sigma_floor:g}")
        for season in self._seasons:
            if by_date and season.id != PRESEASON:
                self.plots.mark_moment(
                    season.starts_at, season.name if len(self._seasons) <= MOST_SEASON_NAMES else ""
                )

    def _curve(self, track: Track, samples: list[PlotPoint], scale: float, by_date: bool) -> "Curve":
        import numpy as np

        from console.ui.ladder.curves import Curve

        at, match, upper, lower = np.array([sample[:4] for sample in samples], dtype=float).T
        games = np.array([sample.result is not None for sample in samples])
        adjusted = [index for index, sample in enumerate(samples) if sample.is_adjustment]
        spread = None if self._points else lower * scale
        return Curve(
            track.name,
            self._numbers[track.player],
            at if by_date else match,
            upper,
            lower,
            spread,
            games,
            adjusted,
        )

    def _show_emptiness(self, category: CategoryInfo) -> None:
        self._body.show_content(bool(self.tracks))
        for control in (self.save, self.whole, self.measure):
            control.setEnabled(bool(self.tracks))
        if category.rating.rated:
            unplayed = bool(self._asked and self._asked[1])
            self._empty.title.setText("No games to plot" if unplayed else "Nobody to plot")
            self._empty.advice.setText(
                "A plot begins with a player's first game."
                if unplayed
                else "Select one or more players on the board."
            )
        else:
            self._empty.title.setText(f"{category.title} is not rated")
            self._empty.advice.setText(
                "Its games count in the record. Ratings can be turned on under Rules > Ratings."
            )

    def _describe(self, number: int, index: int) -> tuple[str, str]:
        assert self._category is not None
        track, sample = self.tracks[number], self._samples[number][index]
        date = when(sample.at, self.session.now())
        outing = sample.result and rating_series.outing(
            self.session.desk, self._category, track.player, sample.result
        )
        if outing:
            date = f"Match {sample.match:,.0f}  ·  {date}"
            what = f"{outing.summary}, {outing.score}" if outing.score else outing.summary
            change = outing.raw_change if self._points else outing.rating_change
        else:
            what = sample.cause
            change = sample.upper - self._samples[number][max(0, index - 1)].upper
        if self._points:
            figures = f"Raw {sample.upper:.2f} ({signed(change, 2)}), scaled {sample.lower:.2f}"
        else:
            figures = f"Rating {sample.upper:.0f} ({signed(change)}), sigma {sample.lower:.2f}"
        return track.name, f"{date}\n{what}\n{figures}"

    def _open(self, number: int, index: int) -> None:
        if (result := self._samples[number][index].result) is not None:
            self.session.go("ladder", result)

    def _save(self) -> None:
        self.plots.point_at(None)
        self.plots.ask_to_save(
            listing([track.name for track in self.tracks], 3),
            self.session.told.emit,
            self.session.refused.emit,
        )
