"""Writes the public ladder to a folder."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from console.desk.database import DeskAddress
from console.desk.publishing import destination, site
from console.errors import Refusal
from console.ui.kit.dialogs import FormDialog, Message, form
from console.ui.kit.jobs import JobBar
from console.ui.kit.widgets import check_box, label
from console.ui.session import Session
from console.ui.transfer.folder_edit import FolderEdit
from console.words import count

ADVICE = (
    "The site has the boards and seasons, a page for each player, results, events and brackets. "
    "It opens from its folder, or from any web host that you copy the folder to."
)
PRIVACY = (
    "Real names, notes, reasons and erased players are left out. Other files in the folder are left alone."
)


class PublishDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Publish the ladder", "Publish")
        self._session, self._league = session, session.desk.store.path
        self._last = last = destination.of(self._league)
        self._writing = Path(), ""  # the folder and the title, once it has begun
        self.title = QLineEdit(last.title)
        self.folder = FolderEdit(last.folder or Path.home() / f"{self._league.stem} ladder")
        self.automatic = check_box("Write it again after results, while this league is open", last.automatic)
        self.automatic.toggled.connect(self._switch)
        self.progress = JobBar(cancellable=False)  # the dialog's own Cancel does it
        self.build(
            label(ADVICE, "muted", wrap=True),
            form(("Title", self.title), ("Folder", self.folder.with_button())),
            self.automatic,
            label(PRIVACY, "hint", wrap=True),
            self.progress,
        )
        self.setMinimumWidth(560)

    def accept(self) -> None:
        if self.progress.job:
            return
        self.complain("")
        try:
            title, folder = destination.valid_title(self.title.text()), self.folder.path()
        except Refusal as refusal:
            self.complain(str(refusal))
            return
        job = self._session.run(
            site.publish_file, DeskAddress.of(self._session.desk), folder, title, quiet=True
        )
        self._writing = folder, title
        self.progress.follow(job, "Writing the site…")
        job.ended.connect(self._follow)
        job.failed.connect(self.complain)
        job.succeeded.connect(self._finish)
        self._follow()

    def reject(self) -> None:
        if self.progress.job:
            self.progress.cancel()
            self._session.told.emit("Publishing was cancelled. Some pages may be out of date, or missing.")
        super().reject()

    def _switch(self, on: bool) -> None:
        """Turning it off counts at once, since the folder may be one that can no longer be written."""
        folder, title, was_on = self._last
        if was_on and folder:
            self._remember(folder, title, on)

    def _follow(self) -> None:
        for control in (self.confirm, self.title, self.folder):
            control.setEnabled(self.progress.job is None)

    def _finish(self, pages: int) -> None:
        folder, title = self._writing
        if self._remember(folder, title, self.automatic.isChecked()):
            QDialog.accept(self)
            done = Message(
                self.parentWidget(), self.windowTitle(), f"Wrote {count(pages, 'page')} to {folder}"
            )
            home = QUrl.fromLocalFile(str(folder / "index.html"))
            done.offer("Open in the browser", lambda: QDesktopServices.openUrl(home))
            done.open()

    def _remember(self, folder: Path, title: str, automatic: bool) -> bool:
        try:
            destination.remember(self._league, folder, title, automatic)
        except Refusal as refusal:
            self.complain(str(refusal))
            return False
        return True
