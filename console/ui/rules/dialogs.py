"""Adds or edits a category, or a group of stations."""

from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QWidget

from console.desk.floor.equipment import Stations
from console.desk.ladder import levels
from console.desk.league.categories import MAX_GAP, MAX_PLAYERS, CategoryInfo
from console.desk.setup import battles
from console.desk.setup import categories as category_setup
from console.desk.setup.battles import MAX_STATIONS
from console.lobby import MAX_LEVEL, Shape
from console.lobby.game_words import GameSize
from console.lobby.model import can_have_equal_teams
from console.lobby.series import MAX_BEST_OF
from console.ui.kit.dialogs import FormDialog, form
from console.ui.kit.text import tip
from console.ui.kit.widgets import check_box, combo_box, named, row, spin_box
from console.ui.rules.size_box import SizeBox
from console.ui.session import Session

MEANINGS = {
    "Played as": "Co-op results are recorded, but not rated.",
    "Min players": "How many a battle needs to start.",
    "Max players": "How many a battle holds. Its own seats can make that fewer.",
    "Start short with": "A smaller game for those who have waited long. Rules > Juggler says how long.",
    "Best of": "A battle runs until one side has won most of this many games. It is rated as one match.",
    "Equal teams": "Both sides have the same number. An odd one out keeps their place in line.",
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
        self.shape = combo_box(
            "Played as", [(s.value, s.caption) for s in Shape], category and category.shape.value
        )
        self.least = spin_box("Min players", 1, MAX_PLAYERS, category.min_players if category else 2)
        self.most = spin_box("Max players", 1, MAX_PLAYERS, category.max_players if category else 8)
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
        self.equal = check_box("Equal teams", category.equal_teams if category else True)
        self.equal.setToolTip(tip(MEANINGS["Equal teams"]))
        self.draws = check_box("Draws are possible", not category or category.draws)
        self.in_words = named(SizeBox(None), "In a few words")
        self._is_taking_words = False
        self.in_words.editTextChanged.connect(self._take_words)
        for changed in (
            self.shape.currentIndexChanged,
            self.least.valueChanged,
            self.most.valueChanged,
            self.equal.toggled,
        ):
            changed.connect(self._follow_sizes)
        self._follow_sizes()
        fields = (self.shape, self.least, self.most, self.short, self.best_of, self.gap, self.level)
        for field in fields:
            field.setToolTip(tip(MEANINGS[field.accessibleName()]))
        self.build(
            form(
                ("Name", self.name), *((field.accessibleName(), field) for field in (self.in_words, *fields))
            ),
            row(self.equal, self.draws, None),
            self.earn,
        )
        self.level.valueChanged.connect(self._follow_level)
        self._follow_level()
        self.name.setFocus()

    def _follow_sizes(self) -> None:
        shape = Shape(self.shape.currentData())
        self.equal.setEnabled(can_have_equal_teams(shape, self.least.value(), self.most.value()))
        self.draws.setEnabled(shape is Shape.TWO_TEAMS)
        if not self._is_taking_words:
            equal = self.equal.isEnabled() and self.equal.isChecked()
            with QSignalBlocker(self.in_words):
                self.in_words.setEditText(GameSize(shape, self.least.value(), self.most.value(), equal).words)

    def _take_words(self) -> None:
        if size := self.in_words.size_if_clear():
            self._is_taking_words = True
            self.shape.setCurrentIndex(self.shape.findData(size.shape.value))
            self.least.setValue(size.fewest)
            self.most.setValue(size.most)
            self.equal.setChecked(size.equal_teams)
            self._is_taking_words = False

    def submit(self) -> None:
        self.in_words.game_size()  # refuses words that the fields below have not followed
        values: dict[str, Any] = {
            "title": self.name.text(),
            "shape": Shape(self.shape.currentData()),
            "min_players": self.least.value(),
            "max_players": self.most.value(),
            "rating_gap": self.gap.value() or None,
            "min_level": self.level.value(),
            "equal_teams": self.equal.isEnabled() and self.equal.isChecked(),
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
