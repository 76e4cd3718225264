"""The juggler's and the ratings' settings. A change is stored at once, and can be undone."""

from functools import partial

from console.desk.core import stored_settings
from console.desk.core.stored_settings import FloorSettings
from console.desk.ladder.levels import LevelSettings
from console.desk.setup import categories as category_setup
from console.lobby import JugglerRules
from console.rating.settings import RatingSettings
from console.settings import Settings
from console.ui.category_box import set_categories
from console.ui.kit.settings_form import SettingsForm
from console.ui.kit.widgets import ElidedLabel, column, combo_box, row, scrolling
from console.ui.screen import Page
from console.ui.session import Session

_MODEL_GROUPS = {"classic": "Classic model", "adaptive": "Adaptive model"}


class JugglerPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.seating = SettingsForm(JugglerRules, without=["Fairness", "Parties"])
        self.fairness = SettingsForm(JugglerRules, only=["Fairness", "Parties"])
        self.floor = SettingsForm(FloorSettings)
        for form, kind in (
            (self.seating, JugglerRules),
            (self.fairness, JugglerRules),
            (self.floor, FloorSettings),
        ):
            form.edited.connect(partial(self._store, kind))
        left, right = column(self.seating, self.floor, None, spacing=12), column(self.fairness, None)
        self.setLayout(column(scrolling(row((left, 1), (right, 1), spacing=12))))
        self.setFocusProxy(next(iter(self.seating.editors.values())))

    def refresh(self) -> None:
        floor = self.session.floor
        self.seating.show_values(floor.rules)
        self.fairness.show_values(floor.rules)
        self.floor.show_values(floor.settings)

    def _store(self, kind: type[Settings], name: str, value: object) -> None:
        self.session.do(stored_settings.change, kind, {name: value})


class RatingsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        rating_groups = ["Rating", *_MODEL_GROUPS.values()]
        self.category = combo_box("Category")
        self.rating = SettingsForm(RatingSettings, only=rating_groups)
        self.ladder = SettingsForm(RatingSettings, without=rating_groups)
        for form in (self.rating, self.ladder):
            form.edited.connect(self._store)
        self.levels = SettingsForm(LevelSettings)
        self.levels.edited.connect(
            lambda name, value: session.do(stored_settings.change, LevelSettings, {name: value})
        )
        self.category.currentIndexChanged.connect(self.refresh)
        advice = ElidedLabel(
            "Each category has its own ratings. A change here rates its whole history again.", "muted"
        )
        forms = row(
            (column(self.rating, self.levels, None, spacing=12), 1),
            (column(self.ladder, None), 1),
            spacing=12,
        )
        self.setLayout(column(row(self.category, (advice, 1), spacing=12), scrolling(forms), spacing=12))
        self.setFocusProxy(self.category)

    def refresh(self) -> None:
        known = self.session.floor.categories
        set_categories(self.category, known, None)
        settings = known[self.category.currentIndex()].rating
        self.rating.show_values(settings)
        self.ladder.show_values(settings)
        self.levels.show_values(stored_settings.load(self.session.desk, LevelSettings))
        for model, group in _MODEL_GROUPS.items():
            self.rating.panels[group].setVisible(model == settings.model)

    def _store(self, name: str, value: object) -> None:
        self.session.do(category_setup.change_rating, self.category.currentData(), {name: value})
