"""A box that chooses one of the league's events."""

from console.desk.events import events
from console.desk.events.events import Event
from console.ui.kit.widgets import ComboBox, set_choices
from console.ui.session import Session

NO_EVENT = 0  # no event has this id


class EventBox(ComboBox):
    """A new event takes over."""

    def __init__(self, session: Session, without_one: str = "") -> None:
        """`without_one` is a last choice, which stands for no event."""
        super().__init__("Event")
        self._session = session
        self._last = [(NO_EVENT, without_one)] if without_one else []
        self._known: dict[int, Event] = {}
        self.refresh()

    @property
    def chosen(self) -> Event | None:
        return self._known.get(self.currentData())

    def refresh(self) -> None:
        known = {event.id: event for event in events.listed(self._session.desk)}
        new = next((event for event in known if event not in self._known), None)
        self._known = known
        set_choices(self, [*((event.id, event.name) for event in known.values()), *self._last], new)

    def turn_to(self, moment: float) -> None:
        """To the event in which that moment lies, or else to the last choice, if it has one."""
        self.refresh()
        within = (event.id for event in self._known.values() if event.span[0] <= moment <= event.span[1])
        if (place := self.findData(next(within, NO_EVENT))) >= 0:
            self.setCurrentIndex(place)
