"""Edits the settings of one category's queue."""

from typing import Any

from PySide6.QtWidgets import QWidget

from console.desk.league.categories import CategoryInfo
from console.desk.queues import settings as queue_settings
from console.flexmatch.queue import QueueSettings
from console.ui.kit.dialogs import FormDialog
from console.ui.kit.settings_form import SettingsForm
from console.ui.kit.widgets import check_box
from console.ui.session import Session


class SettingsDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, category: CategoryInfo) -> None:
        super().__init__(parent, f"Settings of the {category.title} queue", "Save")
        self._session, self._category = session, category.id
        self._edits: dict[str, Any] = {}
        self.form = SettingsForm(QueueSettings)
        self.form.show_values(queue_settings.of(session.desk, category.id))
        self.form.edited.connect(self._note)
        self.setMinimumWidth(620)
        self.everywhere = check_box("Use these settings for every category")
        self.build(self.form, self.everywhere)

    def submit(self) -> None:
        self._session.attempt(queue_settings.change, self._category, self._edits, self.everywhere.isChecked())

    def _note(self, name: str, value: object) -> None:
        self._edits[name] = value
