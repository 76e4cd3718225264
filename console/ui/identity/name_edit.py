"""A field for players' names, which completes them from the roster."""

import heapq

from PySide6.QtCore import QEvent, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from console.desk.identity import merging
from console.names import name_key, search_key, tidy
from console.ui.kit import theme
from console.ui.kit.text import tip
from console.ui.kit.widgets import fit_to_lines
from console.ui.session import Session
from console.words import listing

SUGGESTIONS = 7
MAX_COMMAS_IN_NAME = 3
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class KnownNames:
    """The names and aliases that the fields of one dialog share."""

    def __init__(self, session: Session, also: tuple[str, ...] = ()) -> None:
        self._session, self._also = session, also
        self.reload()

    def reload(self) -> None:
        self._names = merging.directory(self._session.desk) | {name_key(n): (n, n) for n in self._also}
        self._searched = {key: search_key(key) for key in self._names}
        self._here = {attendee.name for attendee in self._session.floor.attendees.values()}

    def owner(self, typed: str) -> str | None:
        """The present name of whoever goes by that one."""
        found = self._names.get(name_key(typed))
        return found and found[1]

    def split(self, text: str) -> list[str]:
        """At the commas, except those inside a known name."""
        pieces, names = text.split(","), []
        while pieces:
            sizes = range(min(len(pieces), MAX_COMMAS_IN_NAME + 1), 1, -1)
            size = next((size for size in sizes if self.owner(",".join(pieces[:size]))), 1)
            names.append(tidy(",".join(pieces[:size])))
            del pieces[:size]
        return [name for name in names if name]

    def suggest(self, typed: str) -> dict[str, str]:
        """What to offer, and the name that each offer stands for. Those who are checked in come early."""
        exact, wanted, searched = name_key(typed), search_key(typed), self._searched
        matches = (
            (
                key != exact,
                not searched[key].startswith(wanted),
                owner not in self._here,
                spelling != owner,
                key,
            )
            for key, (spelling, owner) in self._names.items()
            if wanted and wanted in searched[key]
        )
        offers: dict[str, str] = {}
        for *_, key in heapq.nsmallest(SUGGESTIONS, matches):
            spelling, owner = self._names[key]
            if owner not in offers.values():
                offers[owner if spelling == owner else f"{owner}  (also {spelling})"] = owner
        return offers


class NameEdit(QLineEdit):
    """Enter or Tab takes the highlighted suggestion."""

    entered = Signal()  # Enter was pressed, with nothing left to choose
    chosen = Signal()  # Enter took a suggestion

    def __init__(self, title: str, known: KnownNames, *, many: bool = False, may_be_new: bool = True) -> None:
        super().__init__(maxLength=20_000)
        self.setAccessibleName(title)
        self.many = many
        self._known, self._may_be_new = known, may_be_new
        self._offers: dict[str, str] = {}
        self._model = QStringListModel(self)
        self._completer = QCompleter(self._model, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(SUGGESTIONS + 1)
        self._completer.setWidget(self)
        self._completer.activated.connect(self._take)
        popup = self._completer.popup()
        assert popup is not None
        self.popup = popup
        self._new_mark = self.addAction(
            theme.icon("account-plus", "warning"), QLineEdit.ActionPosition.TrailingPosition
        )
        self._new_mark.setVisible(False)
        self.textEdited.connect(self._suggest)
        self.textChanged.connect(self._mark)

    def names(self) -> list[str]:
        """An alias is given as its owner's name."""
        typed = self._known.split(self.text()) if self.many else [tidy(self.text())]
        return [self._known.owner(name) or name for name in typed if name]

    def new_names(self) -> list[str]:
        return [name for name in self.names() if self._known.owner(name) is None]

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            choosing = self.popup.isVisible() and self.popup.currentIndex().isValid()
            if choosing and event.key() in (*_ENTER, Qt.Key.Key_Tab):
                self._take(self.popup.currentIndex().data())
                if self.many and event.key() in _ENTER:
                    self.setText(f"{self.text()}, ")  # ready for a team-mate
            if event.key() in _ENTER:
                (self.chosen if choosing else self.entered).emit()
                event.accept()
                return True
        return super().event(event)

    def _typing(self) -> tuple[str, str]:
        """The text up to the name that is being typed, and that name."""
        head, comma, last = self.text().rpartition(",") if self.many else ("", "", self.text())
        return (f"{head}, " if comma else ""), tidy(last)

    def _suggest(self) -> None:
        typed = self._typing()[1]
        self._offers = self._known.suggest(typed)
        at_end = self.cursorPosition() == len(self.text())
        if not at_end or list(self._offers.values()) in ([], [self._known.owner(typed)]):
            self.popup.hide()
            return
        if self._may_be_new and self._known.owner(typed) is None:
            self._offers[f"New player: {typed}"] = typed
        self._model.setStringList(list(self._offers))
        fit_to_lines(self.popup)
        self._completer.complete()
        self.popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _take(self, offer: str) -> None:
        self.popup.hide()
        self.setText(self._typing()[0] + self._offers[offer])

    def _mark(self) -> None:
        new = self.new_names() if self._may_be_new else []
        self._new_mark.setVisible(bool(new))
        self._new_mark.setToolTip(tip(f"New to the roster: {listing(new)}"))
