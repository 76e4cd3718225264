"""Fit the adaptive model to a category, compare it with classic, and adopt it."""

from typing import NamedTuple

from console.desk.database import DeskAddress
from console.desk.lab import model_fits
from console.desk.lab.model_fits import Fit
from console.desk.ladder import boards
from console.desk.league.categories import CategoryInfo
from console.rating.scoring import Score
from console.rating.settings import RatingSettings
from console.ui.category_box import CategoryBox
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.folding import Folding
from console.ui.kit.jobs import JobBar
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    column,
    holder,
    icon_button,
    label,
    make_action,
    row,
    scrolling,
    splitter,
)
from console.ui.lab.models_calibration import CalibrationPlot
from console.ui.ladder.rating_page import RatingPage
from console.ui.session import Session
from console.words import count

TOO_CLOSE = 0.001  # in log-loss
FEW_GAMES = 200


class Scored(NamedTuple):
    model: str
    score: Score


class FitChange(NamedTuple):
    """Something that adopting the fit would change."""

    name: str
    now: object
    fitted: object
    help: str = ""


class ModelsPage(RatingPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fits: dict[int, Fit] = {}
        self.categories = CategoryBox(session)
        self.start = make_action(self, "Fit to this league", self._start, "auto-fix", "Ctrl+Return")
        self.adopt = make_action(self, "Use the fitted model", self._adopt, "check")
        self.save = make_action(self, "Save the plot…", self._save, "tray-arrow-down", "Ctrl+S")
        self.progress = JobBar()
        self.in_use = ElidedLabel(role="muted")
        self.verdict, self.basis = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.scores = TableView("Scores", _score_columns(), lambda scored: scored.model)
        self.scores.setFixedHeight(self.scores.height_for(2))
        self.settings = TableView("Fitted settings", _change_columns("Setting"), lambda change: change.name)
        self.ratings = TableView(
            "Ratings with the fit", _change_columns("Player"), lambda change: change.name
        )
        self.plot = CalibrationPlot()

        decision = row(
            (column(self.verdict, self.basis, spacing=2), 1), 12, ActionButton(self.adopt, "primary")
        )
        decision.setContentsMargins(14, 10, 14, 10)
        left = column(self.scores, (row(self.settings, self.ratings, spacing=12), 1), spacing=12)
        reading = ElidedLabel("The nearer the dashed line, the more a win chance can be trusted.", "hint")
        right = column(
            row(label("Calibration", "heading"), (reading, 1), icon_button(self.save)), (self.plot, 1)
        )
        figures, calibration = holder(left), holder(right)
        both = splitter("models", (figures, 6), (calibration, 5))
        both.setMinimumHeight(300)
        panes = Folding(both, {"Scores and settings": figures, "Calibration": calibration}, below=1000)
        advice = (
            "A fit tunes the adaptive model on this category's own results, and scores it against classic "
            "on games that it has not seen. Nothing changes until you choose to use it."
        )
        self._body = OrEmpty(
            scrolling(column(holder(decision, "notice"), (panes, 1), spacing=12)),
            EmptyState("scale-balance", "Which model predicts your games better?", advice, self.start),
        )
        tools = row(self.categories, ActionButton(self.start), (self.in_use, 1), (self.progress, 1))
        self.setLayout(column(tools, (self._body, 1), spacing=12))
        self.setFocusProxy(self.categories)
        self.categories.currentIndexChanged.connect(self.reload)

    def reload(self) -> None:
        self.categories.refresh()
        category = self.categories.chosen
        fit = self._fits.get(category.id)
        model = f"uses the {category.rating.model} model" if category.rating.rated else "is not rated"
        self.in_use.setText(f"{category.title} {model}.")
        self._body.show_content(fit is not None)
        self.save.setEnabled(fit is not None)
        self.adopt.setEnabled(
            fit is not None and category.rating.changed(model_fits.changes(fit)) != category.rating
        )
        if fit is None:
            return
        self.verdict.setText(_verdict(fit))
        self.basis.setText(_basis(fit))
        scored = [Scored("Classic", fit.classic), Scored("Adaptive, fitted", fit.adaptive)]
        self.scores.set_rows(scored)
        self.plot.show_scores(scored)
        self.settings.set_rows([_setting(name, category.rating, fit.settings) for name in model_fits.FITTED])
        board = boards.leaderboard(self.session.desk, category.id)
        self.ratings.set_rows([FitChange(s.name, s.skill, fit.ratings.get(s.player, "–")) for s in board])

    def reveal(self, target: object) -> None:
        if isinstance(target, CategoryInfo):
            self.categories.refresh()
            self.categories.setCurrentIndex(self.categories.findData(target.id))
            self._start()

    def _start(self) -> None:
        category = self.categories.chosen
        self.session.acted.emit()
        job = self.session.run(model_fits.fit_file, DeskAddress.of(self.session.desk), category.id)
        self.progress.follow(job, f"Fitting {category.title}").succeeded.connect(self._show_fit)

    def _show_fit(self, fit: Fit) -> None:
        self._fits[fit.category] = fit
        self.reload()

    def _adopt(self) -> None:
        self.session.do(model_fits.adopt, self._fits[self.categories.chosen.id])

    def _save(self) -> None:
        self.plot.ask_to_save(
            f"{self.categories.chosen.title} calibration", self.session.told.emit, self.session.refused.emit
        )


def _setting(name: str, now: RatingSettings, fitted: RatingSettings) -> FitChange:
    spec = now.specs()[name]
    return FitChange(spec.label, f"{getattr(now, name):.2f}", f"{getattr(fitted, name):.2f}", spec.help)


def _verdict(fit: Fit) -> str:
    gain = fit.classic.log_loss - fit.adaptive.log_loss
    if abs(gain) < TOO_CLOSE:
        return "The two models predict these games equally well"
    return f"{'Adaptive' if gain > 0 else 'Classic'} predicts these games better"


def _basis(fit: Fit) -> str:
    earlier = fit.games // 2
    caveat = " So few games prove little." if fit.games < FEW_GAMES else ""
    return (
        f"Both were scored on the last {count(fit.games - earlier, 'game')}, after a fit to the {earlier:,} "
        f"before.{caveat} The settings below are fitted to all of them."
    )


def _score_columns() -> list[Column[Scored]]:
    return [
        Column("Model", lambda s: s.model),
        Column(
            "Log-loss (lower is better)",
            lambda s: f"{s.score.log_loss:.4f}",
            180,
            numeric=True,
            help="Punishes confident mistakes. Calling every game even scores 0.6931.",
        ),
        Column(
            "Accuracy",
            lambda s: f"{s.score.accuracy:.1%}",
            100,
            numeric=True,
            help="How often the favourite finished ahead",
        ),
    ]


def _change_columns(title: str) -> list[Column[FitChange]]:
    return [
        Column(title, lambda change: change.name, tip=lambda change: change.help or change.name),
        Column("Now", lambda change: change.now, 60, numeric=True, colour=lambda change: "muted"),
        Column("Fitted", lambda change: change.fitted, 60, numeric=True),
    ]
