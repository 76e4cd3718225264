"""Ctrl+K: finds any player or action by typing."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QWidget

from console.desk.floor import presence
from console.desk.league import finding, roster
from console.desk.league.roster import RosterMember
from console.names import name_key
from console.ui.floor.attendee_text import whereabouts
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import column, search_box, styled
from console.ui.session import Session

SHOWN = 60
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Hit(NamedTuple):
    text: str
    detail: str
    run: Callable[[], object]


class Finder(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._index: finding.Index | None = None
        self._commands: list[Hit] = []
        self._elsewhere: Iterator[list[Hit]] = iter(())
        self._gathering = QTimer(self, interval=0)
        self._gathering.timeout.connect(self._gather)
        self.finished.connect(self._gathering.stop)
        self.setWindowTitle("Find")
        self.setModal(True)
        self.resize(600, 400)
        self.box = search_box("Find a player or action")
        columns = [
            Column[Hit]("What", lambda hit: hit.text),
            Column[Hit]("Detail", lambda hit: hit.detail, 230, numeric=True, colour=lambda hit: "muted"),
        ]
        self.table = styled(TableView("Matches", columns, lambda hit: hit[:2]), "bare")
        self.table.placeholder = "No player or action is called that."
        self.table.horizontalHeader().hide()
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.box, self.table, margins=(12, 12, 12, 12)))
        self.box.installEventFilter(self)
        self.box.textChanged.connect(self._search)
        self.box.returnPressed.connect(self._run)
        self.table.clicked.connect(self._gathering.stop)
        self.table.clicked.connect(self._run)

    def offer(
        self,
        actions: Sequence[QAction],
        more: Mapping[str, Callable[[], object]],
        elsewhere: Iterator[list[Hit]],
    ) -> None:
        """Opens afresh. `elsewhere` is slow, so it is read only when the text begins nobody's name."""
        native = QKeySequence.SequenceFormat.NativeText
        self._index, self._elsewhere = None, elsewhere
        self._commands = [
            Hit(action.iconText(), action.shortcut().toString(native), action.trigger)
            for action in dict.fromkeys(with_submenus(actions))
            if action.isEnabled() and action.text()
        ] + [Hit(text, "", run) for text, run in more.items()]
        self.box.clear()
        self._search("")
        self.setAttribute(Qt.WidgetAttribute.WA_Moved, False)  # so that it is centred on the window again
        self.show()

    @property
    def _members(self) -> finding.Index:
        if self._index is None:
            members = roster.members(self._session.desk)
            self._index = finding.Index(sorted(members, key=lambda member: not member.here))
        return self._index

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _LIST_KEYS
        ):
            return QApplication.sendEvent(self.table, event)
        return False

    def _search(self, text: str, keeps_choice: bool = False) -> None:
        wanted = name_key(text)
        commands = [
            hit for hit in self._commands if all(word in hit.text.casefold() for word in wanted.split())
        ]
        commands.sort(key=lambda hit: not hit.text.casefold().startswith(wanted))
        likely = self._members.starting_with(wanted)[:SHOWN] if wanted else []
        named = {m.id: m for m in (*likely, *(self._members.containing(wanted)[:SHOWN] if wanted else ()))}
        people = [hit for member in named.values() for hit in self._offers(member)]
        people_first = bool(likely)
        if len(wanted) > 1 and not likely:
            self._gathering.start()
        else:
            self._gathering.stop()
        chosen = self.table.current() if keeps_choice else None
        hits = itertools.chain(people, commands) if people_first else itertools.chain(commands, people)
        self.table.set_rows(list(itertools.islice(hits, SHOWN)))
        if self.table.rows:
            self.table.select((chosen if chosen in self.table.rows and chosen else self.table.rows[0])[:2])

    def _gather(self) -> None:
        hits = next(self._elsewhere, None)
        if hits is None:
            self._gathering.stop()
            return
        self._commands += hits
        self._search(self.box.text(), keeps_choice=self.table.currentIndex().row() > 0)

    def _offers(self, member: RosterMember) -> Iterator[Hit]:
        session = self._session
        who = f"{member.name} ({details})" if (details := finding.details(member)) else member.name
        if attendee := session.floor.attendees.get(member.id):
            yield Hit(who, whereabouts(session.floor, attendee), partial(session.go, "floor", member.id))
        else:
            yield Hit(f"Check in {who}", "not here", partial(session.do, presence.check_in, [member.id]))
        yield Hit(
            f"Profile of {member.name}", f"level {member.level}", partial(session.go, "players", member.id)
        )

    def _is_settled(self) -> bool:
        """Whether the screens that are still to be read could not offer anything closer."""
        hit = self.table.current()
        return hit is not None and (
            hit is not self.table.rows[0] or name_key(self.box.text()) in hit.text.casefold()
        )

    def _run(self) -> None:
        while self._gathering.isActive() and not self._is_settled():
            self._gather()
        if hit := self.table.current():
            self.accept()
            hit.run()


def with_submenus(actions: Iterable[QAction | None]) -> Iterator[QAction]:
    for action in filter(None, actions):
        menu = action.menu()
        if not isinstance(menu, QMenu):
            yield action
        elif not menu.property("live"):
            yield from with_submenus(menu.actions())
