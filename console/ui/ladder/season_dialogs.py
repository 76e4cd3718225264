"""Starting and renaming a season."""

from PySide6.QtCore import QDate, QDateTime
from PySide6.QtWidgets import QDateEdit, QLineEdit, QRadioButton, QWidget

from console.desk.ladder import seasons
from console.desk.ladder.seasons import PRESEASON, Season
from console.desk.league.categories import CategoryInfo
from console.rating.seasons import HALFWAY, Carry
from console.ui.kit.dialogs import FormDialog, form
from console.ui.kit.widgets import column, combo_box, holder, label, named, row, spin_box
from console.ui.session import Session

_EXAMPLE_LEAD = 300
_CARRIES = {
    Carry.KEEP: ("Carry ratings over", "Only the records start again."),
    Carry.SOFTEN: ("Soften them by", "Rating, sigma and points move that far toward a newcomer's."),
    Carry.RESET: ("Reset them", "Everyone starts as a newcomer, and teams are balanced on that."),
}


class StartSeasonDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, category: CategoryInfo) -> None:
        super().__init__(parent, "Start a season", "Start the season")
        self.session = session
        known = [season for season in seasons.listed(session.desk, category.id) if season.id != PRESEASON]
        self.name = QLineEdit(f"Season {len(known) + 1}")
        self.name.selectAll()
        self.scope = combo_box("Applies to", [(0, "Every category"), (category.id, f"Only {category.title}")])
        self.begins = combo_box("Starts", [("now", "Now"), ("day", "On an earlier day")])
        today = QDateTime.fromSecsSinceEpoch(int(session.now())).date()
        self.day = named(QDateEdit(today), "First day")
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat("d MMM yyyy")
        self.day.setDateRange(QDate(1800, 1, 1), today)
        self.day.setEnabled(False)
        self.begins.currentIndexChanged.connect(lambda index: self.day.setEnabled(bool(index)))
        self.carries = {carry: QRadioButton(title) for carry, (title, _) in _CARRIES.items()}
        self.carries[Carry.KEEP].setChecked(True)
        self.strength = spin_box("Strength of the softening", 1, 99, HALFWAY)
        self.strength.setSuffix("%")
        self.strength.setSingleStep(5)
        self.strength.setEnabled(False)
        self.carries[Carry.SOFTEN].toggled.connect(self.strength.setEnabled)
        self.example = label(role="muted")
        self._newcomer = category.newcomer_rating
        self.strength.valueChanged.connect(self._show_example)
        self._show_example()
        beside = {Carry.SOFTEN: (self.strength, self.example)}
        choices = [
            column(
                row(self.carries[carry], *beside.get(carry, ()), None),
                row(24, label(advice, "hint")),
                spacing=0,
            )
            for carry, (_, advice) in _CARRIES.items()
        ]
        start = holder(row(self.begins, (self.day, 1)))
        self.build(
            label("Every result is kept, and so is each earlier season's final board.", "muted", wrap=True),
            form(("Name", self.name), ("Applies to", self.scope), ("Starts", start)),
            *choices,
        )
        self.name.setFocus()

    def submit(self) -> None:
        carry = next(carry for carry, button in self.carries.items() if button.isChecked())
        starts_at = self.day.date().startOfDay().toSecsSinceEpoch() if self.day.isEnabled() else None
        self.session.attempt(
            seasons.start,
            self.name.text(),
            carry,
            starts_at,
            self.scope.currentData() or None,
            self.strength.value(),
        )

    def _show_example(self) -> None:
        softened = self._newcomer + round(_EXAMPLE_LEAD * (1 - self.strength.value() / 100))
        self.example.setText(f"{self._newcomer + _EXAMPLE_LEAD} becomes {softened}")


class RenameSeasonDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, season: Season) -> None:
        super().__init__(parent, "Rename the season", "Rename")
        self.session, self._season = session, season
        self.name = QLineEdit(season.name)
        self.name.selectAll()
        self.build(form(("Name", self.name)))

    def submit(self) -> None:
        self.session.attempt(seasons.rename, self._season.id, self.name.text())
