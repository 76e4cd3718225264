"""The Lab."""

from PySide6.QtGui import QAction

from console.ui.kit.tabs import ScreenTabs, deferred
from console.ui.screen import Page, Screen
from console.ui.session import Session


class LabScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tabs = ScreenTabs(
            self,
            "Lab",
            {
                "Evenings": deferred("console.ui.lab.evenings.EveningsPage", session),
                "Rating models": deferred("console.ui.lab.models.ModelsPage", session),
                "Career": deferred("console.ui.lab.career.CareerPage", session),
            },
        )
        self.build("Lab", [None], (self.tabs, 1))

    def commands(self) -> list[QAction | None]:
        return [*self.tabs.page(self.tabs.title).actions(), None, *self.tabs.turns]

    def reveal(self, target: object) -> None:
        """Takes a category, and compares the rating models on its games."""
        if isinstance(page := self.tabs.open("Rating models"), Page):
            page.reveal(target)

    def help_page(self) -> str | None:
        return {"Rating models": "lab#rating-models", "Career": "lab#career"}.get(self.tabs.title)
