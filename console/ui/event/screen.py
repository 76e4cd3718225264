"""The Event screen."""

from PySide6.QtGui import QAction

from console.desk.events import events, sequel
from console.ui.event.dialogs import RenameDialog, StartDialog
from console.ui.event.page import EventPage
from console.ui.event.people import PeoplePage
from console.ui.event.standings import StandingsPage
from console.ui.event_box import EventBox
from console.ui.kit.tabs import ScreenTabs, deferred
from console.ui.kit.widgets import ActionButton, ElidedLabel, icon_button, make_action
from console.ui.screen import Screen
from console.ui.session import Session


class EventScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.box = EventBox(session)
        self.box.currentIndexChanged.connect(self._follow_choice)
        self.when = ElidedLabel(role="muted")
        self.start = make_action(self, "Start an event…", lambda: StartDialog(self, session).open(), "plus")
        self.rename = make_action(self, "Rename the event…", self._rename, "pencil-outline")
        self.end = make_action(self, "End the event", lambda: session.do(events.end), "flag-checkered")
        self.next = make_action(
            self,
            "Start the next one",
            self._start_next,
            "calendar-arrow-right",
            help="End the open event, check everybody out, and start one with these points and people",
        )
        self.tabs = ScreenTabs(
            self,
            "Event",
            {
                "Sign-ups": lambda: PeoplePage(session, self.box),
                "Tournaments": deferred("console.ui.event.tournaments.TournamentsPage", session, self.box),
                "Standings": lambda: StandingsPage(session, self.box),
                "Recap": deferred("console.ui.event.recap.RecapPage", session, self.box),
            },
        )
        self._starter, self._ender, self._sequel = buttons = [
            ActionButton(each) for each in (self.start, self.end, self.next)
        ]
        self.build("Event", [self.box, icon_button(self.rename), (self.when, 1), *buttons], (self.tabs, 1))

    def commands(self) -> list[QAction | None]:
        page = self.tabs.page(self.tabs.title)
        own = page.commands() if isinstance(page, EventPage) else []
        return [self.start, self.rename, self.end, self.next, None, *own, None, *self.tabs.turns]

    def help_page(self) -> str | None:
        return "tournaments" if self.tabs.title == "Tournaments" else None

    def refresh(self) -> None:
        self.box.refresh()
        self._follow_choice()

    def _follow_choice(self) -> None:
        event, current = self.box.chosen, events.current(self.session.desk)
        self.box.setVisible(event is not None)
        self.when.setText(event.dates if event else "One starts by itself with the first check-in.")
        self.start.setEnabled(current is None or current.automatic)
        self.end.setEnabled(event is not None and event.is_open)
        for action in (self.rename, self.next):
            action.setEnabled(event is not None)
        # The menu has them all.
        self._starter.setVisible(event is None)
        self._ender.setVisible(self.end.isEnabled())
        self._sequel.setVisible(self.next.isEnabled())

    def _rename(self) -> None:
        if event := self.box.chosen:
            RenameDialog(self, self.session, event).open()

    def _start_next(self) -> None:
        if event := self.box.chosen:
            self.session.do(sequel.start, event.id)
