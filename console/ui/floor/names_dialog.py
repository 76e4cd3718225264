"""Takes typed or pasted names: to check people in, or to add them to the roster."""

from PySide6.QtCore import QMimeData, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QPushButton, QWidget

from console.desk.core.action import Desk, editing
from console.desk.events import sign_ups
from console.desk.floor import presence
from console.desk.league import finding, roster
from console.errors import Refusal
from console.names import name_key
from console.ui.kit.dialogs import FormDialog
from console.ui.kit.widgets import check_box, fit_to_lines, label, named
from console.ui.session import Session
from console.ui.transfer.actions import is_sheet
from console.words import count

OFFERED = 6
MOST_CHECKED = 20  # more new names than this are a list of newcomers, not slips at the door
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class NamesEdit(QPlainTextEdit):
    """One name on each line. Enter takes the likeliest known player, so a new one has to be chosen."""

    sheet_pasted = Signal(str)

    def __init__(self, known: finding.Index) -> None:
        super().__init__(placeholderText="One name on each line", tabChangesFocus=True)
        self._known = known
        self._offered: dict[str, str] = {}  # the name that each line of the list stands for
        self._lines = QStringListModel(self)
        self.vouched: set[str] = set()  # the keys of new names that were chosen over a known player
        self.completer = QCompleter(self._lines, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.activated.connect(self._complete)

    def names(self) -> list[str]:
        return [line for line in self.toPlainText().replace("\t", "\n").splitlines() if line.strip()]

    def list_all(self, names: list[str]) -> None:
        typed = {name_key(name) for name in self.names()}
        self.setPlainText("\n".join([*self.names(), *(n for n in names if name_key(n) not in typed), ""]))
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.setFocus()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if is_sheet(source.text()):
            self.sheet_pasted.emit(source.text())
        else:
            super().insertFromMimeData(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        assert popup is not None
        if event.key() in _ENTER and popup.isVisible() and popup.currentIndex().isValid():
            popup.hide()
            self._complete(popup.currentIndex().data())
            event.accept()
            return
        super().keyPressEvent(event)
        typed = self.textCursor().block().text().strip()
        if not event.text() and popup.isVisible():  # such as Shift, on its way to a capital
            return
        self._offered = self._offers(typed) if event.text() else {}
        if self._offered:
            self._lines.setStringList(list(self._offered))
            fit_to_lines(popup)
            self.completer.complete(self.cursorRect().adjusted(0, 4, 340, 4))
            popup.setCurrentIndex(self.completer.completionModel().index(0, 0))
        else:
            popup.hide()

    def _offers(self, typed: str) -> dict[str, str]:
        found = self._known.starting_with(typed)[:OFFERED]
        offers = {
            "  ·  ".join(filter(None, (m.name, finding.details(m), "already here" if m.here else ""))): m.name
            for m in found
        }
        if found and name_key(found[0].name) != name_key(typed):
            offers[f"New player “{typed}”"] = typed
        return offers

    def _complete(self, line: str) -> None:
        name = self._offered[line]
        self.vouched.add(name_key(name))
        cursor = self.textCursor()
        cursor.select(QTextCursor.SelectionType.LineUnderCursor)
        cursor.insertText(name + "\n")


class NamesDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, adding: bool) -> None:
        """When `adding`, every name must be new. Otherwise new names are added, and all are checked in."""
        super().__init__(parent, "Add players" if adding else "Check in", "Add" if adding else "Check in")
        self._session, self._adding = session, adding
        expected = [] if adding else sign_ups.expected(session.desk)
        members = [] if adding else roster.members(session.desk)
        first = set(expected)
        self._known = finding.Index(
            sorted(members, key=lambda member: (member.here, member.name not in first))
        )
        absent = [member.name for member in members if not member.here]
        self.editor = named(NamesEdit(self._known), "Names")
        self.editor.setMinimumHeight(200)
        self.check_in = check_box("Check them in too", True)
        self.tally = label(role="hint")
        how = "Type or paste names." if adding else "Type a name, a real name or a seat."
        advice = label(f"{how} Press Enter on an empty line to finish.", "muted")
        everybody = QPushButton(f"&List all {len(absent):,}", autoDefault=False)
        everybody.setToolTip("Fill in everybody on the roster who is not here yet")
        everybody.clicked.connect(lambda: self.editor.list_all(absent))
        signed_up = QPushButton(f"List {count(len(expected), '&sign-up')}", autoDefault=False)
        signed_up.clicked.connect(lambda: self.editor.list_all(expected))
        self.build(advice, (self.editor, 1), self.tally, extra=[self.check_in, signed_up, everybody])
        signed_up.setVisible(0 < len(expected) < len(absent))
        everybody.setVisible(len(absent) > 1)
        self.check_in.setVisible(adding)
        self.editor.textChanged.connect(self._count)
        self.editor.sheet_pasted.connect(self._import)
        self.editor.installEventFilter(self)
        self.editor.setFocus()

    def eventFilter(self, watched: object, event: object) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QKeyEvent.Type.KeyPress and event.key() in _ENTER:
            forced = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if forced or not self.editor.textCursor().block().text().strip():
                self.accept()
                return True
        return False

    def submit(self) -> None:
        if self._adding:
            self._session.attempt(_add, self.editor.names(), self.check_in.isChecked())
        else:
            self._doubt_new_names()
            self._session.attempt(presence.arrive, self.editor.names())

    def _doubt_new_names(self) -> None:
        """Asks once about each that looks like somebody who is on the roster."""
        names = self.editor.names()[: roster.MAX_NAMES_AT_ONCE]
        settled = roster.find(self._session.desk, names).keys() | self.editor.vouched
        new = [name for name in names if name_key(name) not in settled]
        doubts = {name: like for name in new[:MOST_CHECKED] if (like := self._known.resembling(name))}
        if doubts:
            self.editor.vouched.update(map(name_key, doubts))
            questions = " ".join(f"Is “{name.strip()}” {like.name}?" for name, like in doubts.items())
            raise Refusal(f"{questions} If so, correct it. If they are new, press Check in again.")

    def _import(self, text: str) -> None:
        if not self.editor.names():
            self.reject()
        self._session.import_requested.emit(text)

    def _count(self) -> None:
        names = self.editor.names()[: roster.MAX_NAMES_AT_ONCE]
        known = roster.find(self._session.desk, names)
        new = sum(name_key(name) not in known for name in names)
        self.tally.setText(
            f"{count(len(names), 'name')}, {f'{new:,}' if new else 'none'} of them new" if names else ""
        )


def _add(desk: Desk, names: list[str], check_in: bool) -> None:
    with editing(desk) as edit:
        edit.label = roster.add.within(edit, names)
        if check_in:
            presence.arrive.within(edit, names)
