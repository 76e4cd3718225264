"""Adds or edits a category, or a group of stations."""

from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from console.desk.floor.equipment import Stations
from console.desk.ladder import levels
from console.desk.league.categories import MAX_GAP, MAX_PLAYERS, CategoryInfo
from console.desk.setup import battles
from console.desk.setup import categories as category_setup
from console.desk.setup.battles import MAX_STATIONS
from console.lobby import MAX_LEVEL, Shape, game_words
from console.lobby.game_words import GameSize
from console.lobby.series import MAX_BEST_OF
from console.ui.kit.dialogs import FormDialog, form
from console.ui.kit.text import tip
from console.ui.kit.widgets import check_box, combo_box, spin_box
from console.ui.rules.size_box import SizeBox
from console.ui.session import Session

MEANINGS = {
    "Played as": "Such as 5 v 5, 2 v 2 or 3 v 3, 3 to 8 in two sides (which may differ by one), 4 in a race, "
    "or 2 to 4 together. Games that are played together are recorded, but not rated.",
    "Start short with": "A smaller game for those who have waited long. Rules > Juggler says how long.",
    "Best of": "A battle runs until one side has won most of this many games. It is rated as one match.",
    "Rating gap": "The widest difference that the juggler allows between two players in one battle.",
    "From level": "Nobody below this level is seated or queued.",
}
STATION_USES = ((False, "One player"), (True, "One whole match"))


def station_names(typed: str) -> list[str]:
    return [name for name in typed.split(",") if name.strip()]


class CategoryDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, category: CategoryInfo | None) -> None:
        super().__init__(
            parent, "Edit category" if category else "Add a category", "Save" if category else "Add"
        )
        self._session, self._category = session, category
        self.name = QLineEdit(category.title if category else "")
        self._size = GameSize.of(category.limits) if category else game_words.UNKNOWN
        self.played_as = SizeBox(self._size)
        self.gap = spin_box("Rating gap", 0, MAX_GAP, (category and category.rating_gap) or 0, "any")
        self.level = spin_box("From level", 1, MAX_LEVEL, category.min_level if category else 1)
        self.earn = check_box(
            f"Nobody has that level yet: let players earn one every {levels.USUAL_GAMES_PER_LEVEL} games"
        )
        self.short = spin_box(
            "Start short with", 0, MAX_PLAYERS, (category and category.short_players) or 0, "never"
        )
        self.best_of = spin_box("Best of", 1, MAX_BEST_OF, category.best_of if category else 1)
        self.best_of.setSingleStep(2)
        self.draws = check_box("Draws are possible", not category or category.draws)
        self.played_as.editTextChanged.connect(self._follow_size)
        self._follow_size()
        fields = (self.played_as, self.short, self.best_of, self.gap, self.level)
        for field in fields:
            field.setToolTip(tip(MEANINGS[field.accessibleName()]))
        self.build(
            form(("Name", self.name), *((f.accessibleName(), f) for f in fields)), self.draws, self.earn
        )
        self.level.valueChanged.connect(self._follow_level)
        self._follow_level()
        self.name.setFocus()

    def _follow_size(self) -> None:
        if size := self.played_as.size_if_clear():
            self.draws.setEnabled(size.shape is Shape.TWO_TEAMS)

    def submit(self) -> None:
        # A file can give limits that the words round off, so those stay unless the words were changed.
        size = self._size if self.played_as.currentText() == self._size.words else self.played_as.game_size()
        values: dict[str, Any] = {
            "title": self.name.text(),
            "shape": size.shape,
            "min_players": size.fewest,
            "max_players": size.most,
            "rating_gap": self.gap.value() or None,
            "min_level": self.level.value(),
            "equal_teams": size.equal_teams,
            "short_players": self.short.value() or None,
            "draws": self.draws.isChecked(),
            "best_of": self.best_of.value(),
        }
        if self._category:
            self._session.attempt(category_setup.change, self._category.id, **values)
        else:
            self._session.attempt(category_setup.add, **values)
        if self.earn.isVisibleTo(self) and self.earn.isChecked():
            self._session.attempt(levels.let_be_earned)

    def _follow_level(self) -> None:
        self.earn.setVisible(levels.out_of_reach(self._session.desk, self.level.value()))


class StationsDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, group: Stations | None) -> None:
        super().__init__(parent, "Edit stations" if group else "Add stations", "Save" if group else "Add")
        self._session, self._group = session, group
        self.name = QLineEdit(group.name if group else "", placeholderText="PCs")
        self.number = spin_box("How many", 1, MAX_STATIONS, group.size if group else 8)
        self.use = combo_box("Each serves", STATION_USES, bool(group and group.used_whole))
        self.names = QLineEdit(", ".join(group.names if group else ()), placeholderText="Optional: Red, Blue")
        self.build(
            form(
                ("Name", self.name),
                ("How many", self.number),
                ("Each serves", self.use),
                ("Their names", self.names),
            )
        )
        self.name.setFocus()

    def submit(self) -> None:
        own = self._group.id if self._group else None
        self._session.attempt(
            battles.save_stations,
            self.name.text(),
            self.number.value(),
            own,
            self.use.currentData(),
            station_names(self.names.text()),
        )
