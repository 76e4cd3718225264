"""The log of results."""

from datetime import datetime, time, timedelta

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from console.desk.core import rating_backlog
from console.desk.core.action import DeskChange
from console.desk.core.rating_backlog import Moment
from console.desk.ladder import corrections, result_entry, result_log, typed_dates
from console.desk.ladder.result_log import Logged, LogPage, ResultFilter
from console.errors import Refusal
from console.files.values.dates import epoch_seconds, local_time
from console.ui.kit import theme
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.table import Column, TableView
from console.ui.kit.text import when
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    column,
    combo_box,
    holder,
    local,
    make_action,
    named,
    offer_menu,
    row,
    search_box,
    set_choices,
    splitter,
    styled,
    swatch,
)
from console.ui.ladder.results.detail import ResultDetail, marked_headline
from console.ui.ladder.results.editor import ResultEditor, enter_result
from console.ui.ladder.results.figures import signed
from console.ui.ladder.results.impact import Impact
from console.ui.screen import Page
from console.ui.session import Session
from console.ui.transfer.actions import import_action
from console.words import count

TYPING_PAUSE_MS = 150
ALL_CATEGORIES = 0
# The page's width from which a column is shown. The panel beside the log says the same.
NEEDS_WIDTH = {"Note": 1200, "Ratings": 1050, "Category": 950}


class ResultsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._start = rating_backlog.END
        self._page = LogPage([], None, None)
        self._changes: dict[int, str] = {}  # worked out for the rows that come into view
        self._categories = {category.id: category for category in session.floor.categories}
        self.search = search_box("Search players and notes")
        self.category = combo_box("Category")
        self.category.setMaximumWidth(160)
        self.since = named(QLineEdit(placeholderText="From date"), "From date")
        self.until = named(QLineEdit(placeholderText="To date"), "To date")
        self.table = TableView("Results", self._columns(), lambda result: result.id, many=True)
        self.table.placeholder = "No result matches. Try fewer words, or other dates."
        self.status = ElidedLabel(role="muted")
        self._make_actions()
        self.detail = ResultDetail(session, self.correct, self.void)
        self.impact = Impact(session)
        self._lay_out()
        self._connect()

    def refresh(self) -> None:
        self._categories = {category.id: category for category in self.session.floor.categories}
        titles = [(category.id, category.title) for category in self._categories.values()]
        set_choices(self.category, [(ALL_CATEGORIES, "All categories"), *titles])
        try:
            search = self._search()
        except Refusal as refusal:
            styled(self.status, "bad").setText(str(refusal))
            return
        self._page = page = result_log.page(self.session.desk, search, self._start)
        if page.newer and not page.results:  # its last result was undone
            self._turn(page.newer)
            return
        self._changes.clear()
        self.table.set_rows(page.results)
        self._choose_columns()
        if page.results and self.table.current() is None:
            self.table.select(page.results[0].id)
        self.body.show_content(bool(page.results) or search != ResultFilter())
        self.newer.setEnabled(page.newer is not None)
        self.older.setEnabled(page.older is not None)
        styled(self.status, "muted").setText(self._extent(page))
        self._follow_selection()

    def reveal(self, target: object) -> None:
        """Takes a result's id."""
        result = self.session.do(result_log.get, target) if isinstance(target, int) else None
        if result and not self.table.select(result.id):
            for field in (self.search, self.since, self.until):
                field.clear()
            with QSignalBlocker(self.category):
                self.category.setCurrentIndex(0)
            self._turn(rating_backlog.END)
            if not self.table.select(result.id):
                self._turn(result.moment)
                self.table.select(result.id)
        self.table.setFocus()

    def rewrite(self, draft: result_entry.ResultDraft) -> DeskChange:
        """Stores a corrected or back-dated result, and lists whose ratings changed."""
        change = self.impact.attempt(result_entry.save, draft)
        self._keep_in_view()
        return change

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._choose_columns()
        self.impact.fit_into(self.height())

    def _choose_columns(self) -> None:
        results = self._page.results
        blank = {"Score": not any(r.score for r in results), "Note": not any(r.note for r in results)}
        for number, title in enumerate(each.title for each in self.table.source.columns):
            self.table.setColumnHidden(number, blank.get(title) or self.width() < NEEDS_WIDTH.get(title, 0))

    def _make_actions(self) -> None:
        self.correct = make_action(self, "Correct…", self._correct, "pencil-outline", "F2")
        self.void = make_action(self, "Void", self._void, "cancel", "Del", "A void result counts for nothing")
        self.table.addAction(local(self.void))
        self.newer = make_action(
            self, "Newer", lambda: self._turn(self._page.newer), "chevron-left", "Alt+Left"
        )
        self.older = make_action(
            self, "Older", lambda: self._turn(self._page.older), "chevron-right", "Alt+Right"
        )
        make_action(self, "Search the results", self.search.setFocus, "magnify", "Ctrl+F")

    def _lay_out(self) -> None:
        for field in (self.since, self.until):
            field.setFixedWidth(104)
        filters = row((self.search, 1), self.category, self.since, self.until)
        paging = row((self.status, 1), ActionButton(self.newer), ActionButton(self.older))
        log = holder(column(filters, (self.table, 1), paging, self.impact))
        self.detail.setMinimumWidth(300)
        enter = make_action(self.table, "Enter a result…", self._enter, "plus")
        advice = "Enter a result, finish a game on the Floor, or import your history."
        self.body = OrEmpty(
            splitter("results", (log, 7), (self.detail, 3)),
            EmptyState(
                "format-list-checks", "No results yet", advice, enter, import_action(self.table, self.session)
            ),
        )
        self.setLayout(column(self.body))
        self.setFocusProxy(self.search)

    def _connect(self) -> None:
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing.timeout.connect(lambda: self._turn(rating_backlog.END))
        for field in (self.search, self.since, self.until):
            field.textChanged.connect(lambda: self._typing.start())
            field.returnPressed.connect(self._enter_table)
        self.category.currentIndexChanged.connect(lambda: self._turn(rating_backlog.END))
        self.table.picked.connect(self._follow_selection)
        self.table.opened.connect(self._correct)
        offer_menu(self.table, lambda: [self.correct, self.void])

    def _columns(self) -> list[Column[Logged]]:
        def faded(result: Logged) -> str | None:
            return "muted" if result.voided else None

        return [
            Column("Played", lambda r: when(r.played_at, self.session.now()), 112, colour=lambda r: "muted"),
            Column(
                "Category",
                lambda r: self._categories[r.category].title,
                112,
                icon=lambda r: swatch(self._categories[r.category].colour),
                colour=faded,
            ),
            Column("Result", marked_headline, colour=faded, icon=_mark, tip=_summary),
            Column("Score", lambda r: r.headline_score, 64, colour=faded),
            Column("Ratings", self._rating_changes, colour=lambda r: "muted"),
            Column("Note", lambda r: r.note, 110, colour=lambda r: "muted"),
        ]

    def _rating_changes(self, result: Logged) -> str:
        if result.id not in self._changes:
            changes = result_log.rating_changes(self.session.desk, result)
            gains = [
                f"{p.name} {signed(changes[p.player][1] - changes[p.player][0])}"
                for p in result.parts
                if changes
            ]
            self._changes[result.id] = (
                "being worked out" if changes is None else ",  ".join(gains) or "not rated"
            )
        return self._changes[result.id]

    def _search(self) -> ResultFilter:
        now = self.session.now()
        since, until = (typed_dates.read_moment(field.text(), now) for field in (self.since, self.until))
        category = self.category.currentData() or None
        return ResultFilter(
            self.search.text().strip(), category, since, None if until is None else _end_of(until)
        )

    def _extent(self, page: LogPage) -> str:
        if page.newer is None and page.older is None:
            return count(len(page.results), "result")
        first, last = (
            typed_dates.written(result.played_at) for result in (page.results[-1], page.results[0])
        )
        return f"{count(len(page.results), 'result')} on this page, from {first} to {last}"

    def _turn(self, start: Moment | None) -> None:
        self._typing.stop()
        self._start = start or rating_backlog.END
        self.refresh()
        self.table.scrollToTop()

    def _enter_table(self) -> None:
        self._turn(rating_backlog.END)
        if self.table.rows:
            self.table.select(self.table.rows[0].id)
            self.table.setFocus()

    def _follow_selection(self) -> None:
        chosen = self.table.selected()
        self.correct.setEnabled(len(chosen) == 1)
        self.void.setEnabled(bool(chosen))
        self.void.setText("Restore" if chosen and all(result.voided for result in chosen) else "Void")
        if chosen:
            self.detail.show_result(chosen[0], self._categories[chosen[0].category].title)
        else:
            self.detail.show_result(None)

    def _enter(self) -> None:
        category = self.category.currentData() or next(iter(self._categories))
        enter_result(self, self.session, category, self.rewrite)

    def _correct(self) -> None:
        if result := self.table.current():
            ResultEditor(self, self.session, result.category, result, self.rewrite).open()

    def _void(self) -> None:
        chosen = self.table.selected()
        try:
            self.impact.attempt(
                corrections.set_voided, [r.id for r in chosen], not all(r.voided for r in chosen)
            )
        except Refusal as refusal:
            self.session.refused.emit(str(refusal))
        self._keep_in_view()

    def _keep_in_view(self) -> None:
        """Scrolls to the current row, once the list of changed ratings has taken its room below."""
        QTimer.singleShot(0, self, lambda: self.table.scrollTo(self.table.currentIndex()))


def _mark(result: Logged) -> QIcon | None:
    if result.voided:
        return theme.icon("cancel")
    return theme.icon("pencil-outline") if result.amended else None


def _summary(result: Logged) -> str:
    return f"{result.headline}\nChanged since it was recorded" if result.amended else result.headline


def _end_of(moment: float) -> float:
    """A day without a time means the whole of it, and a time its whole minute."""
    then = local_time(moment)
    if then.time() != time() or then.year == datetime.max.year:
        return moment + 60
    return epoch_seconds(then.replace(tzinfo=None) + timedelta(days=1))
