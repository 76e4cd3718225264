"""A line above the board, when the other rating model would suit the category clearly better."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from console.desk.database import DeskAddress
from console.desk.lab import model_advice
from console.desk.league.categories import CategoryInfo
from console.ui.kit.jobs import Job
from console.ui.kit.widgets import ActionButton, ElidedLabel, icon_button, make_action, row, styled
from console.ui.session import Session

PAUSE_MS = 4000  # so that passing through the boards starts no comparison


class ModelHint(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._category: CategoryInfo | None = None
        self._job: Job | None = None
        self._failed: set[int] = set()  # categories that are not tried again in this window
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self.sentence = ElidedLabel()
        self.compare = make_action(self, "Compare them in the Lab", self._compare, "scale-balance")
        self.dismiss = make_action(self, "Do not say this again", self._dismiss, "close")
        tools = (ActionButton(self.compare, "quiet"), icon_button(self.dismiss))
        self.setLayout(row((self.sentence, 1), *tools, margins=(14, 2, 4, 2)))
        styled(self, "notice")
        self.hide()

    def follow(self, category: CategoryInfo) -> None:
        self._category = category
        self.sentence.setText(model_advice.sentence(self._session.desk, category))
        self.setVisible(bool(self.sentence.text()))
        if not self._pause.isActive():
            self._pause.start()

    def _check(self) -> None:
        page = self.parentWidget()
        if self._job or not (self._category and page and page.isVisible()):
            return
        if self._category.id not in self._failed and model_advice.is_due(self._session.desk, self._category):
            category, address = self._category.id, DeskAddress.of(self._session.desk)
            self._job = self._session.run(model_advice.check_file, address, category, quiet=True)
            self._job.failed.connect(lambda: self._failed.add(category))
            self._job.ended.connect(self._forget_job)
            self._job.succeeded.connect(self._look_again)

    def _forget_job(self) -> None:
        self._job = None

    def _look_again(self) -> None:
        if self._category:
            self.follow(self._category)

    def _compare(self) -> None:
        if self._category:
            self._session.go("lab", self._category)

    def _dismiss(self) -> None:
        if self._category:
            self._session.do(model_advice.dismiss, self._category.id)
            self._look_again()
