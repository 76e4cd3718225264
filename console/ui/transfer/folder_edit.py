"""A folder's path, to type or to choose."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from console.errors import Refusal
from console.ui.kit.dialogs import choose_folder
from console.ui.kit.widgets import holder, named, row


class FolderEdit(QLineEdit):
    def __init__(self, folder: Path | None) -> None:
        super().__init__(str(folder or ""))
        named(self, "Folder")

    def with_button(self) -> QWidget:
        browse = QPushButton("Choose…", autoDefault=False)
        browse.clicked.connect(self._browse)
        return holder(row((self, 1), browse))

    def path(self) -> Path:
        folder = Path(self.text().strip())
        with suppress(RuntimeError):  # a ~name that is no user's
            folder = folder.expanduser()
        if not folder.is_absolute():
            raise Refusal("Give the folder's whole path, or choose it.")
        return folder

    def _browse(self) -> None:
        choose_folder(self.window(), self.window().windowTitle(), lambda place: self.setText(str(place)))
