"""One player: their ratings, plots, form, rivals and latest games."""

from PySide6.QtCore import QSignalBlocker

from console.desk.ladder import adjustments, boards, profiles
from console.desk.ladder.boards import BoardPlace
from console.desk.ladder.change_watch import News
from console.desk.ladder.profiles import CategoryRating, Rivalry, Run
from console.desk.ladder.rating_series import Outing
from console.rating.state import RatingState
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.folding import Folding
from console.ui.kit.table import Column, TableView
from console.ui.kit.text import when
from console.ui.kit.widgets import ElidedLabel, column, holder, make_action, splitter, swatch
from console.ui.ladder.history import HistoryPlot
from console.ui.ladder.rating_page import RatingPage
from console.ui.ladder.results.figures import signed
from console.ui.profile.adjustments import AdjustDialog, AdjustmentList
from console.ui.profile.form import INKS, FormPanel, TierPanel
from console.ui.session import Session
from console.words import listing, ordinal

RECORD = "Wins, losses and draws"


class ProfilePage(RatingPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.player = 0
        self._run: Run | None = None
        self._run_of: tuple[int, int] | None = None  # its player and category
        self.about = ElidedLabel(role="muted")  # for its owner to place beside the name
        self.ratings = TableView("Ratings", _rating_columns(), lambda rating: rating.category.id)
        self.tier = TierPanel()
        self.form = FormPanel()
        self.adjustments = AdjustmentList(session)
        self.adjust = make_action(
            self, "Adjust…", self._adjust, "tune-vertical", help="Set their rating or points by hand"
        )
        self.plot = HistoryPlot(session)
        self.rivals = TableView(
            "Head to head", _rival_columns(), lambda rivalry: rivalry.rival, sortable=True
        )
        self.rivals.placeholder = "No rivals in this category."
        self.recent = TableView("Recent results", self._recent_columns(), lambda outing: outing.result)
        self.recent.placeholder = "No games in this category."

        left = holder(column((self.ratings, 9), self.tier, self.form, None))
        left.setMinimumWidth(280)
        games = holder(column((self.recent, 1), 4, (self.rivals, 1), self.adjustments))
        panes = splitter("profile", (left, 30), (self.plot, 56), (games, 38))
        self.panes = Folding(panes, {"Plot": self.plot, "Results and rivals": games}, below=1050)
        advice = "Ratings, form and rivals appear here after their first result."
        self._body = OrEmpty(self.panes, EmptyState("chart-line", "No games yet", advice))
        self.setLayout(column(self._body))
        self.setFocusProxy(self.ratings)

        self.ratings.picked.connect(self._show_category)
        self.rivals.picked.connect(self._plot)
        self.rivals.opened.connect(lambda rivalry: session.go("players", rivalry.rival))
        self.recent.opened.connect(lambda outing: session.go("ladder", outing.result))

    def show_player(self, player_id: int) -> None:
        if player_id != self.player:
            for table in (self.ratings, self.rivals, self.recent):
                with QSignalBlocker(table):
                    table.clearSelection()
                    table.scrollToTop()
        self.player = player_id
        self.reload()

    def forget(self, news: News) -> None:
        self.plot.forget(news)
        if news.concerns(self.player):
            self._run_of = None

    def reload(self) -> None:
        profile = profiles.profile(self.session.desk, self.player)
        ratings = profile.ratings if profile else []
        about = [f"Level {profile.level}"] if profile else []
        if profile and profile.aliases:
            about.append(f"also known as {listing(profile.aliases, 12)}")
        about += [f"banned {ban.extent}" for ban in self.session.floor.bans if ban.player == self.player]
        self.about.setText("  ·  ".join(about))
        self._body.show_content(bool(ratings))
        self.adjust.setEnabled(any(category.rating.rated for category in self.session.floor.categories))
        with QSignalBlocker(self.ratings):
            self.ratings.set_rows(ratings)
            self.ratings.setMaximumHeight(self.ratings.height_for(len(ratings)))
            if ratings and not self.ratings.selected():
                self.ratings.select(ratings[0].category.id)
        self._show_category()

    def _show_category(self) -> None:
        desk, rating = self.session.desk, self.ratings.current()
        if rating is None:
            return
        category = rating.category
        if self._run_of != (self.player, category.id):
            self._run_of, self._run = (self.player, category.id), profiles.run(desk, category, self.player)
            self.recent.set_rows(self._run.recent if self._run else [])
            with QSignalBlocker(self.rivals):
                self.rivals.set_rows(profiles.rivalries(desk, category.id, self.player))
        made = adjustments.of_player(desk, self.player)
        self.adjustments.show_adjustments([each for each in made if each.category == category.id])
        place = boards.place(desk, category, self.player)
        self.tier.show_tier(place.tier if place else None, category.tiers)
        self.form.setVisible(self._run is not None)
        if self._run:
            self.form.show_run(self._run, _in_words(place), category.rating.rated, self.session.now())
        self._plot()

    def _adjust(self) -> None:
        rating = self.ratings.current()
        AdjustDialog(self, self.session, self.player, rating.category.id if rating else None).open()

    def _plot(self) -> None:
        if rating := self.ratings.current():
            rivals = [rivalry.rival for rivalry in self.rivals.selected()]
            self.plot.show_players(rating.category, [self.player, *rivals])

    def _recent_columns(self) -> list[Column[Outing]]:
        def date(outing: Outing) -> str:
            return when(outing.at, self.session.now())

        return [
            Column("Recent results", lambda o: o.summary, tip=lambda o: f"{o.summary}  {o.score}".strip()),
            Column("When", date, 110, numeric=True, colour=lambda o: "muted"),
            Column("Change", lambda o: signed(o.rating_change), 66, True, colour=lambda o: INKS[o.outcome]),
        ]


def _in_words(place: BoardPlace | None) -> str:
    if place is None:
        return "inactive"
    return f"{ordinal(place.number)} of {place.of:,}{', provisional' if place.provisional else ''}"


def _record(games: RatingState | Rivalry) -> str:
    return f"{games.wins}–{games.losses}–{games.draws}"


def _rating_columns() -> list[Column[CategoryRating]]:
    return [
        Column("Category", lambda r: r.category.title, icon=lambda r: swatch(r.category.colour)),
        Column("Rating", lambda r: r.skill if r.category.rating.rated else "–", 60, numeric=True),
        Column("W–L–D", lambda r: _record(r.state), 96, True, colour=lambda r: "muted", help=RECORD),
    ]


def _rival_columns() -> list[Column[Rivalry]]:
    return [
        Column("Head to head", lambda r: r.name, help="Select a rival to plot them too"),
        Column("Games", lambda r: r.games, 66, numeric=True, colour=lambda r: "muted"),
        Column("W–L–D", _record, 96, True, order=lambda r: r.wins - r.losses, help=RECORD),
    ]
