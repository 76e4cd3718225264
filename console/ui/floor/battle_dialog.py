"""Adds a battle, or edits one."""

from PySide6.QtWidgets import QLineEdit, QWidget

from console.desk import battles
from console.desk.battles import BattlePlan
from console.desk.categories import MAX_PLAYERS
from console.desk.floor import BattleInfo
from console.ui.kit.dialogs import FormDialog, form
from console.ui.kit.widgets import check_box, combo_box, label, spin_box, swatch
from console.ui.session import Session


class BattleDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, battle: BattleInfo | None = None) -> None:
        super().__init__(parent, "Edit battle" if battle else "Add a battle", "Save" if battle else "Add")
        self._session, self._battle = session, battle
        floor = session.floor
        self.name = QLineEdit(battle.name if battle else "")
        self.category = combo_box(
            "Category", [(c.id, c.title) for c in floor.categories], battle and battle.category.id
        )
        for place, category in enumerate(floor.categories):
            self.category.setItemIcon(place, swatch(category.colour))
        self.seats = spin_box(
            "Seats", 0, MAX_PLAYERS, (battle and battle.seats) or 0, "As many as the category allows"
        )
        groups = [(0, "Its own"), *((group.id, f"{group.name} ({group.size})") for group in floor.stations)]
        self.stations = combo_box("Stations", groups, battle.stations.id if battle and battle.stations else 0)
        self.managed = check_box("The juggler may move players in and out", not battle or battle.managed)
        fields = form(
            ("Name", self.name),
            ("Category", self.category),
            ("Seats", self.seats),
            ("Stations", self.stations),
            ("Managed", self.managed),
        )
        self.build(fields, label("Machines that several battles share are set up under Rules.", "hint"))
        if battle is None:
            self.category.currentIndexChanged.connect(self._suggest_name)
            self._suggest_name()
        self.name.selectAll()
        self.name.setFocus()

    def submit(self) -> None:
        plan = BattlePlan(
            self.name.text(),
            self.category.currentData(),
            self.seats.value() or None,
            self.managed.isChecked(),
            self.stations.currentData() or None,
        )
        if self._battle:
            self._session.attempt(battles.change, self._battle.id, plan)
        else:
            self._session.attempt(battles.add, plan)

    def _suggest_name(self) -> None:
        if not self.name.isModified():
            self.name.setText(battles.suggested_name(self._session.desk, self.category.currentData()))
