"""Chooses a backup to go back to."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from console.errors import Refusal
from console.store import backups
from console.store.backups import Backup
from console.ui.kit.dialogs import FormDialog, choose_file, size_to
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import ElidedLabel, label

FILTERS = ("Juggler backups (*.juggler)", "All files (*)")


class RestoreDialog(FormDialog):
    def __init__(self, parent: QWidget, database: Path, restore: Callable[[Path], object]) -> None:
        super().__init__(parent, "Restore a backup", "Restore")
        self._restore = restore
        own = backups.folder(database)
        columns = [
            Column[Backup]("Made", lambda backup: f"{backup.at.astimezone():%a %d %b %Y, %H:%M}", 220),
            Column[Backup]("Why", lambda backup: backup.reason.replace("-", " "), 140),
            Column[Backup](
                "Where", lambda b: "beside the league" if b.path.parent == own else "second folder"
            ),
        ]
        self.table = TableView("Backups", columns, lambda backup: backup.path)
        self.table.placeholder = "There is no backup yet."
        self.table.set_rows(backups.listed(database))
        self.table.selectRow(0)
        self.table.opened.connect(self.accept)
        advice = label(
            "The league as it is now is backed up first, so you can come back to it.", "muted", wrap=True
        )
        other = QPushButton("From a file…", autoDefault=False)
        other.clicked.connect(lambda: choose_file(self, "Restore a backup", FILTERS, self._take))
        self.build(advice, (self.table, 1), ElidedLabel(str(own), "hint"), extra=[other])
        size_to(self, 560, 440)

    def submit(self) -> None:
        backup = self.table.current()
        if backup is None:
            raise Refusal("Choose a backup first.")
        backups.check(backup.path)
        self._restore(backup.path)

    def _take(self, backup: Path) -> None:
        try:
            backups.check(backup)
        except Refusal as refusal:
            self.complain(str(refusal))
        else:
            self.reject()
            self._restore(backup)
