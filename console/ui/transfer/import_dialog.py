"""The preview of an import. Nothing is written until Import is pressed."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QComboBox, QTabWidget, QWidget

from console.desk.database import DeskAddress
from console.desk.league import attributes, categories
from console.desk.transfer import jobs as transfer_jobs
from console.desk.transfer.jobs import ImportRequest, Preview
from console.files.tables.roles import Role, choices, kind, offered
from console.files.values.dates import local_time
from console.files.values.records import Skipped
from console.ui.kit import paint
from console.ui.kit.dialogs import FormDialog, size_to
from console.ui.kit.jobs import JobBar
from console.ui.kit.table import Column, TableView
from console.ui.kit.text import caption
from console.ui.kit.widgets import (
    ActionButton,
    column,
    combo_box,
    holder,
    label,
    make_action,
    named,
    row,
    set_choices,
)
from console.ui.rules.dialogs import CategoryDialog
from console.ui.session import Session
from console.ui.transfer.columns import ColumnChooser
from console.ui.transfer.question import QuestionPanel

Line = tuple[float | None, str, str]
WIDEST_GAME = 220
DATE_ORDERS = {"": "Dates: as the file shows", "dmy": "Dates: day first", "mdy": "Dates: month first"}
BEST = {
    "": "Figures: as the file shows",
    "lowest": "The lowest figure wins",
    "highest": "The highest figure wins",
}
JOINED = {"": "“A & B”: as the file shows", "yes": "“A & B” is two players", "no": "“A & B” is one name"}


class ImportDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, source: Path | str) -> None:
        self.request = ImportRequest(source)
        super().__init__(parent, f"Import {self.request.title}", "Import")
        self._session = session
        self.preview: Preview | None = None
        self.summary, self.remarks = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.category = self._option("Category", "category", [])
        self.dates = self._option("Order of day and month", "dates", list(DATE_ORDERS.items()))
        self.joined = self._option("Joined names", "joined_names", list(JOINED.items()))
        self.sheet = self._option("Sheet", "sheet", [])
        self.best = self._option("Which figure wins", "best", list(BEST.items()))
        self.question = QuestionPanel()
        self.question.answered.connect(self._answer)
        self.holds = combo_box(
            "What the file holds", [(True, "Columns of a roster"), (False, "Columns of results")]
        )
        self.holds.activated.connect(self._show_columns)
        self.columns = ColumnChooser()
        self.add_game = make_action(self, "", self._add_game, "plus")
        self._add_button = ActionButton(self.add_game)
        self.columns.reassigned.connect(lambda roles: self._choose(roles=roles))
        self.tabs = named(QTabWidget(), "Preview")
        self._make_tables()
        self.progress = JobBar(cancellable=False)
        self.progress.setFixedWidth(320)
        options = row(
            self.category, self.dates, self.joined, self.best, self.sheet, self.holds, self._add_button, None
        )
        self.build(self.summary, self.remarks, self.question, options, (self.tabs, 1), extra=[self.progress])
        size_to(self, 980, 620)
        self.rejected.connect(self.progress.cancel)
        self._show(Preview())
        self._choose()

    def accept(self) -> None:
        """Closes once the import is done. Cancel stops it, and then nothing is written."""
        if not self.confirm.isEnabled():
            return
        self._enable(False)
        job = self._session.run(
            transfer_jobs.run_import, DeskAddress.of(self._session.desk), self.request, quiet=True
        )
        self.progress.follow(job, "Importing")
        job.succeeded.connect(self._imported)
        job.failed.connect(self._failed)

    def _option(self, name: str, field: str, options: list[tuple[str, str]]) -> QComboBox:
        box = combo_box(name, options)

        def chosen() -> None:
            value = box.currentData() or None
            if field == "joined_names" and value:
                value = value == "yes"
            self._choose(**{field: value})

        box.currentIndexChanged.connect(chosen)
        return box

    def _make_tables(self) -> None:
        def date(line: Line) -> str:
            return "" if line[0] is None else f"{local_time(line[0]):%d %b %Y %H:%M}".removesuffix(" 00:00")

        def suggestion(name: str) -> str:
            likely = self.preview.suggestions.get(name) if self.preview else None
            return (
                f"Perhaps a misspelling of {likely}. They can be merged later, with Players > Merge…"
                if likely
                else ""
            )

        what = [Column[Line]("What", lambda line: line[1]), Column[Line]("Details", lambda line: line[2])]
        self.lines = TableView("What will be imported", [*what, Column[Line]("Played", date, 150)], id)
        self.lines.placeholder = "Nothing new."
        names = [
            Column[str]("Name", str, 260),
            Column[str]("Note", suggestion, colour=lambda name: "warning"),
        ]
        self.new_players = TableView("New players", names, str)
        self.new_players.placeholder = "Everybody is known already."
        where = Column[Skipped]("Where", lambda skipped: f"{skipped.unit} {skipped.line}", 170)
        self.skipped = TableView(
            "Skipped rows", [where, Column[Skipped]("Cause", lambda skipped: skipped.cause)], id
        )
        self.skipped.placeholder = "Every row can be read."
        for page in (self.columns, self.lines, self.new_players, self.skipped):
            self.tabs.addTab(holder(column(page, margins=(0, 10, 0, 0))), page.accessibleName())

    def _choose(self, **changes: Any) -> None:
        if "sheet" in changes:
            changes |= {"roles": None, "as_is": False}
        self.request = replace(self.request, **changes)
        self.confirm.setEnabled(False)
        self.add_game.setEnabled(False)
        job = self._session.run(
            transfer_jobs.preview, DeskAddress.of(self._session.desk), self.request, quiet=True
        )
        self.progress.follow(job, "Reading")
        job.succeeded.connect(self._show)
        job.failed.connect(self.complain)

    def _answer(self, options: Mapping[str, Any]) -> None:
        if "best" in options:  # its box keeps the answer in sight, to be changed
            self.best.setCurrentIndex(self.best.findData(options["best"]))
        else:
            self._choose(**{"roles" if name == "columns" else name: value for name, value in options.items()})

    def _show_columns(self) -> None:
        if self.preview and self.preview.columns:
            known = [category.limits for category in self._session.floor.categories]
            labels = choices(known, [*attributes.declared(self._session.desk)])
            self.columns.show_columns(self.preview.columns, labels, offered(labels, self.holds.currentData()))

    def _show(self, preview: Preview) -> None:
        self.preview = preview
        known = self._session.floor.categories
        homes = [(category.key, f"Category: {category.title}") for category in known]
        set_choices(self.category, [("", "Category: as the file shows"), *homes])
        game = next(iter(preview.unknown_games.values()), "")
        fitted = paint.cut(game, self.font(), WIDEST_GAME)
        self.add_game.setText(f"Add the category {caption(fitted)}…")
        self.add_game.setEnabled(bool(game))
        self._add_button.setVisible(bool(game))
        advice = " Choose above which comes first." if preview.asks_dates else ""
        self.complain(preview.problem + advice)
        self.summary.setText(f"{preview.layout}: {preview.summary}" if preview.layout else "")
        self.remarks.setText(" ".join(preview.remarks))
        for text in (self.summary, self.remarks):
            text.setVisible(bool(text.text()))
        self.category.setVisible(
            preview.kind == "results" or preview.has_ratings or bool(self.request.category or preview.problem)
        )
        self.dates.setVisible(preview.asks_dates or self.request.dates is not None)
        self.joined.setVisible(preview.kind == "results" and preview.columns is not None)
        if preview.sheets:
            set_choices(
                self.sheet, [("", "Sheet: the likeliest"), *((s, f"Sheet: {s}") for s in preview.sheets)]
            )
        self.sheet.setVisible(self.sheet.count() > 2)
        self.question.ask(preview.question)
        roles = {kind(role) for role in preview.columns.roles} if preview.columns else set()
        figures = preview.kind == "results" and bool(roles & {Role.OWN_SCORE, Role.SCORE, Role.POINTS})
        self.best.setVisible(figures or self.request.best is not None)
        if self.request.roles is None:  # while the operator is choosing roles, those on offer stay
            self.holds.setCurrentIndex(self.holds.findData(preview.kind == "roster"))
        self.holds.setVisible(preview.columns is not None)
        self._show_columns()
        self.tabs.setTabVisible(0, preview.columns is not None or not preview.layout)
        self.lines.set_rows(preview.lines)
        self.lines.setColumnHidden(2, preview.kind != "results")
        self.new_players.set_rows(
            sorted(preview.new_players, key=lambda name: name not in preview.suggestions)
        )
        self.skipped.set_rows(preview.skipped)
        doubts = f", {len(preview.suggestions):,} perhaps misspelt" if preview.suggestions else ""
        new, skipped = "New players", "Skipped rows"
        if preview.layout:  # the file could be read
            new += f" ({len(preview.new_players):,}{doubts})"
            skipped += f" ({len(preview.skipped):,})"
        self.tabs.setTabText(2, new)
        self.tabs.setTabText(3, skipped)
        self.confirm.setEnabled(preview.has_news)
        asking = self.question.buttons[0] if preview.question else self.dates if preview.asks_dates else None
        (asking or self.focusWidget() or self.confirm).setFocus()

    def _add_game(self) -> None:
        assert self.preview is not None
        assert self.preview.columns is not None
        roles = [*(self.request.roles or self.preview.columns.roles)]
        position, game = next(iter(self.preview.unknown_games.items()))
        adding = CategoryDialog(self, self._session, None)
        adding.name.setText(game)

        def read_again() -> None:
            roles[position] = Role.PREFERENCE.of(categories.find(self._session.desk, adding.name.text()).key)
            self._choose(roles=roles)

        adding.accepted.connect(read_again)
        adding.open()

    def _imported(self, summary: str) -> None:
        self._session.refresh()
        self._session.told.emit(summary)
        self.done(self.DialogCode.Accepted)

    def _failed(self, cause: str) -> None:
        self._enable(True)
        self.complain(cause)

    def _enable(self, enabled: bool) -> None:
        options = (self.category, self.dates, self.joined, self.best, self.sheet, self.holds, self.add_game)
        for part in (self.confirm, self.tabs, *options):
            part.setEnabled(enabled)
