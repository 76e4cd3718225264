"""The text being edited. The forms and the JSON view both read it and write it, and so stay in step."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

from console.desk.league import rulesets
from console.desk.queues import settings as queue_settings
from console.errors import Refusal
from console.flexmatch.editing.completion import DeclaredNames
from console.flexmatch.language.document import Document
from console.flexmatch.language.validation import check
from console.ui.rulesets.highlighting import JsonHighlighter, code_font, units
from console.ui.session import Session

CHECK_MS = 150
KEEP_MS = 600


def text_of(document: QTextDocument) -> str:
    """`toPlainText` would turn a no-break space in a name into an ordinary one."""
    return document.toRawText().replace("\u2029", "\n")


def _common_prefix(one: str, other: str) -> int:
    """How many characters they begin with in common."""
    unlike = (place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(unlike, min(len(one), len(other)))


class RuleSetDraft(QObject):
    """One category's draft. It has its own undo history, and is kept in the database as it changes."""

    checked_again = Signal()

    def __init__(self, parent: QObject, session: Session, category: int) -> None:
        super().__init__(parent)
        self.session, self.category = session, category
        self.document = QTextDocument(self)
        self.document.setDocumentLayout(QPlainTextDocumentLayout(self.document))
        self.document.setDefaultFont(code_font())
        self.highlighter = JsonHighlighter(self.document)
        self.parsed = Document("")  # the latest text that could be read as JSON
        self.edited = False  # since it last went live or was loaded
        self.names = DeclaredNames.of("")
        self.text = self.live = ""
        self._stored: str | None = None
        self._checking = QTimer(self, singleShot=True, interval=CHECK_MS)
        self._checking.timeout.connect(self._check)
        self._keeping = QTimer(self, singleShot=True, interval=KEEP_MS)
        self._keeping.timeout.connect(self.keep)
        self.follow_desk()
        self.document.contentsChanged.connect(self._on_typed)

    @property
    def readable(self) -> bool:
        return self.parsed.text == self.text and isinstance(self.parsed.value, dict)

    @property
    def differs(self) -> bool:
        return self.text != self.live

    def follow_desk(self) -> None:
        """Takes up what was stored from elsewhere (an undo, a restore), unless typing is still to be kept."""
        desk = self.session.desk
        self.live = rulesets.live_text(desk, self.category)
        stored = rulesets.draft(desk, self.category)
        stored = self.live if stored is None else stored
        if stored != self._stored and not self._keeping.isActive():
            self.document.setPlainText(stored)
            self._stored, self.edited = stored, False
            self._check()
            self._keeping.stop()

    def change(self, edit: Callable[[str], str]) -> None:
        """For a form, which can only work on text that reads as JSON."""
        self.settle()
        if self.readable:
            try:
                self.replace(edit(self.text))
            except Refusal as refusal:
                self.session.refused.emit(str(refusal))

    def replace(self, text: str) -> None:
        """As one step of undo, touching only the stretch that differs."""
        old = text_of(self.document)
        head = _common_prefix(old, text)
        tail = _common_prefix(old[head:][::-1], text[head:][::-1])
        cursor = QTextCursor(self.document)
        cursor.setPosition(units(old[:head]))
        cursor.setPosition(units(old[: len(old) - tail]), QTextCursor.MoveMode.KeepAnchor)
        cursor.beginEditBlock()
        cursor.insertText(text[head : len(text) - tail])
        cursor.endEditBlock()
        self.settle()

    def undo(self) -> None:
        self.document.undo()
        self.settle()

    def redo(self) -> None:
        self.document.redo()
        self.settle()

    def settle(self) -> None:
        if self._checking.isActive():
            self._check()

    def keep(self) -> None:
        self.settle()
        self._keeping.stop()
        if self.text != self._stored:
            try:
                rulesets.keep_draft(self.session.desk, self.category, self.text)
                self._stored = self.text
            except Refusal as refusal:
                self.session.refused.emit(f"The draft could not be kept. {refusal}")

    def _on_typed(self) -> None:
        if text_of(self.document) != self.text or self._checking.isActive():
            self.edited = True
            self._checking.start()
            self._keeping.start()

    def _check(self) -> None:
        self._checking.stop()
        self.text = text_of(self.document)
        self.checked = checked = check(self.text)
        timeout = queue_settings.of(self.session.desk, self.category).request_timeout
        if checked.rule_set and checked.rule_set.starts[-1] > timeout:
            self.checked = replace(checked, warnings=checked.warnings + check(self.text, timeout).faults)
        if checked.document:
            self.parsed, self.names = checked.document, DeclaredNames.in_document(checked.document.value)
        self.checked_again.emit()
