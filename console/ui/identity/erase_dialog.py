"""Erasing a name: the one action that asks first, because it cannot be undone."""

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from console.desk.database import DeskAddress
from console.desk.identity import erasure, merging
from console.names import name_key
from console.ui.kit.dialogs import FormDialog, Message, form
from console.ui.kit.jobs import JobBar
from console.ui.kit.widgets import holder, label, row
from console.ui.session import Session
from console.words import count, listing


class EraseDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, player: int) -> None:
        identity = merging.describe(session.desk, player)
        super().__init__(parent, f"Erase the name {identity.name}", "Erase for good")
        self.setMinimumWidth(540)
        self._session, self._player, self._name = session, player, identity.name
        names = listing([f"“{name}”" for name in (identity.name, *identity.aliases)], 6)
        effect = (
            f"{names} will be replaced by a number throughout this file, also in notes and stored passes. "
            f"The player leaves the roster and the boards. "
            f"Their {count(identity.results, 'result')} will stay, so nobody else's rating changes."
        )
        warning = (
            "This cannot be undone. It also empties the activity log, so nothing earlier can be undone. "
            "Earlier backups, automatic ones too, and exports still hold the name. "
            "So does a published ladder, until it is written again."
        )
        self.typed = QLineEdit()
        self.progress = JobBar(cancellable=False)
        self.build(
            label(effect, wrap=True),
            holder(row(label(warning, wrap=True), margins=(12, 10, 12, 10)), "refusal"),
            form(("Type the name to confirm", self.typed)),
            self.progress,
        )
        self.typed.textChanged.connect(self._follow)
        self._follow()

    def accept(self) -> None:
        if self.confirm.isEnabled():
            self.complain("")
            job = self._session.run(
                erasure.erase_in_file, DeskAddress.of(self._session.desk), self._player, quiet=True
            )
            self.progress.follow(job, "Erasing…")
            job.ended.connect(self._follow)
            job.failed.connect(self.complain)
            job.succeeded.connect(self._finish)
            self._follow()

    def reject(self) -> None:
        if self.progress.job is None:
            super().reject()

    def _follow(self) -> None:
        idle = self.progress.job is None
        self.confirm.setEnabled(idle and name_key(self.typed.text()) == name_key(self._name))
        self.cancel.setEnabled(idle)

    def _finish(self, report: str) -> None:
        QDialog.accept(self)
        self._session.refresh()
        Message(self.parentWidget(), "Erase a name", report).open()
