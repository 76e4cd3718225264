"""The Ladder screen."""

from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QAction

from console.ui.kit.tabs import ScreenTabs, deferred
from console.ui.kit.widgets import ActionButton, make_action
from console.ui.ladder.boards import BoardsPage
from console.ui.screen import Screen
from console.ui.session import Session

if TYPE_CHECKING:
    from console.ui.ladder.results.page import ResultsPage


class LadderScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.enter = make_action(self, "Enter a result…", self._enter, "plus", "Ctrl+R")
        self.boards = BoardsPage(session, self.enter)
        self.boards.setParent(self)  # its tab may not be the first to open
        self.boards.hide()
        self.tabs = ScreenTabs(
            self,
            "Ladder",
            {
                "Boards": lambda: self.boards,
                "Results": deferred("console.ui.ladder.results.page.ResultsPage", session),
                "Challenges": deferred("console.ui.ladder.challenges.ChallengesPage", session),
            },
        )
        self.build("Ladder", [ActionButton(self.enter, "primary"), None], (self.tabs, 1))

    def commands(self) -> list[QAction | None]:
        page = self.tabs.page(self.tabs.title)
        own = self.boards.commands() if page is self.boards else page.actions()
        return [self.enter, None, *own, None, *self.tabs.turns]

    def reveal(self, target: object) -> None:
        """Takes a result's id."""
        self._open_results().reveal(target)

    def help_page(self) -> str | None:
        return {"Results": "results", "Challenges": "results#challenges"}.get(self.tabs.title)

    def _enter(self) -> None:
        from console.ui.ladder.results.editor import enter_result

        self.boards.categories.refresh()
        category = self.boards.category.id
        enter_result(self, self.session, category, lambda draft: self._open_results().rewrite(draft))

    def _open_results(self) -> "ResultsPage":
        return cast("ResultsPage", self.tabs.open("Results"))
