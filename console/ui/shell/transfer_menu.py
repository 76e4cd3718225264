"""Adds import, export and backups to a window. The dialogs are imported when they are first needed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMenu

from console.desk.setup import venues
from console.store import backups
from console.ui.kit.dialogs import choose_file, choose_target
from console.ui.kit.widgets import make_action
from console.ui.shell.frame import Frame
from console.ui.shell.program import Program

FILTERS = ("Rosters and results (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.json *.pgn *.trf)", "All files (*)")


def install(window: Frame, program: Program, file_menu: QMenu) -> None:
    transfer = _Transfer(window, program)
    action = partial(make_action, window)
    importing = action("Import…", transfer.ask_import, "file-import-outline", "Ctrl+Shift+I")
    pasting = action("Paste a sheet…", transfer.paste, "content-paste", "Ctrl+Shift+V")
    exporting = action("Export…", transfer.ask_export, "file-export-outline", "Ctrl+Shift+E")
    publishing = action("Publish the ladder…", transfer.ask_publish, "web")
    sharing = action("Save as a venue file…", transfer.ask_venue_target)
    backing_up = action("Back up now", transfer.back_up)
    second = action("Second folder for backups…", transfer.ask_second_folder)
    restoring = action("Restore a backup…", transfer.ask_restore, "backup-restore")
    for group in ([importing, pasting, exporting, publishing, sharing], [backing_up, second, restoring]):
        file_menu.addSeparator()
        file_menu.addActions(group)
    for needs_file in (backing_up, second, restoring):
        needs_file.setEnabled(window.session.desk.store.durable)
    window.session.import_requested.connect(
        lambda text: transfer.offer(text) if text else transfer.ask_import()
    )


class _Transfer(QObject):
    def __init__(self, window: Frame, program: Program) -> None:
        super().__init__(window)
        self._window, self._program, self._session = window, program, window.session
        self._path = window.session.desk.store.path
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):  # drag-enter and drag-move events are subclasses of it
            return False
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setAccepted(len(files) == 1)
        if len(files) == 1 and event.type() == QEvent.Type.Drop:
            (self._program.open if files[0].suffix == ".juggler" else self.offer)(files[0])
        return True

    def offer(self, source: Path | str) -> None:
        from console.ui.transfer.import_dialog import ImportDialog

        ImportDialog(self._window, self._session, source).open()

    def ask_import(self) -> None:
        choose_file(self._window, "Import", FILTERS, self.offer)

    def paste(self) -> None:
        if (text := QGuiApplication.clipboard().text()).strip():
            self.offer(text)
        else:
            self._session.refused.emit(
                "The clipboard holds no text. Copy the cells in your spreadsheet first."
            )

    def ask_export(self) -> None:
        from console.ui.transfer.export_dialog import ExportDialog

        ExportDialog(self._window, self._session).open()

    def ask_publish(self) -> None:
        from console.ui.transfer.publish_dialog import PublishDialog

        PublishDialog(self._window, self._session).open()

    def ask_venue_target(self) -> None:
        def save(path: Path) -> None:
            if self._session.do(venues.save, path):
                self._session.told.emit(f"Saved the games, places and rules, without players, as {path}")

        choose_target(
            self._window, "Save as a venue file", ["Venue files (*.json)"], f"{self._path.stem}.json", save
        )

    def back_up(self) -> None:
        job = self._session.run(backups.make_by_hand, self._path)
        job.succeeded.connect(lambda outcome: self._session.told.emit(outcome))

    def ask_second_folder(self) -> None:
        from console.ui.transfer.second_folder_dialog import SecondFolderDialog

        SecondFolderDialog(self._window, self._path, self.back_up).open()

    def ask_restore(self) -> None:
        from console.ui.transfer.restore_dialog import RestoreDialog

        RestoreDialog(self._window, self._path, partial(self._program.restore, self._path)).open()
