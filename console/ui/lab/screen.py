"""The Lab."""

from console.ui.kit.tabs import Tabs, deferred
from console.ui.screen import Screen
from console.ui.session import Session


class LabScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tabs = Tabs(
            "Lab",
            {
                "Evenings": deferred("console.ui.lab.evenings.EveningsPage", session),
                "Rating models": deferred("console.ui.lab.models.ModelsPage", session),
                "Career": deferred("console.ui.lab.career.CareerPage", session),
            },
        )
        self.build("Lab", [None], (self.tabs, 1))

    def help_page(self) -> str | None:
        return None if self.tabs.title == "Evenings" else "ratings-lab"
