"""The base of everything that shows live data."""

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from console.ui.kit.widgets import PAGE, Part, column, label, row
from console.ui.session import Session


class Page(QWidget):
    """Refreshes when the data changes if it is showing, and otherwise when it is next shown."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        # setFocusProxy files a widget beside its first child. Were that a menu, Tab could not leave the page.
        QWidget(self).hide()
        self.session = session
        self._stale = True
        session.changed.connect(self._on_changed)
        session.ticked.connect(self._on_ticked)

    def refresh(self) -> None:
        """Reads what it shows. Must keep the selection, and whatever is being typed."""

    def tick(self) -> None:
        """Called twice a second while showing, for clocks."""

    def reveal(self, target: object) -> None:
        """Shows what `Session.go` was given."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._on_changed()

    def _on_changed(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def _on_ticked(self) -> None:
        if self.isVisible():
            self.tick()


class Screen(Page):
    """A page that the navigation rail leads to."""

    def build(self, title: str, toolbar: list[Part], *body: Part) -> QBoxLayout:
        heading = label(title, "title")
        heading.setMinimumHeight(32)
        layout = column(row(heading, 12, *toolbar), *body, spacing=12, margins=PAGE)
        self.setLayout(layout)
        return layout

    def commands(self) -> list[QAction | None]:
        """For the screen's menu and the Ctrl+K box; None is a separator."""
        pages = [page for page in self.findChildren(Page) if page.isVisible()]
        return [action for page in (self, *pages) for action in page.actions()]

    def shared_commands(self) -> list[QAction]:
        """Those whose keys also work on other screens."""
        return []

    def help_page(self) -> str | None:
        """The manual's "page" or "page#heading" for what is showing, if it is not the screen's own page."""
        return None
