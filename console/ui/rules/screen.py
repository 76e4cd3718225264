"""The Rules screen."""

from PySide6.QtGui import QAction

from console.ui.kit.tabs import ScreenTabs, deferred
from console.ui.rules.categories import CategoriesPage
from console.ui.rules.settings import JugglerPage, RatingsPage
from console.ui.screen import Page, Screen
from console.ui.session import Session


class RulesScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tabs = ScreenTabs(
            self,
            "Rules",
            {
                "Categories": lambda: CategoriesPage(session),
                "Juggler": lambda: JugglerPage(session),
                "Ratings": lambda: RatingsPage(session),
                "Rule sets": deferred("console.ui.rulesets.page.RuleSetsPage", session),
            },
        )
        self.build("Rules", [None], (self.tabs, 1))

    def commands(self) -> list[QAction | None]:
        return [*super().commands(), None, *self.tabs.turns]

    def reveal(self, target: object) -> None:
        """Takes a tab's title, and what that tab should reveal."""
        if isinstance(target, tuple) and isinstance(page := self.tabs.open(target[0]), Page):
            page.reveal(target[1])

    def help_page(self) -> str | None:
        return {"Ratings": "ratings", "Rule sets": "rule-set-editor"}.get(self.tabs.title)
