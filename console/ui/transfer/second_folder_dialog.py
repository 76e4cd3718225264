"""Names a second folder for backups, such as a USB stick."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from console.store import backups
from console.ui.kit.dialogs import FormDialog
from console.ui.kit.widgets import label
from console.ui.transfer.folder_edit import FolderEdit

ADVICE = (
    "Backups are kept beside the league, so they are lost with its disk. Name a folder on another disk, "
    "such as a USB stick, and the newest is copied there every 15 minutes. Leave this empty for no copies."
)


class SecondFolderDialog(FormDialog):
    def __init__(self, parent: QWidget, database: Path, back_up: Callable[[], None]) -> None:
        super().__init__(parent, "Second folder for backups", "Save")
        self._database, self._back_up = database, back_up
        present = backups.second_folder(database)
        self.folder = FolderEdit(present.parent if present else None)
        self.build(label(ADVICE, "muted", wrap=True), self.folder.with_button())
        self.setMinimumWidth(520)

    def submit(self) -> None:
        place = self.folder.path() if self.folder.text().strip() else None
        if backups.set_second_folder(self._database, place):
            self._back_up()
