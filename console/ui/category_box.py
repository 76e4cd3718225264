"""Combo boxes that offer the categories."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox

from console.desk.ladder import boards
from console.desk.league.categories import CategoryInfo
from console.ui.kit import theme
from console.ui.kit.widgets import ComboBox, set_choices, swatch
from console.ui.session import Session


class CategoryBox(ComboBox):
    """It begins on the first category that has been played."""

    def __init__(self, session: Session) -> None:
        super().__init__("Category", widest=220)
        self._session = session
        self._shown: object = None
        self.setMinimumWidth(90)

    @property
    def chosen(self) -> CategoryInfo:
        known = self._session.floor.categories
        return next((each for each in known if each.id == self.currentData()), known[0])

    def refresh(self) -> None:
        known = self._session.floor.categories
        shown = ([(each.id, each.title, each.colour) for each in known], theme.is_dark())
        if shown == self._shown:  # a new icon would lay out and paint the whole page again
            return
        self._shown = shown
        first = None if self.count() else boards.first_played_category(self._session.desk)
        set_categories(self, known, first)


def set_categories(box: QComboBox, known: Sequence[CategoryInfo], chosen: int | None) -> None:
    """As `set_choices`, each with a dot in its colour."""
    set_choices(box, [(category.id, category.title) for category in known], chosen)
    for place, category in enumerate(known):
        box.setItemIcon(place, swatch(category.colour))
