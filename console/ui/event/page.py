"""The base of the Event screen's tabs."""

from PySide6.QtGui import QAction

from console.ui.event_box import EventBox
from console.ui.screen import Page
from console.ui.session import Session


class EventPage(Page):
    """Shows `box.chosen`, which is None until there has been an event."""

    def __init__(self, session: Session, box: EventBox) -> None:
        super().__init__(session)
        self.box = box
        box.currentIndexChanged.connect(self._on_changed)

    def commands(self) -> list[QAction | None]:
        return [*self.actions()]
